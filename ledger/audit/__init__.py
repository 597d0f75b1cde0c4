"""What is open in a game: disputes, differences between due and paid, and a count that does not agree."""
