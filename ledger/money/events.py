"""The events of the club's money. Amounts are in thousandths of their unit."""

from typing import Annotated

from msgspec import Meta

from ledger.club.events import ClubEvent, History
from ledger.core.event import Day
from ledger.core.figures import decimal
from ledger.core.language import Message, _, all_of, joined
from ledger.core.players import Figures, Player, Players
from ledger.money.amounts import POINTS, account_name, money, price, usual_step


class TermsChange(ClubEvent, frozen=True, tag="terms.2"):
    """A change to one evening's terms, or with no `date`, to the club's. What is None stays as it was.

    `ledger.money.terms.Terms` says what each figure is. Each of `costs` replaces that player's, and with `only_costs`
    the others' are dropped.
    """

    date: Day | None = None
    rate: int | None = None
    unit: str | None = None
    step: Annotated[int, Meta(ge=0)] | None = None
    chip: int | None = None
    yakitori: int | None = None
    bust: int | None = None
    chips: Figures | None = None
    costs: Figures = ()
    only_costs: bool = False

    def describe(self, history: History) -> Message:
        earlier = (history.events[index] for index in reversed(range(history.numbers.get(self.id, 0))))
        units = (event.unit for event in earlier if isinstance(event, TermsChange) and event.date == self.date)
        terms = self.describe_figures(next(filter(None, units), POINTS))
        return _("terms for {whom}: {terms}", whom=self.date or _("the club"), terms=terms)

    def describe_figures(self, unit: str = "") -> Message:
        """List what changes, in the `unit` of the terms before. A whole set of terms leaves out what is usual."""
        unit, whole = self.unit or unit, self.rate is not None and self.bust is not None
        parts = []
        if self.rate is not None:
            parts.append(price(self.rate, unit))
        if self.step and not (whole and self.step == usual_step(unit)):
            parts.append(_("rounded to {step}", step=decimal(self.step, places=0)))
        if self.chip or (self.chip == 0 and not whole):
            parts.append(_("{value} a chip", value=money(self.chip, unit)))
        if self.yakitori or (self.yakitori == 0 and not whole):
            parts.append(_("yakitori {points} points", points=decimal(self.yakitori, places=0)))
        if self.bust or (self.bust == 0 and not whole):
            parts.append(_("bust bonus {points} points", points=decimal(self.bust, places=0)))
        if self.chips:
            parts.append(_("chips {chips}", chips=all_of(f"{name} {chips:+}" for name, chips in self.chips)))
        parts += [_("{name} paid {cost} for everyone", name=name, cost=money(cost, unit)) for name, cost in self.costs]
        return joined(", ", parts or [_("no chips or costs")])

    def names_in_use(self) -> list[str]:
        """Return none, since a later change can take a cost or chips away. The terms as they stand have the names."""
        return []


class Paid(ClubEvent, frozen=True, tag="paid.2"):
    """Money that changed hands on a `day`, in thousandths of its unit. An empty name is the club's own account.

    It is for the evening of its `date`, or with none, for the oldest debts `within` a period or at all.
    `evenings` are those that it went to when it was made, whose terms it fixes. `squared` are the accounts that it
    brought to 0, whose evenings until then cancel out. `at_once` marks one of a whole plan of transfers.
    """

    payer: Player
    payee: Player
    amount: int
    unit: str
    day: Day
    date: Day | None = None
    within: tuple[Day, Day] | None = None
    evenings: tuple[Day, ...] = ()
    squared: Players = ()
    at_once: bool = False

    def describe(self, history: History) -> Message:
        facts = {
            "payer": account_name(self.payer),
            "payee": account_name(self.payee),
            "amount": money(self.amount, self.unit),
        }
        if self.date:
            return _("{payer} paid {payee} {amount} for {date}", **facts, date=self.date)
        return _("{payer} paid {payee} {amount}", **facts)
