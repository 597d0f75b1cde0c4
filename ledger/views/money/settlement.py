"""An evening's settlement."""

from collections.abc import Iterator
from typing import Any

from ledger.core.figures import decimal
from ledger.core.language import Message, Wording, _, all_of, joined, ngettext
from ledger.money.amounts import CLUB_ACCOUNT, OTHER_EVENINGS, Money, account_name, money, price, unit_name
from ledger.money.evening import needs_hands
from ledger.money.settling import Settled, is_payable
from ledger.money.treasury import Settlement
from ledger.views.blocks import Block, Table, Text, heading, item, number, quiet, warning
from ledger.views.money.amounts import account_cell, account_json, head_line, transfer_json

_EXTRAS = {"yakitori": _("Yakitori"), "bust": _("Bust"), "chips": _("Chips"), "costs": _("Costs")}


def settlement(settled: Settlement) -> Iterator[Block]:
    evening, amounts = settled.evening, _money(settled)
    games = ngettext("{count} game", "{count} games", len(evening.seals))
    yield heading(_("{date}: {games}, {terms}", date=evening.date, games=games, terms=evening.terms.describe()))
    yield _balances(settled, amounts)
    yield Text(_("Who pays whom:") if settled.transfers else _("Nothing is due."))
    yield from (item(amounts.transfer(transfer)) for transfer in settled.transfers)
    yield from map(warning, _cautions(settled))
    yield quiet(head_line(settled.head))


def chat(settled: Settlement) -> Iterator[Block]:
    """Write the settlement as short lines with no columns, which survive a chat's own font."""
    evening, amounts = settled.evening, _money(settled)
    balances = [
        joined(" ", [account_name(name), amounts.figure(evening.amounts[name], "+")])
        for name in _accounts(settled)
        if name in evening.amounts
    ]
    first = _(
        "{date}, {games} ({unit}): {balances}",
        date=evening.date,
        games=ngettext("{count} game", "{count} games", len(evening.seals)),
        unit=unit_name(evening.terms.unit),
        balances=joined(", ", balances),
    )
    transfers = [amounts.transfer(transfer) for transfer in settled.transfers] or [_("Nothing is due.")]
    yield Text(joined("\n", [first, *transfers, *_cautions(settled), head_line(settled.head)]), "command")


def replaced(done: Settled) -> Iterator[Message]:
    """Say what the command took the place of, in terms that the evening had already."""
    before, after = done.before, done.settlement.evening.terms
    if before.fixed and before.price != after.price:
        yield _("This replaces the evening's earlier rate ({was}).", was=price(before.rate, before.unit))
    costs = dict(after.costs)
    for name, cost in before.costs:
        if costs.get(name, 0) != cost:
            now, was = money(costs.get(name, 0), after.unit), money(cost, before.unit)
            yield _("{name}'s cost is now {now}, in place of {was}.", name=name, now=now, was=was)
    if before.chips and before.chips != after.chips:
        was_counted = all_of(f"{name} {chips:+}" for name, chips in before.chips)
        yield _("This replaces the evening's earlier chips ({was}).", was=was_counted)


def settlement_json(settled: Settlement) -> dict[str, Any]:
    evening, unit = settled.evening, settled.evening.terms.unit
    return {
        "date": evening.date,
        "games": len(evening.seals),
        "open_games": settled.still_open,
        "disputed_games": settled.disputed,
        "unit": unit,
        "rate": number(evening.terms.rate),
        "balances": [_balance_json(settled, name) for name in _accounts(settled)],
        "transfers": [transfer_json(transfer, unit) for transfer in settled.transfers if is_payable(transfer)],
        "head": settled.head,
    }


def _accounts(settled: Settlement) -> list[str]:
    """The winners first, and last those that are nobody's."""
    amounts = settled.evening.amounts
    names = {*amounts, *settled.due}
    return sorted(names, key=lambda name: (name == OTHER_EVENINGS, name == CLUB_ACCOUNT, -amounts.get(name, 0), name))


def _paid(settled: Settlement, name: str) -> int:
    return settled.due.get(name, 0) - settled.evening.amounts.get(name, 0)


def _money(settled: Settlement) -> Money:
    return Money.fitting(settled.evening.terms.unit, [*settled.evening.amounts.values(), *settled.due.values()])


def _balance_json(settled: Settlement, name: str) -> dict[str, Any]:
    evening = settled.evening
    amounts = {
        "points": evening.points[name],
        **{kind: by_name.get(name, 0) for kind, by_name in evening.extras.items()},
        "amount": evening.amounts.get(name, 0),
        "paid": _paid(settled, name),
        "due": settled.due.get(name, 0),
    }
    figures = {key: number(amount) for key, amount in amounts.items()}
    return {"player": account_json(name), "games": evening.played[name], **figures, "unit": evening.terms.unit}


def _balances(settled: Settlement, amounts: Money) -> Table:
    evening, names = settled.evening, _accounts(settled)
    any_paid = any(_paid(settled, name) for name in names)
    balance = _("Balance ({unit})", unit=unit_name(amounts.unit))
    headers = [_("Player"), _("Games"), _("Points"), *(_EXTRAS[kind] for kind in evening.extras), balance]
    if any_paid:
        headers += [_("Paid"), _("Still due")]
    rows = []
    for name in names:
        row: list[Wording] = [account_cell(name), str(evening.played[name] or ""), decimal(evening.points[name], "+")]
        row += [amounts.figure(extra[name], "+") if extra.get(name) else "" for extra in evening.extras.values()]
        row.append(amounts.figure(evening.amounts.get(name, 0), "+"))
        if any_paid:
            row += [amounts.figure(_paid(settled, name), "+"), amounts.figure(settled.due.get(name, 0), "+")]
        rows.append(row)
    return Table(headers, "<".ljust(len(headers), ">"), rows, stacked=len(headers) > 5)


def _cautions(settled: Settlement) -> Iterator[Message]:
    if settled.still_open:
        yield _("Still open, and not counted: game {games}.", games=all_of(settled.still_open))
    if settled.disputed:
        yield _("The audit has something open, which may change this: game {games}.", games=all_of(settled.disputed))
    if settled.by_result and needs_hands(settled.evening.terms):
        yield ngettext(
            "No yakitori or bust bonus is counted for the {count} game without hands.",
            "No yakitori or bust bonus is counted for the {count} games without hands.",
            settled.by_result,
        )
    if settled.cancelled:
        yield _("Other evenings cancel this one out, so in the accounts nothing is due.")
    elif settled.elsewhere:
        yield _("Something is due for other evenings too. The accounts have it all.")
