"""The one door to a ledger: transactions and the clock. Front ends start from `ledger.book.book.Book`."""
