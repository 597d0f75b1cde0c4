"""What can be wrong with a ledger file, as data. Whoever shows it puts it into words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

Kind = Literal["foreign", "newer", "damaged", "locked", "read-only", "disk", "unreachable"]


class StorageError(Exception):
    """The file cannot be used as asked, and nothing was written. `detail` is in SQLite's or the system's words."""

    def __init__(self, kind: Kind, path: Path, detail: str = "") -> None:
        super().__init__(kind, path, detail)
        self.kind, self.path, self.detail = kind, path, detail


def storage_error(error: BaseException | None, path: Path) -> StorageError:
    return StorageError(_kind(error, path), path, str(error))


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        raise storage_error(error, path) from error


def _kind(error: BaseException | None, path: Path) -> Kind:
    code = int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
    if code == sqlite3.SQLITE_NOTADB or path.is_dir():
        return "foreign"
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "locked"
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM) or isinstance(error, PermissionError):
        return "read-only"
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "disk"
    if code == sqlite3.SQLITE_CANTOPEN or isinstance(error, OSError):
        return "unreachable"
    return "damaged"  # our queries are fixed, so one that fails otherwise has met a broken schema, page or text
