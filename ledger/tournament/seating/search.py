"""Lowers the price of a plan by swapping players within its rounds. It takes over where the designs end."""

from collections.abc import Sequence
from math import exp, inf
from random import Random

from ledger.tournament.seating.prices import Prices, price_of_plan
from ledger.tournament.seating.tables import SEATS, Round, in_fours, meetings

MOST_STEPS = 150  # for each player and each other, so that a small field, which has few plans, is done soon
HOT, COLD = 0.45, 0.12  # a swap that costs 1 is made with the chance exp(-1 / temperature)


def improve(plan: Sequence[Round], prices: Prices, swaps_to_weigh: int, chance: Random) -> list[Round]:
    """Return the cheapest plan that the search meets. `prices` are those before its first round."""
    search = _Search(plan, prices, chance)
    best, lowest = list(plan), search.total
    players = len(prices)
    if players == SEATS:
        return best
    steps = min(swaps_to_weigh // players, MOST_STEPS * players**2)
    step = 0
    while lowest > 0 and step < steps:
        for seats, seat in search.costly_seats()[: steps - step]:
            search.move(seats, seat, temperature=HOT + (COLD - HOT) * step / steps)
            step += 1
        step += len(plan) // 4  # finding the costly seats is work too
        if search.total <= lowest:
            current = [in_fours(seats) for seats in search.rounds]
            if search.total < lowest or _most_meetings(current) < _most_meetings(best):
                best, lowest = current, search.total
    return best


def _most_meetings(plan: Sequence[Round]) -> int:
    return max(meetings(plan).values())


class _Search:
    """A plan being improved. A round is a flat list of seats, and `prices` are those after all the plan's meetings."""

    def __init__(self, plan: Sequence[Round], prices: Prices, chance: Random) -> None:
        self.chance = chance
        self.total = price_of_plan(plan, prices)
        self.rounds = [[player for table in tables for player in table] for tables in plan]
        self.prices = [list(row) for row in prices]
        for (player, other), count in meetings(plan).items():
            self.prices[player][other] += count
            self.prices[other][player] += count

    def costly_seats(self) -> list[tuple[list[int], int]]:
        """Return the seats whose player pays for a meeting there, in random order."""
        costly = []
        for seats in self.rounds:
            for seat, player in enumerate(seats):
                if self._saving(player, _opponents(seats, seat)):
                    costly.append((seats, seat))
        self.chance.shuffle(costly)
        return costly

    def move(self, seats: list[int], seat: int, temperature: float) -> None:
        """Make this seat's best swap, unless that costs more than the temperature allows."""
        saving = self._saving(seats[seat], _opponents(seats, seat))
        if not saving:
            return
        cost, target = self._best_swap(seats, seat)
        change = cost - saving
        if change <= 0 or self.chance.random() < exp(-change / temperature):
            self._count(seats, (seat, target), -1)
            seats[seat], seats[target] = seats[target], seats[seat]
            self._count(seats, (seat, target), 1)
            self.total += change

    def _saving(self, player: int, opponents: list[int]) -> int:
        """Return what leaving these opponents saves: the last meeting with each cost 1 less than the next would."""
        row = self.prices[player]
        first, second, third = opponents
        return row[first] + row[second] + row[third] - 3

    def _best_swap(self, seats: list[int], seat: int) -> tuple[int, int]:
        """Return the cost of the cheapest swap, less what the other player saves, and that player's seat.

        Nearly all the time is spent here, so the sums are written out.
        """
        prices = self.prices
        player_row = prices[seats[seat]]
        first, second, third = _opponents(seats, seat)
        lowest = inf
        cheapest: list[tuple[int, int]] = []
        for start in range(0, len(seats), SEATS):
            if start <= seat < start + SEATS:
                continue
            table = seats[start : start + SEATS]
            east, south, west, north = table
            joining = player_row[east] + player_row[south] + player_row[west] + player_row[north]
            for target, other in enumerate(table, start):
                row = prices[other]
                saving = row[east] + row[south] + row[west] + row[north] - 3
                cost = joining - player_row[other] + row[first] + row[second] + row[third] - saving
                if cost < lowest:
                    lowest, cheapest = cost, [(cost, target)]
                elif cost == lowest:
                    cheapest.append((cost, target))
        return self.chance.choice(cheapest)

    def _count(self, seats: list[int], swapped: tuple[int, int], step: int) -> None:
        for seat in swapped:
            for opponent in _opponents(seats, seat):
                self.prices[seats[seat]][opponent] += step
                self.prices[opponent][seats[seat]] += step


def _opponents(seats: list[int], seat: int) -> list[int]:
    start = seat - seat % SEATS
    return seats[start:seat] + seats[seat + 1 : start + SEATS]
