"""Seats one round by the standings. Players are numbered by their present rank, and 0 leads."""

from collections.abc import Sequence
from math import exp
from random import Random

from ledger.tournament.seating.prices import Prices, price_of_plan, prices_after
from ledger.tournament.seating.tables import SEATS, Round, Teams, in_fours
from ledger.tournament.seating.winds import round_with_winds

REPEAT = 18  # a repeat is as bad as this many ranks between a table's first and last player
HOT, COLD = 7.0, 0.8  # in ranks: a swap that costs this many is made about one time in three
REACH = 6  # how many ranks apart the two players of a swap are, on average
FAR = 0.05  # the share of swaps between any two players, which a large team needs
STEPS_PER_PLAYER = 3000
MOST_STEPS = 500_000


def swiss_round(players: int, played: Sequence[Round], teams: Teams = (), seed: int = 0) -> Round:
    """Seat together players close in rank who have not met and are not team-mates. The best table comes first."""
    chance = Random(seed)
    prices = prices_after(players, played, teams)
    tables = in_fours(range(players))
    if price_of_plan([tables], prices):
        tables = _anneal(tables, prices, chance)
    return round_with_winds(tables, played, chance)


def ranked_round(players: int, played: Sequence[Round]) -> Round:
    """Seat the best four at the first table, the next four at the second, and so on, whoever has met."""
    return round_with_winds(in_fours(range(players)), played, Random(len(played)))


def _anneal(start: Round, prices: Prices, chance: Random) -> Round:
    """Swap players at random, ever less willing to make things worse, and return the best round that was met."""

    def cost(table: list[int]) -> int:
        """Price a table that is in order of rank. Nearly all the time is spent here, so the sum is written out."""
        first, second, third, last = table
        of_first, of_second = prices[first], prices[second]
        price = of_first[second] + of_first[third] + of_first[last]
        price += of_second[third] + of_second[last] + prices[third][last]
        return last - first + REPEAT * price

    players = len(prices)
    tables = [list(table) for table in start]
    table_of = [player // SEATS for player in range(players)]
    costs = [cost(table) for table in tables]
    best = list(tables)
    total = lowest = sum(costs)
    steps = min(STEPS_PER_PLAYER * players, MOST_STEPS)
    temperature, cooling = HOT, (COLD / HOT) ** (1 / steps)
    for step in range(steps):
        temperature *= cooling
        player = step % players
        other = _partner(player, players, chance)
        if other >= players or table_of[player] == table_of[other]:
            continue
        here, there = table_of[player], table_of[other]
        new_here, new_there = _replaced(tables[here], player, other), _replaced(tables[there], other, player)
        cost_here, cost_there = cost(new_here), cost(new_there)
        change = cost_here + cost_there - costs[here] - costs[there]
        if change <= 0 or chance.random() < exp(-change / temperature):
            tables[here], tables[there] = new_here, new_there
            costs[here], costs[there] = cost_here, cost_there
            table_of[player], table_of[other] = there, here
            total += change
            if total < lowest:
                best, lowest = list(tables), total
    return tuple(sorted(tuple(table) for table in best))


def _partner(player: int, players: int, chance: Random) -> int:
    """Pick someone to swap with: mostly a little lower in rank, and perhaps beyond the end of the field."""
    if chance.random() < FAR:
        return chance.randrange(players)
    return player + 1 + int(chance.expovariate(1 / REACH))


def _replaced(table: list[int], leaving: int, coming: int) -> list[int]:
    changed = table.copy()
    changed[table.index(leaving)] = coming
    changed.sort()
    return changed
