"""Substitutes, the signal for time, and a chombo in a game that is entered by its result."""

import csv
from pathlib import Path

import pytest

from tests.support import cup
from tests.support.club import flat, offered

NEW = "new Aki Ben Cho Dee --rules ema-2025"
RESULT = "result Aki=42000 Ben=33000 Cho=27000 Dee=18000 --rules ema-2025"


@pytest.fixture
@cup.built_once
def relieved(club):
    """Dee wins hand 1, and Eve hand 2 in her seat. It ends 22000, 30000, 22000, 46000 if no more is won."""
    club.ok(NEW, "ron dee mangan --from aki", "substitute dee Eve", "ron eve mangan --from cho")
    return club


def substitutes(club):
    return [tuple(row.values()) for row in club.json("log")["substitutes"]]


def wins(club, player):
    """Return the hands that a player won, and how many they played."""
    (record,) = club.json(f"stats {player}")["tables"]
    hands = max(measure["of"] for name, measure in record["measures"].items() if "win" in name)
    return [hand["hand"] for hand in record["best_hands"]], hands


def test_a_club_game_keeps_the_seats_result(relieved):
    relieved.ok("terms --rate 1", "end", "verify")
    assert relieved.points() == cup.dues(relieved) == {"Dee": 31, "Ben": 5, "Aki": -18, "Cho": -18}
    assert (wins(relieved, "dee"), wins(relieved, "eve")) == (([1], 1), ([2], 1))
    assert relieved.json("stats eve")["tables"][0]["games"] == 0


def test_the_views_say_who_played(relieved):
    assert "Eve" in relieved.ok("status")
    assert "ron by Eve" in flat(relieved.ok("log"))
    assert "Eve" not in relieved.ok("explain 1").split("\n", 2)[2]
    assert "Eve" in relieved.ok("explain 2")
    relieved.ok("export hands.csv --table hands")
    with Path("hands.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["player"], row["entry"]) for row in csv.DictReader(file)]
    assert rows[3::4] == [("Dee", "ron Dee mangan --from Aki"), ("Eve", "ron Eve mangan --from Cho")]


def test_the_player_comes_back(relieved):
    relieved.ok("substitute dee dee", "ron dee 1/30 --from ben", "end")
    assert substitutes(relieved) == [("Dee", "Eve", 2), ("Dee", "Dee", 3)]
    assert (wins(relieved, "dee"), wins(relieved, "eve")) == (([1, 3], 2), ([2], 1))


def test_from_an_earlier_hand(club):
    club.ok(NEW, "ron dee mangan --from aki", "ron dee mangan --from cho", "end", "substitute dee Eve --from-hand 2")
    assert wins(club, "eve") == ([2], 1)
    assert "no hand 9" in club.refused("substitute dee Fay --from-hand 9 --game 1")


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ('amend 2 "ron eve haneman --from cho" --reason x', [("Dee", "Eve", 2)]),
        ('insert 1 "draw" --reason x', [("Dee", "Eve", 3)]),
        ('insert 2 "ron dee 1/30 --from aki" --reason x', [("Dee", "Eve", 3)]),
        ('insert 3 "draw" --reason x', [("Dee", "Eve", 2)]),
        ("void 1 --reason x", [("Dee", "Eve", 1)]),
        ("void 2 --reason x", [("Dee", "Eve", 2)]),
        ("undo 3", []),
        ("reseat ben aki dee cho --reason x", [("Dee", "Eve", 2)]),
        ("reseat ben aki eve cho --reason x", [("Dee", "Eve", 2)]),
        ("reseat dee=Fay --reason x", [("Fay", "Eve", 2)]),
    ],
)
def test_corrections_leave_the_substitute_their_hands(relieved, correction, expected):
    relieved.ok(correction)
    assert substitutes(relieved) == expected


def test_corrections_and_substitutes_in_a_scoresheet(relieved):
    relieved.ok('insert 1 "draw" --reason x', "reseat dee=Fay --reason x", "substitute fay fay", "void 2 --reason x")
    assert substitutes(relieved) == [("Fay", "Eve", 2), ("Fay", "Fay", 3)]
    relieved.ok("end", "verify", "export all.sheet")
    other = relieved.beside("other.db")
    other.ok("import all.sheet")
    assert other.games() == relieved.games()


def test_a_renamed_substitute(relieved):
    relieved.ok("members rename eve Evelyn", "ron evelyn 1/30 --from ben", "end")
    assert wins(relieved, "evelyn") == ([2, 3], 2)
    assert "substitute Dee Evelyn" in relieved.ok("export -")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("substitute aki ben", "another seat"),
        ("substitute aki eve", "another seat"),
        ("substitute dee eve", "has that seat already"),
        ("reseat aki=Eve --reason x", "Eve"),
        ("members merge eve aki", "Eve"),
    ],
)
def test_nobody_has_two_seats(relieved, line, cause):
    assert cause in relieved.refused(line)


def test_an_audit_after_a_count(relieved):
    relieved.run("count aki=22000 ben=30000 cho=18000 eve=50000")
    audit = relieved.run("audit").output
    for sentence in ("Eve 50000 46000 +4000", "Eve's ron was paid", "Eve owes Cho 4000", "Was Eve's hand"):
        assert sentence in flat(audit)
    relieved.ok(offered(audit)[0].replace(" --repay", ""))
    assert "Eve owes Cho 4000" in relieved.run("audit").output
    relieved.ok("ruling 2 --stands --reason x", "audit")
    assert relieved.scores() == [22000, 30000, 18000, 50000]


