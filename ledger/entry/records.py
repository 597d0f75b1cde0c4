"""Commands about seasons, penalties and earlier entries become the club's events."""

from typing import Literal

from ledger import words
from ledger.club.events import Adjustment, Choice, ClubRules, Revoke, Season
from ledger.club.period import Period
from ledger.club.state import Club
from ledger.commands import club as commands
from ledger.commands.base import Show
from ledger.dates import checked_day, past_day
from ledger.entry.context import Context
from ledger.entry.people import member
from ledger.figures import decimal
from ledger.language import _
from ledger.refusal import Fix, Refusal

_MOST_POINTS = 1000 * 1000  # thousandths; more is a score that was taken for points


def season(command: commands.NameSeason, context: Context) -> Season:
    period = Period(checked_day(command.first), checked_day(command.last))
    return Season(context.new_id(), words.name(command.name), period.first, period.last)


def adjustment(command: commands.Adjust, club: Club, context: Context) -> Adjustment:
    if not 0 < command.points < _MOST_POINTS:
        raise Refusal(
            _("A penalty or a bonus cannot be {points} points.", points=decimal(command.points, places=0)),
            _("Give it as in the standings, where 20 is 20000 at the table."),
            field="points",
        )
    player = member(command.player, club.roster, command)
    return Adjustment(
        context.new_id(),
        player,
        -command.points if command.kind == "penalty" else command.points,
        past_day(command.date or context.today, context.today),
        command.seats or _usual_seats(player, club),
        words.reason(command.reason),
        command.standings_only,
    )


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


def _usual_seats(player: str, club: Club) -> Literal[3, 4]:
    """Four, unless the member has played only three-player games."""
    sizes = {len(players) for players in club.tables.values() if player in map(club.roster.name, players)}
    return 3 if sizes == {3} else 4
