"""Keeping score at the shell."""

import os
import re

import pytest
from freezegun import freeze_time
from wcwidth import wcswidth

from ledger.cli.catalogue import command_names
from tests.support.club import SAMPLE, flat, offered


def test_the_first_entries(club):
    started = club.run("new Aki Ben Cho Dee --rules m-league --label final")
    assert str(club.path) in started.stderr
    club.ok("riichi ben", "ron BEN 3/30 --from ｃ")
    game = club.json("log")
    assert {
        key: game[key] for key in ("game", "label", "players", "finished", "next", "scores", "places", "points")
    } == {
        "game": 1,
        "label": "final",
        "players": ["Aki", "Ben", "Cho", "Dee"],
        "finished": False,
        "next": {"round": "E2", "honba": 0, "sticks": 0, "dealer": "Ben"},
        "scores": [25000, 28900, 21100, 25000],
        "places": None,
        "points": None,
    }
    assert [game["hands"][0][key] for key in ("round", "honba", "sticks", "dealer")] == ["E1", 0, 0, "Aki"]


def test_an_entry_is_read_back(table):
    table.ok("draw aki --riichi aki")
    assert table.ok("tsumo cho 3/30").splitlines() == [
        "Game 1, hand 2 (E1, 1 honba): tsumo by Cho, 3 han 30 fu",
        "  Aki pays Cho 2100 (hand 2000 + honba 100)",
        "  Ben pays Cho 1100 (hand 1000 + honba 100)",
        "  Dee pays Cho 1100 (hand 1000 + honba 100)",
        "  Cho takes 1000 from the table (sticks)",
        "",
        "Wind   Player  Score  Change",
        "North  Aki     24900   -2100",
        "East   Ben     22900   -1100",
        "South  Cho     29300   +5300",
        "West   Dee     22900   -1100",
        "",
        "Next: E2, Ben deals, 0 honba, no sticks on the table",
    ]


def test_the_result_has_a_column_for_each_part(club):
    shown = flat(club.ok("new Aki Ben Cho Dee --rules m-league", "chombo ben", "draw ben --riichi ben", "end"))
    assert "Ben takes 1000 from the table (leftover sticks)" in shown
    assert "Score vs 30000 Uma Oka Penalty Points 1st Ben 28000 -2.0 +30.0 +20.0 -20.0 +28.0" in shown
    assert club.points() == {"Ben": 28.0, "Aki": -16.0, "Cho": -16.0, "Dee": -16.0}


def test_a_call_that_kiriage_makes_a_freak_is_pointed_out(club):
    assert "7700, which only 2 han 120 fu pays" in club.ok(
        "new Aki Ben Cho Dee --rules m-league", "ron ben 7700 --from aki"
    )


def test_the_sample_hanchan(club):
    club.ok(["import", SAMPLE])
    game = club.json("log")
    assert (game["hands"][-1]["round"], game["next"], game["places"]) == ("S4", None, [1, 3, 4, 2])
    assert (game["scores"], game["points"]) == ([34300, 21900, 21400, 22400], [54.3, -18.1, -38.6, 2.4])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ron ben 4000 --from cho", "No non-dealer ron is worth 4000.\nThe nearest is 3900."),
        ("ron ben 3/30 from cho", "`ron` needs --from."),
        ("ron eve 3/30 --from cho", "'eve' is not at the table.\nThe players are Aki, Ben, Cho and Dee."),
        ("ron ben", "That is too few words for `ron`.\nWrite `ron WINNER VALUE"),
        ("abort five-kans", "'five-kans' is not an abortive draw.\nChoose nine-terminals,"),
        ("new Aki Ben ＡＫＩ Dee", "Aki is in two seats.\nGive each"),
        ("new Aki Ben Cho --rules wrc-2025", "The wrc-2025 rules seat 4 players, and there are 3.\n"),
        ("new Aki Ben Cho Dee --rules mleague", "There is no preset or rules file 'mleague'.\nDid you mean m-league?"),
        (
            "new Aki Ben Cho Dee --date 1/2/2025",
            "The date '1/2/2025' is ambiguous: it could be 2025-01-02 or 2025-02-01.",
        ),
        ("new Aki Ben Cho '\x1b[2J'", "'\\x1b[2J' holds a control character."),
        ("riichi aki --game 7", "There is no game 7.\nSee the games:\n  tenbou games\n"),
        ("tsmuo ben", "There is no command 'tsmuo'.\nDid you mean tsumo?"),
    ],
)
def test_a_refusal_names_the_cause_and_the_way_out(table, line, message):
    assert table.refused(line).startswith(f"Error: {message}")


def test_a_hand_after_the_end(table):
    table.ok("ron ben yakuman --from cho")
    refusal = table.refused("tsumo aki 1/30")
    assert re.search("Cho went bust.*undo it.*start the next game", refusal, re.DOTALL)
    assert offered(refusal) == ["undo 2 --game 1"]
    table.ok(*offered(refusal), "tsumo aki 1/30")
    assert (table.points(), table.scores()) == ({}, [26500, 24500, 24500, 24500])


def test_undo_goes_back_to_before_the_game(table):
    table.ok("riichi aki", "draw aki")
    assert "undone: draw Aki" in table.ok("undo")
    assert table.json("log")["riichi"] == ["Aki"]
    table.ok("undo", "undo")
    assert table.games() == []
    assert "nothing left to undo" in table.refused("undo")


