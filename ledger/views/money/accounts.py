"""What is owed over all evenings, and one account's statement."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from ledger.club.period import Period
from ledger.core.event import Day
from ledger.core.figures import decimal
from ledger.core.language import Message, _, all_of, joined, ngettext, some_of
from ledger.money.accounts import Slot
from ledger.money.amounts import Money, account_name, money, unit_name
from ledger.money.paying import Payments
from ledger.money.settling import is_payable
from ledger.money.statement import Line
from ledger.money.treasury import Balances
from ledger.views.blocks import Block, Table, Text, heading, item, number, quiet
from ledger.views.money.amounts import account_cell, account_json, head_line, transfer_json

_DATES_SHOWN = 12
_PLAIN_LINES = {
    "yakitori": _("yakitori"),
    "bust": _("bust bonus"),
    "chips": _("chips"),
    "cost": _("paid for everyone"),
    "costs": _("share of the costs"),
    "rounding": _("rounding"),
}


def accounts(units: Sequence[Balances], period: Period, head: str, paying: bool = False) -> Iterator[Block]:
    """Show the balances and who pays whom. While `paying` them, it does not say which evenings are unpaid."""
    for balances in units:
        amounts = Money.fitting(balances.unit, balances.due.values())
        yield heading(_title(balances, period))
        rows = [
            (account_cell(name), amounts.figure(due) if due > 0 else "", amounts.figure(-due) if due < 0 else "")
            for name, due in _largest_first(balances)
        ]
        keys = [name if name == account_json(name) else "" for name, _due in _largest_first(balances)]
        yield Table((_("Player"), _("Is owed"), _("Owes")), "<>>", rows, keys=keys)
        yield Text(_("Who pays whom:"))
        yield from (item(amounts.transfer(transfer)) for transfer in balances.transfers)
        if balances.unpaid and not paying:
            yield Text(_unpaid(list(balances.unpaid)))
    if not units:
        yield Text(_("Nothing is due."))
    yield quiet(head_line(head))


def chat(units: Sequence[Balances], period: Period, head: str) -> Iterator[Block]:
    """Write the accounts as short lines with no columns, which survive a chat's own font."""
    lines: list[Message] = []
    for balances in units:
        amounts = Money.fitting(balances.unit, balances.due.values())
        dues = [joined(" ", [account_name(name), amounts.figure(due, "+")]) for name, due in _largest_first(balances)]
        lines.append(_("{title}: {balances}", title=_title(balances, period), balances=joined(", ", dues)))
        lines += map(amounts.transfer, balances.transfers)
    yield Text(joined("\n", [*(lines or [_("Nothing is due.")]), head_line(head)]), "command")


def accounts_json(units: Sequence[Balances], head: str) -> dict[str, Any]:
    return {
        "balances": [
            {"player": account_json(name), "unit": balances.unit, "due": number(due)}
            for balances in units
            for name, due in _largest_first(balances)
        ],
        "transfers": [
            transfer_json(transfer, balances.unit)
            for balances in units
            for transfer in balances.transfers
            if is_payable(transfer)
        ],
        "unpaid": [
            {"date": date, "unit": balances.unit, "amount": number(amount)}
            for balances in units
            for date, amount in balances.unpaid.items()
        ],
        "head": head or None,
    }


def statement(name: str, by_unit: dict[str, list[Line]], period: Period, units: Sequence[Balances]) -> Iterator[Block]:
    """Show an account's statement. The lines before the period are brought forward as one."""
    for unit, lines in by_unit.items():
        amounts = Money.fitting(unit, [line.amount for line in lines])
        yield heading(_("Statement for {name}, in {unit}", name=account_name(name), unit=unit_name(unit)))
        rows: list[tuple[Message | str, ...]] = []
        if earlier := [line.amount for line in lines if line.date < period.first]:
            rows.append(("", _("brought forward"), "", amounts.figure(sum(earlier), "+")))
        for line, balance in _running(lines):
            if line.date in period:
                figures = amounts.figure(line.amount, "+"), amounts.figure(balance, "+")
                rows.append((line.date, _describe_line(line), *figures))
        yield Table((_("Date"), _("What"), _("Amount"), _("Balance")), "<<>>", rows)
        yield Text(_balance_sentence(name, sum(line.amount for line in lines), unit))
        for balances in units:
            if balances.unit == unit and balances.transfers:
                if period != Period():
                    yield Text(_("Still due for these evenings ({period}):", period=period.title))
                yield from (item(amounts.transfer(transfer)) for transfer in balances.transfers)
    if not by_unit:
        yield Text(_("{name} has nothing in the accounts.", name=account_name(name)))


