"""A reading goes in if the figures confirm it. Otherwise the refusal shows the way to the right one, and to no other."""

import os
import re
import shlex

import pytest

from tests.support.club import flat
from tests.support.spreadsheets import imported

POINTS = {"Aki": 51.2, "Ben": 12.3, "Cho": -20, "Dee": -43.5}
DAY = "2025-03-01"
TWO_READINGS = "player,eins,zwei\nAki,51.2,40\nBen,12.3,20\nCho,-20,-25\nDee,-43.5,-35\n"
SHEETS = {
    "no header": f"{DAY},Aki,41200,Ben,32300,Cho,20000,Dee,6500",
    "scores before names": f"wann,a,b,c,d,x,f,g,h\n{DAY},41200,Aki,32300,Ben,20000,Cho,6500,Dee",
    "winds in German": f"Tag,Ost,Süd,West,Nord,Punkte Nord,Punkte Ost,Punkte Süd,Punkte West\n{DAY},Aki,Ben,Cho,Dee,6500,41200,32300,20000",
    "a program's dump": f"id,created_at,updated_at,player0_name,player0_score,player1_name,player1_score,player2_name,player2_score,player3_name,player3_score\n7,{DAY}T19:05:00Z,2025-04-01T10:00:00Z,Aki,41200,Ben,32300,Cho,20000,Dee,6500",
    "seconds since 1970": "ts,Aki,Ben,Cho,Dee\n1740830400,51.2,12.3,-20,-43.5",
    "a date that lost its format": "wann,Aki,Ben,Cho,Dee\n45717,51.2,12.3,-20,-43.5",
    "a rule under the header": f"date|Aki|Ben|Cho|Dee\n---|---|---|---|---\n{DAY}|51.2|12.3|-20|-43.5",
    "year, month and day": "year,month,day,Aki,Ben,Cho,Dee\n2025,3,1,51.2,12.3,-20,-43.5",
    "points in full": f"date,Aki,Ben,Cho,Dee\n{DAY},51200,12300,-20000,-43500",
    "points in full, grouped": f"date;Aki;Ben;Cho;Dee\n{DAY};51,200;12,300;-20,000;-43,500",
    "a fee beside the players": f"date,Aki,Ben,Cho,Dee,Rent\n{DAY},51.2,12.3,-20,-43.5,500",
    "a name over two columns": f"date,Aki,,Ben,,Cho,,Dee,\n{DAY},41200,51.2,32300,12.3,20000,-20,6500,-43.5",
    "money under the word for a result": f"日付,名前,点数,収支\n{DAY},Aki,41200,2560\n,Ben,32300,615\n,Cho,20000,-1000\n,Dee,6500,-2175",
    "the scores' differences beside the points": f"date,name,raw,diff,end\n{DAY},Aki,41200,16.2,51.2\n,Ben,32300,7.3,12.3\n,Cho,20000,-5,-20\n,Dee,6500,-18.5,-43.5",
    "a number for each row": f"no,date,player,score\n1,{DAY},Aki,41200\n2,{DAY},Ben,32300\n3,{DAY},Cho,20000\n4,{DAY},Dee,6500",
    "a table of uma above": f"Place,first,second,third,fourth\nUma,30,15,5,1\ndate,player,score\n{DAY},Aki,41200\n,Ben,32300\n,Cho,20000\n,Dee,6500",
}  # fmt: skip


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_cells_say_what_a_column_is(club, zone, sheet):
    zone("UTC")
    imported(club, SHEETS[sheet])
    assert (club.points(), club.games()[0]["date"]) == (POINTS, DAY)


def test_a_player_may_be_called_like_a_column(club):
    imported(club, "Date,Aki,Ben,Cho,Oka\n2025-03-01,50,10,-20,-40\n2025-03-08,-40,-20,10,50\n")
    assert club.points()["Oka"] == 10


