"""What a command says of a game's own rate, chips, yakitori and bust."""

from typing import Any

from ledger.core.figures import MOST_THOUSANDTHS, bounded, decimal
from ledger.core.language import _
from ledger.core.people import at_table
from ledger.core.players import Players
from ledger.core.refusal import Refusal
from ledger.core.roster import Roster
from ledger.game import commands
from ledger.game.events import Start
from ledger.game.notation import USUAL_RATE
from ledger.game.tally import bust_seats, checked_chips


def stakes_of(setup: commands.Setup, start: Start, roster: Roster) -> dict[str, Any]:
    """Return the fields of a start or a revision that the command gives. `start` is the game but for those."""

    def seat(typed: str) -> str:
        name = at_table(typed, start.summary.people, roster)
        return start.substitutes.get(name, name)

    stakes: dict[str, Any] = {}
    if setup.rate is not None:
        if not USUAL_RATE <= setup.rate <= MOST_THOUSANDTHS:
            cause = _("{amount} cannot be that amount.", amount=decimal(setup.rate, places=0))
            raise Refusal(cause, _("Give what one point is worth."), field="rate")
        stakes["rate"] = setup.rate
    if not isinstance(setup, commands.Result | commands.Revise):
        return stakes
    if setup.chips is not None:
        stakes["chips"] = checked_chips(tuple((seat(name), bounded(n, _("the chips"))) for name, n in setup.chips))
    if setup.yakitori is not None:
        stakes["yakitori"] = _yakitori(tuple(dict.fromkeys(map(seat, setup.yakitori))), start)
    if setup.bust_by is not None:
        stakes["bust_by"] = _bust_by(tuple(dict.fromkeys(map(seat, setup.bust_by))), start)
    return stakes


def _yakitori(players: Players, start: Start) -> Players:
    _check_by_result(start, "yakitori")
    if len(players) == len(start.players):
        raise Refusal(
            _("Yakitori is paid to those who won a hand."), _("If nobody did, name nobody."), field="yakitori"
        )
    return players


def _bust_by(players: Players, start: Start) -> Players:
    _check_by_result(start, "bust_by")
    bust = [start.players[seat] for seat in bust_seats(start)]
    if players and not bust:
        advice = _("That takes a score below 0, under rules that end a game there.")
        raise Refusal(_("Nobody went bust in this game."), advice, field="bust_by")
    for player in players:
        if player in bust:
            raise Refusal(_("{player} went bust.", player=player), _("Name who caused that."), field="bust_by")
    return players


def _check_by_result(start: Start, field: str) -> None:
    if not start.final:
        raise Refusal(_("This game was logged hand by hand."), _("Its hands show yakitori and any bust."), field=field)
