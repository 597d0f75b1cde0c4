"""Random runs of a treasurer's commands, held against a plain list of postings."""

import csv
import random
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from freezegun import freeze_time

from tests.support.treasury import FIRST, POINTS, SECOND, THIRD, due, due_on, kitty, listed, result, unpaid

CLUB, CASH = "(the club)", "cash"
NAMES = ["Aki", "Ben", "Cho", "Dee", "Eve", "Fay"]
TODAY = "2025-02-01"
# Each evening's rate, unit, fee and chip value. Yakitori is 3 points on all.
TERMS = {FIRST: (100, "yen", 50, 100), SECOND: (30, "yen", 0, 10), THIRD: (2, "euro", 1, 1), TODAY: (10, "yen", 20, 5)}


class Treasurer:
    """Enters random things, and keeps the same books as (date, account, amount, unit). Evenings keep their first game."""

    def __init__(self, club, seed):
        self.club, self.dice = club, random.Random(seed)
        self.games, self.costs, self.entries = {}, {}, {}
        club.ok(["members", "add", *NAMES], "terms --unit yen --yakitori 3")
        for date, (rate, unit, fee, chip) in TERMS.items():
            self.play(date)
            club.ok(f"settle --date {date} --rate {rate} --unit {unit} --fee {fee} --chip-value {chip} --new-unit")

    def date(self):
        return self.dice.choice(list(TERMS))

    def play(self, date=None):
        players, date = self.dice.sample(NAMES, 4), date or self.date()
        rate, chips, yakitori = self.dice.choice([None, None, 0, 5]), self.dice.choice([0, 2]), self.dice.random() < 0.3
        options = [f"--rate {rate}"] * (rate is not None) + [f"--yakitori {players[3]}"] * yakitori
        options += [f"--chips {players[0]}={chips},{players[2]}=-{chips}", "--again"]
        self.club.ok(" ".join([result(" ".join(players), date), *options]))
        self.games[len(self.games) + 1] = (date, players, rate, chips, yakitori)

    def correct(self):
        numbers = [number for number, game in self.games.items() if game and number > len(TERMS)]
        if not numbers:
            return
        number, new = self.dice.choice(numbers), self.date()
        before = self.games[number]
        if new == before[0]:
            self.club.ok(f"void game --game {number} --reason slip")
            self.games[number] = None
        else:
            self.club.ok(f"revise --game {number} --date {new} --reason slip")
            self.games[number] = (new, *before[1:])
        if self.dice.random() < 0.3:
            self.club.ok(f"undo --game {number} --reason right")
            self.games[number] = before

    def buy(self):
        date, name, cost = self.date(), self.dice.choice(NAMES), 60 * self.dice.randint(1, 9)
        self.club.ok(f"settle --date {date} --cost {name}={cost}")
        self.costs[date, name] = cost

    def post(self):
        (one, other), date, amount = self.dice.sample(NAMES, 2), self.date(), self.dice.choice([7, 500])
        rate, unit = TERMS[date][:2]
        line, moves = self.dice.choice(
            [
                (f"charge {one} {amount} --unit {unit}", {one: -amount, CLUB: amount}),
                (f"charge {one} {amount} --to {other}", {one: -amount, other: amount}),
                (f"credit {one} {amount} --unit {unit}", {one: amount, CLUB: -amount}),
                (f"spend {amount} --unit {unit}", {CASH: -amount}),
                (f"deposit {amount} --unit {unit}", {CASH: amount}),
                (f"penalty {one} 3", {one: -3 * rate, CLUB: 3 * rate}),
            ]
        )
        entry = self.club.json(f"{line} --reason x --date {date}")["id"]
        self.entries[entry] = [(date, account, change, unit) for account, change in moves.items()]

    def paid(self, payer, payee, amount, unit, day=TODAY):
        cash = amount * ((payee == CLUB) - (payer == CLUB))
        return [(day, payer, amount, unit), (day, payee, -amount, unit), (day, CASH, cash, unit)]

    def pay(self):
        (payer, payee), date, day = self.dice.sample([*NAMES, CLUB], 2), self.date(), self.date()
        amount, unit = self.dice.choice([7, 500, 9000]), TERMS[date][1]
        option = self.dice.choice([f"--date {date}", f"--unit {unit}"])
        entry = self.club.json(f"pay '{payer}' '{payee}' {amount} {option} --on {day}")["id"]
        self.entries[entry] = self.paid(payer, payee, amount, unit, day)

    def pay_along_the_list(self):
        """Also holds that no other line changes."""
        lines = self.lines()
        for route in self.dice.sample(sorted(lines), min(len(lines), 2)):
            payer, payee, unit = route
            amount = self.dice.choice([lines[route], lines[route] // 2 or lines[route]])
            entry = self.club.json(f"pay '{payer}' '{payee}' {amount} --unit {unit}")["id"]
            self.entries[entry] = self.paid(payer, payee, amount, unit)
            lines[route] -= amount
            assert self.lines() == {route: left for route, left in lines.items() if left}

    def lines(self):
        return {(row["from"], row["to"], row["unit"]): row["amount"] for row in self.club.json("accounts")["transfers"]}

    def revoke(self):
        if single := [entry for entry in self.entries if isinstance(entry, str)]:
            entry = self.dice.choice(single)
            self.club.ok(f"revoke {entry} --reason slip")
            del self.entries[entry]

    def pay_up(self, line=None):
        date, name = self.date(), self.dice.choice(NAMES)
        choices = [f"settle --date {date}", f"accounts --from {date}", f"accounts {name}", "accounts"]
        line = line or self.dice.choice(choices)
        for row in self.club.json(f"{line} --paid")["transfers"]:
            self.entries[object()] = self.paid(row["from"], row["to"], row["amount"], row["unit"])
        assert listed(self.club, line) == {}

    def switch(self):
        self.club.ok(f"terms --through {self.dice.choice(['club', 'players'])}")

    def postings(self):
        present = defaultdict(set)
        for date, players, own_rate, chips, yakitori in filter(None, self.games.values()):
            rate, unit, fee, chip = TERMS[date]
            present[date].update(players)
            extras = zip((1, 1, 1, -3) if yakitori else (0,) * 4, (chips, 0, -chips, 0), strict=True)
            for name, points, (bonus, count) in zip(players, POINTS, extras, strict=True):
                yield date, name, (points + bonus) * (rate if own_rate is None else own_rate) + count * chip - fee, unit
            yield date, CLUB, 4 * fee, unit
        for (date, buyer), cost in self.costs.items():
            yield date, buyer, cost, TERMS[date][1]
            yield from ((date, name, -cost // len(present[date]), TERMS[date][1]) for name in present[date])
        for postings in self.entries.values():
            yield from postings

    def totals(self, until=TODAY):
        totals = Counter()
        for date, account, amount, unit in self.postings():
            totals[account, unit] += amount * (date <= until)
        return {key: total for key, total in totals.items() if total}


def books(club, options=""):
    accounts = club.json(f"accounts {options}")
    cash = {(CASH, row["unit"]): row["amount"] for row in accounts["kitty"] if row["amount"]}
    return {(row["player"], row["unit"]): row["due"] for row in accounts["balances"]} | cash


def exported(club):
    club.ok("export journal.csv --table accounts --force")
    totals = Counter()
    for row in csv.DictReader(Path("journal.csv").read_text(encoding="utf-8-sig").splitlines()):
        totals[row["credit"], row["unit"]] += float(row["amount"])
        totals[row["debit"], row["unit"]] -= float(row["amount"])
        totals[CASH, row["unit"]] += float(row["kitty"].lstrip("'") or 0)
    return {key: total for key, total in totals.items() if total and key[0] not in ("(the kitty)", "(outside)")}


@pytest.mark.parametrize("seed", range(6))
@freeze_time(f"{TODAY} 20:00")
def test_any_run_of_commands_keeps_the_books(club, seed):
    model = Treasurer(club, seed)
    steps = [model.play, model.correct, model.buy, model.post, model.pay, model.pay_along_the_list]
    steps += [model.revoke, model.pay_up, model.switch]
    for _round in range(2):
        for step in model.dice.choices(steps, [3, 3, 1, 4, 3, 3, 1, 2, 1], k=14):
            step()
            assert books(club) == model.totals()
        assert books(club, f"--on {SECOND}") == model.totals(SECOND)
        assert exported(club) == model.totals()
        for name in [*NAMES, CLUB]:
            ends = {(name, line["unit"]): line["balance"] for line in club.json(f"accounts '{name}'")["lines"]}
            assert {key: end for key, end in ends.items() if end} == {
                key: amount for key, amount in model.totals().items() if key[0] == name
            }
        model.pay_up("accounts")
        assert (books(club), unpaid(club)) == (model.totals(), [])
        assert {account for account, _unit in model.totals()} <= {CASH}
        assert [due_on(club, date) for date in TERMS] == [{}] * len(TERMS)
    with freeze_time("2025-02-06 20:00"):
        cash = kitty(club)
        club.ok("terms --rate 100", result("Aki Ben Cho Dee", "2025-02-06"), "verify")
        assert (unpaid(club), kitty(club)) == (["2025-02-06"], cash)
        assert due(club) == due_on(club, "2025-02-06") == {"Aki": 5000, "Ben": 1000, "Cho": -2000, "Dee": -4000}
