"""Reading users' files within limits, and writing one whole or not at all."""

import gzip
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from ledger.core.language import Message, _, one_of
from ledger.core.refusal import Refusal

MB = 1_000_000
LARGEST_FILE = 20 * MB
GET_WHOLE_COPY = _("Get a whole copy of it.")
_GZIP = b"\x1f\x8b"

# charset-normalizer's names. It tries UTF-16 only where there is a byte-order mark.
_ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252", "gb18030"]
_UNICODE = ("utf_8", "utf_16")
# In its measure of how garbled a reading is. Almost any bytes can be read as cp1252, so that must win by more.
_GARBLED, _TIE, _TIE_WITH_CP1252 = 0.2, 0.005, 0.03
_NAME_THE_ENCODING = _("Name the right one with --encoding, or save the file as UTF-8.")


@contextmanager
def file_errors(path: Path, being: Literal["read", "written"] = "read") -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Refusal(_("{path} is cut short or damaged.", path=path), GET_WHOLE_COPY) from error
    except OSError as error:
        if being == "read":
            cause = _("{path} cannot be read: {error}.", path=path, error=error.strerror)
        else:
            cause = _("{path} cannot be written: {error}.", path=path, error=error.strerror)
        raise Refusal(cause, _("Check the path, its rights and the disk.")) from error


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """Return the file's content, unzipped if it is gzipped."""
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


def decode(data: bytes, encoding: str = "", advice: Message = _NAME_THE_ENCODING) -> str:
    """Decode text in the given encoding, or else in the one that clearly fits best, or refuse with the `advice`."""
    if encoding:
        refusal = Refusal(_("This is not text in the encoding {encoding}.", encoding=encoding), advice)
    else:
        refusal = Refusal(_("This is not text in an encoding that can be recognised."), advice)
    try:
        text = data.decode(encoding) if encoding else _detected(data, advice)
    except (UnicodeError, LookupError):
        raise refusal from None
    if text is None or "\0" in text:
        raise refusal
    return text.removeprefix("\ufeff")


def _detected(data: bytes, advice: Message) -> str | None:
    from charset_normalizer import from_bytes  # here for start-up time

    # With a threshold, it would drop valid UTF-8 whose names are full of symbols.
    matches = list(from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False))
    for match in matches:
        if match.encoding in _UNICODE:
            return str(match)
    best = min(matches, key=lambda match: match.chaos, default=None)
    if best is None or best.chaos >= _GARBLED:
        return None
    margin = _TIE_WITH_CP1252 if best.encoding == "cp1252" else _TIE
    tied = [match for match in matches if match.chaos <= best.chaos + margin]
    if len(set(map(str, tied))) > 1:
        names = sorted(match.encoding for match in tied)
        raise Refusal(_("The encoding is ambiguous: it could be {encodings}.", encodings=one_of(names)), advice)
    return str(best)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch file that takes the place of `path` once it is complete."""
    with file_errors(path, "written"), TemporaryDirectory(prefix=".tenbou-", dir=path.absolute().parent) as folder:
        yield Path(folder, path.name)
        Path(folder, path.name).replace(path)
