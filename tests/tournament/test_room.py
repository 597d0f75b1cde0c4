"""Who sits where in the room: moving round it, staying at one table, and a no-show's seat."""

from collections import Counter

import pytest

from tests.support.club import flat, offered
from tests.support.organiser import found, play, refused, seat, shown

SIXTEEN = " ".join(f"P{number}" for number in range(10, 26))
EIGHTY = [f"P{number}" for number in range(100, 180)]


def seats(tables):
    return [player for table in tables for player in table]


def table_of(player, tables):
    return next(number for number, table in enumerate(tables, 1) if player in table)


@pytest.mark.parametrize(("players", "rounds", "most"), [(32, 8, 2), (16, 4, 2), (80, 6, 1), (120, 10, 1)])
def test_a_fixed_seating_moves_people_round_the_room(club, players, rounds, most):
    plan = club.json(f"seating {players} {rounds}")
    visits = Counter((player, n) for tables in plan["rounds"] for n, table in enumerate(tables) for player in table)
    assert (max(visits.values()), plan["repeats"]) == (most, 0)


@pytest.mark.parametrize("seating", ["fixed", "swiss"])
@pytest.mark.parametrize("teams", [False, True])
def test_replacing_a_no_show_changes_one_seat(club, seating, teams):
    rows = [f"{name},T{number // 4 if teams else number}" for number, name in enumerate(EIGHTY)]
    players = club.file("players.csv", "\n".join(["Name,Team", *rows]))
    club.ok(
        ["tournament", "new", "cup", "--players", players, "--rounds", 6, "--seating", seating, "--rules", "ema-2025"]
    )
    first, second = (table[0] for table in seat(club)[:2])
    club.ok(f"tournament swap cup {first} {second}")
    before = seats(shown(club)["tables"])
    club.ok("tournament withdraw cup P140")
    club.ok(*offered(club.run("tournament join cup Zed --team T3").stderr))
    assert seats(shown(club)["tables"]) == ["Zed" if name == "P140" else name for name in before]
    play(club, shown(club)["tables"])
    assert "Zed" in seats(seat(club))
    club.ok("verify")


def test_a_fill_in_keeps_a_no_shows_seat_until_someone_comes(club):
    found(club, players=SIXTEEN)
    before = seats(seat(club))
    club.ok("tournament withdraw cup P12")
    assert seats(seat(club, "--again")) == ["Fill-in 1" if name == "P12" else name for name in before]
    club.ok("tournament join cup Zed")
    assert seats(seat(club, "--again")) == ["Zed" if name == "P12" else name for name in before]
    assert (shown(club)["fill_ins"], shown(club)["repeats"]) == ([], 0)


@pytest.mark.parametrize("seating", ["fixed", "swiss"])
def test_players_who_cannot_move_about_keep_their_tables(club, seating):
    found(club, f"--rounds 4 --seating {seating}", SIXTEEN)
    club.ok("tournament stay cup P10 3", "tournament stay cup P11 1")
    for _round in range(4):
        tables = seat(club)
        assert (table_of("P10", tables), table_of("P11", tables)) == (3, 1)
        play(club, tables)
    club.ok("verify")


def test_staying_after_the_seating_renumbers_the_tables_and_the_printed_plan(club):
    found(club, players=SIXTEEN)
    before = seat(club)
    wanted = table_of("P10", before) % 4 + 1
    done = club.run(f"tournament stay cup P10 {wanted}")
    club.ok(*offered(done.stderr))
    after = shown(club)["tables"]
    assert (table_of("P10", after), sorted(after)) == (wanted, sorted(before))
    club.ok(["tournament", "print", "cup", page := club.path.with_name("all.html")])
    assert "P10" in page.read_text(encoding="utf-8")
    refused(club, f"tournament stay cup P11 {wanted}", f"P10 stays at table {wanted} already")
    refused(club, "tournament stay cup P11 5", "0 to 4")
    assert "moves from table to table again" in club.ok("tournament stay cup P10 0")


def test_a_seating_by_rank_says_who_has_to_move(club):
    found(club, players=SIXTEEN)
    play(club, tables := seat(club))
    club.ok(f"tournament stay cup {tables[0][0]} 2", f"tournament stay cup {tables[1][0]} 3")
    assert f"{tables[0][0]} should stay at table 2" in flat(club.run("tournament seat cup --by-rank").output)


def test_a_no_show_is_replaced_after_other_tables_have_begun(club):
    found(club, players=SIXTEEN)
    first, second, *_others = before = seat(club)
    club.ok("new --tournament cup --table 1", f"tournament withdraw cup {second[2]}")
    club.ok(*offered(club.run("tournament join cup Zed").stderr), "verify")
    assert seats(shown(club)["tables"]) == ["Zed" if name == second[2] else name for name in seats(before)]
    club.ok(f"tournament withdraw cup {first[0]}")
    refused(club, "tournament seat cup --again", "has begun")
