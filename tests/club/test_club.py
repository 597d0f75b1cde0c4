"""Games by their results, members, standings, statistics and pictures."""

import pytest

from ledger.book.book import Book
from ledger.club.period import Period
from ledger.club.ranking import Ranking
from ledger.club.ratings import ONE, Rating, rated
from ledger.views.report import club_report
from tests.support.club import SAMPLE, flat, offered


@pytest.fixture
def season(club):
    club.sheet(
        """
        result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --date 2025-01-09
        result Aki=10000 Ben=40000 Cho=30000 Eve=20000 --date 2025-02-06 --guest Eve
        result Aki=30000 Ben=10000 Cho=40000 Dee=20000 --date 2025-01-16
        result Aki=50000 Ben=35000 Cho=20000 --date 2025-01-16
        """
    )
    return club  # with four, the places give +50, +10, -20 and -40


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        (
            "Aki=40000 Ben=30000 Cho=20000 Dee=9000",
            "= 99000, not 100000.\n1000 short: was a riichi stick left on the table?",
        ),
        ("Aki=70000 Ben=30000 Cho=2000 Dee=-1700", "2000 - 1700 = 100300, not 100000.\n300 over"),
        ("Aki=40000 Ben=30000 Cho=20000 Dee=10000 --sticks 1", "+ 1 stick = 101000"),
        ("Aki=40050 Ben=29950 Cho=20000 Dee=10000", "multiple of 100"),
        ("Aki=50.1 Ben=9.9 Cho=-20 Dee=-40", "--points"),
        ("Aki=50 Ben=10 Cho=-20 Dee=-60 --points", "add up to -20.0"),
        ("Aki 40000 Ben=30000 Cho=30000", "not PLAYER=SCORE"),
    ],
)
def test_results_that_do_not_add_up(club, scores, message):
    assert message in club.refused(f"result {scores}")


def test_results(club):
    assert club.json("result Aki=40,000 Ben=３００００ Cho=30000 Dee=▲2000 --sticks 2")["points"] == [
        52.0,
        10.0,
        -10.0,
        -52.0,
    ]
    given = club.json("result Aki=51.25 Ben=8.75 Cho=-20 Dee=-40 --points")
    assert (given["scores"], given["points"], given["places"]) == (None, [51.25, 8.75, -20, -40], [1, 2, 3, 4])


def ranks(club, options):
    return [(row["rank"], row["player"], row["measure"]) for row in club.json(f"standings {options}")["players"]]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", [(1, "Cho", 40), (2, "Aki", 20), (2, "Ben", 20), (4, "Eve", -20), (5, "Dee", -60)]),
        ("--rank average --min-games 2", [(1, "Cho", 13.333), (2, "Aki", 6.667), (2, "Ben", 6.667), (4, "Dee", -30), (None, "Eve", -20)]),
        ("--rank place --no-guests", [(1, "Cho", 2), (2, "Aki", 2.333), (2, "Ben", 2.333), (4, "Dee", 3.5)]),
        ("--rank best:2 --no-guests", [(1, "Aki", 60), (1, "Ben", 60), (1, "Cho", 60), (4, "Dee", -60)]),
        # In the order played, Ben has +10, -40 and +50.
        ("--rank streak:2", [(1, "Aki", 60), (1, "Cho", 60), (3, "Ben", 10), (4, "Dee", -60), (None, "Eve", -20)]),
        ("--date 2025-01-09", [(1, "Aki", 50), (2, "Ben", 10), (3, "Cho", -20), (4, "Dee", -40)]),
        ("--from 2025/1/10 --to '31 Jan 2025'", [(1, "Cho", 50), (2, "Aki", 10), (3, "Dee", -20), (4, "Ben", -40)]),
        ("--seats 3", [(1, "Aki", 45), (2, "Ben", -5), (3, "Cho", -40)]),
    ],
)  # fmt: skip
def test_standings(season, options, expected):
    assert ranks(season, options) == expected


