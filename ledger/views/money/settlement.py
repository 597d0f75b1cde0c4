"""An evening's settlement."""

from collections.abc import Iterator
from typing import Any

from ledger.core.figures import decimal
from ledger.core.language import Message, Wording, _, all_of, joined, ngettext
from ledger.game.wording import describe_chips, describe_rate
from ledger.money.amounts import CLUB_ACCOUNT, Money, account_name, money, price, unit_name
from ledger.money.evening import Evening
from ledger.money.journal import balances, plain_name
from ledger.money.terms import Terms
from ledger.money.treasury import Settlement
from ledger.views.blocks import Block, Table, Text, heading, item, number, warning
from ledger.views.money.accounts import netted
from ledger.views.money.amounts import account_cell, transfer_json

# The table's further columns, by their key in JSON, each with its kinds of posting.
EXTRAS = {
    "yakitori": (_("Yakitori"), ("yakitori",)),
    "bust": (_("Bust"), ("bust",)),
    "chips": (_("Chips"), ("chips",)),
    "fees": (_("Fees"), ("fee",)),
    "costs": (_("Costs"), ("cost", "costs")),
    "bets": (_("Side bets"), ("bet",)),
}


def settlement(settled: Settlement) -> Iterator[Block]:
    evening, amounts = settled.evening, writer(settled)
    games = ngettext("{count} game", "{count} games", len(evening.seals))
    yield heading(_("{date}: {games}, {terms}", date=evening.date, games=games, terms=evening.terms.describe()))
    yield _balances(settled, amounts)
    yield from map(Text, own_rates(evening))
    if settled.due.netted and settled.due.balances:
        yield Text(netted(settled.due))
    yield Text(_("Who pays whom:") if settled.due.transfers else _("Nothing is due."))
    yield from (item(amounts.transfer(transfer)) for transfer in settled.due.transfers)
    yield from remarks(settled)


def remarks(settled: Settlement) -> Iterator[Block]:
    yield from map(warning, _cautions(settled))
    if settled.by_result and settled.evening.terms.yakitori:
        yield Text(
            _("Entered by result, with nobody named for yakitori: game {games}.", games=all_of(settled.by_result))
        )
    if settled.cancelled:
        yield warning(_("Other evenings cancel this one out, so in the accounts nothing is due."))
    elif settled.elsewhere:
        yield Text(_("Some of these players have other debts or credits too, which the accounts include."))


def chat(settled: Settlement) -> Iterator[Block]:
    """Write the settlement as a message, in short lines with no columns, which survive a chat's own font."""
    evening, amounts, due = settled.evening, writer(settled), settled.due
    games = ngettext("{count} game", "{count} games", len(evening.seals))
    terms = price(evening.terms.rate, evening.terms.unit)
    results = [
        joined(" ", [account_name(name), amounts.figure(settled.amounts.get(name, 0), "+")])
        for name in accounts_of(settled)
    ]
    lines = [_("Here is how {date} came out ({games}, {terms}):", date=evening.date, games=games, terms=terms)]
    lines += [joined(", ", results), *_cautions(settled)]
    if due.transfers:
        lines.append(_("To settle up, with what was open before:") if due.netted else _("To settle up:"))
        lines += [*map(amounts.transfer, due.transfers), _("Please tell me when you have paid. Thank you!")]
    else:
        lines.append(_("We are all square. Thank you!"))
    yield Text(joined("\n", lines), "command")


def replaced(before: Terms, after: Terms) -> Iterator[Message]:
    """Say what a command took the place of, in terms that the evening had already."""
    if before.fixed and before.price != after.price:
        yield _("This replaces the evening's earlier rate ({was}).", was=price(before.rate, before.unit))
    costs = dict(after.costs)
    for name, cost in before.costs:
        if costs.get(name, 0) != cost:
            now, was = money(costs.get(name, 0), after.unit), money(cost, before.unit)
            yield _("{name}'s cost is now {now}, in place of {was}.", name=name, now=now, was=was)
    if before.chips and dict(before.chips) != dict(after.chips):
        yield _("This replaces the evening's earlier chips ({was}).", was=describe_chips(before.chips))


