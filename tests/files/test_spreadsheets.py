import datetime
import zipfile
from io import BytesIO

import pytest

from tests.support.spreadsheets import (
    COLUMNS,
    FORMS,
    PER_GAME,
    PER_PLAYER,
    POINTS,
    imported,
    workbook,
)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_games(club, form):
    imported(club, FORMS[form])
    assert club.points() == POINTS
    assert [game["date"] for game in club.games()] in (["2025-01-05", "2025-01-19"], ["2025-01-19", "2025-01-05"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_encodings(club, encoding):
    imported(club, FORMS["japanese"].replace("\n", "\r\n"), encoding=encoding)
    assert club.points() == POINTS


def test_western_and_other_encodings(club):
    imported(club, COLUMNS.replace("佐藤", "Zoë"), encoding="cp1252")
    imported(club, COLUMNS.replace("佐藤", "Дима"), "--encoding cp1251 --again", "cp1251")
    assert (club.points()["Zoë"], club.points()["Дима"]) == (64.3, 64.3)
    assert "no encoding" in club.refused("import results --encoding klingon")


def test_a_player_or_a_label_that_looks_like_a_total_is_still_a_game(club):
    shown = imported(club, "label,E,pts,S,pts,W,pts\nTotal war,Sum,10,Mean,0,X,-10\nTotal,,10,,0,,-10\n")
    assert (club.points(), "Passed over as totals or notes: line 3." in shown) == (
        {"Sum": 10, "Mean": 0, "X": -10},
        True,
    )


def test_settled_points_are_kept_as_given(club):
    imported(club, COLUMNS, "--rules wrc-2025")
    assert (club.games()[0]["scores"], club.games()[0]["points"]) == (None, [51.2, 12.3, -20, -43.5])


def test_scores_beside_points(club):
    rows = "name,score,points\nAki,40000,{}\nBen,30000,10\nCho,20000,-20\nDee,10000,{}\n"
    imported(club, rows.format(50, -40) + rows.format(60, -50).split("\n", 1)[1])
    assert [(game["scores"], game["points"][0]) for game in club.games()] == [
        ([40000, 30000, 20000, 10000], 50),
        (None, 60),
    ]


def test_three_players_and_leftover_sticks(club):
    imported(
        club, "E,Score,S,Score,W,Score,N,Score,Sticks\nA,50000,B,35000,C,20000\nA,40000,B,30000,C,20000,D,9000,1\n"
    )
    assert [game["points"] for game in club.games()] == [[45, -5, -40], [51, 10, -20, -41]]
    assert "results:2: This game has 3 players" in club.refused("import results --rules m-league")


def test_a_row_can_name_its_rules(club):
    rows = "Rules,Aki,Ben,Cho,Dee\nM-League,40000,30000,20000,10000\nours,40000,30000,20000,10000\n"
    assert "results:3: There is no preset 'ours'" in club.refused(f"import {club.file('results', rows)}")
    imported(club, rows.replace("ours", ""))
    assert [game["points"][0] for game in club.games()] == [60, 50]


def test_xlsx(club):
    day = datetime.datetime
    rows = [
        ["Results"],
        [],
        ["Date", "Aki", "佐藤", "Cho", "Dee", "Eve"],
        [day(2025, 1, 5), 51.2, 12.299999999999997, -20, -43.5],
    ]
    rows += [[day(2025, 1, 19), -20.5, 52, None, -40, 8.5], ["Total", "=SUM(B4:B5)"]]
    totals = [["Player", "Games", "Points"], ["Aki", 2, 30.7]]
    assert "a column per player" in imported(club, workbook(Totals=totals, Games=rows))
    assert club.points() == POINTS
    assert "--worksheet" in club.refused(f"import {club.file('two.xlsx', workbook(January=rows, Copy=rows))}")
    assert "2 here already" in club.ok("import two.xlsx --worksheet copy")


def test_a_workbook_that_unzips_too_large(club):
    with zipfile.ZipFile(saved := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 100_000_001)
    assert "limit of 100 MB" in club.refused(f"import {club.file('big.xlsx', saved.getvalue())}")


def test_entities_in_a_workbook_are_not_expanded(club):
    plain = zipfile.ZipFile(BytesIO(workbook(Games=[["Aki", "Ben", "Cho"], [10, 0, -10]])))
    with zipfile.ZipFile(saved := BytesIO(), "w") as archive:
        for name in plain.namelist():
            content = plain.read(name)
            declared = b'<!DOCTYPE x [<!ENTITY e "Eve">]>' + content.replace(b"Aki", b"&e;")
            archive.writestr(name, declared if b"Aki" in content else content)
    assert "not a whole xlsx" in club.refused(f"import {club.file('entity.xlsx', saved.getvalue())}")


@pytest.mark.parametrize(
    ("content", "message", "option"),
    [
        (COLUMNS.replace("2025-01-05", "5/1/2025").replace("2025-01-19", "9/1/2025"), "results:2: The date '5/1/2025' is ambiguous", "--dates dmy"),
        (COLUMNS.replace("51.2", "31.2"), "add up to -20.0", "--unbalanced"),
        ("Aki,Ben,Cho,Dee\n30000,30000,20000,20000\n", "who sat earlier", "--set ties=split"),
    ],
)  # fmt: skip
def test_what_is_ambiguous_is_refused_with_the_option_that_settles_it(club, content, message, option):
    refusal = club.refused(f"import {club.file('results', content)}")
    assert (message in refusal, option in refusal) == (True, True)
    imported(club, content, option)


def test_all_bad_rows_are_listed_at_once(club):
    good = PER_GAME.splitlines()[1]
    edits = [
        ("41200", "40200"),
        ("41200", "lots"),
        ("Cho", "aki"),
        ("2025-01-05", "2025-02-30"),
        (",6500", ","),
        ("Dee", ""),
    ]
    refusal = club.refused(
        f"import {club.file('r.csv', PER_GAME + chr(10).join(good.replace(*edit) for edit in edits))}"
    )
    causes = ["'lots' is not a number", "two seats", "not a date", "Dee has no figure", "has no name"]
    for number, (line, cause) in enumerate(zip(refusal.splitlines()[1:], causes, strict=False), 5):
        assert (line.startswith(f"r.csv:{number}: "), cause in line) == (True, True)
    assert "5 games cannot be read" in refusal
    assert "add --unbalanced:\nr.csv:4: The scores do not add up" in refusal


@pytest.mark.parametrize(
    "edit",
    [
        ("51.2,12.3", "12.3,51.2"),
        ("51.2,12.3,-20,-43.5", "1,2,3,-6"),
        ("2025-01-05", "2025-01-06"),
        ("-43.5,", ",-43.5"),
    ],
)
def test_new_rows_are_added_and_a_changed_row_is_reported(club, edit):
    imported(club, COLUMNS)
    report = club.json(f"import {club.file('newer.csv', COLUMNS.replace(*edit) + '2025-01-19,1,2,,3,-6')}")
    assert (report["added"], report["present"], len(report["changed"])) == ([3], 1, 1)
    assert "newer.csv:2 differs from game 1" in report["changed"][0]


def test_the_same_games_in_another_layout_add_nothing(club):
    imported(club, PER_GAME)
    assert "0 games added, 2 here already" in imported(club, PER_PLAYER)


def test_a_newcomer_who_is_close_to_members_is_offered_a_merge_into_each(club):
    imported(club, "Anna,Jana,Ben,Cho\n20,10,-10,-20\n")
    newer = club.file("newer.csv", "Ana,Dee,Eve,Fay\n30,5,-5,-30\n")
    assert "members merge" not in club.ok(f"import {newer} --dry-run")
    shown = club.ok(f"import {newer}")
    assert "Merge Ana into Anna:\n  tenbou members merge Ana Anna\n" in shown
    assert "Merge Ana into Jana:\n  tenbou members merge Ana Jana\n" in shown
