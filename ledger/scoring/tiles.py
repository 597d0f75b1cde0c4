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

from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.core.words import quoted
from ledger.scoring import fu
from ledger.scoring.claims import Claims, complete_claims, count_han, read_claims, refuse_without_riichi
from ledger.scoring.forms import Tiles
from ledger.scoring.reading import WINDS, Reading, Situation
from ledger.scoring.rules import Rules
from ledger.scoring.yaku import DORA, OPENNESS, RON_ONLY, TSUMO_ONLY, usual_name, yaku_name

_SUITS = "mpsz"
_NORTH = 30
_MOST_RED = 2  # of a suit, as in the sets with four red fives
_EXAMPLE = _("Write the concealed tiles, + and the winning tile, then any melds: 123p33678s11z+1z,chi:567p.")
_FOUR_OF_EACH = _("There are four of each, indicators included.")
_UNSEEN = {"riichi", "double-riichi", "ippatsu", *TSUMO_ONLY, *RON_ONLY}  # the yaku that tiles cannot show
_MELDS = {"chi": Meld.CHI, "pon": Meld.PON, "kan": Meld.KAN, "ankan": Meld.KAN}
_WAITS: dict[str, fu.Wait] = {"kanchan": "closed", "penchan": "edge", "pair_wait": "pair"}

# The library's yaku whose class names are not among our spellings.
_LIBRARY_NAMES = {
    "DaburuKokushiMusou": "kokushi-13",
    "DaburuChuurenPoutou": "junsei-chuuren",
    **{f"SeatWind{wind}": "seat-wind" for wind in WINDS},
    **{f"RoundWind{wind}": "round-wind" for wind in WINDS},
}


class _Hand(Struct):
    """Tiles by the library's numbers: four in a row for each of the 34 kinds."""

    tiles: list[int] = field(default_factory=list)
    melds: list[Meld] = field(default_factory=list)
    indicators: dict[str, list[int]] = field(default_factory=dict)
    seen: Counter[int] = field(default_factory=Counter)
    red: Counter[str] = field(default_factory=Counter)  # by suit

    def see(self, text: str, rules: Rules) -> list[int]:
        """Read tiles, and number each copy of a tile in turn."""
        if not re.fullmatch(r"([0-9]+[mps]|[1-7]+z)+", text):
            advice = _("Write digits and then their suit: m, p, s, or z for 1z to 7z.")
            raise Refusal(_("{text} is not tiles.", text=quoted(text)), advice)
        tiles = []
        for digits, suit in re.findall(r"([0-9]+)(.)", text):
            for digit in digits:
                rank = int(digit) or 5
                kind = _SUITS.index(suit) * 9 + rank - 1
                if rules.seats == 3 and 0 < kind < 8:
                    cause = _("A three-player set has no {tile}.", tile=f"{rank}{suit}")
                    raise Refusal(cause, _("Check the tiles and the rules."))
                if self.seen[kind] == 4:
                    raise Refusal(_("That makes a fifth {tile}.", tile=f"{rank}{suit}"), _FOUR_OF_EACH)
                tiles.append(kind * 4 + self.seen[kind])
                self.seen[kind] += 1
        return tiles

    def take(self, text: str, rules: Rules) -> list[int]:
        """Read tiles and add them to the hand, unlike indicators, which are only seen."""
        tiles = self.see(text, rules)
        self.tiles += tiles
        for digits, suit in re.findall(r"([0-9]+)(.)", text):
            self.red[suit] += digits.count("0")
        return tiles


def read_tiles(tiles: Tiles, situation: Situation, rules: Rules) -> Reading:
    hand, winning, claims = _lay_out(tiles, situation, rules)
    closed = not any(meld.opened for meld in hand.melds)
    _check_claims(claims, hand, closed)
    _check_red_fives(claims, hand, rules)
    _add_dora(claims, hand, rules)
    if "ura" in hand.indicators and not situation.riichi:
        raise refuse_without_riichi(_("The hand shows ura indicators, but the winner declared no riichi."))
    complete_claims(claims, closed, situation, rules)

    response = _best_reading(hand, winning, situation, rules)
    for yaku in response.yaku or ():
        kind = type(yaku).__name__
        name = _LIBRARY_NAMES.get(kind) or usual_name(kind)
        if name and name not in ("haitei", "houtei", *DORA):
            claims.counts[name] = 1
    parts = _fu_parts(response.fu_details or [], claims, closed, situation, rules)
    return count_han(claims, closed, rules, fu.total(parts), parts)


def _lay_out(tiles: Tiles, situation: Situation, rules: Rules) -> tuple[_Hand, int, Claims]:
    concealed, plus, last = tiles.hand.partition("+")
    if not plus:
        raise Refusal(_("The tiles do not say which one won."), _EXAMPLE)
    hand, others = _Hand(), []
    hand.take(concealed, rules)
    winning = hand.take(last, rules)
    if len(winning) != 1:
        raise Refusal(_("One tile wins, not {count}.", count=len(winning)), _EXAMPLE)
    for word in tiles.words:
        key, _colon, text = word.partition(":")
        if key in _MELDS:
            hand.melds.append(_meld(key, text, hand.take(text, rules), rules))
        elif key in ("ind", "ura") and text and not text.isdigit():
            hand.indicators.setdefault(key, []).extend(hand.see(text, rules))
        else:
            others.append(word)
    count = len(hand.tiles) - sum(len(meld.tiles) - 3 for meld in hand.melds)
    if count != 14:
        advice = _("Count the winning tile once, and each meld as three.")
        raise Refusal(_("The hand has {count} tiles, not 14.", count=count), advice)
    return hand, winning[0], read_claims(others, situation)


