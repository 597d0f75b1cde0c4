"""Commands about seasons, penalties and earlier entries become the club's events."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from ledger.club import commands
from ledger.club import period as periods
from ledger.club.events import Adjustment, Choice, ClubRules, Revoke, Season
from ledger.club.period import Period
from ledger.club.state import Club
from ledger.core import words
from ledger.core.command import Show
from ledger.core.dates import checked_day, days_after, past_day
from ledger.core.event import Day
from ledger.core.figures import bounded, decimal
from ledger.core.language import _
from ledger.core.people import member
from ledger.core.refusal import Fix, Refusal, Retry
from ledger.core.roster import Roster
from ledger.game.context import Context
from ledger.game.events import Summary, Voided
from ledger.tournament.events import MOST_ROUNDS
from ledger.tournament.state import Tournament, named

_MOST_POINTS = 1000 * 1000  # thousandths; more is a score that was taken for points


def season(command: commands.NameSeason, club: Club, context: Context) -> Season:
    name = words.name(command.name)
    before = Period("", "") if words.fold(name) not in club.seasons else periods.season(club, name)
    first, last = command.first or before.first, command.last or before.last
    if not first or not last:
        raise Refusal(_("A new season needs its dates."), _("Give its first and its last evening."), field="first")
    period = Period(checked_day(first), checked_day(last))
    ranking = before.ranking.changed(command.rank, command.least, command.guests)
    return Season(context.new_id(), name, period.first, period.last, ranking.spelled, ranking.least, ranking.guests)


def adjustment(command: commands.Adjust, club: Club, context: Context) -> Adjustment:
    if not 0 < command.points < _MOST_POINTS:
        raise Refusal(
            _("A penalty or a bonus cannot be {points} points.", points=decimal(command.points, places=0)),
            _("Give it as in the standings, where 20 is 20000 at the table."),
            field="points",
        )
    player = member(command.player, club.roster, command)
    made = Adjustment(
        context.new_id(),
        player,
        -command.points if command.kind == "penalty" else command.points,
        past_day(command.date or context.today, context.today),
        command.seats or 4,
        words.reason(command.reason),
        command.standings_only,
    )
    if command.tournament:
        return _in_a_tournament(made, command, named(club.tournaments, command.tournament))
    if command.round is not None:
        raise Refusal(_("A round and a table are a tournament's."), _("Say which tournament."), field="tournament")
    return made


def check_not_a_tournaments(command: commands.Adjust, club: Club, today: Day) -> None:
    """A penalty for someone who is in the middle of a tournament may be that tournament's."""
    if command.tournament is not None or command.round is not None:
        return
    for tournament in club.tournaments.values():
        days = {seated.day for seated in tournament.seated.values()}
        lately = {command.date} if command.date else {today, days_after(today, -1)}
        if command.player in tournament.entrants and days & lately:
            raise Refusal(
                _("{player} plays in {name}.", player=command.player, name=tournament.name),
                _("Say where this counts."),
                Retry(_("In {name}", name=tournament.name), {"tournament": tournament.name}),
                Retry(_("In the club's standings"), {"tournament": ""}),
            )


def _in_a_tournament(made: Adjustment, command: commands.Adjust, tournament: Tournament) -> Adjustment:
    round_ = max(tournament.round, 1)
    if command.round is not None:
        round_ = bounded(command.round, _("the round"), 1, MOST_ROUNDS)
    if made.player not in tournament.entrants:
        raise Refusal(_("{player} is not ranked in {name}.", player=made.player, name=tournament.name), field="player")
    if round_ not in tournament.seated:
        cause = _("Round {round} of {name} has not been seated.", round=round_, name=tournament.name)
        raise Refusal(cause, field="round")
    date = command.date or tournament.seated[round_].day
    return replace(made, tournament=tournament.name, round=round_, date=date, seats=4)


def revocation(command: commands.Revoke, club: Club, context: Context) -> Revoke:
    history = Fix(_("See the club's entries"), Show("club-history"))
    if not 1 <= command.target <= len(club.events):
        raise Refusal(_("The club has no entry {number}.", number=command.target), None, history)
    target = club.events[command.target - 1]
    if isinstance(target, ClubRules | Choice | Revoke):
        cause = _("Entry club.{number} is not one to revoke.", number=command.target)
        raise Refusal(cause, _("Enter what should hold instead, and that replaces it."))
    if target.id in club.revoked:
        raise Refusal(_("Entry club.{number} is revoked already.", number=command.target), None, history)
    return Revoke(context.new_id(), target.id, words.reason(command.reason))


def usual_seats(player: str, games: Iterable[Summary], roster: Roster) -> Literal[3, 4]:
    """Four, unless the member has played only three-player games."""
    played = (game for game in games if not isinstance(game, Voided) and player in map(roster.name, game.players))
    return 3 if {len(game.players) for game in played} == {3} else 4
