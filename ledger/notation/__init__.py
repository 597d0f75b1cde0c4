"""Commands as they are written down: as words at the shell, at the prompt and in scoresheets, or as JSON."""
