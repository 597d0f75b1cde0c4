"""What the commands about money do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ledger.club.decisions import Recorded
from ledger.core.decision import CLUB_STREAM, Decision, decides
from ledger.core.event import Day
from ledger.money import commands, paying, settling
from ledger.money.events import Paid
from ledger.money.terms import terms_for

if TYPE_CHECKING:
    from ledger.book.queries import Ledger


class TermsSet(Recorded, frozen=True, kw_only=True):
    """The club's new terms. `repriced` are the unsettled evenings, which take them."""

    repriced: Sequence[Day]


class PaymentMade(Recorded, frozen=True, kw_only=True):
    payments: paying.Payments


@decides(commands.SetTerms)
def set_terms(command: commands.SetTerms, ledger: Ledger) -> Decision[TermsSet]:
    club, events = ledger.club(), [settling.club_terms(ledger, command)]
    dates = dict.fromkeys(seal.date for _number, seal in ledger.seals(ledger.for_money()))
    repriced = [date for date in dates if not terms_for(club, date).fixed]
    outcome = TermsSet(club, ledger.stamp, events, repriced=repriced)
    return Decision(outcome, ledger.records(CLUB_STREAM, events), rests_on=(repriced, terms_for(club, None)))


@decides(commands.Pay)
def pay(command: commands.Pay, ledger: Ledger) -> Decision[PaymentMade]:
    club, payments = ledger.club(), paying.decide_payment(ledger, command)
    paid = payments.applied[0].paid
    same = [club.number_of(earlier) for earlier in club.all(Paid) if _duplicate_key(earlier) == _duplicate_key(paid)]
    outcome = PaymentMade(club, ledger.stamp, payments.events, max(same, default=0), payments=payments)
    still_due = [list(payments.after.due.get(side, {}).items()) for side in (paid.payer, paid.payee)]
    return Decision(outcome, ledger.records(CLUB_STREAM, payments.events), rests_on=(same, still_due))


@decides(commands.Settle)
def settle(command: commands.Settle, ledger: Ledger) -> Decision[settling.Settled]:
    settled = settling.settle_evening(ledger, command)
    settlement = settled.settlement
    shown = settled.before, settlement.evening.terms, settlement.evening.points, settlement.due, settlement.disputed
    return Decision(settled, ledger.records(CLUB_STREAM, settled.events), rests_on=shown)


@decides(commands.SettleAccounts)
def settle_accounts(command: commands.SettleAccounts, ledger: Ledger) -> Decision[paying.Cleared]:
    cleared = paying.clear_accounts(ledger, command)
    return Decision(cleared, ledger.records(CLUB_STREAM, cleared.events), rests_on=cleared.balances)


def _duplicate_key(paid: Paid) -> object:
    return paid.payer, paid.payee, paid.amount, paid.unit, paid.day, paid.date
