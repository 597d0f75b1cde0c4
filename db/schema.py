"""Ledger format 1: one table, its indexes, and the triggers that keep it append-only."""

from sqlalchemy import Connection, Index, text
from sqlmodel import Field, SQLModel

from db.file import APPLICATION_ID, FORMAT_VERSION
from db.indexes import BY_MARK, BY_STREAM


class EventRow(SQLModel, table=True):
    """A stored event. Those of one `stream` belong together, and a `mark` says what state it leaves the stream in."""

    __tablename__ = "event"
    __table_args__ = (
        Index(BY_STREAM[0], "stream"),
        Index(BY_STREAM[1], "stream", "seq", "type"),
        *(Index(name, "stream", "seq", "mark", sqlite_where=text("mark IS NOT NULL")) for name in BY_MARK),
    )

    seq: int = Field(primary_key=True)
    stream: int
    mark: str | None
    type: str
    at: str
    day: str
    author: str
    body: str
    hash: str


_TABLE = SQLModel.metadata.tables["event"]

# REPLACE deletes a row without firing DELETE triggers, so the third refuses any insert that is not at the end.
TRIGGERS = {
    name: f"CREATE TRIGGER {name} BEFORE {when} BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
    for name, when in {
        "event_no_update": "UPDATE ON event",
        "event_no_delete": "DELETE ON event",
        "event_only_append": "INSERT ON event WHEN NEW.seq <= (SELECT coalesce(max(seq), 0) FROM event)",
    }.items()
}


def create(connection: Connection) -> None:
    _TABLE.create(connection)
    for trigger in TRIGGERS.values():
        connection.exec_driver_sql(trigger)
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")


def add_indexes(connection: Connection, present: set[str]) -> None:
    """Give a ledger from the first release its twin indexes, along with its next event. No event changes."""
    for index in _TABLE.indexes:
        if index.name not in present:
            index.create(connection)
