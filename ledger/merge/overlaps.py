"""Payments, penalties and bonuses of two ledgers that differ, but may record the same thing. A person chooses."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from ledger.club.events import Adjustment, Choice, ClubEvent, Paid, Revoke
from ledger.club.roster import Roster
from ledger.event import Day
from ledger.figures import decimal
from ledger.language import Message, _, all_of, joined
from ledger.merge.conflicts import ANSWERS, SIDES, Chooser, Conflict, Side, other
from ledger.merge.doubles import unseen
from ledger.merge.union import Union
from ledger.words import fold

Entry = TypeVar("Entry", Adjustment, Paid)


def merge_overlaps(union: Union, moves: Collection[frozenset[Day]], chooser: Chooser) -> None:
    """Each of `moves` has the dates that the two sides have given to one game."""
    entries = {side: unseen(union, side) for side in SIDES}
    roster = union.club.roster
    payments = {side: [one for one in entries[side] if isinstance(one, Paid)] for side in SIDES}
    for group in _groups(payments, _Payments(payments, moves, roster).overlap, _recorded_together):
        _settle(union, group, _payments_subject(group), _payment_told, chooser)
    adjustments = {side: [one for one in entries[side] if isinstance(one, Adjustment)] for side in SIDES}
    for alike in _groups(adjustments, lambda mine, theirs: _adjustments_overlap(mine, theirs, roster)):
        first = alike["mine"][0]
        subject = _("The penalty or bonus for {player} on {date}", player=first.player, date=first.date)
        _settle(union, alike, subject, _adjustment_told, chooser)


class _Payments:
    def __init__(self, payments: Mapping[Side, list[Paid]], moves: Collection[frozenset[Day]], roster: Roster) -> None:
        self._routes: dict[str, tuple[str, str, str]] = {}
        self._evenings: dict[str, set[Day]] = {}
        self._totals: dict[Side, Counter[Hashable]] = {side: Counter() for side in SIDES}
        for side in SIDES:
            for paid in payments[side]:
                route = self._routes[paid.id] = roster.person(paid.payer), roster.person(paid.payee), fold(paid.unit)
                self._totals[side][route] += paid.amount
                moved = [dates for dates in moves if not dates.isdisjoint(paid.evenings)]
                self._evenings[paid.id] = set(paid.evenings).union(*moved)

    def overlap(self, mine: Paid, theirs: Paid) -> bool:
        route, their_route = self._routes[mine.id], self._routes[theirs.id]
        if route[2] != their_route[2]:
            return False
        same_evening = not self._evenings[mine.id].isdisjoint(theirs.evenings)
        if mine.at_once and theirs.at_once:
            return same_evening
        if route != their_route:  # a plan has all that its payer owed, whomever the other side says that they paid
            return same_evening and route[0] == their_route[0] and (mine.at_once or theirs.at_once)
        if same_evening or mine.amount == theirs.amount or self._totals["mine"][route] == self._totals["theirs"][route]:
            return True
        return mine.day == theirs.day and not (mine.date and theirs.date)


def _recorded_together(one: Paid, another: Paid) -> bool:
    """Whether they are of one plan for several evenings, which is right only as a whole."""
    undated_plans = all(paid.at_once and not paid.date for paid in (one, another))
    return undated_plans and (one.day, fold(one.unit)) == (another.day, fold(another.unit))


def _adjustments_overlap(mine: Adjustment, theirs: Adjustment, roster: Roster) -> bool:
    if mine.date != theirs.date or roster.person(mine.player) != roster.person(theirs.player):
        return False
    if mine.round and theirs.round and mine.round != theirs.round:
        return False
    return mine.points == theirs.points or fold(mine.reason) == fold(theirs.reason)


def _groups(
    entries: Mapping[Side, list[Entry]],
    overlap: Callable[[Entry, Entry], bool],
    together: Callable[[Entry, Entry], bool] = lambda _one, _another: False,
) -> Iterator[dict[Side, list[Entry]]]:
    """Entries that overlap with the other side's, directly or through others, and all that go `together` with them."""
    links: dict[str, set[str]] = {one.id: set() for side in SIDES for one in entries[side]}
    for mine in entries["mine"]:
        for theirs in entries["theirs"]:
            if overlap(mine, theirs):
                links[mine.id].add(theirs.id)
                links[theirs.id].add(mine.id)
    overlapping = {own for own, others in links.items() if others}
    for side in SIDES:
        for one in entries[side]:
            if one.id in overlapping:
                for another in entries[side]:
                    if together(one, another):
                        links[one.id].add(another.id)
                        links[another.id].add(one.id)
    while overlapping:
        group: set[str] = set()
        reached = {min(overlapping)}
        while reached:
            group |= reached
            reached = {linked for own in reached for linked in links[own]} - group
        overlapping -= group
        yield {side: [one for one in entries[side] if one.id in group] for side in SIDES}


def _settle(
    union: Union,
    group: Mapping[Side, Sequence[Entry]],
    subject: Message,
    tell: Callable[[Entry], Message],
    chooser: Chooser,
) -> None:
    ids = sorted(one.id for side in SIDES for one in group[side])
    told = {side: joined(", ", map(tell, group[side])) for side in SIDES}
    conflict = Conflict(f"entries {ids[0]}", subject, told, ANSWERS)
    winner = chooser.choose_or_keep_both(conflict)
    if winner is None or winner == "both":
        return
    # The winner's are entered anew, so that opposite choices in two ledgers meet again instead of cancelling.
    events: list[ClubEvent] = [Choice("", conflict.about, tuple(one.id for one in group[other(winner)]))]
    events += [Revoke("", own, "") for own in ids]
    union.add(*events, *(replace(one, id="") for one in group[winner]))


def _payments_subject(group: Mapping[Side, list[Paid]]) -> Message:
    payments = [*group["mine"], *group["theirs"]]
    if all(paid.at_once for paid in payments):
        dates = sorted({date for paid in payments for date in paid.evenings})
        return _("How {date} was paid", date=all_of(dates))
    payers = dict.fromkeys(paid.payer for paid in group["mine"])
    return _("The payments by {payers}", payers=all_of([payer or _("the club") for payer in payers]))


def _payment_told(paid: Paid) -> Message:
    told = _(
        "{payer} paid {payee} {amount} {unit}",
        payer=paid.payer or _("the club"),
        payee=paid.payee or _("the club"),
        amount=decimal(paid.amount, places=0),
        unit=paid.unit,
    )
    if paid.date:
        return _("{what}, for {dates}", what=told, dates=paid.date)
    return _("{what} on {day}", what=told, day=paid.day)


def _adjustment_told(one: Adjustment) -> Message:
    told = _("{points} points ({reason})", points=decimal(one.points, "+"), reason=one.reason)
    if one.standings_only:
        return _("{what} in the standings only", what=told)
    return told
