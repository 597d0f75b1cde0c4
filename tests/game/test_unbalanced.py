"""Games by their result that have penalties, or scores that do not add up."""

import csv
import shutil

import pytest

from tests.support.club import flat, offered

BALANCED = "result Aki=41200 Ben=32300 Cho=20000 Dee=6500"
SHORT = "result Aki=41200 Ben=32300 Cho=20000 Dee=6000"
SHORTER = "result Aki=41200 Ben=32300 Cho=20000 Dee=5000"
SETTLED = "result Aki=50 Ben=10 Cho=-20 Dee=-40 --points"
RULES = "--rules m-league"
RULING = "ruling result --reason 'nobody remembers'"


def amend(entry):
    return f"amend result '{entry}' --reason recount"


def gaps(club):
    return [finding["gap"] for finding in club.json("audit", exits=club.run("audit").exit_code)["findings"]]


def test_the_refusal_offers_to_take_the_scores_as_given(club):
    assert "500 short" in club.ok(offered(club.refused(f"{SHORT} {RULES}"))[-1])
    assert club.points() == {"Aki": 61.2, "Ben": 12.3, "Cho": -20, "Dee": -54}
    club.ok("verify")


def test_first_place_does_not_make_up_the_gap_under_rounding(club):
    club.ok(f"result Aki=41000 Ben=32000 Cho=20000 Dee=5000 --unbalanced {RULES} --set rounding=half-up")
    assert club.points() == {"Aki": 61, "Ben": 12, "Cho": -20, "Dee": -55}


def test_it_is_open_until_it_is_balanced(club):
    club.ok(f"{SHORT} --unbalanced", "terms --rate 100")
    listed = club.run("audit --all")
    assert listed.exit_code == 1
    assert "The scores add up to 99500, not 100000: 500 short." in flat(listed.output)
    assert "the club's account will bear the gap" in flat(club.refused("settle"))
    club.refused(amend(SHORTER))
    club.ok(amend(BALANCED), "audit --all")
    assert "Only final scores that do not add up" in club.refused(RULING)


def test_a_ruling_covers_the_scores_that_it_was_made_on(club):
    club.ok(f"{SHORT} --unbalanced")
    assert club.json(RULING)["entry"] == 'ruling result --reason "nobody remembers"'
    assert "already ruled" in club.refused(RULING)
    club.ok("reseat ben aki cho dee=Eve --reason seats", "revise --label final --reason label")
    assert "ruled to stand" in club.ok("audit")
    club.ok(amend("result Aki=41200 Ben=32300 Cho=20000 Eve=5000 --unbalanced"))
    assert gaps(club) == [-1500]
    club.ok(RULING, "audit", "verify")
    assert "1500 short" in club.ok("undo")


def test_a_ruling_does_not_pass_to_the_scores_that_an_undo_brings_back(club):
    club.ok(f"{SHORT} --unbalanced", amend(f"{SHORTER} --unbalanced"), RULING, "undo 2")
    assert gaps(club) == [-500]


def test_settled_points_that_do_not_add_up_are_ruled_on_before_the_club_bears_them(club):
    club.ok("result Aki=50 Ben=10 Cho=-20 Dee=-35 --points --unbalanced", "terms --rate 100")
    (finding,) = club.json("audit", exits=1)["findings"]
    assert (finding["text"], finding["gap"]) == ("The points add up to +5.0, not 0.", 5000)
    assert "Game 1: The points add up to +5.0" in club.refused("settle")
    assert "out by +5.0, and were ruled to stand" in club.ok(RULING, "audit")
    club.ok("settle")


def test_settled_points_may_lack_the_sticks_that_the_rules_give_to_nobody(club):
    club.ok("result Aki=50 Ben=10 Cho=-20 Dee=-42 --points --unbalanced --rules wrc-2025", "audit --all")


def test_penalties_follow_their_players_and_outlast_an_amendment(club):
    club.ok(f"{BALANCED} {RULES} --penalty ak=20 --penalty ben=-2.5")
    assert club.points() == {"Aki": 41.2, "Ben": 9.8, "Cho": -20, "Dee": -53.5}
    club.ok(amend(f"{BALANCED} --penalty ben=0 --penalty cho=1"), "reseat ben aki=Eve cho dee --reason seats")
    assert club.points() == {"Eve": 41.2, "Ben": 12.3, "Cho": -21, "Dee": -53.5}


@pytest.mark.parametrize("penalty", ["Eve=5", "Aki=5 --penalty aki=5", "Aki", "Aki=x", "=5"])
def test_a_penalty_that_is_not_one_players_is_refused(club, penalty):
    club.refused(f"{BALANCED} --penalty {penalty}")


def test_a_penalty_shows_on_settled_points_and_in_the_csv(club):
    assert "1st Aki +50.0 -45.0 +5.0" in flat(club.ok(f"{SETTLED} --penalty aki=45"))
    club.ok(f"{BALANCED} --penalty ben=20", "export games.csv")
    rows = csv.DictReader(club.path.with_name("games.csv").read_text("utf-8-sig").splitlines())
    assert [float(row["penalty"]) for row in rows] == [-45, 0, 0, 0, 0, -20, 0, 0]


@pytest.mark.parametrize("name", ["games.sheet", "games.jsonl"])
def test_exports_carry_all_of_it(club, name):
    club.ok(f"{SHORT} {RULES} --unbalanced --penalty aki=20 --penalty ben=5")
    club.ok(amend(f"{SHORTER} --unbalanced --penalty ben=0"), RULING, f"export {name}")
    other = club.beside("other.db")
    other.ok(f"import {name}", "verify", "audit --all")
    assert other.points() == {"Aki": 41.2, "Ben": 12.3, "Cho": -20, "Dee": -55}


@pytest.mark.parametrize(("theirs", "still_open"), [(RULING, []), (amend(f"{SHORTER} --unbalanced"), [-1500])])
def test_a_ruling_is_merged(club, theirs, still_open):
    club.ok(f"{SHORT} --unbalanced")
    other = club.beside("other.db")
    shutil.copy(club.path, other.path)
    club.ok(RULING, "export mine.jsonl")
    other.ok(theirs, "export theirs.jsonl")
    club.ok("import theirs.jsonl", "verify", "history")
    other.ok("import mine.jsonl", "verify", "history")
    third = club.beside("third.db")
    club.ok("export merged.sheet")
    third.ok("import merged.sheet")
    assert gaps(club) == gaps(other) == gaps(third) == still_open
