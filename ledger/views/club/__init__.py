"""Views of the club's members, standings and history."""
