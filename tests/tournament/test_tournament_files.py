"""Friendlies, substitutes and tournaments in files, and one tournament on two laptops."""

import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook

from ledger.files.entry_list import read_entry_list
from tests.support import cup
from tests.support.club import flat

SEASON = "season all 2020-01-01 2099-12-31"
CUP = "--tournament cup"
IN_A_TABLE = ("friendly", "tournament", "round", "table", "points", "places", "scores")
MINE_IS_KEPT, THEIRS_IS_KEPT = ("aaaaaaaa", "bbbbbbbb"), ("bbbbbbbb", "aaaaaaaa")  # ids of two copies of a game


@pytest.fixture
@cup.built_once
def mixed(club):
    """A tournament's table with an absent player and one with a fill-in, a friendly, and a club game."""
    cup.set_up(club, "Aki Ben Cho Dee Eve Fay Gen")
    club.ok("tournament seat cup --fill-in Hal --table Aki,Ben,Cho,Dee --table Eve,Fay,Gen,Hal")
    club.ok(cup.table("Aki Ben Cho Dee", "--substitute aki=Ida"), f"new {CUP} --table 2")
    club.ok("ron eve mangan --from hal", "time --more-hands 0", "transfer 3000 --from gen --to fay --reason x", "draw")
    club.ok(cup.result("Aki Ben Cho Dee", "--rules ema-2025 --friendly --date 2025-03-01"))
    club.ok("new Ben Aki Cho Dee --rules ema-2025 --set substitute=-6", "substitute dee Ida")
    club.ok("substitute ben Jun", "substitute ben ben", "ron ben 1/30 --from ida", "end")
    club.ok("terms --rate 1", SEASON)
    return club


def standings(club, options=""):
    return club.json(f"standings {options}")


def nothing_new(club, name):
    report = club.json(f"import {name}")
    assert (report["added"], report["grown"], report["changed"], report["club_events"]) == ([], [], [], 0)


@pytest.mark.parametrize("name", ["all.sheet", "all.jsonl", "all.csv", "all.xlsx"])
def test_a_round_trip(mixed, name):
    other = mixed.beside("other.db")
    mixed.ok(f"export {name}")
    other.ok(f"import {name}", "verify")
    if name != "all.jsonl":
        other.ok("terms --rate 1", SEASON)
    assert other.points("--season all") == {"Ben": 16.5, "Aki": 0, "Cho": 0, "Dee": -6}
    points, dues = other.points(), cup.dues(other)
    assert (points["Aki"], points.get("Hal"), dues["Aki"]) == (-3, None, 27)
    assert dues == cup.dues(mixed)
    assert standings(other) == standings(mixed)
    for copy, game in zip(other.games(), mixed.games(), strict=True):
        facts = game if name in ("all.sheet", "all.jsonl") else IN_A_TABLE
        assert [copy[fact] for fact in facts] == [game[fact] for fact in facts]
    nothing_new(mixed, name)
    nothing_new(other, name)


@pytest.mark.parametrize(
    ("setting", "figures"),
    [
        ("usual", "Aki=42000 Ben=33000 Cho=27000 Dee=18000 --chombo aki"),
        ("seat", "Aki=42000 Ben=33000 Cho=27000 Dee=18000"),
        ("0", "Aki=42000 Ben=33000 Cho=27000 Dee=18000"),
        ("-45.5", "Aki=27 Ben=8 Cho=-8 Dee=-27 --points"),
    ],
)
def test_a_table_keeps_its_rule_for_the_absent(club, setting, figures):
    cup.set_up(club, options=f"--set substitute={setting} --set uma=30,10,-10,-30")
    club.ok(cup.ROUND_1, f"result {figures} {CUP} --substitute aki=Ida", "export r.csv")
    other = club.beside("other.db")
    other.ok("import r.csv")
    assert standings(other)["players"] == standings(club)["players"]
    nothing_new(club, "r.csv")


def test_the_new_columns_come_last(mixed):
    mixed.ok("export r.csv")
    rows = [line.split(",") for line in Path("r.csv").read_text(encoding="utf-8-sig").splitlines()]
    assert ",".join(rows[0][12:21]) == "points,tenbou id,friendly,tournament,round,table,fill-in,substitute,seat points"
    assert [rows[1][12], *rows[1][14:21]] == ["-30.0", "", "cup", "1", "1", "", "Ida", "27.0"]
    assert rows[8][14:21] == ["", "cup", "1", "2", "yes", "", ""]
    assert rows[9][14:21] == ["yes", "", "", "", "", "", ""]
    nothing_new(mixed, mixed.file("old.csv", "\n".join(",".join(row[:14]) for row in [rows[0], *rows[5:13]])))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(",cup,1,1,", ",cup,,1,", "round and its table"), (",Ida,27.0", ",,27.0", "substitute"), ("Ida", "Ben", "seat")],
)
def test_a_spoilt_export(mixed, old, new, cause):
    mixed.ok("export r.csv")
    mixed.file("bad.csv", Path("r.csv").read_text(encoding="utf-8").replace(old, new))
    assert cause in mixed.beside("other.db").refused("import bad.csv")


