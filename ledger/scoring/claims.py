"""A hand given as a list of yaku, and the counting of han that it shares with a hand given as tiles."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from msgspec import Struct, field

from ledger.refusal import Refusal
from ledger.rules import FU, Rules
from ledger.scoring import payments
from ledger.scoring.fu import Parts
from ledger.scoring.reading import WINDS, Reading, Situation
from ledger.scoring.values import FORMS, LIMIT_NAMES
from ledger.scoring.yaku import CLASHES, DORA, HONOURS, LIABLE, NAMES, WIND_TRIPLETS, YAKU, known_as
from ledger.words import fold, near, quoted

NO_RIICHI = "If they did, enter it first, or add --riichi."

# The fewest fu that a yaku's triplets bring.
_TRIPLET_FU = {"toitoi": 8, "sanankou": 12, "sankantsu": 24, "honroutou": 16, "shousangen": 10, "sanshoku-doukou": 6}
_THREE_SETS = {"sanshoku", "ittsu", "sanshoku-doukou"}


class Claims(Struct):
    """What a player said of their hand: yaku and dora by their usual names, each with its count."""

    counts: Counter[str] = field(default_factory=Counter)
    fu: int = 0
    limit: str = ""

    def __contains__(self, name: str) -> bool:
        return self.counts[name] > 0

    @property
    def yaku(self) -> list[str]:
        return [name for name in YAKU if name in self]


def words_of(value: str) -> list[str]:
    return [word.strip() for word in re.split("[,、]", fold(value)) if word.strip()]


def read_claims(words: Iterable[str], situation: Situation) -> Claims:
    claims = Claims()
    for word in words:
        if match := re.fullmatch(r"([0-9]{1,3})(?:fu|符)", word):
            if claims.fu:
                raise Refusal("The fu is given twice.", "Give it once.")
            claims.fu = int(match[1])
        elif word in LIMIT_NAMES:
            claims.limit = LIMIT_NAMES[word]
        else:
            _claim(claims, word, situation)
    return claims


def implied(value: str) -> tuple[bool, bool]:
    """Whether a value speaks of riichi and of tsumo, for when there is no game to know them from."""
    names = {known_as(word) for word in words_of(value)}
    return bool(names & {"riichi", "double-riichi"}), bool(names & {"tsumo", "haitei", "rinshan", "tenhou", "chiihou"})


def read_yaku(value: str, situation: Situation, rules: Rules) -> Reading:
    claims = read_claims(words_of(value), situation)
    closed = "open" not in claims
    complete(claims, closed, situation, rules)
    _check_honours(claims, situation)
    reading = count_han(claims, closed, rules)
    if not reading.yakuman and not reading.mangan:
        reading = _with_fu(reading, claims, closed, situation, rules)
    if claims.limit and not reading.mangan and payments.worth_of(reading.han, reading.fu, rules).limit != claims.limit:
        raise Refusal(f"These yaku do not make a {claims.limit}.", "List them all, or give the limit alone.")
    return reading


def complete(claims: Claims, closed: bool, situation: Situation, rules: Rules) -> None:
    """Adds the yaku that the game knows of, and refuses those that cannot be."""
    for name in ("riichi", "double-riichi", "ippatsu", "ura"):
        if name in claims and not situation.riichi:
            raise Refusal(f"The hand claims {name}, but the winner declared no riichi.", NO_RIICHI)
    if situation.riichi:
        claims.counts["riichi"] = int("double-riichi" not in claims)
    if situation.tsumo and closed:
        claims.counts["tsumo"] = 1
    if not closed and "closed" in claims:
        raise Refusal("The hand is said to be both open and closed.", "Say which it was.")
    if "kita" in claims and rules.seats != 3:
        raise Refusal("Only three-player games have kita.", "Leave it out, or choose three-player rules.")
    for name in claims.yaku:
        _check_yaku(name, closed, situation)
    for one, other in combinations(claims.yaku, 2):
        needs_kan = "rinshan" in (one, other)
        no_kan = rules.seats == 4 and {one, other} & {"pinfu", "chiitoitsu", "ryanpeikou"}
        if frozenset((one, other)) in CLASHES or (needs_kan and no_kan):
            raise Refusal(f"No hand has both {one} and {other}.", "Leave one of them out.")


def count_han(claims: Claims, closed: bool, rules: Rules, fu: int = 0, parts: Parts = ()) -> Reading:
    """What the claims come to under these rules. One that the rules do not count is listed with no han."""
    if sizes := {n: YAKU[n].closed if rules.double_yakuman else 1 for n in claims.yaku if YAKU[n].yakuman}:
        if not rules.yakuman_stack:
            best = max(sizes, key=lambda name: (sizes[name], name in LIABLE))
            sizes = {name: size * (name == best) for name, size in sizes.items()}
        liable = sum(sizes.get(name, 0) for name in LIABLE)
        return Reading(tuple(sizes.items()), yakuman=sum(sizes.values()), liable=liable)

    counts = {
        "ippatsu": rules.ippatsu_ura,
        "ura": rules.ippatsu_ura,
        "aka": rules.red_fives,
        "tanyao": closed or rules.open_tanyao,
        "renhou": False,
    }
    each = {name: YAKU[name].closed if closed else YAKU[name].open for name in claims.yaku}
    each |= {name: 1 for name in DORA if name in claims}
    han = {name: claims.counts[name] * worth * counts.get(name, True) for name, worth in each.items()}
    has_yaku = any(han[name] for name in claims.yaku)
    if "renhou" in claims and rules.renhou == "mangan" and (not has_yaku or sum(han.values()) <= 5):
        return Reading((("renhou", 5),), han=5, mangan=True)
    if not has_yaku:
        uncounted = f" These rules do not count {' or '.join(claims.yaku)} here." if claims.yaku else ""
        raise Refusal(
            f"The hand has no yaku.{uncounted}", "Dora alone do not win. Was there a riichi? Else it is a chombo."
        )
    return Reading(tuple(han.items()), sum(han.values()), fu, parts)


def _claim(claims: Claims, word: str, situation: Situation) -> None:
    name, count = known_as(word), 1
    if not name and (match := re.fullmatch(r"(\D+?)[:x]?([0-9]{1,2})|([0-9]{1,2})x?(\D+)", word)):
        name, count = known_as(match[1] or match[4]), int(match[2] or match[3])
    if not name:
        nearest = near(word, [*NAMES, *LIMIT_NAMES, "yakuman"])
        raise Refusal(f"{quoted(word)} is not a yaku or a value.", f"Did you mean {nearest[0]}?" if nearest else FORMS)
    names = [name]
    if name in WIND_TRIPLETS:
        wind = WINDS.index(name.title())
        names = [yaku for yaku, own in (("seat-wind", situation.seat), ("round-wind", situation.round)) if own == wind]
        if not names:
            raise Refusal(
                f"{name.title()} is no yaku for {WINDS[situation.seat]} in the {WINDS[situation.round]} round.",
                "Leave it out, or check the seat.",
            )
    for name in names:
        claims.counts[name] += count
        most = {"dora": 40, "ura": 40, "aka": 12, "kita": 4, "yakuhai": 4}.get(name, 1)
        if claims.counts[name] > most:
            raise Refusal(f"No hand has {name} {claims.counts[name]} times.", f"It counts {most} at most.")


def _check_yaku(name: str, closed: bool, situation: Situation) -> None:
    if not closed and not YAKU[name].open:
        raise Refusal(f"An open hand cannot have {name}.", "Leave it out, or check whether the hand was open.")
    if name in ("tsumo", "haitei", "rinshan", "tenhou", "chiihou") and not situation.tsumo:
        raise Refusal(f"A ron cannot have {name}.", "Leave it out, or enter the hand as a tsumo.")
    if name in ("houtei", "chankan", "renhou") and situation.tsumo:
        raise Refusal(f"A tsumo cannot have {name}.", "Leave it out, or enter the hand as a ron.")
    if name in ("tenhou", "chiihou", "renhou") and (name == "tenhou") != (situation.seat == 0):
        raise Refusal(f"Only {'the dealer' if name == 'tenhou' else 'a non-dealer'} has {name}.", "Check who deals.")


def _check_honours(claims: Claims, situation: Situation) -> None:
    """Listed yaku can contradict each other in ways that tiles cannot."""
    if any(YAKU[name].yakuman for name in claims.yaku):
        return
    dragons = sum(claims.counts[name] for name in ("haku", "hatsu", "chun"))
    if dragons == 3:
        raise Refusal("Triplets of all three dragons are daisangen.", "Enter daisangen.")
    if "shousangen" in claims and dragons + claims.counts["yakuhai"] < 2:
        raise Refusal("Shousangen comes with two dragon triplets.", "Add them, as in shousangen,haku,chun.")
    if "honroutou" in claims and not {"toitoi", "chiitoitsu"} & set(claims.yaku):
        raise Refusal("Honroutou comes with toitoi or chiitoitsu.", "Add the one that it was.")
    honours = sum(claims.counts[name] for name in HONOURS)
    if honours > 1 + (situation.seat == situation.round and not dragons) and (long := _THREE_SETS & set(claims.yaku)):
        raise Refusal(f"{long.pop().capitalize()} leaves room for one triplet of honours.", "Count the sets again.")


def _with_fu(reading: Reading, claims: Claims, closed: bool, situation: Situation, rules: Rules) -> Reading:
    """Takes the fu as given, or from the yaku, and asks for it only where it would change the payment."""
    if "chiitoitsu" in claims:
        possible = [25]
    elif "pinfu" in claims:
        possible = [20 if situation.tsumo else 30]
    else:
        least = max(2, *(_TRIPLET_FU.get(name, 0) for name in claims.yaku))
        possible = [fu for fu in FU if fu >= max(30, 20 + least + 10 * (closed and not situation.tsumo))]
    if claims.fu and claims.fu not in possible:
        expected = f"It has {'exactly' if len(possible) == 1 else 'at least'} {possible[0]}, in steps of 10."
        raise Refusal(f"This hand cannot have {claims.fu} fu.", f"{expected} Add `open` if it was open.")
    if claims.fu or len(possible) == 1 or reading.han >= 5:
        return Reading(reading.yaku, reading.han, claims.fu or (possible[0] if len(possible) == 1 else 0))
    limits = [payments.worth_of(reading.han, fu, rules).limit for fu in possible]
    house = any(cell.han == reading.han and cell.fu in possible for cell in rules.payments)
    if (all(limits) and not house) or (any(limits) and claims.limit == "mangan"):
        return Reading(reading.yaku, reading.han, mangan=True)
    raise Refusal(
        f"That is {reading.han} han, so the fu decides the payment.",
        f"Add it, as in ...,{possible[0]}fu. `tenbou fu` adds it up.",
    )
