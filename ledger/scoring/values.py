"""A VALUE, in any of its forms, becomes a score."""

import re
from functools import lru_cache

from msgspec import Struct

from ledger.refusal import Refusal
from ledger.rules import Rules
from ledger.scoring import payments
from ledger.scoring.payments import Price, Share, Worth, price_of
from ledger.scoring.reading import Reading, Situation, occasion
from ledger.words import fold, listing, quoted

LONGEST_VALUE = 300
FORMS = "Give han and fu (3/30), a limit (mangan), the points called (3900, 1000/2000, 2000all), yaku or tiles."

LIMIT_NAMES = {
    **{limit: limit for limit in payments.LIMITS},
    **{"満貫": "mangan", "跳満": "haneman", "倍満": "baiman", "三倍満": "sanbaiman"},
}
_HAN, _FU = r"(?P<han>[0-9]{1,2})(?:han|翻|飜|ハン)", r"(?P<fu>[0-9]{1,3})(?:fu|符)"
_HAN_AND_FU = (r"(?P<han>[0-9]{1,2})/(?P<fu>[0-9]{1,3})", f"{_HAN}[,/]?(?:{_FU})?", f"{_FU}[,/]?{_HAN}")
_YAKUMAN = r"([1-9]|double|triple|ダブル|トリプル)?[-x倍]?(?:yakuman|役満)"
_MULTIPLES = {"double": 2, "ダブル": 2, "triple": 3, "トリプル": 3}
_POINTS = r"([0-9]{3,6}|[0-9]{1,3},[0-9]{3})"
_CALL = rf"{_POINTS}(?:[-/・]{_POINTS})?点?-?(all|オール|∀)?"

Readings = dict[tuple[str, str], Reading]  # by value and occasion


class Call(Struct, frozen=True):
    """Points as they were called. `dealer` differs from `each` only in a non-dealer's tsumo."""

    each: int
    dealer: int
    tsumo: bool


class Score(Struct, frozen=True):
    """What a win pays. Called points may be a `misfit` for the seat; they then have no known worth."""

    worth: Worth
    price: Price
    reading: Reading | None = None
    called: bool = False
    misfit: bool = False

    @property
    def liable_yakuman(self) -> int:
        """How many of the hand's yakuman someone can be liable for."""
        return self.reading.liable if self.reading else min(self.worth.yakuman, 1)


def score_of(value: str, situation: Situation, rules: Rules, known: Readings) -> Score:
    """Yaku and tiles are read only if `known` has no reading of them for this occasion."""
    dealer, tsumo = situation.seat == 0, situation.tsumo
    score = None if "+" in value else _plain_score(value, dealer, tsumo, rules)
    if score:
        return score
    reading = known.get((value, occasion(situation, rules))) or _read(value, situation, rules)
    worth = _read_worth(reading.han, reading.fu, reading.yakuman, reading.mangan, rules)
    return Score(worth, price_of(worth, dealer, tsumo, rules), reading)


def read_call(value: str) -> Call | None:
    match = re.fullmatch(_CALL, fold(value))
    if not match or (match[2] and match[3]):
        return None
    points = sorted(int(group.replace(",", "")) for group in match.groups()[:2] if group)
    return Call(points[0], points[-1], bool(match[2] or match[3]))


def worths_called(call: Call, dealer: bool, rules: Rules) -> list[Worth]:
    """Every han and fu that pays exactly this."""
    prices = _prices(dealer, call.tsumo, rules)
    return [worth for worth, price in prices if (price.each.points, price.dealer.points) == (call.each, call.dealer)]


