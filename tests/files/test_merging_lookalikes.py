"""What two laptops entered a little differently never counts twice without a question."""

import pytest

from ledger.book.book import Book
from ledger.files.importing import Importer
from ledger.files.incoming import ImportOptions
from tests.support.club import flat
from tests.support.laptops import DAY, GAME, LATE, NEW, cross, due, export, take

RESULT = f"result Aki=41200 Ben=32300 Cho=20000 Dee=6500 {DAY}"
SLIP = f"result Aki=40200 Ben=33300 Cho=20000 Dee=6500 {DAY}"
OPENING = [NEW, "ron Aki 12000 --from Dee", "ron Ben 2000 --from Cho"]


@pytest.fixture
def other(club):
    return club.beside("other.db")


def answer(laptop, other, given):
    path = laptop.path.with_name(export(other))
    Importer(Book(laptop.path, "Kim"), ImportOptions(), lambda _conflict: given).take(path, lambda *_: None)


def asks(laptop, other):
    refusal = flat(laptop.refused(f"import {export(other)}"))
    assert "disagree on 1 thing" in refusal
    assert "both: they are not the same, and each counts" in refusal
    return refusal


def assert_at_rest(mine, theirs):
    take(theirs, mine)
    before = [laptop.ok("verify") for laptop in (mine, theirs)]
    cross(mine, theirs)
    assert [laptop.ok("verify") for laptop in (mine, theirs)] == before


@pytest.mark.parametrize(("given", "aki"), [("mine", 51.2), ("theirs", 50.2), ("both", 101.4)])
def test_a_game_with_a_slip_is_asked_about_once(club, other, given, aki):
    club.ok(RESULT)
    other.ok(SLIP)
    assert "and a game much like it in the file" in asks(club, other)
    answer(club, other, given)
    assert_at_rest(club, other)
    assert club.points()["Aki"] == other.points()["Aki"] == aki


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ([RESULT], [f"result Ben=41200 Aki=32300 Cho=20000 Dee=6500 {DAY}"]),
        ([RESULT], [f"result Ben=41200 Cho=32300 Dee=20000 Aki=6500 {DAY}"]),
        ([RESULT], [f"result Aki=42400 Ben=31700 Cho=19700 Dee=6200 {DAY}"]),
        ([RESULT], [f"result Aki=41200 Ben=32300 Cho=20000 Eve=6500 {DAY}"]),
        ([RESULT], ["result Aki=41200 Ben=32300 Cho=20000 Dee=6500 --date 2025-01-10"]),
        ([RESULT], [f"result Aki=50.2 Ben=13.3 Cho=-20 Dee=-43.5 --points {DAY}"]),
        ([f"result Aki=50000 Ben=35000 Cho=20000 {DAY}"], [f"result Aki=58000 Ben=27000 Cho=20000 {DAY}"]),
        ([*OPENING, "tsumo Cho mangan", "end"], [*OPENING, "tsumo Dee haneman", "end"]),
    ],
    ids=["swapped", "rotated", "tsumo", "name", "midnight", "points", "three", "hands"],
)
def test_slips(club, other, mine, theirs):
    club.ok(*mine)
    other.ok(*theirs)
    asks(club, other)
    take(club, other, "--prefer theirs")
    assert len(club.games()) == 1
    assert club.points() == other.points()


@pytest.mark.parametrize(
    "theirs",
    [
        f"result Aki=12000 Ben=16000 Cho=45000 Dee=27000 {DAY}",
        f"result Aki=30100 Ben=21900 Cho=20000 Dee=28000 {DAY}",
        "result Aki=41200 Ben=32300 Cho=20000 Dee=6500 --date 2025-01-16",
    ],
)
def test_other_games_of_the_same_four_are_not_asked_about(club, other, theirs):
    club.ok(RESULT)
    other.ok(theirs)
    take(club, other)
    assert len(club.games()) == 2


@pytest.mark.parametrize(("mine", "theirs", "aki"), [("mine", "mine", 50.2), ("both", "mine", 50.2)])
def test_other_answers_on_the_two_laptops_meet_again(club, other, mine, theirs, aki):
    club.ok(RESULT)
    other.ok(SLIP)
    files = [club.path.with_name(export(laptop)) for laptop in (other, club)]
    for laptop, path, given in zip((club, other), files, (mine, theirs), strict=True):
        Importer(Book(laptop.path, "Kim"), ImportOptions(), lambda _one, given=given: given).take(path, lambda *_: None)
    assert "disagree on" in club.refused(f"import {export(other)}")
    take(club, other, "--prefer theirs")
    assert_at_rest(club, other)
    assert club.points()["Aki"] == other.points()["Aki"] == aki


@pytest.mark.parametrize(
    ("mine", "theirs", "given", "dee"),
    [
        (["pay Dee Aki 20"], ["pay Dee Aki 20"], "mine", -20),
        ([f"pay Dee Aki 15 {DAY}"], ["pay Dee Aki 15"], "both", -10),
        (["pay Dee Aki 10"], ["pay Dee Aki 6", "pay Dee Aki 4"], "mine", -30),
        (["pay Dee Aki 10"], ["pay Dee Aki 6", "pay Dee Aki 4"], "both", -20),
        ([f"pay Dee Aki 10 {DAY}"], ["pay Dee Aki 11"], "theirs", -29),
        (["settle --paid"], ["pay Dee Aki 25", "pay Dee Ben 10"], "theirs", -5),
        ([LATE], [f"penalty Dee 5 --reason tardy {DAY}"], "mine", -45),
        ([LATE], [f"penalty Dee 6 --reason late {DAY}"], "both", -51),
    ],
)
def test_entries_that_may_be_the_same(club, other, mine, theirs, given, dee):
    club.ok(GAME)
    take(other, club)
    club.ok(*mine)
    other.ok(*theirs)
    asks(club, other)
    answer(club, other, given)
    assert_at_rest(club, other)
    assert due(club)["Dee"] == due(other)["Dee"] == dee


@pytest.mark.parametrize("side", ["mine", "theirs"])
def test_an_evening_paid_on_both_laptops_under_two_dates(club, other, side):
    club.ok(GAME)
    take(other, club)
    club.ok("revise --game 1 --date 2025-01-02 --reason day", "settle --paid")
    other.ok("settle --paid")
    assert "How 2025-01-02 and 2025-01-09 was paid" in asks(club, other)
    asks(other, club)
    take(club, other, f"--prefer {side}")
    assert_at_rest(club, other)
    assert due(club) == due(other) == {}


def test_each_laptop_paying_its_own_evening_is_not_asked_about(club, other):
    club.ok(GAME, "settle --paid")
    other.ok(GAME.replace("01-09", "01-16"), "settle --paid")
    take(club, other)
    assert due(club) == {}


def test_keeping_both_leaves_other_conflicts_to_the_preferred_side(club, other):
    club.ok(RESULT, "terms --rate 10 --unit yen")
    other.ok(SLIP, "terms --rate 20 --unit yen")
    assert "add --keep-both" in flat(club.refused(f"import {export(other)}"))
    assert "in the file: both count." in take(club, other, "--keep-both --prefer theirs")
    assert due(club)["Aki"] == 2028


def test_equal_payments_that_both_laptops_take_for_one_are_not_asked_about_again(club, other):
    club.ok(GAME)
    take(other, club)
    for laptop in (club, other):
        laptop.ok("pay Dee Aki 20")
    cross(club, other, "--prefer mine")
    assert_at_rest(club, other)
    assert due(club)["Dee"] == -20
