"""The club's own entries, as they were entered."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.book.club import Recorded
from ledger.club import events as club
from ledger.club.upgrades import StoredClubEvent, upgraded
from ledger.event import Stamp
from ledger.figures import decimal
from ledger.language import Message, _
from ledger.rules.presets import title
from ledger.views.blocks import Block, Text
from ledger.views.history import Logged, logged
from ledger.views.money import account_name, terms_text

Numbered = dict[str, tuple[int, club.ClubEvent]]  # each event and its number, by its id


def entries(history: Sequence[tuple[Stamp, StoredClubEvent]]) -> list[Logged]:
    events = [upgraded(event) for _stamp, event in history]
    numbered = _numbered(events)
    revoked = {event.target for event in events if isinstance(event, club.Revoke)}
    return [
        logged(f"club.{number}", stamp, told(event, numbered), event.id in revoked)
        for number, ((stamp, _stored), event) in enumerate(zip(history, events, strict=True), 1)
    ]


def recorded(done: Recorded) -> Iterator[Block]:
    for entry in _new_entries(done):
        yield Text(_("Entry {id}: {entry}", id=entry["id"], entry=entry["entry"]))


def recorded_json(done: Recorded) -> dict[str, Any]:
    """The last entry, with all of them under `entries`."""
    new = _new_entries(done)
    return {**new[-1], "entries": new}


def told(event: club.ClubEvent, numbered: Numbered) -> Message:
    match event:
        case club.ClubRules():
            return _(
                "the club's rules for {seats} players are {rules}", seats=event.rules.seats, rules=title(event.rules)
            )
        case club.Join() | club.Enrol():
            return _("{name} joins", name=event.name)
        case club.Alias():
            return _("{member} is also {alias}", member=event.member, alias=event.alias)
        case club.Rename():
            return _("{member} is now called {name}", member=event.member, name=event.name)
        case club.Merge():
            return _("{member} is the same person as {into}", member=event.member, into=event.into)
        case club.Season():
            return _("the season {name} is {first} to {last}", name=event.name, first=event.first, last=event.last)
        case club.Adjustment():
            return _adjustment(event)
        case club.Terms():
            return _("terms for {whom}: {terms}", whom=event.date or _("the club"), terms=terms_text(event))
        case club.Paid():
            return _(
                "{payer} paid {payee} {amount} for {date}",
                payer=account_name(event.payer),
                payee=account_name(event.payee),
                amount=decimal(event.amount, places=0),
                date=event.date,
            )
        case club.Revoke():
            return _revocation(event, numbered)


def _numbered(events: Sequence[club.ClubEvent]) -> Numbered:
    return {event.id: (number, event) for number, event in enumerate(events, 1)}


def _new_entries(done: Recorded) -> list[Logged]:
    numbered = _numbered([*done.before.events, *done.events])
    return [logged(f"club.{numbered[event.id][0]}", done.stamp, told(event, numbered), False) for event in done.events]


def _adjustment(event: club.Adjustment) -> Message:
    facts = {"points": decimal(abs(event.points)), "player": event.player, "date": event.date, "reason": event.reason}
    if event.points < 0:
        return _("penalty of {points} for {player} on {date}: {reason}", **facts)
    return _("bonus of {points} for {player} on {date}: {reason}", **facts)


def _revocation(event: club.Revoke, numbered: Numbered) -> Message:
    number, target = numbered.get(event.target, ("?", None))
    if isinstance(target, club.Join) and not event.reason:
        return _("{name} is left with no game, and is no member", name=target.name)
    return _("club.{number} is revoked: {reason}", number=number, reason=event.reason)
