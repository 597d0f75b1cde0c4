"""Reading and appending events."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice, starmap
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, LargeBinary, Select, and_, cast, exists, func, text
from sqlalchemy.exc import DBAPIError
from sqlmodel import insert, select

from db import chain
from db.chain import New, Stored
from db.file import is_corrupt
from db.schema import EVENTS, TRIGGERS

_SEQ, _STREAM, _MARK = EVENTS.c.seq, EVENTS.c.stream, EVENTS.c.mark
_STORED = chain.stored()
_PAGE = 500


class Log:
    """The events up to `head`.

    Nothing before the head ever changes, so a reader sees one consistent ledger without holding a lock, and
    reads page by page so that writers get in between. `until` hides each stream from its first event after that time.
    """

    def __init__(
        self, connection: Connection, salvage: Callable[[], Connection] | None = None, salvaged: bool = False
    ) -> None:
        self._connection, self._salvage, self.salvaged = connection, salvage, salvaged
        self.until: str | None = None
        self.head = self.last_seq()

    def last_seq(self) -> int:
        return self._first(select(_SEQ).order_by(_SEQ.desc()))

    def head_hash(self) -> str:
        rows = self._rows(select(cast(EVENTS.c.hash, LargeBinary)).where(_SEQ == self.head))
        return str(rows[0][0].decode(errors="replace")) if rows else ""

    def stream(self, stream: int, types: Collection[str] = ()) -> list[Stored]:
        wanted = _STORED.where(EVENTS.c.type.in_(types)) if types else _STORED
        return self._stored(wanted.where(_STREAM == stream).order_by(_SEQ))

    def streams(self, numbers: Iterable[int]) -> Iterator[Stored]:
        """The events of several streams, stream by stream. `numbers` ascend."""
        for page in _pages(numbers):
            yield from self._stored(_STORED.where(_among(_STREAM, page)).order_by(_STREAM, _SEQ))

    def at(self, seqs: Iterable[int]) -> Iterator[Stored]:
        for page in _pages(seqs):
            rows = {row.seq: row for row in self._stored(_STORED.where(_among(_SEQ, page)))}
            yield from (rows[seq] for seq in page if seq in rows)

    def marks(self, above: int = 0, only: str | None = None, first: bool = False) -> list[tuple[int, int, str]]:
        """Each stream's latest (or `first`) marked event, as stream, seq and mark. `only` keeps one mark."""
        seq = func.min(_SEQ) if first else func.max(_SEQ)
        query = select(_STREAM, seq, _MARK).where(_MARK.is_not(None), _STREAM > above, self._visible())
        query = query.group_by(_STREAM).order_by(_STREAM)
        return [(stream, seq, mark) for stream, seq, mark in self._rows(query.having(_MARK == only) if only else query)]

    def stream_numbers(self, above: int) -> list[int]:
        """Of every stream, whether or not it has a mark."""
        query = select(_STREAM).where(_STREAM > above, self._visible()).distinct().order_by(_STREAM)
        return [stream for (stream,) in self._rows(query)]

    def last_stream(self) -> int:
        return self._first(select(_STREAM).where(self._visible()).order_by(_STREAM.desc()))

    def latest_stream(self, above: int) -> int:
        """The stream that was written to last. The `+ 0` makes SQLite look from the end, and not by stream."""
        return self._first(select(_STREAM).where(_STREAM + 0 > above, self._visible()).order_by(_SEQ.desc()))

    def find_hash(self, prefix: str) -> int:
        return self._first(select(_SEQ).where(EVENTS.c.hash.startswith(prefix, autoescape=True)))

    def count(self) -> int:
        return self._first(select(func.count()).where(self._visible()))

    def append(self, events: Iterable[New]) -> None:
        """Only inside `Store.writing`, which commits all that was appended or none of it."""
        previous = self.head_hash()
        for page in _pages(events):
            rows = []
            for new in page:
                self.head += 1
                previous = chain.link(previous, self.head, new)
                rows.append({"seq": self.head, "hash": previous} | {f: getattr(new, f) for f in New.__struct_fields__})
            self._connection.execute(insert(EVENTS), rows)

    def faults(self) -> list[str]:
        """What is wrong with the file itself and its triggers."""
        faults = [line for (line,) in self._rows(text("PRAGMA integrity_check(20)")) if line != "ok"]
        found = dict(self._rows(text("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")))
        return faults + [
            f"the trigger {name} is {'missing' if name not in found else 'not the one that Tenbou made'}"
            for name in TRIGGERS | found
            if found.get(name) != TRIGGERS.get(name)
        ]

    def _visible(self) -> ColumnElement[bool]:
        if not self.until:
            return _SEQ <= self.head
        late = EVENTS.alias("late")
        hidden = exists().where(late.c.stream == _STREAM, late.c.seq <= _SEQ, late.c.at > self.until)
        return and_(_SEQ <= self.head, ~hidden)

    def _first(self, query: Select[Any]) -> int:
        rows = self._rows(query.limit(1))
        return int(rows[0][0]) if rows else 0

    def _stored(self, query: Select[Any]) -> list[Stored]:
        return list(starmap(Stored, self._rows(query.where(self._visible()))))

    def _rows(self, query: Executable) -> Sequence[Any]:
        """A reader that meets a broken page goes on from a copy of whatever comes before it."""
        try:
            return self._connection.execute(query).all()
        except DBAPIError as error:
            if not self._salvage or self.salvaged or not is_corrupt(error.orig):
                raise
        self._connection, self.salvaged = self._salvage(), True
        return self._rows(query)


def _among(column: ColumnElement[int], numbers: list[int]) -> ColumnElement[bool]:
    """IN with one parameter, which SQLAlchemy binds much faster than hundreds."""
    return column.in_(select(func.json_each(str(numbers)).table_valued("value").c.value))


def _pages(items: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(items)
    while page := list(islice(remaining, _PAGE)):
        yield page
