"""An evening's settlement."""

from collections.abc import Iterator
from typing import Any

from ledger.book.settling import Settlement
from ledger.club.evening import CLUB_ACCOUNT, Balance, Evening
from ledger.club.events import Terms
from ledger.figures import decimal
from ledger.language import Message, Wording, _, all_of, joined, ngettext
from ledger.views.blocks import Block, Table, Text, heading, item, number, quiet, warning

HEAD_SHOWN = 16  # hex digits
CLUB_IN_JSON = "(the club)"
_EXTRAS = {"yakitori": _("Yakitori"), "bust": _("Bust"), "chips": _("Chips"), "costs": _("Costs")}


def account_name(account: str) -> Wording:
    return _("the club") if account == CLUB_ACCOUNT else account


def terms_text(terms: Terms) -> Message:
    def plain(amount: int) -> str:
        return decimal(amount, places=0)

    parts = [_("{rate} {unit} a point", rate=plain(terms.rate), unit=terms.unit)]
    if (terms.rate, terms.unit) == (1000, "points"):
        parts = [_("in points")]
    if terms.step != Terms("").step:
        parts.append(_("rounded to {step}", step=plain(terms.step)))
    if terms.chip:
        parts.append(_("{value} a chip", value=plain(terms.chip)))
    if terms.yakitori:
        parts.append(_("yakitori {points} points", points=plain(terms.yakitori)))
    if terms.bust:
        parts.append(_("bust bonus {points} points", points=plain(terms.bust)))
    if terms.chips:
        parts.append(_("chips {chips}", chips=all_of(f"{name} {chips:+}" for name, chips in terms.chips)))
    parts += [_("{name} paid {cost} for everyone", name=name, cost=plain(cost)) for name, cost in terms.costs]
    return joined(", ", parts)


def terms_json(terms: Terms) -> dict[str, Any]:
    amounts = {key: number(getattr(terms, key)) for key in ("rate", "step", "chip", "yakitori", "bust")}
    return {**amounts, "unit": terms.unit}


def settlement(settled: Settlement) -> Iterator[Block]:
    evening = settled.evening
    games = ngettext("{count} game", "{count} games", evening.games)
    yield heading(_("{date}: {games}, {terms}", date=evening.date, games=games, terms=terms_text(evening.terms)))
    yield _balances(evening)
    if evening.transfers:
        yield Text(_("Who pays whom, in {unit}:", unit=evening.terms.unit))
    else:
        yield Text(_("Nothing is due."))
    yield from map(item, _transfers(evening))
    yield from map(warning, _cautions(settled))
    yield quiet(_("Ledger head: {head}", head=settled.head[:HEAD_SHOWN]))


def chat(settled: Settlement) -> Iterator[Block]:
    """Short lines with no columns, which survive a chat's own font."""
    evening = settled.evening
    balances = [joined(" ", [account_name(one.name), _amount(evening, one.amount, "+")]) for one in evening.balances]
    first = _(
        "{date}, {games} ({unit}): {balances}",
        date=evening.date,
        games=ngettext("{count} game", "{count} games", evening.games),
        unit=evening.terms.unit,
        balances=joined(", ", balances),
    )
    transfers = list(_transfers(evening)) or [_("Nothing is due.")]
    head = _("Ledger head: {head}", head=settled.head[:HEAD_SHOWN])
    yield Text(joined("\n", [first, *transfers, *_cautions(settled), head]), "command")


def settlement_json(settled: Settlement) -> dict[str, Any]:
    evening = settled.evening
    return {
        "date": evening.date,
        "games": evening.games,
        "open_games": settled.still_open,
        "disputed_games": evening.disputed,
        "unit": evening.terms.unit,
        "rate": number(evening.terms.rate),
        "balances": [_balance_json(balance) for balance in evening.balances],
        "transfers": [
            {"from": one.payer or CLUB_IN_JSON, "to": one.payee or CLUB_IN_JSON, "amount": number(one.points)}
            for one in evening.transfers
        ],
        "head": settled.head,
    }


def _balance_json(balance: Balance) -> dict[str, Any]:
    amounts = {"points": balance.points, **balance.extras, "amount": balance.amount, "paid": balance.paid}
    figures = {key: number(amount) for key, amount in amounts.items()}
    return {"player": balance.name or CLUB_IN_JSON, "games": balance.games, **figures, "due": number(balance.due)}


def _balances(evening: Evening) -> Table:
    kinds, any_paid = list(evening.balances[0].extras), any(balance.paid for balance in evening.balances)
    headers = [_("Player"), _("Games"), _("Points"), *(_EXTRAS[kind] for kind in kinds), _("Balance")]
    if any_paid:
        headers += [_("Paid"), _("Still due")]
    rows = []
    for balance in evening.balances:
        row = [balance.name or _("(the club)"), str(balance.games or ""), decimal(balance.points, "+")]
        row += [_amount(evening, balance.extras[kind], "+") if balance.extras[kind] else "" for kind in kinds]
        row.append(_amount(evening, balance.amount, "+"))
        if any_paid:
            row += [_amount(evening, balance.paid, "+"), _amount(evening, balance.due, "+")]
        rows.append(row)
    return Table(headers, "<".ljust(len(headers), ">"), rows)


def _amount(evening: Evening, amount: int, sign: str = "") -> str:
    """With as many decimals as any balance needs."""
    amounts = [figure for balance in evening.balances for figure in (balance.amount, balance.paid)]
    places = next(places for places in range(4) if not any(figure % 10 ** (3 - places) for figure in amounts))
    return decimal(amount, sign, 2 if places == 1 and evening.terms.unit != "points" else places)


def _transfers(evening: Evening) -> Iterator[Message]:
    for one in evening.transfers:
        payer, amount = one.payer or _("The club"), _amount(evening, one.points)
        yield _("{payer} pays {payee} {amount}", payer=payer, payee=account_name(one.payee), amount=amount)


def _cautions(settled: Settlement) -> Iterator[Message]:
    evening = settled.evening
    if settled.still_open:
        yield _("Still open, and not counted: game {games}.", games=all_of(settled.still_open))
    if evening.disputed:
        yield _("The audit has something open, which may change this: game {games}.", games=all_of(evening.disputed))
    if evening.by_result and (evening.terms.yakitori or evening.terms.bust):
        yield ngettext(
            "No yakitori or bust bonus is counted for the {count} game without hands.",
            "No yakitori or bust bonus is counted for the {count} games without hands.",
            evening.by_result,
        )
