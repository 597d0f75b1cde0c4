"""Two laptops that import each other's exports agree, and the money is what it was.

By the tenhou rules, GAME gives Aki +50, Ben +10, Cho -20 and Dee -40.
"""

import os
from pathlib import Path

import pytest
from freezegun import freeze_time

from tests.support.club import DATA, flat, without_game_numbers
from tests.support.laptops import DAY, GAME, LATE, NEW, cross, due, export, take

POINTS = {"Aki": 50, "Ben": 10, "Cho": -20, "Dee": -40}
RELEASED = DATA / "0.1.0" / "laptops"


def entries(laptop, options):
    return [(entry["entry"], entry["undone"]) for entry in laptop.json(f"history {options}")["entries"]]


def assert_agreed(mine, theirs):
    """Assert that two ledgers agree after an exchange with no question, and that further imports add nothing."""
    cross(mine, theirs)
    for line in ("standings", "standings --rank streak:2", "ratings", "members", "terms", "season", "rules"):
        assert without_game_numbers(mine.json(line)) == without_game_numbers(theirs.json(line)), line
    assert due(mine) == due(theirs)
    before = [laptop.ok("verify") for laptop in (mine, theirs)]
    cross(mine, theirs)
    assert [laptop.ok("verify") for laptop in (mine, theirs)] == before


@pytest.fixture
def laptops(club):
    """Two ledgers that share GAME."""
    other = club.beside("other.db")
    club.ok(GAME)
    take(other, club)
    return club, other


@pytest.fixture
def playing(club):
    """Two ledgers that share a game in which Ben has won 3900 from Cho."""
    other = club.beside("other.db")
    club.ok(NEW, "ron Ben 3/30 --from Cho")
    take(other, club)
    return club, other


# Entered on both sides.


@pytest.mark.parametrize(
    ("line", "balances"),
    [
        (LATE, {"Aki": 50, "Ben": 10, "Cho": -20, "Dee": -45}),
        (f"pay Dee Aki 25 {DAY}", {"Aki": 25, "Ben": 10, "Cho": -20, "Dee": -15}),
        ("pay Dee Aki 40", {"Aki": 10, "Ben": 10, "Cho": -20}),
        ("settle --paid", {}),
        ("accounts --paid", {}),
    ],
)
def test_an_entry_on_both_sides_counts_once(laptops, line, balances):
    for laptop in laptops:
        laptop.ok(line)
    for report in cross(*laptops):
        assert "Entered on both sides, and counted once" in report
    assert_agreed(*laptops)
    assert {name: amount for name, amount in due(laptops[0]).items() if name in POINTS} == balances


def test_what_counts_once_is_revoked_once(laptops):
    mine, theirs = laptops
    mine.ok(LATE)
    theirs.ok(LATE)
    cross(mine, theirs)
    mine.ok("revoke club.5 --reason excused")
    assert_agreed(mine, theirs)
    assert theirs.points() == POINTS


def test_equal_entries_of_one_side_all_count(laptops):
    mine, theirs = laptops
    mine.ok(LATE, LATE, "pay Dee Aki 50", "pay Dee Aki 50", f"{GAME} --again", f"{GAME} --again")
    theirs.ok(LATE, "pay Dee Aki 50", f"{GAME} --again")
    cross(mine, theirs)
    assert_agreed(mine, theirs)
    assert theirs.points() == {"Aki": 150, "Ben": 30, "Cho": -60, "Dee": -130}
    assert due(theirs)["Dee"] == -30


def test_a_game_as_hands_and_as_a_result_counts_once_and_keeps_its_hands(club):
    other = club.beside("other.db")
    club.ok(NEW, "ron Aki 12000 --from Dee", "ron Ben 2000 --from Cho", "end")
    other.ok(f"result Aki=37000 Ben=27300 Cho=22700 Dee=13000 {DAY}")
    for report in cross(club, other):
        assert "entered on both sides, and counts once" in report
    assert_agreed(club, other)
    assert other.points() == {"Aki": 47, "Ben": 7.3, "Cho": -17.3, "Dee": -37}
    assert [len(game["hands"]) for game in other.games()] == [2]


