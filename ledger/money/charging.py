"""Deciding charges, credits and the kitty's own cash."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.core import words
from ledger.core.dates import past_day
from ledger.core.event import Day
from ledger.core.language import _
from ledger.core.people import find_member
from ledger.core.refusal import Refusal, Retry
from ledger.money import commands
from ledger.money.amounts import CLUB_ACCOUNT, SOME_UNIT, checked_amount
from ledger.money.events import Cash, Charge
from ledger.money.paying import find_account
from ledger.money.settling import check_no_second_unit, spelled_as_before
from ledger.money.terms import terms_for

if TYPE_CHECKING:
    from ledger.book.queries import Ledger


def charges_of(command: commands.ForMembers, ledger: Ledger) -> list[Charge]:
    """Return a charge for each member, before ids are given to them."""
    amount, reason = checked_amount(command.amount), words.reason(command.reason)
    date = past_day(command.date or ledger.stamp.day, ledger.stamp.day)
    other = find_account(ledger, command.to) if isinstance(command, commands.Charge) and command.to else CLUB_ACCOUNT
    unit = _unit(command, ledger, evening=date if other else None)
    sides = [(member, other) for member in _members(command, ledger, date, other)]
    if isinstance(command, commands.Credit):
        sides = [(other, member) for member, other in sides]
    charges = [Charge("", debtor, creditor, amount, date, reason, unit) for debtor, creditor in sides]
    check_no_second_unit(ledger.club(), charges[0], command.new_unit)
    return charges


def cash_of(command: commands.MoveCash, ledger: Ledger) -> Cash:
    amount = checked_amount(command.amount) * (-1 if isinstance(command, commands.Spend) else 1)
    date = past_day(command.date or ledger.stamp.day, ledger.stamp.day)
    cash = Cash("", amount, date, words.reason(command.reason), _unit(command, ledger, evening=None))
    check_no_second_unit(ledger.club(), cash, command.new_unit)
    return cash


def _members(command: commands.ForMembers, ledger: Ledger, date: Day, other: str) -> list[str]:
    if command.everyone and command.players:
        raise Refusal(_("That is for every member, and names some too."), _("Give one or the other."), field="players")
    if command.everyone:
        left_out = {other, *_guests(ledger, date)}
        members = [name for name in ledger.current_members() if name not in left_out]
    else:
        members = [find_member(name, ledger.roster, command) for name in command.players]
    if not members:
        ways_out = [Retry(_("For every member"), {"everyone": True})] if not command.everyone else []
        raise Refusal(_("No member is named."), _("Name those whom it is for."), *ways_out, field="players")
    for member in members:
        if member == other:
            raise Refusal(_("{player} would owe it to themselves.", player=member), field="to")
    if len(set(members)) < len(members):
        cause = _("{player} is named twice.", player=max(members, key=members.count))
        raise Refusal(cause, _("Name each player once."), field="players")
    return members


def _guests(ledger: Ledger, date: Day) -> set[str]:
    """Return who is marked as a guest on a date, or failing any mark, has only ever played as one."""
    as_guests, as_members, marked = set[str](), set[str](), ledger.guests()
    for _number, game in ledger.summaries():
        for player in game.players:
            (as_guests if player in game.guests or game.is_fill_in(player) else as_members).add(player)
    unmarked = set(map(ledger.roster.name, as_guests)) - set(map(ledger.roster.name, as_members)) - set(marked)
    return unmarked | {name for name, until in marked.items() if date <= until}


def _unit(command: commands.Post, ledger: Ledger, evening: Day | None) -> str:
    """Return the unit that is given, or else the evening's or the club's, or none if there is none yet."""
    terms = terms_for(ledger.club(), evening)
    return spelled_as_before(ledger.club(), command.unit or "") or (
        terms.unit if terms.priced and terms.unit != SOME_UNIT else ""
    )
