"""Opening a ledger file, and what can be wrong with one. This module starts quickly: it needs only `sqlite3`."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"TNBO")
FORMAT_VERSION = 1
BUSY_SECONDS = 10


class StorageError(Exception):
    """The file cannot be used as asked. Nothing was written."""

    def __init__(self, cause: str, way_out: str) -> None:
        super().__init__(cause)
        self.cause, self.way_out = cause, way_out


def connect(path: Path, write: bool, create: bool = False) -> sqlite3.Connection:
    """Readers open the file for writing too, as only that lets them roll back what a crashed writer left."""
    uri = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
    connection = sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        connection.execute("PRAGMA synchronous = EXTRA" if write else "PRAGMA query_only = ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def is_ledger(connection: sqlite3.Connection, path: Path) -> bool:
    """False for a file with nothing in it yet. Someone else's file, or a newer ledger, is trouble."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or version or tables):
        return False
    if application != APPLICATION_ID or version < 1:
        raise _foreign(path)
    if version > FORMAT_VERSION:
        raise StorageError(
            f"{path} is in ledger format {version}, which is newer than this Tenbou's {FORMAT_VERSION}.",
            "Upgrade Tenbou to open it.",
        )
    return True


def is_corrupt(error: BaseException | None) -> bool:
    return isinstance(error, UnicodeDecodeError) or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)


def damaged(path: Path, how: str) -> StorageError:
    return StorageError(
        f"{path} is damaged ({how}).", "`tenbou verify` says how far; restore a backup if you have one."
    )


def explained(error: BaseException | None, path: Path) -> StorageError:
    """An error of SQLite's or the system's, in a player's words."""
    code = _code(error)
    if is_corrupt(error):
        return damaged(path, str(error))
    if code == sqlite3.SQLITE_NOTADB or path.is_dir():
        return _foreign(path)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return StorageError(
            f"{path} is locked by another program.", "Close that program or let it finish, and try again."
        )
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM) or isinstance(error, PermissionError):
        return StorageError(f"{path} or its folder is read-only.", "Make both writable, or work on a copy with --db.")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return StorageError(f"The disk is full or failing at {path} ({error}).", "Free some space and try again.")
    return StorageError(f"{path} cannot be opened ({error}).", "Check the path, and that you may write to its folder.")


@contextmanager
def troubles(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise explained(error, path) from error


def glance(path: Path, stream: int, kind: str) -> list[bytes]:
    """The bodies of one kind of event, oldest first, for commands that cannot wait for SQLModel to load."""
    with troubles(path):
        if not path.exists():
            return []
        with closing(connect(path, write=False)) as connection:
            query = "SELECT CAST(body AS BLOB) FROM event WHERE stream = ? AND type = ? ORDER BY seq"
            return (
                [body for (body,) in connection.execute(query, (stream, kind))] if is_ledger(connection, path) else []
            )


def _foreign(path: Path) -> StorageError:
    return StorageError(
        f"{path} is not a Tenbou ledger.", "Check --db and TENBOU_DB. Other files come in with `import`."
    )


def _code(error: BaseException | None) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
