"""The web server that carries the page's screens and requests to phones."""
