"""Orders each table from East to North, so that everyone has each wind about equally often."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

from ledger.tournament.seating.tables import SEATS, Round, Table

WINDS = range(SEATS)
TABLES_RESEATED = 10_000

Tally = defaultdict[int, list[int]]  # how often each player has had each wind


def with_winds(plan: Sequence[Round], played: Sequence[Round], chance: Random) -> list[Round]:
    """Give out the winds. With nothing played, nobody has one two more times than another, after any round.

    Otherwise that may be out of reach. The first rounds then make up what `played` lacks of a full turn of the winds.
    """
    making_up = -len(played) % SEATS
    rounds = _even_out(plan[:making_up], played, chance)
    for first in range(making_up, len(plan), SEATS):
        rounds += _each_wind_once(plan[first : first + SEATS])
    return _even_out(rounds, played, chance)


def round_with_winds(tables: Round, played: Sequence[Round], chance: Random) -> Round:
    tally = _tally(played)
    return tuple(_fairest_order(table, tally, chance) for table in tables)


def _each_wind_once(rounds: Sequence[Round]) -> list[Round]:
    """Order up to four rounds so that nobody has a wind twice, by Kőnig's edge colouring of a bipartite graph."""
    tables = [table for one_round in rounds for table in one_round]
    sitting: list[dict[int, int]] = [{} for _table in tables]  # table, wind: player
    has: defaultdict[int, dict[int, int]] = defaultdict(dict)  # player, wind: table

    def vacate(table: int, wind: int, spare: int) -> None:
        """Exchange the two winds all along the chain of tables and players that starts at this seat."""
        chain = []
        at: int | None = table
        while at is not None and wind in sitting[at]:
            player = sitting[at][wind]
            chain.append((player, at, wind, spare))
            at = has[player].get(spare)
            if at is not None:
                chain.append((player, at, spare, wind))
        for player, place, old, _new in chain:
            del sitting[place][old], has[player][old]
        for player, place, _old, new in chain:
            sitting[place][new], has[player][new] = player, place

    for number, table in enumerate(tables):
        for player in table:
            wind = next(wind for wind in WINDS if wind not in has[player])
            if wind in sitting[number]:
                vacate(number, wind, spare=next(spare for spare in WINDS if spare not in sitting[number]))
            sitting[number][wind], has[player][wind] = player, number

    ordered = (tuple(seats[wind] for wind in WINDS) for seats in sitting)
    return [tuple(next(ordered) for _table in one_round) for one_round in rounds]


def _even_out(plan: Sequence[Round], played: Sequence[Round], chance: Random) -> list[Round]:
    """Reseat tables of players whose winds are uneven. That never does harm, and ties pass the trouble on."""
    rounds = [list(tables) for tables in plan]
    tally = _tally([*played, *plan])
    places = defaultdict(list)
    for tables in rounds:
        for number, table in enumerate(tables):
            for player in table:
                places[player].append((tables, number))

    reseated = 0
    while reseated < TABLES_RESEATED:
        uneven = [player for player in places if max(tally[player]) - min(tally[player]) > 1]
        if not uneven:
            break
        for player in uneven:
            tables, number = chance.choice(places[player])
            _count(tally, tables[number], -1)
            tables[number] = _fairest_order(tables[number], tally, chance)
            _count(tally, tables[number], 1)
        reseated += len(uneven) + len(places) // 40  # finding the uneven is work too
    return [tuple(tables) for tables in rounds]


def _fairest_order(table: Table, tally: Tally, chance: Random) -> Table:
    """Return the order in which the four have had their winds least often. Chance settles a tie."""
    orders = defaultdict(list)
    for order in permutations(table):
        east, south, west, north = order
        orders[tally[east][0] + tally[south][1] + tally[west][2] + tally[north][3]].append(order)
    return chance.choice(orders[min(orders)])


def _tally(rounds: Iterable[Round]) -> Tally:
    tally: Tally = defaultdict(lambda: [0] * SEATS)
    for tables in rounds:
        for table in tables:
            _count(tally, table, 1)
    return tally


def _count(tally: Tally, table: Table, step: int) -> None:
    for wind, player in enumerate(table):
        tally[player][wind] += step
