"""Duplicate entries: a penalty, a bonus or a payment that was entered in both ledgers counts once.

Only entries that the other side has never seen are paired, one with one, so equal entries of one side all count.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from ledger.club.events import Adjustment, Same, order_of
from ledger.core.words import fold
from ledger.files.merge.conflicts import Side, other
from ledger.files.merge.union import Union
from ledger.money.events import Paid

T = TypeVar("T")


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


def link_duplicates(union: Union) -> list[Adjustment | Paid]:
    """Link the entries that both ledgers have, and return my copy of each."""
    person = union.club.roster.person

    def alike(event: Adjustment | Paid) -> Hashable:
        if isinstance(event, Adjustment):
            return person(event.player), event.points, event.date
        return person(event.payer), person(event.payee), event.amount, fold(event.unit)

    def same_entry(event: Adjustment | Paid) -> Hashable:
        if isinstance(event, Adjustment):
            scope = event.seats, event.standings_only, fold(event.tournament), event.round
            return alike(event), fold(event.reason), scope
        return alike(event), event.date, None if event.date else event.day

    def same_evening(event: Adjustment | Paid) -> Hashable:
        return (alike(event), event.evenings) if isinstance(event, Paid) and len(event.evenings) == 1 else None

    duplicates = list(pairs(unseen(union, "mine"), unseen(union, "theirs"), same_entry))
    union.add(*(link(mine.id, theirs.id) for mine, theirs in duplicates))
    for mine, theirs in pairs(unseen(union, "mine"), unseen(union, "theirs"), same_evening):
        if mine.date or theirs.date:  # one was entered for the evening, and the other went to it as the oldest debt
            duplicates.append((mine, theirs))
            union.add(link(mine.id, theirs.id))
    return [mine for mine, _theirs in duplicates]


def unseen(union: Union, side: Side) -> list[Adjustment | Paid]:
    """Return a side's entries of which the other has no copy, one for each, in the order that they were made."""
    known = {event.id for event in union.sides[other(side)].events}
    entries: list[Adjustment | Paid] = []
    in_force: list[Adjustment | Paid] = [*union.in_force(side, Adjustment), *union.in_force(side, Paid)]
    for event in sorted(in_force, key=order_of):
        copies = union.club.copies.get(event.id, {event.id})
        if known.isdisjoint(copies) and event.id == min(copies):
            entries.append(event)
    return entries
