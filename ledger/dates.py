"""Dates as people write them."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Literal

from ledger.event import Day
from ledger.refusal import Refusal
from ledger.words import fold, listing, quoted

DateOrder = Literal["dmy", "mdy", "ymd"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = re.compile(r"\(.{1,9}\)|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|.曜日?")
_TIME = re.compile(r"[ t]+[0-9]{1,2}:[0-9]{2}.*")
_COMPACT = re.compile(r"([12][0-9]{3})([0-9]{2})([0-9]{2})")
_PART = re.compile(r"([0-9]+)(?:st|nd|rd|th)?|([a-z]+)")
_LAYOUTS: dict[DateOrder, tuple[int, int, int]] = {"ymd": (0, 1, 2), "dmy": (2, 1, 0), "mdy": (2, 0, 1)}


@lru_cache(maxsize=1024)
def possible(text: str) -> dict[DateOrder, Day]:
    """Each order of day, month and year in which the text is a date."""
    bare = _WEEKDAY.sub(" ", _TIME.sub("", fold(text[:80])))
    compact = _COMPACT.fullmatch(bare)
    parts = list(compact.groups()) if compact else [digits or word for digits, word in _PART.findall(bare)]
    found: dict[DateOrder, Day] = {}
    for order, layout in _LAYOUTS.items() if len(parts) == 3 else ():
        year, month, day = (parts[index] for index in layout)
        if len(year) not in (2, 4) or len(day) > 2 or ("年" in bare and order != "ymd"):
            continue
        try:
            number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
            when = date(int(year) + 2000 * (len(year) == 2), number, int(day))
        except (ValueError, OverflowError):
            continue
        if 1900 <= when.year < 2200:
            found[order] = when.isoformat()
    return found


def read_date(text: str) -> Day:
    """The one date that the text can mean."""
    dates = set(possible(text).values())
    if not dates:
        raise Refusal(f"{quoted(text)} is not a date.", "Write it as year, month and day, as in 2025-01-05.")
    if len(dates) > 1:
        raise ambiguous(text, dates, "Write the year first, as in 2025-01-05.")
    return dates.pop()


def ambiguous(text: str, dates: Iterable[Day], way_out: str) -> Refusal:
    return Refusal(f"The date {quoted(text)} is ambiguous: it could be {listing(sorted(set(dates)), 'or')}.", way_out)
