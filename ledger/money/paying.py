"""Deciding payments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ledger.club.events import ClubEvent
from ledger.club.period import EARLIEST, LATEST, Period
from ledger.club.state import Club
from ledger.core.dates import checked_day, past_day
from ledger.core.event import Day
from ledger.core.language import _, all_of
from ledger.core.people import find_member
from ledger.core.refusal import Refusal, Retry
from ledger.core.roster import Roster
from ledger.core.words import fold
from ledger.money import commands
from ledger.money.accounts import Accounts, Applied
from ledger.money.amounts import CLUB_ACCOUNT
from ledger.money.events import Paid
from ledger.money.settling import check_amount, check_played, fixing_events, is_payable
from ledger.money.terms import terms_for
from ledger.money.treasury import Balances, Treasury

if TYPE_CHECKING:
    from ledger.book.queries import Ledger


class Payments(Struct, frozen=True):
    """The events of some payments, where each went, and the accounts in their unit afterwards."""

    events: list[ClubEvent]
    applied: list[Applied]
    after: Accounts


class Cleared(Struct, frozen=True):
    """The accounts over a period, as they stood before any payments among the `events`."""

    period: Period
    balances: list[Balances]
    events: list[ClubEvent]
    first_entry: int  # the number of the first of them in the club's history


def find_account(ledger: Ledger, typed: str) -> str:
    """Return the account that a name means. `club` is the club's own, unless a member has that name."""
    if fold(typed) in ("club", "(the club)", "クラブ") and typed not in ledger.roster:
        return CLUB_ACCOUNT
    return find_member(typed, ledger.roster)


def decide_payment(ledger: Ledger, command: commands.Pay) -> Payments:
    treasury, club = Treasury(ledger), ledger.club()
    payer, payee = find_account(ledger, command.payer), find_account(ledger, command.payee)
    if payer == payee:
        raise Refusal(_("A payment needs two sides."), _("Name who paid, and then whom."))
    check_amount(command.amount, least=1)
    if command.date:
        check_played(ledger, treasury.settlement(club, past_day(command.date, ledger.stamp.day)))
        unit = _evenings_unit(club, command)
    else:
        unit = _choose_unit(list(treasury.accounts(club).values()), club, command, payer)
    paid = Paid(ledger.new_id(), payer, payee, command.amount, unit, ledger.stamp.day, command.date)
    return _apply_payments(ledger, treasury, club, [paid])


def clear_accounts(ledger: Ledger, command: commands.SettleAccounts) -> Cleared:
    """Post or pay the accounts, which fixes the terms of the evenings that are in them."""
    treasury, club = Treasury(ledger), ledger.club()
    first, last = (day and checked_day(day) for day in (command.first, command.last))
    period = Period(first or EARLIEST, last or LATEST)
    balances = treasury.balances(club, period)
    name = None if command.player is None else find_account(ledger, command.player)
    events = fixing_events(ledger, club, [date for in_unit in balances for date in in_unit.unpaid])
    club = club.after(events)
    within = (period.first, period.last) if first or last else None
    for in_unit in balances:
        payments = [
            Paid(ledger.new_id(), due.payer, due.payee, due.points, in_unit.unit, ledger.stamp.day)
            for due in in_unit.transfers
            if command.paid and is_payable(due) and name in (None, due.payer, due.payee)
        ]
        if payments:
            payments = [replace(paid, within=within, at_once=True) for paid in payments]
            events += _apply_payments(ledger, treasury, club, payments).events
    return Cleared(period, balances, events, len(ledger.club().events) + 1)


def _apply_payments(ledger: Ledger, treasury: Treasury, club: Club, payments: Sequence[Paid]) -> Payments:
    """Apply payments in one unit, and give each the evenings that it goes to.

    The last says whose accounts are now at 0, and has the last evening of theirs among its own.
    """
    after = treasury.accounts(club.after(payments))[fold(payments[0].unit)]
    ids = {paid.id for paid in payments}
    applied = [payment for payment in after.applied if payment.paid.id in ids]
    made = []
    for payment in applied:
        paid = payment.paid
        made.append(replace(paid, evenings=(paid.date,) if paid.date else tuple(payment.evenings)))
    squared = [] if made[-1].date else _squared_accounts(after, made)
    squared_dates = _evenings_of(squared, after, made[-1], club.roster)
    evenings = tuple(sorted({*made[-1].evenings, *squared_dates[-1:]}))
    made[-1] = replace(made[-1], squared=tuple(squared), evenings=evenings)
    dates = {*squared_dates, *(date for paid in made for date in paid.evenings)}
    return Payments([*fixing_events(ledger, club, sorted(dates)), *made], applied, after)


def _squared_accounts(after: Accounts, payments: Sequence[Paid]) -> list[str]:
    """Return those who are now at 0 in all: of the payments' sides, or everyone."""
    period = Period(*payments[0].within) if payments[0].within else Period()
    balances = after.balances(period)
    sides = [name for paid in payments for name in (paid.payer, paid.payee)]
    return [name for name in dict.fromkeys(sides if balances else after.due) if name not in balances]


def _evenings_of(names: list[str], after: Accounts, last: Paid, roster: Roster) -> list[Day]:
    """Return these accounts' evenings in the period paid, but for any that payments with its date covered."""
    period = Period(*last.within) if last.within else Period()
    dates = {slot.date for name in names for slot in after.due.get(name, ()) if not slot.on_account}
    for payment in after.applied:
        involved = any(roster.name(side) in names for side in (payment.paid.payer, payment.paid.payee))
        if involved and payment.evenings != [payment.paid.date]:
            dates.update(payment.evenings)
    return sorted(date for date in dates if date in period and date in after.evenings)


def _evenings_unit(club: Club, command: commands.Pay) -> str:
    unit = terms_for(club, command.date).unit
    if command.unit and fold(command.unit) != fold(unit):
        raise Refusal(_("{date} is settled in {unit}.", date=command.date, unit=unit), field="unit")
    return unit


def _choose_unit(by_unit: list[Accounts], club: Club, command: commands.Pay, payer: str) -> str:
    """Return the unit that the payer owes in, or failing that, the only one that the club has."""
    units = {fold(unit): unit for unit in (terms_for(club, None).unit, *(accounts.unit for accounts in by_unit))}
    if command.unit and fold(command.unit) in units:
        return units[fold(command.unit)]
    owing = [accounts.unit for accounts in by_unit if any(due < 0 for due in accounts.due.get(payer, {}).values())]
    in_use = [accounts.unit for accounts in by_unit] or list(units.values())
    choices = in_use if command.unit else owing or in_use
    if len(choices) == 1 and not command.unit:
        return choices[0]
    raise Refusal(
        _("The accounts are kept in {units}.", units=all_of(choices)),
        _("Say which this payment is in."),
        *(Retry(_("In {unit}", unit=unit), {"unit": unit}) for unit in choices),
        field="unit",
    )
