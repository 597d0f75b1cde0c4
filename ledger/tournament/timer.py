"""A round's timer. It is worked out from its events and the time, so nothing has to keep running."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from ledger.tournament.events import Timed


class Timer(Struct, frozen=True):
    """The timer of one table, or of all those without an extension. Once time is up, `signal` says when."""

    left: timedelta
    started: bool = False
    running: bool = False
    signal: datetime | None = None


def replay_timer(events: Sequence[Timed], minutes: int, table: int, now: datetime) -> Timer:
    """Work out a table's timer from one round's events.

    A round keeps the length that it was started with, and until then has `minutes`.
    An extension after the signal gives a table that long from then on.
    """
    state, extra = Timer(timedelta(minutes=minutes)), timedelta()
    since = now  # the moment that `state` is for
    for event in events:
        at = datetime.fromisoformat(event.at)
        state = _run(state, since, at)
        since = max(at, since) if state.running else at
        if event.action == "start":
            state, since = replace(state, left=timedelta(minutes=event.minutes) + extra, started=True, running=True), at
        elif event.action in ("pause", "resume"):
            state = replace(state, running=event.action == "resume")
        elif event.action == "reset":
            state, extra = Timer(timedelta(minutes=minutes)), timedelta()
        elif event.table in (0, table):
            more = timedelta(minutes=event.minutes)
            state, extra = replace(state, left=state.left + more, signal=None), extra + more
    return _run(state, since, now)


def _run(state: Timer, since: datetime, until: datetime) -> Timer:
    """Let the time pass. Two laptops' clocks may disagree, and a timer never runs backwards."""
    if not state.running:
        return state
    gone = max(until - since, timedelta())
    if gone < state.left:
        return replace(state, left=state.left - gone)
    return replace(state, left=timedelta(), signal=state.signal or since + state.left)
