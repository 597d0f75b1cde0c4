"""The score table: han and fu become base points, and base points become each payer's share."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from ledger.core.language import Message, Wording, _, joined
from ledger.core.refusal import Refusal
from ledger.scoring.rules import FU, Column, Rules

LIMITS = {"mangan": 2000, "haneman": 3000, "baiman": 4000, "sanbaiman": 6000}
YAKUMAN = 8000
MOST_YAKUMAN = 7  # the largest stack that tiles can make where some yakuman count double
_LIMIT_FROM = ((11, "sanbaiman"), (8, "baiman"), (6, "haneman"), (5, "mangan"))
LIMIT_NAMES = {
    "mangan": _("mangan"),
    "haneman": _("haneman"),
    "baiman": _("baiman"),
    "sanbaiman": _("sanbaiman"),
    "yakuman": _("yakuman"),
}
_TIMES_BASE: dict[Column, tuple[int, ...]] = {"ron": (4,), "dealer_ron": (6,), "tsumo": (1, 2), "dealer_tsumo": (2,)}


class Worth(Struct, frozen=True, cache_hash=True):
    """A hand's size. `han` and `fu` are 0 where they are not known, and `yakuman` counts named yakuman only."""

    base: int
    working: Wording
    limit: str = ""
    han: int = 0
    fu: int = 0
    yakuman: int = 0
    kiriage: bool = False

    @property
    def name(self) -> Message:
        """The size in words: `4 han 40 fu, mangan`, or as much of that as is known, which may be nothing."""
        parts = []
        if self.han and self.fu:
            parts.append(_("{han} han {fu} fu", han=self.han, fu=self.fu))
        elif self.han:
            parts.append(_("{han} han", han=self.han))
        if self.yakuman > 1:
            parts.append(_("{count} yakuman", count=self.yakuman))
        elif self.limit:
            parts.append(LIMIT_NAMES[self.limit])
        return joined(", ", parts)

    def __str__(self) -> str:
        return str(self.name)


class Share(Struct, frozen=True):
    """What one player pays for a hand before honba, and the arithmetic behind it."""

    points: int
    working: Wording


class Price(Struct, frozen=True):
    """What each opponent pays. The dealer's share differs from the others' only in a non-dealer's tsumo.

    A `house` price comes from the rules' own payments, and not from the base points.
    """

    each: Share
    dealer: Share
    house: bool = False

    def call(self, tsumo: bool) -> str:
        """Return the points as a player would call them."""
        if self.each.points != self.dealer.points:
            return f"{self.each.points}/{self.dealer.points}"
        return f"{self.each.points}all" if tsumo else str(self.each.points)


def uncapped_base(han: int, fu: int) -> int:
    return fu << (han + 2)


