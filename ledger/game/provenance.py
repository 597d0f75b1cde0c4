"""Which of a game's hands were corrected, inserted or voided, and why."""

from msgspec import Struct

from ledger.game.effective import effective, undone
from ledger.game.events import Amend, Insert, Outcome, Void
from ledger.game.replay import Game, Hand


class VoidedHand(Struct, frozen=True):
    """It stood `after` the entry of that number, which is still in the game."""

    after: int
    outcome: Outcome
    reason: str


def corrections(game: Game, hand: Hand) -> list[Amend | Insert]:
    """Those that are in force, oldest first."""
    gone, own = undone(game.history), hand.last.number
    found: list[Amend | Insert] = []
    for number, event in enumerate(game.history, 1):
        if number in gone:
            continue
        if (isinstance(event, Amend) and event.hand == own) or (isinstance(event, Insert) and number == own):
            found.append(event)
    return found


def voided_hands(game: Game) -> list[VoidedHand]:
    gone, standing = undone(game.history), {step.number for step in game.steps}
    found = []
    for number, event in enumerate(game.history, 1):
        if not isinstance(event, Void) or number in gone:
            continue
        entries = dict(effective(game.history[: number - 1]).entries)
        outcome = entries.get(event.hand)
        if isinstance(outcome, Outcome):
            before = list(entries)[: list(entries).index(event.hand)]
            after = next((one for one in reversed(before) if one in standing), 1)
            found.append(VoidedHand(after, outcome, event.reason))
    return found
