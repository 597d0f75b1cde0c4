"""Accounts, units and amounts, and how they are written."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.core.figures import decimal
from ledger.core.language import Message, Wording, _
from ledger.core.words import fold
from ledger.game.events import Payment

CLUB_ACCOUNT, OTHER_EVENINGS = "", "--other"  # which no player can be named
POINTS = "points"
_WITHOUT_SMALL_CHANGE = ("yen", "jpy", "円", "¥", "日元", "won", "krw", "원", "₩")
_IN_SENTENCES = {CLUB_ACCOUNT: _("the club"), OTHER_EVENINGS: _("other evenings")}


class Money(Struct, frozen=True):
    """A writer of amounts in one unit, all with as many decimals as any of them needs."""

    unit: str
    places: int = 0

    @classmethod
    def fitting(cls, unit: str, amounts: Iterable[int]) -> "Money":
        places = max((len(f"{abs(amount) % 1000:03}".rstrip("0")) for amount in amounts), default=0)
        return cls(unit, 2 if places == 1 and unit != POINTS else places)

    def figure(self, amount: int, sign: str = "") -> str:
        """Write an amount without its unit, for a column whose heading has that."""
        return decimal(amount, sign, self.places)

    def amount(self, amount: int, sign: str = "") -> Message:
        return _("{amount} {unit}", amount=self.figure(amount, sign), unit=unit_name(self.unit))

    def transfer(self, payment: Payment) -> Message:
        amount = self.amount(payment.points)
        if payment.payer == OTHER_EVENINGS:
            return _("{payee} gets {amount} through other evenings", payee=account_name(payment.payee), amount=amount)
        payer = payment.payer or _("The club")
        if payment.payee == OTHER_EVENINGS:
            return _("{payer} pays {amount} through other evenings", payer=payer, amount=amount)
        return _("{payer} pays {payee} {amount}", payer=payer, payee=account_name(payment.payee), amount=amount)


def money(amount: int, unit: str, sign: str = "") -> Message:
    return Money.fitting(unit, [amount]).amount(amount, sign)


def unit_name(unit: str) -> Wording:
    """Return the unit as it is shown: the club's own word, but for the two that Tenbou chooses."""
    return {POINTS: _("points"), "units": _("units")}.get(unit, unit)


def account_name(account: str) -> Wording:
    return _IN_SENTENCES.get(account, account)


def price(rate: int, unit: str) -> Message:
    if (rate, unit) == (1000, POINTS):
        return _("in points")
    return _("{rate} {unit} a point", rate=decimal(rate, places=0), unit=unit_name(unit))


def usual_step(unit: str) -> int:
    """Return what a balance in this unit is rounded to, unless the terms say otherwise."""
    return 1000 if fold(unit) in _WITHOUT_SMALL_CHANGE else 10
