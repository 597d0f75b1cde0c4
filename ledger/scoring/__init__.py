"""What a hand is worth, and what each payer owes for it."""
