"""What the searches try to keep low: each meeting of two players has a price.

A pair's first meeting is free, its second costs 1, its third 2 and so on, which spreads repeats over different pairs.
Team-mates pay more on top than any repeats that could be saved by letting them meet.
"""

from collections.abc import Iterable
from itertools import permutations

from ledger.tournament.seating.tables import Round, Teams, meetings

TEAM_MATES = 1000

Prices = list[list[int]]  # [player][other] is the price of their next meeting


def prices_after(players: int, played: Iterable[Round], teams: Teams = ()) -> Prices:
    """Return the price of each pair's next meeting. Numbers from `players` up have left, and are passed over."""
    prices = [[0] * players for _player in range(players)]
    for (player, other), count in meetings(played).items():
        if other < players:
            prices[player][other] = prices[other][player] = count
    for team in teams:
        for player, other in permutations(team, 2):
            prices[player][other] += TEAM_MATES
    return prices


def price_of_plan(plan: Iterable[Round], prices: Prices) -> int:
    counts = meetings(plan).items()
    return sum(count * prices[player][other] + count * (count - 1) // 2 for (player, other), count in counts)
