"""A history as sentences, by day, each with its undo."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct

from ledger.core import clock
from ledger.core.event import Stamp
from ledger.core.language import Wording, _
from ledger.screens.parts import Action, Row, Rows
from ledger.screens.picked import Tiles
from ledger.screens.wording import day_name, facts

ON_THE_PAGE = " (page)"  # after the author of an entry


class Happening(Struct, frozen=True):
    stamp: Stamp
    sentence: Wording
    is_undone: bool
    undo: Action | None = None
    hands: Sequence[Tiles] = ()


def by_day(happenings: Iterable[Happening], now: Stamp) -> list[Rows]:
    return [
        Rows([_row(happening, now) for happening in of_the_day], day_name(day))
        for day, of_the_day in groupby(happenings, lambda happening: happening.stamp.day)
    ]


def _row(happening: Happening, now: Stamp) -> Row:
    time = clock.local(happening.stamp.at).split()[-1]
    note = facts(time, _author(happening.stamp.author, now.author), _("undone") if happening.is_undone else "")
    state: Literal["", "gone"] = "gone" if happening.is_undone else ""
    return Row(happening.sentence, note, hands=happening.hands, side=happening.undo, state=state)


def _author(author: str, login: str) -> Wording:
    """Name who made an entry. The login of whoever started the server says only where it was made."""
    if author == login:
        return _("on the computer")
    return _("on the page") if author == login + ON_THE_PAGE else author.removesuffix(ON_THE_PAGE)
