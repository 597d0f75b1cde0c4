import re

import pytest
from freezegun import freeze_time

from tests.support.club import SAMPLE, flat, offered


@pytest.fixture
def game(table):
    table.ok("riichi ben", "ron ben 3/30 --from cho", "tsumo ben 2/40", "draw aki")
    return table


def positions(club):
    return [(hand["round"], hand["honba"], hand["dealer"]) for hand in club.json("log")["hands"]]


def test_an_amendment_flows_into_later_hands(game):
    shown = flat(game.ok("amend E1 'ron aki 3/30 --from cho' --reason 'wrong winner'"))
    assert positions(game) == [("E1", 0, "Aki"), ("E1", 1, "Aki"), ("E2", 0, "Ben")]
    assert game.scores() == [33400, 26000, 17400, 23200]  # Ben's riichi stays, and Aki takes the stick
    assert "2 was E2 tsumo by Ben" in shown
    assert "2 now E1-1 tsumo by Ben" in shown
    assert "Aki 26700 33400 +6700" in shown
    assert re.search('How it was entered.* Kim ron Ben 3/30.* Kim amend 1 .*"wrong winner"', flat(game.ok("explain 1")))


def test_amending_the_riichi(game):
    game.ok("amend 1 'ron ben 3/30 --from cho' --riichi aki,dee --reason x")
    assert game.json("log")["hands"][0]["scores"] == [24000, 30900, 21100, 24000]
    game.ok("amend 1 'ron ben 3/30 --from cho --riichi none' --reason x")
    assert game.json("log")["hands"][0]["riichi"] == []


def test_insert_and_void_number_hands_as_the_log_stands(game):
    game.ok("riichi dee", "insert 4 'abort four-winds' --reason x", "insert 1 'draw' --reason x", "void 2 --reason x")
    assert [hand["entry"] for hand in game.json("log")["hands"]] == [
        "draw",
        "tsumo Ben 2/40",
        "draw Aki",
        "abort four-winds",
    ]
    assert (game.json("log")["riichi"], game.json("log")["next"]["sticks"]) == (["Dee"], 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("void 4 --reason x", "has 3 hands"),
        ("void E2 --reason x", "could be hand 2 (E2-0) or 3 (E2-1)"),
        ("void first --reason x", "not a hand"),
        ("void 1", "needs --reason"),
        ("amend 1 'riichi aki' --reason x", "ron, tsumo, draw"),
        ("amend 1 'ron ben 4000 --from aki' --reason x", "nearest is 3900"),
        ("amend 1 draw --reason x", "Ben declared riichi"),
        (
            "amend 1 'ron ben yakuman --from cho' --reason x",
            "Hand 2 (E2) would become impossible. The game is over: Cho",
        ),
        ("revise --rules tenhou-3p --reason x", "seat 3 players"),
        ("reseat aki ben cho eve --reason x", "'eve' is not at the table"),
        ("reseat aki=Ben --reason x", "two seats"),
        ("undo 3", "Other entries follow entry 3"),
    ],
)
def test_refusals(game, line, cause):
    assert cause in game.refused(line)


def test_the_way_out_for_a_stranger_in_a_seat_order(game):
    (line,) = offered(game.refused("reseat aki ben cho eve --reason x"))
    game.ok(line)
    assert game.json("log")["players"][:3] == ["Aki", "Ben", "Cho"]
    assert game.json("log")["players"][3].lower() == "eve"


def test_the_way_out_for_undoing_an_earlier_hand(game):
    (line,) = offered(game.refused("undo 3"))
    assert line == "void 1 --reason ... --as-of 5 --game 1"
    game.ok(line.replace("...", "x"))
    assert [hand["entry"] for hand in game.json("log")["hands"]] == ["tsumo Ben 2/40", "draw Aki"]


def test_a_game_reopens_and_finishes(club):
    club.ok(["import", SAMPLE], "void 9 --reason 'not played yet'")
    assert (club.points(), club.json("log")["next"]["round"]) == ({}, "S4")
    club.ok("insert 9 'ron ben mangan --from aki' --reason found")
    assert club.points() == {"Ben": 57.9, "Dee": 2.4, "Cho": -18.6, "Aki": -41.7}
    club.ok("void game --reason 'practice game'")
    assert (club.points(), club.games(), club.json("games --all")["state"]) == ({}, [], "void")
    assert "void" in club.refused("void 1 --reason x")
    club.ok("undo", "undo", "undo", "verify")
    assert club.points()["Aki"] == 54.3


def test_called_points_stay_as_called(table):
    table.ok("ron cho 1/30 --from dee", "tsumo aki 1000/2000", "amend 1 'ron aki 1/30 --from dee' --reason x")
    assert table.scores() == [30800, 22900, 23900, 22400]  # Ben paid the 2000, and now there is a honba
    assert [(finding["kind"], finding["hand"]) for finding in table.json("audit", exits=1)["findings"]] == [
        ("misfit", 2)
    ]
    table.ok("amend 2 'tsumo aki 3/30' --reason x", "audit")


