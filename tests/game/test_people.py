"""A hand reaches the person who was meant, and one person is one member. Every way out that is offered is followed."""

import re
import shlex

import pytest
from freezegun import freeze_time

from tests.support.club import flat, offered

EVEN = [25000] * 4
MANGAN_SOUTH = [21000, 33000, 23000, 23000]


def result(players):
    """Return a result command in which, under tenhou, the players get +50, +10, -20 and -40."""
    figures = zip(shlex.split(players), (40000, 30000, 20000, 10000), strict=True)
    return shlex.join(["result", *(f"{player}={score}" for player, score in figures)])


def members(club):
    return [row["player"] for row in club.json("members")["members"]]


def scores(club, game):
    return club.json(f"log --game {game}")["scores"]


def follow(club, output):
    """Run each offered command on a copy of the ledger, and return the commands."""
    for command in offered(output):
        twin = club.beside("twin.db")
        twin.path.write_bytes(club.path.read_bytes())
        twin.ok(command, "verify")
    return offered(output)


def ways_out(club, line):
    return follow(club, club.refused(line))


def notes_of(club, line):
    done = club.run(line)
    assert done.exit_code == 0, done.output
    return done.stderr


def entry(club, words):
    """Return the id of the club's latest entry that has these words."""
    return [row["id"] for row in club.json("history --club")["entries"] if words in row["entry"]][-1]


# Which table, and which player.


@pytest.mark.parametrize(
    "line",
    [
        "riichi {}",
        "tsumo {} mangan",
        "chombo {}",
        "draw {}",
        "draw --nagashi {}",
        "abort four-winds --riichi {}",
        "transfer 1000 --from {} --reason late",
        "resume --dealer {} --reason paper",
        "reseat {}=Zoe --reason substitute",
        "revise --guest {} --reason visitor",
    ],
)
def test_a_prefix_that_fits_two_tables_is_refused_with_both(club, line):
    club.ok("new Ben Anna Cho Dee", "new Eve Annika Fay Gus")
    first, second = ways_out(club, line.format("ann"))
    assert re.search(r"\bAnna\b.* --game 1$", first)
    assert re.search(r"\bAnnika\b.* --game 2$", second)
    assert club.json(line.format("anna"))["game"] == 1
    assert club.json(line.format("anni"))["game"] == 2


def test_a_prefix_that_fits_two_seats_is_refused_with_both(club):
    club.ok("new Anna Annika Cho Dee")
    assert ways_out(club, "riichi ann") == ["riichi Anna --game 1", "riichi Annika --game 1"]


def test_another_name_in_the_entry_settles_the_table(club):
    club.ok("new Ben Anna Cho Dee", "new Eve Annika Fay Gus", "ron ann 3/30 --from cho")
    assert (scores(club, 1), scores(club, 2)) == ([25000, 28900, 21100, 25000], EVEN)


@pytest.mark.parametrize(("jans", "janas"), [(1, 2), (2, 1)])
@pytest.mark.parametrize("typed", ["jan", "JAN", "ｊａｎ", "ja"])
def test_a_hand_for_a_table_just_finished_never_reaches_another(club, jans, janas, typed):
    tables = {jans: "new Aki Jan Cho Dee", janas: "new Eve Jana Fay Gus"}
    club.ok(tables[1], tables[2], f"end --game {jans}")
    assert set(ways_out(club, f"tsumo {typed} mangan")) == {
        f"tsumo Jana mangan --game {janas}",
        f"undo 2 --game {jans}",
    }
    club.ok(f"undo --game {jans}", "tsumo jan mangan")
    assert (scores(club, jans), scores(club, janas)) == (MANGAN_SOUTH, EVEN)


@pytest.mark.parametrize("known", ["members add Jan", "members alias Aki Jan", result("Jan Ben Cho Dee")])
@pytest.mark.parametrize("game", ["", "--game {}"])
def test_a_members_whole_name_is_never_the_beginning_of_another(club, known, game):
    club.ok("members add Aki", known)
    number = club.json("new Eve Jana Fay Gus")["game"]
    assert f"tsumo Jana mangan --game {number}" in ways_out(club, f"tsumo jan mangan {game.format(number)}")


def test_a_whole_name_wins_at_its_own_table(club):
    club.ok("new Jana Jan Cho Dee", "tsumo jan mangan")
    assert club.scores() == MANGAN_SOUTH


def test_a_surname_finds_its_player_and_its_member(club):
    club.ok('new Aki "Anna Kurz" Cho Dee', "new Eve Fay Gus Hal", "tsumo kurz mangan")
    assert scores(club, 1) == MANGAN_SOUTH
    club.ok("penalty kurz 5 --reason late")
    assert club.points() == {"Anna Kurz": -5}


