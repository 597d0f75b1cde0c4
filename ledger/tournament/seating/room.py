"""Gives each round's tables their numbers, so that people move round the room."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from ledger.tournament.seating.tables import Round, Table

EXCHANGES_WEIGHED = 120_000
_AGAIN = 4  # each visit to a table costs so many times the visit before


def round_the_room(plan: Sequence[Round], played: Sequence[Round], chance: Random) -> list[Round]:
    """Shuffle each round's tables, and exchange those at which someone sits more often than they need to."""
    rounds = [chance.sample(tables, len(tables)) for tables in plan]
    size = len(rounds[0]) if rounds else 1
    visits: defaultdict[int, list[int]] = defaultdict(lambda: [0] * size)

    def count(table: Table, number: int, step: int) -> None:
        for player in table:
            visits[player][number] += step

    def price(table: Table, number: int) -> int:
        return sum([_AGAIN ** visits[player][number] for player in table])

    def exchange(tables: list[Table], here: int) -> None:
        """Make this table's cheapest exchange. Chance settles a tie, which passes the trouble on."""
        own = tables[here]
        count(own, here, -1)
        changes = [0] * size
        for there, other in enumerate(tables):
            if there != here:
                leaving = price(own, here) + price(other, there) // _AGAIN
                changes[there] = price(own, there) + price(other, here) - leaving
        lowest = min(changes)
        there = chance.choice([number for number, change in enumerate(changes) if change == lowest])
        count(own, there, 1)
        if there != here:
            count(tables[there], there, -1)
            count(tables[there], here, 1)
        tables[here], tables[there] = tables[there], own

    for tables in (*played, *rounds):
        for number, table in enumerate(tables[:size]):
            count(table, number, 1)
    needed = -(-(len(played) + len(rounds)) // size)
    seats = [(tables, number) for tables in rounds for number in range(size)]
    weighed = 0
    while weighed < min(EXCHANGES_WEIGHED, 200 * len(seats) * size):
        most = max(max(own) for own in visits.values())
        if most <= needed:
            break
        for tables, number in chance.sample(seats, len(seats)):
            if any(visits[player][number] >= max(most - 1, needed + (most > needed + 1)) for player in tables[number]):
                exchange(tables, number)
                weighed += size
        weighed += len(seats)
    return [tuple(tables) for tables in rounds]
