"""Which of a game's hands were corrected, inserted or voided, and why."""

from msgspec import Struct

from ledger.game.effective import effective, in_force
from ledger.game.events import Amend, Insert, Outcome, Void
from ledger.game.replay import Game, Hand


class VoidedHand(Struct, frozen=True):
    """A hand that was taken out. It stood `after` the entry of that number, which is still in the game."""

    after: int
    outcome: Outcome
    reason: str


def hand_corrections(game: Game, hand: Hand) -> list[Amend | Insert]:
    """Return the insertion and the amendments of a hand that are in force, oldest first."""
    events, entry = in_force(game.history), hand.last.number
    inserts = [event for number, event in events.items() if isinstance(event, Insert) and number == entry]
    return [*inserts, *(event for event in events.values() if isinstance(event, Amend) and event.hand == entry)]


def voided_hands(game: Game) -> list[VoidedHand]:
    in_game = {step.number for step in game.steps}
    voided = []
    for number, event in in_force(game.history).items():
        if not isinstance(event, Void):
            continue
        entries = dict(effective(game.history[: number - 1]).entries)
        outcome = entries.get(event.hand)
        if isinstance(outcome, Outcome):
            before = list(entries)[: list(entries).index(event.hand)]
            after = next((earlier for earlier in reversed(before) if earlier in in_game), 1)
            voided.append(VoidedHand(after, outcome, event.reason))
    return voided
