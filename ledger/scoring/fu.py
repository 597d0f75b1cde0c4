"""Fu, added up from the parts of a hand."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.scoring.rules import Rules

Wait = Literal["two-sided", "closed", "edge", "pair", "triplet"]
Pair = Literal["plain", "value", "dragon", "seat-wind", "round-wind", "double-wind"]
Parts = tuple[tuple[str, int], ...]  # each under the name by which a reading stores it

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
        fu = 4 if self.terminal else 2
        if self.closed:
            fu *= 2
        if self.kan:
            fu *= 4
        return fu

    @property
    def part(self) -> str:
        """The name under which a reading stores this triplet's fu."""
        openness = "closed" if self.closed else "open"
        kind = "kan" if self.kan else "triplet"
        tiles = "terminals or honours" if self.terminal else "simples"
        return f"{openness} {kind} of {tiles}"


class Shape(Struct, frozen=True):
    """All that matters to fu in four sets and a pair."""

    triplets: Sequence[Triplet]
    pair: Pair
    wait: Wait
    closed: bool
    tsumo: bool


def parts_of(shape: Shape, rules: Rules) -> Parts:
    extras = [(triplet.part, triplet.fu) for triplet in shape.triplets]
    if shape.pair == "double-wind":
        extras.append(("double-wind pair", rules.double_wind_fu))
    elif shape.pair != "plain":
        extras.append((f"{shape.pair} pair", 2))
    if shape.wait in ("closed", "edge", "pair"):
        extras.append((f"{shape.wait} wait", 2))

    parts = [("winning", 20)]
    if shape.tsumo and shape.closed and not extras:
        parts.append(("tsumo with pinfu", 0))
    elif shape.tsumo:
        parts.append(("tsumo", 2))
    elif shape.closed:
        parts.append(("ron with a closed hand", 10))
    elif not extras:
        parts.append(("an open hand is at least 30", 10))
    return (*parts, *extras)


def unrounded(parts: Parts) -> int:
    return sum(fu for _part, fu in parts)


def total(parts: Parts) -> int:
    """Add up the fu and round them up. They are rounded nowhere else."""
    if parts == SEVEN_PAIRS:
        return 25
    return -(-unrounded(parts) // 10) * 10


def shape_from_answers(triplets: Sequence[Triplet], pair: Pair, wait: Wait, called_run: bool, tsumo: bool) -> Shape:
    """Return the shape that a player describes. After a ron on a triplet wait, one open triplet may have won."""
    sets = len(triplets)
    if called_run or wait in ("two-sided", "closed", "edge"):
        sets += 1
    if sets > 4:
        advice = _("A hand with four triplets wins on a pair or a triplet wait.")
        raise Refusal(_("That is more than four sets."), advice)
    calls = sum(not triplet.closed for triplet in triplets)
    if wait == "triplet":
        if not any(not triplet.kan and triplet.closed == tsumo for triplet in triplets):
            advice = _("List it as a closed one.")
            if not tsumo:
                advice = _("List it as an open one, as a triplet completed by ron counts as open.")
            raise Refusal(_("A triplet wait needs the triplet that it completed."), advice)
        if not tsumo:
            calls -= 1
    return Shape(triplets, pair, wait, closed=not called_run and not calls, tsumo=tsumo)
