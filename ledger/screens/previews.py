"""What an entry will do, as it is read out before it is confirmed."""

from collections import Counter
from typing import Any

from ledger.book.book import Receipt
from ledger.book.games import Change
from ledger.core.language import _, all_of
from ledger.game.replay import Game
from ledger.game.substitutes import at_the_trays
from ledger.screens.blocks import say
from ledger.screens.parts import Headline, Part
from ledger.screens.picked import hands_in
from ledger.views.blocks import Offer, warning
from ledger.views.game.sentences import in_words
from ledger.views.receipts import read_back


def preview(receipt: Receipt[Any]) -> list[Part]:
    views = read_back(receipt, saved=False, describe_entry=in_words)
    # What is offered is for after the entry, so the screen that follows has it.
    parts = say(*(block for block in (*views.notes, *views.blocks()) if not isinstance(block, Offer)))
    if not isinstance(change := receipt.outcome, Change):
        return parts
    if hands := hands_in(change.events[len(change.events) - change.stopped - 1]):
        parts.insert(0, Headline("", "", hands=hands))
    if change.before and (owed := _handed_over(change.after) - _handed_over(change.before)):
        moves = (_("{payer} gives {payee} {points}", payer=a, payee=b, points=n) for (a, b), n in owed.items())
        parts[:0] = say(warning(_("Move the sticks before you confirm: {moves}.", moves=all_of(moves))))
    return parts


def _handed_over(game: Game) -> Counter[tuple[str, str]]:
    """Add up what has gone from tray to tray on a referee's word."""
    trays, sums = at_the_trays(game), Counter[tuple[str, str]]()
    for transfer in (transfer for step in game.steps for transfer in step.transfers):
        if transfer.reason in ("repaid", "ruling") and min(transfer.payer, transfer.payee) >= 0:
            sums[trays[game.players[transfer.payer]], trays[game.players[transfer.payee]]] += transfer.points
    return sums
