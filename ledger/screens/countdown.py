"""A round's timer, for the page to count down by itself."""

from datetime import datetime, timedelta

from ledger.core.language import Wording, _
from ledger.screens.parts import Countdown
from ledger.tournament.state import Tournament
from ledger.views.tournament.overview import time_is_up


def countdowns(tournament: Tournament, now: str) -> list[Countdown]:
    """Return the countdown of the round that was seated last, and those of its tables that have more time."""
    round_ = tournament.round
    extended = [
        countdown(tournament, round_, table, now, _("Table {table}", table=table))
        for table in tournament.extended_tables(round_)
    ]
    return [countdown(tournament, round_, 0, now), *extended]


def countdown(tournament: Tournament, round_: int, table: int, now: str, name: Wording = "") -> Countdown:
    """Return a table's countdown, or the round's for table 0. It is constant while it runs, so nothing is redrawn."""
    timer = tournament.timer(round_, table, now)
    if timer.running and not timer.signal:
        return Countdown(name, (datetime.fromisoformat(now) + timer.left).isoformat(), 0, time_is_up(tournament))
    if timer.started and not timer.signal:
        name = _("{name}, paused", name=name) if name else _("paused")
    return Countdown(name, None, timer.left // timedelta(seconds=1), time_is_up(tournament))
