"""The logs in tests/data are written by hand, with figures worked out from the rules."""

import gzip
import json

import pytest

from tests.support.club import DATA, flat

MJLOG = (DATA / "east.mjlog").read_text(encoding="utf-8")
JSON = (DATA / "three.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "saved", [str.encode, lambda text: gzip.compress(text.encode()), lambda text: text.encode("utf-16")]
)
def test_mjlog(club, saved):
    assert "a Tenhou log (mjlog); 1 game added" in club.ok(f"import {club.file('2019050417gm-0001.txt', saved(MJLOG))}")
    (game,) = club.games()
    assert (game["players"], game["guests"], game["date"]) == (
        ["あき", "NoName", "NoName 2", "Dee"],
        ["NoName", "NoName 2"],
        "2019-05-04",
    )
    assert [hand["entry"] for hand in game["hands"]] == [
        "draw NoName",
        "abort nine-terminals",
        'ron "NoName 2" open,haku,honitsu,30fu Dee pinfu,aka1,30fu --from あき --riichi-tile',
        "tsumo Dee open,daisangen --pao NoName",
    ]
    assert (game["scores"], game["points"]) == ([17500, -5000, 29500, 58000], [-22, -55, 10, 67])
    assert [club.json("rules --game 1")[key] for key in ("length", "rounding")] == ["east", "half-up"]
    assert "1 here already" in club.ok(f"import {club.file('again.xml', MJLOG)}")


def test_the_rounding_and_uma_are_those_that_the_result_shows(club):
    club.ok(
        f"import {club.file('log', MJLOG.replace('-22.0,-50,-55.0,295,10.0,580,67.0', '-17.5,-50,-45.0,295,4.5,580,58.0'))}"
    )
    assert [club.json("rules --game 1")[key] for key in ("rounding", "uma")] == ["none", [10, 5, -5, -10]]


@pytest.mark.parametrize("text", [JSON, JSON.replace('"sc"', '"unused"')])
def test_json_for_three_players(club, text):
    file, options = club.file("log", text), "" if text == JSON else "--rules tenhou-3p"
    if options:
        assert "no final result" in club.refused(f"import {file} --set uma=20,0,-20")
    club.ok(f"import {file} {options}")
    (game,) = club.games()
    assert (game["date"], game["scores"], game["points"]) == ("2024-03-05", [22000, 33800, 49200], [-38, -6.2, 44.2])
    assert [hand["entry"] for hand in game["hands"]][1:] == [
        "ron Cho open,haku,dora1,30fu --from Ben --riichi-tile",
        "ron Cho seat-wind,honitsu,mangan --from Aki",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MJLOG.replace("195,-20,270,0,295,0,240,20", "195,-21,270,0,295,0,240,21"), "Hand 3 (E2-2): the log's scores are 17400 27000 29500 26100, but our rules give 17500 27000 29500 26000"),
        (MJLOG.replace('seed="1,1,1', 'seed="0,1,1'), "Hand 2 (E1-1): the log's round, honba and sticks are E1 1 1, but our rules give E2 1 1"),
        (MJLOG.replace("580,67.0", "580,99.0"), "At the end: the log's results are -22.0 -55.0 10.0 99.0"),
        (MJLOG.replace("7,1,54,1", "54,1"), "Hand 3 (E2-2) cannot be played by our rules: The hand has no yaku"),
        (MJLOG.replace("owari", "more"), "stops before the game ends"),
        (MJLOG[:700], "cut short"),
        (MJLOG.replace('seed="1,1,1', 'seed="-1,1,1'), "damaged (round -1)"),
        ('<!DOCTYPE x [<!ENTITY a "Dee">]>' + MJLOG.replace('"Dee"', '"&a;"'), "entities"),
        ("<mjloggm>" + "<a>" * 100_000, "not a Tenhou log"),
        (JSON.replace("[-1000, 2000, -1000, 0]", "[-1500, 3000, -1500, 0]"), "Hand 1 (E1-0)"),
        (JSON.replace("混一色", "大車輪"), "unknown yaku"),
        (JSON[:400], "not a whole Tenhou log"),
    ],
    ids=range(12),
)  # fmt: skip
def test_a_log_that_cannot_be_reproduced_is_refused(club, text, message):
    refusal = club.refused(f"import {club.file('odd.log', text)}")
    assert (refusal.startswith("Error: odd.log: "), message in refusal) == (True, True), refusal


