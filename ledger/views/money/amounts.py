"""Amounts, terms and transfers, as every view of money shows them."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from ledger.club.events import TermsChange
from ledger.core.figures import decimal
from ledger.core.language import Message, Wording, _, all_of, joined
from ledger.game.events import Payment
from ledger.money.accounts import OTHER_EVENINGS
from ledger.money.evening import CLUB_ACCOUNT
from ledger.money.terms import POINTS, Terms
from ledger.views.blocks import number

HEAD_SHOWN = 16  # hex digits
_IN_JSON = {CLUB_ACCOUNT: "(the club)", OTHER_EVENINGS: "(other evenings)"}
_IN_TABLES = {CLUB_ACCOUNT: _("(the club)"), OTHER_EVENINGS: _("(other evenings)")}
_IN_SENTENCES = {CLUB_ACCOUNT: _("the club"), OTHER_EVENINGS: _("other evenings")}


class Money(Struct, frozen=True):
    """Writes amounts of one unit, all with as many decimals as any of them needs."""

    unit: str
    places: int = 0

    @classmethod
    def fitting(cls, unit: str, amounts: Iterable[int]) -> "Money":
        places = max((len(f"{abs(amount) % 1000:03}".rstrip("0")) for amount in amounts), default=0)
        return cls(unit, 2 if places == 1 and unit != POINTS else places)

    def figure(self, amount: int, sign: str = "") -> str:
        """For a column whose heading has the unit."""
        return decimal(amount, sign, self.places)

    def amount(self, amount: int, sign: str = "") -> Message:
        return _("{amount} {unit}", amount=self.figure(amount, sign), unit=unit_name(self.unit))

    def transfer(self, one: Payment) -> Message:
        amount = self.amount(one.points)
        if one.payer == OTHER_EVENINGS:
            return _("{payee} gets {amount} through other evenings", payee=account_name(one.payee), amount=amount)
        payer = one.payer or _("The club")
        if one.payee == OTHER_EVENINGS:
            return _("{payer} pays {amount} through other evenings", payer=payer, amount=amount)
        return _("{payer} pays {payee} {amount}", payer=payer, payee=account_name(one.payee), amount=amount)


def money(amount: int, unit: str, sign: str = "") -> Message:
    return Money.fitting(unit, [amount]).amount(amount, sign)


def unit_name(unit: str) -> Wording:
    """The club's own word, but for the two that Tenbou chooses."""
    return {POINTS: _("points"), "units": _("units")}.get(unit, unit)


def account_name(account: str) -> Wording:
    return _IN_SENTENCES.get(account, account)


def account_cell(account: str) -> Wording:
    return _IN_TABLES.get(account, account)


def account_json(account: str) -> str:
    return _IN_JSON.get(account, account)


def transfer_json(one: Payment, unit: str) -> dict[str, Any]:
    return {"from": account_json(one.payer), "to": account_json(one.payee), "amount": number(one.points), "unit": unit}


def head_line(head: str) -> Message:
    return _("Ledger head: {head}", head=head[:HEAD_SHOWN])


def price(rate: int, unit: str) -> Message:
    if (rate, unit) == (1000, POINTS):
        return _("in points")
    return _("{rate} {unit} a point", rate=decimal(rate, places=0), unit=unit_name(unit))


def terms_text(terms: Terms) -> Message:
    step = terms.step if terms.rounding != terms.usual_step else None
    extras = (terms.chip or None, terms.yakitori or None, terms.bust or None)
    return change_text(TermsChange("", None, terms.rate, terms.unit, step, *extras, terms.chips or None, terms.costs))


def change_text(change: TermsChange, unit: str = "") -> Message:
    """`unit` is that of the terms which it changes. One that states a whole set of terms leaves out what is usual."""
    unit, whole = change.unit or unit, change.rate is not None and change.bust is not None
    parts = []
    if change.rate is not None:
        parts.append(price(change.rate, unit))
    if change.step and not (whole and change.step == Terms(unit=unit).usual_step):
        parts.append(_("rounded to {step}", step=decimal(change.step, places=0)))
    if change.chip or (change.chip == 0 and not whole):
        parts.append(_("{value} a chip", value=money(change.chip, unit)))
    if change.yakitori or (change.yakitori == 0 and not whole):
        parts.append(_("yakitori {points} points", points=decimal(change.yakitori, places=0)))
    if change.bust or (change.bust == 0 and not whole):
        parts.append(_("bust bonus {points} points", points=decimal(change.bust, places=0)))
    if change.chips:
        parts.append(_("chips {chips}", chips=all_of(f"{name} {chips:+}" for name, chips in change.chips)))
    parts += [_("{name} paid {cost} for everyone", name=name, cost=money(cost, unit)) for name, cost in change.costs]
    return joined(", ", parts or [_("no chips or costs")])


def terms_json(terms: Terms) -> dict[str, Any]:
    amounts = {key: number(getattr(terms, key)) for key in ("rate", "chip", "yakitori", "bust")}
    return {**amounts, "step": number(terms.rounding), "unit": terms.unit}