def test_three_player_games_are_kept_apart(season):
    assert [line for line in season.ok("standings").splitlines() if "Standings" in line] == [
        "Standings: 3 games",
        "Standings: 1 three-player game",
    ]
    assert season.json("standings")["three_player"]["players"][0]["points"] == 45


def test_seasons(season):
    season.ok("season Winter 2025-01-01 2025-01-09", "season winter 2025-01-01 2025-01-31")
    assert season.points("--season WINTER")["Aki"] == 60
    assert season.json("season")["seasons"] == [
        {"name": "winter", "first": "2025-01-01", "last": "2025-01-31", "rank": "total", "min_games": 0, "guests": True}
    ]
    assert "Did you mean winter?" in season.refused("standings --season wintre")
    assert "ambiguous" in season.refused("standings --from 01/02/2025")
    assert "after" in season.refused("season spring 2025-05-01 2025-03-01")
    assert "best:N" in season.refused("standings --rank best")


def test_every_total_reconciles(club):
    club.sheet(
        """
        new Aki Ben Cho Dee --rules wrc-2025 --guest Dee; chombo Aki; draw Ben --riichi Ben; transfer 500 --from Cho --reason x; end
        result Aki=10 Ben=0 Cho=0 Eve=-12 --points --unbalanced
        """
    )
    club.ok("penalty cho 3 --reason late", "bonus ben 0.5 --reason tea")
    table = club.json("standings --no-guests")
    assert table["imbalance"] == {
        "chombo penalties": -30,
        "sticks that went to nobody": -1,
        "points ruled to or from nobody": -0.5,
        "guests left out": 1,
        "settled points that did not add up": -2,
        "penalties": -3,
        "bonuses": 0.5,
    }
    assert sum(row["points"] for row in table["players"]) == -35
    assert "The points add up to -35.0, because of:" in club.ok("standings --no-guests")


def test_a_penalty_is_given_and_revoked(season):
    entry = season.json("penalty ben -20 --reason late --date 2025-01-09")["id"]
    assert (season.points()["Ben"], season.points("--from 2025-01-10")["Ben"]) == (0, 10)
    refusal = season.refused("undo")
    assert "revoked by their numbers" in refusal
    assert offered(refusal) == ["revoke club.6 --reason ...", "history --club", "undo 1 --game 4"]
    assert entry in season.ok(offered(refusal)[1])
    season.ok(f"revoke {entry} --reason appeal")
    assert season.points()["Ben"] == 20
    assert "(undone) penalty of 20.0 for Ben" in flat(season.ok("history --club"))
    assert "revoked already" in season.refused(f"revoke {entry} --reason appeal")
    assert "20 is 20000" in season.refused("penalty ben 20000 --reason late")
    assert "Did you mean Ben?" in season.refused("penalty bem 20 --reason late")


def test_one_person_stays_one_person(season):
    season.ok("members alias aki あき", "members rename ben Benjamin")
    started = season.run("result あき=40000 BEN=30000 ｃｈｏ=20000 Deee=10000").stderr
    assert "Deee is new to the club, and close to Dee" in flat(started)
    entry = season.json("members merge Deee Dee")["id"]
    assert season.points() == {"Aki": 70, "Benjamin": 30, "Cho": 20, "Eve": -20, "Dee": -100}
    assert season.json("members")["members"][1] == {
        "player": "Benjamin",
        "games": 5,
        "aliases": ["Ben"],
        "guest": False,
        "guest_until": None,
        "left": False,
    }
    season.ok(f"revoke {entry} --reason 'two people'")
    assert season.points()["Dee"] == -60
    assert "two seats" in season.refused("new Aki あき Cho Dee")
    assert "both played in game 1" in season.refused("members merge aki cho")
    assert "already a name" in season.refused("members rename aki Cho")
    assert season.json("new Aki Ben Cho Dee")["players"][1] == "Benjamin"
    assert season.json("riichi あき")["riichi"] == ["Aki"]


