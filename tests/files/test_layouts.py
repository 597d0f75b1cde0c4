"""Sheets as clubs keep them: the figures say what a column is, and the report says what was understood."""

import re

import pytest

from tests.support.club import flat
from tests.support.spreadsheets import imported, workbook

# One game whose club has an uma of its own, so that its points cannot be had from its scores.
POINTS = {"Aki": 71.2, "Ben": 17.3, "Cho": -25.0, "Dee": -63.5}
SEATED = [("Aki", 41200, 71.2), ("Ben", 32300, 17.3), ("Cho", 20000, -25), ("Dee", 6500, -63.5)]


def each(template, between=","):
    cells = (template.format(*seat, n=n + 1, w="ESWN"[n], chips=(-2, 3, -1, 0)[n]) for n, seat in enumerate(SEATED))
    return between.join(cells)


def rows(header, template):
    return f"{header}\n" + each(template, "\n")


DAY = "2025-03-01"
LAYOUTS = {
    "point holds the score": rows("date,player,point,pt", DAY + ",{0},{1},{2}"),
    "score holds the points": rows("日付,名前,スコア,PT", DAY + ",{0},{2},{1}"),
    "an unknown header over the points": rows("date,player,score,Wertung", DAY + ",{0},{1},{2}"),
    "chips under an unknown header": rows("date,player,Jetons,score,points", DAY + ",{0},{chips},{1},{2}"),
    "places under points": rows("date,player,points,result", DAY + ",{0},{n},{2}"),
    "chinese": rows("日期,场次,玩家,顺位,点数,积分", DAY + ",1,{0},{n},{1},{2}"),
    "groups by seat": f"Date,{each('{w}')},{each('Sc-{w}')},{each('Rk-{w}')},{each('Pt-{w}')}\n{DAY},{each('{0}')},{each('{1}')},{each('{n}')},{each('{2}')}",
    "a lobby's export": f"開始時間,終了時間,{each('{n}位プレイヤー名,{n}位PT,{n}位最終点数')}\n{DAY} 20:00:00,{DAY} 21:00:00,{each('[JP][12345{n}]{0},{1},{2}')}",
    "a lobby's export in chinese": f"开始时间,{each('{n}位玩家,{n}位分数,{n}位终局点数')}\n{DAY} 20:00:00,{each('{0},{1},{2}')}",
    "several columns each": f"date,{each('{0} score,{0} pt,{0} chips')}\n{DAY},{each('{1},{2},{chips}')}",
    "several columns each, the name last": f"date,{each('Score ({0}),Points ({0})')}\n{DAY},{each('{1},{2}')}",
    "names above their columns": f",{each('{0},,')}\n日付,{each('点数,スコア,チップ')}\n{DAY},{each('{1},{2},{chips}')}",
    "a column per game, by date": rows(f",{DAY},Total", "{0},{2},{2}"),
    "a column per game, under dates": rows(f",{DAY}\nName,Game 1", "{0},{2}"),
    "a column per game, over dates": rows(f"名前,1回戦\n日付,{DAY}", "{0},{2}"),
    "zeros for those who sat out": f"date,{each('{0}')},Eve\n{DAY},{each('{2}')},0",
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_keeps_the_clubs_own_points(club, layout):
    imported(club, LAYOUTS[layout])
    assert (club.points(), club.games()[0]["date"]) == (POINTS, DAY)


def test_uma_under_an_unknown_header_is_not_the_points(club):
    sheet = "player,score,Bonus\nAki,61200,20\nBen,22300,10\nCho,20000,-10\nDee,-3500,-20\n"
    assert "not read: Bonus" in imported(club, sheet)
    assert club.points()["Aki"] == 71.2


def test_two_columns_that_could_be_the_points_are_asked_about(club):
    sheet = rows("player,pt,pts", "{0},{2},{chips}")
    assert "--column 'pts=points'" in flat(club.refused(f"import {club.file('results', sheet)}"))
    imported(club, sheet, "--column pt=points")
    assert club.points() == POINTS


@pytest.mark.parametrize(
    "dee", ["10000,-40,20", "10000,-60,-20", "10000,,20000", "-10000,,-20000"], ids=["beside", "within", "score", "off"]
)
def test_a_penalty_counts_once(club, dee):
    others = "Aki,40000,50\nBen,30000,10\nCho,20000,-20\n" if ",," not in dee else "Aki,40000\nBen,30000\nCho,20000\n"
    imported(club, f"player,score,points,penalty\n{others}Dee,{dee}\n")
    assert club.points() == {"Aki": 50, "Ben": 10, "Cho": -20, "Dee": -60}


def test_a_penalty_does_not_change_places(club):
    imported(club, "player,points,penalty\nAki,20,30\nBen,10\nCho,-10\nDee,-20\n")
    assert (club.games()[0]["places"], club.points()["Aki"]) == ([1, 2, 3, 4], -10)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Aki,Ben,Cho,Dee\n1,2,3,4\n2,2,1,4\n", "sheet of places"),
        ("date,player,rank\n2025-03-01,Aki,1\n2025-03-01,Ben,2\n2025-03-01,Cho,3\n", "sheet of places"),
        ("Aki,Ben,Cho,Dee\n50,10,-20,-40\n40,10,-20,-30\n1,2,3,4\n", "places, not scores"),
        ("Rank,Player,Games,Points,1st,2nd\n1,Aki,2,70,1,1\n2,Ben,2,-30,0,1\n3,Cho,2,-40,1,0\n", "sheet of standings"),
        ("name,total\nAki,70\nBen,-30\nCho,-15\nDee,-25\n", "sheet of standings"),
        ("name,points\nA,90\nB,40\nC,5\nD,-10\nE,-15\nF,-20\nG,-30\nH,-60\n", "sheet of standings"),
        ("Aki,Ben,Cho,Dee,Penalty\n50,10,-20,-40,20\n", "does not say whose"),
        ("Aki,Ben,Cho,Dee\n5120,1230,-2000,-4350\n", "too large or too finely divided"),
        ("Aki,Ben,Cho" + "," * 1000 + "x\n10,0,-10\n", "over the limit"),
    ],
)
def test_what_is_not_results_is_refused_as_what_it_is(club, sheet, cause):
    assert cause in flat(club.refused(f"import {club.file('results', sheet)} --unbalanced"))


