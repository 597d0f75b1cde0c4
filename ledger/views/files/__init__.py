"""Views of what became of an imported file."""