@pytest.mark.parametrize(
    ("sheet", "options", "points"),
    [
        ("Aki,Ben,Cho,Oka\n10,20,-30,0\n", "--column Oka=player", {"Aki": 10, "Ben": 20, "Cho": -30, "Oka": 0}),
        ("x,y,z\n10,20,-30\n", "--column 'x=Aki points' --column 'y=Ben points' --column 'z=Cho points'", {"Aki": 10, "Ben": 20, "Cho": -30}),
        ("name,n,n\nAki,1,10\nBen,2,20\nCho,-3,-30\n", "--column C=points", {"Aki": 10, "Ben": 20, "Cho": -30}),
        ("Aki,Ben,Cho\n510,120,-630\n", "--column Aki=points --column Ben=points --column Cho=points", {"Aki": 510, "Ben": 120, "Cho": -630}),
    ],
)  # fmt: skip
def test_a_column_can_be_said_to_be_anything(club, sheet, options, points):
    assert "names no column" not in imported(club, sheet, options)
    assert club.points() == points


def test_two_readings_are_both_shown_and_each_ones_options_give_its_totals(club):
    refusal = club.refused(f"import {club.file('r.csv', TWO_READINGS)}")
    readings = re.findall(r"With (--column .*?): Aki \+([0-9.]+)", refusal)
    assert [aki for _options, aki in readings] == ["51.2", "40.0"]
    for number, (options, aki) in enumerate(readings):
        other = club.beside(f"{number}.db")
        other.ok(["import", "r.csv", *shlex.split(options)])
        assert other.points()["Aki"] == float(aki)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_asks_which_reading_and_the_ledger_remembers(club):
    pexpect = pytest.importorskip("pexpect")
    program, *words = club.command(f"import {club.path.with_name(club.file('r.csv', TWO_READINGS))} --date {DAY}")
    terminal = pexpect.spawn(program, words, encoding="utf-8", timeout=30)
    terminal.expect_exact("Which is right")
    terminal.sendline("2")
    terminal.expect(pexpect.EOF)
    next_week = TWO_READINGS.replace("Dee", "Eve").replace("40", "45").replace("-35", "-40")
    assert "As for this sheet before: --column 'zwei=points'." in flat(imported(club, next_week, "--date 2025-03-08"))
    assert club.points()["Aki"] == 85


def test_what_is_said_now_overrules_what_is_remembered(club):
    imported(club, TWO_READINGS, f"--column zwei=points --date {DAY}")
    imported(club, TWO_READINGS, "--column eins=points --date 2025-03-08")
    assert club.points("--date 2025-03-08") == POINTS


def test_the_order_of_a_sheets_dates_is_remembered(club):
    imported(club, "Date,Aki,Ben,Cho,Dee\n25/1/2025,45,5,-15,-35\n")
    club.ok(f"import {club.file('february.csv', 'Date,Aki,Ben,Cho,Dee,Eve' + chr(10) + '1/2/2025,-20,52,8,,-40')}")
    assert [game["date"] for game in club.games()] == ["2025-01-25", "2025-02-01"]


@pytest.mark.parametrize(
    "sheet",
    [
        "player,points,chips\nAki,51.2,-2\nBen,12.3,3\nCho,-20,\nDee,-43.5,-1\n",
        "Game,Aki,Ben,Cho,Dee\n1,51.2,12.3,-20,-43.5\nチップ,-2,3,0,-1\n",
    ],
)
def test_chips_are_imported(club, sheet):
    club.ok("terms --rate 10 --unit yen --chip-value 100")
    imported(club, sheet)
    assert {row["player"]: row["due"] for row in club.json("settle")["balances"]} == {
        "Aki": 312,
        "Ben": 423,
        "Cho": -200,
        "Dee": -535,
    }
    assert "1 here already" in imported(club, sheet)


def test_chips_that_do_not_add_up_are_named(club):
    sheet = "game,player,points,chips\n" + "".join(
        f"{game},{name},{points},{chips}\n"
        for game, counts in ((1, (1, 0, 0, -1)), (2, (1, 0, 0, 0)))
        for (name, points), chips in zip(POINTS.items(), counts, strict=True)
    )
    assert "Chips that do not add up to 0 were left out: line 6." in flat(imported(club, sheet))


