"""Views of the rules and of a hand's value."""
