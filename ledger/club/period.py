"""Which games a table covers: an evening, a range of dates, a season, a tournament, or all."""

from msgspec import Struct

from ledger.club.events import Adjustment, Season
from ledger.club.ranking import Ranking
from ledger.club.state import Club
from ledger.core.command import Show
from ledger.core.event import Day
from ledger.core.language import Message, _, all_of, joined
from ledger.core.refusal import Fix, Refusal
from ledger.core.words import fold, quoted, suggestion
from ledger.game.events import Summary
from ledger.tournament.state import Tournament

EARLIEST, LATEST = "0000-00-00", "9999-99-99"


class Period(Struct, frozen=True):
    """Dates, and which of their games count. `tournaments` are those whose games do, by folded name; None is all.

    A `tournament`'s own period has its games alone, up to a `last_round`.
    """

    first: Day = EARLIEST
    last: Day = LATEST
    name: str = ""
    ranking: Ranking = Ranking()
    friendlies: bool = True
    tournaments: frozenset[str] | None = None
    tournament: Tournament | None = None
    last_round: int = 0

    def __post_init__(self) -> None:
        if self.first > self.last:
            cause = _("{first} is after {last}.", first=self.first, last=self.last)
            raise Refusal(cause, _("Give the earlier date first."))

    def __contains__(self, day: Day) -> bool:
        return self.first <= day <= self.last

    def covers(self, game: Summary) -> bool:
        if not self.first <= game.date <= self.last or (game.friendly and not self.friendlies):
            return False
        if game.fixture:
            return self._has_round(game.fixture.tournament, game.fixture.round)
        return not self.tournament

    def takes(self, adjustment: Adjustment) -> bool:
        if adjustment.date not in self:
            return False
        if adjustment.tournament:
            return self._has_round(adjustment.tournament, adjustment.round)
        return not self.tournament

    def _has_round(self, tournament: str, round_: int) -> bool:
        if self.tournament:
            return fold(tournament) == self.tournament.key and round_ <= self.last_round
        return self.tournaments is None or fold(tournament) in self.tournaments

    @property
    def is_limited(self) -> bool:
        return bool(self.name) or (self.first, self.last) != (EARLIEST, LATEST)

    @property
    def title(self) -> Message:
        if self.tournament and self.last_round < self.tournament.round:
            return _("{name}, after round {round}", name=self.name, round=self.last_round)
        if self.tournament:
            return joined("", [self.name])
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
    periods = [_of_a_season(club, one) for one in club.seasons.values()]
    return sorted(periods, key=lambda period: period.first)


def season(club: Club, name: str) -> Period:
    if found := club.seasons.get(fold(name)):
        return _of_a_season(club, found)
    known = [period.name for period in seasons(club)]
    others = _("The seasons are {seasons}.", seasons=all_of(known)) if known else _("No season has been named.")
    cause = _("There is no season {name}.", name=quoted(name))
    raise Refusal(cause, suggestion(name, known, others), Fix(_("See the seasons"), Show("seasons")))


def ranking_of(season: Season) -> Ranking:
    return Ranking().changed(season.rank, season.least, season.guests)


def of_a_tournament(tournament: Tournament, last_round: int | None = None) -> Period:
    if last_round is None:
        last_round = tournament.setup.rounds
    elif last_round > tournament.round:
        cause = _("Round {round} of {name} has not been seated.", round=last_round, name=tournament.name)
        raise Refusal(cause, field="round")
    return Period(name=tournament.name, ranking=Ranking(least=1), tournament=tournament, last_round=last_round)


def for_money(club: Club) -> Period:
    """All that counts in an evening's settlement."""
    return Period(tournaments=_counting_in("money", club))


def _of_a_season(club: Club, one: Season) -> Period:
    return Period(one.first, one.last, one.name, ranking_of(one), False, _counting_in("season", club))


def _counting_in(what: str, club: Club) -> frozenset[str]:
    return frozenset(key for key, one in club.tournaments.items() if one.setup.counts_in in (what, "both"))


def describe_season(season: Season) -> Message:
    dates = _("from {first} to {last}", first=season.first, last=season.last)
    return joined(", ", [dates, *ranking_of(season).told])
