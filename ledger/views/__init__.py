"""What the ledger shows, as blocks that the terminal, the page and HTML files each draw in their own way."""
