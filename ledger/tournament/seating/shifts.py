"""A design for any field: four lines of players, each shifted along the tables by its own amount in each round.

Players of one line never meet. Two of different lines meet when the difference between their lines' shifts has one
particular value, so nobody meets twice as long as no two lines have the same difference in two rounds. (The shifts are
the columns of a difference matrix.) There can be as many such rounds as there are tables.
"""

from functools import cache
from itertools import combinations, product
from math import gcd
from random import Random

from ledger.tournament.seating.groups import differences
from ledger.tournament.seating.tables import SEATS, Round, Table

ENOUGH = 41  # the longest tournament, and a spare round to place teams by
STEPS = 3000

Shifts = tuple[int, ...]  # one for each line


def lines(players: int) -> list[range]:
    tables = players // SEATS
    return [range(first, first + tables) for first in range(0, players, tables)]


def shifted_rounds(players: int) -> list[Round]:
    tables = players // SEATS
    minus = differences(tables)

    def seated(shifts: Shifts, table: int) -> Table:
        return tuple(line * tables + minus[table][shift] for line, shift in enumerate(shifts))

    rounds = _multiples(tables) if gcd(tables, 6) == 1 else _search_shifts(tables)
    return [tuple(seated(shifts, table) for table in range(tables)) for shifts in rounds]


def _multiples(tables: int) -> list[Shifts]:
    """Shift round r by 0, r, 2r and 3r. This needs a number of tables that neither 2 nor 3 divides."""
    minus = differences(tables)
    rounds: list[Shifts] = []
    for once in range(min(tables, ENOUGH)):
        negative = minus[0][once]
        twice = minus[once][negative]
        rounds.append((0, once, twice, minus[twice][negative]))
    return rounds


@cache
def _search_shifts(tables: int) -> list[Shifts]:
    """Search for shifts: add rounds while any fits, and drop a few at random when none does."""
    chance, minus = Random(tables), differences(tables)
    unused = {pair: set(range(tables)) for pair in combinations(range(SEATS), 2)}
    rounds: list[Shifts] = []
    best: list[Shifts] = []
    for _step in range(STEPS):
        if shifts := _unused_shifts(unused, minus, chance):
            rounds.append(shifts)
            for (line, other), free in unused.items():
                free.remove(minus[shifts[other]][shifts[line]])
        else:
            for _drop in range(min(len(rounds), chance.randint(1, 3))):
                dropped = rounds.pop(chance.randrange(len(rounds)))
                for (line, other), free in unused.items():
                    free.add(minus[dropped[other]][dropped[line]])
        if len(rounds) > len(best):
            best = list(rounds)
        if len(best) == min(tables, ENOUGH):
            break
    return best


def _unused_shifts(unused: dict[tuple[int, int], set[int]], minus: list[list[int]], chance: Random) -> Shifts | None:
    """Return any shifts whose differences are all unused. The first line stays where it is."""
    seconds, thirds, fourths = (sorted(unused[0, line]) for line in (1, 2, 3))
    for choices in (seconds, thirds, fourths):
        chance.shuffle(choices)
    for second, third in product(seconds, thirds):
        if minus[third][second] in unused[1, 2]:
            for fourth in fourths:
                if minus[fourth][second] in unused[1, 3] and minus[fourth][third] in unused[2, 3]:
                    return 0, second, third, fourth
    return None
