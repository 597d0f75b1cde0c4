"""A hand's round in a cell: `E2-1`, `East 2`, `東2局1本場`."""

import re

from ledger.core.words import fold
from ledger.files.spreadsheet.headers import SEATS
from ledger.game.notation import Position

_ROUND = re.compile(r"([^\W\d]{1,6})[-. ]{0,2}([1-4])(?![0-9])(?:\D{1,9}([0-9]{1,2})(?![0-9]))?\D{0,16}")
_NUMERALS = str.maketrans("〇零一二三四五六七八九", "00123456789")


def wind_in(text: str) -> int | None:
    return SEATS.get(fold(text).removesuffix("場").removesuffix("场").removesuffix("風").removesuffix("风"))


def round_in(text: str) -> Position | None:
    match = _ROUND.fullmatch(fold(text[:40]).translate(_NUMERALS))
    if not match or (wind := wind_in(match[1])) is None:
        return None
    return Position(("E", "S", "W", "N")[wind], int(match[2]), int(match[3]) if match[3] else None)
