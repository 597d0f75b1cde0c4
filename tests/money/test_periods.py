"""The list for a period, while evenings outside it are unpaid too."""

import pytest

from tests.support.club import offered
from tests.support.cup import built_once
from tests.support.laptops import take
from tests.support.treasury import FIRST, SECOND, THIRD, due, listed, result

PERIOD = f"accounts --from {SECOND}"
LIST = {("Dee", "Cho"): 210, ("Dee", "Ben"): 250, ("Dee", "Aki"): 150}

pytestmark = pytest.mark.usefixtures("february_first")


@pytest.fixture
@built_once
def term(club):
    """The first evening has Aki +500, Ben +100, Cho -200 and Dee -400. The period has +150, +250, +210 and -610."""
    club.ok("terms --rate 10 --unit yen", result("Aki Ben Cho Dee", FIRST), result("Ben Cho Dee Aki", SECOND))
    club.ok(f"result Aki=45000 Cho=31000 Ben=15000 Dee=9000 --date {THIRD}", f"season late {SECOND} {THIRD}")
    return club


@pytest.mark.parametrize("period", [f"--from {SECOND}", f"--from {SECOND} --to {THIRD}", "--season late"])
def test_a_payment_for_a_period_comes_off_its_list_and_changes_no_other_line(term, period):
    assert listed(term, f"accounts {period}") == LIST
    term.ok(f"pay dee aki 100 {period}")
    assert listed(term, f"accounts {period}") == LIST | {("Dee", "Aki"): 50}
    term.ok(f"pay dee aki 50 {period}")
    assert listed(term, f"accounts {period}") == {("Dee", "Cho"): 210, ("Dee", "Ben"): 250}
    while offers := offered(term.ok(f"accounts {period}")):
        term.ok(offers[0])
    assert due(term, period) == {}
    assert due(term) == {"Aki": 500, "Ben": 100, "Cho": -200, "Dee": -400}


def test_a_payment_that_may_be_for_the_period_or_an_earlier_evening_is_not_asked_for_again(term):
    term.ok("pay dee aki 150")
    assert term.json(PERIOD)["netted"]
    assert listed(term, PERIOD) == listed(term)
    assert due(term, f"--from {SECOND}") == {"Aki": 500, "Ben": 350, "Cho": 10, "Dee": -860}


def test_paying_an_earlier_evenings_own_line_leaves_the_periods_list(term):
    term.ok("pay dee aki 400")
    assert listed(term, PERIOD) == LIST


def test_a_payment_that_names_no_period_and_goes_to_its_evenings_changes_no_other_line(term):
    term.ok(f"settle --date {FIRST} --paid", "pay dee ben 150")
    assert listed(term, PERIOD) == LIST | {("Dee", "Ben"): 100}


def test_a_payment_is_for_one_period(term):
    assert "more than one period" in term.refused(f"pay dee aki 1 --season late --date {FIRST}")


@pytest.mark.parametrize("named_on", ["mine", "theirs"])
def test_a_payment_on_two_laptops_keeps_the_period_that_one_gave_it(term, named_on):
    other = term.beside("other.db")
    take(other, term)
    first, second = (term, other) if named_on == "mine" else (other, term)
    second.ok("pay dee aki 150")
    assert "fits no evening" not in first.ok("members add Eve", "pay dee aki 150 --season late")
    take(term, other)
    assert listed(term, PERIOD) == {("Dee", "Cho"): 210, ("Dee", "Ben"): 250}
