"""The working behind a hand's value, and the score table."""

from collections.abc import Iterator
from typing import Any

from ledger.core.language import Message, Wording, _, joined, one_of
from ledger.scoring import fu as fu_rules
from ledger.scoring import payments
from ledger.scoring.calls import describe_value
from ledger.scoring.payments import Worth, column_of, price_of, worth_of
from ledger.scoring.presets import title
from ledger.scoring.reading import Reading, Situation
from ledger.scoring.rules import FU, Column, Rules
from ledger.scoring.values import Call, Score, worths_called
from ledger.scoring.yaku import yaku_name
from ledger.views.blocks import Block, Table, Text, heading, quiet

TABLE_FU = tuple(fu for fu in FU if fu <= 110)
TABLE_HAN = (1, 2, 3, 4)

COLUMN_NAMES: dict[Column, Message] = {
    "ron": _("Non-dealer ron"),
    "tsumo": _("Non-dealer tsumo"),
    "dealer_ron": _("Dealer ron"),
    "dealer_tsumo": _("Dealer tsumo"),
}
_FU_PARTS = (
    _("winning"),
    _("tsumo"),
    _("tsumo with pinfu"),
    _("ron with a closed hand"),
    _("an open hand is at least 30"),
    _("seven pairs"),
    _("open triplet of simples"),
    _("open triplet of terminals or honours"),
    _("closed triplet of simples"),
    _("closed triplet of terminals or honours"),
    _("open kan of simples"),
    _("open kan of terminals or honours"),
    _("closed kan of simples"),
    _("closed kan of terminals or honours"),
    _("value pair"),
    _("dragon pair"),
    _("seat-wind pair"),
    _("round-wind pair"),
    _("double-wind pair"),
    _("closed wait"),
    _("edge wait"),
    _("pair wait"),
)
FU_PARTS = {part.template: part for part in _FU_PARTS}
_WAYS = ((False, False), (False, True), (True, False), (True, True))  # dealer, tsumo
_COUNTABLE = ("dora", "ura", "aka", "kita", "yakuhai")


def working(value: str, score: Score, situation: Situation, rules: Rules) -> Iterator[Block]:
    """Show how a value as it was given comes to its base points, unless a house payment takes their place."""
    worth = score.worth
    if score.reading:
        yield from _reading(score.reading)
    if score.call:
        yield Text(_what_pays(value, score.call, situation.seat == 0, rules))
    elif score.house:
        yield Text(_("These rules have a house payment for {worth}, so base points are not used.", worth=worth.name))
    else:
        yield Text(_("Base points for {worth}: {working}.", worth=worth.name, working=worth.working))


def fu_sum(parts: fu_rules.Parts) -> Table:
    exact, total = fu_rules.unrounded(parts), fu_rules.total(parts)
    label = _("in all") if exact == total else _("{fu}, rounded up", fu=exact)
    rows = [(FU_PARTS.get(part, part), str(fu)) for part, fu in parts]
    return Table((_("Part"), _("Fu")), "<>", rows, [(label, str(total))])


def fu_json(parts: fu_rules.Parts) -> dict[str, Any]:
    return {"fu": fu_rules.total(parts), "parts": _parts_json(parts)}


def yaku_names(reading: Reading) -> Message:
    """List the yaku that count, as in `riichi, pinfu, dora 2`."""
    names: list[Wording] = []
    for name, han in reading.yaku:
        if name in _COUNTABLE and han > 1:
            names.append(_("{yaku} {count}", yaku=yaku_name(name), count=han))
        elif han:
            names.append(yaku_name(name))
    return joined(", ", names)


def worth_json(worth: Worth) -> dict[str, Any]:
    return {"han": worth.han or None, "fu": worth.fu or None, "limit": worth.limit or None}


def score_json(score: Score) -> dict[str, Any]:
    reading = score.reading or Reading(yaku=())
    return worth_json(score.worth) | {
        "yakuman": score.worth.yakuman,
        "yaku": [{"name": name, "han": han} for name, han in reading.yaku],
        "fu_parts": _parts_json(reading.parts),
    }


