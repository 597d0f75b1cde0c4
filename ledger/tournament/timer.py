"""A round's timer. It is worked out from its events and the time, so nothing has to keep running."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from msgspec import Struct

from ledger.tournament.events import Timed


class Timer(Struct, frozen=True):
    """For one table, or for all those that have no extension of their own. Once time is up, `signal` says when."""

    left: timedelta
    started: bool = False
    running: bool = False
    signal: datetime | None = None


def timer(events: Sequence[Timed], minutes: int, table: int, now: datetime) -> Timer:
    """`events` are one round's. A round keeps the length that it was started with, and until then has `minutes`.

    An extension after the signal gives a table that long from then on.
    """
    left, extra = timedelta(minutes=minutes), timedelta()
    started, signal = False, None
    since: datetime | None = None  # while it runs, the moment at which so much was `left`
    for event in [*events, None]:
        at = datetime.fromisoformat(event.at) if event else now
        if since:
            gone = max(at - since, timedelta())
            if gone >= left and not signal:
                signal = since + left
            left, since = max(left - gone, timedelta()), max(at, since)
        if not event:
            break
        if event.action == "start":
            left, since, started = timedelta(minutes=event.minutes) + extra, at, True
        elif event.action == "pause":
            since = None
        elif event.action == "resume":
            since = since or at
        elif event.action == "reset":
            left, extra, since, started, signal = timedelta(minutes=minutes), timedelta(), None, False, None
        elif event.table in (0, table):
            more = timedelta(minutes=event.minutes)
            left, extra, signal = left + more, extra + more, None
    return Timer(left, started, since is not None, signal)