def test_a_formula_with_no_saved_value_is_refused(club):
    sheet = [["Aki", "Ben", "Cho", "Dee"], [50, 10, -20, -40], [30, -10, -20, "=-SUM(A3:C3)"]]
    assert "formula (line 3). Open the file" in flat(club.refused(f"import {club.file('a.xlsx', workbook(G=sheet))}"))


def test_a_workbook_over_the_column_limit_is_told_so(club):
    sheet = [["Aki", "Ben", "Cho", *[None] * 1200, "Dee"], [10, 0, -10]]
    assert "over the limit" in club.refused(f"import {club.file('wide.xlsx', workbook(G=sheet))}")


def test_one_refusal_names_every_option_and_they_work(club):
    sheet = (
        "Date,Aki,Ben,Cho,Dee\n1/2/2025,40000,30000,20000,10000\n"
        "Unknown,39000,30000,20000,10000\n3/2/2025,30000,30000,25000,15000\n"
    )
    refusal = flat(club.refused(f"import {club.file('results', sheet)}"))
    assert all(option in refusal for option in ("--dates dmy", "--date DATE", "--unbalanced", "--set ties=split"))
    imported(club, sheet, "--dates dmy --date 2025-02-02 --unbalanced --set ties=split")
    assert [game["date"] for game in club.games()] == ["2025-02-01", "2025-02-02", "2025-02-03"]
    assert club.games()[1]["points"] == [49, 10, -20, -40]


def test_short_scores_in_thousands_are_still_scores(club):
    imported(club, "Aki,Ben,Cho,Dee\n39,30,20,10\n", "--unbalanced")
    assert club.points() == {"Aki": 49, "Ben": 10, "Cho": -20, "Dee": -40}


def test_another_starting_score_is_not_taken_for_bad_rows(club):
    sheet = "Aki,Ben,Cho,Dee\n45000,35000,25000,15000\n"
    assert "--set start=30000" in club.refused(f"import {club.file('results', sheet)} --unbalanced")
    imported(club, sheet, "--set start=30000")
    assert club.points() == {"Aki": 35, "Ben": 15, "Cho": -15, "Dee": -35}


def test_the_report_says_what_was_understood(club):
    shown = flat(imported(club, LAYOUTS["point holds the score"], "--dry-run"))
    assert "Read as table scores: point. Read as settled points: pt." in shown
    assert "Date: 2025-03-01. Totals: Aki +71.2, Ben +17.3, Cho -25.0, Dee -63.5." in shown


