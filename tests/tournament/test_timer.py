"""A round's timer, and how a table ends after the signal."""

from datetime import timedelta

import pytest
from freezegun import freeze_time

from tests.support.club import flat, offered
from tests.support.organiser import (
    BY_HAND,
    FIRST,
    SEATING,
    SECOND,
    follow,
    found,
    prepared,
    refused,
    search_briefly,
    seat,
)

TIMER = "tournament timer cup"


@pytest.fixture
def wait(club, monkeypatch):
    """Lets so many minutes pass. The ledger must verify in the end."""
    search_briefly(monkeypatch)
    with freeze_time("2025-03-08 10:00:00", ignore=["_pytest"]) as clock:
        yield lambda minutes: clock.tick(timedelta(minutes=minutes))
        club.ok("verify")


@pytest.fixture
def seated(club, wait):
    return prepared(club, *SEATING)


@pytest.fixture
def playing(club, wait):
    starts = [f"new --tournament cup --table {table}" for table in (1, 2)]
    return prepared(club, *SEATING, *starts, f"{TIMER} start")


def left(club):
    return club.json(TIMER)["timer"]["seconds_left"] / 60


def hands_left(club, game=1):
    return club.json(f"log --game {game}")["hands_left"]


def is_over(club, game=1):
    return club.json(f"log --game {game}")["finished"]


def test_it_runs_pauses_and_runs_on(seated, wait):
    wait(20)
    assert left(seated) == 75
    seated.ok(f"{TIMER} start")
    wait(30)
    assert "paused, with 45:00 left" in seated.ok(f"{TIMER} pause")
    wait(100)
    seated.ok(f"{TIMER} resume", "tournament set cup --minutes 60")
    wait(44.5)
    assert "0:30 left" in seated.ok(TIMER)
    wait(0.5)
    assert "time is up: finish the hand and play 1 more" in seated.ok(TIMER)


def test_it_is_in_the_ledger_and_so_survives_a_restart(playing, wait):
    copy = playing.beside("other.db")
    copy.path.write_bytes(playing.path.read_bytes())
    wait(25)
    assert left(copy) == 50
    assert "time is up" in copy.process(TIMER).stdout  # a new process has the real clock


def test_each_slip_is_told_its_way_out(club, wait):
    found(club)
    follow(club, f"{TIMER} start", "Round 1 of cup has not been seated", "seat")
    follow(club, f"{TIMER} pause", "has not been started", "start")
    wait(5)
    follow(club, f"{TIMER} start 60", "has been started already", "reset")
    assert left(club) == 75
    club.ok(f"{TIMER} start 60", f"{TIMER} pause")
    follow(club, f"{TIMER} start", "is paused", "resume")
    assert left(club) == 60
    for words, cause in {
        "extend": "by how many minutes",
        "extend 0": "out of range",
        "extend 5 --table 3": "out of range",
        "pause --table 1": "All tables share",
        "pause 5": "Minutes are given when",
        "stop": "not one of the choices",
    }.items():
        refused(club, f"{TIMER} {words}", cause)


def test_an_extension_before_the_start_holds_unless_it_is_set_back(seated):
    seated.ok(f"{TIMER} extend 50", f"{TIMER} reset", f"{TIMER} extend 5", f"{TIMER} start")
    assert left(seated) == 80


def test_each_round_has_its_own(seated, wait):
    seated.ok(f"{TIMER} start", f"{TIMER} extend 5 --table 1")
    wait(90)
    seated.ok(f"result {FIRST} --tournament cup", f"result {SECOND} --tournament cup")
    seat(seated)
    assert seated.json(TIMER)["timer"] == {
        "seconds_left": 4500,
        "started": False,
        "running": False,
        "time_is_up": False,
        "tables": [],
    }


