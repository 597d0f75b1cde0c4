"""An evening's settlement."""

from collections.abc import Iterator
from typing import Any

from ledger.book.settling import Settlement
from ledger.club.evening import Evening
from ledger.club.events import Terms
from ledger.figures import decimal
from ledger.views.blocks import Block, Table, Text, heading, item, number, quiet, warning
from ledger.words import counted, listing

HEAD_SHOWN = 16  # hex digits
CLUB_NAME = "(the club)"


def terms_text(terms: Terms) -> str:
    def plain(amount: int) -> str:
        return decimal(amount, places=0)

    parts = [
        "in points" if (terms.rate, terms.unit) == (1000, "points") else f"{plain(terms.rate)} {terms.unit} a point"
    ]
    parts += [f"rounded to {plain(terms.step)}"] * (terms.step != Terms("").step)
    parts += [f"{plain(terms.chip)} a chip"] * bool(terms.chip)
    parts += [f"yakitori {plain(terms.yakitori)} points"] * bool(terms.yakitori)
    parts += [f"bust bonus {plain(terms.bust)} points"] * bool(terms.bust)
    parts += [f"chips {listing(f'{name} {chips:+}' for name, chips in terms.chips)}"] * bool(terms.chips)
    return ", ".join(parts + [f"{name} paid {plain(cost)} for everyone" for name, cost in terms.costs])


def settlement(settled: Settlement) -> Iterator[Block]:
    evening = settled.evening
    terms, balances = evening.terms, evening.balances
    yield heading(f"{evening.date}: {counted(evening.games, 'game')}, {terms_text(terms)}")
    kinds, any_paid = list(balances[0].extras), any(balance.paid for balance in balances)
    rows = [
        (
            balance.name or CLUB_NAME,
            str(balance.games or ""),
            decimal(balance.points, "+"),
            *(_amount(evening, balance.extras[kind], "+") if balance.extras[kind] else "" for kind in kinds),
            *(_amount(evening, amount, "+") for amount in (balance.amount, *[balance.paid, balance.due] * any_paid)),
        )
        for balance in balances
    ]
    headers = ("Player", "Games", "Points", *map(str.title, kinds), "Balance", *["Paid", "Still due"] * any_paid)
    yield Table(headers, "<" + ">" * (len(headers) - 1), rows)
    yield Text(f"Who pays whom, in {terms.unit}:" if evening.transfers else "Nothing is due.")
    yield from map(item, _transfers(evening))
    yield from map(warning, _cautions(settled))
    yield quiet(f"Ledger head: {settled.head[:HEAD_SHOWN]}")


def chat(settled: Settlement) -> Iterator[Block]:
    """Short lines with no columns, which survive a chat's own font."""
    evening = settled.evening
    balances = ", ".join(f"{one.name or 'the club'} {_amount(evening, one.amount, '+')}" for one in evening.balances)
    lines = [f"{evening.date}, {counted(evening.games, 'game')} ({evening.terms.unit}): {balances}"]
    lines += [
        *(_transfers(evening) or ["Nothing is due."]),
        *_cautions(settled),
        f"Ledger head: {settled.head[:HEAD_SHOWN]}",
    ]
    yield Text("\n".join(lines), "command")


def settlement_json(settled: Settlement) -> dict[str, Any]:
    evening = settled.evening
    return {
        "date": evening.date,
        "games": evening.games,
        "open_games": settled.still_open,
        "disputed_games": evening.disputed,
        "unit": evening.terms.unit,
        "rate": number(evening.terms.rate),
        "balances": [
            {"player": one.name or CLUB_NAME, "games": one.games}
            | {
                key: number(amount)
                for key, amount in (
                    ("points", one.points),
                    *one.extras.items(),
                    ("amount", one.amount),
                    ("paid", one.paid),
                    ("due", one.due),
                )
            }
            for one in evening.balances
        ],
        "transfers": [
            {"from": t.payer or CLUB_NAME, "to": t.payee or CLUB_NAME, "amount": number(t.points)}
            for t in evening.transfers
        ],
        "head": settled.head,
    }


def _amount(evening: Evening, amount: int, sign: str = "") -> str:
    """With as many decimals as any balance needs."""
    amounts = [figure for balance in evening.balances for figure in (balance.amount, balance.paid)]
    places = next(places for places in range(4) if not any(figure % 10 ** (3 - places) for figure in amounts))
    return decimal(amount, sign, 2 if places == 1 and evening.terms.unit != "points" else places)


def _transfers(evening: Evening) -> list[str]:
    return [
        f"{t.payer or 'The club'} pays {t.payee or 'the club'} {_amount(evening, t.points)}" for t in evening.transfers
    ]


def _cautions(settled: Settlement) -> Iterator[str]:
    evening, still_open = settled.evening, settled.still_open
    if still_open:
        yield f"Still open, and not counted: game {listing(still_open)}."
    if evening.disputed:
        yield f"`audit` has something open, which may change this: game {listing(evening.disputed)}."
    if evening.by_result and (evening.terms.yakitori or evening.terms.bust):
        yield f"No yakitori or bust bonus is counted for the {counted(evening.by_result, 'game')} without hands."
