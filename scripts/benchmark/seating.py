"""Prints Markdown tables of how good the fixed and the Swiss seating are, and how long they take."""

import time
from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import mean
from typing import NamedTuple

from ledger.tournament.seating.fixed import fixed_plan
from ledger.tournament.seating.swiss import swiss_round
from ledger.tournament.seating.tables import Round, in_fours, repeats, team_meetings

SIZES = [(32, 8), (64, 10), (120, 10)]
SEEDS = 5
UMA = (15, 5, -5, -15)


class Swiss(NamedTuple):
    repeats: int
    spread: float  # ranks between a table's first and last player, on average
    slowest: float  # seconds for one round


def wind_spread(rounds: Sequence[Round]) -> int:
    """The most that any player's commonest wind is ahead of their rarest."""
    had = Counter((player, wind) for tables in rounds for table in tables for wind, player in enumerate(table))
    counts = [[had[player, wind] for wind in range(4)] for player, _wind in had]
    return max(max(own) - min(own) for own in counts)


def renumbered(tables: Round, numbers: Sequence[int]) -> Round:
    return tuple(tuple(numbers[player] for player in table) for table in tables)


def play_swiss(players: int, rounds: int, seed: int) -> Swiss:
    """A tournament of equally strong players, whose results are drawn by lot."""
    chance = Random(seed)
    points = [0.0] * players
    played: list[Round] = []
    spreads, seconds = [], []
    for _round in range(rounds):
        standings = sorted(range(players), key=lambda player: -points[player])
        ranks = [standings.index(player) for player in range(players)]
        by_rank = [renumbered(tables, ranks) for tables in played]
        began = time.perf_counter()
        seated = swiss_round(players, by_rank, seed=seed)
        seconds.append(time.perf_counter() - began)
        spreads += [max(table) - min(table) for table in seated]
        played.append(renumbered(seated, standings))
        for table in played[-1]:
            scores = sorted((chance.gauss(0, 12) for _seat in table), reverse=True)
            for player, score, uma in zip(chance.sample(table, 4), scores, UMA, strict=True):
                points[player] += score - mean(scores) + uma
    return Swiss(repeats(played), mean(spreads), max(seconds))


def report() -> None:
    print("| Fixed seating, in teams of 4 | Repeats | Team-mate meetings | Wind spread | Time |")
    print("|---|---|---|---|---|")
    for players, rounds in SIZES:
        teams = in_fours(range(players))
        began = time.perf_counter()
        plan = fixed_plan(players, rounds, teams)
        seconds = time.perf_counter() - began
        figures = f"{repeats(plan)} | {team_meetings(plan, teams)} | {wind_spread(plan)} | {seconds:.2f} s"
        print(f"| {players} players, {rounds} rounds | {figures} |", flush=True)

    print(f"\n| Swiss seating, {SEEDS} tournaments | Mean repeats | Mean rank spread | Slowest round |")
    print("|---|---|---|---|")
    for players, rounds in SIZES:
        runs = [play_swiss(players, rounds, seed) for seed in range(SEEDS)]
        quality = f"{mean(run.repeats for run in runs):.1f} | {mean(run.spread for run in runs):.1f}"
        slowest = max(run.slowest for run in runs)
        print(f"| {players} players, {rounds} rounds | {quality} | {slowest:.2f} s |", flush=True)


if __name__ == "__main__":
    report()
