"""Commands, and the ways out of a refusal, as buttons."""

from collections.abc import Sequence

from ledger.club.commands import Revoke
from ledger.core.command import Command, Show, ShowGame, ShowTournament
from ledger.core.language import Wording, _
from ledger.core.parameters import signature
from ledger.core.refusal import Fix
from ledger.core.spelling import OWN_WORDS
from ledger.game import commands
from ledger.screens.parts import Action, Field, Option, link

_ROUTES_OF_VIEWS = {
    "season": "seasons",
    "history --club": "history",
    "rules --list": "rules",
    "tournament": "tournaments",
}
_USUAL_REASONS = [Option(reason, reason) for reason in (_("entered wrongly"), _("agreed at the table"))]


def fix_button(fix: Fix) -> Action:
    match fix.command:
        case Show(view):
            return Action(fix.label, route=_ROUTES_OF_VIEWS.get(view, view))
        case ShowTournament(name):
            return link(fix.label, "tournament", name)
        case ShowGame("status", game=game):
            return link(fix.label, "game", game)
        case ShowGame(view, game=game):
            return link(fix.label, "game", game, view.split()[0])
        case commands.Needs(game=game):
            return link(fix.label, "game", game, "needs")
    return command_button(*fix.commands, title=fix.label)


def command_button(
    first: Command,
    *rest: Command,
    title: Wording = "",
    fields: Sequence[Field] = (),
    note: Wording = "",
    primary: bool = False,
    icon: str = "",
) -> Action:
    """Make a button for whole commands. It asks for a reason or a note, if the first needs one and has none."""
    usual = _USUAL_REASONS if isinstance(first, commands.InGame | Revoke) else []
    unsaid = [
        Field(parameter.field, parameter.label, "text", options=usual if parameter.field == "reason" else ())
        for parameter in signature(type(first)).options.values()
        if parameter.spelling is OWN_WORDS and parameter.label and getattr(first, parameter.field) == ""
    ]
    label = title or first.verb.button or ""
    return Action(label, note, commands=[first, *rest], fields=[*fields, *unsaid], primary=primary, icon=icon)