def test_the_same_hands_entered_on_both_sides_count_once(playing):
    mine, theirs = playing
    mine.ok("tsumo Aki mangan")
    theirs.ok("tsumo Aki mangan", "ron Dee 1/30 --from Ben")
    cross(mine, theirs)
    assert_agreed(mine, theirs)
    assert mine.scores() == theirs.scores() == [33000, 23900, 19100, 24000]


# Changes that do not collide.


def test_a_cost_on_each_side(laptops):
    mine, theirs = laptops
    mine.ok("settle --rate 50 --unit yen --cost Aki=1000")
    theirs.ok("settle --rate 50 --unit yen --cost Ben=400")
    cross(mine, theirs)
    assert_agreed(mine, theirs)
    assert due(mine) == {"Aki": 3150, "Ben": 550, "Cho": -1350, "Dee": -2350}


def test_an_entry_that_was_undone(playing):
    mine, theirs = playing
    mine.ok("tsumo Dee mangan", "undo")
    theirs.ok("tsumo Aki mangan")
    cross(mine, theirs)
    assert_agreed(mine, theirs)
    for laptop in playing:
        assert laptop.scores() == [33000, 24900, 19100, 23000]
        assert ("tsumo Dee mangan", True) in entries(laptop, "--game 1")


def test_an_alias_and_a_game_under_that_name(laptops):
    mine, theirs = laptops
    mine.ok("members alias Aki Tanaka")
    theirs.ok(f"result Tanaka=10000 Ben=20000 Cho=30000 Dee=40000 {DAY}")
    cross(mine, theirs)
    assert_agreed(mine, theirs)
    assert mine.points() == {"Aki": 10, "Ben": -10, "Cho": -10, "Dee": 10}


def test_ratings_and_streaks_go_by_when_games_were_entered(club):
    other = club.beside("other.db")
    games = [(club, "Aki Ben Cho Dee"), (other, "Aki Cho Dee Ben"), (club, "Dee Ben Cho Aki")]
    for hour, (laptop, players) in enumerate(games, 18):
        with freeze_time(f"2025-01-09 {hour}:00"):
            laptop.ok("result {}=40000 {}=30000 {}=20000 {}=10000 ".format(*players.split()) + DAY)
    cross(club, other)
    assert_agreed(club, other)
    streaks = {row["player"]: row["measure"] for row in club.json("standings --rank streak:2")["players"]}
    assert streaks == {"Aki": 100, "Dee": 30, "Ben": -30, "Cho": -10}


# Conflicts. Each has the lines of the two sides, what the refusal shows, and how to see which side won.

CONFLICTS = {
    "rates": (
        "settle --rate 50 --unit yen",
        "settle --rate 100 --unit yen",
        "The rate for 2025-01-09: mine: 50 yen a point theirs: 100 yen a point",
        lambda laptop: {2500: "mine", 5000: "theirs"}[due(laptop)["Aki"]],
    ),
    "costs": (
        "settle --cost Aki=4",
        "settle --cost Aki=8",
        "What Aki paid for everyone on 2025-01-09: mine: 4 theirs: 8",
        lambda laptop: {53: "mine", 56: "theirs"}[due(laptop)["Aki"]],
    ),
    "names": (
        "members rename Ben Benjamin",
        "members rename Ben Benny",
        "The new name of Ben: mine: Benjamin theirs: Benny",
        lambda laptop: {"Benjamin": "mine", "Benny": "theirs"}[list(laptop.points())[1]],
    ),
    "one name": (
        "members alias Aki Boss",
        "members alias Ben Boss",
        "Who is called Boss: mine: Aki theirs: Ben",
        lambda laptop: {(1, 0): "mine", (0, 1): "theirs"}[
            tuple(len(row["aliases"]) for row in laptop.json("members")["members"][:2])
        ],
    ),
    "results": (
        "amend result 'result Aki=41000 Ben=29000 Cho=20000 Dee=10000' --reason x --game 1",
        "amend result 'result Aki=42000 Ben=28000 Cho=20000 Dee=10000' --reason x --game 1",
        "Dee 10000 -40.0 theirs: 2025-01-09, tenhou, finished: Aki 42000 +52.0",
        lambda laptop: {51: "mine", 52: "theirs"}[laptop.points()["Aki"]],
    ),
}


@pytest.fixture(params=CONFLICTS)
def conflict(request, laptops):
    *lines, expected, winner = CONFLICTS[request.param]
    for laptop, line in zip(laptops, lines, strict=True):
        laptop.ok(line)
    return expected, winner


