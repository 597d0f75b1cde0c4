"""The refusal of a correction that a later entry stands in the way of."""

from ledger.core.language import _
from ledger.core.refusal import Fix, Refusal
from ledger.game import commands
from ledger.game.as_commands import position_of
from ledger.game.events import Outcome, Riichi
from ledger.game.replay import Game, Impossible


def later_entry_impossible(failed: Impossible, game: Game) -> Refusal:
    """Names the later entry as the log has it now, in the `game` that is still uncorrected."""
    now = next((step.before for step in game.steps if step.number == failed.number), failed.state)
    if not isinstance(failed.entry, Outcome | Riichi) or now.hand > len(game.hands):
        return Refusal(
            _("Entry {entry} would become impossible. {cause}", entry=failed.number, cause=failed.cause),
            None,
            Fix(_("If it is wrong too, first take it back"), commands.Undo(failed.number)),
        )
    cause = _(
        "Hand {hand} ({position}) would become impossible. {cause}",
        hand=now.hand,
        position=now.position_told,
        cause=failed.cause,
    )
    if not failed.state.over:
        void = Fix(_("Take out hand {hand}", hand=now.hand), commands.VoidHand(now.hand))
        return Refusal(cause, _("If it is wrong too, first amend it or take it out."), void)
    resume = commands.Resume(position_of(now.deal, now.rules.seats, now.honba or None), reason="played on")
    return Refusal(
        cause,
        None,
        Fix(_("If the table played on regardless, first"), commands.Insert(now.hand, resume, resume.reason)),
        Fix(
            _("If hands from {hand} on should not count, first take them out, from the last", hand=now.hand),
            commands.VoidHand(len(game.hands)),
        ),
    )