def grid(dealer: bool, tsumo: bool, rules: Rules) -> list[dict[str, Any]]:
    """Return the score table's cells for one seat and way to win, then the limits. Impossible ones have no call."""
    worths = {f"{han}/{fu}": worth_of(han, fu, rules) for fu in TABLE_FU for han in TABLE_HAN}
    for limit in payments.LIMITS:
        worths[limit] = payments.limit_worth(limit)
    for count in range(1, min(payments.most_yakuman(rules), 3) + 1):
        worths[payments.yakuman_value(count)] = payments.yakuman_worth(count)
    return [
        {
            "value": value,
            "han": worth.han,
            "fu": worth.fu,
            "limit": worth.limit,
            "call": _call(worth, dealer, tsumo, rules) or None,
            "kiriage": worth.kiriage,
        }
        for value, worth in worths.items()
    ]


def score_table(rules: Rules) -> Iterator[Block]:
    yield heading(_("Score table: {rules}", rules=title(rules)))
    for dealer, tsumo in _WAYS:
        yield heading(COLUMN_NAMES[column_of(dealer, tsumo)])
        yield _han_and_fu_table(dealer, tsumo, rules)
    yield heading(_("Limits"))
    yield _limits_table(rules)
    notes = [_("A blank is a hand that cannot happen.")]
    if rules.kiriage:
        notes.append(_("* is lifted to mangan by kiriage."))
    yield quiet(joined(" ", notes))


def score_table_json(rules: Rules) -> dict[Column, list[dict[str, Any]]]:
    return {column_of(dealer, tsumo): grid(dealer, tsumo, rules) for dealer, tsumo in _WAYS}


def _reading(reading: Reading) -> Iterator[Block]:
    rows = []
    for name, han in reading.yaku:
        label = yaku_name(name) if han else _("{yaku} (not counted by these rules)", yaku=yaku_name(name))
        rows.append((label, str(han)))
    unit = _("Yakuman") if reading.yakuman else _("Han")
    yield Table((_("Yaku"), unit), "<>", rows, [(_("in all"), str(reading.yakuman or reading.han))])
    if reading.parts:
        yield fu_sum(reading.parts)


def _what_pays(value: str, call: Call, dealer: bool, rules: Rules) -> Message:
    worths = sorted(worths_called(call, dealer, rules), key=lambda worth: (-worth.han, worth.fu))
    if not worths:
        return _("Called as {value}. No hand pays that in this seat.", value=describe_value(value))
    hands = one_of(worth.name for worth in worths)
    return _("Called as {value}. That is what {hands} pays.", value=describe_value(value), hands=hands)


def _parts_json(parts: fu_rules.Parts) -> list[dict[str, Any]]:
    return [{"part": part, "fu": fu} for part, fu in parts]


def _call(worth: Worth, dealer: bool, tsumo: bool, rules: Rules) -> str:
    """Return what is called for a hand, or "" for one that cannot happen."""
    if worth.fu and payments.why_impossible(worth.han, worth.fu, tsumo):
        return ""
    return price_of(worth, dealer, tsumo, rules).call(tsumo)


def _han_and_fu_table(dealer: bool, tsumo: bool, rules: Rules) -> Table:
    rows: list[list[Wording]] = []
    for fu in TABLE_FU:
        calls = []
        for han in TABLE_HAN:
            worth = worth_of(han, fu, rules)
            call = describe_value(_call(worth, dealer, tsumo, rules))
            calls.append(joined("", [call, "*"]) if worth.kiriage else call)
        if any(calls):
            rows.append([str(fu), *calls])
    headers = [_("{han} han", han=han) for han in TABLE_HAN]
    return Table([_("Fu"), *headers], ">>>>>", rows)


def _limits_table(rules: Rules) -> Table:
    han = {"mangan": "5", "haneman": "6-7", "baiman": "8-10", "sanbaiman": "11+", "yakuman": ""}
    if rules.kazoe:
        han |= {"sanbaiman": "11-12", "yakuman": "13+"}
    rows: list[list[Wording]] = []
    for worth in (*map(payments.limit_worth, payments.LIMITS), payments.yakuman_worth(1)):
        calls = [describe_value(_call(worth, dealer, tsumo, rules)) for dealer, tsumo in _WAYS]
        rows.append([worth.name, han[worth.limit], *calls])
    headers = (_("Limit"), _("Han"), _("Ron"), _("Tsumo"), _("Dealer ron"), _("Dealer tsumo"))
    return Table(headers, "<>>>>>", rows)
