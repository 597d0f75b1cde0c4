"""A season keeps its ranking, its minimum and its guests, and counts no friendly."""

from pathlib import Path

import pytest

from tests.support import cup
from tests.support.club import flat

SPRING = "--season spring"


def game(players, day, options=""):
    return cup.result(players, f"--rules ema-2025 --date 2025-03-{day:02} {options}")


@pytest.fixture
@cup.built_once
def league(club):
    """Aki has +27, -27 and +27; Ben +8, +27 and +8; Cho -8, +8 and -27; Dee -27 and -8; Eve -8."""
    club.ok(game("Aki Ben Cho Dee", 1), game("Ben Cho Dee Aki", 8), game("Aki Ben Eve Cho", 15))
    club.ok("season spring 2025-03-01 2025-05-31 --rank best:2 --min-games 2")
    return club


def ranks(club, options=SPRING):
    return [(row["player"], row["rank"], row["measure"]) for row in club.json(f"standings {options}")["players"]]


def lines(name):
    return Path(name).read_text(encoding="utf-8-sig").splitlines()


def test_standings_use_the_seasons_ranking(league):
    assert ranks(league) == [("Aki", 1, 54), ("Ben", 2, 35), ("Cho", 3, 0), ("Dee", 4, -35), ("Eve", None, -8)]
    assert [row["counted"] for row in league.json(f"standings {SPRING}")["players"]][:3] == [[1, 3], [1, 2], [1, 2]]
    shown = flat(league.ok(f"standings {SPRING}"))
    assert "Aki 1 (+27.0), 3 (+27.0)" in shown
    assert "fewer than 2 games" in shown
    assert ranks(league, "")[0] == ("Ben", 1, 43)


def test_an_option_overrides_only_its_own_part(league):
    assert ranks(league, f"{SPRING} --rank total")[::4] == [("Ben", 1, 43), ("Eve", None, -8)]
    assert ranks(league, f"{SPRING} --min-games 0")[::3] == [("Aki", 1, 54), ("Eve", 4, -8)]


def test_naming_a_season_again_changes_only_what_is_given(league):
    league.ok("season spring --min-games 3")
    assert [rank for _player, rank, _measure in ranks(league)] == [1, 2, 3, None, None]
    league.ok("season spring 2025-03-02 2025-05-31 --min-games 0")
    assert ranks(league)[0] == ("Ben", 1, 35)
    assert "no ranking" in league.refused("season spring --rank worst")


def test_every_view_uses_it(league):
    explained = league.json(f"explain aki {SPRING}")["lines"]
    assert [(line["points"], line["counted"]) for line in explained] == [(27, True), (-27, False), (27, True)]
    assert "Best 2 games: +54.0" in league.ok(f"explain aki {SPRING}")
    assert "+54.0" in league.ok(f"chart {SPRING}")
    league.ok(f"export s.csv --table standings {SPRING}", f"export f.csv --table final {SPRING}")
    assert lines("s.csv")[0].endswith("points,best:2")
    assert lines("s.csv")[1] == "4,1,Aki,3,2,0,0,1,0.0,27.0,54.0"
    assert lines("f.csv")[1:] == ["1,Aki,,54.0", "2,Ben,,35.0", "3,Cho,,0.0", "4,Dee,,-35.0"]
    league.ok(f"report r.html {SPRING}")
    assert "Best 2 games: +54.0" in Path("r.html").read_text(encoding="utf-8")


def test_a_penalty_counts_beside_the_best_games(league):
    league.ok("penalty aki 20 --reason late --date 2025-03-08")
    assert ranks(league)[:2] == [("Ben", 1, 35), ("Aki", 2, 34)]


def test_for_a_chat(league):
    assert league.ok(f"standings {SPRING} --chat").splitlines()[1:] == [
        "1 Aki +54.0 (3 games)",
        "2 Ben +35.0 (3 games)",
        "3 Cho 0.0 (3 games)",
        "4 Dee -35.0 (2 games)",
        "- Eve -8.0 (1 game)",
    ]


def test_a_friendly_is_settled_but_in_no_season(league):
    league.ok("terms --rate 1", game("Dee Cho Ben Aki", 22, "--friendly"))
    assert league.points(SPRING)["Dee"] == -35
    assert league.points()["Dee"] == cup.dues(league)["Dee"] == -8
    assert league.json(f"stats dee {SPRING}")["tables"][0]["games"] == 2
    assert [line["game"] for line in league.json(f"explain dee {SPRING}")["lines"]] == [1, 2]
    league.ok(f"export r.csv {SPRING}", f"report r.html {SPRING}")
    assert len(lines("r.csv")) == 13
    assert "Game 4" not in Path("r.html").read_text(encoding="utf-8")

    league.ok("revise --game 4 --no-friendly --reason agreed")
    assert league.points(SPRING)["Dee"] == -8
    league.ok("revise --game 1 --friendly --reason agreed")
    assert league.points(SPRING)["Dee"] == 19
    league.ok("undo --game 1", "verify")
    assert league.points(SPRING)["Dee"] == cup.dues(league)["Dee"] == -8


def test_a_guest_is_marked_once(league):
    league.ok("members guest dee")
    assert league.points(SPRING)["Dee"] == -35
    league.ok("season spring --no-guests", "members rename dee Deb")
    assert league.points(SPRING) == {"Aki": 27, "Ben": 43, "Cho": -27, "Eve": -8}
    assert league.json(f"standings {SPRING}")["imbalance"] == {"guests left out": 35}
    assert league.json(f"stats deb {SPRING}")["tables"] == league.json(f"explain deb {SPRING}")["lines"] == []
    assert "Deb" not in league.ok(f"chart {SPRING}")
    league.ok(f"export f.csv --table final {SPRING}", f"export g.csv --table standings {SPRING}")
    assert "Deb" not in "".join(lines("f.csv") + lines("g.csv"))
    assert league.points(f"{SPRING} --guests")["Deb"] == -35


def test_a_guest_who_joined_counts_from_then_on(league):
    league.ok("season spring --no-guests", "members guest dee --until 2025-03-01")
    assert league.points(SPRING)["Dee"] == -8
    assert league.json(f"stats dee {SPRING}")["tables"][0]["places"] == [0, 0, 1, 0]


def test_a_shared_first_is_one_and_a_half(club):
    club.ok("result Aki=35000 Ben=35000 Cho=30000 Dee=20000 --rules ema-2025")
    assert ranks(club, "--rank place") == [("Aki", 1, 1.5), ("Ben", 1, 1.5), ("Cho", 3, 3), ("Dee", 4, 4)]
    assert "Average place 1.50" in flat(club.ok("stats aki"))
