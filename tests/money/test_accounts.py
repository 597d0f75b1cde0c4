"""The treasurer's accounts over all evenings. Under the default rules the four places are worth +50, +10, -20, -40."""

import random
from collections import Counter, defaultdict

import pytest
from freezegun import freeze_time

from tests.support.club import DATA, flat, offered
from tests.support.cup import built_once

FIRST, SECOND, THIRD = "2025-01-02", "2025-01-09", "2025-01-16"
POINTS = (50, 10, -20, -40)


def result(players, date):
    """The players are in the order of their places."""
    scores = [f"{name}={40000 - 10000 * place}" for place, name in enumerate(players.split())]
    return f"result {' '.join(scores)} --date {date}"


def due(club, options="", unit="yen"):
    return {row["player"]: row["due"] for row in club.json(f"accounts {options}")["balances"] if row["unit"] == unit}


def unpaid(club):
    return [row["date"] for row in club.json("accounts")["unpaid"]]


def due_on(club, date):
    rows = club.json(f"settle --date {date} --dry-run")["balances"]
    return {row["player"]: row["due"] for row in rows if row["due"]}


def lines(club, player):
    return [(line["kind"], line["amount"], line["balance"]) for line in club.json(f"accounts {player}")["lines"]]


@pytest.fixture(autouse=True)
def today():
    with freeze_time("2025-02-01 12:00"):
        yield


@pytest.fixture
@built_once
def one(club):
    """Aki +5000, Ben +1000, Cho -2000 and Dee -4000."""
    club.ok("terms --rate 100 --unit yen", result("Aki Ben Cho Dee", FIRST))
    return club


@pytest.fixture
def two(one):
    """Then Eve +5000, Dee +1000, Aki -2000 and Ben -4000."""
    one.ok(result("Eve Dee Aki Ben", SECOND))
    return one


def test_the_accounts_net_all_evenings(two):
    assert due(two) == {"Eve": 5000, "Aki": 3000, "Cho": -2000, "Ben": -3000, "Dee": -3000}
    transfers = two.json("accounts")["transfers"]
    assert sorted((row["amount"], row["unit"]) for row in transfers) == [(2000, "yen"), (3000, "yen"), (3000, "yen")]
    assert "2 evenings are unpaid: 2025-01-02 and 2025-01-09." in two.ok("accounts")
    assert "Cho pays Eve 2000 yen" in two.ok("accounts --chat")


def test_part_payments_carry_on(one):
    assert "Dee owes 2500 yen in all. Aki is owed 3500 yen in all." in one.ok("pay dee aki 1500")
    one.ok("pay dee aki 2500")
    assert due(one) == due_on(one, FIRST) == {"Aki": 1000, "Ben": 1000, "Cho": -2000}


def test_an_overpayment_goes_to_a_later_evening(one):
    shown = one.ok("pay dee aki 6000")
    assert "4000 yen for 2025-01-02\n  2000 yen on account" in shown
    assert due(one) == {"Dee": 2000, "Ben": 1000, "Aki": -1000, "Cho": -2000}
    one.ok(result("Aki Ben Cho Dee", SECOND))
    assert due_on(one, SECOND) == {"Aki": 3000, "Ben": 1000, "Cho": -2000, "Dee": -2000}


def test_a_late_payment_goes_to_the_oldest_debts(one):
    one.ok(result("Aki Ben Cho Dee", SECOND), result("Eve Fay Gus Hal", THIRD))
    assert "4000 yen for 2025-01-02\n  500 yen for 2025-01-09" in one.ok("pay dee aki 4500")
    assert due_on(one, THIRD) == {"Eve": 5000, "Fay": 1000, "Gus": -2000, "Hal": -4000}


def test_a_payment_between_two_who_never_met(two):
    assert two.json("pay cho eve 2000")["evenings"] == [FIRST, SECOND]
    assert due(two) == {"Eve": 3000, "Aki": 3000, "Ben": -3000, "Dee": -3000}
    assert due_on(two, FIRST) == {"Aki": 5000, "Ben": 1000, "Dee": -4000, "(other evenings)": -2000}


