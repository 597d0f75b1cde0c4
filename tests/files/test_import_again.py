"""A club imports its growing sheet every week."""

import random
from collections import Counter

import pytest

from tests.support.club import flat, offered

HEAD = "Date,Aki,Ben,Cho,Dee"
FIRST, SECOND = "2025-01-02,45,5,-15,-35", "2025-01-09,-20,52,8,-40"
EDITED = "2025-01-09,-21,53,8,-40"


def bring(club, *lines, name="club.csv", options=""):
    return club.json(f"import {club.file(name, chr(10).join(lines))} {options}")


def games(edits):
    return [edit["game"] for edit in edits]


def test_an_edit_is_shown_in_both_versions_and_taken_over_only_when_asked(club):
    bring(club, HEAD, FIRST, name="1.csv")
    bring(club, HEAD, FIRST, SECOND, name="2.csv")
    for options in ("", "--prefer mine"):
        (edit,) = bring(club, HEAD, FIRST, EDITED, options=options)["edits"]
        assert edit["mine"] == "2025-01-09, 3. Aki -20.0, 1. Ben +52.0, 2. Cho +8.0, 4. Dee -40.0"
        assert edit["theirs"] == "2025-01-09, 3. Aki -21.0, 1. Ben +53.0, 2. Cho +8.0, 4. Dee -40.0"
    assert club.points()["Aki"] == 25
    assert "corrects game 2" in club.ok("import club.csv --prefer theirs")
    assert club.points() == {"Aki": 24, "Ben": 58, "Cho": -7, "Dee": -75}
    assert "0 games added, 2 here already." in flat(club.ok("verify", "import club.csv"))


def test_a_corrected_date_takes_the_evenings_terms_along(club):
    bring(club, HEAD, FIRST, SECOND)
    club.ok("settle --date 2025-01-09 --rate 50 --unit yen")
    assert games(bring(club, HEAD, FIRST, SECOND.replace("-09", "-08"), options="--prefer theirs")["taken"]) == [2]
    assert "2600" in club.ok("verify", "settle --date 2025-01-08").replace(",", "")


def test_a_correction_in_the_ledger_is_not_undone(club):
    bring(club, HEAD, FIRST, SECOND)
    club.ok("revise --game 2 --date 2025-01-10 --reason x")
    assert games(bring(club, HEAD, FIRST, SECOND, options="--prefer theirs")["corrected_here"]) == [2]
    (taken,) = bring(club, HEAD, FIRST, EDITED, options="--prefer theirs")["taken"]
    assert taken["theirs"].startswith("2025-01-10, 3. Aki -21.0")
    report = bring(club, HEAD, FIRST, EDITED, options="--prefer theirs")
    assert (report["added"], report["taken"], games(report["corrected_here"])) == ([], [], [2])


def test_swapped_seats_of_tied_players(club):
    head = "date,player,score"
    aki, ben, *rest = (f"2025-01-02,{line}" for line in ("Aki,30000", "Ben,30000", "Cho,25000", "Dee,15000"))
    bring(club, head, aki, ben, *rest)
    assert games(bring(club, head, ben, aki, *rest, options="--prefer theirs")["taken"]) == [1]
    assert (club.points()["Ben"], club.points()["Aki"]) == (40, 10)


def test_a_row_that_has_gone_and_a_void_game(club):
    bring(club, HEAD, FIRST, SECOND)
    assert bring(club, HEAD, FIRST)["gone"] == [2]
    club.ok(*offered(club.ok("import club.csv")))
    assert bring(club, HEAD, FIRST)["gone"] == []
    report = bring(club, HEAD, FIRST, SECOND)
    assert (report["added"], report["void"]) == ([], [2])


def test_the_same_figures_on_another_evening(club):
    lines = "Aki,Ben,Cho,Dee", "45,5,-15,-35"
    bring(club, *lines, options="--date 2025-01-02")
    report = bring(club, *lines, options="--date 2025-01-09 --prefer theirs")
    assert (report["added"], games(report["doubtful"])) == ([], [1])
    assert bring(club, *lines, name="other.csv", options="--date 2025-01-09")["added"] == [2]


def test_a_logged_game_is_known_after_a_rename_and_its_edit_is_shown(club):
    sheet = "new Aki Ben Cho Dee; tsumo Ben mangan; draw Aki; ron Cho 3/30 --from Ben;"
    club.sheet(sheet)
    club.ok("members rename Ben Benjamin")
    sheet = sheet.replace("Ben", "Benjamin") + "tsumo Benjamin 1/30;"
    assert club.sheet(sheet)["grown"] == [1]
    assert club.sheet(sheet)["present"] == 1
    (edit,) = club.sheet(sheet.replace("3/30", "3/40"))["edits"]
    assert (edit["mine"], edit["theirs"]) == ("ron Cho 3/30 --from Benjamin", "ron Cho 3/40 --from Benjamin")


@pytest.mark.parametrize("suffix", ["csv", "sheet"])
def test_exports_come_back_after_a_rename(club, suffix):
    club.ok("new Aki Ben Cho Dee", "tsumo Ben mangan", "end", f"export old.{suffix}", "members rename Ben Benjamin")
    club.ok("result Aki=40000 Benjamin=30000 Cho=20000 Dee=10000", f"export new.{suffix}")
    for name, count in (("old", 1), ("new", 2)):
        report = club.json(f"import {name}.{suffix}")
        assert (report["added"], report["changed"], report["present"]) == ([], [], count)
    other = club.beside("other.db")
    other.ok(f"import new.{suffix}")
    assert other.json("standings") == club.json("standings")


