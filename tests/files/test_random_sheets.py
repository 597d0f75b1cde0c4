"""A seeded season, in sheets of every layout whose headers mean nothing to Tenbou, with other columns among them."""

import os
import random
from collections import Counter

import pytest

NAMES = ["Aki", "Ben", "Cho", "Oka", "Mary Ann", "佐藤", "Zoë"]
SEEDS = int(os.environ.get("TENBOU_SHEET_SEEDS", "6"))
LANGUAGES = [
    {"date": "Tag", "game": "Partie", "name": "Spieler", "score": "Endstand", "points": "Wertung", "place": "Rang", "money": "Geld", "uma": "Bonus", "venue": "Ort", "rating": "Elo"},
    {"date": "날짜", "game": "회차", "name": "이름", "score": "점수", "points": "승점", "place": "순위", "money": "금액", "uma": "우마", "venue": "장소", "rating": "레이팅"},
    {"date": "created_at", "game": "session", "name": "who", "score": "raw", "points": "final", "place": "pos", "money": "cash", "uma": "extra", "venue": "site", "rating": "elo"},
]  # fmt: skip
SEAT_HEADERS = ["{word} {n}", "P{n} {word}", "{word}_{n}", "{word}-{wind}", "{word}"]
UMA = (35, 5, -15, -25)  # with the oka; no preset has it


def season(dice):
    games = []
    for number in range(dice.choice([3, 8, 40])):
        scores = [0]
        while len(set(scores)) < 4 or 20000 in scores:  # second with 20000 is 0 points, like someone who sat out
            scores = [dice.randrange(2000, 45000, 100) for _seat in range(3)]
            scores.append(100000 - sum(scores))
        seats = []
        for name, score in zip(dice.sample(NAMES, 4), scores, strict=True):
            place = sorted(scores, reverse=True).index(score)
            points = round((score - 25000) / 1000 + UMA[place], 1)
            money = round(points * 50) + dice.choice([0, 100, -100])
            facts = {"score": score, "points": points, "place": place + 1, "money": money, "uma": UMA[place]}
            seats.append(facts | {"name": name, "rating": dice.randint(1400, 1700)})
        day = f"2025-03-{1 + number // 3:02}"
        games.append(({"date": day, "game": number % 3 + 1, "venue": dice.choice(["pub", "home"])}, seats))
    return games


def row_per_player(dice, games, words, figures, own):
    columns = [*own, "name", *figures]
    dice.shuffle(columns)
    return [
        [words[key] for key in columns],
        *([(game | seat)[key] for key in columns] for game, seats in games for seat in seats),
    ]


def row_per_game(dice, games, words, figures, own):
    pattern, keys = dice.choice(SEAT_HEADERS), dice.sample(["name", *figures], len(figures) + 1)
    columns = (
        [(key, n) for n in range(4) for key in keys]
        if dice.random() < 0.5
        else [(key, n) for key in keys for n in range(4)]
    )
    if pattern != "{word}" and dice.random() < 0.5:
        dice.shuffle(columns)
    for key in own:
        columns.insert(dice.choice([0, len(columns)]), (key, None))
    headers = [
        words[key] if n is None else pattern.format(word=words[key], n=n + 1, wind="ESWN"[n]) for key, n in columns
    ]
    return [headers, *([game[key] if n is None else seats[n][key] for key, n in columns] for game, seats in games)]


def columns_per_player(dice, games, words, figures, own):
    figures = figures if len(figures) > 1 else [*figures, "place"]
    pattern = dice.choice(["{name} {word}", "{word} ({name})", "{name}_{word}"])
    columns = [*((key, None) for key in own), *((key, name) for name in NAMES for key in figures)]
    if dice.random() < 0.5:
        dice.shuffle(columns)
    rows = [[words[key] if name is None else pattern.format(name=name, word=words[key]) for key, name in columns]]
    for game, seats in games:
        by_name = {seat["name"]: seat for seat in seats} | {None: game}
        rows.append([by_name.get(name, {}).get(key, "") for key, name in columns])
    return rows


def column_per_player(dice, games, words, _figures, own):
    columns, absent = [*own, *NAMES], dice.choice(["", "", "-", 0])
    dice.shuffle(columns)
    rows = [[words.get(column, column) for column in columns]]
    for game, seats in games:
        cells = game | {seat["name"]: seat["points"] for seat in seats}
        rows.append([cells.get(column, absent) for column in columns])
    return rows


@pytest.mark.parametrize("layout", [row_per_player, row_per_game, columns_per_player, column_per_player])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_figures_show_what_each_column_is(club, layout, seed):
    dice = random.Random(seed)
    games, words = season(dice), dice.choice(LANGUAGES)
    figures = ["points", *(key for key in ("score", "place", "money", "rating") if dice.random() < 0.5)]
    figures += ["uma"] * ("score" in figures and dice.random() < 0.5)
    own = ["date", *(key for key in ("game", "venue") if dice.random() < 0.6)]
    text = "\n".join(",".join(map(str, row)) for row in layout(dice, games, words, figures, own))
    print(text[:700])
    club.ok(f"import {club.file('season.csv', text)}")
    totals = Counter()
    for _game, seats in games:
        totals.update({seat["name"]: seat["points"] for seat in seats})
    assert club.points() == pytest.approx(dict(totals))
    assert [game["date"] for game in club.games()] == [game["date"] for game, _seats in games]
