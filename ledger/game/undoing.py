"""What an undo takes back: one entry, or all that were confirmed together with it."""

from collections.abc import Sequence

from ledger.core import words
from ledger.core.figures import bounded
from ledger.core.language import _
from ledger.core.refusal import Fix, Refusal
from ledger.game import commands
from ledger.game.commands import SEE_THE_HISTORY
from ledger.game.effective import in_force, undone
from ledger.game.events import Bookkeeping, GameEvent, Numbered, Outcome, Together, Undo
from ledger.game.replay import Game


def confirmations(stored: Sequence[GameEvent]) -> list[range]:
    """Return the numbers of the entries in each confirmation that wrote several."""
    found, last = [], 0
    for event in stored:
        if isinstance(event, Together):
            found.append(range(max(last - event.count + 1, 2), last + 1))
        elif not isinstance(event, Bookkeeping):
            last += 1
    return found


def undos(command: commands.Undo, game: Game, together: Sequence[range]) -> list[Undo]:
    """Return an undo for each entry that the command takes back, the latest first."""
    events, gone = game.history, undone(game.history)
    last = last_in_force(events)
    if command.target is None and not last:
        redo = Fix(_("Take back the last undo"), commands.Undo(len(events)))
        raise Refusal(_("There is nothing left to undo."), None, redo)
    target = last if command.target is None else bounded(command.target, _("an entry's number"), 1, len(events))
    if target in gone:
        fixes = [Fix(_("Bring it back"), commands.Undo(number)) for number in undos_of(target, events)]
        raise Refusal(_("Entry {target} is already undone.", target=target), None, *fixes)
    confirmed = next((numbers for numbers in together if target in numbers), range(target, target + 1))
    targets = [number for number in reversed(confirmed) if number not in gone]
    for number in targets if last and last not in confirmed else ():
        if number == 1 or isinstance(events[number - 1], Outcome):
            raise Refusal(_("Other entries follow entry {target}.", target=number), None, _voiding(number, game))
    return [Undo(number, words.note(command.reason or "", field="reason")) for number in targets]


def last_in_force(events: Sequence[Numbered]) -> int:
    """Return the number of the entry that a plain undo takes back, or 0."""
    return max((number for number, event in in_force(events).items() if not isinstance(event, Undo)), default=0)


def undos_of(target: int, events: Sequence[Numbered]) -> list[int]:
    """Return the numbers of the undos that keep an entry out."""
    return [number for number, event in in_force(events).items() if isinstance(event, Undo) and event.target == target]


def _voiding(target: int, game: Game) -> Fix:
    if target == 1:
        return Fix(_("Take out the whole game"), commands.VoidGame())
    for hand in game.hands:
        if hand.last.number == target:
            return Fix(_("Take out hand {hand}", hand=hand.number), commands.VoidHand(hand.number))
    return SEE_THE_HISTORY
