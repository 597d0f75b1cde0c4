"""A hand given as a list of yaku."""

from ledger.core.language import _, joined, technical
from ledger.core.refusal import Refusal
from ledger.scoring.claims import Claims, complete_claims, count_han, read_claims
from ledger.scoring.forms import YakuList
from ledger.scoring.payments import LIMIT_NAMES, worth_of
from ledger.scoring.reading import Reading, Situation, wind_name
from ledger.scoring.rules import FU, Rules
from ledger.scoring.yaku import HONOURS, YAKU, yaku_name

# The fewest fu that a yaku's triplets bring.
_TRIPLET_FU = {"toitoi": 8, "sanankou": 12, "sankantsu": 24, "honroutou": 16, "shousangen": 10, "sanshoku-doukou": 6}
_THREE_SETS = ("sanshoku", "ittsu", "sanshoku-doukou")


def read_yaku(listed: YakuList, situation: Situation, rules: Rules) -> Reading:
    claims = read_claims(listed.words, situation)
    closed = "open" not in claims
    _count_both_winds(claims, situation)
    complete_claims(claims, closed, situation, rules)
    _check_honours(claims, situation)
    if closed and "toitoi" in claims and not claims.has_yakuman:
        _check_concealed_triplets(claims, situation)
    if "suuankou" in claims and rules.double_yakuman and not situation.tsumo:
        cause = _("A triplet that a ron completes is not concealed.")
        raise Refusal(cause, _("If the ron was on the pair, it is suuankou-tanki. Else it is toitoi and sanankou."))
    reading = count_han(claims, closed, rules)
    if not reading.yakuman and not reading.mangan:
        reading = _with_fu(reading, claims, _possible_fu(claims, closed, situation.tsumo), rules)
    if claims.limit and not reading.mangan and worth_of(reading.han, reading.fu, rules).limit != claims.limit:
        cause = _("These yaku do not make a {limit}.", limit=LIMIT_NAMES[claims.limit])
        raise Refusal(cause, _("List them all, or give the limit alone."))
    return reading


def _count_both_winds(claims: Claims, situation: Situation) -> None:
    """In the round of the winner's own wind, count its triplet for both."""
    if situation.seat == situation.round and ("seat-wind" in claims) != ("round-wind" in claims):
        if "yakuhai" in claims:
            cause = _("{wind} is both winds here, so yakuhai may be its second han.", wind=wind_name(situation.seat))
            raise Refusal(cause, _("Name each triplet."))
        claims.counts["seat-wind"] = claims.counts["round-wind"] = 1


def _check_concealed_triplets(claims: Claims, situation: Situation) -> None:
    """Refuse a closed toitoi that would be paid without them. One that does not say `closed` may be open."""
    if "sanankou" in claims and not situation.tsumo:
        return
    if "closed" in claims or any(YAKU[name].open != YAKU[name].closed for name in claims.yaku):
        cause = _("A closed toitoi is suuankou, or after a ron on a triplet, has sanankou too.")
        raise Refusal(cause, _("Add the one that it was, or the word 'open'."), field="wait")


def _check_honours(claims: Claims, situation: Situation) -> None:
    """Refuse listed yaku that contradict each other over honours, in ways that tiles cannot."""
    if claims.has_yakuman:
        return
    dragons = claims.dragons
    if dragons == 3:
        raise Refusal(
            _("Triplets of all three dragons are daisangen."),
            technical(_("Enter daisangen."), _("Pick it under Yakuman.")),
        )
    if "shousangen" in claims and dragons + claims.counts["yakuhai"] < 2:
        advice = technical(_("Add them, as in shousangen,haku,chun."), _("Add the two that it has."))
        raise Refusal(_("Shousangen comes with two dragon triplets."), advice)
    if "honroutou" in claims and "toitoi" not in claims and "chiitoitsu" not in claims:
        raise Refusal(_("Honroutou comes with toitoi or chiitoitsu."), _("Add the one that it was."))
    honours = sum(claims.counts[name] for name in HONOURS)
    double_wind = situation.seat == situation.round and not dragons
    most_from_one_triplet = 2 if double_wind else 1
    for name in _THREE_SETS:
        if name in claims and honours > most_from_one_triplet:
            cause = _("A hand with {yaku} has room for one triplet of honours.", yaku=yaku_name(name))
            raise Refusal(cause, _("Count the sets again."))


def _possible_fu(claims: Claims, closed: bool, tsumo: bool) -> list[int]:
    if "chiitoitsu" in claims:
        return [25]
    if "pinfu" in claims:
        return [20] if tsumo else [30]
    least = 20 + max(2, *(_TRIPLET_FU.get(name, 0) for name in claims.yaku))
    if closed and not tsumo:
        least += 10
    return [fu for fu in FU if fu >= max(30, least)]


def _with_fu(reading: Reading, claims: Claims, possible: list[int], rules: Rules) -> Reading:
    """Take the fu as given, or from the yaku, and ask for it only where it would change the payment."""
    if claims.fu and claims.fu not in possible:
        if len(possible) == 1:
            expected = _("It has exactly {fu}.", fu=possible[0])
        else:
            expected = _("It has at least {fu}, in steps of 10.", fu=possible[0])
        advice = joined(" ", [expected, _("If the hand was open, add the word 'open'.")])
        raise Refusal(_("This hand cannot have {fu} fu.", fu=claims.fu), advice)
    if claims.fu or len(possible) == 1:
        return Reading(reading.yaku, reading.han, claims.fu or possible[0])
    if reading.han >= 5:
        return Reading(reading.yaku, reading.han)
    limits = [worth_of(reading.han, fu, rules).limit for fu in possible]
    house = any(cell.han == reading.han and cell.fu in possible for cell in rules.payments)
    if (all(limits) and not house) or (any(limits) and claims.limit == "mangan"):
        return Reading(reading.yaku, reading.han, mangan=True)
    cause = _("That is {han} han, so the fu decides the payment.", han=reading.han)
    raise Refusal(cause, _("Add it, as in ...,{fu}fu.", fu=possible[0]), field="fu")