BY_COLUMNS, BY_ROWS = (
    "date,Aki,Ben,Cho,Dee,friendly\n2025-03-01,27,8,-8,-27,{}\n2025-03-08,-20,20,5,-5,no",
    "date,game,player,points,friendly\n2025-03-01,1,Aki,27,{}\n,,Ben,8\n,,Cho,-8\n,,Dee,-27\n"
    "2025-03-08,2,Aki,-20\n,,Ben,20\n,,Cho,5\n,,Dee,-5",
)


@pytest.mark.parametrize(("sheet", "mark"), [(BY_COLUMNS, "1"), (BY_COLUMNS, "○"), (BY_ROWS, "yes"), (BY_ROWS, "TRUE")])
def test_a_clubs_own_sheet_marks_friendlies(club, sheet, mark):
    club.ok(f"import {club.file('own.csv', sheet.format(mark))}", SEASON)
    assert club.points("--season all") == {"Aki": -20, "Ben": 20, "Cho": 5, "Dee": -5}
    club.file("own.csv", sheet.format(""))
    assert len(club.json("import own.csv")["changed"]) == 1
    club.ok("import own.csv --prefer theirs")
    assert club.points("--season all")["Aki"] == 7
    assert "neither yes nor no" in club.refused(f"import {club.file('own.csv', sheet.format('maybe'))}")


def test_a_clubs_own_tournament_column_places_no_game(club):
    rows = [f"cup,3,2,{line}" for line in ("Aki,27", "Ben,8", "Cho,-8", "Dee,-27")]
    club.file("own.csv", "\n".join(["tournament,round,table,player,points", *rows]))
    club.ok("import own.csv")
    assert [(game["tournament"], game["label"]) for game in club.games()] == [(None, "3 2")]


@pytest.mark.parametrize("period", [CUP, "--season all"])
def test_part_of_a_ledger_as_json_lines(mixed, period):
    mixed.ok("members rename ben Tom", f"export part.jsonl {period}", "export all.jsonl")
    nothing_new(mixed, "part.jsonl")
    other = mixed.beside("other.db")
    assert ("no tournament cup" in flat(other.ok("import part.jsonl"))) == (period == CUP)
    other.ok("verify", "terms --rate 1")
    assert bool(cup.dues(other)) == (period != CUP)
    other.ok("import all.jsonl", "verify")
    assert standings(other, CUP) == standings(mixed, CUP)
    assert cup.dues(other) == cup.dues(mixed)


@pytest.mark.parametrize("name", ["part.jsonl", "part.sheet", "part.csv"])
def test_games_do_not_enter_a_tournament_that_is_seated_otherwise(mixed, name):
    mixed.ok(f"export {name} {CUP}")
    other = mixed.beside("other.db")
    cup.set_up(other)
    other.ok(cup.ROUND_2)
    assert "the seating has to agree" in flat(other.refused(f"import {name}"))


def test_an_id_keeps_the_zeros_that_its_cell_shows(tmp_path):
    book = Workbook()
    for row in (("Name", "EMA"), ("Aki", 4090012), ("Ben", 4090013), ("Cho", None)):
        book.active.append(row)
    book.active["B2"].number_format = "00000000"
    book.save(tmp_path / "players.xlsx")
    assert [entrant.id or "" for entrant in read_entry_list(tmp_path / "players.xlsx")] == ["04090012", "4090013", ""]


@pytest.fixture
@cup.built_once
def seated(club):
    cup.set_up(club)
    club.ok(cup.ROUND_1, SEASON)
    return club


@pytest.fixture
def laptops(seated):
    return seated, copy_of(seated)


def copy_of(club):
    other = club.beside("other.db")
    shutil.copy(club.path, other.path)
    return other


def offer(laptop):
    laptop.ok("export theirs.jsonl --force")
    return "import theirs.jsonl"


def merge(mine, theirs, options="", period=CUP):
    """There and back, after which the two agree."""
    mine.ok(f"{offer(theirs)} {options}", "verify")
    theirs.ok(offer(mine))
    points = mine.points(period)
    assert theirs.points(period) == points
    return points


def test_other_tables(laptops):
    mine, theirs = laptops
    mine.ok(cup.table("Aki Ben Cho Dee"))
    theirs.ok(cup.table("Hal Gen Fay Eve"))
    assert merge(mine, theirs) == dict(zip(cup.EIGHT.split(), (27, 8, -8, -27, -27, -8, 8, 27), strict=True))


