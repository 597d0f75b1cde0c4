"""Reading users' files within limits, and writing one whole or not at all."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.refusal import Refusal

MB = 1_000_000
LARGEST_FILE = 20 * MB


@contextmanager
def file_errors(path: Path, doing: str = "read") -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Refusal(f"{path} is cut short or damaged.", "Get a whole copy of it.") from error
    except OSError as error:
        raise Refusal(
            f"{path} cannot be {doing}: {error.strerror}.", "Check the path, its rights and the disk."
        ) from error


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """The file's content, unzipped if it is gzipped."""
    with file_errors(path), path.open("rb") as file:
        data = gzip.GzipFile(fileobj=file).read(limit + 1) if file.peek(2)[:2] == b"\x1f\x8b" else file.read(limit + 1)
    if len(data) > limit:
        raise too_large(limit).at(str(path))
    return data


def too_large(limit: int) -> Refusal:
    return Refusal(
        f"The content is over the limit of {limit // MB} MB.", "Split it, or check that it is the right file."
    )


def decode(data: bytes, encoding: str = "") -> str:
    """Text in the given encoding, or by its byte-order mark, or as the first of UTF-8, Shift-JIS and Windows-1252."""
    from bs4 import UnicodeDammit

    order = [encoding] if encoding else []
    text = UnicodeDammit(data, order, user_encodings=["utf-8", "cp932", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise Refusal(
            "This is not text in an encoding that can be recognised.", "Save it as UTF-8, or give --encoding."
        )
    return text


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` once it is complete."""
    with file_errors(path, "written"), TemporaryDirectory(prefix=".tenbou-", dir=path.absolute().parent) as folder:
        yield Path(folder, path.name)
        Path(folder, path.name).replace(path)
