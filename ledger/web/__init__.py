"""The table page: a web front end over the book. It holds no rule."""
