"""Which of a game's hands were corrected, inserted or voided, and why."""

from msgspec import Struct

from ledger.game.effective import effective, undone
from ledger.game.events import Amend, Insert, Outcome, Void
from ledger.game.replay import Game, Hand


class VoidedHand(Struct, frozen=True):
    """A hand that was taken out. It stood `after` the entry of that number, which is still in the game."""

    after: int
    outcome: Outcome
    reason: str


def hand_corrections(game: Game, hand: Hand) -> list[Amend | Insert]:
    """Return the insertion and the amendments of a hand that are in force, oldest first."""
    gone, entry = undone(game.history), hand.last.number
    in_force = [(number, event) for number, event in enumerate(game.history, 1) if number not in gone]
    inserts = [event for number, event in in_force if isinstance(event, Insert) and number == entry]
    return [*inserts, *(event for _number, event in in_force if isinstance(event, Amend) and event.hand == entry)]


def voided_hands(game: Game) -> list[VoidedHand]:
    gone, in_game = undone(game.history), {step.number for step in game.steps}
    voided = []
    for number, event in enumerate(game.history, 1):
        if not isinstance(event, Void) or number in gone:
            continue
        entries = dict(effective(game.history[: number - 1]).entries)
        outcome = entries.get(event.hand)
        if isinstance(outcome, Outcome):
            before = list(entries)[: list(entries).index(event.hand)]
            after = next((earlier for earlier in reversed(before) if earlier in in_game), 1)
            voided.append(VoidedHand(after, outcome, event.reason))
    return voided