@pytest.mark.parametrize(
    "line", ["status", "riichi aki", "standings", "verify", "new Aki Aki Ben", "import none.sheet"]
)
def test_only_a_game_creates_the_file(club, line):
    assert club.refused(line)
    club.ok("new Aki Ben Cho Dee --dry-run")
    assert os.listdir() == []  # noqa: PTH208


def test_the_default_ledger_is_the_same_from_every_folder(club, tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "data"), "LOCALAPPDATA": str(tmp_path / "data")}
    club.command = lambda line: [*type(club).command(club)[:3], *line.split()]
    assert str(tmp_path) in club.process("new Aki Ben Cho Dee", env=os.environ | home).stderr
    assert "Aki deals" in club.process("status", env=os.environ | home, cwd=tmp_path.parent).stdout
    assert "no ledger" in club.process("status", env=os.environ | home | {"TENBOU_DB": "other?.db"}).stderr


class TestSeveralTables:
    @pytest.fixture
    def two(self, table):
        table.ok("new Benjamin Eve Fay Gus")
        return table

    def test_names_say_which(self, two):
        entries = ("riichi cho", "riichi e", "riichi ben", "riichi benj", "ron a 1/30 --from b")
        assert [two.json(entry)["game"] for entry in entries] == [1, 2, 1, 2, 1]
        assert "No open game seats 'aki' and 'eve'" in two.refused("draw aki eve")
        assert re.findall("Game (.)", two.ok("status")) == ["1", "2"]

    @pytest.mark.parametrize("entry", ["draw", "end", "undo", "abort four-kans"])
    def test_no_names_ask_for_game(self, two, entry):
        refusal = two.refused(entry)
        assert re.findall(r"game (.) \((.*)\)", refusal) == [
            ("1", "Aki, Ben, Cho, Dee"),
            ("2", "Benjamin, Eve, Fay, Gus"),
        ]
        entry = entry.replace("undo", "undo 1")
        assert offered(refusal) == [f"{entry} --game 1", f"{entry} --game 2"]
        assert [two.json(line)["game"] for line in offered(refusal)] == [1, 2]

    def test_when_the_other_table_has_finished(self, two):
        two.ok("end --game 2")
        assert "more than one game" in two.refused("undo")
        assert two.json("draw")["game"] == 1

    def test_a_game_that_was_left_unfinished_takes_no_stray_hand(self, table):
        table.ok("new Aki Ben Cho Dee", "ron ben yakuman --from cho")
        assert "older game 1" in table.refused("tsumo aki 1/30")
        assert "--game" in table.refused("draw")

    def test_an_entry_reads_only_its_own_game(self, two):
        two.ok("riichi aki", "draw aki")
        two.tamper("UPDATE event SET body = 'ruined' WHERE type = 'riichi.1';")
        assert two.json("tsumo eve mangan")["scores"] == [21000, 33000, 23000, 23000]


@pytest.mark.parametrize(
    ("utc", "place", "evening", "shown"),
    [
        ("2024-12-31 16:00", "Asia/Tokyo", "2024-12-31", "2025-01-01 01:00"),
        ("2024-12-31 21:00", "Asia/Tokyo", "2025-01-01", "2025-01-01 06:00"),
        ("2025-01-01 04:00", "America/Los_Angeles", "2024-12-31", "2024-12-31 20:00"),
    ],
)
def test_times_and_the_clubs_date(club, zone, utc, place, evening, shown):
    zone(place)
    with freeze_time(utc):
        assert club.json("new Aki Ben Cho Dee")["date"] == evening
    assert club.query("SELECT DISTINCT at, day, author FROM event") == [
        (utc.replace(" ", "T") + ":00Z", evening, "Kim")
    ]
    assert shown in club.ok("history")


def test_every_view_fits_80_columns_and_is_plain_when_piped(club):
    long = "Maximiliana Featherstonehaugh-Cholmondel"
    club.ok(
        f"new 佐藤さくら 勅使河原ゆうたろう権左衛門 '{long}' '[red]<b>'",
        "riichi max",
        "draw max 佐",
        "tsumo 勅 2yakuman",
    )
    club.ok("count max=100 佐=0 勅=90000 [=0", "penalty max 1 --reason late")
    views = [
        "log",
        "status",
        "games",
        "standings",
        "explain 2",
        "explain max --game 1",
        "history",
        "audit",
        "stats max",
    ]
    for line in (*views, "settle", "chart", "chart --all", "rules", "table", "void 1 --reason x --dry-run", "--help"):
        shown = club.run(line).stdout
        assert 0 < max(map(wcswidth, shown.splitlines())) <= 80, shown
        assert "\x1b" not in shown
    rows = [row for row in club.ok("standings").splitlines() if re.match("Rank|[1-4]", row)]
    assert [wcswidth(row) for row in rows] == [80] * 5
    assert "[red]<b>" in "".join(rows)


def test_a_console_that_is_not_utf8(club):
    latin = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    assert "\\u4f50" in club.process("new 佐藤 Ben Cho Dee", env=latin, check=True).stdout
    assert '"\\u4f50\\u85e4"' in club.process("log --json", env=latin, check=True).stdout


@pytest.mark.parametrize("name", command_names())
def test_every_command_has_help_with_an_example(club, name):
    assert f"Example: tenbou {name}" in flat(club.ok(f"{name} --help"))
    assert name in ("play", "serve", "completion", "report", "export") or "--json" in club.ok(f"{name} --help")