def test_two_units_are_never_added(two):
    two.ok(f"settle --date {SECOND} --rate 0.5 --unit euro", result("Aki Ben Cho Dee", THIRD))
    two.ok(f"settle --date {THIRD} --rate 0.1 --unit Euro")
    assert due(two) == {"Aki": 5000, "Ben": 1000, "Cho": -2000, "Dee": -4000}
    assert due(two, unit="euro") == {"Eve": 25, "Dee": 1, "Cho": -2, "Aki": -5, "Ben": -19}
    assert "Ben paid Eve 19 euro" in two.ok("pay ben eve 19")
    assert offered(two.refused("pay cho aki 2")) == ["pay cho aki 2 --unit yen", "pay cho aki 2 --unit euro"]
    assert "kept in yen and euro" in two.refused("pay aki eve 5 --unit dollar")
    assert "is settled in yen" in two.refused(f"pay cho aki 2 --date {FIRST} --unit euro")
    two.ok("accounts --paid")
    assert two.json("accounts")["balances"] == []


def test_yen_are_whole(club):
    club.ok("terms --rate 5 --unit yen", "result Aki=40100 Ben=29900 Cho=20000 Dee=10000")
    assert due(club) == {"Aki": 250, "Ben": 50, "Cho": -100, "Dee": -200}  # from 250.5 and 49.5
    assert lines(club, "Aki") == [("games", 250.5, 250.5), ("rounding", -0.5, 250)]


@pytest.mark.parametrize(
    "fixing",
    ["settle", "settle --chat", "settle --json", "accounts --chat", "pay dee aki 1", "pay ben aki 1 --date 2025-01-02"],
)
def test_settling_or_paying_fixes_the_terms(one, fixing):
    one.ok(fixing, "terms --rate 1 --unit euro")
    assert one.json("settle")["balances"][0]["amount"] == 5000


@pytest.mark.parametrize("look", ["settle --dry-run --paid", "accounts", "accounts aki", "accounts --paid --dry-run"])
def test_looking_fixes_nothing(one, look):
    assert "1 evening has not been settled" in one.ok(look, "terms --rate 10")
    assert due(one)["Aki"] == 500


def test_paid_terms_cannot_be_revoked(one):
    one.ok("settle --paid")
    assert "recorded in yen" in one.refused("revoke 6 --reason slip")
    one.ok("revoke 1 --reason slip")
    assert one.json("accounts")["balances"] == []


@pytest.mark.parametrize("kind", ["db", "jsonl"])
def test_paid_terms_that_the_release_revoked_are_named_and_mended(club, kind):
    file = DATA / "0.1.0" / f"revoked-terms.{kind}"
    if kind == "db":
        club.path.write_bytes(file.read_bytes())
    else:
        club.ok(["import", file])
    verdict = club.json("verify", exits=1)
    assert "2025-01-09 was paid in yen" in verdict["faults"][0]
    club.ok(verdict["fixes"][0], f"verify --head {verdict['head']}")
    assert club.json("accounts")["balances"] == []
    assert [row["amount"] for row in club.json("settle")["balances"]] == [4900, 1300, -2100, -4100]


def test_costs_add_up_and_a_later_one_says_what_it_replaces(one):
    one.ok("settle --cost ben=300 --cost ben=100 --chip-value 50 --chips aki=2,dee=-2")
    assert due(one) == {"Aki": 5000, "Ben": 1300, "Cho": -2100, "Dee": -4200}
    assert "Ben's cost is now 800 yen, in place of 400 yen." in one.run("settle --cost ben=800").output
    assert "in place of" not in one.run("settle --cost cho=40").output
    assert due(one) == {"Aki": 4890, "Ben": 1590, "Cho": -2170, "Dee": -4310}


def test_the_last_of_several_changes_holds(one):
    for cost in range(4, 84, 4):
        one.ok(f"settle --cost ben={cost}")
        assert due(one)["Ben"] == 1000 + cost * 3 // 4


