"""A room of phones: which round a table's code opens, what the wall says, and how often a screen is made."""

import csv
import io
import json
from collections import Counter
from random import Random
from uuid import uuid4

import pytest
from freezegun import freeze_time

from ledger.screens import routes
from ledger.server.app import create_app
from tests.support.crawl import KEYS, actions, parts, text_of
from tests.support.cup import EIGHT, ROUND_1, ROUND_2, table

HIDDEN = "result Aki=77700 Ben=20000 Eve=12300 Fay=10000 --tournament cup"


class Phone:
    """It keeps its secrets and its screen as the page does."""

    def __init__(self, server, *secrets):
        self.client, self.secrets, self.mark = server.test_client(), list(secrets), "none"

    def get(self, path, **query):
        return self.client.get(f"/api/{path}", query_string=query, headers=self.headers)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {','.join(self.secrets)}"}

    def scan(self, code):
        self.secrets.insert(0, code)
        self.secrets[:1] = self.get("pulse").json["keys"] or [code]
        return self

    def screen(self, route=""):
        return self.get("screen", route=route).json

    def follow(self, route):
        """The screen, if it has changed."""
        screen = self.get("pulse", route=route, shown=self.mark).json.get("screen")
        self.mark = screen["mark"] if screen else self.mark
        return screen

    def enter(self, **command):
        seen = self.screen(f"game/{command['game']}" if "game" in command else "").get("seen", {"games": 9, "club": 99})
        entry = {"id": uuid4().hex, "commands": [command], "seen": seen}
        return self.client.post("/api/entries", json=entry, headers=self.headers).status_code


@pytest.fixture
def clock():
    with freeze_time("2025-01-11 10:00:00") as frozen:
        yield frozen


@pytest.fixture
def room(club, clock):
    club.ok(f"tournament new cup {EIGHT} --rounds 2 --rules ema-2025 --hide-last 1", ROUND_1)
    server = create_app(club.path, "Kim", KEYS)
    return lambda *secrets: Phone(server, *secrets)


def code(room, route="codes", number=1):
    codes = [part for part in parts(room("keep").screen(f"tournament/cup/{route}")) if part["type"] == "code"]
    return codes[number - 1]["link"].partition("#")[2]


def to_round_2(club):
    club.ok(table("Aki Ben Cho Dee"), table("Eve Fay Gen Hal"), ROUND_2)


def test_a_code_opens_its_table_only_in_the_round_in_which_it_was_scanned(club, room, clock):
    phone = room().scan(code(room))
    to_round_2(club)
    club.ok("new --tournament cup --table 1", "ron aki yakuman --from ben")
    for route in ("", "game/3", "game/3/log", "tournament/cup", "tournament/cup/table/1", "tournament/cup/standings"):
        assert "78000" not in json.dumps(phone.screen(route))
    assert "scan the code on it" in text_of(phone.screen())
    assert phone.enter(command="undo", game=3) == 422
    assert "78000" in json.dumps(phone.scan(code(room)).screen())
    assert phone.enter(command="undo", game=3) == 200


def test_a_finished_tables_code_shows_its_hidden_result_only_to_a_phone_that_had_it(club, room):
    to_round_2(club)
    own = room().scan(code(room))
    club.ok(HIDDEN)
    assert "+62.7" in text_of(own.scan(code(room)).screen())
    passing = room().scan(code(room))
    assert "62.7" not in json.dumps([passing.screen(route) for route in ("", "game/3", "tournament/cup/table/1")])
    assert passing.enter(command="undo", game=3) == 403


def test_a_table_finishes_after_the_next_round_is_seated(club, room, clock):
    phone = room().scan(code(room))
    club.ok("new --tournament cup --table 1", f"{ROUND_2} --anyway")
    late = room().scan(code(room))
    assert "Round 1, table 1 is still playing" in [action["label"] for action in actions(late.screen())]
    assert phone.screen()["title"] == "cup, round 1, table 1"
    assert "Still out in round 1 Tables 1, 2" in text_of(room("watch").screen("tournament/cup/wall"))
    assert "Round 1, table 1 is still playing" in club.ok("tournament show cup")
    assert room().scan(code(room)).scan(code(room, number=2)).enter(command="riichi", game=1, players=["Aki"]) == 200
    assert [one.screen("game/1")["table"]["scoring"] for one in (phone, late)] == [True, True]
    assert [phone.enter(command="draw", game=1, tenpai=["Aki"]), phone.enter(command="end", game=1)] == [200, 200]
    assert [late.enter(command="undo", game=1), late.enter(command="end", game=1)] == [200, 200]
    assert phone.enter(command="new", players=["Aki", "Ben", "Eve", "Fay"], tournament="cup", round=2, table=1) == 422
    clock.tick(16 * 60)
    assert phone.enter(command="undo", game=1) == 422


def test_a_game_leads_back_to_its_own_rounds_table(club, room):
    to_round_2(club)
    organiser = room("keep")
    assert organiser.screen(organiser.screen("game/2")["back"]["route"])["title"] == "cup, round 1, table 2"