@pytest.mark.parametrize("before", ["<!-- saved by hand -->\n", '<?xml version="1.0" encoding="UTF-8"?>\n<!--x-->'])
def test_an_mjlog_may_begin_with_a_comment_or_a_declaration(club, before):
    assert "a Tenhou log (mjlog); 1 game added" in club.ok(f"import {club.file('log', before + MJLOG)}")


UUID = "0a1b2c3d-0000-4000-8000-000000000000"


def soul(club, yaku=("国士無双十三面待ち(役満)",), paid=64000, size="役満", **changes):
    """A game of one hand, which the second seat wins from the last."""
    seats = 3 if "三" in changes.get("rule", {}).get("disp", "") else 4
    before = [35000, 35000, 35000, 0] if seats == 3 else [25000] * 4
    moved = [0, paid, 0, 0]
    moved[seats - 1] = -paid
    deal = [[0, 0, 0], before, *[[]] * 14, ["和了", moved, [1, seats - 1, 1, f"{size}{paid}点", *yaku]]]
    log = {"ref": f"240607-{UUID}", "rule": {"disp": "玉の間南喰赤"}, "name": ["Aki", "Ben", "Cho", "Dee"]}
    return club.file("soul.json", json.dumps(log | {"log": [deal]} | changes))


@pytest.mark.parametrize("result", [{}, {"sc": [25000, 5, 89000, 79, 25000, -5, -39000, -79]}])
@pytest.mark.parametrize("room", ["銅の間南喰赤", "王座の間南喰赤"])
def test_mahjong_soul_has_its_own_rules(club, room, result):
    assert "Rules: majsoul." in club.ok(f"import {soul(club, rule={'disp': room}, **result)}")
    (game,) = club.games()
    assert (game["date"], game["points"]) == ("2024-06-07", [5, 79, -5, -79])


def test_mahjong_soul_for_three(club):
    assert "Rules: majsoul-3p." in club.ok(f"import {soul(club, rule={'disp': '三金の間'})}")
    assert club.games()[0]["points"] == [0, 79, -79]


def test_mahjong_souls_winds(club):
    yaku = ["役牌:自風牌(1飜)", "役牌:場風牌(1飜)", "混一色(3飜)", "ドラ(8飜)", "裏ドラ(0飜)"]
    club.ok(f"import {soul(club, yaku, 32000)}")
    assert club.games()[0]["hands"][0]["entry"] == "ron Ben seat-wind,round-wind,honitsu,dora8 --from Dee"


@pytest.mark.parametrize("time", ["Sat, 08 Jun 2024 12:00:00 GMT", "2024-06-08 12:00:00", "2024/6/8 12:00:00"])
def test_the_date_may_be_in_the_title(club, time):
    club.ok(f"import {soul(club, ref=UUID, title=['玉の間南喰赤', time])}")
    assert club.games()[0]["date"] == "2024-06-08"


@pytest.mark.parametrize(
    ("names", "players"),
    [
        (["AI", "AI", None, ""], ["AI", "AI 2", "NoName", "NoName 2"]),
        (["Aki"], ["Aki", "NoName", "NoName 2", "NoName 3"]),
        (None, ["NoName", "NoName 2", "NoName 3", "NoName 4"]),
    ],
)
def test_names_may_repeat_or_be_missing(club, names, players):
    club.ok(f"import {soul(club, name=names)}")
    assert club.games()[0]["players"] == players


def test_the_rules_that_are_given_are_obeyed(club):
    club.ok(f"import {soul(club, ref='', rule={'disp': '南喰赤'})} --rules majsoul")
    assert club.games()[0]["points"] == [5, 79, -5, -79]


@pytest.mark.parametrize("options", ["--rules m-league --set ties=seat", "--set uma=30,10,-10,-30 --set return=30000"])
def test_a_result_that_differs_from_the_logs_is_pointed_out(club, options):
    log = soul(club, ["大三元(役満)"], 32000, sc=[25000, 5, 57000, 47, 25000, -5, -7000, -47])
    report = " ".join(club.ok(f"import {log} {options}").split())
    assert "settle it as 5.0 77.0 -15.0 -67.0, where the log has 5.0 47.0 -5.0 -47.0" in report
    assert club.games()[0]["points"] == [5, 77, -15, -67]


def test_the_rules_that_are_given_must_reproduce_the_hands(club):
    assert "Hand 1 (E1-0): the log's scores are" in club.refused(f"import {soul(club)} --rules tenhou")


