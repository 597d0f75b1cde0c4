"""The accounts in one unit: what each evening came to, and where each payment went.

A payment only ever moves its two sides' totals by its amount. Which evenings it goes to is worked out afresh each time,
so it outlasts any correction to their games:

1. One with a date goes to that evening.
2. What is more than that evening needs, and one without a date, goes to the oldest evenings in which the payer owes
   and the payee is owed.
3. What is still left of one without a date goes to the payer's oldest debts and to the payee's oldest credits, and then
   stays on account. An evening whose balances then do not cancel has the rest in `OTHER_EVENINGS`.
4. For an account that a payment brought to 0, the evenings until then cancel out, and its payments so far stay with
   them.
5. What an account has then still paid over goes to its oldest debts, and what it has received over to its oldest
   credits. So no evening asks for money that was handed over already.
6. Where payments and corrections have left every account at 0, nothing is due for any evening.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct, field

from ledger.club.period import LATEST, Period
from ledger.core.event import Day
from ledger.core.roster import Roster
from ledger.money.amounts import OTHER_EVENINGS
from ledger.money.evening import Evening
from ledger.money.events import Paid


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
    """The accounts in one unit. `due` has what each is still to receive in each slot, or if negative, to pay."""

    unit: str
    evenings: dict[Day, Evening]
    applied: list[Applied]
    due: dict[str, dict[Slot, int]]

    @property
    def _all_paid(self) -> bool:
        return bool(self.applied) and not any(sum(slots.values()) for slots in self.due.values())

    def balances(self, period: Period) -> dict[str, int]:
        """Return balances that add up to 0, with `OTHER_EVENINGS` for what was paid across the period's edge."""
        if self._all_paid:
            return {}
        totals = {
            name: sum([amount for slot, amount in slots.items() if slot.date in period])
            for name, slots in self.due.items()
        }
        return _with_other_evenings({name: total for name, total in totals.items() if total})

    def due_on(self, date: Day) -> dict[str, int]:
        if self._all_paid:
            return {}
        slot = Slot(date)
        return _with_other_evenings({name: slots[slot] for name, slots in self.due.items() if slot in slots})

    def unpaid(self, period: Period) -> dict[Day, int]:
        """Return what is still to be paid for each evening. Where every account is at 0, that is nothing."""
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
    """Apply the payments to the evenings, which are in the order of their dates."""
    books = _Books(roster)
    by_date = {evening.date: evening for evening in evenings}
    for date, evening in by_date.items():
        slot = Slot(date)
        for name, amount in evening.amounts.items():
            if amount:
                books.due[name][slot] = amount

    applied = [Applied(paid) for paid in payments]
    for payment in applied:
        if payment.paid.date:
            books.move(payment, Slot(payment.paid.date), payment.paid.amount)
    windows = _windows(payments, roster)
    for payment, sides in zip(applied, windows, strict=True):
        books.to_shared_evenings(payment, sides)
    for payment, sides in zip(applied, windows, strict=True):
        if not payment.paid.date:
            books.to_each_side(payment, sides)
    squared = dict.fromkeys((roster.name(name), _squared_over(paid)) for paid in payments for name in paid.squared)
    for name, window in squared:
        books.cancel_out(name, books.with_moved_games(name, window))
    amounts = {Slot(date): evening.amounts for date, evening in by_date.items()}
    for name in books.due:
        books.carry_on(name, amounts)
    return Accounts(unit, by_date, applied, dict(books.due))


def _with_other_evenings(amounts: dict[str, int]) -> dict[str, int]:
    if rest := sum(amounts.values()):
        return amounts | {OTHER_EVENINGS: -rest}
    return amounts


def _period_paid(paid: Paid) -> Period:
    return Period(*paid.within) if paid.within else Period()


def _squared_over(paid: Paid) -> Period:
    """Return the period of the evenings that there were when a payment brought accounts to 0."""
    asked = _period_paid(paid)
    return _until(asked, max(paid.evenings, default=paid.day))


def _until(period: Period, last: Day) -> Period:
    return Period(period.first, max(period.first, min(period.last, last)))


def _windows(payments: Sequence[Paid], roster: Roster) -> list[tuple[Period, Period]]:
    """Return the evenings that each payment can go to, for its payer and for its payee."""
    windows = []
    ends: dict[tuple[str, tuple[Day, Day] | None], Day] = {}
    for paid in reversed(payments):
        for name in paid.squared:
            ends[roster.name(name), paid.within] = _squared_over(paid).last
        sides = []
        for name in map(roster.name, (paid.payer, paid.payee)):
            last = min(ends.get((name, None), LATEST), ends.get((name, paid.within), LATEST))
            sides.append(_until(_period_paid(paid), last))
        windows.append((sides[0], sides[1]))
    return windows[::-1]