def test_an_ema_table_finishes_the_hand_and_plays_one_more(playing, wait):
    wait(74)
    playing.ok("ron ben 1/30 --from cho")
    assert hands_left(playing) is None
    wait(1)
    playing.ok("riichi ben")
    assert hands_left(playing) == 2
    assert "this is the last hand" in flat(playing.ok("ron ben 1/30 --from cho"))
    assert "The game is over: time was called" in playing.ok("ron dee 1/30 --from cho")
    assert playing.json("log --game 1")["scores"] == [30000, 32500, 26200, 31300]


@pytest.mark.parametrize("options", ["--rules wrc-2025", "--rules jpml-a", "--rules ema-2025 --more-hands 0"])
def test_other_tables_only_finish_the_hand(club, wait, options):
    found(club, options)
    club.ok(BY_HAND, "new --tournament cup --table 1", f"{TIMER} start")
    wait(76)
    club.ok("ron aki 1/30 --from cho")
    assert is_over(club)


def test_the_ending_follows_a_change_of_rules(seated):
    assert seated.json("tournament set cup --rules wrc-2025")["more_hands"] == 0


def test_one_table_has_more_time(playing, wait):
    playing.ok(f"{TIMER} extend 10 --table 2")
    wait(80)
    assert "Table 2: 5:00 left" in playing.ok(TIMER)
    playing.ok("draw aki", "draw eve")
    assert (hands_left(playing, 1), hands_left(playing, 2)) == (1, None)
    wait(5)
    playing.ok("draw eve")
    assert hands_left(playing, 2) == 1


def test_no_signal_comes_in_a_pause(playing, wait):
    wait(70)
    playing.ok(f"{TIMER} pause")
    wait(30)
    playing.ok("draw aki")
    assert hands_left(playing) is None


def test_a_chombo_can_be_the_last_hand(playing, wait):
    wait(76)
    playing.ok("draw aki", "chombo dee")
    assert is_over(playing)


def test_a_game_typed_in_afterwards_is_not_cut_short(seated, wait):
    seated.ok(f"{TIMER} start")
    wait(90)
    seated.ok("new --tournament cup --table 1", "draw aki", "draw aki", "draw aki")
    assert (hands_left(seated), is_over(seated)) == (None, False)
    seated.ok("time", "draw aki", "draw aki")
    assert is_over(seated)


def test_a_hand_from_before_the_signal_is_entered_again_without_it(playing, wait):
    wait(74)
    playing.ok("ron ben 1/30 --from cho")
    wait(2)
    playing.ok("undo --game 1", "ron ben 2/30 --from cho")
    assert hands_left(playing) is None
    playing.ok("draw ben")
    assert hands_left(playing) == 1


def test_the_last_hand_is_undone_and_so_is_the_signal(playing, wait):
    wait(76)
    playing.ok("draw aki", "draw aki", "undo --game 1")
    assert (hands_left(playing), is_over(playing)) == (1, False)
    playing.ok("undo --game 1", "undo --game 1", "draw aki")
    assert hands_left(playing) is None


def test_a_refused_entry_does_not_call_time(playing, wait):
    wait(76)
    playing.refused("ron aki 1/30 --from aki")
    assert hands_left(playing) is None


@pytest.mark.parametrize("entries", [["riichi aki"], ["draw aki"], ["draw aki", "draw aki"]])
def test_more_time_after_the_signal_runs_from_then(playing, wait, entries):
    wait(80)
    playing.ok(*entries, "riichi eve")
    done = playing.run(f"{TIMER} extend 10 --table 1")
    if len(entries) == 2:
        assert "Game 1 is over already" in done.stderr
        playing.ok(*offered(done.stderr))
    assert (hands_left(playing), is_over(playing), hands_left(playing, 2)) == (None, False, 2)
    wait(9)
    playing.ok("draw aki")
    assert hands_left(playing) is None
    wait(1)
    playing.ok("draw aki")
    assert hands_left(playing) == 1


def test_asking_about_one_table_shows_the_timer(playing):
    assert playing.json(f"{TIMER} --table 2")["timer"] == playing.json(TIMER)["timer"]
