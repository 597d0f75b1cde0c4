"""A full game, a network path, a locked file, and rules that the club remembers."""

import sqlite3
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from db import file
from ledger.screens.access import Keys
from ledger.server.app import create_app


@pytest.fixture
def full(club):
    """A game with 1,000 entries, in which Aki has paid Ben 100."""
    there, back = "transfer 100 --from Aki --to Ben --reason x;", "transfer 100 --from Ben --to Aki --reason x;"
    club.sheet("new Aki Ben Cho Dee;" + (there + back) * 499 + there)
    assert "at most 1000 entries" in club.refused("riichi aki")
    return club


@pytest.mark.parametrize(
    ("lines", "state", "akis"),
    [
        (["end"], "finished", 24900),
        (["undo"], "open", 25000),
        (["void game --reason runaway"], "void", 24900),
        (["end", "undo", "undo", "end", "void game --reason runaway", "undo"], "finished", 25000),
    ],
)
def test_a_full_game_can_be_ended_undone_and_voided_and_then_moved(full, lines, state, akis):
    full.ok(*lines, "verify")
    game = full.json("log --game 1")
    assert (game["state"], game["scores"][0]) == (state, akis)
    for name in ("club.jsonl", "club.sheet"):
        full.ok(f"export --game 1 {name}")
        other = full.beside(f"{name}.db")
        other.ok(f"import {name}", "verify")
        assert other.json("log --game 1") == game


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\club\ledger.db"), "file:////nas/club/ledger.db"),
        (PureWindowsPath(r"\\nas\our club\#1?.db"), "file:////nas/our%20club/%231%3F.db"),
        (PureWindowsPath(r"C:\club\ledger.db"), "file:///C:/club/ledger.db"),
        (PurePosixPath("/club/ledger.db"), "file:///club/ledger.db"),
    ],
)
def test_a_uri_has_no_host(path, uri):
    assert file.uri(path) == uri


def test_sqlite_opens_the_uri_of_a_network_path(table):
    """Where two slashes mean the same as one, the first two folders can stand for a server and its share."""
    if table.path.drive:
        pytest.skip("it would need a real share")
    network = PureWindowsPath(f"/{table.path}")
    with pytest.raises(sqlite3.OperationalError, match="invalid uri authority"):
        sqlite3.connect(network.as_uri(), uri=True)
    with closing(sqlite3.connect(f"{file.uri(network)}?mode=ro", uri=True)) as connection:
        assert file.is_ledger(connection, table.path)


def test_writers_behind_a_lock_wait_together_and_keep_no_reader_waiting(table, monkeypatch):
    patience, writers = 1.5, 12
    monkeypatch.setattr(file, "BUSY_SECONDS", patience)
    app, keeper = create_app(table.path, "Kim", Keys("keep", "watch")), {"Authorization": "Bearer keep"}
    seen = app.test_client().get("/api/screen?route=game/1", headers=keeper).json["seen"]

    def write():
        entry = {"id": uuid.uuid4().hex, "seen": seen, "commands": [{"command": "draw", "game": 1}]}
        return app.test_client().post("/api/entries", json=entry, headers=keeper)

    with closing(sqlite3.connect(table.path, isolation_level=None)) as other, ThreadPoolExecutor(writers) as pool:
        other.execute("BEGIN IMMEDIATE")
        began = time.monotonic()
        waiting = [pool.submit(write) for _writer in range(writers)]
        for path in ("/api/pulse", "/api/screen", "/api/screen?route=game/1"):
            assert app.test_client().get(path, headers=keeper).status_code == 200
        assert not any(writer.done() for writer in waiting)
        replies = [writer.result() for writer in waiting]
        assert time.monotonic() - began < 2 * patience  # so no writer began its wait after another's
    assert {(reply.status_code, "is locked" in reply.json["error"]) for reply in replies} == {(422, True)}
    assert table.json("log")["hands"] == []
    assert write().status_code == 200


@pytest.mark.parametrize("line", ["new Aki Ben Cho --rules tenhou-3p --remember", "rules tenhou-3p --default"])
def test_score_stays_at_four_players_when_rules_for_three_are_remembered(club, line):
    club.ok(line)
    assert club.json("score mangan --tsumo")["total"] == 8000
    assert club.json("score mangan --tsumo --rules tenhou-3p")["total"] == 6000
    assert club.json("new Eve Fay Gus Hal")["rules"] == "tenhou"
