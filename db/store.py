"""Connections and transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, Engine, NullPool
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from db import schema
from db.file import connect, damaged, explained, is_corrupt, is_ledger, troubles
from db.log import Log


class Store:
    """A ledger file, which need not exist yet. Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._reader = _engine(partial(connect, path, write=False))
        self._writer = _engine(partial(connect, path, write=True, create=True))
        self._scratch = _engine(partial(sqlite3.connect, "", isolation_level=None))
        self._turn = threading.Lock()  # SQLite's own wait is a poll, which can starve one of many threads

    def exists(self) -> bool:
        with troubles(self.path):
            return self.path.exists() and self.path.stat().st_size > 0

    @contextmanager
    def reading(self) -> Iterator[Log]:
        """A ledger that does not exist reads as an empty one, and is not created."""
        with self._explaining(), ExitStack() as stack:
            yield self._log(stack) if self.exists() else Log(self._empty(stack))

    @contextmanager
    def writing(self) -> Iterator[Log]:
        """One transaction, which takes the write lock before anything is read. It creates the ledger if need be."""
        with self._turn, self._explaining():
            with troubles(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._writer.connect() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                if not is_ledger(_driver(connection), self.path):
                    schema.create(connection)
                elif self.path.stat().st_size % connection.exec_driver_sql("PRAGMA page_size").scalar_one():
                    raise damaged(self.path, "it is cut short")  # SQLite itself would read zeros, and write on
                yield Log(connection)
                connection.commit()

    def copy(self, target: Path) -> None:
        """A consistent copy, even while others write."""
        with self._explaining(), closing(connect(self.path, write=False)) as source:
            source.execute("BEGIN")  # so that a locked ledger is refused, not waited on for ever
            is_ledger(source, self.path)
            with troubles(target), closing(connect(target, write=True, create=True)) as copy:
                source.backup(copy)

    def _log(self, stack: ExitStack) -> Log:
        connection = stack.enter_context(self._reader.connect())
        try:
            if not is_ledger(_driver(connection), self.path):
                return Log(self._empty(stack))
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if not is_corrupt(error):
                raise
            return Log(self._salvage(stack), salvaged=True)
        return Log(connection, partial(self._salvage, stack))

    def _empty(self, stack: ExitStack) -> Connection:
        connection = stack.enter_context(self._scratch.connect())
        schema.create(connection)
        return connection

    def _salvage(self, stack: ExitStack) -> Connection:
        """A scratch ledger with the events that come before the first broken page."""
        connection = self._empty(stack)
        copy = _driver(connection)
        copy.execute("BEGIN")
        with closing(connect(self.path, write=False)) as broken, suppress(sqlite3.DatabaseError, UnicodeDecodeError):
            broken.execute("PRAGMA writable_schema = ON")  # lets a truncated file be opened
            copy.executemany(
                "INSERT INTO event VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", broken.execute("SELECT * FROM event")
            )
        return connection

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise explained(error.orig, self.path) from error
        except sqlite3.Error as error:
            raise explained(error, self.path) from error


def _engine(creator: Callable[[], sqlite3.Connection]) -> Engine:
    return create_engine("sqlite://", creator=creator, poolclass=NullPool)


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)
