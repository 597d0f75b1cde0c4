"""The clock's rules, floating uma with nobody afloat, honba among three, rounding, and uma in short."""

import pytest

from tests.support.club import DATA, flat

FOUR = "new Aki Ben Cho Dee"
NOBODY_AFLOAT = "result Aki=29900 Ben=29800 Cho=29700 Dee=29600 --sticks 1"


def hands_left(club):
    return club.json("log")["hands_left"]


@pytest.mark.parametrize(
    ("rules", "left"),
    [("ema-2016", 2), ("ema-2025", 2), ("wrc-2025", 1), ("jpml-a", 1), ("tenhou --set more_hands=2", 3)],
)
def test_the_hands_after_the_signal_are_a_rule(club, rules, left):
    club.ok(f"{FOUR} --rules {rules}", "time")
    assert hands_left(club) == left


def test_a_rules_file_that_is_nearer_to_another_preset_keeps_its_extra_hand(club):
    like_wrc = "leftover_sticks='nobody'\nkazoe=true\nyakuman_stack=true\nmulti_ron='head-bump'\npao_kans=true\n"
    rules = club.file("ours.toml", f"extends='ema-2025'\n{like_wrc}multi_ron_honba='first'\nmulti_ron_sticks='first'")
    club.ok([*FOUR.split(), "--rules", rules], "time")
    assert hands_left(club) == 2
    club.ok(["tournament", "new", "cup", "A", "B", "C", "D", "--rounds", 1, "--rules", rules])
    assert club.json("tournament show cup")["more_hands"] == 1


@pytest.mark.parametrize(
    ("rules", "left"),
    [("ema-2016", 2), ("ema-2025", 1), ("wrc-2025", None), ("wrc-2025 --set chombo_counts=false", 1)],
)
def test_whether_a_chombo_is_one_of_those_hands(club, rules, left):
    club.ok(f"{FOUR} --rules {rules}", "time", "chombo dee")
    assert hands_left(club) == left


@pytest.mark.parametrize("rules", ["jpml-a", "wrc-2025 --set uma=floating"])
def test_floating_uma_with_nobody_afloat(club, rules):
    club.ok(f"{NOBODY_AFLOAT} --rules {rules}")
    assert club.points() == {"Aki": 7.9, "Ben": 3.8, "Cho": -4.3, "Dee": -8.4}


def test_games_of_the_release_keep_their_results_also_through_a_scoresheet(club):
    """Game 1 has nobody afloat, game 2 a chombo and two hands after the signal, and game 3 has just begun."""
    points = {"Aki": 18.0 - 0.1, "Ben": 5.3 - 0.2, "Cho": -17.3 - 0.3, "Dee": -26.0 - 0.4}
    club.ok(["import", DATA / "0.2.0" / "clock.jsonl"], "verify")
    assert club.points() == pytest.approx(points)
    assert "ema-2025 with" not in club.ok("log --game 2")
    sheet, copy = club.path.with_name("all.sheet"), club.beside("copy.db")
    club.ok(["export", sheet], ["import", sheet])
    copy.ok(["import", sheet])
    assert (len(club.games()), copy.points()) == (3, pytest.approx(points))

    club.ok("time --game 3", "chombo dee --game 3")
    assert hands_left(club) == 2
    club.ok("new Eve Fay Gen Hal", "time --game 4", "chombo hal")  # by the club's rules, which follow their preset
    assert hands_left(club) == 1


THREE = "new Aki Ben Cho --rules tenhou-3p --set honba_ron=1000 --set honba_tsumo=1000"


@pytest.mark.parametrize(
    ("hand", "scores"),
    [
        ("ron ben mangan --from cho", [35000, 44000, 26000]),
        ("tsumo ben mangan", [30000, 43000, 32000]),
        ("tsumo ben daisangen --pao cho", [35000, 61000, 9000]),
        ("row 35000 44000 26000", [35000, 44000, 26000]),
        ("row 30000 43000 32000", [30000, 43000, 32000]),
    ],
)
def test_three_players_set_the_honba_of_a_ron_and_a_tsumo_apart(club, hand, scores):
    club.ok(THREE, "draw aki ben cho", hand, "audit")
    assert club.scores() == scores


@pytest.mark.parametrize(
    ("rounding", "points"), [("up", [51.0, 3.0, -19.0, -35.0]), ("down", [54.0, 2.0, -20.0, -36.0])]
)
def test_rounding_goes_up_or_down(club, rounding, points):
    club.ok(f"result Aki=42400 Ben=22100 Cho=20900 Dee=14600 --set rounding={rounding}")
    assert list(club.points().values()) == points


@pytest.mark.parametrize("typed", ["5-10", "10-5", "５－１０", "5/10", "10,5,-5,-10"])
def test_uma_in_short(club, typed):
    assert club.json(f"rules tenhou --set uma={typed}")["uma"] == [10, 5, -5, -10]


@pytest.mark.parametrize(
    ("setting", "cause"), [("uma=5-10", "4 places for 3"), ("honba_ron=150", "honba_ron"), ("more_hands=10", "0 to 9")]
)
def test_what_cannot_be_a_rule_is_refused(club, setting, cause):
    assert cause in flat(club.refused(f"rules tenhou-3p --set {setting}"))


def test_stats_and_ratings_give_a_season_one_rating(club):
    scores = "Aki=40000 Ben=30000 Cho=20000 Dee=10000"
    club.ok("season spring 2025-03-01 2025-05-31", f"result {scores} --date 2025-01-09")
    club.ok(f"result {scores} --date 2025-03-06", f"result {scores} --date 2025-03-13 --friendly")
    assert "1530" in club.ok("ratings --season spring")
    assert "1530" in club.ok("stats aki --season spring")


def test_a_game_that_a_later_rule_settles_otherwise_is_not_the_same_game(club):
    line, other = f"{NOBODY_AFLOAT} --rules jpml-a --date 2025-01-09", club.beside("other.db")
    club.sheet(line)
    other.sheet(f"{line} --set none_afloat=false")
    other.ok("export --all other.jsonl")
    assert club.run("import other.jsonl").exit_code or len(club.games()) == 2
    hands = "new Eve Fay Gen Hal --rules jpml-a --date 2025-01-10 {}\ndraw eve fay gen hal --riichi eve\nend"
    club.ok(["import", club.file("hands.sheet", hands.format(""))])
    assert "changed" in club.run(["import", club.file("hands.sheet", hands.format("--set more_hands=3"))]).output


def test_a_merge_does_not_take_the_releases_rules_for_others(club):
    club.ok("new Kim Lee Mai Nao --rules jpml-a --remember")
    assert "under jpml-a" not in club.run(["import", DATA / "0.2.0" / "clock.jsonl"]).output