def refuse_misfit(value: str, dealer: bool, rules: Rules) -> Refusal:
    """Says which calls come nearest to one that no hand pays."""
    call = read_call(value)
    assert call
    distances = {
        price.call(call.tsumo): abs(price.each.points - call.each) + abs(price.dealer.points - call.dealer)
        for _, price in _prices(dealer, call.tsumo, rules)
    }
    nearest = [called for called, distance in distances.items() if distance == min(distances.values())]
    seat, other = ("dealer", "non-dealer") if dealer else ("non-dealer", "dealer")
    hint = f"That is a {other}'s call: check who deals." if worths_called(call, not dealer, rules) else ""
    return Refusal(
        f"No {seat} {'tsumo' if call.tsumo else 'ron'} is worth {value}.",
        f"The nearest is {listing(nearest, 'or')}. {hint or 'Leave out honba and sticks: they are added for you.'}",
    )


@lru_cache(maxsize=64)
def _prices(dealer: bool, tsumo: bool, rules: Rules) -> list[tuple[Worth, Price]]:
    return [(worth, price_of(worth, dealer, tsumo, rules)) for worth in payments.every_worth(tsumo, rules)]


@lru_cache(maxsize=4096)
def _plain_score(value: str, dealer: bool, tsumo: bool, rules: Rules) -> Score | None:
    if worth := _plain_worth(fold(value), tsumo, rules):
        return Score(worth, price_of(worth, dealer, tsumo, rules))
    if call := read_call(value):
        return _called_score(call, dealer, tsumo, rules)
    if re.fullmatch(r"[-0-9/,. ]*(all|fu)?", fold(value)):
        raise Refusal(f"{quoted(value)} is not a hand's value.", FORMS)
    return None


def _plain_worth(text: str, tsumo: bool, rules: Rules) -> Worth | None:
    if text in LIMIT_NAMES:
        return payments.limit_worth(LIMIT_NAMES[text])
    if match := re.fullmatch(_YAKUMAN, text):
        count, most = _MULTIPLES.get(match[1]) or int(match[1] or 1), payments.most_yakuman(rules)
        if count > most:
            raise Refusal(
                f"These rules pay at most {most} yakuman for a hand.",
                f"Enter {most if most > 1 else ''}yakuman, or play with --set yakuman_stack=true.",
            )
        return payments.yakuman_worth(count)
    for pattern in _HAN_AND_FU:
        if match := re.fullmatch(pattern, text):
            han, fu = int(match["han"]), int(match["fu"] or 0)
            if refusal := payments.impossible(han, fu, tsumo):
                raise refusal
            return payments.worth_of(han, fu, rules)
    return None


def _called_score(call: Call, dealer: bool, tsumo: bool, rules: Rules) -> Score:
    if call.tsumo and not tsumo:
        raise Refusal("Those points are a tsumo's.", "A ron is called as one figure, such as 3900.")
    if tsumo and not call.tsumo:
        raise Refusal(
            f"{call.each} does not say what each player pays for the tsumo.",
            f"Call it as {'2000all' if dealer else '1000/2000'} is called, or give han and fu.",
        )
    worths = worths_called(call, dealer, rules)
    each, dealers = (Share(points, "as called") for points in (call.each, call.dealer))
    if not worths:
        return Score(Worth(0, "as called"), Price(each, dealers), called=True, misfit=True)
    worth = worths[-1] if not worths[-1].han else Worth(worths[0].base, "as called")
    return Score(worth, Price(each, dealers), called=True)


@lru_cache(maxsize=1024)
def _read_worth(han: int, fu: int, yakuman: int, mangan: bool, rules: Rules) -> Worth:
    if yakuman:
        return payments.yakuman_worth(yakuman)
    return payments.limit_worth("mangan", han) if mangan else payments.worth_of(han, fu, rules)


def _read(value: str, situation: Situation, rules: Rules) -> Reading:
    if len(value) > LONGEST_VALUE:
        raise Refusal(f"The value {quoted(value)} is too long.", f"Keep it to {LONGEST_VALUE} characters.")
    if re.match(r"[0-9]+[mpsz](?![a-z])", fold(value)):
        from ledger.scoring.tiles import read_tiles

        return read_tiles(value, situation, rules)
    from ledger.scoring.claims import read_yaku

    return read_yaku(value, situation, rules)
