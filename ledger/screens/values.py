"""Helping a winner to their hand's value: what can be picked, and what the picks come to."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from ledger.core.language import Wording, _, pgettext
from ledger.core.refusal import Refusal
from ledger.game.replay import Game
from ledger.game.substitutes import as_played
from ledger.scoring import fu
from ledger.scoring.calls import describe_value
from ledger.scoring.claims import Claims, read_claims
from ledger.scoring.forms import YakuList, parse_value
from ledger.scoring.offers import is_possible
from ledger.scoring.reading import Situation
from ledger.scoring.rules import Rules
from ledger.scoring.values import Score, score_of
from ledger.scoring.yaku import CLASHES, DORA, YAKU, yaku_name
from ledger.screens.parts import Within
from ledger.views import html
from ledger.views.scoring import working as scoring

_FROM_THE_GAME = ("riichi", "tsumo", "yakuhai")
_UNSEEN = ("double-riichi", "ippatsu", "haitei", "houtei", "rinshan", "chankan", "renhou", "tenhou", "chiihou")
_IN_PLAIN_WORDS = {
    "double-riichi": _("riichi on the first turn"),
    "ippatsu": _("won within a turn of riichi"),
    "pinfu": _("all runs, two-sided wait"),
    "tanyao": _("only 2s to 8s"),
    "iipeikou": _("the same run twice"),
    "haku": _("white dragons"),
    "hatsu": _("green dragons"),
    "chun": _("red dragons"),
    "seat-wind": _("three of your own wind"),
    "round-wind": _("three of the round's wind"),
    "haitei": _("the last draw"),
    "houtei": _("the last discard"),
    "rinshan": _("the draw after a kan"),
    "chankan": _("robbing a kan"),
    "chiitoitsu": pgettext("yaku", "seven pairs"),
    "sanshoku": _("one run in three suits"),
    "ittsu": _("1 to 9 in one suit"),
    "chanta": _("a 1, 9 or honour in each set"),
    "toitoi": _("all triplets"),
    "sanankou": _("three concealed triplets"),
    "sanshoku-doukou": _("one triplet in three suits"),
    "sankantsu": _("three kans"),
    "shousangen": _("little three dragons"),
    "honroutou": _("only 1s, 9s and honours"),
    "honitsu": _("half flush"),
    "junchan": _("a 1 or 9 in each set"),
    "ryanpeikou": _("two runs, each twice"),
    "chinitsu": _("full flush"),
    "renhou": _("ron before your first draw"),
    "tenhou": _("the dealer's first draw"),
    "chiihou": _("your first draw"),
    "kokushi": _("thirteen orphans"),
    "kokushi-13": _("thirteen orphans, on all 13"),
    "suuankou": _("four concealed triplets"),
    "suuankou-tanki": _("four concealed, pair wait"),
    "chuuren": _("nine gates"),
    "junsei-chuuren": _("nine gates, on all 9"),
    "daisangen": _("big three dragons"),
    "shousuushii": _("little four winds"),
    "daisuushii": _("big four winds"),
    "tsuuiisou": _("all honours"),
    "ryuuiisou": _("all green"),
    "chinroutou": _("only 1s and 9s"),
    "suukantsu": pgettext("yaku", "four kans"),
}


class Sets(Struct, frozen=True, forbid_unknown_fields=True):
    """The answers that give a hand's fu."""

    triplets: Annotated[list[fu.Triplet], Meta(max_length=4)]
    pair: fu.Pair
    wait: fu.Wait


class WinRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """A win in the hand being played, or `within` a correction of an earlier one."""

    game: int
    winner: str
    tsumo: bool
    riichi: bool
    within: Within | None = None
    value: Annotated[str, Meta(max_length=400)] = ""
    sets: Sets | None = None


def picks(game: Game, winning: WinRequest) -> dict[str, Any]:
    """Return the values, yaku and dora that the winner can pick, as far as the rules allow them."""
    situation, rules = _situation(game, winning), game.rules
    yaku = []
    for name, definition in YAKU.items():
        closed, opened = (is_possible(name, closed, situation, rules) for closed in (True, False))
        if (closed or opened) and name not in _FROM_THE_GAME:
            yaku.append(
                {
                    "name": name,
                    "label": yaku_name(name),
                    "note": _IN_PLAIN_WORDS[name],
                    "open": opened,
                    "yakuman": definition.yakuman,
                    "unseen": name in _UNSEEN,
                    "clashes": [other for other in YAKU if frozenset((name, other)) in CLASHES],
                }
            )
    return {
        "dealer": situation.seat == 0,
        "cells": [_cell(cell) for cell in scoring.grid(situation.seat == 0, situation.tsumo, rules)],
        "yaku": yaku,
        "dora": [
            {"value": name, "label": yaku_name(name)} for name in DORA if is_possible(name, True, situation, rules)
        ],
        "seats": rules.seats,
    }


