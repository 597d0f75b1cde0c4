"""A game's result as one side has it, in a form that does not depend on spellings or on the order of columns."""

from collections.abc import Hashable, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.players import Rename, players_in, renamed
from ledger.core.roster import Roster
from ledger.files.incoming import Incoming, comparable
from ledger.game.effective import effective, revised, undone
from ledger.game.events import GameEvent, Numbered, Result, Revise, Start, Substitute, Undo
from ledger.game.replay import Game, replayed, split_bookkeeping

TAKEN_OVER = "edited in the imported file"  # the stored reason of a correction that an import made


class Version(Struct, frozen=True):
    """One version of a game. `people` are by seat, as the roster knows them. An open game has no `result`."""

    start: Start
    people: tuple[str, ...]
    result: Result | None

    def by_person(self, figures: Sequence[Hashable]) -> dict[str, Hashable]:
        return dict(zip(self.people, figures, strict=False))


class StoredGame(Struct, frozen=True):
    """A ledger's game: as it is `now`, as a file last gave it, and in every one of its `versions`."""

    number: int
    now: Version
    imported: Version
    versions: list[Version]
    void: bool


def version_of(start: Start, roster: Roster) -> Version:
    """Return the version of a game that is known by its result."""
    return _version(Game(start, [], {}), roster)


def stored_game(number: int, events: Sequence[GameEvent], roster: Roster) -> StoredGame:
    game = replayed(events)
    now = _version(game, roster)
    history = game.history
    if not game.start.final or len(history) == 1:
        return StoredGame(number, now, now, [now], game.void)
    versions, gone = [], undone(history)
    given = effective(history[:1]).start
    for count, event in enumerate(history, 1):
        if isinstance(event, Start | Revise | Substitute | Undo):
            versions.append(version_of(effective(history[:count]).start, roster))
        if isinstance(event, Revise) and event.reason == TAKEN_OVER and count not in gone:
            given = revised(given, event)
    imported = version_of(given, roster)
    if imported not in versions:
        versions.append(imported)
    return StoredGame(number, now, imported, versions, game.void)


def same_result(first: Version, second: Version) -> bool:
    """Return whether two versions have one result. Where only one has the scores, only the points are compared."""
    ours, theirs = first.result, second.result
    if not ours or not theirs or first.by_person(ours.points) != second.by_person(theirs.points):
        return False
    if bool(ours.scores) != bool(theirs.scores):
        return True
    same_scores = first.by_person(ours.scores) == second.by_person(theirs.scores)
    return same_scores and first.by_person(ours.places) == second.by_person(theirs.places)


def continuation(game: Incoming, events: Sequence[GameEvent], roster: Roster) -> list[Numbered] | None:
    """Return what a file's game has beyond a stored one, or None if it has been changed."""
    stored = list(map(comparable, under_present_names(split_bookkeeping(events)[0], roster)))
    given = under_present_names([game.start, *game.entries], roster)
    old, *kept = stored
    assert isinstance(old, Start)
    assert isinstance(events[0], Start)
    new, *entries = (comparable(event, events[0].rules.lacking) for event in given)
    assert isinstance(new, Start)
    common = min(len(entries), len(kept))
    if (old.players, old.final) != (new.players, new.final) or entries[:common] != kept[:common]:
        return None
    if game.identified:
        has_changed = (old.summary, old.rules) != (new.summary, new.rules)
    else:
        came_so = not old.source or old.source.digest in game.digests() or len(entries) != len(kept)
        has_changed = not came_so and (
            (game.dated and old.date != new.date) or (old.label, old.rules) != (new.label, new.rules)
        )
    return None if has_changed else given[1 + common :]


def respelt(event: Numbered, name: Rename) -> Numbered:
    event = renamed(event, name)
    if isinstance(event, Revise):
        return replace(event, renamed=tuple((name(old), name(new)) for old, new in event.renamed))
    return event


def under_present_names(events: list[Numbered], roster: Roster) -> list[Numbered]:
    """Return a game's history with everyone called what they are called now, unless that would seat somebody twice."""
    tables = [event.players for event in events if isinstance(event, Start | Revise) and event.players]
    named = [name for event in events if isinstance(event, Start | Substitute) for name in players_in(event)]
    if all(roster.name(name) == name for name in chain(named, *tables)):
        return events
    if any(len(set(map(roster.person, table))) < len(table) for table in tables):
        return events
    return [respelt(event, roster.name) for event in events]


def _version(game: Game, roster: Roster) -> Version:
    return Version(game.start, tuple(map(roster.person, game.players)), game.result)
