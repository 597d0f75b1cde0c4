"""The table page's server: who may use it, and that nothing is lost or doubled."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from ledger.cli import serve as serve_command
from ledger.web.app import create_app
from ledger.web.guard import Keys

RON = {"command": "ron", "game": 1, "wins": [{"player": "Aki", "value": "2/30"}], "discarder": "Ben"}
WIN = {"seen": 1, "command": RON}


def new(*players, **fields):
    return {"command": "new", "players": players, **fields}


@pytest.fixture
def page(table):
    return create_app(table.path, "Kim", None).test_client()


def test_a_repeated_request_counts_once_and_a_repeated_win_twice(table, page):
    assert "Ben pays Aki 2900" in page.post("/api/entries", json=WIN | {"preview": True}).json["html"]
    assert [page.post("/api/entries", json=WIN | {"seen": seen}).status_code for seen in (1, 1, 2, 2)] == [
        200,
        409,
        200,
        409,
    ]
    assert table.scores() == [31100, 18900, 25000, 25000]
    start = {"seen": 1, "command": new("Eve", "Fay", "Gus", "Hal")}
    assert [page.post("/api/entries", json=start).status_code for _ in range(2)] == [200, 409]
    assert page.post("/api/entries", json=start | {"command": new("Ida", "Jo", "Kit")}).json["game"] == 3


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_website_can_neither_read_nor_write(table, page, headers):
    assert page.get("/api/games/1", headers=headers).status_code == 403
    assert page.post("/api/entries", json=WIN, headers=headers).status_code == 403
    assert table.json("log")["hands"] == []


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"data": json.dumps(WIN), "content_type": "text/plain"}, 422),
        ({"json": WIN | {"command": RON | {"discarder": "x" * 20_000}}}, 413),
        ({"json": {"command": RON}}, 422),
        ({"json": WIN | {"command": RON | {"game": None}}}, 422),
        ({"json": WIN | {"command": RON | {"game": 10**30}}}, 422),
        ({"json": WIN | {"command": {}}}, 422),
        ({"json": WIN | {"command": {"command": "export", "file": "out.csv"}}}, 422),
        ({"json": {"seen": 1, "command": new(*"ABCD", rules="house.toml")}}, 422),
        ({"json": {"seen": 10**30, "command": new(*"ABCD")}}, 422),
        ({"data": "[" * 10_000, "content_type": "application/json"}, 422),
    ],
    ids=range(10),
)
def test_bad_requests(table, page, request_, status):
    table.file("house.toml", 'extends = "tenhou"')
    before, answer = table.path.read_bytes(), page.post("/api/entries", **request_)
    assert (answer.status_code, bool(answer.json["error"]), table.path.read_bytes()) == (status, True, before)


def test_names_and_notes_are_text(table, page):
    table.ok("reseat 'aki=<img src=x>' --reason x", "draw '<img'", "dispute 1 --note '<script>'", "end")
    for path in (
        "games/1/log",
        "games/1/hand?hand=1",
        "games/1/audit",
        "club/standings",
        "club/evening",
        "club/settle",
    ):
        html = page.get(f"/api/{path}").json["html"]
        assert ("&lt;" in html, "<img" in html, "<script" in html) == (True, False, False)
    assert "default-src 'self'" in page.get("/").headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("secret", "reads", "writes"), [("", 401, 401), ("wröng", 401, 401), ("watch", 200, 403), ("keep", 200, 200)]
)
def test_with_lan_nobody_gets_in_without_a_secret(table, secret, reads, writes):
    page, headers = (
        create_app(table.path, "Kim", Keys("keep", "watch")).test_client(),
        {"Authorization": f"Bearer {secret}"},
    )
    assert [page.get(f"/api/{path}", headers=headers).status_code for path in ("pulse", "games", "games/1/log")] == [
        reads
    ] * 3
    assert page.post("/api/entries", json=WIN, headers=headers).status_code == writes
    assert page.get("/api/games", headers=headers | {"Host": "rebound.example"}).status_code == 403


def test_it_listens_on_loopback_unless_asked(table, monkeypatch):
    def refuse(address):
        raise OSError(0, address[0])

    monkeypatch.setattr(serve_command.socket, "create_server", refuse)
    assert ("127.0.0.1" in table.refused("serve"), "0.0.0.0" in table.refused("serve --lan")) == (True, True)


def ask(link, path, body=None):
    parts = urlsplit(link)
    connection = HTTPConnection("127.0.0.1", parts.port, timeout=60)
    headers = {"Authorization": f"Bearer {parts.fragment}", "Content-Type": "application/json"}
    connection.request("POST" if body else "GET", f"/api/{path}", body and json.dumps(body), headers)
    answer = connection.getresponse()
    return answer.status, json.load(answer)


def test_a_port_in_use(table, serve):
    assert "is in use" in table.refused(f"serve --port {urlsplit(serve()[0]).port}")


def test_twenty_tables_and_eighty_watchers(club, serve):
    keeper, watcher = serve("--lan")
    over = threading.Event()

    def keep(table):
        players = [f"{name}{table}" for name in ("Aki", "Ben", "Cho", "Dee")]
        game = ask(keeper, "entries", {"seen": 0, "command": new(*players, rules="m-league")})[1]["game"]
        win = {
            "command": RON | {"game": game, "wins": [{"player": players[0], "value": "1/30"}], "discarder": players[1]}
        }
        return [ask(keeper, "entries", win | {"seen": seen})[0] for seen in range(1, 6) for _ in ("tap", "double tap")]

    def watch(number):
        statuses = set()
        for _ in range(120):
            statuses.add(ask(watcher, "pulse")[0])
            if over.wait(0.8):
                break
        return statuses, ask(watcher, f"games/{number % 20 + 1}")[1]["honba"]

    with ThreadPoolExecutor(100) as pool:
        watchers = pool.map(watch, range(80))
        try:
            assert list(pool.map(keep, range(20))) == [[200, 409] * 5] * 20
        finally:
            over.set()
        assert list(watchers) == [({200}, 5)] * 80
    assert [game["scores"][0] for game in club.games()] == [35500] * 20
    club.ok("verify")
