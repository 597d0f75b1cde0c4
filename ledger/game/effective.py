"""The one function that applies a game's corrections, leaving the entries that the reducer replays."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from ledger.game.events import (
    Amend,
    Dispute,
    Entry,
    Insert,
    Numbered,
    Outcome,
    Revise,
    Riichi,
    Ruling,
    Start,
    Undo,
    Void,
    VoidGame,
)
from ledger.refusal import Refusal

Entries = list[tuple[int, Entry]]  # each with the number of the event that first recorded it
Named = TypeVar("Named", bound=Struct)
_PLAIN = frozenset(get_args(Entry)) - {Dispute, Ruling}  # entries that refer to no other

# The fields of events that hold a player's name, several names, or names paired with figures.
_NAME = ("player", "dealer", "discarder", "pao", "payer", "payee")
_NAMES = ("players", "guests", "riichi", "tenpai", "nagashi", "dead")
_FIGURES = ("figures", "trays", "scores")


class Effective(Struct, frozen=True):
    start: Start
    entries: Entries
    void: bool


def undone(events: Sequence[Numbered]) -> set[int]:
    """The numbers of the events that have been taken back. Undoing an undo restores what it took."""
    numbers = set()
    for number in range(len(events), 0, -1):
        if isinstance(event := events[number - 1], Undo) and number not in numbers:
            numbers.add(event.target)
    return numbers


def effective(events: Sequence[Numbered]) -> Effective:
    if not events or not isinstance(start := events[0], Start):
        raise Refusal("The game's start is missing.", "Run `tenbou verify`.")
    if _PLAIN.issuperset(map(type, events[1:])):  # as most games are
        return Effective(start, list(enumerate(cast("list[Entry]", events[1:]), 2)), void=False)
    gone = undone(events)
    entries: Entries = []
    void = 1 in gone
    for number, event in enumerate(events[1:], 2):
        if number in gone:
            continue
        if isinstance(event, Entry):
            if isinstance(event, Dispute | Ruling):
                _index(entries, event.hand, number)
            entries.append((number, event))
        elif isinstance(event, Amend):
            entries = _amended(entries, event, number)
        elif isinstance(event, Insert):
            entries.insert(0 if event.after == 1 else _index(entries, event.after, number) + 1, (number, event.entry))
        elif isinstance(event, Void):
            at, riichi = _hand(entries, event.hand, number)
            entries = [
                (own, entry)
                for index, (own, entry) in enumerate(entries)
                if index not in (at, *riichi) and not (isinstance(entry, Dispute | Ruling) and entry.hand == event.hand)
            ]
        elif isinstance(event, Revise):
            start, entries = _revised(start, entries, event, number)
        elif isinstance(event, VoidGame):
            void = True
        elif isinstance(event, Start):
            raise Refusal("The game starts twice.", "Run `tenbou verify`.")
    return Effective(start, entries, void)


def renamed(event: Named, rename: Callable[[str], str]) -> Named:
    """The same start or entry, with every player's name in it passed through `rename`."""
    changes: dict[str, Any] = {}
    for field in event.__struct_fields__:
        if not (value := getattr(event, field)):
            continue
        if field in _NAME:
            changes[field] = rename(value)
        elif field in _NAMES:
            changes[field] = tuple(map(rename, value))
        elif field in _FIGURES:
            changes[field] = tuple((rename(player), figure) for player, figure in value)
        elif field in ("win", "payment", "final"):
            changes[field] = renamed(value, rename)
        elif field in ("wins", "paid", "owed"):
            changes[field] = tuple(renamed(part, rename) for part in value)
    return replace(event, **changes)


def _index(entries: Entries, wanted: int, by: int) -> int:
    for index, (number, _) in enumerate(entries):
        if number == wanted:
            return index
    raise Refusal(f"Entry {by} rests on entry {wanted}, which would be gone.", f"First `undo {by}`; see `history`.")


def _hand(entries: Entries, hand: int, by: int) -> tuple[int, list[int]]:
    """Where a hand's outcome stands, and where its riichi do."""
    at = _index(entries, hand, by)
    if not isinstance(entries[at][1], Outcome):
        raise Refusal(f"Entry {by} takes entry {hand} for a hand.", "Run `tenbou verify`.")
    riichi = []
    for index in reversed(range(at)):
        if isinstance(entries[index][1], Outcome):
            break
        if isinstance(entries[index][1], Riichi):
            riichi.append(index)
    return at, riichi


def _amended(entries: Entries, amend: Amend, number: int) -> Entries:
    at, riichi = _hand(entries, amend.hand, number)
    old = entries[at][1]
    assert isinstance(old, Outcome)
    outcome = amend.outcome if amend.new_riichi else replace(amend.outcome, riichi=old.riichi)
    return [
        (amend.hand, outcome) if index == at else numbered
        for index, numbered in enumerate(entries)
        if not (amend.new_riichi and index in riichi)
    ]


def _revised(start: Start, entries: Entries, revise: Revise, by: int) -> tuple[Start, Entries]:
    if revise.renamed:
        names = dict(revise.renamed)
        start = renamed(start, lambda name: names.get(name, name))
        entries = [(number, renamed(entry, lambda name: names.get(name, name))) for number, entry in entries]
    if revise.players and sorted(revise.players) != sorted(start.players):
        raise Refusal(f"Entry {by} seats players who would not be in the game.", f"First `undo {by}`; see `history`.")
    changes = {field: getattr(revise, field) for field in ("players", "rules", "date", "label", "guests", "final")}
    return replace(start, **{field: value for field, value in changes.items() if value is not None}), entries