def test_the_style_of_an_apostrophe_makes_no_new_member(club):
    club.ok(["new", "O'Neil", "Ben", "Cho"])
    assert club.json("new o’neil Ben Cho")["players"][0] == "O'Neil"


def test_tenhou_r():
    table = [Rating(2000 * ONE, 400), Rating(), Rating(), Rating(1400 * ONE)]
    assert [rating.value / ONE for rating in rated(table, (4, 1, 2, 3))] == [1992, 1532.5, 1512.5, 1395]
    assert [rating.value / ONE for rating in rated([Rating(1400 * ONE, 100)] * 3, (1, 1, 3))] == [1414, 1414, 1378]


def test_ratings_follow_the_order_played_and_corrections(club):
    club.ok(
        "result Aki=10000 Ben=20000 Cho=30000 Dee=40000 --date 2025-01-02",
        "result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --date 2025-01-01",
    )

    def rating():
        return next(row["rating"] for row in club.json("ratings")["players"] if row["player"] == "Aki")

    assert rating() == 1499.31  # 1530 + 0.998 x (-30 - 0.75)
    club.ok("revise --game 2 --date 2025-01-03 --reason x")
    assert rating() == 1500.69


def test_statistics(club):
    club.ok(["import", SAMPLE], "result Aki=10000 Ben=20000 Cho=30000 Dee=40000")
    (record,) = club.json("stats aki")["tables"]
    measures = {name: (round(rate["value"] * rate["of"]), rate["of"]) for name, rate in record["measures"].items()}
    assert {name: measures[name] for name in list(measures)[4:14]} == {
        "average place": (5, 2),
        "win rate": (2, 9),
        "deal-in rate": (2, 9),
        "riichi rate": (3, 9),
        "tsumo rate": (1, 2),
        "tenpai rate": (1, 1),
        "mean win": (16000, 2),
        "mean deal-in": (6500, 2),
        "after riichi: won": (2, 3),
        "after riichi: dealt in": (1, 3),
    }
    assert record["against"][0] == {"player": "Ben", "games": 2, "ahead": 1, "behind": 1, "margin": 52.4}
    assert club.json("stats ben")["tables"][0]["dealer_run"] == 2
    assert "Win rate 22.2% 2 of 9 hands" in flat(club.ok("stats aki"))


def test_charts(club):
    club.ok(["import", SAMPLE])
    assert club.json("chart")["scores"]["Dee"] == [25000, 25000, 23000, 23500, 21300, 13300, 17200, 17200, 22400, 22400]
    assert "A = Aki, B = Ben" in club.ok("chart")
    bars = [line.count("#") for line in club.ok("chart --all").splitlines()[1:]]
    assert bars == [39, 2, 13, 27]  # 66 columns for the 92.9 points from -38.6 to +54.3


@pytest.mark.parametrize(("guests", "total"), [(True, -10_000), (False, -60_000)])
def test_the_reports_chart_counts_the_same_games_as_its_table(season, guests, total):
    season.ok("result Dee=40000 Ben=30000 Cho=20000 Aki=10000 --date 2025-02-13 --guest Dee")
    with Book(season.path, "Kim").reading() as ledger:
        chart = next(club_report(ledger, Period(ranking=Ranking(guests=guests)), money=False)).blocks[-1]
    assert chart.series["Dee"] == [0, -40_000, -60_000, -60_000, total]


def test_the_report_stands_alone_and_keeps_names_as_text(season):
    season.ok(["import", SAMPLE], "result '<script>x</script>=40000' Ben=30000 Cho=20000 Dee=10000 --label '<i>'")
    season.ok("report club.html --title 'R & D'")
    page = season.path.with_name("club.html").read_text(encoding="utf-8")
    assert [text in page for text in ("&lt;script&gt;x", "R &amp; D", "<svg", "tsumo by Dee")] == [True] * 4
    assert [text in page for text in ("<script", "<i>", "src=", "href=", "http:", "https:")] == [False] * 6
    assert page.count("<summary>Game ") == 6
