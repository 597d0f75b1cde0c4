"""A tournament on the page: what the organiser, a watcher and a table's phone each see and may enter."""

import json
from uuid import uuid4

import pytest
from freezegun import freeze_time

from ledger.screens.access import Keys, TableKey
from ledger.server.app import create_app
from tests.support.crawl import KEYS, actions, client, crawl, hold_a_tournament
from tests.support.cup import built_once

TABLE_2 = {"tournament": "Cup", "round": 2, "table": 2}
START = {"command": "new", "players": ["Ben", "Fay", "Dee", "Fill-in 1"], **TABLE_2}
RON = {"command": "ron", "game": 4, "wins": [{"player": "Fay", "value": "2/30"}], "discarder": "Ben"}
HIDDEN_FIGURES = (
    "77700",
    "+62.7",
    "+92.7",
    "yawning",
)  # of round 2: Aki's score, result and total, and a penalty's reason


@pytest.fixture
def clock():
    with freeze_time("2025-01-11 10:00:00") as frozen:
        yield frozen


@built_once
def with_a_tournament(club):
    hold_a_tournament(club)
    return club


@pytest.fixture
def cup(club, clock):
    return with_a_tournament(club)


def screen(page, route):
    return page.get("/api/screen", query_string={"route": route})


def secret(cup, table):
    codes = [part for part in screen(client(cup), "tournament/Cup/codes").json["parts"] if part["type"] == "code"]
    assert [code["title"] for code in codes] == ["Cup, table 1", "Cup, table 2"]
    return codes[table - 1]["link"].partition("#")[2]


def key(cup, table):
    """What a phone has that scanned the table's code while round 2 was being played."""
    return KEYS.table_secret(TableKey(secret(cup, table).split("-")[1], table, 2))


def send(page, command, **fields):
    route = f"game/{command['game']}" if "game" in command else ""
    seen = screen(page, route).json.get("seen") or {"games": 9, "club": 999}
    return page.post("/api/entries", json={"id": uuid4().hex, "commands": [command], "seen": seen, **fields})


def test_no_screen_shows_a_hidden_round_to_a_watcher_or_to_another_table(cup):
    cup.ok("season all 2025-01-01 2025-12-31", "tournament set Cup --counts-in both")
    cup.ok("penalty Fay 7 --reason yawning --tournament Cup")
    organisers = crawl(client(cup))
    assert all(figure in json.dumps(organisers) for figure in HIDDEN_FIGURES)
    assert not any(figure in json.dumps(organisers["tournament/Cup/wall"]) for figure in HIDDEN_FIGURES)
    for page in (client(cup, "watch"), client(cup, secret(cup, 2)), client(cup, f"{secret(cup, 2)},watch")):
        reached = crawl(page)
        shown = json.dumps(reached) + "".join(screen(page, route).text for route in organisers if route not in reached)
        assert "+30.0" in shown
        assert [figure for figure in HIDDEN_FIGURES if figure in shown] == []
    assert "+62.7" in screen(client(cup, key(cup, 1)), "").text
    cup.ok("tournament set Cup --hide-last 0")
    assert "+92.7" in screen(client(cup, "watch"), "tournament/Cup/standings").text


def test_only_the_organiser_sees_the_codes(cup):
    own = secret(cup, 1)
    for shown in ("watch", own, key(cup, 1)):
        assert screen(client(cup, shown), "tournament/Cup/codes").status_code == 422
        assert own not in json.dumps(crawl(client(cup, shown)))


def test_codes_need_an_address_that_phones_can_reach(cup):
    page = create_app(cup.path, "Kim", Keys("keep", "watch")).test_client()
    page.environ_base["HTTP_AUTHORIZATION"] = "Bearer keep"
    assert "Only this computer" in screen(page, "tournament/Cup/codes").json["error"]


def test_a_code_is_its_own_tables_and_goes_with_the_scorekeepers_link(cup):
    own = secret(cup, 1)
    assert screen(client(cup, own.replace("t1-", "t2-")), "").status_code == 401
    renewed = create_app(cup.path, "Kim", Keys("other", "watch")).test_client()
    assert renewed.get("/api/pulse", headers={"Authorization": f"Bearer {own}"}).status_code == 401


def test_a_tables_phone_sees_its_tournament_and_nothing_of_the_club(cup):
    cup.ok("result Kim=40000 Lee=30000 Mai=20000 Nao=10000")
    page = client(cup, secret(cup, 2))
    screens = crawl(page)
    assert screens[""]["title"] == "Cup, round 2, table 2"
    assert {route.split("/")[0] for route in screens} == {"", "tournament", "game"}
    assert [screen(page, route).status_code for route in ("accounts", "games", "player/Kim", "game/4")] == [422] * 4
    writing = {action["label"] for one in screens.values() for action in actions(one) if action["route"] is None}
    assert writing == {"Score it hand by hand", "Enter the final scores"}


