"""The one progress bar, on standard error."""

import os
import shutil
import stat
import sys
import time
from collections.abc import Callable

import click

PATIENCE = 1.0  # seconds of work, with nothing printed, before it appears
_WIDEST = 30  # between its brackets
_AROUND = len("[] 100% ")


class Bar:
    """A bar with no words, drawn and cleared with carriage returns alone, which every terminal knows."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._began: float | None = None
        self._percent: int | None = None
        self._drawn = ""

    @property
    def wanted(self) -> bool:
        return sys.stderr.isatty()

    def begin(self) -> None:
        """Start the wait, for a job that has work to do before it can say how far it is."""
        self._began = self._clock()

    def advance(self, done: int, total: int) -> None:
        if self._began is None:
            self.begin()
            return
        percent = min(100, 100 * done // max(total, 1))
        if percent == self._percent or self._clock() - self._began < PATIENCE:
            return
        self._percent = percent
        if self.wanted:
            width = max(0, min(_WIDEST, shutil.get_terminal_size().columns - _AROUND))
            self._drawn = f"[{'#' * (width * percent // 100):-<{width}}] {percent:3}%"
            click.echo(f"\r{self._drawn}", nl=False, err=True)

    def clear(self) -> None:
        """Erase the bar. Work that follows has its own wait before it appears again."""
        if self._drawn:
            click.echo(f"\r{' ' * len(self._drawn)}\r", nl=False, err=True)
        self._began, self._percent, self._drawn = None, None, ""

    def make_way(self, err: bool = False) -> None:
        """Clear the bar before output, unless that goes into a file. A pipe may end at the same terminal."""
        if err or not _printing_to_a_file():
            self.clear()


def _printing_to_a_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except (OSError, ValueError):  # it has no descriptor
        return False


BAR = Bar()
