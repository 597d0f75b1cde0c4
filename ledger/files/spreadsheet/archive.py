"""A workbook's zip file, with limits on how much of it is read."""

from io import BytesIO, RawIOBase
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from ledger.core.decision import Progress
from ledger.core.disk import LARGEST_FILE, MB, file_errors, too_large

LARGEST_UNZIPPED = 100 * MB
LARGEST_EXPORT = 80 * MB  # zipped, with as many hands as a worksheet holds
GLANCE = 100_000  # bytes, which are enough for a worksheet's first row
ZIP = b"PK\x03\x04"
_LISTED = b"PK\x01\x02"  # begins each entry in the list of members
_MOST_MEMBERS = 1000  # of a file over the usual limit


def size_limit(path: Path) -> int:
    """For reading the file. An `Archive` then holds all but one worksheet to the usual limit."""
    with file_errors(path):
        if not path.is_file():  # a pipe can be read only once
            return LARGEST_FILE
        with path.open("rb") as file:
            if file.read(len(ZIP)) == ZIP and path.stat().st_size <= LARGEST_EXPORT:
                return LARGEST_EXPORT
    return LARGEST_FILE


class Archive(ZipFile):
    """One worksheet may take it over the limits, if that is passed over. Only the beginning of that one can be read.

    `progress` is told how much of a member has been read.
    """

    def __init__(self, data: bytes) -> None:
        self.fp = None  # for `close`, should this be refused
        if len(data) > LARGEST_FILE and data.count(_LISTED) > _MOST_MEMBERS:
            raise too_large(LARGEST_FILE)
        super().__init__(BytesIO(data))
        self.needed = list(self.infolist())
        self.progress: Progress | None = None
        self._zipped = len(data)
        self._last_opened: ZipInfo | None = None
        self._too_long: ZipInfo | None = None
        self._broken_limit = self._limit_broken_without(None)
        if self._broken_limit:
            sheets = [member for member in self.needed if "worksheets/" in member.filename]
            self._too_long = max(sheets, key=lambda member: member.file_size, default=None)
            if limit := self._limit_broken_without(self._too_long):
                raise too_large(limit)

    def open(self, name: str | ZipInfo, *args: Any, **options: Any) -> Any:
        member = name if isinstance(name, ZipInfo) else self.getinfo(name)
        self._last_opened = member
        return _Member(super().open(member, *args, **options), member, self)

    def pass_over_the_last_opened(self) -> None:
        """It will not be read, so it does not count."""
        self.needed = [member for member in self.needed if member is not self._last_opened]

    def check_size(self) -> None:
        """Once all that can be passed over has been."""
        if self._too_long in self.needed:
            raise too_large(self._broken_limit)

    def reached(self, member: ZipInfo, position: int) -> None:
        if member is self._too_long and position > GLANCE:
            raise too_large(self._broken_limit)
        if self.progress:
            self.progress(position, member.file_size)

    def _limit_broken_without(self, left_out: ZipInfo | None) -> int:
        """0 if there is none."""
        if self._zipped - (left_out.compress_size if left_out else 0) > LARGEST_FILE:
            return LARGEST_FILE
        if sum(member.file_size for member in self.infolist() if member is not left_out) > LARGEST_UNZIPPED:
            return LARGEST_UNZIPPED
        return 0


class _Member(RawIOBase):
    def __init__(self, file: IO[bytes], member: ZipInfo, archive: Archive) -> None:
        self._file, self._member, self._archive = file, member, archive

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = len(data := self._file.read(len(buffer)))
        buffer[:count] = data
        self._archive.reached(self._member, self._file.tell())
        return count

    def close(self) -> None:
        self._file.close()
        super().close()
