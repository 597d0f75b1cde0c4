"""Merging two ledgers: a union of their events, and the few that have to be added so that both then agree."""