def test_a_shared_surname_is_refused_with_both(club):
    club.ok('new Aki "Anna Kurz" Cho Dee', 'new Eve "Ben Kurz" Gus Hal')
    assert ways_out(club, "riichi kurz") == ['riichi "Anna Kurz" --game 1', 'riichi "Ben Kurz" --game 2']
    assert ways_out(club, "bonus kurz 5 --reason tidy") == [
        f'bonus "{name} Kurz" 5 --reason tidy' for name in ("Anna", "Ben")
    ]


def test_an_offered_command_keeps_the_ledger_and_the_author_that_were_given(club):
    other = club.beside("the other club.db")
    other.ok("new Ben Anna Cho Dee", "new Eve Annika Fay Gus")
    refusal = other.run('--db "the other club.db" --by "Mo Li" riichi ann').stderr
    assert offered(refusal) == ["riichi Anna --game 1", "riichi Annika --game 2"]
    club.ok(*re.findall(r"^  tenbou (.*)$", refusal, re.MULTILINE))
    assert not club.path.exists()
    assert [other.json(f"log --game {game}")["riichi"] for game in (1, 2)] == [["Anna"], ["Annika"]]
    assert other.json("history --game 2")["entries"][-1]["author"] == "Mo Li"


def test_an_offered_name_that_begins_with_a_dash_is_no_option(club):
    club.ok("new -- -Anna- -Annika- Cho Dee")
    assert ways_out(club, "riichi -- -ann") == ["riichi --game 1 -- -Anna-", "riichi --game 1 -- -Annika-"]
    assert follow(club, notes_of(club, "new -- -Ana- Eve Fay Gus")) == ["members merge -- -Ana- -Anna-"]


# Games that were left open.


@pytest.mark.parametrize(
    "line",
    [
        "riichi ben",
        "ron ben 3/30 --from cho",
        "draw",
        "abort four-winds",
        "end",
        "undo",
        "transfer 1000 --from ben --reason late",
        "count aki=21000 ben=33000 cho=23000 dee=23000",
        "dispute 1 --note fu",
        'amend 1 "tsumo ben 3/30" --reason fu',
        "insert 1 draw --reason missed",
        "void 1 --reason twice",
        "void game --reason practice",
        "reseat dee=Eve --reason substitute",
        "revise --label final --reason forgot",
    ],
)
def test_after_twelve_idle_hours_a_game_is_written_to_only_by_its_number(club, line):
    with freeze_time("2025-01-09 08:00:00") as time:
        club.ok("new Aki Ben Cho Dee")
        time.move_to("2025-01-09 19:00:00")
        club.ok("tsumo ben mangan")
        time.move_to("2025-01-10 06:59:59")
        club.ok(f"{line} --dry-run")
        time.move_to("2025-01-10 07:00:00")
        assert "Nobody has written to game 1" in club.refused(line)
        (numbered,) = ways_out(club, line)
        assert numbered.startswith(line.split()[0])
        assert numbered.endswith(" --game 1")


def test_the_prompt_keeps_an_idle_game_only_when_asked(club):
    with freeze_time("2025-01-09 19:00:00") as time:
        club.ok("new Aki Ben Cho Dee")
        time.move_to("2025-01-16 19:00:00")
        assert "Game 1 was left open" in club.run("play", input="tsumo ben mangan\n").stderr
        assert club.scores() == EVEN
        club.run("play", input="game 1\ntsumo ben mangan\n")
        assert club.scores() == MANGAN_SOUTH


@pytest.mark.parametrize("name", ["Ben", "ben", "Benny"])
def test_new_says_who_is_still_in_an_open_game(table, name):
    table.ok("members alias Ben Benny")
    notes = notes_of(table, f"new Eve {name} Fay Gus")
    assert "Ben is still in game 1" in notes
    assert follow(table, notes) == ["end --game 1", "void game --reason ... --game 1"]
    assert "still in" not in notes_of(table, "new Hal Ida Kit Lou")


def test_a_hand_never_falls_back_into_an_older_game(table):
    table.ok("new Aki Ben Cho Dee", "tsumo ben mangan", "end --game 2")
    assert (scores(table, 1), scores(table, 2)) == (EVEN, MANGAN_SOUTH)
    assert ways_out(table, "tsumo ben mangan") == ["tsumo Ben mangan --game 1", "undo 3 --game 2"]
    assert "draw --game 1" in ways_out(table, "draw")


# One member, one seat.

SAT_TOGETHER = result("Aki Akira Cho Dee")
MERGE = "members merge Akira Aki"