def worth(game: Game, winning: WinRequest) -> dict[str, Any]:
    """Return the value's working, or else what to `ask`: whether the hand is `open`, or for its `fu`."""
    situation, rules, value = _situation(game, winning), game.rules, winning.value
    form, working = parse_value(value), []
    if isinstance(form, YakuList):
        claims = read_claims(form.words, situation)
        claimed = {"counts": dict(claims.counts), "fu": claims.fu}
        if "open" not in claims and "closed" not in claims and _openness_matters(value, situation, rules):
            return {"ask": "open", **claimed}
        if _needs_fu(value, situation, rules):
            if not winning.sets:
                return {"ask": "fu", **claimed}
            parts = _fu_parts(winning.sets, claims, situation, rules)
            value, working = f"{value},{fu.total(parts)}fu", [scoring.fu_sum(parts)]
    score = score_of(value, situation, rules, {})
    *reading, base_points = scoring.working(value, score, situation, rules)
    return {
        "value": value,
        "call": _spoken(score.price.call(situation.tsumo)),
        "liable": bool(score.liable_yakuman),
        "html": html.fragment([*reading, *working, base_points]),
    }


def _cell(cell: dict[str, Any]) -> dict[str, Any]:
    value, name = cell["value"], describe_value(cell["value"])
    if cell["fu"]:
        name = _("{han} han {fu} fu", han=cell["han"], fu=cell["fu"])
    elif value[0].isdigit():
        name = _("{count} × yakuman", count=value[0])
    return cell | {"name": name, "call": cell["call"] and _spoken(cell["call"])}


def _spoken(call: str) -> Wording:
    return _("{points} all", points=call.removesuffix("all")) if call.endswith("all") else describe_value(call)


def _situation(game: Game, winning: WinRequest) -> Situation:
    state = as_played(game).state
    if within := winning.within:
        entry = game.as_of(within.as_of).hand(within.hand).last.number
        state = as_played(game).hand_recorded_by(entry).dealt
    return replace(state.situation(state.seat(winning.winner), winning.tsumo), riichi=winning.riichi)


def _openness_matters(value: str, situation: Situation, rules: Rules) -> bool:
    """Say whether the hand could be open, and would then be worth something else."""
    if situation.riichi:
        return False
    scores: list[Score] = []
    for openness in ("open", "closed"):
        if _needs_fu(f"{value},{openness}", situation, rules):
            return openness == "open" or bool(scores)
        with suppress(Refusal):
            scores.append(score_of(f"{value},{openness}", situation, rules, {}))
        if not scores:
            return False
    return len(scores) == 1 or scores[0].price.call(situation.tsumo) != scores[1].price.call(situation.tsumo)


def _needs_fu(value: str, situation: Situation, rules: Rules) -> bool:
    try:
        score_of(value, situation, rules, {})
    except Refusal as refusal:
        return refusal.field == "fu"
    return False


def _fu_parts(sets: Sets, claims: Claims, situation: Situation, rules: Rules) -> fu.Parts:
    closed = "open" not in claims
    _check_sets_fit_yaku(sets, claims, situation)
    shape = fu.shape_from_answers(sets.triplets, sets.pair, sets.wait, called_run=False, tsumo=situation.tsumo)
    if closed and not shape.closed:
        raise Refusal(_("A closed hand has no called triplet."), _("Check the triplets, or say that it was open."))
    for name in _proved_yaku(sets, closed):
        if name not in claims:
            cause = _("Such a hand also has {yaku}.", yaku=yaku_name(name))
            raise Refusal(cause, _("Pick it in the list, or check the answers."))
    return fu.parts_of(replace(shape, closed=closed), rules)


def _check_sets_fit_yaku(sets: Sets, claims: Claims, situation: Situation) -> None:
    dragons = sum(name in claims for name in ("haku", "hatsu", "chun"))
    winds = sum(name in claims for name in ("seat-wind", "round-wind"))
    honours = dragons + winds + claims.counts["yakuhai"]
    if situation.seat == situation.round and winds + claims.counts["yakuhai"] >= 2:
        honours -= 1  # one triplet may be both winds
    terminals = sum(triplet.terminal for triplet in sets.triplets)
    if terminals < honours:
        raise Refusal(_("The yaku have more triplets of honours than that."), _("Count those among the triplets too."))
    if "toitoi" in claims and len(sets.triplets) < 4:
        raise Refusal(_("A hand of all triplets has four."), _("Count each of them."))
    if "sanankou" in claims and sum(triplet.closed for triplet in sets.triplets) < 3:
        raise Refusal(_("The yaku have three concealed triplets."), _("Count each of them."))
    if "tanyao" in claims and (terminals or sets.pair != "plain" or sets.wait == "edge"):
        raise Refusal(_("A hand of only 2s to 8s has no 1, 9 or honour."), _("Check the answers."))


def _proved_yaku(sets: Sets, closed: bool) -> list[str]:
    """Return the yaku that the answers prove. A winner who overlooked one would be paid too little."""
    concealed = sum(triplet.closed for triplet in sets.triplets)
    kans = sum(triplet.kan for triplet in sets.triplets)
    proved = {
        "suukantsu": kans == 4,
        "suuankou": concealed == 4,
        "sankantsu": kans == 3,
        "sanankou": concealed == 3,
        "toitoi": len(sets.triplets) == 4,
        "pinfu": closed and not sets.triplets and sets.pair == "plain" and sets.wait == "two-sided",
    }
    return [name for name, holds in proved.items() if holds]
