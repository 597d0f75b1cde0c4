"""A hand given as tiles. The `mahjong` library finds its sets and yaku; han, fu and payments are counted here."""

import re
from collections import Counter

from mahjong.constants import EAST
from mahjong.hand_calculating.fu import FuDetail
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, HandConstants, OptionalRules
from mahjong.hand_calculating.hand_response import HandResponse
from mahjong.meld import Meld
from mahjong.utils import plus_dora
from msgspec import Struct, field

from ledger.refusal import Refusal
from ledger.rules import Rules
from ledger.scoring import fu
from ledger.scoring.claims import NO_RIICHI, Claims, complete, count_han, read_claims, words_of
from ledger.scoring.reading import Reading, Situation
from ledger.scoring.yaku import DORA, OPENNESS, known_as
from ledger.words import quoted

_SUITS = "mpsz"
_NORTH = 30
_EXAMPLE = "Write the concealed tiles, + and the winning tile, then any melds: 123p33678s11z+1z,chi:567p."
_UNSEEN = {
    "riichi",
    "double-riichi",
    "ippatsu",
    "tsumo",
    "rinshan",
    "chankan",
    "haitei",
    "houtei",
    "tenhou",
    "chiihou",
    "renhou",
}
_MELDS = {"chi": Meld.CHI, "pon": Meld.PON, "kan": Meld.KAN, "ankan": Meld.KAN}
_WAITS: dict[str, fu.Wait] = {"kanchan": "closed", "penchan": "edge", "pair_wait": "pair"}

# The library's yaku whose class names are not among our spellings.
_LIBRARY_NAMES = {
    "DaburuKokushiMusou": "kokushi-13",
    "DaburuChuurenPoutou": "junsei-chuuren",
    **{
        f"{kind}Wind{wind}": f"{kind.lower()}-wind"
        for kind in ("Seat", "Round")
        for wind in ("East", "South", "West", "North")
    },
}


class _Hand(Struct):
    """Tiles by the library's numbers: four in a row for each of the 34 kinds."""

    tiles: list[int] = field(default_factory=list)
    melds: list[Meld] = field(default_factory=list)
    indicators: dict[str, list[int]] = field(default_factory=dict)
    seen: Counter[int] = field(default_factory=Counter)
    red: int = 0

    def take(self, text: str, rules: Rules, held: bool = True) -> list[int]:
        """Numbers each copy of a tile in turn. Indicators are seen, but not held."""
        if not re.fullmatch(r"([0-9]+[mps]|[1-7]+z)+", text):
            raise Refusal(
                f"{quoted(text)} is not tiles.", "Write digits and then their suit: m, p, s, or z for 1z to 7z."
            )
        taken = []
        for digits, suit in re.findall(r"([0-9]+)(.)", text):
            for digit in digits:
                rank = int(digit) or 5
                kind = _SUITS.index(suit) * 9 + rank - 1
                if rules.seats == 3 and 0 < kind < 8:
                    raise Refusal(f"A three-player set has no {rank}m.", "Check the tiles and the rules.")
                if self.seen[kind] == 4:
                    raise Refusal(f"That makes a fifth {rank}{suit}.", "There are four of each, indicators included.")
                taken.append(kind * 4 + self.seen[kind])
                self.seen[kind] += 1
                self.red += held and digit == "0"
        self.tiles += taken if held else []
        return taken


def read_tiles(value: str, situation: Situation, rules: Rules) -> Reading:
    hand, winning, claims = _lay_out(value, situation, rules)
    closed = not any(meld.opened for meld in hand.melds)
    _check_claims(claims, hand, closed)
    for name, key in (("dora", "ind"), ("ura", "ura")):
        shown = hand.indicators.get(key, [])
        kita = [_NORTH * 4] * claims.counts["kita"]
        claims.counts[name] += sum(
            plus_dora(tile, shown, is_three_player=rules.seats == 3) for tile in hand.tiles + kita
        )
    claims.counts["aka"] += hand.red
    if "ura" in hand.indicators and not situation.riichi:
        raise Refusal("The hand shows ura indicators, but the winner declared no riichi.", NO_RIICHI)
    complete(claims, closed, situation, rules)

    found = _best_reading(hand, winning, situation, rules)
    for yaku in found.yaku or ():
        kind = type(yaku).__name__
        if (usual := _LIBRARY_NAMES.get(kind) or known_as(kind)) not in (None, "haitei", "houtei", *DORA):
            claims.counts[str(usual)] = 1
    parts = _fu_parts(found.fu_details or [], claims, closed, situation, rules)
    return count_han(claims, closed, rules, fu.total(parts), parts)


