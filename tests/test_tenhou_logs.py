"""The logs in tests/data are written by hand, with figures worked out from the rules."""

import gzip

import pytest

from tests.support import DATA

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
    club.ok(f"import {club.file('log', text)}")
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
        ('<!DOCTYPE x [<!ENTITY a "Dee">]>' + MJLOG.replace('"Dee"', '"&a;"'), "entities"),
        ("<mjloggm>" + "<a>" * 100_000, "not a Tenhou log"),
        (JSON.replace("[-1000, 2000, -1000, 0]", "[-1500, 3000, -1500, 0]"), "Hand 1 (E1-0)"),
        (JSON.replace("混一色", "大車輪"), "unknown yaku"),
        (JSON[:400], "not a whole Tenhou log"),
    ],
    ids=range(11),
)  # fmt: skip
def test_a_log_that_cannot_be_reproduced_is_refused(club, text, message):
    refusal = club.refused(f"import {club.file('odd.log', text)}")
    assert (refusal.startswith("Error: odd.log: "), message in refusal) == (True, True), refusal
