"""Two copies of a game are one game, whichever laptop or number is used afterwards."""

import pytest
from freezegun import freeze_time

from tests.support.club import DATA, flat, offered
from tests.support.laptops import DAY, GAME, NEW, cross, due, export, take

HANDS = (NEW, "ron Aki 3/30 --from Ben", "end")
RESULT = f"result Aki=30800 Ben=19200 Cho=25000 Dee=25000 {DAY}"
AMENDED = "amend result 'result Aki=30800 Ben=19200 Cho=24000 Dee=26000' --game 1 --reason miscounted"
POINTS = {"Aki": 40.8, "Cho": 5, "Dee": -15, "Ben": -30.8}
AMENDED_POINTS = {"Aki": 40.8, "Dee": 6, "Cho": -16, "Ben": -30.8}


@pytest.fixture
def other(club):
    return club.beside("other.db")


def assert_both_have(points, *laptops):
    take(*laptops[::-1])
    before = [laptop.ok("verify") for laptop in laptops]
    cross(*laptops)
    assert [laptop.ok("verify") for laptop in laptops] == before
    for laptop in laptops:
        assert laptop.points() == points
        assert laptop.run("audit --all").exit_code == 0


@pytest.mark.parametrize("number", [1, 2])
def test_either_number_corrects_the_one_game(club, other, number):
    club.ok(RESULT)
    other.ok(RESULT)
    take(club, other)
    assert len(club.ok("games --all --json").splitlines()) == 1
    club.ok(AMENDED.replace("--game 1", f"--game {number}"))
    assert club.json("log --game 1") == club.json("log --game 2")
    assert_both_have(AMENDED_POINTS, club, other)


@pytest.mark.parametrize("first_entered", ["mine", "theirs"])
@pytest.mark.parametrize("merged_first", [True, False])
@pytest.mark.parametrize(
    ("line", "points"), [(AMENDED, AMENDED_POINTS), ("revise --game 1 --date 2025-01-02 --reason x", POINTS)]
)
def test_a_correction_on_a_laptop_that_knows_of_no_copy(club, other, first_entered, merged_first, line, points):
    for minute, laptop in enumerate((club, other) if first_entered == "mine" else (other, club)):
        with freeze_time(f"2025-01-09 20:0{minute}"):
            laptop.ok(RESULT)
    if merged_first:
        take(club, other)
    other.ok(line)
    take(club, other)
    assert [game["date"] for game in club.games()] == [other.games()[0]["date"]]
    assert_both_have(points, club, other)


@pytest.mark.parametrize("voiding", ["mine", "theirs"])
def test_a_void_of_either_copy_is_the_games(club, other, voiding):
    club.ok(*HANDS)
    other.ok(RESULT)
    take(club, other)
    (club if voiding == "mine" else other).ok("void game --game 1 --reason 'does not count'")
    take(club, other)
    assert_both_have({}, club, other)


def test_a_void_before_any_merge_is_asked_about(club, other):
    club.ok(RESULT)
    other.ok(RESULT, "void game --game 1 --reason 'Aki has it'")
    assert "theirs: 2025-01-09, tenhou, void" in flat(club.refused(f"import {export(other)}"))
    take(club, other, "--prefer mine")
    assert_both_have(POINTS, club, other)


@pytest.mark.parametrize(("side", "points"), [("mine", POINTS), ("theirs", AMENDED_POINTS)])
def test_hands_are_not_given_up_unasked(club, other, side, points):
    club.ok(*HANDS)
    other.ok(RESULT)
    take(club, other)
    other.ok(AMENDED)
    assert "disagree on 1 thing" in club.refused(f"import {export(other)}")
    take(club, other, f"--prefer {side}")
    assert_both_have(points, club, other)


def test_two_laptops_log_one_game_and_exchange_on_the_way(club, other):
    club.ok(NEW, "riichi Ben", "ron Ben 3/30 --from Cho")
    other.ok(NEW, "ron Ben 3900 --from Cho --riichi Ben", "draw Aki")
    take(club, other)
    club.ok("tsumo Dee mangan")
    other.ok("tsumo Dee 2000/4000", "end")
    take(club, other)
    assert_both_have({"Dee": 42.3, "Aki": 5.9, "Ben": -14.2, "Cho": -34}, club, other)


def test_a_conflict_shows_the_hand_at_which_two_versions_part(club, other):
    club.ok(NEW)
    take(other, club)
    club.ok("ron Ben 3/30 --from Cho", "tsumo Aki mangan")
    other.ok("ron Ben 3900 --from Cho", "tsumo Dee mangan")
    refusal = flat(club.refused(f"import {export(other)}"))
    assert "Hand 2 (E2): tsumo Aki mangan theirs:" in refusal
    assert "Hand 2 (E2): tsumo Dee mangan" in refusal


def test_one_game_and_two_games_are_opposite_answers(club, other):
    club.ok(RESULT)
    other.ok(RESULT.replace("Cho=25000 Dee=25000", "Cho=24000 Dee=26000"))
    files = export(other), export(club)
    club.ok(f"import {files[0]} --keep-both")
    other.ok(f"import {files[1]} --prefer mine")
    assert "mine: two games theirs: one game" in flat(club.refused(f"import {export(other)}"))
    take(club, other, "--prefer theirs")
    assert_both_have(AMENDED_POINTS, club, other)