def test_the_walls_code_watches_the_tournament_and_nothing_of_the_club(club, room):
    club.ok("terms --rate 50 --unit yen --show-money", "result Kim=40000 Lee=30000 Mai=20000 Nao=10000")
    guest = room().scan(code(room, "wall"))
    assert guest.screen()["title"] == "cup"
    assert all("error" in guest.screen(route) for route in ("games", "game/1", "accounts", "tournament/cup/codes"))
    assert guest.get("file", route="journal.csv").status_code == 422
    assert guest.enter(command="new", players=EIGHT.split()[:4], tournament="cup", round=1, table=1) == 403
    assert room().scan(code(room)).scan(code(room, "wall")).screen()["title"] == "cup, round 1, table 1"


def test_the_wall_goes_from_the_seating_to_who_is_out_to_the_winner(club, room):
    def wall():
        screen = room("watch").screen("tournament/cup/wall")
        return f"{screen['title']}: {text_of(screen)}"

    assert "Hal North 2" in wall()
    club.ok(table("Aki Ben Cho Dee"))
    assert ("Still out Table 2" in wall(), "North" in wall()) == (True, False)
    club.ok(table("Eve Fay Gen Hal"), ROUND_2, table("Cho Dee Gen Hal"))
    assert "Still out Table 1" in wall()
    assert "Still out Table 1" in text_of(room("watch").screen("tournament/cup"))
    club.ok(HIDDEN)
    assert ("will be announced" in wall(), "89.7" in wall()) == (True, False)
    assert "The wall and every phone" in club.ok("tournament set cup --hide-last 0")
    assert wall().startswith("cup: final standings")
    assert "Aki wins +89.7" in wall()
    assert "Aki wins +89.7" in text_of(room("watch").screen("tournament/cup"))


def test_a_player_finds_their_seat(room):
    assert "Gen Table 2, West" in text_of(room("watch").screen("tournament/cup?q=ge"))
    assert "Round 1 Table 2, West" in text_of(room("watch").screen("tournament/cup/player/Gen"))


@pytest.mark.parametrize("secret", ["keep", "watch"])
def test_the_standings_print_and_download_with_ids_and_rounds_but_nothing_hidden(club, room, secret):
    def akis():
        text = room(secret).get("file", route="standings.csv?tournament=cup").data.decode("utf-8-sig")
        return next(row for row in csv.DictReader(io.StringIO(text)) if row["name"] == "Aki")

    to_round_2(club)
    club.ok("tournament join cup Aki --id 0417", HIDDEN, "penalty aki 5 --reason late --tournament cup --round 1")
    of_aki = {"name": "Aki", "id": "0417", "team": "", "round 1": "27.0", "adjustment": "-5.0", "cut": "0.0"}
    assert akis() == of_aki | {"place": "2", "points": "22.0"}
    assert ("62.7" in text_of(room(secret).screen("tournament/cup/results"))) == (secret == "keep")
    assert "hidden" in club.refused("export rounds.csv --tournament cup --table rounds")
    club.ok("tournament set cup --hide-last 0")
    assert akis() == of_aki | {"place": "1", "round 2": "62.7", "points": "84.7"}
    printed = text_of(room(secret).screen("tournament/cup/results"))
    assert all(figure in printed for figure in ("0417", "+27.0", "+62.7", "-5.0", "+84.7"))


def test_a_phone_gets_a_screen_only_when_its_own_has_changed_and_equal_ones_are_made_once(
    club, room, clock, monkeypatch
):
    club.ok("new --tournament cup --table 1", "new --tournament cup --table 2")
    made, make = Counter(), routes.screen
    monkeypatch.setattr(
        routes, "screen", lambda visitor, route, keys: made.update([route]) or make(visitor, route, keys)
    )
    watched = {room("watch"): route for route in ["game/1", "game/2", "tournament/cup/standings"] * 5}

    def after(*lines):
        club.ok(*lines)
        clock.tick(2)
        made.clear()
        return Counter(route for phone, route in watched.items() if phone.follow(route))

    assert (sum(after("verify").values()), max(made.values())) == (15, 1)
    assert (after("riichi aki"), made["game/1"], made["game/2"]) == ({"game/1": 5}, 1, 0)
    assert after("end --game 1") == {"game/1": 5, "tournament/cup/standings": 5}
    assert after("new Kim Lee Mai Nao")["game/2"] == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_kept_screen_is_what_a_new_server_would_make(club, room, seed):
    chance, phone = Random(seed), room("keep")
    club.ok("new --tournament cup --table 1", "new --tournament cup --table 2", "terms --rate 50")
    lines = ["riichi aki", "draw eve", "ron ben 2/30 --from cho", "undo --game 1 --yes", "undo --game 2 --yes"]
    lines += ["end --game 1", "dispute 1 --game 2 --note why", "tournament timer cup start", "members rename Hal Hana"]
    followed = ["", "games", "game/1", "game/2/log", "game/2/history", "game/2/audit", "player/Aki", "evening"]
    followed += [f"tournament/cup{view}" for view in ("", "/standings", "/wall", "/table/1", "/results")]
    for line in chance.choices(lines, k=10):
        club.run(line)
        fresh = Phone(create_app(club.path, "Kim", KEYS), "keep")
        assert [phone.screen(route) for route in followed] == [fresh.screen(route) for route in followed], line
