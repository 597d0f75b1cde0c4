"""Designs for small fields, with more rounds than there are tables. Each is kept as its first round, the starter.

For a design of n rounds, the first 3n slots form three rings of n. Each round turns all the rings by another amount,
and the remaining slots stay still. The starters were found by a backtracking search for tables in which no difference
within a ring, or between two rings, occurs twice. To check one, see that `repeats(starter_rounds(players))` is 0.
"""

from ledger.seating.groups import differences
from ledger.seating.tables import Round

RINGS = 3

# players: the number of rounds, and the tables of the first
STARTERS = {
    16: (5, "0 2 8 9, 1 6 11 15, 3 4 10 12, 5 7 13 14"),
    24: (7, "0 13 16 21, 1 3 4 12, 2 7 20 22, 5 15 17 18, 6 9 14 23, 8 10 11 19"),
    28: (9, "0 13 14 15, 1 7 17 20, 2 10 16 26, 3 12 21 27, 4 5 6 18, 8 11 19 25, 9 22 23 24"),
    32: (9, "0 7 19 22, 1 14 18 27, 2 9 24 28, 3 4 11 15, 5 13 25 29, 6 12 23 30, 8 17 26 31, 10 16 20 21"),
    36: (
        11,
        "0 5 9 30, 1 17 32 33, 2 3 26 29, 4 7 13 14, 6 21 23 34, 8 11 16 20, 10 12 28 35, 15 18 24 25, 19 22 27 31",
    ),
    40: (
        13,
        "0 2 10 32, 1 8 18 21, 3 12 14 36, 4 22 23 29, 5 13 17 19, 6 7 33 35, 9 25 27 30, 11 20 34 39, 15 26 31 38, "
        "16 24 28 37",
    ),
    44: (
        14,
        "0 21 37 41, 1 4 8 23, 2 22 32 42, 3 29 30 36, 5 7 14 39, 6 12 31 34, 9 10 20 24, 11 27 35 43, 13 17 25 28, "
        "15 16 18 33, 19 26 38 40",
    ),
    48: (
        15,
        "0 28 36 45, 1 2 3 22, 4 35 39 42, 5 9 12 19, 6 15 43 46, 7 31 32 33, 8 14 25 41, 10 26 38 44, 11 23 29 40, "
        "13 21 30 47, 16 17 18 37, 20 24 27 34",
    ),
    52: (
        17,
        "0 11 22 41, 1 2 15 27, 3 38 40 47, 4 6 13 20, 5 24 34 45, 7 17 28 39, 8 26 31 46, 9 14 29 42, 10 35 36 49, "
        "12 25 43 48, 16 33 50 51, 18 19 32 44, 21 23 30 37",
    ),
}


def starter_rounds(players: int) -> list[Round]:
    """Empty for a field that has no starter."""
    if players not in STARTERS:
        return []
    rounds, written = STARTERS[players]
    starter = [[int(slot) for slot in table.split()] for table in written.split(",")]
    minus = differences(rounds)

    def turned(slot: int, turn: int) -> int:
        ring, place = divmod(slot, rounds)
        if ring >= RINGS:
            return slot
        return ring * rounds + minus[place][turn]

    return [tuple(tuple(turned(slot, turn) for slot in table) for table in starter) for turn in range(rounds)]
