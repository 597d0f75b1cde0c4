"""Everything as it was entered."""

from collections.abc import Iterable, Sequence
from typing import Any

from ledger.book import clock
from ledger.club import events as club
from ledger.entry.spelling import line, spell
from ledger.event import Stamp
from ledger.figures import decimal
from ledger.game.effective import undone
from ledger.game.events import Amend, Bookkeeping, GameEvent, Insert, Undo, Void
from ledger.game.replay import Hand, sort_out
from ledger.rules.presets import title
from ledger.views.blocks import Block, Table, heading
from ledger.views.money import terms_text

Logged = dict[str, Any]


def game_history(game_number: int, history: Sequence[tuple[Stamp, GameEvent]]) -> list[Logged]:
    stamps = [stamp for stamp, event in history if not isinstance(event, Bookkeeping)]
    events = [event for _, event in history if not isinstance(event, Bookkeeping)]
    gone = undone(events)
    return [
        _logged(f"{game_number}.{n}", stamp, line(spell(events, n)), n in gone) for n, stamp in enumerate(stamps, 1)
    ]


def corrections_of(game_number: int, history: Sequence[tuple[Stamp, GameEvent]], hand: Hand) -> list[Block]:
    """How a hand was entered and corrected, if it ever was."""
    events = sort_out([event for _, event in history])[0]
    own = {hand.last.number}
    for number, event in enumerate(events, 1):
        if (isinstance(event, Amend | Void) and event.hand in own) or (isinstance(event, Undo) and event.target in own):
            own.add(number)
    if len(own) == 1 and not isinstance(events[hand.last.number - 1], Insert):
        return []
    entries = game_history(game_number, history)
    return [heading("How it was entered"), table(entries[number - 1] for number in sorted(own))]


def club_history(history: Sequence[tuple[Stamp, club.ClubEvent]]) -> list[Logged]:
    numbers = {event.id: number for number, (_, event) in enumerate(history, 1)}
    gone = {event.target for _, event in history if isinstance(event, club.Revoke)}
    return [
        _logged(f"club.{numbers[event.id]}", stamp, club_text(event, numbers), event.id in gone)
        for stamp, event in history
    ]


def table(entries: Iterable[Logged]) -> Table:
    rows = [
        (one["id"], clock.local(one["at"]), one["author"], "(undone) " * one["undone"] + one["entry"])
        for one in entries
    ]
    return Table(("Entry", "When", "By", "What"), "<<<<", rows)


def club_text(event: club.ClubEvent, numbers: dict[str, int]) -> str:
    match event:
        case club.ClubRules():
            return f"the club's rules for {event.rules.seats} players are {title(event.rules)}"
        case club.Join():
            return f"{event.name} joins"
        case club.Alias():
            return f"{event.member} is also {event.alias}"
        case club.Rename():
            return f"{event.member} is now called {event.name}"
        case club.Merge():
            return f"{event.member} is the same person as {event.into}"
        case club.Season():
            return f"the season {event.name} is {event.first} to {event.last}"
        case club.Adjustment():
            kind = "penalty" if event.points < 0 else "bonus"
            return f"{kind} of {decimal(abs(event.points))} for {event.player} on {event.date}: {event.reason}"
        case club.Terms():
            return f"terms for {event.date or 'the club'}: {terms_text(event)}"
        case club.Paid():
            payer, payee = event.payer or "the club", event.payee or "the club"
            return f"{payer} paid {payee} {decimal(event.amount, places=0)} for {event.date}"
        case club.Revoke():
            return f"club.{numbers.get(event.target, '?')} is revoked: {event.reason}"


def _logged(own_id: str, stamp: Stamp, entry: str, is_undone: bool) -> Logged:
    return {"id": own_id, "at": stamp.at, "day": stamp.day, "author": stamp.author, "entry": entry, "undone": is_undone}
