"""Deciding payments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ledger.club.events import ClubEvent
from ledger.club.period import Period, between
from ledger.club.state import Club
from ledger.core import words
from ledger.core.dates import past_day
from ledger.core.event import Day
from ledger.core.language import _, all_of
from ledger.core.people import find_member
from ledger.core.refusal import Refusal, Retry
from ledger.money import commands
from ledger.money.accounts import Accounts, Due
from ledger.money.amounts import CLUB_ACCOUNT, SOME_UNIT, checked_amount, unit_key
from ledger.money.bills import Bill
from ledger.money.events import Charge, Paid
from ledger.money.settling import check_played, fixing_events
from ledger.money.terms import club_terms, terms_for, unit_of
from ledger.money.transfers import mark
from ledger.money.treasury import Treasury

if TYPE_CHECKING:
    from ledger.book.queries import Ledger

KITTY_NAMES = ("kitty", "金庫")


def find_account(ledger: Ledger, typed: str) -> str:
    """Return the account that a name means. `club` is the club's own, unless a member has that name."""
    if words.fold(typed) in ("club", "the club", "(the club)", "クラブ", *KITTY_NAMES) and typed not in ledger.roster:
        return CLUB_ACCOUNT
    return find_member(typed, ledger.roster)


def payment_of(command: commands.Pay, ledger: Ledger, treasury: Treasury) -> Paid:
    club, today = ledger.club(), ledger.stamp.day
    payer, payee = find_account(ledger, command.payer), find_account(ledger, command.payee)
    if payer == payee:
        raise Refusal(_("A payment needs two sides."), _("Name who paid, and then whom."))
    amount, note = checked_amount(command.amount), words.note(command.note or "", field="note")
    paid = Paid("", payer, payee, amount, "", today, command.date, on=_other_day(command.on, today), note=note)
    period = _period_meant(command, ledger)
    if command.date:
        check_played(ledger, treasury.settlement(club, past_day(command.date, today)))
        return replace(paid, unit=_evenings_unit(club, command))
    by_unit = treasury.accounts(club)
    unit = _choose_unit(list(by_unit.values()), club, command, payer)
    accounts = by_unit.get(unit_key(unit))
    if accounts and period.is_limited:
        return replace(paid, unit=unit, within=(period.first, period.last), lists=(accounts.due_in(period).mark,))
    return replace(paid, unit=unit, shares=accounts.shares_of(payer, payee, amount) if accounts else ())


def payments_along(due: Due, today: Day, meant: Day | Period, on: Day | None = None) -> list[Paid]:
    """Return a payment for each line of the list that is `meant` for an evening or a period."""
    paid = Paid("", "", "", 0, due.unit, today, at_once=True, on=_other_day(on, today), lists=(due.mark,))
    if isinstance(meant, str) and not due.netted:
        paid = replace(paid, date=meant)
    elif isinstance(meant, Period) and meant.is_limited and not due.netted:
        paid = replace(paid, within=(meant.first, meant.last))
    return [replace(paid, payer=line.payer, payee=line.payee, amount=line.points) for line in due.transfers]


