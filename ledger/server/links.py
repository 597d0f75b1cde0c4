"""The secrets in a ledger's two links, kept from one run to the next."""

import os
import secrets
import stat
import sys
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json
from platformdirs import user_state_path

from ledger.core.disk import file_errors, replacing
from ledger.core.language import Message, _

_LARGEST_FILE = 1000  # bytes
_Secret = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{22}\Z")]


class Secrets(Struct, frozen=True):
    keeper: _Secret
    watcher: _Secret


def secrets_file(ledger: Path) -> Path:
    """Return where the secrets are kept: with the user's files, as the ledger's folder may be shared or synced."""
    name = sha256(os.fsencode(os.path.normcase(ledger.resolve()))).hexdigest()[:32]
    return user_state_path("tenbou", appauthor=False) / "links" / f"{name}.json"


def load_secrets(ledger: Path) -> tuple[Secrets, Message | None]:
    """Return the ledger's secrets, and the reason if the earlier ones had to be replaced."""
    file = secrets_file(ledger)
    with file_errors(file):
        stored = _read(file)
    if isinstance(stored, Secrets):
        return stored, None
    return renew_secrets(ledger), stored


def renew_secrets(ledger: Path) -> Secrets:
    file = secrets_file(ledger)
    fresh = Secrets(secrets.token_urlsafe(16), secrets.token_urlsafe(16))
    with file_errors(file, "written"):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(file) as scratch:
        scratch.touch(mode=0o600, exist_ok=False)
        scratch.write_bytes(json.encode(fresh))
    return fresh


def _read(file: Path) -> Secrets | Message | None:
    """Return the file's secrets, or the reason why they must not be used, or None if there is no file."""
    try:
        status = file.lstat()
    except FileNotFoundError:
        return None
    damaged = _("{path} was damaged.", path=file)
    if not stat.S_ISREG(status.st_mode) or status.st_size > _LARGEST_FILE:
        return damaged
    if not _is_private(status):
        return _("{path} was open to other users.", path=file)
    try:
        stored = json.decode(file.read_bytes(), type=Secrets)
    except (DecodeError, UnicodeDecodeError, RecursionError):
        return damaged
    return damaged if stored.keeper == stored.watcher else stored


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":  # a file has no mode there, and takes the rights of the user's profile
        return True
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
