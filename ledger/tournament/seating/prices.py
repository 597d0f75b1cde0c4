"""What the searches try to keep low: each meeting of two players has a price.

A pair's first meeting is free, its second costs 1, its third 2 and so on, which spreads repeats over different pairs.
Team-mates pay more on top than any repeats that could be saved by letting them meet.
"""

from collections.abc import Iterable
from itertools import combinations, permutations

from ledger.tournament.seating.tables import Round, Teams, meetings

TEAM_MATES = 1000

Prices = list[list[int]]  # [one][other] is the price of their next meeting


def prices_after(players: int, played: Iterable[Round], teams: Teams) -> Prices:
    """Numbers from `players` up are people who have left, and are passed over."""
    prices = [[0] * players for _player in range(players)]
    for (one, other), count in meetings(played).items():
        if other < players:
            prices[one][other] = prices[other][one] = count
    for team in teams:
        for one, other in permutations(team, 2):
            if one < players and other < players:
                prices[one][other] += TEAM_MATES
    return prices


def price_of_plan(plan: Iterable[Round], prices: Prices) -> int:
    total = 0
    for (one, other), count in meetings(plan).items():
        total += count * prices[one][other] + count * (count - 1) // 2
    return total


def price_of_table(table: Iterable[int], prices: Prices) -> int:
    return sum(prices[one][other] for one, other in combinations(table, 2))