class _Books:
    """The accounts while payments are applied. `due` holds no 0, so finding the oldest debt skips what is paid."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.due: defaultdict[str, dict[Slot, int]] = defaultdict(dict)

    def move(self, payment: Applied, slot: Slot, amount: int) -> None:
        self._pay(payment, slot, amount)
        self._receive(payment, slot, amount)

    def to_shared_evenings(self, payment: Applied, windows: tuple[Period, Period]) -> None:
        payer, payee = self._sides(payment)
        left = payment.paid.amount
        if payment.paid.date:
            dated = Slot(payment.paid.date)
            left = min(left, self.due[payer].get(dated, 0), -self.due[payee].get(dated, 0))
        if left <= 0:
            return
        for slot, debt in self._oldest(payer, -1, _until(windows[0], windows[1].last)):
            amount = min(left, debt, self.due[payee].get(slot, 0))
            if amount > 0:
                self.move(payment, slot, amount)
                if payment.paid.date:
                    self.move(payment, Slot(payment.paid.date), -amount)
                left -= amount

    def to_each_side(self, payment: Applied, windows: tuple[Period, Period]) -> None:
        payer, payee = self._sides(payment)
        rest = payment.paid.amount - payment.of_payer.total()
        if not rest:
            return
        for name, sign, enter, window in ((payer, -1, self._pay, windows[0]), (payee, 1, self._receive, windows[1])):
            on_account = Slot(min(max(payment.paid.day, window.first), window.last), on_account=True)
            left = rest
            for slot, room in self._oldest(name, sign, window):
                if left:
                    enter(payment, slot, min(left, room))
                    left -= min(left, room)
            if left:
                enter(payment, on_account, left)

    def cancel_out(self, name: str, window: Period) -> None:
        sides = {sign: list(self._oldest(name, sign, window)) for sign in (-1, 1)}
        common = min(sum(room for _slot, room in side) for side in sides.values())
        for sign, side in sides.items():
            left = common
            for slot, room in side:
                self._add(name, slot, -sign * min(left, room))
                left -= min(left, room)

    def with_moved_games(self, name: str, window: Period) -> Period:
        """Extend evenings that were at 0 and no longer are by the later ones that make up just that difference."""
        total, moved = 0, False
        for slot, amount in sorted(self.due[name].items()):
            if slot.date < window.first:
                continue
            if slot.date > window.last:
                if not total:
                    break
                moved = True
            total += amount
            if moved and not total:
                return Period(window.first, slot.date)
        return window

    def carry_on(self, name: str, amounts: Mapping[Slot, Mapping[str, int]]) -> None:
        """Move what is due beyond an evening's own amount, which comes from payments, to the oldest that it pays."""
        over = {}
        for slot, due in self.due[name].items():
            original = amounts.get(slot, {}).get(name, 0)
            if beyond := due - min(max(due, min(original, 0)), max(original, 0)):
                over[slot] = beyond
        for spare in sorted(over):
            sign = 1 if over[spare] > 0 else -1
            for slot in sorted(over):  # what was paid over and what was received over cancel first
                if over[slot] * sign < 0:
                    amount = sign * min(abs(over[spare]), abs(over[slot]))
                    self._shift(name, spare, slot, amount)
                    over[spare] -= amount
                    over[slot] += amount
            for slot, room in self._oldest(name, -sign, Period()):
                if not over[spare]:
                    break
                amount = sign * min(abs(over[spare]), room)
                self._shift(name, spare, slot, amount)
                over[spare] -= amount

    def _shift(self, name: str, source: Slot, target: Slot, amount: int) -> None:
        self._add(name, source, -amount)
        self._add(name, target, amount)

    def _oldest(self, name: str, sign: int, window: Period) -> Iterator[tuple[Slot, int]]:
        """Yield an account's debts, or with a positive sign its credits, each with its size."""
        for slot, amount in sorted(self.due[name].items()):
            if amount * sign > 0 and slot.date in window:
                yield slot, abs(amount)

    def _sides(self, payment: Applied) -> tuple[str, str]:
        return self._roster.name(payment.paid.payer), self._roster.name(payment.paid.payee)

    def _pay(self, payment: Applied, slot: Slot, amount: int) -> None:
        payment.of_payer[slot] += amount
        self._add(self._sides(payment)[0], slot, amount)

    def _receive(self, payment: Applied, slot: Slot, amount: int) -> None:
        payment.of_payee[slot] += amount
        self._add(self._sides(payment)[1], slot, -amount)

    def _add(self, name: str, slot: Slot, amount: int) -> None:
        slots = self.due[name]
        slots[slot] = slots.get(slot, 0) + amount
        if not slots[slot]:
            del slots[slot]