@pytest.mark.parametrize("side", ["mine", "theirs"])
def test_a_conflict_is_refused_until_one_laptop_chooses(laptops, conflict, side):
    (mine, theirs), (expected, winner) = laptops, conflict
    refusal = flat(mine.refused(f"import {export(theirs)}"))
    assert "disagree on 1 thing" in refusal
    assert expected in refusal
    assert "Add --prefer mine or --prefer theirs" in refusal
    assert ", and not " in take(mine, theirs, f"--prefer {side}")
    take(theirs, mine)
    assert_agreed(mine, theirs)
    assert winner(mine) == winner(theirs) == side


def test_opposite_choices_conflict_again(laptops, conflict):
    (mine, theirs), (_told, winner) = laptops, conflict
    cross(mine, theirs, "--prefer mine")
    assert (winner(mine), winner(theirs)) == ("mine", "theirs")
    assert "disagree on 1 thing" in mine.refused(f"import {export(theirs)}")
    take(mine, theirs, "--prefer theirs")
    assert_agreed(mine, theirs)
    assert winner(mine) == winner(theirs) == "theirs"


def test_the_same_choice_on_both_laptops_is_no_conflict(laptops, conflict):
    (mine, theirs), (_told, winner) = laptops, conflict
    files = export(theirs), export(mine)
    mine.ok(f"import {files[0]} --prefer mine")
    theirs.ok(f"import {files[1]} --prefer theirs")
    assert_agreed(mine, theirs)
    assert winner(mine) == winner(theirs) == "mine"


def test_a_game_that_went_two_ways_keeps_the_loser_in_its_history(playing):
    mine, theirs = playing
    mine.ok("tsumo Dee mangan")
    theirs.ok("tsumo Aki mangan")
    cross(mine, theirs, "--prefer mine")
    take(mine, theirs, "--prefer theirs")
    assert_agreed(mine, theirs)
    for laptop in playing:
        assert laptop.scores() == [33000, 24900, 19100, 23000]
        assert {("tsumo Dee mangan", True), ("tsumo Aki mangan", False)} < set(entries(laptop, "--game 1"))


def test_the_losing_rate_stays_in_the_history(laptops):
    mine, theirs = laptops
    mine.ok("terms --rate 50 --unit yen")
    theirs.ok("terms --rate 100 --unit yen")
    take(mine, theirs, "--prefer mine")
    take(theirs, mine)
    for laptop in laptops:
        assert laptop.json("terms")["rate"] == 50
        assert any("100 yen" in entry for entry, _undone in entries(laptop, "--club"))


def test_a_member_in_two_seats(laptops):
    mine, theirs = laptops
    mine.ok("members alias Aki Eve")
    theirs.ok(f"result Aki=40000 Eve=30000 Cho=20000 Dee=10000 {DAY}")
    refusal = flat(mine.refused(f"import {export(theirs)} --prefer mine"))
    assert "mine: Aki and Eve are one member" in refusal
    assert "only one way: theirs" in refusal
    take(mine, theirs, "--prefer theirs")
    assert_agreed(mine, theirs)
    assert mine.points() == {"Aki": 100, "Ben": 10, "Eve": 10, "Cho": -40, "Dee": -80}


@pytest.mark.parametrize("settled", [False, True])
def test_an_evening_keeps_the_unit_that_one_side_paid_it_in(laptops, settled):
    mine, theirs = laptops
    if settled:
        mine.ok("settle")
        take(theirs, mine)
    mine.ok("settle --rate 50 --unit yen")
    theirs.ok("pay Dee Aki 40")
    refusal = flat(mine.refused(f"import {export(theirs)} --prefer mine"))
    assert "only one way: theirs" in refusal
    assert "mine: 50 yen a point theirs: plain points" in refusal
    assert "Payments for 2025-01-09 are recorded in points" in refusal
    take(mine, theirs, "--prefer theirs")
    assert_agreed(mine, theirs)
    assert due(mine) == {"Aki": 10, "Ben": 10, "Cho": -20}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_asks_for_each(laptops):
    pexpect = pytest.importorskip("pexpect")
    mine, theirs = laptops
    mine.ok("members rename Ben Benjamin", "settle --rate 50 --unit yen")
    theirs.ok("members rename Ben Benny", "settle --rate 100 --unit yen")
    program, *words = mine.command(f"import {export(theirs)}")
    terminal = pexpect.spawn(program, words, encoding="utf-8", timeout=30)
    for subject, answer in (("The new name of Ben", "mine"), ("The rate for 2025-01-09", "theirs")):
        terminal.expect_exact(subject)
        terminal.expect_exact("Which is right")
        terminal.sendline(answer)
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 0
    assert due(mine) == {"Aki": 5000, "Benjamin": 1000, "Cho": -2000, "Dee": -4000}