@pytest.mark.parametrize(
    "sheet",
    [
        "date,mean,Aki,Ben,Cho,Dee\n2025-01-02,1500,10,30,-10,-30\n2025-01-02,1502,-30.19,9.23,-9.73,30.69\n2025-01-09,1504,30.51,-29.88,10.07,-10.81",
        "Aki,Ben,Cho,Dee\n40,10,-20,-45\n30,20,-5,-20\n52,-8,-20,-35\n",
    ],
    ids=["changes of rating", "no games"],
)
def test_unbalanced_is_not_offered_where_most_rows_are_far_out(club, sheet):
    refusal = club.refused(f"import {club.file('r.csv', sheet)}")
    assert ("--unbalanced" in refusal, "--column" in refusal) == (False, True)


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Aki,Ben,Cho,Dee\nE1,25000,37000,13000,25000\nE2,25500,38500,11500,23500\n",
        "Aki,Ben,Cho,Dee\n25000,37000,13000,25000\n25500,38500,11500,23500\n19400,58800,5400,16400\n",
        "Aki,Ben,Cho,Dee\n250,370,130,250\n230,350,190,230\n",
        "No,Aki,Ben,Cho,Dee\n1,0,12000,-12000,0\n2,-2000,-2000,6000,-2000\n3,1500,1500,-1500,-1500\n",
        "局,Aki,Ben,Cho,Dee\n東1局,0,120,-120,0\n東2局1本場,-21,-21,63,-21\n",
    ],
    ids=["rounds", "running scores", "hundreds", "changes", "japanese"],
)
def test_a_row_for_each_hand_is_never_several_games(club, sheet):
    club.ok(f"import {club.file('r.csv', sheet)} --unbalanced")
    assert [len(game["hands"]) for game in club.games()] == [sheet.count("\n") - 1]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (
            "P1 점수,P2 이름,P2 점수,P3 이름,P3 점수,P4 이름,P4 점수\n41200,Ben,32300,Cho,20000,Dee,6500\n",
            "has no name",
        ),
        ("Aki,Ben,Cho,Dee\n50,10,-20,-40\n40,20,-25,-35\n50,10,-20,\n", "fill in the fourth"),
    ],
)
def test_a_missing_player_is_not_taken_for_a_gap(club, sheet, cause):
    assert cause in club.refused(f"import {club.file('r.csv', sheet)} --unbalanced")


def test_standings_in_any_language_are_called_standings(club):
    sheet = "순위,이름,승점\n" + "".join(
        f"{n},P{'abcdefgh'[n]},{points}\n" for n, points in enumerate((90, 40, 5, -10, -15, -20, -30, -60))
    )
    assert "sheet of standings" in club.refused(f"import {club.file('r.csv', sheet)}")


def test_a_cause_is_named_once_with_three_examples(club):
    sheet = "Date,Aki,Ben,Cho,Dee\n" + "".join(f"week {n},45,5,-15,-35\n" for n in range(220))
    refusal = club.refused(f"import {club.file('r.csv', sheet)}")
    assert (len(refusal.splitlines()), refusal.count("Write it with its year"), "217 more" in refusal) == (6, 1, True)


TWO_GAMES = "{0}51.2,12.3,-20,-43.5\n{1}-20.5,52,8.5,-40\n"
SUMS = {"Aki": 30.7, "Ben": 64.3, "Cho": -11.5, "Dee": -83.5}
LONG = [("Aki", 41200, 51.2, 40), ("Ben", 32300, 12.3, 10), ("Cho", 20000, -20, -10), ("Dee", 6500, -43.5, -20)]
LONG += [("Aki", 19500, -20.5, -10), ("Ben", 42000, 52, 40), ("Cho", 28500, 8.5, 10), ("Dee", 10000, -40, -20)]


