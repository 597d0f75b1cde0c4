"""The page's screens and requests, as plain functions that need no web server."""
