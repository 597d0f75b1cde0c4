"""Seeded clubs with two to four laptops. Each ledger ends with just the games that were really played.

Several laptops may enter one game, as hands or as its result, with or without a slip, and exchange at any time. Whoever
is asked knows what happened. No command may be refused.
"""

import json
import os
import random
import uuid
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

import pytest
from freezegun import freeze_time

from ledger.book.book import Book
from ledger.book.catalogue import Catalogue
from ledger.club.period import Period
from ledger.duplicates.finding import possible_duplicates
from ledger.files.importing import Importer
from ledger.files.incoming import ImportOptions

SEEDS = int(os.environ.get("TENBOU_MERGE_SEEDS", "4"))
NAMES = ["Aki", "Ben", "Cho", "Dee", "Eve"]
EVENINGS = ["2025-01-02", "2025-01-09"]
RONS = {"1/30": 1000, "1/40": 1300, "2/30": 2000, "2/40": 2600, "3/30": 3900, "3/40": 5200, "4/30": 7700}
UMA = (40, 10, -10, -20)  # with the oka


@dataclass
class Played:
    """A real game, in which the dealer never wins. `copies` has the id under which each laptop entered it."""

    players: list
    date: str
    hands: list  # winner, discarder and value
    void: bool = False
    copies: dict = field(default_factory=dict)

    def scores(self):
        scores = dict.fromkeys(self.players, 25000)
        for winner, discarder, value in self.hands:
            scores[winner] += RONS[value]
            scores[discarder] -= RONS[value]
        return scores

    def points(self):
        ranked = sorted(self.scores().items(), key=lambda line: -line[1])
        return {name: (score - 30000) / 1000 + uma for (name, score), uma in zip(ranked, UMA, strict=True)}

    def result(self, slip=0):
        scores = self.scores()
        scores[self.players[0]] += slip
        scores[self.players[1]] -= slip
        return "result " + " ".join(f"{name}={score}" for name, score in scores.items())


def random_game(dice):
    players, hands = dice.sample(NAMES, 4), []
    for dealer in range(4):
        winner = dice.choice([name for seat, name in enumerate(players) if seat != dealer])
        hands.append((winner, dice.choice([name for name in players if name != winner]), dice.choice(list(RONS))))
    return Played(players, dice.choice(EVENINGS), hands)