def _lay_out(value: str, situation: Situation, rules: Rules) -> tuple[_Hand, int, Claims]:
    first, *rest = words_of(value)
    concealed, plus, last = first.partition("+")
    if not plus:
        raise Refusal("The tiles do not say which one won.", _EXAMPLE)
    hand, others = _Hand(), []
    hand.take(concealed, rules)
    winning = hand.take(last, rules)
    if len(winning) != 1:
        raise Refusal(f"One tile wins, not {len(winning)}.", _EXAMPLE)
    for word in rest:
        key, _, text = word.partition(":")
        if key in _MELDS:
            hand.melds.append(_meld(key, text, hand.take(text, rules), rules))
        elif key in ("ind", "ura") and text and not text.isdigit():
            hand.indicators.setdefault(key, []).extend(hand.take(text, rules, held=False))
        else:
            others.append(word)
    count = len(hand.tiles) - sum(len(meld.tiles) - 3 for meld in hand.melds)
    if count != 14:
        raise Refusal(f"The hand has {count} tiles, not 14.", "Count the winning tile once, and each meld as three.")
    return hand, winning[0], read_claims(others, situation)


def _meld(key: str, text: str, tiles: list[int], rules: Rules) -> Meld:
    kinds = sorted(tile // 4 for tile in tiles)
    low = kinds[0]
    if key == "chi" and rules.seats == 3:
        raise Refusal("Three-player games have no chi.", "Put the run among the concealed tiles.")
    if key == "chi" and not (kinds == [low, low + 1, low + 2] and low < EAST and low % 9 < 7):
        raise Refusal(f"chi:{text} is not a run.", "A chi is three in a row of one suit.")
    if key != "chi" and kinds != [low] * (3 if key == "pon" else 4):
        raise Refusal(f"{key}:{text} is not {'three' if key == 'pon' else 'four'} of a kind.", "Write out each tile.")
    return Meld(_MELDS[key], sorted(tiles), opened=key != "ankan")


def _check_claims(claims: Claims, hand: _Hand, closed: bool) -> None:
    shown = [name for name in claims.counts if name not in (*_UNSEEN, *DORA, *OPENNESS)]
    if shown or claims.fu or claims.limit:
        raise Refusal(f"The tiles decide {shown[0] if shown else 'the fu and the limit'}.", "Leave that out.")
    if closed and "open" in claims:
        raise Refusal("The hand is said to be open, but has no open meld.", "Add it, as in chi:567p or pon:555z.")
    for name, shows in (("dora", "ind" in hand.indicators), ("ura", "ura" in hand.indicators), ("aka", hand.red)):
        if name in claims and shows:
            raise Refusal(f"The {name} is given both as tiles and as a count.", "Give one or the other.")
    if hand.seen[_NORTH] + claims.counts["kita"] > 4:
        raise Refusal("With the kita, that makes a fifth 4z.", "There are four of each, indicators included.")
    if "rinshan" in claims and "kita" not in claims and not any(len(meld.tiles) == 4 for meld in hand.melds):
        raise Refusal("Rinshan follows a kan, and the hand has none.", "Add it, as in ankan:1111s.")
    if hand.melds and (first := {"tenhou", "chiihou", "renhou"} & set(claims.yaku)):
        raise Refusal(f"A hand with a meld cannot have {first.pop()}.", "Leave it out.")


def _best_reading(hand: _Hand, winning: int, situation: Situation, rules: Rules) -> HandResponse:
    """The sets that pay most.

    Dora and the yaku that tiles cannot show add the same han to every reading. The library is always told of one
    such yaku, so that it also divides a hand whose only yaku it does not know of.
    """
    config = HandConfig(
        is_tsumo=situation.tsumo,
        is_haitei=situation.tsumo,
        is_houtei=not situation.tsumo,
        player_wind=EAST + situation.seat,
        round_wind=EAST + situation.round,
        options=OptionalRules(
            has_open_tanyao=True,
            has_aka_dora=False,
            has_double_yakuman=rules.double_yakuman,
            kazoe_limit=HandConstants.KAZOE_LIMITED if rules.kazoe else HandConstants.KAZOE_SANBAIMAN,
            kiriage=rules.kiriage,
            is_three_player=rules.seats == 3,
        ),
    )
    found = HandCalculator.estimate_hand_value(hand.tiles, winning, hand.melds, config=config)
    if found.error:
        raise Refusal("The tiles make no complete hand.", "A win is four sets and a pair, seven pairs, or kokushi.")
    return found


def _fu_parts(details: list[FuDetail], claims: Claims, closed: bool, situation: Situation, rules: Rules) -> fu.Parts:
    if "chiitoitsu" in claims:
        return fu.SEVEN_PAIRS
    reasons = [detail["reason"] for detail in details]
    triplets = [
        fu.Triplet(closed=reason.startswith("closed"), terminal="terminal" in reason, kan=reason.endswith("kan"))
        for reason in reasons
        if reason.endswith(("_pon", "_kan"))
    ]
    pair: fu.Pair = (
        "double-wind" if "double_valued_pair" in reasons else "value" if "valued_pair" in reasons else "plain"
    )
    wait: fu.Wait = next((_WAITS[reason] for reason in reasons if reason in _WAITS), "two-sided")
    return fu.parts_of(fu.Shape(triplets, pair, wait, closed, situation.tsumo), rules)
