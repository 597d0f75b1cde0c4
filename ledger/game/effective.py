"""The one function that applies a game's corrections, leaving the entries that the reducer replays."""

from collections.abc import Sequence
from typing import cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.command import Show
from ledger.core.language import Message, _
from ledger.core.players import renamed
from ledger.core.refusal import Fix, Refusal
from ledger.game import commands
from ledger.game.commands import SEE_THE_HISTORY
from ledger.game.events import (
    NO_FIXTURE,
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
    Substitute,
    Substitution,
    Undo,
    Void,
    VoidGame,
)
from ledger.game.notation import USUAL_RATE

Entries = list[tuple[int, Entry]]  # each with the number of the event that first recorded it
STAKES = ("rate", "chips", "yakitori", "bust_by")  # the fields of a start that only money looks at
_REVISED = ("players", "rules", "date", "label", "guests", "final", "friendly", "fixture", *STAKES)
_PLAIN = frozenset(get_args(Entry)) - {Dispute, Ruling}  # entries that refer to no other


class Effective(Struct, frozen=True):
    """A game's start and entries, with its corrections applied.

    In a game by its result, `scores_from` is the event that gave the scores, and a ruling may let those stand.
    """

    start: Start
    entries: Entries
    void: bool
    scores_from: int = 1
    result_stands: bool = False


def undone(events: Sequence[Numbered]) -> set[int]:
    """Return the numbers of the events that have been taken back. Undoing an undo restores what it took."""
    numbers = set()
    for number in range(len(events), 0, -1):
        if isinstance(event := events[number - 1], Undo) and number not in numbers:
            numbers.add(event.target)
    return numbers


def in_force(events: Sequence[Numbered]) -> dict[int, Numbered]:
    """Return the events that have not been taken back, by their numbers."""
    gone = undone(events)
    return {number: event for number, event in enumerate(events, 1) if number not in gone}


def effective(events: Sequence[Numbered]) -> Effective:
    if not events or not isinstance(start := events[0], Start):
        raise _refuse_damaged(_("The game's start is missing."))
    if _PLAIN.issuperset(map(type, events[1:])):  # as most games are
        return Effective(start, list(enumerate(cast("list[Entry]", events[1:]), 2)), void=False)
    gone = undone(events)
    entries: Entries = []
    void = 1 in gone
    scores_from, ruled_on = 1, set()
    for number, event in enumerate(events[1:], 2):
        if number in gone:
            continue
        if isinstance(event, Ruling) and start.final:
            ruled_on.add(event.hand)
        elif isinstance(event, Entry):
            if isinstance(event, Dispute | Ruling):
                _index(entries, event.hand, number)
            entries.append((number, event))
        elif isinstance(event, Amend):
            entries = _apply_amend(entries, event, number)
        elif isinstance(event, Insert):
            at = 0 if event.after == 1 else _index(entries, event.after, number) + 1
            entries.insert(at, (number, event.entry))
            if start.substitutions and isinstance(event.entry, Outcome):
                start = _renumbered(start, hands_until(entries, number), by=1)
        elif isinstance(event, Void):
            with_the_hand, entries = entries, _apply_void(entries, event, number)
            if start.substitutions:
                start = _renumbered(start, hands_until(with_the_hand, event.hand), by=-1)
        elif isinstance(event, Substitute):
            start = _apply_substitution(start, event.substitution, number)
        elif isinstance(event, Revise):
            before = start
            start, entries = _apply_revise(start, entries, event, number)
            if _changes_scores(event, before, start):
                scores_from = number
        elif isinstance(event, VoidGame):
            void = True
        elif isinstance(event, Start):
            raise _refuse_damaged(_("The game starts twice."))
    return Effective(start, entries, void, scores_from, scores_from in ruled_on)


def _changes_scores(revise: Revise, before: Start, after: Start) -> bool:
    """Return whether a game by its result now has other scores, or they should add up to another total."""
    if not before.final or not after.final:
        return False
    names = dict(revise.renamed)
    scores = {names.get(player, player): score for player, score in before.final.figures}
    was = scores, before.final.sticks, before.final.settled, before.rules.start
    return was != (dict(after.final.figures), after.final.sticks, after.final.settled, after.rules.start)


