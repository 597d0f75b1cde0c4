"""The report of a season or a tournament, and its final standings as a file."""

import html
import re
from pathlib import Path

import pytest

from tests.support import cup
from tests.support.club import flat

EMA = "--rules ema-2025 --date 2025-03-01"


def page(club, options=""):
    club.ok(f"report r.html --force {options}")
    return Path("r.html").read_text(encoding="utf-8")


def text(club, options=""):
    body = re.sub(r"<style.*?</style>", "", page(club, options), flags=re.DOTALL)
    return flat(html.unescape(re.sub(r"<[^>]*>", " ", body)))


def exported(club, options):
    club.ok(f"export out.csv --force {options}")
    return Path("out.csv").read_text(encoding="utf-8-sig").splitlines()


def chart_ends(club, options):
    """How high each line of the first chart ends, in the order of the standings."""
    first = page(club, options).split("</svg>")[0]
    return [-int(points.split(",")[-1]) for points in re.findall(r'<polyline[^>]*points="([^"]*)"', first)]


@pytest.fixture
@cup.built_once
def season(club):
    club.ok(cup.result("Aki Ben Cho Dee", EMA), "season spring 2025-03-01 2025-05-31")
    return club


@pytest.fixture
@cup.built_once
def played(club):
    """Aki +54, Eve +19, Cho +19, Ben +16, Gen -16, Dee -19, Fay -19 and Hal -54, before Eve's penalty of 10."""
    entrants = [
        f"{name},{'Red' if number < 4 else 'Blue'},0409001{number}" for number, name in enumerate(cup.EIGHT.split())
    ]
    club.file("players.csv", "\n".join(["name,team,id", *entrants]))
    cup.set_up(club, "--players players.csv")
    club.ok(cup.ROUND_1, cup.table("Aki Ben Cho Dee"), cup.table("Eve Fay Gen Hal"))
    club.ok(cup.ROUND_2, cup.table("Aki Ben Eve Fay"), cup.table("Cho Dee Gen Hal"))
    club.ok('penalty eve 10 --tournament cup --round 1 --reason "phone <rang>"')
    return club


def test_a_season_with_a_section_for_each_player(season):
    season.ok(cup.result("Eve Fay Gen Hal", "--date 2025-02-01 --rules ema-2025"))
    season.ok('penalty ben 20 --reason "came late" --date 2025-03-01')
    summaries = re.findall(r"<summary>(.*?)</summary>", page(season, "--season spring"))
    assert summaries[:4] == [
        "Aki: +27.0 from 1 game",
        "Cho: -8.0 from 1 game",
        "Ben: -12.0 from 1 game",
        "Dee: -27.0 from 1 game",
    ]
    shown = text(season, "--season spring")
    assert "2025-03-01 Ben -20.0 penalty: came late" in shown
    assert "Eve" not in shown


def test_a_tournament(played):
    played.ok(cup.result("Ida Jun Kei Lee", "--rules ema-2025"))
    shown = text(played, "--tournament cup")
    assert "1 Eve -10.0 penalty: phone <rang>" in shown
    assert "Eve: +9.0 from 2 games" in shown
    assert "1 Red +70.0" in shown
    assert "Ida" not in shown
    assert "Eve: +17.0 from 1 game" in text(played, "--tournament cup --round 1")


def test_what_is_still_disputed(table):
    table.ok("ron ben 3/30 --from cho", 'dispute 1 --note "Cho says 2 han"', "end", "new Eve Fay Gen Hal")
    shown = text(table)
    assert "Cho says 2 han" in shown.split("Still disputed")[1].split("Players")[0]
    assert "Still open, and not counted: game 2." in shown
    table.ok("ruling 1 --game 1 --reason agreed")
    assert "Still disputed" not in text(table)


@pytest.mark.parametrize("day", ["2025-03-01", "2025-04-01"])
def test_the_chart_ends_on_the_totals(season, day):
    season.ok(f"penalty aki 35 --reason late --date {day}")
    ben, aki, cho, dee = chart_ends(season, "--season spring")
    assert ben > aki == cho > dee


def test_a_tournaments_chart_ends_on_the_totals(played):
    played.ok("penalty aki 38 --tournament cup --reason late")
    cho, aki, ben, eve, *_rest = chart_ends(played, "--tournament cup")
    assert cho > aki == ben > eve


def test_present_names(table):
    table.ok("substitute dee Eve", "ron ben 3/30 --from eve --riichi ben", "dispute 1 --note why", "end")
    table.ok("penalty ben 1 --reason late", "members rename ben Tom", "members rename eve Una")
    shown = text(table, "--money")
    assert "ron by Tom" in shown
    assert not re.search("Ben|Eve", shown)


def test_both_tied_winners_and_changed_rules(club):
    club.ok(f"result Aki=35000 Ben=35000 Cho=30000 Dee=20000 {EMA} --set kiriage=false")
    shown = text(club)
    assert "Aki +15.0 and Ben +15.0" in shown
    assert "kiriage=false" in shown


def test_money_only_when_asked_for(season):
    season.ok("terms --rate 50 --unit yen")
    assert not re.search("yen|1,?350", text(season, "--season spring").split("Ledger head")[0])
    assert re.search("1,?350", text(season, "--season spring --money").split("Ledger head")[0])


def test_hidden_rounds_are_not_published(played):
    played.ok("tournament set cup --hide-last 1")
    for line in ("report r.html --tournament cup", "report r.html", "standings --tournament cup --chat"):
        assert "hidden" in played.refused(line)
    assert "Aki: +27.0 from 1 game" in text(played, "--tournament cup --round 1")


def test_final_standings(played):
    assert exported(played, "--tournament cup --table final") == [
        "place,name,id,points",
        "1,Aki,04090010,54.0",
        "2,Cho,04090012,19.0",
        "3,Ben,04090011,16.0",
        "4,Eve,04090014,9.0",
        "5,Gen,04090016,-16.0",
        "6,Dee,04090013,-19.0",
        "6,Fay,04090015,-19.0",
        "8,Hal,04090017,-54.0",
    ]
    played.ok("members rename aki Akira")
    assert exported(played, "--tournament cup --round 1 --table final")[1] == "1,Akira,04090010,27.0"


def test_teams(played):
    assert exported(played, "--tournament cup --table teams") == [
        "place,team,points,players",
        '1,Red,70.0,"Aki, Cho, Ben, Dee"',
        '2,Blue,-80.0,"Eve, Gen, Fay, Hal"',
    ]
    assert "no teams" in played.refused("export t.csv --table teams")
