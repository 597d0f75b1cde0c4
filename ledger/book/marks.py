"""The mark on an event that says what it leaves its game as, by which games are found without a replay."""

OPEN, FINISHED, VOID, COPY = "open", "finished", "void", "copy"
