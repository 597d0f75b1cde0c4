"""Which games a table covers: an evening, a range of dates, a season, a tournament, or all."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from ledger.club.events import Adjustment, Season
from ledger.club.ranking import Ranking
from ledger.core.command import Show
from ledger.core.dates import checked_day
from ledger.core.event import Day
from ledger.core.language import Message, _, all_of, joined
from ledger.core.players import Players
from ledger.core.refusal import Fix, Refusal
from ledger.core.words import fold, quoted, suggestion
from ledger.game.events import Summary

EARLIEST, LATEST = "0000-00-00", "9999-99-99"


class Cut(Protocol):
    """A tournament's cut: only these `players` go on `after` a round, and `carry` says what becomes of their points."""

    @property
    def after(self) -> int: ...
    @property
    def players(self) -> Players: ...
    @property
    def carry(self) -> str: ...


class Period(Struct, frozen=True):
    """Dates, and which of their games count. `tournaments` are those whose games do, by folded name; None is all."""

    first: Day = EARLIEST
    last: Day = LATEST
    name: str = ""
    ranking: Ranking = Ranking()
    friendlies: bool = True
    tournaments: frozenset[str] | None = None

    def __post_init__(self) -> None:
        if self.first > self.last:
            cause = _("{first} is after {last}.", first=self.first, last=self.last)
            raise Refusal(cause, _("Give the earlier date first."))

    def __contains__(self, day: Day) -> bool:
        return self.first <= day <= self.last

    @property
    def key(self) -> Hashable:
        """What tells it from any other period of the same ledger."""
        return self

    def covers(self, game: Summary) -> bool:
        if not self.first <= game.date <= self.last or (game.friendly and not self.friendlies):
            return False
        return self.has_round(game.fixture.tournament, game.fixture.round) if game.fixture else self.has_round("", 0)

    def takes(self, adjustment: Adjustment) -> bool:
        return adjustment.date in self and self.has_round(adjustment.tournament, adjustment.round)

    def has_round(self, tournament: str, round_: int) -> bool:
        """Say whether that round of that tournament counts. The club's own games are in none."""
        return not tournament or self.tournaments is None or fold(tournament) in self.tournaments

    @property
    def entrants(self) -> Iterable[str]:
        """The players who are ranked among four before they have played."""
        return ()

    @property
    def cuts(self) -> Iterable[Cut]:
        return ()

    @property
    def is_limited(self) -> bool:
        return bool(self.name) or (self.first, self.last) != (EARLIEST, LATEST)

    @property
    def limits(self) -> dict[str, Day]:
        """The `first` and the `last` day, as far as it has them."""
        days = {"first": self.first, "last": self.last}
        return {end: day for end, day in days.items() if day not in (EARLIEST, LATEST)}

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


def between(first: Day | None, last: Day | None) -> Period:
    return Period(checked_day(first) if first else EARLIEST, checked_day(last) if last else LATEST)


def season_named(name: str, seasons: Sequence[Period]) -> Period:
    for season in seasons:
        if fold(season.name) == fold(name):
            return season
    known = [season.name for season in seasons]
    others = _("The seasons are {seasons}.", seasons=all_of(known)) if known else _("No season has been named.")
    cause = _("There is no season {name}.", name=quoted(name))
    raise Refusal(cause, suggestion(name, known, others), Fix(_("See the seasons"), Show("season")))


def describe_season(season: Season) -> Message:
    dates = _("from {first} to {last}", first=season.first, last=season.last)
    return joined(", ", [dates, *season.ranking.remarks])