class Simulation:
    def __init__(self, seed, first, clock):
        self.dice, self.clock, self.played = random.Random(seed), clock, []
        self.laptops = [first.beside(f"{seed}{name}.db") for name in "abcd"[: self.dice.randint(2, 4)]]
        for laptop in self.laptops:
            laptop.ok("rules tenhou --default")

    def reading(self, laptop):
        return Book(laptop.path, "Kim").reading()

    def number(self, laptop, game):
        with self.reading(laptop) as ledger:
            ledger.update(catalogue := Catalogue())
            numbers = [catalogue.by_id[copy] for copy in game.copies.values() if copy in catalogue.by_id]
            own = ledger.counted(catalogue.by_id[game.copies[laptop]])
            return self.dice.choice([number for number in numbers if ledger.counted(number) == own])

    def game_with(self, copy):
        return next(game for game in self.played if copy in game.copies.values())

    def do(self, laptop, line):
        print(f"{laptop.path.stem}: {line}")
        self.clock.tick(timedelta(seconds=30))
        return laptop.ok(line)

    def enter(self, laptop, game, line):
        number = json.loads(self.do(laptop, f"{line} --date {game.date} --json"))["game"]
        with self.reading(laptop) as ledger:
            game.copies[laptop] = ledger.game(number).start.id
        return number

    def play(self):
        """Have some laptops enter a new game. All but the last enter it before any exchange."""
        game, dice = random_game(self.dice), self.dice
        self.played.append(game)
        keepers = dice.sample(self.laptops, dice.choice([1, 2, 2, len(self.laptops)]))
        for laptop in keepers[:-1] if dice.random() < 0.7 else ():
            self.enter(laptop, game, game.result(dice.choice([0, 0, 0, 1000])))
        logging = [laptop for laptop in keepers if laptop not in game.copies]
        numbers = {laptop: self.enter(laptop, game, f"new {' '.join(game.players)}") for laptop in logging}
        for count, (winner, discarder, value) in enumerate(game.hands):
            for laptop, number in numbers.items():
                self.do(laptop, f"ron {winner} {dice.choice([value, RONS[value]])} --from {discarder} --game {number}")
            if count < 3 and dice.random() < 0.25:
                self.take(*dice.sample(self.laptops, 2))
        for laptop, number in numbers.items():
            self.do(laptop, f"end --game {number}")

    def correct(self):
        """Have a laptop that logged a game learn that it was played on another day, or does not count."""
        live = [game for game in self.played if not game.void and game.date in EVENINGS]
        if not live:
            return
        game = self.dice.choice(live)
        laptop = list(game.copies)[-1]
        if self.dice.random() < 0.5:
            self.do(laptop, f"void game --game {self.number(laptop, game)} --reason 'does not count'")
            game.void = True
        else:
            self.do(laptop, f"revise --game {self.number(laptop, game)} --date 2025-01-06 --reason 'wrong day'")
            game.date = "2025-01-06"

    def answer(self, conflict):
        kind, *copies = conflict.about.split()
        print("   ", conflict.about, *conflict.versions.values(), sep="\n      ")
        assert kind in ("game", "games")
        game = self.game_with(copies[0])
        if game is not self.game_with(copies[-1]):
            return "both"

        def truth(side):
            version = str(conflict.versions[side])
            figures = sum(f"{name} {score}" in version for name, score in game.scores().items())
            return ("void" in version) == game.void, game.date in version, "hand" in version, figures

        return max(("mine", "theirs"), key=truth)

    def take(self, laptop, other):
        print(f"{laptop.path.stem}: import {other.path.stem}")
        other.ok("export --all other.jsonl --force")
        importer = Importer(Book(laptop.path, "Kim"), ImportOptions(), self.answer)
        importer.take(laptop.path.with_name("other.jsonl"), lambda *_: None)

    def audit(self, laptop):
        """Answer what the audit lists. Of two copies, the right one is void, or has the true date, or hands."""
        while True:
            with self.reading(laptop) as ledger:
                found = [dict(ledger.games(duplicate.games)) for duplicate in possible_duplicates(ledger, Period())]
            if not found:
                return
            for pair in found:
                real = [self.game_with(game.start.id) for game in pair.values()]
                ranks = {
                    number: (
                        game.void != real[0].void,
                        game.start.date != real[0].date,
                        bool(game.start.final),
                        set(game.scores) != set(real[0].scores().values()),
                    )
                    for number, game in pair.items()
                }
                first, second = sorted(ranks, key=ranks.get)
                self.do(laptop, f"{'same' if real[0] is real[1] else 'different'} {first} {second}")

    def heads(self):
        return [laptop.json("verify")["head"] for laptop in self.laptops]

    def come_to_rest(self):
        for _round in range(4):
            before = self.heads()
            for laptop in self.laptops:
                for other in self.laptops:
                    if other is not laptop:
                        self.take(laptop, other)
                self.audit(laptop)
            if self.heads() == before:
                return
        raise AssertionError("the imports never come to rest")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_each_ledger_has_the_games_that_were_played(club, monkeypatch, seed):
    ids = random.Random(-seed - 1)
    monkeypatch.setattr(uuid, "uuid4", lambda: uuid.UUID(int=ids.getrandbits(128)))
    with freeze_time("2025-01-09 12:00") as clock:
        simulation = Simulation(seed, club, clock)
        for _game in range(6):
            simulation.play()
            if simulation.dice.random() < 0.5:
                simulation.take(*simulation.dice.sample(simulation.laptops, 2))
            if simulation.dice.random() < 0.4:
                simulation.correct()
        simulation.come_to_rest()
        counting = [game for game in simulation.played if not game.void]
        totals = Counter()
        for game in counting:
            totals.update(game.points())
        for laptop in simulation.laptops:
            assert sorted(game["date"] for game in laptop.games()) == sorted(game.date for game in counting)
            assert laptop.points() == pytest.approx(dict(totals))
