"""The mark on an event that leaves its game open, finished or void, by which games are found without a replay."""

OPEN, FINISHED, VOID = "open", "finished", "void"