def test_the_sheets_own_totals_are_held_against_ours(club):
    games = [["Aki", "Ben", "Cho", "Dee"], [50, 10, -20, -40], [-20, 50, 10, -40]]
    sheet = "Date,Aki,Ben,Cho,Dee\n,50,10,-20,-40\n,-20,50,10,-40\nTotal,30,{},-10,-80\n"
    assert "own totals agree" in imported(club, sheet.format(60), "--dry-run")
    assert "Ben +50.0 in the sheet and +60.0 here" in flat(imported(club, sheet.format(50), "--dry-run"))
    book = workbook(Games=games, Table=[["Player", "Games", "Points"], ["Aki", 2, 31], ["Ben", 2, 60]])
    assert "Aki +31.0 in the sheet and +30.0 here" in flat(imported(club, book))


def test_our_own_results_come_back_with_their_places_after_a_chombo(club):
    club.ok("new Aki Ben Cho Dee --rules ema-2016", "ron aki 1/30 --from dee", "chombo aki", "end", "export r.csv")
    other = club.beside("other.db")
    other.ok("import r.csv")
    assert [other.games()[0][key] for key in ("places", "points")] == [[1, 2, 2, 4], [-3.5, 0, 0, -16.5]]


def test_no_column_of_games_is_dropped_unseen(club):
    sheet = "player,opener,2,3,prize\nAki,10,20,30,600\nBen,0,0,0,0\nCho,-10,-20,-30,-600\n"
    assert "'opener' is labelled unlike the games" in flat(club.refused(f"import {club.file('r', sheet)}"))
    assert "Passed over as totals or notes: column E." in imported(club, sheet.replace("opener", "1"))
    assert club.points() == {"Aki": 60, "Ben": 0, "Cho": -60}


def test_a_later_header_names_other_players(club):
    imported(club, "Date,Aki,Ben,Cho,Dee\n2025-03-01,50,10,-20,-40\nDate,Aki,Eve,Dee,Ben\n2025-03-08,30,5,-15,-20\n")
    assert club.points() == {"Aki": 80, "Ben": -10, "Cho": -20, "Dee": -55, "Eve": 5}


@pytest.mark.parametrize("label", ["Fee", "累计", "Carried forward", "Games"])
def test_a_labelled_row_is_not_a_game(club, label):
    shown = imported(club, f"Game,Aki,Ben,Cho,Dee\n1,50,10,-20,-40\n{label},3,-1,-4,2\n")
    assert (len(club.games()), "Passed over as totals or notes: line 3." in shown) == (1, True)


@pytest.mark.parametrize(("label", "cause"), [("Night", "If the row is no game"), ("Chombo", "tenbou penalty")])
def test_a_date_is_not_given_to_what_may_be_no_game(club, label, cause):
    sheet = f"Date,Aki,Ben,Cho,Dee\n2025-03-01,50,10,-20,-40\n{label},4,4,4,-12\n"
    assert cause in flat(club.refused(f"import {club.file('results', sheet)} --date 2025-03-01"))


def test_a_total_beside_each_score_is_the_points(club):
    imported(club, rows("player,score,uma,total", "{0},{1},0,{2}"))
    assert club.points() == POINTS


def test_running_totals_are_refused(club):
    totals = [
        "50,10,-20,-40",
        "60,60,-60,-60",
        "110,40,-50,-100",
        "120,90,-90,-120",
        "170,70,-80,-160",
        "150,120,-70,-200",
    ]
    assert "running totals" in club.refused(f"import {club.file('r', chr(10).join(['Aki,Ben,Cho,Dee', *totals]))}")


RUNNING = "Game,Aki,Ben,Cho,Dee\n1,50,10,-20,-40\n2,60,-10,-60,10\n"


@pytest.mark.parametrize(
    ("name", "sheet", "hint"),
    [
        ("r", f"Running totals\n{RUNNING}", "the sheet says"),
        ("累計.csv", RUNNING, "the sheet says"),
        ("r", f"{RUNNING}Total,60,-10,-60,10\n", "totals are its last figures"),
        ("r", "Aki,Ben,Cho,Dee\n50,10,-20,-40\n30,60,-10,-80\n0,70,-60,-10\n10,20,0,-30\n", "do not fit the rules' uma"),
        ("r", "Aki,Ben,Cho,Dee,Eve\n50,10,-20,-40,\n60,60,-40,,-40\n", "the rows do not add up"),
    ],
)  # fmt: skip
def test_a_short_sheet_of_running_totals_is_refused_on_a_hint(club, name, sheet, hint):
    refusal = flat(club.refused(f"import {club.file(name, sheet)}"))
    assert ("running totals" in refusal, hint in refusal, "add --per-game" in refusal) == (True, True, True)


