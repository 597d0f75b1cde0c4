"""Duplicate entries: a penalty, a charge or a payment that was entered in both ledgers counts once.

Only entries that the other side has never seen are paired, one with one, so equal entries of one side all count.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar, get_args

from ledger.club.events import Adjustment, Same, order_of
from ledger.club.state import Club
from ledger.core.words import fold
from ledger.files.merge.conflicts import Side, other
from ledger.files.merge.union import Union
from ledger.money.amounts import unit_key
from ledger.money.events import Cash, Charge, Paid
from ledger.money.terms import unit_of

T = TypeVar("T")
Countable = Adjustment | Paid | Charge | Cash  # the entries of which two count twice


def pairs(mine: Iterable[T], theirs: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[tuple[T, T]]:
    """Pair the first with the first of each key, and so on. A key of None matches nothing."""
    waiting: defaultdict[Hashable, list[T]] = defaultdict(list)
    for item in theirs:
        waiting[key(item)].append(item)
    waiting.pop(None, None)
    for item in mine:
        if partners := waiting.get(key(item)):
            yield item, partners.pop(0)


def link(first: str, second: str) -> Same:
    return Same("", min(first, second), max(first, second))


def link_duplicates(union: Union) -> list[Countable]:
    """Link the entries that both ledgers have, and return my copy of each."""
    person = union.club.roster.person

    def alike(event: Countable) -> Hashable:
        if isinstance(event, Adjustment):
            return person(event.player), event.points, event.date
        if isinstance(event, Paid):
            return person(event.payer), person(event.payee), event.amount, unit_key(event.unit)
        return sides_of(event, union.club), event.amount, event.date

    def same_entry(event: Countable) -> Hashable:
        if isinstance(event, Adjustment):
            scope = event.seats, event.standings_only, fold(event.tournament), event.round
            return alike(event), fold(event.reason), scope
        if isinstance(event, Paid):
            return alike(event), event.date, None if event.date else event.handed_over
        return alike(event), fold(event.reason)

    def same_evening(event: Countable) -> Hashable:
        return (alike(event), event.evenings) if isinstance(event, Paid) and len(event.evenings) == 1 else None

    duplicates = list(pairs(unseen(union, "mine"), unseen(union, "theirs"), same_entry))
    union.add(*(link(mine.id, theirs.id) for mine, theirs in duplicates))
    for mine, theirs in pairs(unseen(union, "mine"), unseen(union, "theirs"), same_evening):
        if mine.date or theirs.date:  # one was entered for the evening, and the other went to it as the oldest debt
            duplicates.append((mine, theirs))
            union.add(link(mine.id, theirs.id))
    return [mine for mine, _theirs in duplicates]


def sides_of(entry: Charge | Cash, club: Club) -> Hashable:
    """Return between whom a charge is, or which way cash went, and the unit."""
    person = club.roster.person
    sides = (person(entry.debtor), person(entry.creditor)) if isinstance(entry, Charge) else entry.amount < 0
    return sides, unit_key(unit_of(entry, club))


def unseen(union: Union, side: Side) -> list[Countable]:
    """Return a side's entries of which the other has no copy, one for each, in the order that they were made."""
    known = {event.id for event in union.sides[other(side)].events}
    entries: list[Countable] = []
    in_force: list[Countable] = [event for kind in get_args(Countable) for event in union.in_force(side, kind)]
    for event in sorted(in_force, key=order_of):
        copies = union.club.copies.get(event.id, {event.id})
        if known.isdisjoint(copies) and event.id == min(copies):
            entries.append(event)
    return entries