def paying(
    ledger: Ledger, treasury: Treasury, club: Club, payments: Sequence[Paid]
) -> tuple[list[ClubEvent], Accounts]:
    """Return the events that record payments in one unit, and the accounts after them.

    Each has the evenings that it goes to, whose terms are fixed first. The last says whose accounts are now at 0.
    """
    any_evening = tuple(sorted({*treasury.evenings(club), *(charge.date for charge in club.all(Charge))}))
    payments = [replace(paid, id=ledger.new_id(), evenings=() if paid.date else any_evening) for paid in payments]
    after = treasury.accounts_in(club.after(payments), payments[0].unit)
    squared = [] if payments[0].date or _is_one_whole_line(payments[0], after) else _squared(after, payments)
    made = []
    for paid in payments:
        bills = list(after.bills.went_to[paid.id])
        marks = [mark(after.bills.billed.get(bill, {})) for bill in bills if bill.kind == "evening"]
        if not paid.at_once:  # once another list is paid as a whole, the accounts' is drawn up afresh
            marks.append(after.mark)
        netted = [paid.payer, paid.payee] if bills[-1].kind == "on account" else []
        if paid is payments[-1]:
            paid, netted = replace(paid, squared=tuple(squared)), netted + squared
        bills += _open_bills(after, netted, paid)
        evenings = sorted({bill.first for bill in bills if bill.kind == "evening"})
        if not evenings and paid.unit == SOME_UNIT == unit_of(replace(paid, unit=""), club):
            paid = replace(paid, unit="")  # like the charges that it is for
        made.append(replace(paid, evenings=tuple(evenings), lists=tuple(dict.fromkeys([*paid.lists, *marks]))))
    dates = {date for paid in made for date in paid.evenings}
    return [*fixing_events(ledger, club, dates, paid=True), *made], after


def _period_meant(command: commands.Pay, ledger: Ledger) -> Period:
    if sum(map(bool, (command.date, command.first or command.last, command.season))) > 1:
        raise Refusal(_("That names more than one period."), _("Give its evening, its dates or its season."))
    return ledger.season(command.season) if command.season else between(command.first, command.last)


def _other_day(on: Day | None, today: Day) -> Day | None:
    return past_day(on, today) if on and on != today else None


def _is_one_whole_line(paid: Paid, after: Accounts) -> bool:
    """Say whether a payment is just what an evening's list asked for, while others are still to pay."""
    whole = [date for date, share in paid.shares if share == paid.amount]
    return bool(whole and after.balances) and not after.asks(whole[0], paid.payer, paid.payee)


def _squared(after: Accounts, payments: Sequence[Paid]) -> list[str]:
    """Return those whose bills now cancel out though they are not paid one by one: of the payments' sides, or all."""
    due = after.due_in(Period(*payments[0].within)).balances if payments[0].within else after.balances
    sides = [name for paid in payments for name in (paid.payer, paid.payee)]
    names = dict.fromkeys(sides if due else [name for amounts in after.bills.billed.values() for name in amounts])
    return [name for name in names if name not in due and _open_bills(after, [name], payments[0])]


def _open_bills(accounts: Accounts, names: Sequence[str], paid: Paid) -> list[Bill]:
    """Return the bills in a payment's period on which one of these accounts has something left."""
    period = Period(*paid.within) if paid.within else Period()
    bills = (bill for bill in accounts.bills.billed if bill.first in period) if names else ()
    return [bill for bill in bills if any(accounts.bills.left[bill].get(name) for name in names)]


def _evenings_unit(club: Club, command: commands.Pay) -> str:
    unit = terms_for(club, command.date).unit
    if command.unit and unit_key(command.unit) != unit_key(unit):
        raise Refusal(_("{date} is settled in {unit}.", date=command.date, unit=unit), field="unit")
    return unit


def _choose_unit(by_unit: list[Accounts], club: Club, command: commands.Pay, payer: str) -> str:
    """Return the unit that the payer owes in, or failing that, the only one that the club has."""
    units = {unit_key(unit): unit for unit in (club_terms(club).unit, *(accounts.unit for accounts in by_unit))}
    if command.unit and unit_key(command.unit) in units:
        return units[unit_key(command.unit)]
    in_use = [accounts.unit for accounts in by_unit] or list(units.values())
    owing = [accounts.unit for accounts in by_unit if len(in_use) > 1 and accounts.owes_anything(payer)]
    choices = in_use if command.unit else owing or in_use
    if len(choices) == 1 and not command.unit:
        return choices[0]
    raise Refusal(
        _("The accounts are kept in {units}.", units=all_of(choices)),
        _("Say which this payment is in."),
        *(Retry(_("In {unit}", unit=unit), {"unit": unit}) for unit in choices),
        field="unit",
    )