def statement_json(name: str, by_unit: dict[str, list[Line]], period: Period) -> dict[str, Any]:
    lines = [
        {
            "date": line.date,
            "kind": line.kind,
            "what": _describe_line(line),
            "games": line.games,
            "evenings": line.evenings,
            "amount": number(line.amount),
            "balance": number(balance),
            "unit": unit,
        }
        for unit, unit_lines in by_unit.items()
        for line, balance in _running(unit_lines)
        if line.date in period
    ]
    return {"player": account_json(name), "lines": lines}


def payment_report(payments: Payments) -> Iterator[Block]:
    """Show which of the payer's evenings a payment is for, and where that leaves both sides."""
    (applied,), unit = payments.applied, payments.after.unit
    for slot, amount in sorted((+applied.of_payer).items()):
        yield item(_part(slot, money(amount, unit)))
    balances = payments.after.balances(Period())
    sides = (applied.paid.payer, applied.paid.payee)
    yield Text(joined(" ", [_balance_sentence(name, balances.get(name, 0), unit) for name in sides]))


def _balance_sentence(name: str, balance: int, unit: str) -> Message:
    who = name or _("The club")
    if balance > 0:
        return _("{name} is owed {amount} in all.", name=who, amount=money(balance, unit))
    if balance < 0:
        return _("{name} owes {amount} in all.", name=who, amount=money(-balance, unit))
    return _("{name} owes nothing in {unit}, and is owed nothing.", name=who, unit=unit_name(unit))


def dates(days: Sequence[Day]) -> Message:
    return some_of(days, _DATES_SHOWN)


def _part(slot: Slot, amount: Message) -> Message:
    if slot.on_account:
        return _("{amount} on account, as no evening needs it", amount=amount)
    return _("{amount} for {date}", amount=amount, date=slot.date)


def _title(balances: Balances, period: Period) -> Message:
    if period == Period():
        return _("Accounts in {unit}", unit=unit_name(balances.unit))
    return _("Accounts in {unit} ({period})", unit=unit_name(balances.unit), period=period.title)


def _largest_first(balances: Balances) -> list[tuple[str, int]]:
    return sorted(balances.due.items(), key=lambda balance: (-balance[1], balance[0]))


def _unpaid(days: list[Day]) -> Message:
    return ngettext(
        "{count} evening is unpaid: {dates}.", "{count} evenings are unpaid: {dates}.", len(days), dates=dates(days)
    )


def _running(lines: list[Line]) -> Iterator[tuple[Line, int]]:
    return zip(lines, accumulate(line.amount for line in lines), strict=True)


def _describe_line(line: Line) -> Message:
    points = decimal(line.points, "+")
    match line.kind:
        case "games" if line.games:
            return ngettext(
                "game {games}: {points} points",
                "games {games}: {points} points",
                len(line.games),
                games=all_of(line.games),
                points=points,
            )
        case "games":
            return _("points that went to nobody: {points}", points=points)
        case "correction":
            what = _correction(line, points)
            return _("{what} ({reason})", what=what, reason=line.note) if line.note else what
        case "penalty":
            return _("penalty: {reason}", reason=line.note)
        case "bonus":
            return _("bonus: {reason}", reason=line.note)
        case "paid" | "received":
            return _payment(line)
    return _PLAIN_LINES[line.kind]


def _correction(line: Line, points: str) -> Message:
    game, old, new = line.games[0], line.evenings[0], line.evenings[-1]
    if old == new:
        return _("game {game} of {date} corrected: {points} points", game=game, date=old, points=points)
    return _("game {game} moved from {old} to {new}: {points} points", game=game, old=old, new=new, points=points)


def _payment(line: Line) -> Message:
    other = account_name(line.note)
    what = _("paid to {name}", name=other) if line.kind == "paid" else _("received from {name}", name=other)
    return _("{what}, for {dates}", what=what, dates=dates(line.evenings)) if line.evenings else what
