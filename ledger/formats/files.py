"""Reading users' files within limits, and writing one whole or not at all."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from ledger.language import _
from ledger.refusal import Refusal

MB = 1_000_000
LARGEST_FILE = 20 * MB
GET_WHOLE_COPY = _("Get a whole copy of it.")
_GZIP = b"\x1f\x8b"


@contextmanager
def file_errors(path: Path, doing: Literal["read", "written"] = "read") -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Refusal(_("{path} is cut short or damaged.", path=path), GET_WHOLE_COPY) from error
    except OSError as error:
        if doing == "read":
            cause = _("{path} cannot be read: {error}.", path=path, error=error.strerror)
        else:
            cause = _("{path} cannot be written: {error}.", path=path, error=error.strerror)
        raise Refusal(cause, _("Check the path, its rights and the disk.")) from error


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """The file's content, unzipped if it is gzipped."""
    with file_errors(path), path.open("rb") as file:
        if file.peek(2).startswith(_GZIP):
            data = gzip.GzipFile(fileobj=file).read(limit + 1)
        else:
            data = file.read(limit + 1)
    if len(data) > limit:
        raise too_large(limit).at(str(path))
    return data


def too_large(limit: int) -> Refusal:
    cause = _("The content is over the limit of {size} MB.", size=limit // MB)
    return Refusal(cause, _("Split it, or check that it is the right file."))


def decode(data: bytes, encoding: str = "") -> str:
    """Text in the given encoding, or by its byte-order mark, or as the first of UTF-8, Shift-JIS and Windows-1252."""
    from bs4 import UnicodeDammit  # here for start-up time

    order = [encoding] if encoding else []
    text = UnicodeDammit(data, order, user_encodings=["utf-8", "cp932", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise Refusal(
            _("This is not text in an encoding that can be recognised."), _("Save it as UTF-8, or give --encoding.")
        )
    return text


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` once it is complete."""
    with file_errors(path, "written"), TemporaryDirectory(prefix=".tenbou-", dir=path.absolute().parent) as folder:
        yield Path(folder, path.name)
        Path(folder, path.name).replace(path)
