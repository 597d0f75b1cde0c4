"""A ledger file: its queries, and the one transaction that writes to it."""
