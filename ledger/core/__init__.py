"""What every subject needs: messages, refusals, names, dates, and what a command is."""
