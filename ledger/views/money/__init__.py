"""Views of the club's money."""