@pytest.mark.parametrize(
    "steps",
    [
        ["new Aki aki Cho Dee"],
        ["new Aki Aki\u200e Cho Dee"],
        ["members add Aki", "members alias Aki Akira", "new Aki Akira Cho Dee"],
        ["members add Aki", "members rename Aki Akira", SAT_TOGETHER],
        [SAT_TOGETHER, MERGE],
        ["new Aki Akira Cho Dee", MERGE],
        ["members add Aki Akira", SAT_TOGETHER, "void game --reason practice", MERGE, "undo --game 1"],
        ["members add Aki Akira", SAT_TOGETHER, "void game --reason practice", MERGE, "undo 2 --game 1"],
        ["members add Aki Akira", SAT_TOGETHER, "undo", MERGE, "undo 2 --game 1"],
        ["members add Akira", SAT_TOGETHER, "reseat Akira=Ben --reason substitute", MERGE, "undo --game 1"],
        [SAT_TOGETHER, "reseat Akira=Ben --reason substitute", "members alias Aki Akira", "undo --game 1"],
        [result("Aki Ben Cho Dee"), "members alias Aki Akira", "reseat Ben=Akira --reason substitute"],
        ["members add Akira", "new Aki Ben Cho Dee", MERGE, "reseat Ben=Akira --reason substitute"],
        [result("Aki Ben Cho Dee"), "members alias Aki Akira", f'amend result "{SAT_TOGETHER}" --reason names'],
    ],
)
def test_no_command_seats_a_member_twice(club, steps):
    *before, last = steps
    club.ok("terms --rate 1", *before)
    ways_out(club, last)
    assert club.json("verify")["faults"] == []


@pytest.mark.parametrize("file", ["games.jsonl", "games.sheet", "games.csv"])
def test_no_import_seats_a_member_twice(club, file):
    club.beside("other.db").ok(SAT_TOGETHER, f"export {file}")
    club.ok("members add Aki", "members alias Aki Akira")
    ways_out(club, f"import {file}")


def test_an_imported_merge_cannot_join_two_who_sat_together(club):
    club.beside("other.db").ok("members add Aki Akira", MERGE, result("Aki Ben Cho Dee"), "export club.jsonl")
    club.ok(SAT_TOGETHER)
    ways_out(club, "import club.jsonl")


@pytest.mark.parametrize("naming", ["members rename Ben Benjamin", "members alias Ben Benjamin"])
@pytest.mark.parametrize(
    "use",
    [
        result("Aki Benjamin Cho Dee") + " --again",
        "penalty Benjamin 5 --reason late",
        "pay Benjamin Aki 5",
        "members alias Benjamin Benny",
    ],
)
def test_a_revoked_name_leaves_no_stranger_in_the_standings(club, naming, use):
    club.ok(result("Aki Ben Cho Dee"), naming, use)
    line = "revoke club.5 --reason mistake"
    if "rename" in naming:
        assert "members rename Benjamin Ben" in ways_out(club, line)
    else:
        club.ok(line)
    assert set(club.points()) == set(members(club))
    assert len(members(club)) == 4
    club.ok("verify")


def test_a_rename_that_nothing_uses_can_be_revoked(club):
    club.ok(result("Aki Ben Cho Dee"), "members rename Ben Benjamin", "revoke club.5 --reason mistake")
    assert club.points() == {"Aki": 50, "Ben": 10, "Cho": -20, "Dee": -40}


def test_a_player_cannot_be_revoked_out_of_a_game(club):
    club.ok(result("Aki Ben Cho Dee"))
    assert "Ben would be no member" in club.refused(f"revoke {entry(club, 'Ben joins')} --reason left")


@pytest.mark.parametrize("mark", "\u200e\u200f\u200b\u200d\u2060\ufeff\u00ad\ufe0f\u3164\U000e0041", ids=ascii)
def test_an_invisible_mark_makes_no_second_member(club, mark):
    club.ok(result("Aki Ben Cho Dee"), result(f"Aki{mark} {mark}Ben C{mark}ho Dee") + " --again")
    assert club.points() == {"Aki": 100, "Ben": 20, "Cho": -40, "Dee": -80}
    assert "already a name" in club.refused(f"members add Aki{mark}")
    assert "is not a name" in club.refused(f"members add {mark}")


# New names.


@pytest.mark.parametrize(
    ("known", "new", "alike"),
    [
        ("Jana Anna", "Ana", ["Anna", "Jana"]),
        ("Jonas Jan", "Jon", ["Jan", "Jonas"]),
        ("Ben", "Gen", []),
        ("김형진", "김현준", []),
        ("José", "Jose", ["José"]),
        ("Maria", "Mraia", ["Maria"]),
        ("Julia", "Ulla", []),
        ("Ulla", "Julia", []),
    ],
)
def test_a_new_name_is_offered_each_lookalike_nearest_first(club, known, new, alike):
    club.ok(f"members add {known}")
    assert follow(club, notes_of(club, f"new {new} Ben Cho Dee")) == [f"members merge {new} {name}" for name in alike]


