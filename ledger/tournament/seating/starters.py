"""Designs for small fields, with more rounds than there are tables. Each is kept as its first round, the starter.

For a design of n rounds, the first 3n slots form three rings of n. Each round turns all the rings by another amount,
and the remaining slots stay still. The starters were found by a backtracking search for tables in which no difference
within a ring, or between two rings, occurs twice. To check one, see that `repeats(starter_rounds(players))` is 0.
"""

from ledger.tournament.seating.groups import differences
from ledger.tournament.seating.tables import Round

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
    56: (
        17,
        "0 1 24 34, 2 5 11 27, 3 7 21 22, 4 31 47 51, 6 16 19 38, 8 10 45 50, 9 18 39 52, 12 23 40 48, 13 17 37 53, "
        "14 26 35 54, 15 32 46 55, 20 28 30 33, 25 36 43 49, 29 41 42 44",
    ),
    60: (
        19,
        "0 23 40 57, 1 16 39 46, 2 28 29 31, 3 19 44 58, 4 14 17 34, 5 20 27 48, 6 8 13 52, 7 18 32 54, 9 33 38 59, "
        "10 41 43 47, 11 12 24 30, 15 36 49 50, 21 25 35 51, 22 42 53 56, 26 37 45 55",
    ),
    64: (
        21,
        "0 4 26 36, 1 29 32 59, 2 9 14 52, 3 40 48 54, 5 15 42 46, 6 12 24 61, 7 28 49 63, 8 11 38 43, 10 23 30 35, "
        "13 18 20 37, 16 55 60 62, 17 22 50 53, 19 27 33 45, 21 25 47 57, 31 44 51 56, 34 39 41 58",
    ),
    68: (
        21,
        "0 29 49 63, 1 3 7 45, 2 15 16 39, 4 12 50 62, 5 25 42 64, 6 22 27 34, 8 19 41 53, 9 44 60 61, 10 40 58 65, "
        "11 38 47 52, 13 21 56 66, 14 17 24 28, 18 36 51 67, 20 35 37 59, 23 30 31 57, 26 32 48 55, 33 43 46 54",
    ),
    72: (
        23,
        "0 1 40 64, 2 20 33 68, 3 54 57 61, 4 6 16 53, 5 13 19 55, 7 27 29 39, 8 11 15 26, 9 28 36 42, 10 45 48 66, "
        "12 37 67 69, 14 44 58 70, 17 41 46 47, 18 23 24 63, 21 35 60 71, 22 25 43 56, 30 50 52 62, 31 34 38 49, "
        "32 51 59 65",
    ),
    76: (
        25,
        "0 39 44 63, 1 17 28 47, 2 4 6 37, 3 22 51 67, 5 30 55 75, 7 20 24 59, 8 18 35 46, 9 32 45 49, 10 21 58 68, "
        "11 40 48 66, 12 52 54 56, 13 25 64 69, 14 19 38 50, 15 23 41 61, 16 36 65 73, 26 42 53 72, 27 29 31 62, "
        "33 43 60 71, 34 57 70 74",
    ),
    80: (
        26,
        "0 17 46 77, 1 4 12 70, 2 44 58 78, 3 15 22 50, 5 21 25 43, 6 27 30 36, 7 32 40 55, 8 47 52 75, 9 26 41 76, "
        "10 13 39 72, 11 34 56 63, 14 48 68 79, 16 18 33 71, 19 29 54 74, 20 59 66 69, 23 61 65 73, 24 31 38 57, "
        "28 53 62 64, 35 37 51 67, 42 45 49 60",
    ),
}


def starter_rounds(players: int) -> list[Round]:
    """Return the design's rounds, or none for a field that has no starter."""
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