@pytest.mark.parametrize("seed", range(2))
def test_weekly_imports_end_with_the_sheets_own_totals(club, seed):
    chance = random.Random(seed)
    names, rows = ["Aki", "Ben", "Cho", "Dee", "Eve", "Fay"], []
    for week in range(1, 13):
        before = [[date, dict(points)] for date, points in rows]
        for row in chance.sample(rows, min(len(rows) // 2, 3)):
            if chance.random() < 0.3:
                row[0] = f"2024-{row[0][5:7]}-{chance.randint(1, 28):02}"
            else:
                gainer, loser = chance.sample(sorted(row[1]), 2)
                change = chance.randint(1, 9)
                row[1][gainer] += change
                row[1][loser] -= change
        if rows and chance.random() < 0.4:
            who = chance.choice(sorted(rows[0][1]))
            if chance.random() < 0.5:
                club.ok(f"members rename {names[who]} {names[who]}{week}x")
                names[who] += f"{week}x"
            elif week > 6:  # in the sheet alone
                names[who] += f"{week}y"
                assert bring_rows(club, names, before, week)["added"] == []
        for _game in range(chance.randint(1, 4)):
            figures = [chance.randint(-60, 60) for _seat in range(3)]
            points = dict(zip(chance.sample(range(6), 4), [*figures, -sum(figures)], strict=True))
            rows.append([f"2024-{week:02}-05", points])
        chance.shuffle(rows)
        report = bring_rows(club, names, rows, week)
        assert (report["doubtful"], report["gone"], report["changed"]) == ([], [], [])
    totals = Counter()
    for _date, points in rows:
        totals.update({names[who]: figure for who, figure in points.items()})
    assert club.points() == dict(totals)
    assert sorted(game["date"] for game in club.games()) == sorted(date for date, _points in rows)
    club.ok("verify")


def bring_rows(club, names, rows, week):
    lines = [",".join([date, *(str(points.get(who, "")) for who in range(6))]) for date, points in rows]
    return bring(club, ",".join(["Date", *names]), *lines, name=f"week{week}.csv", options="--prefer theirs")


def test_an_undated_row_that_is_taken_for_one_of_the_same_day_is_pointed_out(club):
    sheet = "Aki,Ben,Cho,Dee\n45,5,-15,-35\n"
    club.ok(f"import {club.file('first.csv', sheet)}")
    assert "1 game has no date" in club.ok(f"import {club.file('second.csv', sheet)}")
    club.ok("import second.csv --again")
    assert club.points() == {"Aki": 90, "Ben": 10, "Cho": -30, "Dee": -70}


A, B, C = "41200,32300,20000,6500", "12100,18800,23300,45800", "30100,9900,35500,24500"
TYPED = "result Aki=41200 Ben=32300 Cho=20000 Dee=6500 --date 2025-01-09"


def dated(*rows, date="2025-01-09"):
    return [f"{date},{row}" for row in rows]


@pytest.mark.parametrize("options", ["", "--prefer theirs"])
def test_a_new_row_is_not_taken_for_a_void_game(club, options):
    bring(club, HEAD, *dated(A, B))
    club.ok("void game --game 1 --reason x")
    assert bring(club, HEAD, *dated(B, C), options=options)["added"] == [3]


@pytest.mark.parametrize(
    ("row", "date", "aki"),
    [(f"2025-01-02,{A}", "2025-01-02", 13.3), ("2025-01-09,36200,37300,17000,9500", "2025-01-09", -21.7)],
)
def test_a_row_that_was_typed_in_first_is_known_when_it_is_edited(club, row, date, aki):
    club.ok(TYPED)
    assert bring(club, HEAD, *dated(A, B))["added"] == [2]
    assert bring(club, HEAD, *dated(A, B))["added"] == []
    assert bring(club, HEAD, row, *dated(B), options="--prefer theirs")["added"] == []
    assert [game["date"] for game in club.games() if game["game"] == 1] == [date]
    assert (len(club.games()), club.points()["Aki"]) == (2, aki)
    club.ok("verify", "audit --all")


def test_chips_beside_a_typed_result_can_be_taken_over_after_they_were_shown(club):
    club.ok(TYPED)
    rows = ["date,player,score,chips", *dated("Aki,41200,2", "Ben,32300,0", "Cho,20000,0", "Dee,6500,-2")]
    assert "differs from game 1" in flat(club.run(f"import {club.file('club.csv', chr(10).join(rows))}").output)
    assert games(bring(club, *rows, options="--prefer theirs")["taken"]) == [1]


@pytest.mark.parametrize("name", ["club.csv", "week2.csv"])
@pytest.mark.parametrize("date", ["2025-01-10", "2025-01-16"])
def test_a_growing_sheet_with_no_dates_gives_the_date_to_its_new_rows(club, name, date):
    bring(club, "Aki,Ben,Cho,Dee", A, B, options="--date 2025-01-09")
    report = bring(club, "Aki,Ben,Cho,Dee", A, B, C, name=name, options=f"--date {date} --prefer theirs")
    assert (report["added"], report["doubtful"]) == ([3], [])
    last = "25100,24900,25200,24800"
    assert bring(club, "Aki,Ben,Cho,Dee", A, B, C, last, name="week3.csv", options="--date 2025-01-23")["added"] == [4]
    assert [game["date"] for game in club.games()] == ["2025-01-09", "2025-01-09", date, "2025-01-23"]
