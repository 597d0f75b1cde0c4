"""The working behind a hand's value, and the score table."""

from collections.abc import Iterator
from typing import Any

from ledger.rules import FU, Rules
from ledger.rules.presets import title
from ledger.scoring import fu as fu_rules
from ledger.scoring import payments
from ledger.scoring.payments import Worth, price_of, worth_of
from ledger.scoring.reading import Reading, Situation
from ledger.scoring.values import Score, read_call, worths_called
from ledger.views.blocks import Block, Table, Text, heading, quiet
from ledger.words import listing

TABLE_FU = tuple(fu for fu in FU if fu <= 110)


def working(value: str, score: Score, situation: Situation, rules: Rules) -> Iterator[Block]:
    """From the value as it was given to its base points."""
    if score.reading:
        yield from _reading(score.reading)
    if call := read_call(value):
        worths = sorted(worths_called(call, situation.seat == 0, rules), key=lambda worth: (-worth.han, worth.fu))
        pays = f"That is what {listing(worths, 'or')} pays." if worths else "No hand pays that in this seat."
        yield Text(f"Called as {value}. {pays}")
    else:
        yield Text(f"Base points for {score.worth}: {score.worth.working}.")


def fu_sum(parts: fu_rules.Parts) -> Table:
    exact, total = sum(fu for _, fu in parts), fu_rules.total(parts)
    footer = [(f"{exact}, rounded up" if exact != total else "in all", str(total))]
    return Table(("Part", "Fu"), "<>", [(part, str(fu)) for part, fu in parts], footer)


def yaku_names(reading: Reading) -> str:
    """`riichi, pinfu, dora 2`."""
    several = ("dora", "ura", "aka", "kita", "yakuhai")
    return ", ".join(f"{name} {han}" if name in several and han > 1 else name for name, han in reading.yaku if han)


def score_json(score: Score) -> dict[str, Any]:
    reading, worth = score.reading, score.worth
    return {
        "han": worth.han or None,
        "fu": worth.fu or None,
        "limit": worth.limit or None,
        "yakuman": worth.yakuman,
        "yaku": [{"name": name, "han": han} for name, han in reading.yaku] if reading else [],
        "fu_parts": [{"part": part, "fu": fu} for part, fu in reading.parts] if reading else [],
    }


def grid(dealer: bool, tsumo: bool, rules: Rules) -> list[dict[str, Any]]:
    """Each cell of the score table for one seat and way of winning, then the limits. An impossible cell has no call."""

    def cell(value: str, worth: Worth, possible: bool = True) -> dict[str, Any]:
        call = price_of(worth, dealer, tsumo, rules).call(tsumo) if possible else None
        return {
            "value": value,
            "han": worth.han,
            "fu": worth.fu,
            "limit": worth.limit,
            "call": call,
            "kiriage": worth.kiriage,
        }

    cells = [
        cell(f"{han}/{fu}", worth_of(han, fu, rules), not payments.impossible(han, fu, tsumo))
        for fu in TABLE_FU
        for han in range(1, 5)
    ]
    cells += [cell(limit, payments.limit_worth(limit)) for limit in payments.LIMITS]
    stacks = range(1, min(payments.most_yakuman(rules), 3) + 1)
    return cells + [cell(f"{count}yakuman".removeprefix("1"), payments.yakuman_worth(count)) for count in stacks]


def score_table(rules: Rules) -> Iterator[Block]:
    yield heading(f"Score table: {title(rules)}")
    han = {"mangan": "5", "haneman": "6-7", "baiman": "8-10", "sanbaiman": "11-12" if rules.kazoe else "11+"}
    han["yakuman"] = "13+" if rules.kazoe else ""
    limits: dict[str, list[str]] = {limit: [] for limit in han}
    for dealer in (False, True):
        ron, tsumo = grid(dealer, False, rules), grid(dealer, True, rules)
        rows: dict[int, list[str]] = {fu: [] for fu in TABLE_FU}
        for pair in zip(ron, tsumo, strict=True):
            calls = [f"{cell['call']}{'*' * cell['kiriage']}" if cell["call"] else "" for cell in pair]
            if pair[0]["fu"]:
                rows[pair[0]["fu"]] += calls
            elif pair[0]["limit"] in limits:
                limits[pair[0]["limit"]] += calls
        for way, offset in (("ron", 0), ("tsumo", 1)):
            yield heading(f"{'Dealer' if dealer else 'Non-dealer'} {way}")
            body = [(str(fu), *calls[offset::2]) for fu, calls in rows.items() if any(calls[offset::2])]
            yield Table(("Fu", "1 han", "2 han", "3 han", "4 han"), ">>>>>", body)
    yield heading("Limits")
    headers = ("Limit", "Han", "Ron", "Tsumo", "Dealer ron", "Dealer tsumo")
    yield Table(headers, "<>>>>>", [(limit, han[limit], *calls) for limit, calls in limits.items()])
    yield quiet("A blank is a hand that cannot happen." + " * is lifted to mangan by kiriage." * rules.kiriage)


def _reading(reading: Reading) -> Iterator[Block]:
    rows = [(name if han else f"{name} (not counted by these rules)", str(han)) for name, han in reading.yaku]
    yield Table(
        ("Yaku", "Yakuman" if reading.yakuman else "Han"), "<>", rows, [("in all", str(reading.yakuman or reading.han))]
    )
    if reading.parts:
        yield fu_sum(reading.parts)
