"""Tells a front end how far a long read of games has come."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar

from ledger.core.decision import Progress

T = TypeVar("T")
LONG_PASS = 500  # games


class Meter:
    """A long pass over games is a job of its own. Short ones, such as one for each evening, add up to a job that is
    measured against the whole ledger.
    """

    def __init__(self, progress: Progress | None, last_game: Callable[[], int]) -> None:
        self._progress, self._last_game = progress, cache(last_game)
        self._in_short_passes = 0

    def counted(self, games: Iterable[T], count: int) -> Iterator[T]:
        if not self._progress:
            yield from games
            return
        for done, game in enumerate(games, 1):
            yield game
            if count >= LONG_PASS:
                self._progress(done, count)
            else:
                self._in_short_passes += 1
                self._progress(self._in_short_passes, self._last_game())