def test_what_looks_like_running_totals_may_be_each_games_points(club):
    imported(club, f"Cumulative results\n{RUNNING}", "--per-game")
    assert club.points() == {"Aki": 110, "Ben": 0, "Cho": -80, "Dee": -30}


CHOMBOS = [
    "game,player,points,chombo\n1,Aki,45,\n1,Ben,5,20\n1,Cho,-15,0\n1,Dee,-35,\n",
    f"{each('{w},{w} points,{w} chombo')}\nAki,45,,Ben,5,20,Cho,-15,,Dee,-35,\n",
    f"{each('{0} points,{0} chombo')}\n45,,5,20,-15,,-35,\n",
    f"{each('{0},{0} chombo')}\n45,,5,20,-15,,-35,\n",
    f"{each('{0},')}\n{each('points,chombo')}\n45,,5,20,-15,,-35,\n",
    "game,player,points,チョンボ回数\n1,Aki,45,\n1,Ben,5,20\n1,Cho,-15,\n1,Dee,-35,\n",
]


@pytest.mark.parametrize("sheet", CHOMBOS, ids=range(len(CHOMBOS)))
@pytest.mark.parametrize(("meaning", "ben"), [("penalty", -15), ("ignore", 5)])
def test_a_chombo_column_is_refused_until_it_is_explained(club, sheet, meaning, ben):
    refusal = flat(club.refused(f"import {club.file('r', sheet)}"))
    (option,) = re.findall(f"--column [^=]+={meaning}[^.]?", refusal)
    club.ok(f"import r {option}")
    assert club.points() == {"Aki": 45, "Ben": ben, "Cho": -15, "Dee": -35}


@pytest.mark.parametrize(
    ("sheet", "advice"),
    [
        ("Aki,Ben,Cho,Dee,Chombo\n45,5,-15,-35,Ben\n", "one `penalty` column"),
        ("Aki,Ben,Cho,Dee,Ben penalty\n45,5,-15,-35,20\n", "one `penalty` column"),
        ("player,points,penalty,罰符\nAki,45,,\nBen,5,,20\nCho,-15,,\nDee,-35,,\n", "one `penalty` column"),
        ("player,1,chombo\nAki,45,\nBen,5,20\nCho,-15,\nDee,-35,\n", "tenbou penalty"),
        ("player,1,penalty\nAki,45,\nBen,5,20\nCho,-15,\nDee,-35,\n", "tenbou penalty"),
    ],
)
def test_a_penalty_that_cannot_be_read_is_not_passed_over(club, sheet, advice):
    assert advice in flat(club.refused(f"import {club.file('r', sheet)}"))


def test_an_empty_chombo_column_stops_nothing(club):
    imported(club, CHOMBOS[0].replace("20", "0"))
    assert club.points() == {"Aki": 45, "Ben": 5, "Cho": -15, "Dee": -35}


PAD = "1,45,,5,,,15,,35\n2,0,20,52,0,8,,,▲40\n"


@pytest.mark.parametrize(
    "sheet",
    [
        f"回,{each('{0},')}\n,{each('＋,－')}\n{PAD}合計,45,20,57,,8,15,,75\n",
        f",{each('{0},{0}')}\nGame,{each('+,-')}\n{PAD}",
        f"Game,{each('{0} +,{0} -')}\n{PAD}",
        f"Game,{each('{0},')}\n,{each('-,+')}\n1,,45,,5,15,,35\n2,20,,,52,,8,40\n",
        f"回,{each('{0},')}\n,{each('＋,－')}\n1,45,,5,,,15,,35\n回,Ben,,Aki,,Cho,,Dee,\n,{each('＋,－')}\n2,52,,,20,8,,,40\n",
    ],
    ids=range(5),
)
def test_a_score_pad_has_a_plus_and_a_minus_column_under_each_name(club, sheet):
    imported(club, sheet)
    assert club.points() == {"Aki": 25, "Ben": 57, "Cho": -7, "Dee": -75}


def test_a_gain_beside_a_loss_is_refused(club):
    sheet = f"Game,{each('{0} +,{0} -')}\n{PAD}3,50,5,5,,,15,,35\n"
    refusal = flat(club.refused(f"import {club.file('r', sheet)}"))
    assert ("r:4" in refusal, "50 / -5" in refusal) == (True, True)