@pytest.mark.parametrize("options", ["", "--date 2025-03-01"])
def test_the_same_table_alike(laptops, options):
    mine, theirs = laptops
    mine.ok(cup.table("Aki Ben Cho Dee"))
    theirs.ok(cup.table("Aki Ben Cho Dee", options))
    assert merge(mine, theirs, "--prefer theirs" if "--date" in options else "")["Aki"] == 27


@pytest.mark.parametrize(
    ("ids", "players", "options", "side", "aki"),
    [
        (MINE_IS_KEPT, "Ben Aki Cho Dee", "", "mine", 27),
        (MINE_IS_KEPT, "Ben Aki Cho Dee", "", "theirs", 8),
        (THEIRS_IS_KEPT, "Aki Ben Cho Dee", "--substitute aki=Ida", "mine", 27),
        (MINE_IS_KEPT, "Aki Ben Cho Dee", "--substitute aki=Ida", "theirs", -30),
        (THEIRS_IS_KEPT, "Aki Ben Cho Dee", "--chombo aki", "theirs", 7),
    ],
)
def test_the_same_table_differently(laptops, ids, players, options, side, aki):
    mine, theirs = laptops
    mine.sheet(cup.table("Aki Ben Cho Dee", f"--round 1 --table 1 --id {ids[0]}"))
    theirs.sheet(cup.table(players, f"--round 1 --table 1 --id {ids[1]} {options}"))
    assert "--prefer mine or --prefer theirs" in flat(mine.refused(offer(theirs)))
    assert merge(mine, theirs, f"--prefer {side}")["Aki"] == aki


def test_a_table_that_is_open_on_one_laptop(laptops):
    mine, theirs = laptops
    mine.ok(f"new {CUP} --table 1")
    theirs.ok(cup.table("Aki Ben Cho Dee"))
    assert "open, 0 hands" in flat(mine.refused(f"{offer(theirs)} --keep-both"))
    assert merge(mine, theirs, "--prefer theirs")["Aki"] == 27


def test_a_substitute_on_one_laptop_and_a_hand_on_the_other(club):
    cup.set_up(club)
    club.ok(cup.ROUND_1, SEASON, f"new {CUP} --table 1")
    theirs = copy_of(club)
    club.ok("substitute aki Ida")
    theirs.ok("ron ben mangan --from aki", "end")
    points = merge(club, theirs)
    assert (points["Aki"], points["Ben"]) == (-30, 23)


@pytest.mark.parametrize(("side", "players"), [("mine", "Aki Ben Cho Dee"), ("theirs", "Aki Ben Cho Eve")])
def test_other_seatings(laptops, side, players):
    mine, theirs = laptops
    theirs.ok("tournament swap cup dee eve")
    mine.ok("tournament swap cup gen hal")
    assert "round 1" in mine.refused(offer(theirs)).lower()
    merge(mine, theirs, f"--prefer {side}")
    mine.ok(cup.table(players))


def test_a_seating_does_not_change_under_a_game(laptops):
    mine, theirs = laptops
    theirs.ok("tournament swap cup dee eve")
    mine.ok(cup.table("Aki Ben Cho Dee"))
    assert "the seating has to agree" in flat(mine.refused(f"{offer(theirs)} --prefer theirs"))


@pytest.mark.parametrize(("round_", "aki"), [(1, -10), (2, -20)])
def test_the_same_penalty_counts_once(club, round_, aki):
    cup.set_up(club)
    club.ok(SEASON, cup.ROUND_1, f"{cup.ROUND_2} --anyway")
    theirs = copy_of(club)
    club.ok(f"penalty aki 10 {CUP} --round 1 --reason late")
    theirs.ok(f"penalty aki 10 {CUP} --round {round_} --reason late")
    assert merge(club, theirs)["Aki"] == aki


@pytest.mark.parametrize(("ids", "side", "aki"), [(THEIRS_IS_KEPT, "mine", 27), (MINE_IS_KEPT, "theirs", None)])
def test_a_friendly_on_one_side_only(laptops, ids, side, aki):
    mine, theirs = laptops
    mine.sheet(cup.result("Aki Ben Cho Eve", f"--rules ema-2025 --id {ids[0]}"))
    theirs.sheet(cup.result("Aki Ben Cho Eve", f"--rules ema-2025 --id {ids[1]} --friendly"))
    assert "friendly" in mine.refused(offer(theirs))
    assert merge(mine, theirs, f"--prefer {side}", "--season all").get("Aki") == aki
    assert mine.points()["Aki"] == 27


def test_a_game_made_a_friendly_on_one_side(club):
    cup.set_up(club)
    club.ok(SEASON, cup.result("Aki Ben Cho Eve", "--rules ema-2025"))
    theirs = copy_of(club)
    theirs.ok("revise --friendly --reason agreed")
    club.ok("revise --label final --reason forgotten")
    assert merge(club, theirs, period="--season all") == {}
