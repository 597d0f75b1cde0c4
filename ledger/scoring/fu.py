"""Fu, added up from the parts of a hand."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.refusal import Refusal
from ledger.rules import Rules

Wait = Literal["two-sided", "closed", "edge", "pair", "triplet"]
Pair = Literal["plain", "value", "dragon", "seat-wind", "round-wind", "double-wind"]
Parts = tuple[tuple[str, int], ...]

WAIT_NAMES: dict[str, Wait] = {
    "ryanmen": "two-sided",
    "kanchan": "closed",
    "penchan": "edge",
    "tanki": "pair",
    "shanpon": "triplet",
}
SEVEN_PAIRS: Parts = (("seven pairs", 25),)


class Triplet(Struct, frozen=True):
    """Three or four of a kind. One that was completed by ron is not `closed`."""

    closed: bool
    terminal: bool
    kan: bool = False

    @property
    def fu(self) -> int:
        return 2 * (2 if self.closed else 1) * (2 if self.terminal else 1) * (4 if self.kan else 1)

    def __str__(self) -> str:
        tiles = "terminals or honours" if self.terminal else "simples"
        return f"{'closed' if self.closed else 'open'} {'kan' if self.kan else 'triplet'} of {tiles}"


class Shape(Struct, frozen=True):
    """All that matters to fu in four sets and a pair."""

    triplets: Sequence[Triplet]
    pair: Pair
    wait: Wait
    closed: bool
    tsumo: bool


def parts_of(shape: Shape, rules: Rules) -> Parts:
    extras = [(str(triplet), triplet.fu) for triplet in shape.triplets]
    if shape.pair != "plain":
        extras.append((f"{shape.pair} pair", rules.double_wind_fu if shape.pair == "double-wind" else 2))
    if shape.wait in ("closed", "edge", "pair"):
        extras.append((f"{shape.wait} wait", 2))
    if shape.tsumo:
        how = [("tsumo", 2)] if extras or not shape.closed else [("tsumo with pinfu", 0)]
    elif shape.closed:
        how = [("ron with a closed hand", 10)]
    else:
        how = [] if extras else [("an open hand is at least 30", 10)]
    return (("winning", 20), *how, *extras)


def total(parts: Parts) -> int:
    """The one rounding."""
    return 25 if parts == SEVEN_PAIRS else -(-sum(fu for _, fu in parts) // 10) * 10


def described(triplets: Sequence[Triplet], pair: Pair, wait: Wait, called_run: bool, tsumo: bool) -> Shape:
    """A hand as a player describes it. After a ron on a triplet wait, one open triplet may be the winning one."""
    by_ron = wait == "triplet" and not tsumo
    if len(triplets) + (called_run or wait in ("two-sided", "closed", "edge")) > 4:
        raise Refusal("That is more than four sets.", "A hand with four triplets wins on a pair or a triplet wait.")
    if wait == "triplet" and not any(not one.kan and one.closed != by_ron for one in triplets):
        kind = "an open one (--pon), as a triplet completed by ron counts as open" if by_ron else "a closed one"
        raise Refusal("A triplet wait needs the triplet that it completed.", f"List it as {kind}.")
    calls = sum(not triplet.closed for triplet in triplets) - by_ron
    return Shape(triplets, pair, wait, closed=not called_run and not calls, tsumo=tsumo)
