"""A penalty, a bonus or a payment that was entered in both ledgers counts once.

Only entries that the other side has never seen are paired, one with one, so equal entries of one side all count.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from ledger.club.events import Adjustment, Choice, ClubEvent, Paid, Revoke, Same, order_of
from ledger.figures import decimal
from ledger.language import Message, _, joined
from ledger.merge.conflicts import SIDES, Chooser, Conflict, Side, other
from ledger.merge.union import Union
from ledger.words import fold

T = TypeVar("T")


def pairs(mine: Iterable[T], theirs: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[tuple[T, T]]:
    """The first with the first of each key, and so on. A key of None matches nothing."""
    waiting: defaultdict[Hashable, list[T]] = defaultdict(list)
    for item in theirs:
        waiting[key(item)].append(item)
    waiting.pop(None, None)
    for item in mine:
        if partners := waiting.get(key(item)):
            yield item, partners.pop(0)


def link(first: str, second: str) -> Same:
    return Same("", min(first, second), max(first, second))


def merge_doubles(union: Union, chooser: Chooser) -> tuple[list[Adjustment | Paid], list[Adjustment | Paid]]:
    """Gives the entries that were in both, and those that are much like one of the other side's but count apart."""
    person = union.club.roster.person

    def alike(event: Adjustment | Paid) -> Hashable:
        if isinstance(event, Adjustment):
            return person(event.player), event.points, event.date
        return person(event.payer), person(event.payee), event.amount, fold(event.unit)

    def same_entry(event: Adjustment | Paid) -> Hashable:
        if isinstance(event, Adjustment):
            return (
                alike(event),
                fold(event.reason),
                event.seats,
                event.standings_only,
                fold(event.tournament),
                event.round,
            )
        return alike(event), event.date, None if event.date else event.day

    def same_evening(event: Adjustment | Paid) -> Hashable:
        return (alike(event), event.evenings) if isinstance(event, Paid) and len(event.evenings) == 1 else None

    doubles = list(pairs(_unseen(union, "mine"), _unseen(union, "theirs"), same_entry))
    union.add(*(link(mine.id, theirs.id) for mine, theirs in doubles))
    for mine, theirs in pairs(_unseen(union, "mine"), _unseen(union, "theirs"), same_evening):
        if mine.date or theirs.date:  # one was entered for the evening, and the other went to it as the oldest debt
            doubles.append((mine, theirs))
            union.add(link(mine.id, theirs.id))
    _paid_two_ways(union, chooser)
    close = pairs(_unseen(union, "mine"), _unseen(union, "theirs"), alike)
    return [mine for mine, _theirs in doubles], [mine for mine, _theirs in close]


def _unseen(union: Union, side: Side) -> list[Adjustment | Paid]:
    """That side's entries of which the other has no copy, one for each, in the order that they were made."""
    known = {event.id for event in union.sides[other(side)].events}
    found: list[Adjustment | Paid] = []
    own: list[Adjustment | Paid] = [*union.standing(side, Adjustment), *union.standing(side, Paid)]
    for event in sorted(own, key=order_of):
        copies = union.club.copies.get(event.id, {event.id})
        if known.isdisjoint(copies) and event.id == min(copies):
            found.append(event)
    return found


def _paid_two_ways(union: Union, chooser: Chooser) -> None:
    """Both sides recorded all of an evening's transfers as made, but not the same ones. Both would be too much."""
    plans: dict[Side, defaultdict[tuple[str, str], list[Paid]]] = {side: defaultdict(list) for side in SIDES}
    for side in SIDES:
        for event in _unseen(union, side):
            if isinstance(event, Paid) and event.at_once:
                for date in event.evenings:
                    plans[side][date, fold(event.unit)].append(event)
    done: set[str] = set()
    for evening in sorted(plans["mine"].keys() & plans["theirs"].keys()):
        payments = {side: _whole_plan(plans[side], evening, done) for side in SIDES}
        if not all(payments.values()):
            continue
        done.update(paid.id for plan in payments.values() for paid in plan)
        told = {side: joined(", ", map(_told, plan)) for side, plan in payments.items()}
        conflict = Conflict(f"paid {evening[0]}", _("How {date} was paid", date=evening[0]), told)
        if winner := chooser.choose(conflict):
            # The winner's are entered anew, so that opposite choices in two ledgers meet again instead of cancelling.
            events: list[ClubEvent] = [Choice("", conflict.about, tuple(paid.id for paid in payments[other(winner)]))]
            events += [Revoke("", own, "") for own in sorted(paid.id for plan in payments.values() for paid in plan)]
            union.add(*events, *(replace(paid, id="") for paid in payments[winner]))


def _whole_plan(by_evening: dict[tuple[str, str], list[Paid]], evening: tuple[str, str], done: set[str]) -> list[Paid]:
    """An evening's payments, and for those without a date, all that were recorded with them."""
    plan = {paid.id: paid for paid in by_evening[evening]}
    days = {paid.day for paid in plan.values() if not paid.date}
    for (_date, unit), payments in by_evening.items():
        plan.update({paid.id: paid for paid in payments if unit == evening[1] and not paid.date and paid.day in days})
    return [plan[own] for own in sorted(plan) if own not in done]


def _told(paid: Paid) -> Message:
    return _(
        "{payer} paid {payee} {amount} {unit}",
        payer=paid.payer or _("the club"),
        payee=paid.payee or _("the club"),
        amount=decimal(paid.amount, places=0),
        unit=paid.unit,
    )
