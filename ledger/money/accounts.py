"""The accounts in one unit, and what each evening still needs.

A payment goes to its date, or else to the oldest bills on which its payer owes and its payee is owed. It never moves on
to an evening that was entered after it. Someone who has paid outside that, or has cleared their whole account, has
netted their bills until then, so that only the accounts as a whole can say whom they still pay.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from ledger.club.period import EARLIEST, LATEST, Period
from ledger.core.event import Day
from ledger.core.roster import Roster
from ledger.game.events import Payment
from ledger.money.amounts import CLUB_ACCOUNT
from ledger.money.evening import Evening
from ledger.money.events import Paid
from ledger.money.journal import KITTY, Kind, Posting, cash_in, income_by_reason
from ledger.money.transfers import Part, mark, pay, transfers


class Bill(Struct, frozen=True, order=True, gc=False):
    """The debts of a day: its evening's, or the club's charges and credits. Or what was paid on account in a period."""

    first: Day
    last: Day
    kind: Literal["charges", "evening", "on account"] = "evening"


class Due(Struct, frozen=True):
    """What each account is still owed, or if negative owes, who pays whom, and the `mark` of that list.

    If `netted`, these are not for the bills that were asked about alone, but those people's whole accounts.
    """

    unit: str
    balances: dict[str, int]
    transfers: list[Payment]
    mark: str
    netted: bool = False

    def of(self, names: Iterable[str]) -> "Due":
        """Return these accounts' part."""
        wanted = set(names)
        own = {name: amount for name, amount in self.balances.items() if name in wanted}
        lines = [line for line in self.transfers if line.payer in wanted or line.payee in wanted]
        return Due(self.unit, own, lines, self.mark, self.netted)


