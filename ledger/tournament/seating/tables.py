"""What a seating is, and how good it is."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

SEATS = 4

Table = tuple[int, ...]  # East first
Round = tuple[Table, ...]
Teams = Sequence[Collection[int]]  # disjoint groups of players who should not meet


def in_fours(players: Sequence[int]) -> Round:
    return tuple(tuple(players[first : first + SEATS]) for first in range(0, len(players), SEATS))


def meetings(rounds: Iterable[Round]) -> Counter[tuple[int, int]]:
    """Count how often each pair has shared a table. The lower number comes first."""
    return Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))


def repeats(rounds: Iterable[Round]) -> int:
    """Count the meetings beyond the first, over all pairs."""
    return sum(count - 1 for count in meetings(rounds).values())


def team_meetings(rounds: Iterable[Round], teams: Teams) -> int:
    """Count every meeting of two team-mates."""
    met = meetings(rounds)
    return sum(met[pair] for team in teams for pair in combinations(sorted(team), 2))