def _index(entries: Entries, wanted: int, by: int) -> int:
    for index, (number, _entry) in enumerate(entries):
        if number == wanted:
            return index
    raise _refuse_dependent(_("Entry {entry} rests on entry {other}, which would be gone.", entry=by, other=wanted), by)


def _locate_hand(entries: Entries, hand: int, by: int) -> tuple[int, list[int]]:
    """Return the index of a hand's outcome, and the indexes of its riichi."""
    at = _index(entries, hand, by)
    if not isinstance(entries[at][1], Outcome):
        raise _refuse_damaged(_("Entry {entry} takes entry {other} for a hand.", entry=by, other=hand))
    riichi = []
    for index in reversed(range(at)):
        if isinstance(entries[index][1], Outcome):
            break
        if isinstance(entries[index][1], Riichi):
            riichi.append(index)
    return at, riichi


def _apply_amend(entries: Entries, amend: Amend, number: int) -> Entries:
    at, riichi = _locate_hand(entries, amend.hand, number)
    old = entries[at][1]
    assert isinstance(old, Outcome)
    outcome = amend.outcome if amend.new_riichi else replace(amend.outcome, riichi=old.riichi)
    return [
        (amend.hand, outcome) if index == at else numbered
        for index, numbered in enumerate(entries)
        if not (amend.new_riichi and index in riichi)
    ]


def _apply_void(entries: Entries, void: Void, number: int) -> Entries:
    """Take a hand out, with its riichi, disputes and rulings."""
    at, riichi = _locate_hand(entries, void.hand, number)
    kept = []
    for index, (entry_number, entry) in enumerate(entries):
        about_it = isinstance(entry, Dispute | Ruling) and entry.hand == void.hand
        if index != at and index not in riichi and not about_it:
            kept.append((entry_number, entry))
    return kept


def _apply_revise(start: Start, entries: Entries, revise: Revise, by: int) -> tuple[Start, Entries]:
    if revise.renamed:
        names = dict(revise.renamed)
        start = renamed(start, lambda name: names.get(name, name))
        entries = [(number, renamed(entry, lambda name: names.get(name, name))) for number, entry in entries]
    if revise.players and sorted(revise.players) != sorted(start.players):
        raise _refuse_dependent(_("Entry {entry} seats players who would not be in the game.", entry=by), by)
    return revised(start, revise), entries


def revised(start: Start, revise: Revise) -> Start:
    """Return the start with every field that the revision gives."""
    changes = {field: getattr(revise, field) for field in _REVISED if getattr(revise, field) is not None}
    if revise.fixture == NO_FIXTURE:
        changes["fixture"] = None
    if revise.rate == USUAL_RATE:
        changes["rate"] = None
    return replace(start, **changes)


def _apply_substitution(start: Start, new: Substitution, by: int) -> Start:
    if new.player not in start.players:
        raise _refuse_dependent(_("Entry {entry} seats players who would not be in the game.", entry=by), by)
    kept = [old for old in start.substitutions if old.player != new.player or old.from_hand < new.from_hand]
    sitting = [new.player, *(old.substitute for old in kept if old.player == new.player)][-1]
    if sitting != new.substitute:
        kept.append(new)
    return replace(start, substitutions=tuple(kept))


def hands_until(entries: Entries, number: int) -> int:
    """Count the hands up to and including this entry, which may be the start."""
    numbers = [1, *dict(entries)]
    return sum(isinstance(entry, Outcome) for _number, entry in entries[: numbers.index(number)])


def _renumbered(start: Start, hand: int, by: int) -> Start:
    """Renumber the substitutions, so that a substitute keeps their hands when an earlier one is put in or taken out."""
    moved = [
        replace(old, from_hand=old.from_hand + by) if old.from_hand > max(hand - max(by, 0), 1) else old
        for old in start.substitutions
    ]
    return replace(start, substitutions=tuple(moved))


def _refuse_dependent(cause: Message, entry: int) -> Refusal:
    undo = Fix(_("Undo entry {entry} too", entry=entry), commands.Undo(target=entry), clears_the_way=True)
    return Refusal(cause, None, undo, SEE_THE_HISTORY)


def _refuse_damaged(cause: Message) -> Refusal:
    return Refusal(cause, _("The ledger may be damaged."), Fix(_("Check the ledger"), Show("verify")))
