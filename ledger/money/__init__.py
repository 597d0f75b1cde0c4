"""What the games are worth: terms, payments, accounts, and who pays whom."""
