"""The list of who pays whom, which stays as it is while it is paid off.

A list is drawn up for some debts, in the fewest transfers. Every payment keeps the `mark` of the debts as they stood,
so the list can be drawn up again as it was, and the payments made since then taken off it one by one.
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from msgspec import Struct

from ledger.game.events import Payment
from ledger.game.fewest_transfers import fewest_transfers
from ledger.money.amounts import CLUB_ACCOUNT

Lines = dict[tuple[str, str], int]  # by payer and payee


class Part(Struct, frozen=True, gc=False):
    """A payment, or as much of one as went to some debts. `number` is its place among all the payments."""

    number: int
    payer: str
    payee: str
    amount: int
    lists: Sequence[str]


def mark(debts: Mapping[str, int]) -> str:
    """Return a short digest of what some debts come to before any payment. It outlasts a member's new name."""
    return sha256(repr(sorted(filter(None, debts.values()))).encode()).hexdigest()[:8]


def transfers(debts: Mapping[str, int], paid: Iterable[Part], through_the_club: bool) -> list[Payment]:
    """Return who pays whom for these debts, after what has been paid. Among equals, their order decides."""
    due, own_mark, since = dict(debts), mark(debts), []
    for part in paid:
        if own_mark in part.lists and not through_the_club:
            since.append(part)
        else:
            pay(due, part)
    if through_the_club:
        return _through_the_club(due)
    lines = _fewest(due)
    for part in sorted(since, key=lambda part: part.number):
        pay(due, part)
        route = part.payer, part.payee
        lines[route] = lines.get(route, 0) - part.amount
        if lines[route] < 0:
            lines = _mended(lines, due)
    return [Payment(*route, amount) for route, amount in lines.items() if amount]


def pay(due: dict[str, int], part: Part) -> None:
    due[part.payer] = due.get(part.payer, 0) + part.amount
    due[part.payee] = due.get(part.payee, 0) - part.amount


def _fewest(due: Mapping[str, int]) -> Lines:
    return {(line.payer, line.payee): line.points for line in fewest_transfers(dict(due))}


def _mended(lines: Lines, due: Mapping[str, int]) -> Lines:
    """Return a list for after a payment that was not on it. Its lines stay as far as they still fit."""
    left, kept = dict(due), {}
    for (payer, payee), amount in lines.items():
        if (amount := min(amount, -left[payer], left[payee])) > 0:
            kept[payer, payee] = amount
            left[payer] += amount
            left[payee] -= amount
    for route, amount in _fewest(left).items():
        kept[route] = kept.get(route, 0) + amount
    return kept if len(kept) < sum(map(bool, due.values())) else _fewest(due)


def _through_the_club(due: Mapping[str, int]) -> list[Payment]:
    members = [(amount, name) for name, amount in due.items() if name != CLUB_ACCOUNT]
    paying = [Payment(name, CLUB_ACCOUNT, -amount) for amount, name in sorted(members) if amount < 0]
    paid = [Payment(CLUB_ACCOUNT, name, amount) for amount, name in sorted(members, reverse=True) if amount > 0]
    return paying + paid