def test_a_bonus_for_the_standings_alone_is_no_money(two):
    two.ok("bonus cho 5 --reason came --standings-only")
    assert (two.points()["Cho"], due(two)["Cho"]) == (-15, -2000)
    assert f"on {SECOND}" in two.ok("penalty aki 3 --reason late")
    assert "on 2025-01-31" in two.ok("penalty aki 1 --reason late --date yesterday")
    assert (due(two)["Aki"], due(two)["(the club)"]) == (2600, 400)


def test_a_repeated_result_needs_again(one):
    one.ok(offered(one.refused(result("Aki Ben Cho Dee", FIRST)))[0])
    assert due(one)["Aki"] == 10000
    one.sheet(f"{result('Aki Ben Cho Dee', SECOND)};{result('Aki Ben Cho Dee', SECOND)}")
    assert due(one)["Aki"] == 20000


@pytest.mark.parametrize(
    "line",
    [
        "new Aki Ben Cho Dee",
        "result Aki=40000 Ben=30000 Cho=20000 Dee=10000",
        "revise --game 1 --reason slip",
        "penalty aki 1 --reason late",
        "settle",
        "pay dee aki 1",
    ],
)
def test_a_date_after_tomorrow_is_refused(one, line):
    assert "in the future" in one.refused(f"{line} --date 2025-02-03")
    one.ok(result("Dee Cho Ben Aki", "2025-02-02"), f"{line} --date 2025-02-02")


@pytest.mark.parametrize(
    "line", ["rules m-league --default", "terms --rate 5", "season winter 2025-01-01 2025-02-28", "members add Aki"]
)
def test_a_club_is_set_up_before_its_first_game(club, line):
    assert "Nothing is due." in club.ok(line, "verify", "accounts")


def test_after_all_is_paid_a_correction_leaves_only_the_difference(two):
    two.ok("accounts --paid", "terms --rate 1")
    assert (due(two), unpaid(two), due_on(two, FIRST), due_on(two, SECOND)) == ({}, [], {}, {})
    two.ok("amend result 'result Aki=41000 Ben=30000 Cho=19000 Dee=10000' --game 1 --reason slip")
    assert due(two) == {"Aki": 100, "Cho": -100}
    assert lines(two, "Cho") == [("games", -2000, -2000), ("correction", -100, -2100), ("paid", 2000, -100)]


@pytest.mark.parametrize("period", ["", "--from 2025-01-01"])
def test_what_was_paid_up_stays_out_of_that_nights_games(two, period):
    two.ok(f"accounts {period} --paid", result("Aki Eve Dee Ben", "2025-02-01"))
    assert unpaid(two) == ["2025-02-01"]
    assert due_on(two, "2025-02-01") == {"Aki": 5000, "Eve": 1000, "Dee": -2000, "Ben": -4000}


def test_payments_follow_a_game_to_a_later_date(two):
    two.ok("accounts --paid", f"revise --game 2 --date {THIRD} --reason slip", result("Aki Eve Dee Ben", "2025-02-01"))
    assert due_on(two, THIRD) == {}
    assert due(two) == due_on(two, "2025-02-01") == {"Aki": 5000, "Eve": 1000, "Dee": -2000, "Ben": -4000}


def test_a_voided_game_is_paid_back(two):
    two.ok("accounts --paid", "void game --game 1 --reason practice")
    assert due(two) == {"Dee": 4000, "Cho": 2000, "Ben": -1000, "Aki": -5000}
    two.ok("undo --game 1 --reason real")
    assert due(two) == {}


def test_a_paid_game_takes_its_terms_costs_and_chips_to_a_new_date_and_back(one):
    one.ok("settle --rate 30 --chip-value 100 --chips aki=2,dee=-2 --cost ben=400 --paid")
    one.ok("revise --game 1 --date 2025-01-03 --reason slip")
    assert (due(one), due_on(one, "2025-01-03")) == ({}, {})
    shown = flat(one.ok("accounts ben"))
    assert "game 1 moved from 2025-01-02 to 2025-01-03" in shown
    assert "game 1: 0.0 points" not in shown
    one.ok("undo --game 1 --reason right", "verify")
    assert (due(one), due_on(one, FIRST)) == ({}, {})
    assert [row["amount"] for row in one.json("settle")["balances"]] == [1600, 600, -700, -1500]


