"""The rules, what a hand is worth under them, and what each payer owes for it."""
