"""Dates as people write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from ledger.core.event import Day
from ledger.core.language import Message, _, one_of
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted

DateOrder = Literal["dmy", "mdy", "ymd"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = re.compile(r"\(.{1,9}\)|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|.曜日?")
_TIME = re.compile(r"[ t]+[0-9]{1,2}:[0-9]{2}.*")
_COMPACT = re.compile(r"([12][0-9]{3})([0-9]{2})([0-9]{2})")
_PART = re.compile(r"([0-9]+)(?:st|nd|rd|th)?|([a-z]+)")
_LAYOUTS: dict[DateOrder, tuple[int, int, int]] = {"ymd": (0, 1, 2), "dmy": (2, 1, 0), "mdy": (2, 0, 1)}


@lru_cache(maxsize=1024)
def possible(text: str) -> dict[DateOrder, Day]:
    """Return the date that the text is in each order of day, month and year that fits it."""
    bare = _WEEKDAY.sub(" ", _TIME.sub("", fold(text[:80])))
    compact = _COMPACT.fullmatch(bare)
    parts = list(compact.groups()) if compact else [digits or word for digits, word in _PART.findall(bare)]
    found: dict[DateOrder, Day] = {}
    if len(parts) != 3:
        return found
    for order, layout in _LAYOUTS.items():
        year, month, day = (parts[index] for index in layout)
        if len(year) not in (2, 4) or len(day) > 2 or ("年" in bare and order != "ymd"):
            continue
        try:
            number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
            when = date(int(f"20{year}" if len(year) == 2 else year), number, int(day))
        except (ValueError, OverflowError):
            continue
        if 1900 <= when.year < 2200:
            found[order] = when.isoformat()
    return found


def read_date(text: str) -> Day:
    """Return the one date that the text can mean."""
    dates = set(possible(text).values())
    if not dates:
        raise _not_a_date(text)
    if len(dates) > 1:
        raise ambiguous(text, dates, _("Write the year first, as in 2025-01-05."))
    return dates.pop()


def read_day(text: str, today: Day) -> Day:
    """Read a date, or `today`, `tonight` or `yesterday`."""
    ago = {"today": 0, "tonight": 0, "yesterday": 1, "今日": 0, "今夜": 0, "昨日": 1}.get(fold(text))
    return read_date(text) if ago is None else days_after(today, -ago)


def days_after(day: Day, days: int) -> Day:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def is_day(text: str) -> bool:
    """Say whether the text is a date in the one spelling that is stored."""
    return possible(text).get("ymd") == text


def checked_day(text: str) -> Day:
    if not is_day(text):
        raise _not_a_date(text)
    return text


def past_day(text: str, today: Day) -> Day:
    """Refuse a date in the future. Tomorrow is allowed for, as clocks and time zones differ."""
    if checked_day(text) > days_after(today, 1):
        cause = _("{date} is in the future: today is {today}.", date=text, today=today)
        raise Refusal(cause, _("Check the year, and the order of day and month."), field="date")
    return text


def ambiguous(text: str, dates: Iterable[Day], advice: Message) -> Refusal:
    could_be = one_of(sorted(set(dates)))
    return Refusal(_("The date {text} is ambiguous: it could be {dates}.", text=quoted(text), dates=could_be), advice)


def _not_a_date(text: str) -> Refusal:
    advice = _("Write it as year, month and day, as in 2025-01-05.")
    return Refusal(_("{text} is not a date.", text=quoted(text)), advice, field="date")