def test_a_game_moved_to_another_rate_and_back_has_its_own_again(two):
    two.ok(f"settle --date {FIRST} --rate 30 --paid", f"settle --date {SECOND} --paid")
    assert "(100 yen a point), not" in flat(two.run(f"revise --game 1 --date {SECOND} --reason slip").output)
    assert due(two) == {"Aki": 3500, "Ben": 700, "Cho": -1400, "Dee": -2800}
    assert "(30 yen a point), not" in flat(two.run("undo --game 1 --reason right").output)
    assert due(two) == {}


def test_a_game_moved_between_paid_evenings_leaves_nothing_due(two):
    two.ok(result("Cho Aki Dee Ben", FIRST), f"settle --date {FIRST} --paid", f"settle --date {SECOND} --paid")
    two.ok(f"revise --game 3 --date {SECOND} --reason slip")
    assert (due(two), due_on(two, FIRST), due_on(two, SECOND)) == ({}, {}, {})


def test_evenings_that_cancel_out_say_so(club):
    club.ok(f"result A=5 B=-5 C=0 --points --date {FIRST}", f"result A=-5 B=5 C=0 --points --date {SECOND}")
    assert "Nothing is due." in club.ok("accounts")
    assert "Other evenings cancel this one out" in club.ok("settle")


@pytest.mark.parametrize("period", ["--season late", "--from 2025-01-05"])
def test_a_period_is_paid_by_itself(two, period):
    two.ok("season late 2025-01-05 2025-01-31")
    assert due(two, period) == {"Eve": 5000, "Dee": 1000, "Aki": -2000, "Ben": -4000}
    two.ok(f"accounts {period} --paid")
    assert (due(two, period), unpaid(two)) == ({}, [FIRST])
    assert due(two) == due_on(two, FIRST) == {"Aki": 5000, "Ben": 1000, "Cho": -2000, "Dee": -4000}


def test_one_member_pays_up(two):
    two.ok("accounts cho --paid")
    assert due(two) == {"Eve": 3000, "Aki": 3000, "Ben": -3000, "Dee": -3000}


def test_a_statement_has_every_kind_of_line(two):
    two.ok(f"settle --date {FIRST} --cost dee=400 --chip-value 50 --chips dee=2,aki=-2")
    two.ok("penalty dee 3 --reason late", "bonus dee 1 --reason tidy", "pay dee aki 1000", "pay ben dee 50")
    assert lines(two, "Dee") == [
        ("games", -4000, -4000),
        ("chips", 100, -3900),
        ("cost", 400, -3500),
        ("costs", -100, -3600),
        ("games", 1000, -2600),
        ("penalty", -300, -2900),
        ("bonus", 100, -2800),
        ("paid", 1000, -1800),
        ("received", -50, -1850),
    ]
    shown = flat(two.ok(f"accounts dee --from {SECOND}"))
    assert "brought forward -3600" in shown
    assert "Dee owes 1850 yen in all. Still due for these evenings (from 2025-01-09):" in shown


def test_a_revoked_payment_is_due_again(one):
    entry = one.json("pay dee aki 4000")["id"]
    one.ok(f"revoke {entry} --reason 'never arrived'")
    assert due(one) == due_on(one, FIRST) == {"Aki": 5000, "Ben": 1000, "Cho": -2000, "Dee": -4000}
    assert lines(one, "Dee") == [("games", -4000, -4000)]


NAMES = ["Aki", "Ben", "Cho", "Dee", "Eve", "Fay"]
PRICES = {FIRST: (100, "yen"), SECOND: (30, "yen"), THIRD: (2, "euro"), "2025-02-02": (100, "yen")}