def settlement_json(settled: Settlement) -> dict[str, Any]:
    evening, unit, extras = settled.evening, settled.evening.terms.unit, extras_of(settled)
    rows = []
    for name in accounts_of(settled):
        amounts = {
            "points": evening.points_of(name),
            **{key: by_name.get(name, 0) for key, by_name in extras.items()},
            "amount": settled.amounts.get(name, 0),
            "paid": settled.paid.get(name, 0),
            "due": settled.due.balances.get(name, 0),
        }
        figures = {key: number(amount) for key, amount in amounts.items()}
        rows.append({"player": plain_name(name), "games": len(evening.played.get(name, ())), **figures, "unit": unit})
    return {
        "date": evening.date,
        "games": len(evening.seals),
        "open_games": settled.still_open,
        "disputed_games": settled.disputed,
        "unit": unit,
        "rate": number(evening.terms.rate),
        "balances": rows,
        "transfers": [transfer_json(transfer, unit) for transfer in settled.due.transfers],
        "netted": bool(settled.due.netted),
        "head": settled.head,
    }


def accounts_of(settled: Settlement) -> list[str]:
    """The winners first, and the club last."""
    names = {*settled.amounts, *settled.paid, *settled.due.balances}
    return sorted(names, key=lambda name: (name == CLUB_ACCOUNT, -settled.amounts.get(name, 0), name))


def writer(settled: Settlement) -> Money:
    lines = [transfer.points for transfer in settled.due.transfers]
    return Money.fitting(settled.due.unit, [*settled.amounts.values(), *settled.due.balances.values(), *lines])


def extras_of(settled: Settlement) -> dict[str, dict[str, int]]:
    """Return each account's amount in each further column that has any."""
    columns = {
        key: balances(posting for posting in settled.postings if posting.kind in kinds)
        for key, (_header, kinds) in EXTRAS.items()
    }
    return {key: by_name for key, by_name in columns.items() if by_name}


def _balances(settled: Settlement, amounts: Money) -> Table:
    evening, extras = settled.evening, extras_of(settled)
    balance = _("Balance ({unit})", unit=unit_name(amounts.unit))
    headers = [_("Player"), _("Games"), _("Points"), *(EXTRAS[key][0] for key in extras), balance]
    columns = [settled.amounts]
    if settled.due.netted and settled.due.balances:
        headers, columns = [*headers, _("Whole account")], [*columns, settled.due.balances]
    elif any(settled.paid.values()) and not settled.due.netted:
        headers, columns = [*headers, _("Paid"), _("Still due")], [*columns, settled.paid, settled.due.balances]
    rows = []
    for name in accounts_of(settled):
        games, points = len(evening.played.get(name, ())), evening.points_of(name)
        row: list[Wording] = [account_cell(name), str(games or ""), decimal(points, "+") if games or points else ""]
        row += [amounts.figure(extra[name], "+") if extra.get(name) else "" for extra in extras.values()]
        rows.append([*row, *(amounts.figure(column.get(name, 0), "+") for column in columns)])
    return Table(headers, "<".ljust(len(headers), ">"), rows, stacked=len(headers) > 5)


def own_rates(evening: Evening) -> Iterator[Message]:
    for game, seal in evening.seals:
        if seal.rate is not None:
            yield _("Game {game} was played {rate}.", game=game, rate=describe_rate(seal.rate))


def _cautions(settled: Settlement) -> Iterator[Message]:
    if settled.still_open:
        yield _("Still open, and not counted: game {games}.", games=all_of(settled.still_open))
    if settled.disputed:
        yield _("The audit has something open, which may change this: game {games}.", games=all_of(settled.disputed))
    if settled.evening.games_with_chips and not settled.evening.terms.chip:
        yield _("The chips count for nothing, as this evening has no value for one.")
