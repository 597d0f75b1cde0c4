"""An entry on its way from words to events. The shell, the prompt, the page and scoresheets all come this way."""
