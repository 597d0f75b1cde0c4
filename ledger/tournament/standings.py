"""What a tournament's standings have that the club's do not: rounds, cuts and teams."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.club.period import Period
from ledger.club.ranking import Ranking
from ledger.club.standings import Standing, Standings
from ledger.core.language import Message, _, joined
from ledger.core.words import fold
from ledger.tournament.events import CutMade
from ledger.tournament.state import Tournament


class TournamentPeriod(Period, frozen=True, kw_only=True):
    """A tournament's games alone, up to a `last_round`."""

    tournament: Tournament
    last_round: int

    @property
    def key(self) -> Hashable:
        return self.tournament.key, self.last_round, self.ranking, self.first, self.last

    def has_round(self, tournament: str, round_: int) -> bool:
        return fold(tournament) == self.tournament.key and round_ <= self.last_round

    @property
    def entrants(self) -> Iterable[str]:
        return self.tournament.entrants

    @property
    def rounds(self) -> range:
        """The rounds that it has, as far as they are seated."""
        return range(1, min(self.last_round, self.tournament.round) + 1)

    @property
    def cuts(self) -> list[CutMade]:
        return [cut for cut in self.tournament.cuts if cut.after < self.last_round]

    @property
    def title(self) -> Message:
        if self.last_round < self.tournament.round:
            return _("{name}, after round {round}", name=self.name, round=self.last_round)
        return joined("", [self.name])


class TeamStanding(Struct, frozen=True):
    rank: int
    team: str
    members: list[Standing]
    points: int


def tournament_period(tournament: Tournament, last_round: int | None = None) -> TournamentPeriod:
    if last_round is None:
        last_round = tournament.setup.rounds
    elif last_round > tournament.round:
        raise tournament.not_seated(last_round)
    return TournamentPeriod(
        name=tournament.name, ranking=Ranking(least=1), tournament=tournament, last_round=last_round
    )


def shown_period(tournament: Tournament, last_round: int | None = None) -> TournamentPeriod:
    """Return the period as far as watchers see it."""
    period = tournament_period(tournament, last_round)
    return replace(period, last_round=min(period.last_round, tournament.last_shown))


def team_standings(table: Standings, teams: Mapping[str, Sequence[str]]) -> list[TeamStanding]:
    """Rank the teams by the sum of their members' points."""
    members = {team: [row for row in table.players if row.player in names] for team, names in teams.items()}
    totals = {team: sum(row.points for row in rows) for team, rows in members.items() if rows}
    best_first = sorted(totals.values(), reverse=True)
    ranked = [TeamStanding(best_first.index(total) + 1, team, members[team], total) for team, total in totals.items()]
    return sorted(ranked, key=lambda row: (row.rank, fold(row.team)))


def wrongly_cut(table: Standings, cut: CutMade, tournament: Tournament) -> list[str]:
    """Return the players who were cut, though a correction has since put them above someone who went on."""
    earlier = sum(other.after < cut.after for other in tournament.cuts)
    field = [row for row in table.players if len(row.cuts) >= earlier and row.games]
    line = min((row.points_after(cut.after) for row in field if row.player in cut.players), default=0)
    above = [row.player for row in field if row.points_after(cut.after) > line]
    return [player for player in above if player not in cut.players and player not in tournament.withdrawn]
