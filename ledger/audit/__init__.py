"""What is open in a game, and the search for the slip behind a count that does not agree."""