def test_a_merge_is_taken_back_with_different(club, other):
    club.ok(GAME, "terms --rate 10 --unit yen")
    other.ok(GAME)
    take(club, other)
    assert "Aki +500" in flat(club.ok("different 1 2"))
    assert due(club)["Aki"] == 1000
    assert "two games already" in club.refused("different 2 1")
    assert_both_have({"Aki": 100, "Ben": 20, "Cho": -40, "Dee": -80}, club, other)
    club.ok(*offered(club.ok("same 2 1")), "same 1 2")
    assert "the club's own" in club.refused("undo")
    assert_both_have({"Aki": 50, "Ben": 10, "Cho": -20, "Dee": -40}, club, other)


def test_a_copy_counts_once_as_of_any_time_after_both_were_entered(club, other, zone):
    zone("UTC")
    with freeze_time("2025-01-09 20:00"):
        club.ok(GAME)
        other.ok(GAME)
    take(club, other)
    assert club.points("--as-of '2025-01-09 21:00'")["Aki"] == 50


@pytest.mark.parametrize("file", ["all.jsonl", "all.sheet", "all.csv"])
def test_every_export_has_the_game_once(club, other, file):
    club.ok(*HANDS)
    other.ok(RESULT)
    take(other, club)
    other.ok(f"export {file}")
    third = club.beside("third.db")
    third.ok(f"import {file}", "verify")
    assert third.points() == POINTS
    assert other.json(f"import {file}")["present"] == 1


def test_a_sheet_finds_its_row_after_the_game_was_taken_for_another_laptops(club, other):
    sheet = club.file("club.csv", "Date,Aki,Ben,Cho,Dee\n2025-01-09,40.8,-30.8,5,-15\n")
    club.ok(f"import {sheet}")
    other.ok(*HANDS)
    take(club, other)
    club.ok("amend 1 'ron Aki 2/30 --from Ben' --game 1 --reason recount")
    report = club.json(f"import {sheet} --prefer theirs")
    assert (report["added"], report["present"], club.points()["Aki"]) == ([], 1, 37.9)


def test_a_merge_says_that_a_game_came_in_under_other_rules(club, other):
    club.ok("rules m-league --default", GAME)
    other.ok(GAME.replace("01-09", "01-16"))
    assert "Game 2 came in under tenhou, which are not the club's rules." in take(club, other)


@pytest.mark.parametrize("goes_on", [[], ["ron Dee 1000 --from Aki"]])
def test_a_hand_that_was_voided_does_not_come_back_unasked(club, other, goes_on):
    for laptop in (club, other):
        laptop.ok(NEW, "ron Aki 2/30 --from Ben", "ron Cho 8000 --from Dee")
    club.ok("void 2 --reason 'never happened'")
    other.ok("status", *goes_on)
    assert "nothing after hand 1" in flat(club.refused(f"import {export(other)}"))


def test_a_game_that_one_side_saw_only_while_open_is_one_with_its_result(club, other):
    club.ok(RESULT)
    other.ok(*HANDS[:2])
    take(club, other)
    other.ok("end")
    take(club, other)
    assert_both_have(POINTS, club, other)


def test_a_copy_does_not_open_a_paid_game(club, other):
    club.ok(*HANDS, "settle --paid")
    other.ok(*HANDS, "undo", "ron Dee 1000 --from Ben")
    assert "is ended as it stands" in take(club, other, "--prefer theirs")
    assert club.json("log")["finished"]


def test_a_dispute_stays_open_whichever_copy_has_it(club, other):
    for minute, laptop in enumerate((club, other)):
        with freeze_time(f"2025-01-09 20:0{minute}"):
            laptop.ok(*HANDS)
    take(club, other)
    other.ok("dispute 1 --note 'was it 40 fu' --game 1")
    take(club, other)
    assert "was it 40 fu" in club.run("audit --all").stdout


@pytest.mark.parametrize("direction", ["to the merged one", "from it"])
@pytest.mark.parametrize(("line", "points"), [("void game --game 1 --reason x", {}), (AMENDED, AMENDED_POINTS)])
def test_a_change_to_a_copy_that_the_release_made_void(club, other, direction, line, points):
    club.path.write_bytes((DATA / "0.2.0" / "void-copy.db").read_bytes())
    other.path.write_bytes((DATA / "0.2.0" / "void-copy-other.db").read_bytes())
    other.ok(line)
    laptops = (club, other) if direction == "to the merged one" else (other, club)
    for importer, exporter in (laptops, laptops[::-1], laptops):  # with no game left, each takes back who joined
        take(importer, exporter)
    assert_both_have(points, *laptops)


def test_a_copys_entries_keep_their_own_time(club):
    club.ok(RESULT, RESULT.replace("Cho=25000 Dee=25000", "Cho=24000 Dee=26000"), "same 2 1")
    assert club.points("--as-of 1.1") == POINTS