def _meld(key: str, text: str, tiles: list[int], rules: Rules) -> Meld:
    kinds = sorted(tile // 4 for tile in tiles)
    low, meld = kinds[0], f"{key}:{text}"
    if key == "chi" and rules.seats == 3:
        raise Refusal(_("Three-player games have no chi."), _("Put the run among the concealed tiles."))
    if key == "chi" and not (kinds == [low, low + 1, low + 2] and low < EAST and low % 9 < 7):
        raise Refusal(_("{meld} is not a run.", meld=meld), _("A chi is three in a row of one suit."))
    if key == "pon" and kinds != [low] * 3:
        raise Refusal(_("{meld} is not three of a kind.", meld=meld), _("Write out each tile."))
    if key in ("kan", "ankan") and kinds != [low] * 4:
        raise Refusal(_("{meld} is not four of a kind.", meld=meld), _("Write out each tile."))
    return Meld(_MELDS[key], sorted(tiles), opened=key != "ankan")


def _check_claims(claims: Claims, hand: _Hand, closed: bool) -> None:
    for name in claims.counts:
        if name not in (*_UNSEEN, *DORA, *OPENNESS):
            raise Refusal(_("The tiles decide {yaku}.", yaku=yaku_name(name)), _("Leave that out."))
    if claims.fu or claims.limit:
        raise Refusal(_("The tiles decide the fu and the limit."), _("Leave that out."))
    if closed and "open" in claims:
        advice = _("Add it, as in chi:567p or pon:555z.")
        raise Refusal(_("The hand is said to be open, but has no open meld."), advice)
    as_tiles = {"dora": "ind" in hand.indicators, "ura": "ura" in hand.indicators, "aka": hand.red.total() > 0}
    for name, shown in as_tiles.items():
        if name in claims and shown:
            cause = _("The {dora} is given both as tiles and as a count.", dora=yaku_name(name))
            raise Refusal(cause, _("Give one or the other."))
    if hand.seen[_NORTH] + claims.counts["kita"] > 4:
        raise Refusal(_("With the kita, that makes a fifth 4z."), _FOUR_OF_EACH)
    has_kan = any(len(meld.tiles) == 4 for meld in hand.melds)
    if "rinshan" in claims and "kita" not in claims and not has_kan:
        raise Refusal(_("Rinshan follows a kan, and the hand has none."), _("Add it, as in ankan:1111s."))
    for name in ("tenhou", "chiihou", "renhou"):
        if name in claims and hand.melds:
            raise Refusal(_("A hand with a meld cannot have {yaku}.", yaku=yaku_name(name)), _("Leave it out."))


def _check_red_fives(claims: Claims, hand: _Hand, rules: Rules) -> None:
    """Refuse more red fives than a set has, and all four fives of a suit with none."""
    for index, suit in enumerate(_SUITS[:3]):
        if hand.red[suit] > _MOST_RED:
            cause = _("No set has more than two red {tile}.", tile=f"5{suit}")
            raise Refusal(cause, _("Check the tiles, or write them as fives and count the red ones, as in aka3."))
        fives = sum(tile // 4 == index * 9 + 4 for tile in hand.tiles)
        if fives == 4 and rules.red_fives and not hand.red[suit] and "aka" not in claims.counts:
            cause = _("The hand has all four {tile}, and by these rules one of them is red.", tile=f"5{suit}")
            raise Refusal(cause, _("Write that one as {tile}, or add aka0 if your set has none.", tile=f"0{suit}"))


def _add_dora(claims: Claims, hand: _Hand, rules: Rules) -> None:
    kita = [_NORTH * 4] * claims.counts["kita"]
    for name, key in (("dora", "ind"), ("ura", "ura")):
        indicators = hand.indicators.get(key, [])
        for tile in hand.tiles + kita:
            claims.counts[name] += plus_dora(tile, indicators, is_three_player=rules.seats == 3)
    claims.counts["aka"] += hand.red.total()


def _best_reading(hand: _Hand, winning: int, situation: Situation, rules: Rules) -> HandResponse:
    """Divide the hand into the sets that pay most.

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
    response = HandCalculator.estimate_hand_value(hand.tiles, winning, hand.melds, config=config)
    if response.error:
        advice = _("A win is four sets and a pair, seven pairs, or kokushi.")
        raise Refusal(_("The tiles make no complete hand."), advice)
    return response


def _fu_parts(details: list[FuDetail], claims: Claims, closed: bool, situation: Situation, rules: Rules) -> fu.Parts:
    if "chiitoitsu" in claims:
        return fu.SEVEN_PAIRS
    reasons = [detail["reason"] for detail in details]
    triplets = [
        fu.Triplet(closed=reason.startswith("closed"), terminal="terminal" in reason, kan=reason.endswith("kan"))
        for reason in reasons
        if reason.endswith(("_pon", "_kan"))
    ]
    pair: fu.Pair = "plain"
    if "double_valued_pair" in reasons:
        pair = "double-wind"
    elif "valued_pair" in reasons:
        pair = "value"
    wait: fu.Wait = next((_WAITS[reason] for reason in reasons if reason in _WAITS), "two-sided")
    return fu.parts_of(fu.Shape(triplets, pair, wait, closed, situation.tsumo), rules)
