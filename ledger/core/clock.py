"""The only place that reads the time. Times are stored as UTC text, and shown in the machine's own zone."""

import re
from datetime import UTC, date, datetime, time, timedelta

from ledger.core import dates
from ledger.core.event import Day, Stamp
from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted

EVENING_ENDS = timedelta(hours=6)  # a game before 06:00 belongs to the evening before


def stamp(author: str) -> Stamp:
    now = datetime.now(UTC)
    return Stamp(_stored(now), (now.astimezone() - EVENING_ENDS).date().isoformat(), author)


def today() -> Day:
    return stamp("").day


def local(at: str) -> str:
    return f"{datetime.fromisoformat(at).astimezone():%Y-%m-%d %H:%M}"


def between(earlier: str, later: str) -> timedelta:
    return datetime.fromisoformat(later) - datetime.fromisoformat(earlier)


def read_day(text: str) -> Day:
    return dates.read_day(text, today())


def read_moment(text: str) -> str:
    """Return the end of an evening, or of a minute such as `2025-01-05 21:30`, as stored text."""
    match = re.fullmatch(r"(?:(.*?)[ t])?([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(z|[-+][0-9]{2}:[0-9]{2})?", fold(text))
    if not match:
        return _stored(datetime.combine(date.fromisoformat(read_day(text)), time.max) + EVENING_ENDS)
    try:
        clock = time.fromisoformat(f"{match[2]:0>2}:{match[3]}:{match[4] or 59}{(match[5] or '').upper()}")
    except ValueError:
        advice = _('Write it as in "2025-01-05 21:30".')
        raise Refusal(_("{text} is not a time.", text=quoted(text)), advice) from None
    day = read_day(match[1] or "tonight")
    if not match[1] and timedelta(hours=clock.hour) < EVENING_ENDS:
        day = dates.days_after(day, 1)
    return _stored(datetime.combine(date.fromisoformat(day), clock))


def _stored(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