def long(header, row):
    """A row for each player. `diff` is the score less the start, and `bonus` what uma and oka add to that."""
    facts = (
        {"name": name, "score": score, "points": points, "diff": (score - 25000) / 1000, "bonus": uma - 5, "n": n}
        for n, (name, score, points, uma) in enumerate(LONG)
    )
    return "\n".join([header, *(row.format(**own, game=own["n"] // 4 + 1) for own in facts)])


@pytest.mark.parametrize(
    "sheet",
    [
        "Tag,Aki,Ben,Cho,Dee\n" + TWO_GAMES.format(*[f"{DAY},"] * 2) + "Zwischensumme,30.7,64.3,-11.5,-83.5",
        "Tag,Aki,Ben,Cho,Dee\nOverall,30.7,64.3,-11.5,-83.5\n" + TWO_GAMES.format(*[f"{DAY},"] * 2),
        f"Tag,Aki,Ben,Cho,Dee\n{DAY},51.2,12.3,-20,-43.5\nbisher,51.2,12.3,-20,-43.5\n{DAY},-20.5,52,8.5,-40\nbisher,30.7,64.3,-11.5,-83.5",
        "Tag,Aki,Ben,Cho,Dee\n" + TWO_GAMES.format(f"{DAY},41200,32300,20000,6500\n,", ",19500,42000,28500,10000\n,"),
        "Tag,Host,Aki,Ben,Cho,Dee\n" + TWO_GAMES.format(f"{DAY},Uma,", f"{DAY},Ben,"),
        f"Tag,Game,Aki,Ben,Cho,Dee\n{DAY},1,51.2,12.3,-20,-43.5\n,,51.2,12.3,-20,-43.5\n{DAY},2,-20.5,52,8.5,-40\n,,30.7,64.3,-11.5,-83.5",
        f"Aki,Ben,Cho,Dee\n{DAY}\n" + TWO_GAMES.format("", ""),
        f"{DAY},Aki,Ben,Cho,Dee\n" + TWO_GAMES.format("1,", "2,"),
        "id,season,Tag,Aki,Ben,Cho,Dee\n" + TWO_GAMES.format(f"41231,2025-01-01,{DAY},", "41232,2025-01-01,2025-03-08,"),
        "Tag,Aki,Ben,Cho,Dee\n" + TWO_GAMES.format('"Sa, 01.03.2025",', '"Sa, 15.03.2025",'),
        "date,player,score,Diff\n" + "\n".join(f"{DAY},{name},{score},{score - 25000}" for name, score, *_ in LONG),
        long("date,player,Score,Uma,Final", DAY + ",{name},{diff},{bonus},{points}"),
        long("at,game_id,player,score", DAY + " 20:00:0{n},{game},{name},{score}"),
        long("date,member no,player,score", DAY + ",2021010{n},{name},{score}"),
    ],
    ids=[
        "a subtotal", "a total on top", "running totals between", "scores and points in two rows", "a host called Uma",
        "running totals with no label", "a date above", "a date in the corner", "other dates", "a weekday", "the scores less the start",
        "a sum with uma", "times that differ", "members' numbers",
    ],
)  # fmt: skip
def test_only_the_games_and_their_own_figures_count(club, sheet):
    imported(club, sheet)
    assert (club.points(), club.games()[0]["date"]) == (SUMS, DAY)


def test_a_column_of_uma_is_not_passed_over(club):
    imported(club, "player,points,uma\nAki,6.2,15\nBen,1.3,5\nCho,-2,-5\nDee,-5.5,-15\n")
    assert club.points() == {"Aki": 21.2, "Ben": 6.3, "Cho": -7, "Dee": -20.5}
    sheet = "player,score,uma\nAki,41200,15\nBen,32300,5\nCho,20000,-5\nDee,6500,-15\n"
    assert "--set uma=15,5,-5,-15" in club.refused(f"import {club.file('scores.csv', sheet)}")


def test_names_may_be_numbers(club):
    imported(club, "East,East score,South,South score,West,West score\n007,50000,1234,35000,Bob,20000\n")
    assert club.points() == {"007": 45, "1234": -5, "Bob": -40}


def test_a_columns_letter_is_remembered_as_its_header(club):
    imported(club, TWO_READINGS, f"--column C=points --date {DAY}")
    moved = "\n".join(f"{'wo' if line.startswith('player') else 'x'},{line}" for line in TWO_READINGS.splitlines())
    imported(club, moved.replace("Dee", "Eve").replace("40", "45").replace("-35", "-40"), "--date 2025-03-08")
    assert club.points()["Aki"] == 85


TWO_GAMES = {"Aki": 11.2, "Ben": -7.7, "Cho": -10, "Dee": 6.5}
AROUND_THE_GAMES = {
    "a player's rounds in one row": "Name,R1 table,R1 score,R2 table,R2 score\nAki,1,51.2,1,-40\nBen,1,12.3,1,-20\nCho,1,-20,1,10\nDee,1,-43.5,1,50",
    "standings under the games": "Game,Aki,Ben,Cho,Dee\n1,51.2,12.3,-20,-43.5\n2,-40,-20,10,50\n\nRank,Player,Points\n1,Aki,11.2\n2,Dee,6.5\n3,Ben,-7.7\n4,Cho,-10",
    "rows after the totals": "Game,Aki,Ben,Cho,Dee\n1,51.2,12.3,-20,-43.5\n2,-40,-20,10,50\nTotal,11.2,-7.7,-10,6.5\nWins,1,0,0,1\nYen,560,-385,-500,325",
    "sums with no name": "game,player,score\n1,Aki,41200\n1,Ben,32300\n1,Cho,20000\n1,Dee,6500\n,,100000\n2,Aki,10000\n2,Ben,20000\n2,Cho,30000\n2,Dee,40000\n,,100000",
    "a date above a column per game": f"{DAY}\nName,1,2\nAki,51.2,-40\nBen,12.3,-20\nCho,-20,10\nDee,-43.5,50",
}  # fmt: skip


@pytest.mark.parametrize("sheet", AROUND_THE_GAMES)
def test_only_the_games_are_read_as_games(club, sheet):
    imported(club, AROUND_THE_GAMES[sheet])
    assert (club.points(), len(club.games())) == (TWO_GAMES, 2)


GAMES = ["51.2,12.3,-20,-43.5", "-40,-20,10,50"]
UNLIKE_THE_GAMES = {
    "Last week": f",Aki,Ben,Cho,Dee\n1,{GAMES[0]}\n2,{GAMES[1]}\nLast week,130.6,-2.3,88.7,-217",
    "Opening balance": f"Date,Game,Aki,Ben,Cho,Dee\n{DAY},Opening balance,1.9,5.7,30,-37.6\n,1,{GAMES[0]}\n,2,{GAMES[1]}",
    "输赢": f"局,Aki,Ben,Cho,Dee\n1,{GAMES[0]}\n2,{GAMES[1]}\n合计,11.2,-7.7,-10,6.5\n输赢,22.4,-15.4,-20,13",
    "Vorher": "Name,Vorher,Spiel 1,Spiel 2\nAki,-18,51.2,-40\nBen,8,12.3,-20\nCho,5,-20,10\nDee,5,-43.5,50",
}  # fmt: skip


@pytest.mark.parametrize("label", UNLIKE_THE_GAMES)
def test_a_row_that_is_labelled_unlike_the_games_is_asked_about(club, label):
    option = f"--column '{label}=ignore'"
    assert option in flat(club.refused(f"import {club.file('club.csv', UNLIKE_THE_GAMES[label])}"))
    assert "names no column" not in flat(club.ok(f"import club.csv {option}"))
    assert (club.points(), len(club.games())) == (TWO_GAMES, 2)


@pytest.mark.parametrize(
    "title", [f"Riichi {DAY}", "Mahjong night, March 1, 2025", "2025年3月1日 例会", "Tournoi du 1 mars 2025"]
)
@pytest.mark.parametrize("sheet", [f"Aki,Ben,Cho,Dee\n{GAMES[0]}", "Name,1\nAki,51.2\nBen,12.3\nCho,-20\nDee,-43.5"])
def test_a_title_gives_its_date(club, title, sheet):
    imported(club, f'"{title}"\n{sheet}')
    assert club.games()[0]["date"] == DAY


def test_evenings_side_by_side_are_not_read_by_half(club):
    sheet = f"Aki,Ben,Cho,Dee,,Aki,Ben,Cho,Dee\n{GAMES[0]},,{GAMES[1]}"
    assert club.run(f"import {club.file('club.csv', sheet)}").exit_code
