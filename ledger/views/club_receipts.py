"""What a command did to the club, its money or a tournament."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.book.book import Receipt
from ledger.club.commands import Revoke
from ledger.club.decisions import Recorded
from ledger.club.events import ClubEvent, History
from ledger.core.language import _, ngettext
from ledger.core.refusal import Fix
from ledger.money.decisions import PaymentMade, TermsSet
from ledger.money.events import Paid, TermsChange
from ledger.money.paying import Cleared
from ledger.money.settling import Settled
from ledger.tournament.decisions import TournamentOutcome
from ledger.views.blocks import Block, Offer, Text, heading, warning
from ledger.views.game.history import HistoryEntry, logged
from ledger.views.money import accounts, settlement
from ledger.views.tournament import overview

Views = tuple[Callable[[], Iterable[Block]], Callable[[], object], list[Block]]


def club_read_back(receipt: Receipt[Any], saved: bool) -> Views:
    match receipt.outcome:
        case Recorded() as recorded:
            return lambda: _entries(recorded, saved), lambda: _entries_json(recorded), []
        case TournamentOutcome() as organised:
            after, cancelled = organised.tournament, {"tournament": organised.name, "cancelled": True}
            return (
                lambda: overview.read_back(organised),
                lambda: overview.tournament_json(after, organised.now) if after else cancelled,
                list(overview.cautions(organised, saved)),
            )
        case Settled() as settled:
            evening = replace(settled.settlement, head=receipt.head)
            notes: list[Block] = [*map(warning, settlement.replaced(settled))]
            if saved and any(isinstance(event, TermsChange) for event in settled.events):
                notes.append(Text(_("These terms are kept for this evening.")))
            notes += _payments(settled.events, settled.first_entry, saved)
            return lambda: settlement.settlement(evening), lambda: settlement.settlement_json(evening), notes
        case Cleared() as cleared:
            notes = list(_payments(cleared.events, cleared.first_entry, saved))
            return (
                lambda: accounts.accounts(cleared.balances, cleared.period, receipt.head, paying=bool(notes)),
                lambda: accounts.accounts_json(cleared.balances, receipt.head),
                notes,
            )
    raise NotImplementedError(receipt.outcome)


def _entries(recorded: Recorded, saved: bool) -> Iterator[Block]:
    """Read the new entries back. A payment's stands for those that fix its evenings' terms."""
    entries = _new_entries(recorded)
    for entry in entries[-1:] if isinstance(recorded, PaymentMade) else entries:
        yield Text(_("Entry {id}: {entry}", id=entry["id"], entry=entry["entry"]))
    if isinstance(recorded, PaymentMade):
        yield from accounts.payment_report(recorded.payments)
    if recorded.duplicate:
        yield warning(_("Entry club.{number} is just the same, and both count.", number=recorded.duplicate))
        second = Revoke((len(recorded.before.events) + len(recorded.events),), "entered twice")
        yield Offer([Fix(_("If it was one"), second)] if saved else [])
    if isinstance(recorded, TermsSet) and recorded.repriced:
        yield Text(
            ngettext(
                "{count} evening has not been settled, and takes these terms too: {dates}.",
                "{count} evenings have not been settled, and take these terms too: {dates}.",
                len(recorded.repriced),
                dates=accounts.dates(recorded.repriced),
            )
        )


def _entries_json(recorded: Recorded) -> dict[str, Any]:
    """Give the last entry, with all of them under `entries`."""
    entries = _new_entries(recorded)
    evenings = {"evenings": recorded.payments.applied[0].evenings} if isinstance(recorded, PaymentMade) else {}
    return {**entries[-1], "entries": entries, **evenings}


def _new_entries(recorded: Recorded) -> list[HistoryEntry]:
    history = History([*recorded.before.events, *recorded.events])
    return [logged(history.name(event.id), recorded.stamp, event.describe(history), False) for event in recorded.events]


def _payments(events: Sequence[ClubEvent], first_entry: int, saved: bool) -> Iterator[Block]:
    """Say that a list of transfers is recorded as paid, and how to take them all back."""
    numbers = tuple(number for number, event in enumerate(events, first_entry) if isinstance(event, Paid))
    if numbers and not saved:
        yield heading(_("These transfers will be recorded as paid."))
    elif numbers:
        yield Text(
            ngettext(
                "This transfer is recorded as paid.", "These {count} transfers are recorded as paid.", len(numbers)
            )
        )
        yield Offer([Fix(_("To take it back"), Revoke(numbers))])
