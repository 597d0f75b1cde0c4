"""Which games a table covers: an evening, a range of dates, a season, or all."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.club.events import ClubEvent, Season
from ledger.event import Day
from ledger.refusal import Refusal
from ledger.words import fold, listing, quoted, suggestion

EARLIEST, LATEST = "0000-00-00", "9999-99-99"


class Period(Struct, frozen=True):
    first: Day = EARLIEST
    last: Day = LATEST
    name: str = ""

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise Refusal(f"{self.first} is after {self.last}.", "Give the earlier date first.")

    def __contains__(self, day: Day) -> bool:
        return self.first <= day <= self.last

    def __str__(self) -> str:
        if self.first == self.last:
            dates = self.first
        else:
            ends = [f"from {self.first}"] * (self.first > EARLIEST) + [f"to {self.last}"] * (self.last < LATEST)
            dates = " ".join(ends) or "all games"
        return f"{self.name}, {dates}" if self.name else dates


def seasons(events: Iterable[ClubEvent]) -> list[Period]:
    """Naming a season again moves its dates."""
    latest = {fold(event.name): event for event in events if isinstance(event, Season)}
    return sorted((Period(one.first, one.last, one.name) for one in latest.values()), key=lambda period: period.first)


def season(events: Iterable[ClubEvent], name: str) -> Period:
    known = {period.name: period for period in seasons(events)}
    for period in known.values():
        if fold(period.name) == fold(name):
            return period
    others = f"The seasons are {listing(known)}." if known else "Name one with `tenbou season NAME FIRST LAST`."
    raise Refusal(f"There is no season {quoted(name)}.", suggestion(name, known, others))
