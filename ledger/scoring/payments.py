"""The score table: han and fu become base points, and base points become each payer's share."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from ledger.refusal import Refusal
from ledger.rules import FU, Column, Rules

LIMITS = {"mangan": 2000, "haneman": 3000, "baiman": 4000, "sanbaiman": 6000}
YAKUMAN = 8000
MOST_YAKUMAN = 7  # the largest stack that tiles can make where some yakuman count double
_LIMIT_FROM = ((11, "sanbaiman"), (8, "baiman"), (6, "haneman"), (5, "mangan"))


class Worth(Struct, frozen=True, cache_hash=True):
    """A hand's size. `han` and `fu` are 0 where they are not known, and `yakuman` counts named yakuman only."""

    base: int
    working: str
    limit: str = ""
    han: int = 0
    fu: int = 0
    yakuman: int = 0
    kiriage: bool = False

    def __str__(self) -> str:
        size = f"{self.han} han {self.fu} fu" if self.han and self.fu else f"{self.han} han" if self.han else ""
        return f"{size}, {self.limit}" if size and self.limit else size or self.limit


class Share(Struct, frozen=True):
    """What one player pays for a hand before honba, and the arithmetic behind it."""

    points: int
    working: str


class Price(Struct, frozen=True):
    """The dealer's share differs from everyone else's only in a non-dealer's tsumo."""

    each: Share
    dealer: Share

    def call(self, tsumo: bool) -> str:
        """The points as a player would call them."""
        if self.each.points != self.dealer.points:
            return f"{self.each.points}/{self.dealer.points}"
        return f"{self.each.points}all" if tsumo else str(self.each.points)


def formula(han: int, fu: int) -> int:
    """Base points before any cap."""
    return fu << (han + 2)


def round_up(points: int) -> int:
    return -(-points // 100) * 100


def limit_worth(limit: str, han: int = 0, fu: int = 0) -> Worth:
    return Worth(LIMITS[limit], str(LIMITS[limit]), limit, han, fu)


def yakuman_worth(count: int) -> Worth:
    if count == 1:
        return Worth(YAKUMAN, str(YAKUMAN), "yakuman", yakuman=1)
    return Worth(count * YAKUMAN, f"{count} x {YAKUMAN} = {count * YAKUMAN}", f"{count} yakuman", yakuman=count)


def most_yakuman(rules: Rules) -> int:
    return MOST_YAKUMAN if rules.yakuman_stack else 2 if rules.double_yakuman else 1


def worth_of(han: int, fu: int, rules: Rules) -> Worth:
    if han >= 13 and rules.kazoe:
        return Worth(YAKUMAN, f"{YAKUMAN}, as 13 han count as a yakuman (kazoe)", "yakuman", han, fu)
    for least, limit in _LIMIT_FROM:
        if han >= least:
            return limit_worth(limit, han, fu)
    base = formula(han, fu)
    working = f"{fu} x 2^({han} + 2) = {base}"
    if base >= LIMITS["mangan"]:
        return Worth(LIMITS["mangan"], f"{working}, capped at 2000", "mangan", han, fu)
    if rules.kiriage and (han, fu) in ((4, 30), (3, 60)):
        return Worth(LIMITS["mangan"], f"{working}, lifted to 2000 by kiriage", "mangan", han, fu, kiriage=True)
    return Worth(base, working, "", han, fu)


def impossible(han: int, fu: int, tsumo: bool) -> Refusal | None:
    """Why no hand has this han and fu, if none does. A fu of 0 is one that was not given."""
    if not 1 <= han <= 99:
        return Refusal(f"No hand has {han} han.", "A win has at least 1 han; write han first, as in 3/30.")
    if not fu:
        return None if han >= 5 else Refusal(f"{han} han has no value without its fu.", f"Add it, as in {han}/30.")
    if fu not in FU:
        return Refusal(f"No hand has {fu} fu.", "Fu are 20, 25, 30, 40 and so on up to 170; write han first.")
    if fu == 20 and not tsumo:
        return Refusal("No ron has 20 fu.", f"A pinfu ron, or an open hand with no fu, is 30: {han}/30.")
    if fu == 20 and han == 1:
        return Refusal("20 fu is a pinfu tsumo, which is at least 2 han.", "Count the han for tsumo, or use 1/30.")
    if fu == 25 and han < 2 + tsumo:
        return Refusal(f"25 fu is seven pairs, which is at least {2 + tsumo} han here.", "Count the han again.")
    return None


def every_worth(tsumo: bool, rules: Rules) -> Iterator[Worth]:
    """Each cell of the score table that a hand can reach, with the commoner fu first, and then the limits."""
    for fu in sorted(FU, key=lambda fu: (fu not in (30, 40), fu)):
        for han in range(1, 5):
            if not impossible(han, fu, tsumo) and (han, fu) not in _plain_mangan(rules):
                yield worth_of(han, fu, rules)
    yield from map(limit_worth, LIMITS)
    yield from map(yakuman_worth, range(1, most_yakuman(rules) + 1))


@lru_cache(maxsize=16)
def _plain_mangan(rules: Rules) -> set[tuple[int, int]]:
    capped = {(han, fu) for han in range(1, 5) for fu in FU if worth_of(han, fu, rules).limit}
    return capped - {(cell.han, cell.fu) for cell in rules.payments}


@lru_cache(maxsize=4096)
def price_of(worth: Worth, dealer: bool, tsumo: bool, rules: Rules) -> Price:
    """What the others pay for a hand. Every payment for a win comes from here."""
    column: Column = ("dealer_tsumo" if dealer else "tsumo") if tsumo else "dealer_ron" if dealer else "ron"
    house = [cell for cell in rules.payments if (cell.han, cell.fu, cell.column) == (worth.han, worth.fu, column)]
    if house:
        shares = [Share(points, f"the house pays {points} for {worth}") for points in house[0].points]
    else:
        times = {"ron": (4,), "dealer_ron": (6,), "tsumo": (1, 2), "dealer_tsumo": (2,)}[column]
        shares = [_share(worth.base, each) for each in times]
    if tsumo and rules.seats == 3 and not rules.tsumo_loss:
        extra = round_up(shares[0].points // 2)
        shares = [Share(s.points + extra, f"{s.working}, plus {extra} for the empty seat") for s in shares]
    return Price(shares[0], shares[-1])


def _share(base: int, times: int) -> Share:
    exact = base * times
    rounding = f", rounded up to {round_up(exact)}" if exact % 100 else ""
    return Share(round_up(exact), f"{times} x {base} = {exact}{rounding}")