class Accounts:
    """The accounts in one unit, from its evenings, its payments, and the postings of its other `entries`."""

    def __init__(
        self,
        unit: str,
        evenings: Sequence[Evening],
        entries: Sequence[Posting],
        payments: Sequence[Paid],
        roster: Roster,
        through_the_club: bool,
    ) -> None:
        self.unit, self._evenings, self._through_the_club = unit, evenings, through_the_club
        self._payments = payments
        self._whole = [
            Part(number, roster.name(paid.payer), roster.name(paid.payee), paid.amount, paid.lists)
            for number, paid in enumerate(payments)
        ]
        self.entries = [*entries]
        for paid, part in zip(payments, self._whole, strict=True):
            sides = part.payee, part.payer
            self.entries.append(Posting(paid.handed_over, "payment", *sides, paid.amount, unit, paid.note, paid.id))
        self.billed = _bills(evenings, entries)
        self._left = {bill: dict(amounts) for bill, amounts in self.billed.items()}
        self._parts: defaultdict[Bill, list[Part]] = defaultdict(list)
        self._netted_until: dict[str, Day] = {}
        self.went_to: dict[str, dict[Bill, int]] = {}  # by payment's id
        self._allocate(roster)

    def journal(self, only: str | None = None) -> list[Posting]:
        """Return the postings by date: all, or `only` one account's."""
        postings = [posting for evening in self._evenings for posting in evening.postings(only)]
        postings += [posting for posting in self.entries if only in (None, posting.debit, posting.credit)]
        return sorted(postings, key=lambda posting: posting.date)

    @cached_property
    def balances(self) -> dict[str, int]:
        totals = dict(self._all_debts)
        for part in self._whole:
            pay(totals, part)
        return {name: amount for name, amount in totals.items() if amount}

    def income_in(self, period: Period) -> list[tuple[Kind, str, int]]:
        postings = (posting for account in (CLUB_ACCOUNT, KITTY) for posting in self.journal(account))
        return income_by_reason(posting for posting in postings if posting.date in period)

    def cash_until(self, last: Day = LATEST) -> list[int]:
        """Return each amount that went into the kitty, or if negative, out of it."""
        return [cash for posting in self.entries if posting.date <= last and (cash := cash_in(posting))]

    @cached_property
    def due(self) -> Due:
        """What is due in all."""
        return self._due_for(self._all_debts, self._whole)

    def due_on(self, date: Day) -> Due:
        return self._due_among(Bill(date, date).__eq__)

    def due_in(self, period: Period) -> Due:
        if not period.is_limited:
            return self.due
        return self._due_among(lambda bill: bill.first in period and bill.last in period)

    def paid_for(self, date: Day) -> dict[str, int]:
        """Return what each account has paid for an evening, less what it has received."""
        paid: dict[str, int] = {}
        for part in self._parts.get(Bill(date, date), ()):
            pay(paid, part)
        return paid

    @property
    def mark(self) -> str:
        """The mark of the list for all the accounts."""
        return mark(self._all_debts)

    def owes_anything(self, name: str) -> bool:
        """Say whether an account owes in all, or on a bill that it has not set against others."""
        return self.balances.get(name, 0) < 0 or any(debtor == name for _bill, debtor, _amount in self.unpaid())

    def is_open_for(self, name: str, bill: Bill) -> bool:
        return bool(self._left[bill].get(name))

    def unpaid(self) -> Iterator[tuple[Bill, str, int]]:
        """Yield what each account still owes on each bill, oldest first, after any credit that is set against it."""
        credit = {name: sum(due for due in self._netted(name).values() if due > 0) for name in self._netted_until}
        for bill, left in sorted(self._left.items()):
            for name, due in left.items():
                if due < 0 and not (self._through_the_club and name == CLUB_ACCOUNT and bill.kind == "evening"):
                    covered = min(-due, credit.get(name, 0))
                    credit[name] = credit.get(name, 0) - covered
                    if covered < -due and bill.kind != "on account":
                        yield bill, name, -due - covered

    def _due_among(self, is_meant: Callable[[Bill], bool]) -> Due:
        bills = list(filter(is_meant, self._left))
        own = self._due_for(self._debts(bills), [part for bill in bills for part in self._parts.get(bill, ())])
        if not any(self._is_set_against_others(name, amount, is_meant) for name, amount in own.balances.items()):
            return own
        if all(self._has_cleared(name, bills) for name in own.balances):
            return Due(self.unit, {}, [], own.mark, netted=True)
        whole = self.due.of({name for bill in bills for name in self._left[bill]})
        return Due(self.unit, whole.balances, whole.transfers, whole.mark, netted=True)

    def _is_set_against_others(self, name: str, due: int, is_meant: Callable[[Bill], bool]) -> bool:
        """Say whether an account has netted bills that stand the other way. Against later ones, only their sum can."""
        netted = self._netted(name)
        others = [left for bill, left in netted.items() if not is_meant(bill)]
        return any(left * due < 0 for left in (others if len(others) < len(netted) else [sum(others)]))

    def _has_cleared(self, name: str, bills: Iterable[Bill]) -> bool:
        netted = self._netted(name)
        return not sum(netted.values()) and all(bill in netted for bill in bills if self.is_open_for(name, bill))

    @cached_property
    def _all_debts(self) -> dict[str, int]:
        return self._debts(self.billed)

    def _debts(self, bills: Iterable[Bill]) -> dict[str, int]:
        debts: defaultdict[str, int] = defaultdict(int)
        for bill in bills:
            for name, amount in self.billed.get(bill, {}).items():
                debts[name] += amount
        return debts

    def _due_for(self, debts: dict[str, int], paid: Sequence[Part]) -> Due:
        due = dict(debts)
        for part in paid:
            pay(due, part)
        lines = transfers(debts, paid, self._through_the_club)
        return Due(self.unit, {name: amount for name, amount in due.items() if amount}, lines, mark(debts))

    def _netted(self, name: str) -> dict[Bill, int]:
        """Return what is left on the bills that an account has set against each other."""
        if not (until := self._netted_until.get(name)):
            return {}
        return {bill: left[name] for bill, left in self._left.items() if left.get(name) and bill.first <= until}

    def _allocate(self, roster: Roster) -> None:
        charges = [bill for bill in self.billed if bill.kind == "charges"]
        for paid, whole in sorted(zip(self._payments, self._whole, strict=True), key=lambda pair: not pair[0].date):
            self.went_to[paid.id], rest = {}, paid.amount
            if paid.date:
                last = Bill(paid.date, paid.date)
                is_outside = rest > self._room(last, whole)
            else:
                last = Bill(*paid.within or (EARLIEST, LATEST), "on account")
                for bill in sorted([*charges, *(Bill(date, date) for date in paid.evenings)]):
                    if last.first <= bill.first <= last.last and (amount := min(rest, self._room(bill, whole))) > 0:
                        self._enter(paid, whole, bill, amount)
                        rest -= amount
                is_outside = rest > 0
            if rest:
                self._enter(paid, whole, last, rest)
            for name in [*map(roster.name, paid.squared), *((whole.payer, whole.payee) if is_outside else ())]:
                if not (self._through_the_club and name == CLUB_ACCOUNT):
                    self._netted_until[name] = max(self._netted_until.get(name, ""), paid.day, *paid.evenings)

    def _room(self, bill: Bill, part: Part) -> int:
        """Return how much of a payment a bill can take. A club that everyone pays through passes on any amount."""
        left = self._left.get(bill, {})
        debt, credit = -left.get(part.payer, 0), left.get(part.payee, 0)
        if self._through_the_club and CLUB_ACCOUNT in (part.payer, part.payee):
            return credit if part.payer == CLUB_ACCOUNT else debt
        return min(debt, credit)

    def _enter(self, paid: Paid, whole: Part, bill: Bill, amount: int) -> None:
        part = Part(whole.number, whole.payer, whole.payee, amount, whole.lists)
        pay(self._left.setdefault(bill, {}), part)
        self._parts[bill].append(part)
        self.went_to[paid.id][bill] = amount


def _bills(evenings: Iterable[Evening], entries: Iterable[Posting]) -> dict[Bill, dict[str, int]]:
    """Return what each bill comes to, oldest first. A side bet is on its day's evening."""
    bills = {Bill(evening.date, evening.date): dict(evening.amounts) for evening in evenings}
    for posting in entries:
        if posting.kind in ("bet", "charge", "credit"):
            bill = Bill(posting.date, posting.date, "evening" if posting.kind == "bet" else "charges")
            amounts = bills.setdefault(bill, {})
            for account in (posting.debit, posting.credit):
                amounts[account] = amounts.get(account, 0) + posting.change_for(account)
    return dict(sorted(bills.items(), key=lambda billed: billed[0]))
