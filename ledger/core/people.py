"""Whom the names in a command mean. Where a name could be two people, it is refused with the choices."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from ledger.core import names
from ledger.core.command import Command, Show
from ledger.core.language import _, all_of, one_of
from ledger.core.players import Players, renamed
from ledger.core.refusal import Fix, Refusal
from ledger.core.roster import Roster
from ledger.core.words import fold, quoted

AnyKind = TypeVar("AnyKind", bound=Command)
MOST_CHOICES = 8


def seats_for(typed: str, players: Players, roster: Roster) -> list[str]:
    """Return the players at a table whom a word can mean. A member's whole name means that member, or nobody."""
    if typed in players:
        return [typed]
    same = [player for player in players if fold(player) == fold(typed)]
    same = same or [player for player in players if roster.person(player) == roster.person(typed)]
    if same or typed in roster:
        return same
    return names.fitting(typed, players)


def at_table(typed: str, players: Players, roster: Roster, command: Command | None = None) -> str:
    """Return the one player whom a word means. A refusal offers the `command` with each choice."""
    if fits := seats_for(typed, players, roster):
        return only_fit(typed, fits, command)
    cause = _("{name} is not at the table.", name=quoted(typed))
    fixes = choices(typed, names.fitting(typed, players) or names.lookalikes(typed, players), command)
    raise Refusal(cause, _("The players are {players}.", players=all_of(players)), *fixes)


def find_member(typed: str, roster: Roster, command: Command | None = None) -> str:
    """Find a member by any of their names, or by a part of one that only they have."""
    if fits := roster.fitting(typed):
        return only_fit(typed, fits, command)
    likely = roster.lookalikes(typed)[:MOST_CHOICES]
    advice = _("Did you mean {likely}?", likely=one_of(likely)) if likely else None
    fixes = choices(typed, likely, command) or [Fix(_("See the members"), Show("members"))]
    raise Refusal(_("There is no member {name}.", name=quoted(typed)), advice, *fixes)


def with_players(
    command: AnyKind,
    players: Players,
    roster: Roster,
    substitutes: Mapping[str, str] | None = None,
    offer: bool = True,
) -> AnyKind:
    """Write each name in a command as the table has it. One of the `substitutes` stands for their seat's player."""
    own = substitutes or {}

    def seat(typed: str) -> str:
        name = at_table(typed, (*players, *own), roster, command if offer else None)
        return own.get(name, name)

    return renamed(command, seat)


def with_members(command: AnyKind, roster: Roster) -> AnyKind:
    """Write each name in a command as the club has it now."""
    return renamed(command, lambda typed: find_member(typed, roster, command))


def only_fit(typed: str, fits: Sequence[str], command: Command | None = None) -> str:
    """Return the one name that fits a word, or refuse if there are several."""
    if len(fits) == 1:
        return fits[0]
    shown = fits[:MOST_CHOICES]
    cause = _("{name} could be {choices}.", name=quoted(typed), choices=one_of(shown))
    raise Refusal(cause, _("Type more of the name."), *choices(typed, shown, command))


def choices(typed: str, players: Iterable[str], command: Command | None) -> list[Fix]:
    """Offer the command with each of the players in place of a typed name."""
    if not command:
        return []
    return [Fix(_("For {player}", player=player), _meaning(command, typed, player)) for player in players]


def _meaning(command: Command, typed: str, player: str) -> Command:
    return renamed(command, lambda name: player if name == typed else name)
