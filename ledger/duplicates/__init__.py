"""A game that was entered more than once: how it is recognised, and how it counts once."""
