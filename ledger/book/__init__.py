"""A ledger's queries and transactions, and the clock. Front ends start from `ledger.book.book.Book`."""