def round_up(points: int) -> int:
    return -(-points // 100) * 100


def limit_worth(limit: str, han: int = 0, fu: int = 0) -> Worth:
    return Worth(LIMITS[limit], str(LIMITS[limit]), limit, han, fu)


def yakuman_worth(count: int) -> Worth:
    if count == 1:
        return Worth(YAKUMAN, str(YAKUMAN), "yakuman", yakuman=1)
    return Worth(count * YAKUMAN, f"{count} x {YAKUMAN} = {count * YAKUMAN}", f"{count} yakuman", yakuman=count)


def yakuman_value(count: int) -> str:
    """Return so many yakuman as they are typed."""
    return "yakuman" if count == 1 else f"{count}yakuman"


def most_yakuman(rules: Rules) -> int:
    if rules.yakuman_stack:
        return MOST_YAKUMAN
    return 2 if rules.double_yakuman else 1


def worth_of(han: int, fu: int, rules: Rules) -> Worth:
    if han >= 13 and rules.kazoe:
        return Worth(YAKUMAN, _("{base}, as 13 han count as a yakuman (kazoe)", base=YAKUMAN), "yakuman", han, fu)
    for least, limit in _LIMIT_FROM:
        if han >= least:
            return limit_worth(limit, han, fu)
    base = uncapped_base(han, fu)
    working = f"{fu} x 2^({han} + 2) = {base}"
    if base >= LIMITS["mangan"]:
        return Worth(LIMITS["mangan"], _("{working}, capped at 2000", working=working), "mangan", han, fu)
    if rules.kiriage and (han, fu) in ((4, 30), (3, 60)):
        lifted = _("{working}, lifted to 2000 by kiriage", working=working)
        return Worth(LIMITS["mangan"], lifted, "mangan", han, fu, kiriage=True)
    return Worth(base, working, "", han, fu)


def why_impossible(han: int, fu: int, tsumo: bool) -> Refusal | None:
    """Return why no hand has this han and fu, or None if one does. A fu of 0 is one that was not given."""
    if not 1 <= han <= 99:
        advice = _("A win has at least 1 han; write han first, as in 3/30.")
        return Refusal(_("No hand has {han} han.", han=han), advice)
    if not fu and han < 5:
        return Refusal(_("{han} han has no value without its fu.", han=han), _("Add it, as in {han}/30.", han=han))
    if fu and fu not in FU:
        advice = _("Fu are 20, 25, 30, 40 and so on up to 170; write han first.")
        return Refusal(_("No hand has {fu} fu.", fu=fu), advice)
    if fu == 20 and not tsumo:
        advice = _("A pinfu ron, or an open hand with no fu, is 30: {han}/30.", han=han)
        return Refusal(_("No ron has 20 fu."), advice)
    if fu == 20 and han == 1:
        advice = _("Count the han for tsumo, or use 1/30.")
        return Refusal(_("20 fu is a pinfu tsumo, which is at least 2 han."), advice)
    least = 3 if tsumo else 2
    if fu == 25 and han < least:
        cause = _("25 fu is seven pairs, which is at least {han} han here.", han=least)
        return Refusal(cause, _("Count the han again."))
    return None


def every_worth(tsumo: bool, rules: Rules) -> Iterator[Worth]:
    """Yield each cell of the score table that a hand can reach, with the commoner fu first, and then the limits."""
    house = {(cell.han, cell.fu) for cell in rules.payments}
    for fu in sorted(FU, key=lambda fu: (fu not in (30, 40), fu)):
        for han in range(1, 5):
            worth = worth_of(han, fu, rules)
            plain_mangan = worth.limit and (han, fu) not in house
            if not plain_mangan and not why_impossible(han, fu, tsumo):
                yield worth
    yield from map(limit_worth, LIMITS)
    yield from map(yakuman_worth, range(1, most_yakuman(rules) + 1))


def column_of(dealer: bool, tsumo: bool) -> Column:
    if tsumo:
        return "dealer_tsumo" if dealer else "tsumo"
    return "dealer_ron" if dealer else "ron"


@lru_cache(maxsize=4096)
def price_of(worth: Worth, dealer: bool, tsumo: bool, rules: Rules) -> Price:
    """Return what the others pay for a hand. Every payment for a win comes from here."""
    column = column_of(dealer, tsumo)
    house = [cell for cell in rules.payments if (cell.han, cell.fu, cell.column) == (worth.han, worth.fu, column)]
    if house:
        shares = [
            Share(points, _("the house pays {points} for {worth}", points=points, worth=worth.name))
            for points in house[0].points
        ]
    else:
        shares = [_share(worth.base, times) for times in _TIMES_BASE[column]]
    if tsumo and rules.seats == 3 and not rules.tsumo_loss:
        extra = round_up(shares[0].points // 2)
        shares = [_with_empty_seat(share, extra) for share in shares]
    return Price(shares[0], shares[-1], bool(house))


def _share(base: int, times: int) -> Share:
    exact = base * times
    points, working = round_up(exact), f"{times} x {base} = {exact}"
    if points == exact:
        return Share(points, working)
    return Share(points, _("{working}, rounded up to {points}", working=working, points=points))


def _with_empty_seat(share: Share, extra: int) -> Share:
    working = _("{working}, plus {extra} for the empty seat", working=share.working, extra=extra)
    return Share(share.points + extra, working)
