"""The search for what is behind a count that does not agree: a mistake in the log, or a slip with the sticks."""
