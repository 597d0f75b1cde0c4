"""The one expected failure: something that was asked for cannot be done. Any other exception is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Names the cause and the way out. Whoever raises it has written nothing."""

    def __init__(self, cause: str, way_out: str) -> None:
        super().__init__(f"{cause} {way_out}")
        self.cause = cause
        self.way_out = way_out

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, str]]:
        """So that it can pass between processes."""
        return Refusal, (self.cause, self.way_out)

    def at(self, place: str) -> "Refusal":
        """The same refusal, said of a place such as `FILE:LINE`."""
        return Refusal(f"{place}: {self.cause}", self.way_out)


class Stale(Refusal):
    """The game has moved on since the sender last saw it."""


@contextmanager
def said_of(place: str) -> Iterator[None]:
    """Any refusal inside names this place."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(place) from None
