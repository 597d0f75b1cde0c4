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
from ledger.tournament.seating.tables import SEATS, Round

ENOUGH = 41  # the longest tournament, and a spare round to place teams by
STEPS = 3000

Shifts = tuple[int, ...]  # one for each line


def lines(players: int) -> list[range]:
    tables = players // SEATS
    return [range(first, first + tables) for first in range(0, players, tables)]


def shifted_rounds(players: int) -> list[Round]:
    tables = players // SEATS
    minus = differences(tables)

    def seated(shifts: Shifts) -> Round:
        return tuple(
            tuple(line * tables + minus[table][shift] for line, shift in enumerate(shifts)) for table in range(tables)
        )

    return [seated(shifts) for shifts in _all_shifts(tables)]


@cache
def _all_shifts(tables: int) -> list[Shifts]:
    if gcd(tables, 6) == 1:
        return _multiples(tables)
    return _searched(tables)


def _multiples(tables: int) -> list[Shifts]:
    """Round r shifts by 0, r, 2r and 3r. This needs a number of tables that neither 2 nor 3 divides."""
    minus = differences(tables)
    found: list[Shifts] = []
    for once in range(min(tables, ENOUGH)):
        negative = minus[0][once]
        twice = minus[once][negative]
        found.append((0, once, twice, minus[twice][negative]))
    return found


def _searched(tables: int) -> list[Shifts]:
    """Adds rounds while any fits, and drops a few at random when none does."""
    chance, minus = Random(tables), differences(tables)
    unused = {pair: set(range(tables)) for pair in combinations(range(SEATS), 2)}
    found: list[Shifts] = []
    best: list[Shifts] = []
    for _step in range(STEPS):
        if shifts := _fitting(unused, minus, chance):
            found.append(shifts)
            for (one, other), free in unused.items():
                free.remove(minus[shifts[other]][shifts[one]])
        else:
            for _drop in range(min(len(found), chance.randint(1, 3))):
                dropped = found.pop(chance.randrange(len(found)))
                for (one, other), free in unused.items():
                    free.add(minus[dropped[other]][dropped[one]])
        if len(found) > len(best):
            best = list(found)
        if len(best) == min(tables, ENOUGH):
            break
    return best


def _fitting(unused: dict[tuple[int, int], set[int]], minus: list[list[int]], chance: Random) -> Shifts | None:
    """Any shifts whose differences are all unused. The first line stays where it is."""
    seconds, thirds, fourths = (sorted(unused[0, line]) for line in (1, 2, 3))
    for choices in (seconds, thirds, fourths):
        chance.shuffle(choices)
    for second, third in product(seconds, thirds):
        if minus[third][second] in unused[1, 2]:
            for fourth in fourths:
                if minus[fourth][second] in unused[1, 3] and minus[fourth][third] in unused[2, 3]:
                    return 0, second, third, fourth
    return None
