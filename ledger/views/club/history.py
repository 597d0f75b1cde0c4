"""The club's own entries, as they were entered."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.club import events as club
from ledger.club import reducer
from ledger.club.commands import Revoke
from ledger.club.decisions import Recorded
from ledger.club.period import ranking_of
from ledger.core.event import Day, Stamp
from ledger.core.figures import decimal
from ledger.core.language import Message, _, all_of, joined, ngettext
from ledger.core.refusal import Fix
from ledger.money.terms import POINTS
from ledger.money.upgrades import StoredClubEvent, upgraded
from ledger.scoring.presets import title
from ledger.tournament import wording
from ledger.tournament.events import TournamentEvent
from ledger.views.blocks import Block, Offer, Text, warning
from ledger.views.game.history import Logged, logged
from ledger.views.game.reasons import describe_reason
from ledger.views.money.accounts import dates, where_it_went
from ledger.views.money.amounts import account_name, change_text, money


class History:
    """Puts the club's events into words. One may refer to any of the others."""

    def __init__(self, events: Sequence[club.ClubEvent]) -> None:
        self._events = {event.id: event for event in events}
        self._numbers = {event.id: number for number, event in enumerate(events, 1)}
        self._units: dict[str, str] = {}
        units: dict[Day | None, str] = {}
        for event in events:
            if isinstance(event, club.TermsChange):
                units[event.date] = self._units[event.id] = event.unit or units.get(event.date, POINTS)

    def name(self, own_id: str) -> str:
        return f"club.{self._numbers.get(own_id, '?')}"

    def told(self, event: club.ClubEvent) -> Message:
        if isinstance(event, TournamentEvent):
            return wording.told(event)
        match event:
            case club.ClubRules():
                seats, rules = event.rules.seats, title(event.rules)
                return _("the club's rules for {seats} players are {rules}", seats=seats, rules=rules)
            case club.Join() | club.Enrol():
                return _("{name} joins", name=event.name)
            case club.Alias():
                return _("{member} is also {alias}", member=event.member, alias=event.alias)
            case club.Rename():
                return _("{member} is now called {name}", member=event.member, name=event.name)
            case club.Merge():
                return _("{member} is the same person as {into}", member=event.member, into=event.into)
            case club.Season():
                dates = _("the season {name} is {first} to {last}", name=event.name, first=event.first, last=event.last)
                return joined(", ", [dates, *ranking_of(event).told])
            case club.Guest(until=None):
                return _("{member} is a guest", member=event.member)
            case club.Guest():
                return _("{member} is a guest until {date}", member=event.member, date=event.until)
            case club.Adjustment():
                return _adjustment(event)
            case club.TermsChange():
                terms = change_text(event, self._units.get(event.id, ""))
                return _("terms for {whom}: {terms}", whom=event.date or _("the club"), terms=terms)
            case club.Paid():
                return _payment(event)
            case club.Same():
                return self._same(event)
            case club.Choice():
                return _(
                    "in a merge, a choice was made against {entries}", entries=all_of(map(self.name, event.losing))
                )
            case club.Revoke():
                return self._revocation(event)

    def _same(self, event: club.Same) -> Message:
        if event.first not in self._events:
            return _("a game was entered in two ledgers that were merged, and counts once")
        first, second = sorted((event.first, event.second), key=lambda own: self._numbers.get(own, 0))
        return _(
            "{second} is {first} again, from a merge, and counts once", first=self.name(first), second=self.name(second)
        )

    def _revocation(self, event: club.Revoke) -> Message:
        target = self._events.get(event.target)
        if event.reason:
            return _(
                "{entry} is revoked: {reason}", entry=self.name(event.target), reason=describe_reason(event.reason)
            )
        if isinstance(target, club.Join):
            return _("{name} is left with no game, and is no member", name=target.name)
        return _("{entry} is revoked by that choice", entry=self.name(event.target))


def entries(stored: Sequence[tuple[Stamp, StoredClubEvent]]) -> list[Logged]:
    events = upgraded(event for _stamp, event in stored)
    history, revoked = History(events), reducer.replay(events, {}).revoked
    return [
        logged(history.name(event.id), stamp, history.told(event), event.id in revoked)
        for (stamp, _stored), event in zip(stored, events, strict=True)
    ]


def recorded(done: Recorded) -> Iterator[Block]:
    """A payment's entry stands for those that fix its evenings' terms."""
    new = _new_entries(done)
    for entry in new[-1:] if done.payments else new:
        yield Text(_("Entry {id}: {entry}", id=entry["id"], entry=entry["entry"]))
    if done.payments:
        yield from where_it_went(done.payments)
    if done.twin:
        yield warning(_("Entry club.{number} is just the same, and both count.", number=done.twin))
        second = Revoke(len(done.before.events) + len(done.events), "entered twice")
        yield Offer([Fix(_("If it was one"), second)])
    if done.repriced:
        yield Text(
            ngettext(
                "{count} evening has not been settled, and takes these terms too: {dates}.",
                "{count} evenings have not been settled, and take these terms too: {dates}.",
                len(done.repriced),
                dates=dates(done.repriced),
            )
        )


def recorded_json(done: Recorded) -> dict[str, Any]:
    """The last entry, with all of them under `entries`."""
    new = _new_entries(done)
    evenings = {"evenings": done.payments.applied[0].evenings} if done.payments else {}
    return {**new[-1], "entries": new, **evenings}


def _new_entries(done: Recorded) -> list[Logged]:
    history = History([*done.before.events, *done.events])
    return [logged(history.name(event.id), done.stamp, history.told(event), False) for event in done.events]


def _adjustment(event: club.Adjustment) -> Message:
    facts: dict[str, object] = {
        "points": decimal(abs(event.points)),
        "player": event.player,
        "date": event.date,
        "reason": event.reason,
    }
    if event.tournament:
        facts["date"] = _("{date} ({name}, round {round})", date=event.date, name=event.tournament, round=event.round)
    if event.points < 0:
        told = _("penalty of {points} for {player} on {date}: {reason}", **facts)
    else:
        told = _("bonus of {points} for {player} on {date}: {reason}", **facts)
    return _("{entry} (in the standings only)", entry=told) if event.standings_only else told


def _payment(event: club.Paid) -> Message:
    sides = {"payer": account_name(event.payer), "payee": account_name(event.payee)}
    amount = money(event.amount, event.unit)
    if event.date:
        return _("{payer} paid {payee} {amount} for {date}", **sides, amount=amount, date=event.date)
    return _("{payer} paid {payee} {amount}", **sides, amount=amount)
