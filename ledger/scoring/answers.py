"""What a winner answers about their sets: the yaku that it proves, those that it rules out, and the fu."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.scoring import fu
from ledger.scoring.claims import Claims
from ledger.scoring.reading import Situation
from ledger.scoring.rules import Rules
from ledger.scoring.yaku import yaku_name

_RUNS = {"sanshoku": 3, "ittsu": 3, "iipeikou": 2, "chanta": 1, "junchan": 1}  # that each yaku has at least


class Answers(Struct, frozen=True, forbid_unknown_fields=True):
    """Each is None unless it was asked."""

    wait: fu.Wait | None = None
    pair: fu.Pair | None = None
    triplets: Annotated[list[fu.Triplet], Meta(max_length=4)] | None = None


def may_be_shousangen(claims: Claims) -> bool:
    """Say whether a pair of dragons would add a yaku that is not claimed."""
    return claims.dragons == 2 and "shousangen" not in claims and not claims.has_yakuman


def proved_yaku(answers: Answers, claims: Claims, situation: Situation) -> list[str]:
    """Return the yaku that the answers add to the claims. A winner who overlooked one would be paid too little."""
    _check_wait_and_pair(answers, claims, situation)
    closed, proved = "open" not in claims, {"shousangen": claims.dragons == 2 and answers.pair == "dragon"}
    concealed = 0
    if (triplets := answers.triplets) is not None:
        _check_triplets(triplets, claims, situation)
        concealed, kans = sum(triplet.closed for triplet in triplets), sum(triplet.kan for triplet in triplets)
        proved |= {
            "suukantsu": kans == 4,
            "sankantsu": kans == 3,
            "toitoi": len(triplets) == 4,
            "honroutou": sum(triplet.terminal for triplet in triplets) == 4 and answers.pair != "plain",
            "pinfu": closed and not triplets and answers.pair == "plain" and answers.wait == "two-sided",
        }
    elif closed and "toitoi" in claims and answers.wait:
        concealed = 4 if situation.tsumo or answers.wait == "pair" else 3
    proved |= {"sanankou": concealed == 3, "suuankou-tanki" if answers.wait == "pair" else "suuankou": concealed == 4}
    return [name for name, holds in proved.items() if holds and name not in claims]


def fu_parts(answers: Answers, claims: Claims, situation: Situation, rules: Rules) -> fu.Parts:
    """Return the parts of the fu, or none unless all was asked."""
    if answers.triplets is None or not answers.pair or not answers.wait:
        return ()
    closed = "open" not in claims
    shape = fu.shape_from_answers(answers.triplets, answers.pair, answers.wait, called_run=False, tsumo=situation.tsumo)
    if closed and not shape.closed:
        raise Refusal(_("A closed hand has no called triplet."), _("Check the triplets, or say that it was open."))
    if not closed and shape.closed and len(answers.triplets) == 4:
        raise Refusal(_("An open hand has a called set."), _("Check the triplets, or say that it was closed."))
    return fu.parts_of(replace(shape, closed=closed), rules)


def _check_wait_and_pair(answers: Answers, claims: Claims, situation: Situation) -> None:
    in_a_run, of_honours = answers.wait in ("two-sided", "closed", "edge"), answers.pair not in (None, "plain")
    both_winds = situation.seat == situation.round
    winds_left = 2 - sum(name in claims for name in ("seat-wind", "round-wind")) * (2 if both_winds else 1)
    if answers.pair in ("value", "double-wind") and winds_left < 1:
        raise Refusal(_("No wind is left for that pair beside those triplets."), _("Check the answers."))
    _refuse_any(
        claims,
        {
            "toitoi": in_a_run,
            "chankan": answers.wait in ("pair", "triplet"),
            "tanyao": of_honours or answers.wait == "edge",
            "junchan": of_honours,
            "chinitsu": of_honours,
            "shousangen": answers.pair not in (None, "dragon"),
        },
    )


def _check_triplets(triplets: list[fu.Triplet], claims: Claims, situation: Situation) -> None:
    winds = sum(name in claims for name in ("seat-wind", "round-wind"))
    unnamed = claims.counts["yakuhai"]
    if situation.seat == situation.round:  # one triplet is both winds
        winds, unnamed = min(winds, 1), unnamed - (unnamed > 1 and not winds)
    terminals = sum(triplet.terminal for triplet in triplets)
    if terminals < claims.dragons + winds + unnamed:
        raise Refusal(_("The yaku have more triplets of honours than that."), _("Count those among the triplets too."))
    has_simples = terminals < len(triplets)
    _refuse_any(claims, {name: len(triplets) + runs > 4 for name, runs in _RUNS.items()})
    _refuse_any(
        claims,
        {
            "ryanpeikou": bool(triplets),
            "toitoi": len(triplets) < 4,
            "sanshoku-doukou": len(triplets) < 3,
            "sanankou": sum(triplet.closed for triplet in triplets) < 3,
            "sankantsu": sum(triplet.kan for triplet in triplets) < 3,
            "tanyao": terminals > 0,
            "chanta": has_simples,
            "junchan": has_simples,
            "honroutou": has_simples,
        },
    )


def _refuse_any(claims: Claims, ruled_out: dict[str, bool]) -> None:
    for name, is_ruled_out in ruled_out.items():
        if is_ruled_out and name in claims:
            cause = _("A hand with those sets cannot have {yaku}.", yaku=yaku_name(name))
            raise Refusal(cause, _("Check the answers, or go back and take it out."))
