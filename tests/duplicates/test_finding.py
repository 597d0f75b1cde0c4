"""A possible duplicate is found in the whole ledger, and nothing is settled until someone has answered."""

import pytest

from tests.support.club import DATA, flat, offered
from tests.support.laptops import DAY, GAME, NEW, due, take

RESULT = f"result Aki=30800 Ben=19200 Cho=25000 Dee=25000 {DAY}"
SLIP = f"result Aki=30800 Ben=19200 Cho=24000 Dee=26000 {DAY}"
ROW = "Date,Aki,Ben,Cho,Dee\n2025-01-09,30800,19200,24000,26000\n"
RON = "ron Aki 3/30 --from Ben"


def exchanged_while_open(club, other):
    club.ok(NEW, RON)
    other.ok(SLIP)
    take(club, other)
    club.ok("end --game 1")


def moved_to_its_evening(club, other):
    club.ok(RESULT.replace("01-09", "01-02"))
    other.ok(SLIP)
    take(club, other)
    club.ok(f"revise --game 1 {DAY} --reason 'wrong day'")


def typed_and_imported(club, _other):
    club.ok(RESULT, f"import {club.file('club.csv', ROW)}")


def typed_and_logged(club, _other):
    club.ok(RESULT, NEW, RON, "end")


@pytest.fixture(params=[exchanged_while_open, moved_to_its_evening, typed_and_imported, typed_and_logged])
def doubled(request, club):
    request.param(club, club.beside("other.db"))
    return club


def test_the_audit_lists_it_and_settling_stops(doubled):
    audit = doubled.run("audit --all")
    assert (audit.exit_code, "Games 1 and 2 may be one game." in audit.stdout) == (1, True)
    assert [finding["kind"] for finding in doubled.json("audit --game 1", exits=1)["findings"]] == ["duplicate"]
    assert "may be one game" in doubled.run("accounts").stderr
    for settling in ("settle", "accounts --paid", "accounts --chat"):
        assert offered(doubled.refused(settling)) == ["same 1 2", "same 2 1", "different 1 2"]


@pytest.mark.parametrize(("answer", "aki"), [("same 1 2", 40.8), ("same 2 1", 40.8), ("different 1 2", 81.6)])
def test_one_command_answers_it(doubled, answer, aki):
    doubled.ok(answer, "audit --all", "settle", "verify")
    assert due(doubled)["Aki"] == aki


@pytest.mark.parametrize(("answer", "games"), [("same 1 2", 0), ("same 2 1", 1)])
def test_a_void_of_one_may_be_meant_for_the_game_or_for_that_copy(club, answer, games):
    exchanged_while_open(club, club.beside("other.db"))
    club.ok("void game --game 1 --reason 'does not count'")
    assert "Game 1: 2025-01-09, Aki, Ben, Cho, Dee, void." in club.refused("settle")
    assert club.run("audit --all").exit_code == 1
    club.ok(answer, "audit --all")
    assert len(club.games()) == games


def test_a_game_that_is_voided_and_typed_again_is_no_duplicate(club):
    club.ok(RESULT, "void game --reason 'wrong rules'", RESULT, "audit --all", "settle")


def test_it_is_pointed_out_as_it_comes_about(club):
    club.ok(NEW, RON, RESULT)
    assert "Games 1 and 2 may be one game." in club.run("end --game 1").stderr


def test_an_import_points_it_out(club):
    club.ok(RESULT)
    assert "Games 1 and 2 may be one game." in club.run(f"import {club.file('club.csv', ROW)}").stderr


def test_a_result_that_is_typed_again_with_a_slip_is_pointed_out_and_stops_nothing(club):
    club.ok(RESULT)
    assert "same 2 1" in offered(club.run(SLIP).stderr)
    club.ok("audit --all", "settle")


@pytest.mark.parametrize("way", ["again", "one file", "a file again"])
def test_games_from_one_file_or_given_again_are_no_duplicates(club, way):
    if way == "again":
        club.ok(GAME, f"{GAME} --again")
    elif way == "one file":
        club.sheet(f"{GAME};{GAME}")
    else:
        club.ok(f"import {club.file('club.csv', ROW)}", "import club.csv --again")
    club.ok("audit --all", "settle")
    assert len(club.games()) == 2


def test_a_scoresheet_of_a_game_that_was_typed_in_adds_nothing(club):
    club.ok(NEW, RON, "end")
    assert club.sheet(f"{NEW}; ron Aki 5800 --from Ben; end")["present"] == 1
    assert len(club.games()) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [("same 1 1", "one number twice"), ("same 1 3", "no game 3"), ("same 1 2", "too little in common")],
)
def test_a_wrong_number_is_refused(club, line, cause):
    club.ok(GAME, f"result Eve=51000 Fay=29000 Gen=12000 Hal=8000 {DAY}")
    assert cause in flat(club.refused(line))


def test_a_third_laptop_finds_it_too(club):
    first, second = club.beside("first.db"), club.beside("second.db")
    club.ok(GAME.replace("01-09", "01-01"))
    take(second, club)
    first.ok(RESULT.replace("01-09", "01-02"))
    second.ok(SLIP)
    take(club, first)
    take(club, second)
    first.ok(f"revise --game 1 {DAY} --reason 'wrong day'")
    take(club, first)
    assert "Games 2 and 3 may be one game." in club.refused("settle")


def test_a_game_that_was_voided_and_typed_again_is_no_duplicate_elsewhere(club):
    other = club.beside("other.db")
    club.ok(RESULT)
    take(other, club)
    other.ok(GAME)
    take(club, other)
    club.ok("void game --game 1 --reason typo", SLIP)
    take(other, club)
    for laptop in (club, other):
        laptop.ok("audit --all", "settle")


def test_an_evening_under_two_dates_is_asked_about(club):
    other, sheet = club.beside("other.db"), "Aki,Ben,Cho,Dee\n41200,32300,20000,6500\n12100,18800,23300,45800\n"
    club.ok(f"import {club.file('club.csv', sheet)} {DAY}")
    other.ok("import club.csv --date 2025-01-12", "export other.jsonl --all")
    assert "much like it" in club.refused("import other.jsonl")
    club.ok("import other.jsonl --prefer mine")
    assert [game["date"] for game in club.games()] == ["2025-01-09"] * 2


def test_a_typed_evening_that_a_sheet_dates_otherwise_stops_settling(club):
    sheet = "Date,Aki,Ben,Cho,Dee\n2025-01-16,41200,32300,20000,6500\n2025-01-16,12100,18800,23300,45800\n"
    club.ok(f"result Aki=41200 Ben=32300 Cho=20000 Dee=6500 {DAY}")
    club.ok(f"result Aki=12100 Ben=18800 Cho=23300 Dee=45800 {DAY}", f"import {club.file('club.csv', sheet)}")
    assert "Games 1 and 3 may be one game" in club.refused(f"settle {DAY}")


def test_what_the_release_voided_or_took_again_is_no_duplicate(club):
    club.path.write_bytes((DATA / "0.2.0" / "retyped.db").read_bytes())
    club.ok("audit --all", f"settle {DAY}")


def test_the_question_shows_the_stakes_that_only_one_copy_has(club):
    other = club.beside("other.db")
    other.ok(f"{RESULT} --chips aki=2,dee=-2 --rate 0", "export other.csv")
    club.ok(RESULT)
    question = flat(club.ok("import other.csv") + club.run("audit --all").output)
    assert "Cho 25000, Dee 25000. Game 2:" in question
    assert "Dee 25000; for no stakes; chips Aki +2 and Dee -2." in question
