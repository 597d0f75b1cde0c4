"""A game's history in a form that is the same in every ledger.

Events refer to each other by number, and after a merge two ledgers hold them in different orders. So here each has a
key, made from what it says and from the key of the event that it was entered after. One that a merge puts elsewhere
than after that event has its key stored before it, in a `Merged`.
"""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256

from msgspec import Struct, json
from msgspec.structs import replace

from ledger.core.event import Stamp
from ledger.game.effective import effective, undone
from ledger.game.events import (
    Bookkeeping,
    GameEvent,
    Merged,
    Numbered,
    Ruling,
    Start,
    Substitute,
    Together,
    Undo,
    VoidGame,
)
from ledger.game.references import reference, referring
from ledger.game.replay import split_bookkeeping

Stamped = tuple[Stamp, GameEvent]
MERGED = "merged"  # the reason that is stored with a correction of the merge's own
START = "start"  # the key of every game's first event


class Keyed(Struct, frozen=True):
    """An event with its key. `refers_to` is the key of the event that it names, and `by_merge` marks a merge's own.

    One that ends a confirmation of several says how many were `together`.
    """

    key: str
    stamp: Stamp
    event: Numbered
    refers_to: str = ""
    by_merge: bool = False
    together: int = 0


def keyed(history: Iterable[Stamped]) -> list[Keyed]:
    events: list[Keyed] = []
    marker: Merged | None = None
    for stamp, event in history:
        if isinstance(event, Merged):
            marker = event
        elif isinstance(event, Together):
            events[-1] = replace(events[-1], together=event.count)
        elif isinstance(event, Start):
            events.append(Keyed(START, stamp, event))
        elif not isinstance(event, Bookkeeping):
            number = reference(event)
            target = events[number - 1].key if number else ""
            key = marker.key if marker else key_of(events[-1].key, target, json.encode(referring(event, 0)).decode())
            events.append(Keyed(key, stamp, event, target, by_merge=bool(marker and marker.made)))
            marker = None
    return events


def numbered(events: Sequence[Keyed]) -> list[Numbered]:
    """Return the events with their references as numbers in this order."""
    numbers = {item.key: number for number, item in enumerate(events, 1)}
    return [referring(item.event, numbers.get(item.refers_to, 0)) for item in events]


def active_keys(events: Sequence[Keyed]) -> list[str]:
    """Return the keys of the entries and corrections that have not been taken back."""
    gone = undone(numbered(events))
    return [item.key for n, item in enumerate(events, 1) if n not in gone and not isinstance(item.event, Undo)]


def undos_for(events: Sequence[Keyed], wanted: Callable[[str], bool], stamp: Stamp) -> list[Keyed]:
    """Return the undos after which just the wanted entries stand."""
    gone = undone(numbered(events))
    undos = [item for n, item in enumerate(events, 1) if n not in gone and isinstance(item.event, Undo)]
    now, targets = set(active_keys(events)), []
    for item in reversed(events):
        if item.key in now and not wanted(item.key):
            targets.append(item.key)
        elif item.key not in now and wanted(item.key):
            targets += [undo.key for undo in undos if undo.refers_to == item.key]
    return [merge_event(Undo(0, MERGED), stamp, target, events) for target in targets]


def merge_event(event: Numbered, stamp: Stamp, refers_to: str, after: Sequence[Keyed]) -> Keyed:
    """Return an event of the merge's own. Any ledger that makes it for the same reason gives it the same key."""
    body, wanted = json.encode(event).decode(), (refers_to, event)
    earlier = sum(item.by_merge and (item.refers_to, referring(item.event, 0)) == wanted for item in after)
    return Keyed(key_of("merge", refers_to, body, str(earlier)), stamp, event, refers_to, by_merge=True)


def sheet_history(stored: Sequence[GameEvent]) -> list[Numbered]:
    """Return a history that can be entered line by line. A merged one cannot, so it has its corrections applied."""
    events = split_bookkeeping(stored)[0]
    if not any(isinstance(event, Merged) for event in stored):
        return events
    game = effective(events)
    numbers = {stored_number: number for number, (stored_number, _entry) in enumerate(game.entries, 2)}
    entries = [referring(entry, numbers.get(reference(entry), 0)) for _number, entry in game.entries]
    if game.result_stands:
        gone = undone(events)
        rulings = [event for number, event in enumerate(events, 1) if isinstance(event, Ruling) and number not in gone]
        entries = [referring(ruling, 1) for ruling in rulings if ruling.hand == game.scores_from][:1]
    voiding = [VoidGame(MERGED)] if game.void else []
    substitutes = [Substitute(substitution) for substitution in game.start.substitutions]
    return [replace(game.start, substitutions=()), *entries, *substitutes, *voiding]


def key_of(*parts: str) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:24]
