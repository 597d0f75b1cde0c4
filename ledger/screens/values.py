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
from ledger.scoring.answers import Answers, fu_parts, may_be_shousangen, proved_yaku
from ledger.scoring.calls import describe_value
from ledger.scoring.claims import Claims, read_claims
from ledger.scoring.forms import YakuList, parse_value
from ledger.scoring.offers import is_possible
from ledger.scoring.reading import Situation, wind_name
from ledger.scoring.rules import Rules
from ledger.scoring.values import Score, refuse_misfit, score_of
from ledger.scoring.yaku import CLASHES, DORA, YAKU, yaku_name
from ledger.screens.parts import Within
from ledger.screens.picked import picked
from ledger.views import html
from ledger.views.scoring import working as scoring

_FROM_THE_GAME = ("riichi", "tsumo", "yakuhai")
_UNSEEN = ("double-riichi", "ippatsu", "haitei", "houtei", "rinshan", "chankan", "renhou", "tenhou", "chiihou")
_RARE = {*_UNSEEN, "sanshoku-doukou", "sankantsu", "shousangen", "honroutou", "junchan", "ryanpeikou"} - {"ippatsu"}
_ALL_ABOUT_THE_SETS = ["wait", "pair", "triplets"]
_IN_PLAIN_WORDS = {
    "double-riichi": _("riichi on the first turn"),
    "ippatsu": _("won within a turn of riichi"),
    "pinfu": _("all runs, two-sided wait"),
    "tanyao": _("only 2s to 8s"),
    "iipeikou": _("the same run twice"),
    "haku": _("white dragons"),
    "hatsu": _("green dragons"),
    "chun": _("red dragons"),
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


class WinRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """A win in the hand being played, or `within` a correction of an earlier one."""

    game: int
    winner: str
    tsumo: bool
    riichi: bool
    within: Within | None = None
    value: Annotated[str, Meta(max_length=400)] = ""
    answers: Answers | None = None


def picks(game: Game, winning: WinRequest) -> dict[str, Any]:
    """Return the values, yaku and dora that the winner can pick, as far as the rules allow them."""
    situation, rules = _situation(game, winning), game.rules
    both_winds, yaku = situation.seat == situation.round, []
    left_out = {*_FROM_THE_GAME, *["round-wind"] * both_winds, *["suuankou"] * (not situation.tsumo)}
    for name, definition in YAKU.items():
        closed, opened = (is_possible(name, closed, situation, rules) for closed in (True, False))
        if (closed or opened) and name not in left_out:
            label, note = _label_and_note(name, situation)
            yaku.append(
                {
                    "name": name,
                    "label": label,
                    "note": note,
                    "open": opened,
                    "group": "yakuman" if definition.yakuman else "rare" if name in _RARE else "usual",
                    "unseen": name in _UNSEEN,
                    "clashes": [other for other in YAKU if frozenset((name, other)) in CLASHES],
                }
            )
    return {
        "cells": [_cell(cell) for cell in scoring.grid(situation.seat == 0, situation.tsumo, rules)],
        "yaku": yaku,
        "dora": [
            {"value": name, "label": yaku_name(name)} for name in DORA if is_possible(name, True, situation, rules)
        ],
        "seats": rules.seats,
        "both_winds": both_winds,
    }


def worth(game: Game, winning: WinRequest) -> dict[str, Any]:
    """Return the value's working, or else what to `ask`: whether the hand is `open`, or about its sets."""
    situation, rules, value = _situation(game, winning), game.rules, winning.value
    form, working = parse_value(value), []
    if isinstance(form, YakuList):
        claims = read_claims(form.words, situation)
        if "open" not in claims and "closed" not in claims and _openness_matters(value, situation, rules):
            return {"ask": ["open"], "picked": picked(value, situation).yaku}
        if questions := _questions(value, claims, situation, rules):
            answers = winning.answers
            if not answers or any(getattr(answers, question) is None for question in questions):
                return {"ask": questions, "picked": picked(value, situation).yaku}
            value = ",".join([value, *proved_yaku(answers, claims, situation)])
            if parts := fu_parts(answers, claims, situation, rules):
                value, working = f"{value},{fu.total(parts)}fu", [scoring.fu_sum(parts)]
            elif _field_refused(value, situation, rules) == "fu":
                return {"ask": _ALL_ABOUT_THE_SETS, "picked": picked(winning.value, situation).yaku}
    score = score_of(value, situation, rules, {})
    if score.misfit and not winning.within:  # which a correction may keep
        raise refuse_misfit(value, situation.seat == 0, rules)
    *reading, _base_points = scoring.working(value, score, situation, rules)
    return {
        "value": value,
        "call": _spoken(score.price.call(situation.tsumo)),
        "size": score.worth.name,
        "liable": bool(score.liable_yakuman),
        "html": html.fragment([*reading, *working]),
    }


def _label_and_note(name: str, situation: Situation) -> tuple[Wording, Wording]:
    if name not in ("seat-wind", "round-wind"):
        return yaku_name(name), _IN_PLAIN_WORDS[name]
    wind = wind_name(situation.seat if name == "seat-wind" else situation.round)
    label = _("double {wind}", wind=wind) if situation.seat == situation.round else yaku_name(name)
    return label, _("a triplet of {wind}", wind=wind)


def _questions(value: str, claims: Claims, situation: Situation, rules: Rules) -> list[str]:
    """Return what has to be known of a hand's sets, since it could change the payment."""
    lacking = _field_refused(value, situation, rules)
    if lacking == "fu":
        return _ALL_ABOUT_THE_SETS
    return ["wait"] * (lacking == "wait") + ["pair"] * (may_be_shousangen(claims) and lacking in ("", "wait"))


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
        if _field_refused(f"{value},{openness}", situation, rules) in ("fu", "wait"):
            return openness == "open" or bool(scores)
        with suppress(Refusal):
            scores.append(score_of(f"{value},{openness}", situation, rules, {}))
        if not scores:
            return False
    return len(scores) == 1 or scores[0].price.call(situation.tsumo) != scores[1].price.call(situation.tsumo)


def _field_refused(value: str, situation: Situation, rules: Rules) -> str:
    """Return what a value is refused for, such as its `fu`, or nothing if it can be scored."""
    try:
        score_of(value, situation, rules, {})
    except Refusal as refusal:
        return refusal.field
    return ""
