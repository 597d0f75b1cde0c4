"""Each index has a twin, and every lookup asks both.

The hash chain shows an event that has changed, but not one that a damaged index leaves out. Two indexes that agree do.
"""

from collections.abc import Collection

BY_STREAM = ("ix_event_stream", "event_types")
BY_MARK = ("event_marks", "event_marks_twin")
INDEX_NAMES = "SELECT name FROM sqlite_master WHERE type = 'index'"


def lookup_hints(pair: tuple[str, str], present: Collection[str]) -> tuple[str, str]:
    """Return hints for two independent lookups. In a ledger that has no twin yet, the table itself is the second."""
    index, twin = pair
    if twin in present:
        return f"INDEXED BY {index}", f"INDEXED BY {twin}"
    return f"INDEXED BY {index}", "NOT INDEXED"
