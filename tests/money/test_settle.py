import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.game.fewest_transfers import fewest_transfers
from ledger.money.evening import rounded
from tests.support.club import SAMPLE


def brute_force(balances):
    """The fewest transfers, by passing the first balance to each other person in turn."""
    first, *rest = [balance for balance in balances if balance] or [0]
    return (
        1 + min(brute_force([*rest[:n], other + first, *rest[n + 1 :]]) for n, other in enumerate(rest)) if rest else 0
    )


def settling(amounts):
    """How many transfers settle these, having checked that they do."""
    balances = {f"p{n}": amount for n, amount in enumerate([*amounts, -sum(amounts)])}
    transfers, received = fewest_transfers(balances), Counter()
    for transfer in transfers:
        assert transfer.points > 0 > balances[transfer.payer]
        received.update({transfer.payee: transfer.points, transfer.payer: -transfer.points})
    assert {name: received[name] for name in balances} == balances
    return len(transfers)


@given(st.lists(st.integers(-9, 9), max_size=7))
def test_the_fewest_transfers(amounts):
    assert settling(amounts) == brute_force([*amounts, -sum(amounts)])


def test_where_largest_to_largest_is_not_the_fewest():
    assert settling([6, 4, -4, -3]) == 3


@pytest.mark.parametrize(("groups", "size"), [(4, 4), (3, 5), (20, 3), (6, 4)])
def test_hidden_groups_are_found(groups, size):
    dice, amounts = random.Random(size), []
    for _ in range(groups):
        some = [dice.randrange(-(10**9), 10**9) for _ in range(size - 1)]
        amounts += [*some, -sum(some)]
    dice.shuffle(amounts)
    assert settling(amounts[:-1]) == groups * (size - 1)


@given(st.lists(st.fractions(-(10**6), 10**6), max_size=9), st.sampled_from([1, 10, 500, 100_000]))
def test_rounding_never_makes_or_loses_money(amounts, step):
    exact = {f"p{n}": amount for n, amount in enumerate([*amounts, -sum(amounts, Fraction())])}
    amounts = rounded(exact, step)
    assert sum(amounts.values()) == 0
    assert all(not amounts[name] % step and abs(amounts[name] - exact[name]) < step for name in exact)


@pytest.fixture
def evening(club):
    club.sheet(
        """
        result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --date 2025-01-02
        result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --date 2025-01-09
        result Eve=41500 Aki=28500 Fay=20000 Ben=10000 --date 2025-01-09
        """
    )
    return club


def balances(club, options=""):
    return {row["player"]: row["amount"] for row in club.json(f"settle {options}")["balances"]}


def transfers(club, options=""):
    return {(row["from"], row["to"]): row["amount"] for row in club.json(f"settle {options}")["transfers"]}


def test_the_last_evening_in_points(evening):
    assert balances(evening) == {"Aki": 58.5, "Eve": 51.5, "Cho": -20, "Fay": -20, "Ben": -30, "Dee": -40}
    assert len(transfers(evening)) == 5
    assert transfers(evening, "--date 2025-01-02") == {("Dee", "Aki"): 40, ("Cho", "Aki"): 10, ("Cho", "Ben"): 10}
    assert evening.json("verify")["head"][:16] in evening.ok("settle")
    assert "No game was finished" in evening.refused("settle --date 2025-01-03")


def test_a_rate_chips_and_shared_costs(evening):
    evening.ok("terms --rate 10 --unit yen --chip-value 50")
    assert "add up to +1" in evening.refused("settle --chips aki=2,ben=-1")
    found = balances(evening, "--chips aki=2,ben=-2 --cost cho=1000 --round 10")
    # Exactly: 518.33, 348.33, 633.33, -366.67, -566.67 and -566.67.
    assert found == {"Aki": 520, "Eve": 350, "Cho": 630, "Fay": -370, "Ben": -560, "Dee": -570}
    assert balances(evening) == found
    assert balances(evening, "--date 2025-01-02")["Aki"] == 500
    assert "Balance (yen)" in evening.ok("settle")
    assert all(
        line.endswith(" yen") for line in evening.ok("settle").splitlines() if " pays " in line and line[0] == " "
    )


def test_yakitori_and_the_bust_bonus(table):
    table.ok("ron ben 1/30 --from aki", "ron cho yakuman --from dee")
    # The game's own points are Cho 67, Ben 6, Aki -16 and Dee -57.
    assert balances(table, "--yakitori 5 --bust-bonus 10") == {"Cho": 82, "Ben": 11, "Aki": -21, "Dee": -72}


def test_what_went_to_nobody_goes_to_the_club(club):
    club.ok("new Aki Ben Cho Dee --rules wrc-2025", "chombo aki", "end", "new Eve Fay Gus Hal")
    assert transfers(club) == {("Aki", "(the club)"): 30}
    assert "Aki pays the club 30 points\nStill open, and not counted: game 2." in club.ok("settle")
    club.ok("pay aki club 30")
    assert transfers(club) == {}


def test_an_open_dispute_is_pointed_out(table):
    shown = table.ok("draw", "dispute 1 --note x", "end", "settle")
    assert "The audit has something open, which may change this: game 1." in shown
    assert "something open" not in table.ok("ruling 1 --reason x", "settle")


def test_after_a_late_correction_only_the_difference_is_due(club):
    club.ok(["import", SAMPLE], "terms --rate 100 --unit yen", "settle --paid", "terms --rate 1")
    assert transfers(club) == {}
    club.ok("amend 1 'ron ben 3/40 --from cho' --reason 'fu miscounted'")
    # Ben gains 1.3 from Cho, and passes Dee for second place.
    assert transfers(club) == {("Dee", "Ben"): 2000, ("Cho", "Ben"): 130}
    entry = club.json("pay dee ben 1500")["id"]
    assert transfers(club)["Dee", "Ben"] == 500
    club.ok(f"revoke {entry} --reason 'never arrived'", "void game --reason x")
    assert sum(transfers(club, "--date 2025-01-09").values()) == 5670
    assert "recorded in yen" in club.refused("settle --date 2025-01-09 --unit euro")
