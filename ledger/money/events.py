"""The events of the club's money. Amounts are in thousandths of their unit, and an empty name is the club."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from ledger.club.events import Choice, ClubEvent, History, Revoke, Same
from ledger.core.event import Day
from ledger.core.figures import decimal
from ledger.core.language import Message, Wording, _, joined
from ledger.core.players import Figures, Player, Players
from ledger.game.wording import describe_chips
from ledger.money.amounts import POINTS, account_name, money, price, usual_step

Size = Annotated[int, Meta(ge=0)]
Through = Literal["club", "players"]


class MoneyEvent(ClubEvent, frozen=True):
    """An entry that only those may see who may see the club's money."""


class TermsChange(MoneyEvent, frozen=True, tag="terms.2"):
    """A change to one evening's terms, or with no `date`, to the club's. What is None stays as it was.

    `ledger.money.terms.Terms` says what each figure is. Each of `costs` replaces that player's, and with `only_costs`
    the others' are dropped. An evening that has any change, even an empty one, is settled.
    """

    date: Day | None = None
    rate: int | None = None
    unit: str | None = None
    step: Size | None = None
    chip: int | None = None
    yakitori: int | None = None
    bust: int | None = None
    chips: Figures | None = None
    costs: Figures = ()
    only_costs: bool = False
    fee: Size | None = None
    top_fee: Size | None = None
    turn: Size | None = None
    through: Through | None = None
    public: bool | None = None

    def describe(self, history: History) -> Message:
        if self == TermsChange(self.id, self.date):
            return _("{date} is settled", date=self.date)
        earlier = (history.events[index] for index in reversed(range(history.numbers.get(self.id, 0))))
        units = (event.unit for event in earlier if isinstance(event, TermsChange) and event.date == self.date)
        terms = self.describe_figures(next(filter(None, units), POINTS))
        return _("terms for {whom}: {terms}", whom=self.date or _("the club"), terms=terms)

    def describe_figures(self, unit: str = "") -> Message:
        """List what changes, in the `unit` of the terms before. A whole set of terms leaves out what is usual."""
        unit, whole = self.unit or unit, self.rate is not None and self.bust is not None

        def says(figure: int | None) -> bool:
            return bool(figure) or (figure == 0 and not whole)

        parts = [price(self.rate, unit)] if self.rate is not None else []
        if self.step and not (whole and self.step == usual_step(unit)):
            parts.append(_("rounded to {step}", step=decimal(self.step, places=0)))
        if says(self.chip):
            parts.append(_("{value} a chip", value=money(self.chip or 0, unit)))
        if says(self.yakitori):
            parts.append(_("yakitori {points} points", points=decimal(self.yakitori or 0, places=0)))
        if says(self.bust):
            parts.append(_("bust bonus {points} points", points=decimal(self.bust or 0, places=0)))
        if says(self.fee):
            parts.append(_("a fee of {amount} a seat", amount=money(self.fee or 0, unit)))
        if says(self.top_fee):
            parts.append(_("a fee of {amount} from each winner", amount=money(self.top_fee or 0, unit)))
        if self.chips:
            parts.append(_("chips {chips}", chips=describe_chips(self.chips)))
        parts += [_("{name} paid {cost} for everyone", name=name, cost=money(cost, unit)) for name, cost in self.costs]
        if self.through:
            parts.append(_("paid through the club") if self.through == "club" else _("paid between the players"))
        if self.public is not None:
            parts.append(_("watchers see the money") if self.public else _("watchers see no money"))
        return joined(", ", parts or [_("no chips or costs")])

    def names_in_use(self) -> list[str]:
        """Return none, since a later change can take a cost or chips away. The terms as they stand have the names."""
        return []


class Paid(MoneyEvent, frozen=True, tag="paid.2"):
    """Money that changed hands: for the evening of its `date`, `within` a period, or for any debts.

    That was on the `day` that it was entered, unless it says `on` which other. `evenings` are those that it went to or
    was set against, whose terms it fixes. `squared` are the accounts that it brought to 0. `at_once` marks one of a
    whole list of transfers, and `lists` are the marks of the lists that then stood, as `ledger.money.transfers` says.
    `shares` are how much of it some evenings' lists asked for. Its `unit` may be empty, as a charge's may.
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
    on: Day | None = None
    note: str = ""
    lists: tuple[str, ...] = ()
    shares: tuple[tuple[Day, Size], ...] = ()

    @property
    def is_vague(self) -> bool:
        return not (self.date or self.within)

    @property
    def handed_over(self) -> Day:
        return self.on or self.day

    def describe(self, history: History) -> Message:
        facts = {
            "payer": account_name(self.payer),
            "payee": account_name(self.payee),
            "amount": _amount(self.amount, self.unit),
        }
        if self.date:
            entry = _("{payer} paid {payee} {amount} for {date}", **facts, date=self.date)
        else:
            entry = _("{payer} paid {payee} {amount}", **facts)
        if self.on:
            entry = _("{what}, handed over on {day}", what=entry, day=self.on)
        return _("{what} ({reason})", what=entry, reason=self.note) if self.note else entry


class Charge(MoneyEvent, frozen=True, tag="charge.1"):
    """A debt that no game gives, such as dues, a prize or a side bet. It has no `unit` if the club had none yet."""

    debtor: Player
    creditor: Player
    amount: Size
    date: Day
    reason: str
    unit: str = ""

    def describe(self, history: History) -> Message:
        return _(
            "{debtor} owes {creditor} {amount} from {date}: {reason}",
            debtor=account_name(self.debtor),
            creditor=account_name(self.creditor),
            amount=_amount(self.amount, self.unit),
            date=self.date,
            reason=self.reason,
        )


class Cash(MoneyEvent, frozen=True, tag="cash.1"):
    """Cash that came into the kitty from outside the club, or if negative, was spent. Its unit is as a charge's."""

    amount: int
    date: Day
    reason: str
    unit: str = ""

    def describe(self, history: History) -> Message:
        facts = {"amount": _amount(abs(self.amount), self.unit), "date": self.date, "reason": self.reason}
        if self.amount < 0:
            return _("{amount} left the kitty on {date}: {reason}", **facts)
        return _("{amount} came into the kitty on {date}: {reason}", **facts)


def about_money(events: Sequence[ClubEvent]) -> set[str]:
    """Return the ids of the entries about money, and of those that refer to one."""
    ids = {event.id for event in events if isinstance(event, MoneyEvent)}
    ids.update([event.id for event in events if isinstance(event, Same) and event.first in ids])
    ids.update([event.id for event in events if isinstance(event, Choice) and not ids.isdisjoint(event.losing)])
    return ids | {event.id for event in events if isinstance(event, Revoke) and event.target in ids}


def _amount(amount: int, unit: str) -> Wording:
    return money(amount, unit) if unit else decimal(amount, places=0)
