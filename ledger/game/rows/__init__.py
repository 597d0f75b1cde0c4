"""Hands worked out from everyone's score after each."""
