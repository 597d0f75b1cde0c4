"""What is open in a game, and the search for what is behind a count that does not agree."""
