"""The refusal of a correction that a later entry stands in the way of. Each way out includes the correction."""

from ledger.core.language import _
from ledger.core.refusal import Fix, Refusal
from ledger.game import commands
from ledger.game.as_commands import position_of
from ledger.game.corrections import insert
from ledger.game.events import Numbered, Outcome, Riichi
from ledger.game.replay import Game, Impossible, replay
from ledger.game.state import State


def later_entry_impossible(failed: Impossible, correction: Numbered, game: Game) -> Refusal:
    """Name the later entry as the log has it now, in the `game` that is still uncorrected."""
    dealt = _as_dealt(failed, game)
    if not dealt:
        return Refusal(
            _("Entry {entry} would become impossible. {cause}", entry=failed.number, cause=failed.cause),
            None,
            Fix(_("If it is wrong too, take it back"), commands.Undo(failed.number), clears_the_way=True),
        )
    hand = dealt.hand
    cause = _(
        "Hand {hand} ({position}) would become impossible. {cause}",
        hand=hand,
        position=dealt.position_label,
        cause=failed.cause,
    )
    if not failed.state.over:
        void = Fix(_("Take out hand {hand} too", hand=hand), game.pinned(commands.VoidHand(hand)), clears_the_way=True)
        return Refusal(cause, _("If it is wrong too, first amend it or take it out."), void)
    voids = [game.pinned(commands.VoidHand(number)) for number in range(len(game.hands), hand - 1, -1)]
    return Refusal(
        cause,
        None,
        Fix.of(_("If the table played on regardless"), _resumes(dealt, correction, game), clears_the_way=True),
        Fix.of(_("If hands from {hand} on should not count", hand=hand), voids, clears_the_way=True),
    )


def _as_dealt(failed: Impossible, game: Game) -> State | None:
    """Return the table as it really was at that entry, if the entry is part of a hand that was played out."""
    state = next((step.before for step in game.steps if step.number == failed.number), failed.state)
    return state if isinstance(failed.entry, Outcome | Riichi) and state.hand <= len(game.hands) else None


def _resumes(first: State, correction: Numbered, game: Game) -> list[commands.Insert]:
    """Resume play before each hand that would follow the end of the corrected game, which may end more than once."""
    resumes: dict[int, commands.Insert] = {}
    dealt: State | None = first
    while dealt and dealt.hand not in resumes:
        resume = commands.Resume(position_of(dealt.deal, dealt.rules.seats, dealt.honba or None), reason="played on")
        resumes[dealt.hand] = game.pinned(commands.Insert(dealt.hand, resume, resume.reason))
        try:
            replay([*game.history, *(insert(command, game) for command in resumes.values()), correction], game.readings)
        except Impossible as failed:
            dealt = _as_dealt(failed, game) if failed.state.over else None
    return list(resumes.values())
