"""Views of a tournament."""
