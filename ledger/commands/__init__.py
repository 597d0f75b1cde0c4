"""What can be asked of a ledger, as typed values. Words are one way to write a command, and JSON is another.

A command holds what was said, such as the beginning of a name or a hand's position. It is checked, and becomes
events, only when it meets the ledger.
"""
