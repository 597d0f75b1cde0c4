"""Events that are read as one run are the same as those read row by row, whatever was done to the file."""

import sqlite3
from contextlib import closing

import pytest

from db import rows
from db.chain import NewEvent
from db.store import Store

EVENTS = 120
ALL = list(range(1, EVENTS + 1))


@pytest.fixture
def connection(tmp_path):
    """A copy of a ledger's table, without the triggers and constraints that would refuse the damage."""
    path = tmp_path / "ledger.db"
    with Store(path).writing() as log:
        log.append(
            NewEvent(seq % 3, None if seq % 7 else "open", "t.1", "at", "day", "亜樹", f"[{seq}]") for seq in ALL
        )
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        copy.execute("ATTACH ? AS sound", [str(path)])
        copy.execute("CREATE TABLE event (seq INTEGER PRIMARY KEY, stream, mark, type, at, day, author, body, hash)")
        copy.execute("INSERT INTO event SELECT * FROM sound.event")
        copy.execute("DETACH sound")
        yield copy


def one_by_one(connection, seqs):
    return [rows.fetch(connection, [seq])[0] for seq in seqs]


@pytest.mark.parametrize("seqs", [ALL, ALL[30:], ALL[::-1], [seq for seq in ALL if seq % 3]])
def test_sound_events_are_read_as_a_run(connection, seqs):
    expected = one_by_one(connection, seqs)
    statements = []
    connection.set_trace_callback(statements.append)
    assert rows.fetch(connection, seqs) == expected
    assert [row.body for row in expected] == [f"[{seq}]".encode() for seq in seqs]
    assert ["BETWEEN" in statement for statement in statements] == [True]


@pytest.mark.parametrize(
    ("edit", "spoilt"),
    [
        ("SET body = '[0]' WHERE seq = 60", [60]),
        ("SET body = x'ff' WHERE seq = 120", [120]),
        ("SET stream = 'one' WHERE seq = 60", [60]),
        ("SET mark = NULL WHERE seq = 63", [63]),
        ("SET author = NULL WHERE seq = 1", [1]),
        ("SET day = 'a' || char(10) || 'b' WHERE seq = 60", [60]),
        ("SET hash = upper(hash) WHERE seq = 60", [60, 61]),
        ("SET body = iif(seq = 60, '[60]' || char(10) || '[61]', NULL) WHERE seq IN (60, 61)", [60, 61]),
    ],
)
def test_damage_in_a_run_spoils_only_its_own_events(connection, edit, spoilt):
    connection.execute(f"UPDATE event {edit}")
    found = rows.fetch(connection, ALL)
    assert found == one_by_one(connection, ALL)
    assert [row.seq for row in found if row.body is None] == spoilt


def test_a_gap_in_a_run_matters_only_if_its_event_is_wanted(connection):
    connection.execute("DELETE FROM event WHERE seq = 60")
    assert rows.fetch(connection, ALL) is None
    found = rows.fetch(connection, [seq for seq in ALL if seq != 60])
    assert [row.seq for row in found if row.body is None] == [61]
