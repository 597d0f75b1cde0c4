"""A command meets the game or the club that it is for, and becomes events or is refused."""