def test_nobody_is_taken_for_someone_at_the_same_table(club):
    club.ok("members add Anna Jana")
    assert follow(club, notes_of(club, "new Ana Anna Cho Dee")) == ["members merge Ana Jana"]


@pytest.mark.parametrize("removal", ["undo", "void game --reason typo", "reseat Akii=Aki --reason typo"])
def test_a_name_leaves_with_its_only_game_and_comes_back_with_it(club, removal):
    club.ok(result("Aki Ben Cho Dee"), result("Akii Ben Cho Dee"))
    assert "Akii has no other game" in flat(notes_of(club, removal))
    assert members(club) == ["Aki", "Ben", "Cho", "Dee"]
    club.ok("undo 2 --game 2", "verify")
    assert members(club) == ["Aki", "Akii", "Ben", "Cho", "Dee"]
    assert club.points()["Akii"] == 50


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("members add Eve", "members"),
        ("terms --rate 1", "penalty Eve 5 --reason late"),
        ("terms --rate 1", "members alias Eve Evie"),
    ],
)
def test_a_name_that_the_club_has_other_use_for_stays(club, before, after):
    club.ok(before, result("Eve Ben Cho Dee"), after, "undo --game 1", "verify")
    assert members(club) == ["Eve"]


@pytest.mark.parametrize("option", ["--chip-value 1 --chips =1,ben=-1", "--cost =1000"])
def test_chips_and_costs_are_never_nobodys(club, option):
    club.ok(result("Aki Ben Cho Dee"))
    assert "need a member's name" in club.refused(f"settle {option}")


def test_several_members_are_added_at_once_or_none(club):
    club.ok('members add Aki "Anna Kurz" aki')
    assert members(club) == ["Aki", "Anna Kurz"]
    assert ways_out(club, "members add Ben aki Cho") == ["members add Ben Cho"]
    assert "is not a name" in club.refused("members add Ben ''")


def test_a_prompt_that_was_left_running_takes_no_hand_into_the_old_game(club, monkeypatch):
    with freeze_time("2025-01-09 20:00") as clock:
        club.ok("new Aki Ben Cho Dee")

        def lines():
            yield "ron ben 1/30 --from aki"
            clock.move_to("2025-01-16 20:00")
            yield "tsumo aki mangan"
            yield "quit"

        monkeypatch.setattr("builtins.input", lines().__next__)
        assert "Nobody has written to game 1" in club.run("play").stderr
    assert len(club.json("log")["hands"]) == 1


@pytest.mark.parametrize("aside", ["result Aki=40000 Bob=30000 Cid=20000 Dan=10000", "members alias cho Chotaro"])
def test_undo_at_the_prompt_takes_back_no_hand_in_place_of_another_entry(club, aside):
    club.ok("new Annika Cho Jana Eve")
    done = club.run("play", input=f"ron cho 1/30 --from eve\n{aside}\nundo\n")
    assert "undo 2 --game 1" in done.stderr
    assert len(club.json("log --game 1")["hands"]) == 1


def test_a_dry_run_offers_dry_runs(club):
    club.ok("new Anna Ben Jan Dee", "new Annika Cho Jana Eve")
    assert offered(club.refused("ron jan 3/30 --from cho --dry-run")) == ["ron Jana 3/30 --from Cho --game 2 --dry-run"]


def test_no_offer_takes_two_people_for_one(club):
    club.ok("new Anna Ben Jan Dee", "new Annika Cho Jana Eve")
    assert offered(club.refused("riichi jan jana")) == []


def test_each_offer_for_a_prefix_names_one_player(club):
    club.ok("new Anna Annika Jan Dee", "new Jana 'Anne Berg' Cho Eve")
    assert offered(club.refused("riichi ann")) == [
        "riichi Anna --game 1",
        "riichi Annika --game 1",
        'riichi "Anne Berg" --game 2',
    ]


def test_renaming_a_typo_to_a_member_offers_to_keep_the_members_name(club):
    club.ok("members add Annika Anika")
    assert offered(club.refused("members rename Anika Annika")) == ["members merge Anika Annika"]


def test_a_name_is_found_without_its_space(club):
    assert club.ok("new '佐藤 健' Ko Li Mo") and club.json("riichi 佐藤健")["riichi"] == ["佐藤 健"]