class Treasurer:
    """Enters random things, and keeps the same books as plain sums. Each evening keeps its first game."""

    def __init__(self, club, seed):
        self.club, self.dice = club, random.Random(seed)
        self.games, self.costs, self.penalties, self.payments = {}, {}, [], []
        club.ok(["members", "add", *NAMES])
        for date, (rate, unit) in PRICES.items():
            self.play(date)
            club.ok(f"settle --date {date} --rate {rate} --unit {unit}")

    def date(self):
        return self.dice.choice(list(PRICES))

    def play(self, date=None):
        players, date = self.dice.sample(NAMES, 4), date or self.date()
        self.club.ok(f"{result(' '.join(players), date)} --again")
        self.games[len(self.games) + 1] = (players, date)

    def correct(self):
        numbers = [number for number, game in self.games.items() if game and number > len(PRICES)]
        if not numbers:
            return
        number, new = self.dice.choice(numbers), self.date()
        players, date = self.games[number]
        if new == date:
            self.club.ok(f"void game --game {number} --reason slip")
            self.games[number] = None
        else:
            self.club.ok(f"revise --game {number} --date {new} --reason slip")
            self.games[number] = (players, new)
        if self.dice.random() < 0.3:
            self.club.ok(f"undo --game {number} --reason right")
            self.games[number] = (players, date)

    def buy(self):
        date, name, cost = self.date(), self.dice.choice(NAMES), 60 * self.dice.randint(1, 9)
        self.club.ok(f"settle --date {date} --cost {name}={cost}")
        self.costs[date, name] = cost

    def penalise(self):
        date, name = self.date(), self.dice.choice(NAMES)
        self.club.ok(f"penalty {name} 3 --reason late --date {date}")
        self.penalties.append((date, name))

    def pay(self):
        (payer, payee), date, amount = self.dice.sample(NAMES, 2), self.date(), self.dice.choice([7, 500, 9000])
        unit = PRICES[date][1]
        option = self.dice.choice([f"--date {date}", f"--unit {unit}"])
        entry = self.club.json(f"pay {payer} {payee} {amount} {option}")["id"]
        self.payments.append({"from": payer, "to": payee, "amount": amount, "unit": unit, "id": entry})

    def revoke(self):
        if single := [paid for paid in self.payments if "id" in paid]:
            paid = self.dice.choice(single)
            self.club.ok(f"revoke {paid['id']} --reason slip")
            self.payments.remove(paid)

    def pay_up(self):
        date, name = self.date(), self.dice.choice(NAMES)
        line = self.dice.choice([f"settle --date {date}", f"accounts --from {date}", f"accounts {name}", "accounts"])
        self.payments += self.club.json(f"{line} --paid")["transfers"]

    def totals(self):
        totals, present = Counter(), defaultdict(set)
        for players, date in filter(None, self.games.values()):
            rate, unit = PRICES[date]
            present[date].update(players)
            totals.update({(name, unit): points * rate for name, points in zip(players, POINTS, strict=True)})
        for (date, buyer), cost in self.costs.items():
            unit = PRICES[date][1]
            totals[buyer, unit] += cost
            totals.subtract({(name, unit): cost // len(present[date]) for name in present[date]})
        for date, name in self.penalties:
            rate, unit = PRICES[date]
            totals.update({(name, unit): -3 * rate, ("(the club)", unit): 3 * rate})
        for paid in self.payments:
            totals.update({(paid["from"], paid["unit"]): paid["amount"], (paid["to"], paid["unit"]): -paid["amount"]})
        return {key: total for key, total in totals.items() if total}


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_commands_keeps_the_books(club, seed):
    model = Treasurer(club, seed)
    steps = [model.play, model.correct, model.buy, model.penalise, model.pay, model.revoke, model.pay_up]
    for _round in range(2):
        for step in model.dice.choices(steps, [3, 3, 1, 1, 3, 1, 2], k=12):
            step()
            balances = {(row["player"], row["unit"]): row["due"] for row in club.json("accounts")["balances"]}
            assert balances == model.totals()
            for unit in ("yen", "euro"):
                assert sum(amount for key, amount in balances.items() if key[1] == unit) == 0
        for name in [*NAMES, "(the club)"]:
            ends = {(name, line["unit"]): line["balance"] for line in club.json(f"accounts '{name}'")["lines"]}
            assert {key: end for key, end in ends.items() if end} == {
                key: amount for key, amount in balances.items() if key[0] == name
            }
        model.payments += club.json("accounts --paid")["transfers"]
        assert (model.totals(), club.json("accounts")["balances"], unpaid(club)) == ({}, [], [])
        assert [due_on(club, date) for date in PRICES] == [{}] * len(PRICES)
    with freeze_time("2025-02-06 12:00"):
        club.ok("terms --rate 100 --unit yen", result("Aki Ben Cho Dee", "2025-02-06"), "verify")
        assert unpaid(club) == ["2025-02-06"]
        assert due(club) == due_on(club, "2025-02-06") == {"Aki": 5000, "Ben": 1000, "Cho": -2000, "Dee": -4000}


ONE_GAME = ("terms --rate 10 --unit yen", "result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --date 2025-01-09")


def test_a_cost_is_still_shared_when_the_evenings_only_game_is_void(club):
    club.ok(*ONE_GAME, "settle --cost ben=1200", "void game --game 1 --reason oops")
    balances = {row["player"]: row["due"] for row in club.json("accounts")["balances"]}
    assert balances == {"Aki": -300, "Ben": 900, "Cho": -300, "Dee": -300}


def test_a_paid_game_that_was_moved_keeps_its_unit(club):
    club.ok(*ONE_GAME, "settle --paid", "revise --game 1 --date 2025-01-10 --reason day")
    assert "recorded in yen" in club.refused("settle --unit euro")


def test_a_number_is_no_unit(club):
    assert "50 is a number, not a unit" in club.refused("terms --unit 50")


@pytest.mark.parametrize("date", ["", f"--date {FIRST}"])
def test_an_evening_does_not_ask_for_what_was_paid_over(one, date):
    one.ok(f"pay dee aki 7000 {date}", result("Eve Fay Gus Dee", SECOND))
    assert due(one)["Dee"] == -1000
    assert due_on(one, SECOND) == {"Eve": 5000, "Fay": 1000, "Gus": -2000, "Dee": -1000, "(other evenings)": -3000}
    one.ok("settle --paid")
    assert "Dee" not in due(one)


def test_an_evening_does_not_pay_out_what_was_received_over(one):
    one.ok(f"pay dee aki 7000 --date {FIRST}", result("Aki Fay Gus Hal", SECOND))
    assert due(one)["Aki"] == due_on(one, SECOND)["Aki"] == 3000


def test_what_a_correction_leaves_paid_over_goes_to_the_next_debt(one):
    one.ok("settle --paid", result("Eve Fay Gus Dee", SECOND))
    one.ok("amend result 'result Aki=40000 Ben=30000 Cho=19000 Dee=11000' --game 1 --reason slip")
    assert due(one)["Dee"] == due_on(one, SECOND)["Dee"] == -3900


def test_the_accounts_of_an_earlier_time_have_the_head_of_that_time(club, zone):
    zone("UTC")
    other = club.beside("other.db")
    with freeze_time("2025-01-09 20:00") as clock:
        club.ok("result Aki=40000 Ben=30000 Cho=20000 Dee=10000")
        other.ok("result Eve=40000 Fay=30000 Gus=20000 Hal=10000", "export other.jsonl")
        then = club.json("accounts")
        clock.move_to("2025-01-09 22:00")
        club.ok("pay dee aki 10")
        assert club.json("accounts --as-of '2025-01-09 21:00'") == then != club.json("accounts")
        club.ok("import other.jsonl")
        assert club.json("accounts --as-of '2025-01-09 21:00'")["head"] is None
        assert "No head hash stands for that time" in club.ok("accounts --as-of '2025-01-09 21:00'")
