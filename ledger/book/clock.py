"""The only place that reads the time. Times are stored as UTC text, and shown in the machine's own zone."""

import re
from datetime import UTC, date, datetime, time, timedelta

from ledger.dates import read_date
from ledger.event import Day, Stamp
from ledger.refusal import Refusal
from ledger.words import fold, quoted

EVENING_ENDS = timedelta(hours=6)  # a game before 06:00 belongs to the evening before


def stamp(author: str) -> Stamp:
    now = datetime.now(UTC)
    return Stamp(_stored(now), (now.astimezone() - EVENING_ENDS).date().isoformat(), author)


def _today() -> date:
    return date.fromisoformat(stamp("").day)


def local(at: str) -> str:
    return f"{datetime.fromisoformat(at).astimezone():%Y-%m-%d %H:%M}"


def read_day(text: str) -> Day:
    ago = {"today": 0, "tonight": 0, "yesterday": 1}.get(fold(text))
    return read_date(text) if ago is None else (_today() - timedelta(ago)).isoformat()


def read_moment(text: str) -> str:
    """The end of an evening, or of a minute such as `2025-01-05 21:30`, as stored text."""
    match = re.fullmatch(r"(?:(.*?)[ t])?([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(z|[-+][0-9]{2}:[0-9]{2})?", fold(text))
    if not match:
        return _stored(datetime.combine(date.fromisoformat(read_day(text)), time.max) + EVENING_ENDS)
    try:
        clock = time.fromisoformat(f"{match[2]:0>2}:{match[3]}:{match[4] or 59}{(match[5] or '').upper()}")
    except ValueError:
        raise Refusal(f"{quoted(text)} is not a time.", 'Write it as in "2025-01-05 21:30".') from None
    tonight = _today() + timedelta(days=timedelta(hours=clock.hour) < EVENING_ENDS)
    return _stored(datetime.combine(date.fromisoformat(read_day(match[1])) if match[1] else tonight, clock))


def _stored(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
