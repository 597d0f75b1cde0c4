"""The period that a screen is asked for."""

from collections.abc import Mapping

from ledger.book.queries import Ledger
from ledger.club.period import EARLIEST, LATEST, Period
from ledger.core import clock
from ledger.core.language import _
from ledger.screens.parts import Field

DATES = (Field("from", _("First day"), "date", optional=True), Field("to", _("Last day"), "date", optional=True))


def period_asked(ledger: Ledger, query: Mapping[str, str]) -> Period:
    if name := query.get("season"):
        return ledger.season(name)
    first, last = query.get("from"), query.get("to")
    return Period(clock.read_day(first) if first else EARLIEST, clock.read_day(last) if last else LATEST)