def soul_for_three(club, result, hands=3, more=()):
    """Its three hands are a whole east game."""
    log = json.loads(JSON) | {"ref": f"240607-{UUID}", "rule": {"disp": "3玉の間赤"}, "sc": result}
    return club.file("soul.json", json.dumps(log | {"log": [*log["log"][:hands], *more]}))


def test_a_log_with_no_length_and_no_result_may_have_been_cut_off(club):
    log = soul_for_three(club, [])
    assert "add --set length=east" in flat(club.refused(f"import {log}"))
    assert "add --set length=east" in flat(club.refused(f"import {log} --rules majsoul-3p"))
    assert "before the game ends" in flat(club.refused(f"import {log} --set length=south"))
    club.ok(f"import {log} --set length=east")
    assert club.games()[0]["points"] == [-28, -1.2, 29.2]


def test_a_log_that_ends_in_neither_length_was_cut_off(club):
    assert "stops after hand 2" in club.refused(f"import {soul_for_three(club, [], hands=2)}")


def test_a_final_result_shows_an_east_game(club):
    report = club.ok(f"import {soul_for_three(club, [22000, -28, 33800, -1.2, 49200, 29.2, 0, 0])}")
    assert "does not give its length" not in flat(report)
    assert (club.json("rules --game 1")["length"], club.games()[0]["points"]) == ("east", [-28, -1.2, 29.2])


def test_a_hand_after_an_east_games_end_shows_a_hanchan(club):
    yakuman = ["和了", [-32000, 32000, 0, 0], [1, 0, 1, "役満32000点", "大三元(役満)"]]
    last = [[2, 0, 0], [34000, 33800, 37200, 0], *[[]] * 14, yakuman]
    yakuman = ["和了", [-32000, 0, 32000, 0], [2, 0, 2, "役満32000点", "大三元(役満)"]]
    south = [[4, 0, 0], [2000, 65800, 37200, 0], *[[]] * 14, yakuman]
    assert "does not give its length" not in flat(club.ok(f"import {soul_for_three(club, [], 2, [last, south])}"))
    assert (club.json("rules --game 1")["length"], club.games()[0]["points"]) == ("south", [-80, 30.8, 49.2])


def test_a_length_that_changes_nothing_is_not_reported_as_known(club):
    assert "does not give its length" in flat(club.ok(f"import {soul(club, rule={'disp': '三金の間'})}"))


FRIENDLY = {"disp": "友人戦南喰赤"}


@pytest.mark.parametrize(
    ("options", "points"), [("--rules majsoul", [5, 79, -5, -79]), ("--set uma=30,10,-10,-30", [10, 94, -10, -94])]
)
def test_a_friendly_rooms_uma_is_not_guessed(club, options, points):
    log = soul(club, rule=FRIENDLY)
    assert "Add --rules majsoul" in flat(club.refused(f"import {log}"))
    club.ok(f"import {log} {options}")
    assert club.games()[0]["points"] == points


@pytest.mark.parametrize("points", [[5, 79, -5, -79], [10, 94, -10, -94]])
def test_a_friendly_rooms_result_shows_its_uma(club, points):
    result = [figure for pair in zip([25000, 89000, 25000, -39000], points, strict=True) for figure in pair]
    club.ok(f"import {soul(club, rule=FRIENDLY, sc=result)}")
    assert club.games()[0]["points"] == points


def test_a_rule_of_play_does_not_overrule_the_logs_result(club):
    log = soul(club, rule=FRIENDLY, sc=[25000, 0, 89000, 64, 25000, 0, -39000, -64])
    assert "the log's results are 0.0 64.0 0.0 -64.0" in flat(club.refused(f"import {log} --set length=south"))
    club.ok(f"import {log} --set uma=0,0,0,0")
    assert club.games()[0]["points"] == [0, 64, 0, -64]


def test_a_nagashi_mangan_counts_in_nobodys_tenpai_rate(club):
    results = [["流し満貫", [-4000, 8000, -2000, -2000]], ["全員不聴"], ["全員不聴"], ["全員不聴"]]
    scores = [[25000] * 4, *[[21000, 33000, 23000, 23000]] * 3]
    deals = [[[n, n, 0], scores[n], *[[]] * 14, result] for n, result in enumerate(results)]
    log = {"name": ["Aki", "Ben", "Cho", "Dee"], "rule": {"disp": "般東喰赤"}, "log": deals}
    club.ok(f"import {club.file('log', json.dumps(log))} --rules tenhou")
    measures = club.json("stats ben")["tables"][0]["measures"]
    assert (measures["tenpai rate"], measures["win rate"]["of"]) == ({"value": 0, "of": 3}, 4)