def test_tiles_are_read_again(table):
    table.ok("ron cho 1/30 --from dee", "ron ben 123p33678s11z+1z,chi:567p --from aki")
    preview = table.ok("void 1 --reason x --dry-run")
    assert "read again: 1 han 30 fu (round-wind), was 2 han 30 fu" in flat(preview)
    assert len(table.json("log")["hands"]) == 2
    assert "no yaku" in table.refused("insert 2 'resume S1' --reason x")
    table.ok("void 1 --reason x")
    assert table.scores() == [24000, 26000, 25000, 25000]


def test_reseating(game):
    game.ok("reseat ben aki cho dee=Eve --reason x")
    assert (game.json("log")["players"], game.scores()) == (["Ben", "Aki", "Cho", "Eve"], [34000, 26600, 16800, 22600])
    game.ok("reseat ben=Aki aki=Ben --reason 'names mixed up'", "riichi eve")
    assert (game.json("log")["players"][0], game.scores()[0]) == ("Aki", 34000)
    ways = offered(game.refused("undo 6"))
    assert ways == ["undo 7 --game 1", "undo 6 --game 1", "history --game 1"]
    undo_later, retry, history = ways
    game.ok(undo_later, history)
    ways = offered(game.refused(retry))  # Eve's riichi is in the way too
    assert ways == ["undo 8 --game 1", "undo 6 --game 1"]
    game.ok(*ways)
    assert game.json("log")["players"] == ["Aki", "Ben", "Cho", "Dee"]


def test_changing_the_rules_and_the_date(game):
    game.ok("end", "revise --rules ema-2016 --date 2025-03-01 --label final --guest dee --reason x")
    assert game.points("--date 2025-03-01 --no-guests") == {"Ben": 21.8, "Aki": 6.7, "Cho": -21.2}


def test_any_correction_can_be_undone_and_the_undo_too(game):
    game.ok("amend 2 'tsumo ben 3/40' --reason x", "ron dee 1/30 --from aki")
    amended = game.scores()
    game.ok("undo 6")
    assert game.scores() == [25100, 31800, 18800, 24300]
    assert "already undone" in game.refused("undo 6")
    game.ok("undo 8")
    assert game.scores() == amended
    game.ok("insert 1 draw --reason x", "amend 1 'draw aki' --reason x")
    ways = offered(game.refused("undo 10"))
    assert ways == ["undo 11 --game 1", "undo 10 --game 1", "history --game 1"]
    game.ok(*ways)
    assert game.scores() == amended


def test_history_and_as_of(club, zone):
    zone("UTC")
    with freeze_time("2025-01-09 20:00"):
        club.ok("new Aki Ben Cho Dee", "ron ben 3/30 --from cho", "end")
    with freeze_time("2025-01-30 10:00"):
        (amendment,) = offered(club.refused("amend 1 'ron cho 3/30 --from ben' --reason 'wrong way round'"))
        assert amendment.endswith("--game 1")  # nobody has written to the game for three weeks
        club.ok(f"--by Dee {amendment}", "penalty aki 5 --reason late")
    assert club.json("history")["entries"][3] == {
        "id": "1.4",
        "at": "2025-01-30T10:00:00Z",
        "day": "2025-01-30",
        "author": "Dee",
        "entry": 'amend 1 "ron Cho 3/30 --from Ben" --reason "wrong way round"',
        "undone": False,
    }
    assert club.json("history")["entries"][1]["entry"] == "ron Ben 3/30 --from Cho"
    assert club.points() == {"Cho": 38.9, "Aki": 0.0, "Dee": -15.0, "Ben": -28.9}
    for then in ("1.3", "2025-01-09", "'2025-01-30 09:59'", "2025-01-30T18:00+09:00"):
        assert club.points(f"--as-of {then}") == {"Ben": 38.9, "Aki": 5.0, "Dee": -15.0, "Cho": -28.9}
    assert (club.points("--as-of 1.2"), club.json("log --as-of 1.1")["hands"]) == ({}, [])
    assert re.search("no game yet.*the right ledger and time", flat(club.refused("log --as-of 2024-12-31")))
    assert "no entry 1.9" in club.refused("log --as-of 1.9")


def test_a_game_by_its_result_is_corrected_the_same_way(club):
    club.ok("result Aki=40000 Ben=30000 Cho=20000 Dee=10000")
    assert "amend result" in club.refused("riichi aki")
    club.ok("amend result 'result aki=30000 ben=39000 cho=20000 dee=10000 --sticks 1' --reason swapped")
    assert club.points() == {"Ben": 50.0, "Aki": 10.0, "Cho": -20.0, "Dee": -40.0}
    club.ok("reseat dee=Eve --reason x", "revise --rules m-league --reason x")
    assert club.points() == {"Ben": 60.0, "Aki": 10.0, "Cho": -20.0, "Eve": -50.0}
    club.ok("undo", "undo", "undo", "undo", "verify")
    assert club.points() == {}
