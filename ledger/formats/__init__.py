"""Files: scoresheets, spreadsheets, Tenhou logs, rules files and JSON Lines."""
