"""What a command did to the club's money."""

from collections.abc import Iterator, Sequence

from ledger.club.commands import Revoke
from ledger.club.events import ClubEvent
from ledger.club.period import Period
from ledger.core.language import Message, _, joined, ngettext
from ledger.core.refusal import Fix
from ledger.money import commands
from ledger.money.amounts import CLUB_ACCOUNT, POINTS, money
from ledger.money.bills import Bill
from ledger.money.decisions import Posted, Settled, TermsSet
from ledger.money.events import Cash, Charge, Paid, TermsChange
from ledger.views.blocks import Block, Offer, Text, heading, item, warning
from ledger.views.money import settlement
from ledger.views.money.accounts import dates
from ledger.views.money.amounts import balance_sentence, kitty_sentence

_MOST_SENTENCES = 4  # of members' balances, after a charge
_MOST_OFFERED = 3


def after_posting(posted: Posted, saved: bool) -> Iterator[Block]:
    """Show where a payment went, and how the accounts stand that an entry touched."""
    last, after = posted.events[-1], posted.after
    if isinstance(last, Paid):
        bills, sides = after.bills.went_to[last.id], [last.payer, last.payee]
        yield from (item(_part(bill, money(amount, after.unit))) for bill, amount in bills.items())
    else:
        charges = [event for event in posted.events if isinstance(event, Charge)]
        sides = [side for charge in charges for side in (charge.debtor, charge.creditor) if side != CLUB_ACCOUNT]
    if 0 < len(set(sides)) <= _MOST_SENTENCES:
        sentences = [balance_sentence(name, after.balances.get(name, 0), after.unit) for name in dict.fromkeys(sides)]
        yield Text(joined(" ", sentences))
    if isinstance(last, Cash) or (isinstance(last, Paid) and CLUB_ACCOUNT in sides):
        yield kitty_sentence(sum(after.cash_until()), after.unit)
    if (
        isinstance(last, Paid)
        and last.payee == CLUB_ACCOUNT
        and saved
        and after.balances.get(last.payer, 0) > 0
        and not last.within
    ):
        for amount in (amount for bill, amount in after.bills.went_to[last.id].items() if bill.kind == "on account"):
            dues = commands.Charge((last.payer,), amount, date=last.handed_over)
            yield Offer([Fix(_("If it was for dues that are not charged yet"), dues)])


def after_terms(terms_set: TermsSet) -> Iterator[Block]:
    if terms_set.repriced:
        yield Text(
            ngettext(
                "{count} evening has not been settled, and takes these terms too: {dates}.",
                "{count} evenings have not been settled, and take these terms too: {dates}.",
                len(terms_set.repriced),
                dates=dates(terms_set.repriced),
            )
        )
    if days := terms_set.in_points:
        yield warning(_("These evenings were paid or settled in points, and stay so: {dates}.", dates=dates(days)))
        rate, unit = terms_set.terms.rate, terms_set.terms.unit
        yield Offer(
            [
                Fix(_("To give {date} this rate", date=date), commands.Settle(date, rate=rate, unit=unit))
                for date in days[-_MOST_OFFERED:]
            ]
        )


def after_settling(settled: Settled, saved: bool) -> Iterator[Block]:
    terms = settled.settlement.evening.terms
    yield from map(warning, settlement.replaced(settled.before, terms))
    if any(isinstance(event, TermsChange) for event in settled.events):
        if not terms.priced:
            yield Text(_("The club has no rate yet. Once it has one, this evening takes it."))
        elif saved:
            yield Text(_("These terms are kept for this evening."))
        if terms.priced and not settled.club_has_a_rate and terms.unit != POINTS:
            yield warning(_("The club has no rate of its own, so its other evenings are in points."))
            yield Offer([Fix(_("For every evening"), commands.SetTerms(rate=terms.rate, unit=terms.unit))])
    yield from paid_at_once(settled.events, settled.first_entry, saved)


def paid_at_once(events: Sequence[ClubEvent], first_entry: int, saved: bool) -> Iterator[Block]:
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


def _part(bill: Bill, amount: Message) -> Message:
    if bill.kind == "on account" and (period := Period(bill.first, bill.last)).is_limited:
        return _("{amount} for the period as a whole ({period})", amount=amount, period=period.title)
    if bill.kind == "on account":
        return _("{amount} on account, since it fits no evening and no charge", amount=amount)
    if bill.kind == "charges":
        return _("{amount} for the charges and credits of {date}", amount=amount, date=bill.first)
    return _("{amount} for {date}", amount=amount, date=bill.first)
