"""24 players in 6 rounds, against totals that are worked out here from the EMA's rules."""

import csv
import random
from collections import Counter
from datetime import timedelta
from itertools import combinations

from freezegun import freeze_time

from tests.support.organiser import result, seat

NAMES = [
    "Aki",
    "Ben",
    "Cho",
    "Dee",
    "Eve",
    "Fay",
    "Gen",
    "Hal",
    "Ida",
    "Jun",
    "Kai",
    "Lea",
    "Max",
    "Noa",
    "Oto",
    "Pia",
    "Quin",
    "Rei",
    "Sam",
    "Tom",
    "Uta",
    "Vic",
    "Wes",
    "Yui",
]
TEAMS = {name: ("Kobe", "Nara", "Oita", "Saga", "Gifu", "Mito")[index // 4] for index, name in enumerate(NAMES)}
START, UMA, ABSENT = 30000, (15000, 5000, -5000, -15000), -30000


def worth(players, scores):
    """In thousandths of a point. No two scores are equal."""
    best_first = sorted(scores, reverse=True)
    assert len(set(scores)) == 4
    assert sum(scores) == 4 * START
    return {player: score - START + UMA[best_first.index(score)] for player, score in zip(players, scores, strict=True)}


def some_scores(chance):
    while True:
        scores = [chance.randrange(15000, 45000, 100) for _seat in range(3)]
        scores.append(4 * START - sum(scores))
        if len(set(scores)) == 4:
            return scores


def play_until_time_is_up(club, clock, table):
    east, south, west, north = table
    club.ok("new --tournament cup --table 1", "tournament timer cup start")
    clock.tick(timedelta(minutes=40))
    club.ok(f"ron {south} 3/30 --from {west}")  # 3900
    clock.tick(timedelta(minutes=30))
    club.ok(f"tsumo {north} mangan")  # 4000 from South, who deals, and 2000 from the others
    clock.tick(timedelta(minutes=10))
    club.ok(f"draw {east}")  # 1000 from each, in the hand at the signal
    assert not club.json("log")["finished"]
    assert "time was called" in club.ok(f"ron {east} 2/30 --from {north}")  # 2000, and 300 for the honba
    changes = (-2000 + 3000 + 2300, 3900 - 4000 - 1000, -3900 - 2000 - 1000, 8000 - 1000 - 2300)
    return [START + change for change in changes]


def play_round(club, clock, chance, round_, tables):
    """What each entrant got."""
    got = {}
    for number, table in enumerate(tables, 1):
        scores = some_scores(chance)
        if (round_, number) == (2, 1):
            got |= worth(table, play_until_time_is_up(club, clock, table))
        elif (round_, number) == (3, 2):
            scores = [52000, 31000, 22000, 15000]
            club.ok(result(["Zoltan", *table[1:]], scores) + f" --substitute {table[0]}=Zoltan")
            got |= worth(table, scores) | {table[0]: ABSENT}
        else:
            club.ok(result(reversed(table), reversed(scores)))
            got |= worth(table, scores)
    got.pop("Fill-in 1", None)
    return got


def check(club, rounds, options=""):
    players, teams = Counter(), Counter()
    for got in rounds:
        for player, points in got.items():
            players[player] += points
            teams[TEAMS[player]] += points
    standings = club.json(f"standings --tournament cup {options}")
    for rows, key, totals in ((standings["players"], "player", players), (standings["teams"], "team", teams)):
        assert {row[key]: round(row["points"] * 1000) for row in rows} == dict(totals)
        for row in rows:
            assert row["rank"] == 1 + sum(other > totals[row[key]] for other in totals.values())
    return standings


def test_a_whole_tournament(club):
    chance, rounds, seatings = random.Random(16), [], []
    rows = [f"{name},{TEAMS[name]},{1000 + index}" for index, name in enumerate(NAMES)]
    club.file("players.csv", "\n".join(["name,team,id", *rows]))
    with freeze_time("2025-03-08 09:00:00") as clock:
        club.ok("tournament new cup --players players.csv --rounds 6 --rules ema-2025")
        for round_ in range(1, 7):
            if round_ == 5:
                club.ok("tournament withdraw cup Hal")
            seatings.append(seat(club))
            rounds.append(play_round(club, clock, chance, round_, seatings[-1]))
            if round_ == 4:
                club.ok("penalty Kai 8 --reason late --tournament cup")
                rounds[-1]["Kai"] -= 8000
            check(club, rounds)
            clock.tick(timedelta(hours=2))

        table, scores = seatings[0][2], (9000, 61000, 27700, 22300)
        corrected = result(table, scores).removesuffix(" --tournament cup")
        club.ok(f"amend result '{corrected}' --game 3 --reason 'the sheet was misread'")
        rounds[0] |= worth(table, scores)

        final = check(club, rounds)
        for round_ in (1, 3, 4):
            check(club, rounds[:round_], f"--round {round_}")
        club.ok("export final.csv --tournament cup --table final", "report cup.html --tournament cup", "verify")

    assert final["games"] == 36
    assert {row["player"]: row["games"] for row in final["players"]} == dict.fromkeys(NAMES, 6) | {"Hal": 4}
    pairs = [pair for tables in seatings for table in tables for pair in combinations(sorted(table), 2)]
    assert len(set(pairs)) == len(pairs)
    with club.path.with_name("final.csv").open(encoding="utf-8-sig") as file:
        exported = [(int(place), name, own, float(points)) for place, name, own, points in list(csv.reader(file))[1:]]
    assert exported == [
        (row["rank"], row["player"], str(1000 + NAMES.index(row["player"])), row["points"]) for row in final["players"]
    ]