# Times, and what an export holds.


def test_as_of_sees_merged_events_by_their_own_time(club, zone):
    zone("UTC")
    other = club.beside("other.db")
    with freeze_time("2025-01-09 19:00"):
        other.ok(GAME)
    with freeze_time("2025-01-09 20:00"):
        other.ok(LATE)
    with freeze_time("2025-01-09 21:00"):
        club.ok(f"result Aki=10000 Ben=20000 Cho=30000 Dee=40000 {DAY}", "bonus Dee 1 --reason tea")
    cross(club, other)
    for laptop in (club, other):
        assert [laptop.points(f"--as-of '2025-01-09 {hour}:30'")["Dee"] for hour in (19, 20, 21)] == [-40, -45, 6]


def test_an_import_invents_no_event(club):
    other = club.beside("other.db")
    club.ok(GAME, "members rename Ben Benjamin", f"result Aki=10000 Benjamin=20000 Cho=30000 Dee=40000 {DAY}")
    take(other, club)
    assert Path(export(other)).read_bytes() == Path(export(club)).read_bytes()


def test_again_is_refused(laptops):
    mine, theirs = laptops
    assert "Leave out --again" in mine.refused(f"import {export(theirs)} --again")


def test_a_merged_game_as_a_scoresheet(playing):
    mine, theirs = playing
    mine.ok("amend 1 'ron Ben 2/30 --from Cho' --reason recount", "revise --label final --reason x")
    theirs.ok("tsumo Aki mangan", "dispute 2 --note slow", "end")
    cross(mine, theirs)
    for laptop in playing:
        empty = laptop.beside(f"empty-{laptop.path.name}")
        laptop.ok("export game.sheet --force")
        empty.ok("import game.sheet", "verify")
        assert empty.scores() == [33000, 23000, 21000, 23000]
        assert empty.games() == laptop.games()
        again = laptop.json("import game.sheet")
        assert (again["present"], again["changed"]) == (1, [])


# Laptops that 0.1.0 wrote. `commands.txt` in their folder says what was entered on each.


def released(club, case):
    mine, theirs = club, club.beside("other.db")
    mine.path.write_bytes((RELEASED / f"{case}-mine.db").read_bytes())
    theirs.path.write_bytes((RELEASED / f"{case}-theirs.db").read_bytes())
    return mine, theirs


@pytest.mark.parametrize(("case", "dee"), [("costs", -2350), ("penalty", -45), ("payment", -25)])
def test_exports_of_the_release(club, case, dee):
    mine, theirs = released(club, case)
    mine.ok(["import", RELEASED / f"{case}-theirs.jsonl", "--prefer", "mine"])  # the debt could take both payments
    theirs.ok(["import", RELEASED / f"{case}-mine.jsonl", "--prefer", "theirs"])
    assert due(mine)["Dee"] == due(theirs)["Dee"] == dee
    assert_agreed(mine, theirs)
    assert due(mine)["Dee"] == dee


def test_rates_that_the_release_swapped(club):
    mine, theirs = released(club, "swapped")
    assert "mine: 100 yen a point theirs: 50 yen a point" in flat(mine.refused(f"import {export(theirs)}"))
    take(mine, theirs, "--prefer theirs")
    assert_agreed(mine, theirs)
    assert due(theirs)["Aki"] == 2500


def test_a_cost_is_still_shared_when_the_other_side_moved_the_game(club):
    other = club.beside("other.db")
    club.ok("terms --rate 10 --unit yen", GAME, "settle --cost ben=1200")
    take(other, club)
    other.ok("settle --cost cho=400 --paid")
    club.ok("revise --game 1 --date 2025-01-10 --reason day")
    cross(club, other)
    assert not due(club)
    assert not due(other)