@pytest.mark.parametrize(
    ("setting", "aki", "club_due"), [("usual", 27, None), ("seat", 27, None), ("-20", -20, 47), ("0", 0, 27)]
)
def test_the_setting_in_a_club_game(club, setting, aki, club_due):
    club.ok("terms --rate 1", f"{RESULT} --substitute aki=Eve --set substitute={setting}")
    assert club.points() == {"Aki": aki, "Ben": 8, "Cho": -8, "Dee": -27}
    dues = cup.dues(club)
    assert [due for name, due in dues.items() if name not in ("Aki", "Ben", "Cho", "Dee")] == (
        [club_due] if club_due else []
    )


@pytest.mark.parametrize(
    ("options", "aki"), [("", -30), ("--set substitute=seat", 27), ("--set substitute=-45.5", -45.5)]
)
def test_the_absent_player_in_a_tournament(club, options, aki):
    cup.set_up(club, options=options)
    club.ok(cup.ROUND_1, cup.table("Ida Ben Cho Dee", "--substitute aki=Ida"), "verify")
    points = club.points("--tournament cup")
    assert [points[name] for name in ("Aki", "Ben", "Cho", "Dee")] == [aki, 8, -8, -27]
    assert "Ida" not in points


def test_a_fixed_result_is_last_and_not_rated(club):
    cup.set_up(club)
    club.ok(cup.ROUND_1, "new --tournament cup --table 1", "ron aki mangan --from ben", "substitute aki Ida", "end")
    assert club.points("--tournament cup")["Aki"] == -30
    assert club.json("stats aki")["tables"][0]["places"] == [0, 0, 0, 1]
    assert club.json("stats aki")["tables"][0]["rating"] == 1500
    assert wins(club, "aki") == ([1], 1)
    assert "absent, with a fixed result" in flat(club.ok("explain aki --tournament cup"))
    assert club.json("standings --tournament cup")["imbalance"] == {"absent players' fixed results": -57}
    club.ok("substitute aki aki --game 1")
    assert club.points("--tournament cup")["Aki"] == 27


@pytest.mark.parametrize(("line", "hands"), [("time --more-hands 0", 1), ("time --more-hands 1", 2)])
def test_time_ends_the_game(club, line, hands):
    club.ok(NEW, "draw aki", line)
    for left in range(hands, 0, -1):
        assert club.json("log")["hands_left"] == left
        club.ok("draw aki")
    assert club.json("log")["finished"]
    club.ok("undo")
    assert club.json("log")["hands_left"] == 1


@pytest.mark.parametrize(("rules", "hands"), [("ema-2025", 2), ("wrc-2025", 1), ("jpml-a", 1)])
def test_time_follows_the_rules(club, rules, hands):
    club.ok(f"new Aki Ben Cho Dee --rules {rules}", "time", "riichi dee")
    assert club.json("log")["hands_left"] == hands
    assert "already" in club.refused("time")


@pytest.mark.parametrize(
    ("scores", "options", "points"),
    [
        ("Aki=42000 Ben=33000", "--chombo aki", [7, 8, -8, -27]),
        ("Aki=42000 Ben=33000", "--chombo aki --chombo aki --chombo dee", [-13, 8, -8, -47]),
        ("Aki=42000 Ben=33000", "--chombo aki --set chombo=score", [-13, 18, 2, -27]),
        ("Aki=22000 Ben=33000", "--chombo aki --set chombo=score", [-13, 18, 2, -27]),
        ("Aki=42000 Ben=33000", "--chombo aki --penalty aki=2", [5, 8, -8, -27]),
    ],
)
def test_a_chombo_in_a_result(club, scores, options, points):
    club.ok(f"result {scores} Cho=27000 Dee=18000 --rules ema-2025 {options}", "audit")
    assert club.json("log")["points"] == points


@pytest.mark.parametrize("name", ["all.sheet", "all.csv"])
def test_a_chombo_in_a_file(club, name):
    club.ok(f"{RESULT} --chombo aki", f"{RESULT} --chombo aki --set chombo=score --again", f"export {name}")
    other = club.beside("other.db")
    other.ok(f"import {name}")
    assert [game["points"] for game in other.games()] == [[7, 8, -8, -27], [-13, 18, 2, -27]]
    assert club.json(f"import {name}")["changed"] == []


def test_a_chombo_that_was_paid_at_the_table(club):
    refusal = club.refused(f"{RESULT} --set chombo=mangan --chombo aki")
    assert "paid at the table" in refusal
    club.ok(offered(refusal)[0])
    assert club.json("log")["points"] == [27, 8, -8, -27]


def test_a_chombo_stays_until_it_is_taken_out(club):
    club.ok(f"{RESULT} --chombo aki", 'amend result "result aki=43000 ben=32000 cho=27000 dee=18000" --reason x')
    assert club.json("log")["points"] == [8, 7, -8, -27]
    club.ok('amend result "result aki=43000 ben=32000 cho=27000 dee=18000 --chombo none" --reason x')
    assert club.json("log")["points"] == [28, 7, -8, -27]
