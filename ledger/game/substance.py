"""What a game's entries did, whichever way they were put: `3/30` or `3900`, a riichi by itself or with its hand."""

from collections.abc import Hashable

from msgspec.structs import replace

from ledger.game.events import Dispute, Outcome, Riichi, Ruling
from ledger.game.replay import Game
from ledger.game.state import Step


def deeds(game: Game) -> list[tuple[Step, Hashable]]:
    """Return each step that is no riichi or dispute, with what it did."""
    riichi = {hand.last.number: frozenset(hand.riichi) for hand in game.hands}
    steps = (step for step in game.steps if not isinstance(step.entry, Riichi | Dispute))
    return [(step, (_effect(step), riichi.get(step.number))) for step in steps]


def begins(short: Game, long: Game) -> bool:
    """Say whether the second game has all that the first has so far, by seat."""
    ours, theirs = ([deed for _step, deed in deeds(game)] for game in (short, long))
    later = long.hands[len(short.hands) :]
    declared = later[0].riichi if later else long.state.riichi
    return ours == theirs[: len(ours)] and set(short.state.riichi) <= set(declared)


def _effect(step: Step) -> Hashable:
    entry, after = step.entry, step.after
    if not isinstance(entry, Outcome):
        return replace(entry, hand=0) if isinstance(entry, Ruling) else entry
    extras = frozenset(getattr(entry, "paid", ())), getattr(entry, "chips", ())
    return type(entry), after.scores, after.penalties, after.deal, after.honba, len(after.pot), extras
