"""The accounts in one unit: what each evening came to, and where each payment went.

A payment only ever moves its two sides' totals by its amount. Which evenings it goes to is worked out afresh each time,
so it outlasts any correction to their games:

1. One with a date goes to that evening.
2. What is more than that evening needs, and one without a date, goes to the oldest evenings in which the payer owes
   and the payee is owed.
3. What is still left of one without a date goes to the payer's oldest debts and to the payee's oldest credits, and then
   stays on account. An evening whose balances then do not cancel has the rest in `OTHER_EVENINGS`.
4. For an account that a payment brought to 0, the evenings until then cancel out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, field

from ledger.club.evening import Evening
from ledger.club.events import Paid
from ledger.club.period import Period
from ledger.club.roster import Roster
from ledger.event import Day

OTHER_EVENINGS = "--other"  # which no player can be named


class Slot(Struct, frozen=True, order=True, gc=False):
    """Where an amount stands: in an evening, or since that day on account."""

    date: Day
    on_account: bool = False


class Applied(Struct):
    """Where a payment went, for each of its sides."""

    paid: Paid
    of_payer: Counter[Slot] = field(default_factory=Counter)
    of_payee: Counter[Slot] = field(default_factory=Counter)

    @property
    def evenings(self) -> list[Day]:
        return sorted({slot.date for slot in (*+self.of_payer, *+self.of_payee) if not slot.on_account})


class Accounts(Struct, frozen=True):
    """`due` has, for each account, what is still to be received in each slot, or if negative, to be paid."""

    unit: str
    evenings: dict[Day, Evening]
    applied: list[Applied]
    due: dict[str, dict[Slot, int]]

    def balances(self, period: Period) -> dict[str, int]:
        """They add up to 0, with `OTHER_EVENINGS` where a part was paid across the period's edge."""
        totals = {
            name: sum([amount for slot, amount in slots.items() if slot.date in period])
            for name, slots in self.due.items()
        }
        return _cancelling({name: total for name, total in totals.items() if total})

    def due_on(self, date: Day) -> dict[str, int]:
        slot = Slot(date)
        return _cancelling({name: slots[slot] for name, slots in self.due.items() if slot in slots})

    def unpaid(self, period: Period) -> dict[Day, int]:
        """What is still to be paid for each evening. Where every account is at 0, that is nothing."""
        if not self.balances(period):
            return {}
        debts: Counter[Day] = Counter()
        credits: Counter[Day] = Counter()
        for slots in self.due.values():
            for slot, amount in slots.items():
                if slot.on_account or slot.date not in period:
                    continue
                if amount < 0:
                    debts[slot.date] -= amount
                else:
                    credits[slot.date] += amount
        return dict(sorted((debts | credits).items()))


def accounts_of(unit: str, evenings: Iterable[Evening], payments: Sequence[Paid], roster: Roster) -> Accounts:
    """The evenings are in the order of their dates."""
    books = _Books(roster)
    by_date = {evening.date: evening for evening in evenings}
    for date, evening in by_date.items():
        slot = Slot(date)
        for name, amount in evening.amounts.items():
            if amount:
                books.due[name][slot] = amount

    applied = [Applied(paid) for paid in payments]
    for one in applied:
        if one.paid.date:
            books.move(one, Slot(one.paid.date), one.paid.amount)
    for one in applied:
        books.to_shared_evenings(one)
    for one in applied:
        if not one.paid.date:
            books.to_each_side(one)
    for paid in payments:
        for name in paid.squared:
            books.cancel_out(roster.name(name), _window(paid, until=paid.day))
    return Accounts(unit, by_date, applied, dict(books.due))


def _cancelling(amounts: dict[str, int]) -> dict[str, int]:
    if rest := sum(amounts.values()):
        return amounts | {OTHER_EVENINGS: -rest}
    return amounts


def _window(paid: Paid, until: Day | None = None) -> Period:
    if paid.within:
        return Period(*paid.within)
    return Period(last=max([until, *paid.evenings])) if until else Period()


class _Books:
    """`due` holds no 0, so the search for the oldest debt never passes what is paid."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.due: defaultdict[str, dict[Slot, int]] = defaultdict(dict)

    def move(self, one: Applied, slot: Slot, amount: int) -> None:
        self._pay(one, slot, amount)
        self._receive(one, slot, amount)

    def to_shared_evenings(self, one: Applied) -> None:
        payer, payee = self._sides(one)
        left = one.paid.amount
        if one.paid.date:
            own = Slot(one.paid.date)
            left = min(left, self.due[payer].get(own, 0), -self.due[payee].get(own, 0))
        if left <= 0:
            return
        for slot, debt in self._oldest(payer, -1, _window(one.paid)):
            amount = min(left, debt, self.due[payee].get(slot, 0))
            if amount > 0:
                self.move(one, slot, amount)
                if one.paid.date:
                    self.move(one, Slot(one.paid.date), -amount)
                left -= amount

    def to_each_side(self, one: Applied) -> None:
        payer, payee = self._sides(one)
        window, rest = _window(one.paid), one.paid.amount - one.of_payer.total()
        if not rest:
            return
        on_account = Slot(min(max(one.paid.day, window.first), window.last), on_account=True)
        for name, sign, enter in ((payer, -1, self._pay), (payee, 1, self._receive)):
            left = rest
            for slot, room in self._oldest(name, sign, window):
                if left:
                    enter(one, slot, min(left, room))
                    left -= min(left, room)
            if left:
                enter(one, on_account, left)

    def cancel_out(self, name: str, window: Period) -> None:
        sides = {sign: list(self._oldest(name, sign, window)) for sign in (-1, 1)}
        common = min(sum(room for _slot, room in side) for side in sides.values())
        for sign, side in sides.items():
            left = common
            for slot, room in side:
                self._add(name, slot, -sign * min(left, room))
                left -= min(left, room)

    def _oldest(self, name: str, sign: int, window: Period) -> Iterator[tuple[Slot, int]]:
        """An account's debts, or with a positive sign its credits, each with its size."""
        for slot, amount in sorted(self.due[name].items()):
            if amount * sign > 0 and slot.date in window:
                yield slot, abs(amount)

    def _sides(self, one: Applied) -> tuple[str, str]:
        return self._roster.name(one.paid.payer), self._roster.name(one.paid.payee)

    def _pay(self, one: Applied, slot: Slot, amount: int) -> None:
        one.of_payer[slot] += amount
        self._add(self._sides(one)[0], slot, amount)

    def _receive(self, one: Applied, slot: Slot, amount: int) -> None:
        one.of_payee[slot] += amount
        self._add(self._sides(one)[1], slot, -amount)

    def _add(self, name: str, slot: Slot, amount: int) -> None:
        slots = self.due[name]
        slots[slot] = slots.get(slot, 0) + amount
        if not slots[slot]:
            del slots[slot]