def test_a_table_scores_its_own_game_and_no_other(cup):
    first, second = client(cup, key(cup, 1)), client(cup, secret(cup, 2))
    assert send(first, START).status_code == 422
    assert send(second, START).json["route"] == "game/4"
    assert send(first, RON).status_code == 422
    assert send(second, RON, by="Fay").status_code == 200
    assert cup.json("log --game 4")["scores"] == [28000, 32000, 30000, 30000]
    assert cup.json("history --game 4")["entries"][-1]["author"] == "Fay (table 2)"
    assert [screen(page, "game/4").json["table"]["scoring"] for page in (second, client(cup))] == [True, True]


@pytest.mark.parametrize(
    "command",
    [
        {"command": "new", "players": ["Ben", "Fay", "Dee", "Kim"]},
        START | {"settings": ["uma=90,0,0,-90"]},
        START | {"remember": True},
        {"command": "transfer", "game": 4, "points": 8000, "payee": "Ben", "reason": "why not"},
        {"command": "insert", "game": 4, "hand": 1, "entry": {"command": "transfer", "points": 100, "payee": "Ben"}},
        {"command": "revise", "game": 4, "tournament": "", "reason": "lost"},
        {"command": "reseat", "game": 4, "seats": [{"player": "Ben", "really": "Kim"}], "reason": "lost"},
        {"command": "void-game", "game": 4, "reason": "lost"},
        {"command": "undo", "game": 4},
        {"command": "undo", "game": 1},
        {"command": "set-timer", "tournament": "Cup", "action": "pause"},
        {"command": "set-tournament", "tournament": "Cup", "hide_last": 0},
        {"command": "penalty", "player": "Aki", "points": 1000, "reason": "winning"},
    ],
)
def test_a_table_cannot_do_the_organisers_work(cup, command):
    page = client(cup, secret(cup, 2))
    cup.ok("new --tournament Cup --table 2", "transfer 1000 --from Ben --reason 'exposed tiles'")
    before = cup.path.read_bytes()
    assert "only its own table" in send(page, command).json["error"]
    assert cup.path.read_bytes() == before


def test_a_finished_table_can_correct_itself_for_a_quarter_of_an_hour(cup, clock):
    page = client(cup, key(cup, 1))
    figures = [["Aki", 77000], ["Eve", 20700], ["Cho", 12300], ["Gen", 10000]]
    amend = {
        "command": "amend-result",
        "game": 3,
        "entry": {"command": "result", "figures": figures},
        "reason": "recount",
    }
    clock.tick(15 * 60)
    assert send(page, amend, preview=True).status_code == 200
    clock.tick(1)
    assert send(page, amend).status_code == 422
    assert send(client(cup), amend).status_code == 200


def test_the_code_that_was_scanned_last_counts(cup):
    assert send(client(cup, f"{key(cup, 1)},{key(cup, 2)}"), START).status_code == 422
    assert send(client(cup, f"{secret(cup, 2)},{secret(cup, 1)}"), START).status_code == 200


def test_a_screen_stays_the_same_while_the_timer_runs(cup, clock):
    def countdowns():
        parts = screen(client(cup), "tournament/Cup/wall").json["parts"]
        return [(part["label"], part["ends"], part["seconds"]) for part in parts if part["type"] == "countdown"]

    assert countdowns() == [("", "2025-01-11T11:15:00+00:00", 0)]
    clock.tick(600)
    cup.ok("tournament timer Cup extend 5 --table 2")
    assert countdowns() == [("", "2025-01-11T11:15:00+00:00", 0), ("Table 2", "2025-01-11T11:20:00+00:00", 0)]
    cup.ok("tournament timer Cup pause")
    assert countdowns() == [("paused", None, 65 * 60), ("Table 2, paused", None, 70 * 60)]


def test_two_organisers_do_not_extend_a_table_twice(cup):
    page = client(cup)
    seen = screen(page, "tournament/Cup").json["seen"]
    more = {"command": "set-timer", "tournament": "Cup", "action": "extend", "minutes": 5, "table": 2}
    statuses = [
        page.post("/api/entries", json={"id": uuid4().hex, "commands": [more], "seen": seen}).status_code for _ in "ab"
    ]
    assert statuses == [200, 409]
    assert cup.json("tournament timer Cup")["timer"]["tables"][0]["seconds_left"] == 80 * 60


def test_a_game_that_is_typed_in_after_the_signal_shows_no_timer(cup, clock):
    clock.tick(76 * 60)
    cup.ok("new --tournament Cup --table 2")
    assert [part["type"] for part in screen(client(cup), "game/4").json["parts"]] == ["actions"]
