"""What a command did to the club, its money or a tournament."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from ledger.book.book import Receipt
from ledger.club.commands import Revoke
from ledger.club.decisions import Recorded
from ledger.club.events import History
from ledger.core.language import _, ngettext, some_of, technical
from ledger.core.refusal import Fix
from ledger.duplicates.decisions import Judged
from ledger.money.decisions import Cleared, Posted, Settled, TermsSet
from ledger.money.events import Charge, Paid
from ledger.tournament.decisions import TournamentOutcome
from ledger.views.blocks import Block, Offer, Text, quiet, warning
from ledger.views.game.history import HistoryEntry, logged
from ledger.views.money import accounts, receipts, settlement
from ledger.views.money.amounts import head_line, money_moved
from ledger.views.tournament import overview

Views = tuple[Callable[[], Iterable[Block]], Callable[[], object], list[Block]]
_MOST_NAMED = 6  # earlier entries that are just the same


def club_read_back(receipt: Receipt[Any], saved: bool) -> Views:
    head = quiet(head_line(receipt.head))
    match receipt.outcome:
        case Recorded() as recorded:
            return lambda: _entries(recorded, saved), lambda: _entries_json(recorded), []
        case TournamentOutcome() as organised:
            after, cancelled = organised.tournament, {"tournament": organised.name, "cancelled": True}
            return (
                lambda: overview.read_back(organised),
                lambda: overview.tournament_json(after, organised.now) if after else cancelled,
                [*overview.cautions(organised, saved), *money_moved(organised.moved)],
            )
        case Settled() as settled:
            evening = replace(settled.settlement, head=receipt.head)
            return (
                lambda: [*settlement.settlement(evening), head],
                lambda: settlement.settlement_json(evening),
                list(receipts.after_settling(settled, saved)),
            )
        case Cleared() as cleared:
            notes = list(receipts.paid_at_once(cleared.events, cleared.first_entry, saved))
            return (
                lambda: [*accounts.accounts(cleared.balances, cleared.period, paying=bool(notes)), head],
                lambda: accounts.accounts_json(cleared.balances, receipt.head),
                notes,
            )
    raise NotImplementedError(receipt.outcome)


def _entries(recorded: Recorded, saved: bool) -> Iterator[Block]:
    """Read the new entries back. A payment's stands for those that fix its evenings' terms."""
    entries, first = _new_entries(recorded), len(recorded.before.events) + 1
    for entry in entries[-1:] if isinstance(recorded.events[-1], Paid) else entries:
        yield Text(technical(_("Entry {id}: {entry}", id=entry["id"], entry=entry["entry"]), entry["entry"]), "lead")
    yield from map(warning, recorded.remarks)
    yield from money_moved(recorded.moved)
    if isinstance(recorded, Judged) and recorded.opposite and saved:
        yield Offer([Fix(_("To take it back"), recorded.opposite)])
    if isinstance(recorded, Posted):
        yield from receipts.after_posting(recorded, saved)
    if isinstance(recorded, TermsSet):
        yield from receipts.after_terms(recorded)
    if same := [f"club.{number}" for number in recorded.duplicates.values()]:
        caution = ngettext(
            "Entry {entries} is just the same, and both count.",
            "Entries {entries} are just the same, and all count.",
            len(same),
            entries=some_of(same, _MOST_NAMED),
        )
        yield warning(technical(caution, _("The same has been entered before, and both count.")))
        again = Revoke(tuple(first + index for index in recorded.duplicates), "entered twice")
        yield Offer([Fix(_("If it was one"), again)] if saved else [])
    elif saved and len(entries) > 1 and isinstance(recorded.events[-1], Charge):
        yield Offer([Fix(_("To take it back"), Revoke(tuple(range(first, first + len(entries)))))])


def _entries_json(recorded: Recorded) -> dict[str, Any]:
    """Give the last entry, with all of them under `entries`."""
    entries, last = _new_entries(recorded), recorded.events[-1]
    answer: dict[str, Any] = {**entries[-1], "entries": entries}
    if isinstance(recorded, Posted) and isinstance(last, Paid):
        answer["evenings"] = [bill.first for bill in recorded.after.bills.went_to[last.id] if bill.kind == "evening"]
    return answer


def _new_entries(recorded: Recorded) -> list[HistoryEntry]:
    history = History([*recorded.before.events, *recorded.events])
    return [logged(history.name(event.id), recorded.stamp, event.describe(history), False) for event in recorded.events]
