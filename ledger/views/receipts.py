"""What a command did, or would do, for every front end. The views of money and tournaments are loaded as needed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec import Struct

from ledger.book.book import Receipt
from ledger.book.games import Change
from ledger.game.as_commands import entered_line
from ledger.views import change
from ledger.views.blocks import Block
from ledger.views.game.sentences import EventDescriber


class ReadBack(Struct, frozen=True):
    """The result, its JSON, and the `notes` that go beside either."""

    blocks: Callable[[], Iterable[Block]]
    json: Callable[[], object]
    notes: list[Block]


def read_back(receipt: Receipt[Any], saved: bool, describe_entry: EventDescriber = entered_line) -> ReadBack:
    """Return the views of a receipt. What can be done about an entry is offered only once it is `saved`."""
    outcome = receipt.outcome
    if isinstance(outcome, Change):
        notes = [*change.cautions(outcome, saved), *change.no_longer_members(receipt.left)]
        return ReadBack(partial(change.read_back, outcome, describe_entry), partial(change.change_json, outcome), notes)
    from ledger.views.club_receipts import club_read_back  # here for start-up time

    return ReadBack(*club_read_back(receipt, saved))
