"""How a ledger is laid out in the store's streams and marks."""

CLUB_STREAM = 0  # each game's stream is its number
OPEN, FINISHED, VOID = "open", "finished", "void"
