"""Which games a table covers: an evening, a range of dates, a season, or all."""

from msgspec import Struct

from ledger.club.state import Club
from ledger.commands.base import Show
from ledger.event import Day
from ledger.language import Message, _, all_of, joined
from ledger.refusal import Fix, Refusal
from ledger.words import fold, quoted, suggestion

EARLIEST, LATEST = "0000-00-00", "9999-99-99"


class Period(Struct, frozen=True):
    first: Day = EARLIEST
    last: Day = LATEST
    name: str = ""

    def __post_init__(self) -> None:
        if self.first > self.last:
            cause = _("{first} is after {last}.", first=self.first, last=self.last)
            raise Refusal(cause, _("Give the earlier date first."))

    def __contains__(self, day: Day) -> bool:
        return self.first <= day <= self.last

    @property
    def title(self) -> Message:
        return joined(", ", [self.name, self._dates]) if self.name else self._dates

    @property
    def _dates(self) -> Message:
        if self.first == self.last:
            return joined("", [self.first])
        if self.first == EARLIEST:
            return _("all games") if self.last == LATEST else _("to {last}", last=self.last)
        if self.last == LATEST:
            return _("from {first}", first=self.first)
        return _("from {first} to {last}", first=self.first, last=self.last)


def seasons(club: Club) -> list[Period]:
    periods = [Period(one.first, one.last, one.name) for one in club.seasons.values()]
    return sorted(periods, key=lambda period: period.first)


def season(club: Club, name: str) -> Period:
    if found := club.seasons.get(fold(name)):
        return Period(found.first, found.last, found.name)
    known = [period.name for period in seasons(club)]
    others = _("The seasons are {seasons}.", seasons=all_of(known)) if known else _("No season has been named.")
    cause = _("There is no season {name}.", name=quoted(name))
    raise Refusal(cause, suggestion(name, known, others), Fix(_("See the seasons"), Show("seasons")))
