"""Which of a file's games with hands or corrections a ledger already has: as they are, shorter, or changed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from ledger.book.catalogue import Catalogue
from ledger.book.queries import Ledger
from ledger.core.words import fold
from ledger.files.incoming import Incoming, comparable
from ledger.files.versions import under_present_names
from ledger.game.events import Numbered, Start
from ledger.game.replay import split_bookkeeping

_CANDIDATES = 20  # games kept for each feature; one that more games share tells none apart


class Match(Struct, frozen=True):
    """A ledger's game that a file's game matches. `more` is what the file has beyond it."""

    number: int
    more: Sequence[Numbered] = ()
    changed: bool = False


def match_games(
    given: dict[int, Incoming], digests: list[str], file: str, catalogue: Catalogue, ledger: Ledger
) -> dict[int, Match]:
    """Return the matches by position in the file. A stored game answers for one, so a repeated game counts twice.

    `digests` are those of the whole games.
    """

    @cache
    def stored(number: int) -> list[Numbered]:
        return _comparable(under_present_names(split_bookkeeping(ledger.events(number))[0], ledger.roster))

    @cache
    def present(index: int) -> Incoming:
        """Return a game under present names: a digest is of the file's names, but a comparison is of people."""
        game = given[index]
        return replace(game, events=list(under_present_names([game.start, *game.entries], ledger.roster)))

    matched: dict[int, Match] = {}
    taken: set[int] = set()
    unclaimed: dict[str, list[int]] = {}

    def take(index: int, match: Match) -> None:
        matched[index] = match
        taken.add(match.number)

    def free(digest: str) -> list[int]:
        numbers = unclaimed.setdefault(digest, catalogue.by_digest.get(digest, [])[::-1])
        while numbers and numbers[-1] in taken:
            numbers.pop()
        return numbers[-1:]

    for index, game in given.items():
        if game.identified:
            if number := catalogue.by_id.get(game.start.id):
                take(index, _compare(present(index), number, stored(number)))
        elif numbers := free(digests[index]):
            take(index, Match(numbers[0]))
    batches = {catalogue.sources[number].batch for number in taken if number in catalogue.sources}

    rest = [index for index, game in given.items() if index not in matched and game.editable and not game.identified]
    if not catalogue.sources:
        return matched
    for index in rest:
        game = given[index]
        shorter = [number for digest in reversed(list(game.digests())) for number in free(digest)]
        matches = [_compare(present(index), number, stored(number)) for number in shorter]
        fits = [match for match in matches if not match.changed]
        if fits:
            take(index, min(fits, key=lambda match: len(match.more)))

    # What is left may be an edit of a game that came in with the same file before, and is now missing from it.
    rest = [index for index in rest if index not in matched]
    if not rest:
        return matched
    missing: defaultdict[Hashable, list[int]] = defaultdict(list)
    for number, source in reversed(catalogue.sources.items()):
        if number not in taken and (source.file == file or source.batch in batches):
            for feature in _features(stored(number)):
                if len(missing[feature]) < _CANDIDATES:
                    missing[feature].append(number)
    if not missing:
        return matched
    for index in rest:
        game = present(index)
        features = _features(_comparable([game.start, *game.entries]))
        votes = Counter(number for feature in features for number in missing.get(feature, ()))
        for number in [number for number, _count in votes.most_common() if number not in taken][:3]:
            if _may_be_edit_of(game, stored(number), catalogue.sources[number].batch in batches):
                take(index, _compare(game, number, stored(number)))
                break
    return matched


def _comparable(events: list[Numbered]) -> list[Numbered]:
    return [comparable(event) for event in events]


def _compare(game: Incoming, number: int, stored: list[Numbered]) -> Match:
    new, start = comparable(game.start), stored[0]
    assert isinstance(start, Start)
    entries, kept = game.entries, stored[1:]
    common = min(len(entries), len(kept))
    if (start.players, start.final) != (new.players, new.final) or _comparable(entries[:common]) != kept[:common]:
        return Match(number, changed=True)
    if game.identified and (start.summary, start.rules) != (new.summary, new.rules):
        return Match(number, changed=True)
    if len(entries) == len(kept) and not game.identified and _heading_differs(game, start):
        return Match(number, changed=True)
    return Match(number, entries[common:])


def _heading_differs(game: Incoming, stored: Start) -> bool:
    """Return whether a game has another date, label or rules than it came in with."""
    if not stored.source or stored.source.digest in game.digests():
        return False
    new = comparable(game.start)
    return (game.dated and stored.date != new.date) or (stored.label, stored.rules) != (new.label, new.rules)


def _features(events: list[Numbered]) -> Iterator[Hashable]:
    start = events[0]
    assert isinstance(start, Start)
    yield start.date, start.label
    yield start.date, frozenset(start.players)
    if start.final:
        yield from start.final.figures
        yield tuple(sorted(figure for _, figure in start.final.figures))
    yield from pairwise(events[1:])
    yield from enumerate(events[1:4])


def _may_be_edit_of(game: Incoming, stored: list[Numbered], same_book: bool) -> bool:
    """Return whether a game may be an edit of a stored one. With `same_book`, their files share other games."""
    new, old = comparable(game.start), stored[0]
    assert isinstance(old, Start)
    seats, same_day = len(new.players), not game.dated or new.date == old.date
    players = len(set(map(fold, new.players)) & set(map(fold, old.players)))
    labelled = bool(new.label) and new.label == old.label
    if new.final and old.final:
        lines = len(set(new.final.figures) & set(old.final.figures))
        figures = sorted(f for _, f in new.final.figures) == sorted(f for _, f in old.final.figures)
        placed = game.dated and (labelled or same_book)
        alike = lines >= 2 or (figures and players >= 2) or (placed and players >= seats - 1)
        return (same_day and alike and (same_book or labelled or not new.label)) or (lines == seats and same_book)
    if new.final or old.final or players < seats - 1:
        return False
    entries, kept = _comparable(game.entries), stored[1:]
    if not same_day or new.label != old.label or new.rules != old.rules:
        return len(kept) >= 6 and entries[: len(kept)] == kept
    if entries == kept[: len(entries)] or (labelled and len(kept) < 4):
        return True
    return SequenceMatcher(None, entries, kept, autojunk=False).ratio() >= 0.5
