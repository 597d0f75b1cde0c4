"""Which of a ledger's games each row of results is, when rows have no ids and may have been edited or sorted."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import combinations

from msgspec import Struct

from ledger.core.event import Day
from ledger.files.versions import StoredGame, Version
from ledger.game.events import Source


class Row(Struct, frozen=True):
    """A file's result. `date` is the file's own if the row is `dated`, or else the one that the user gave, if any."""

    version: Version
    date: Day | None
    dated: bool
    digest: str


Keys = Callable[[Version], Iterable[Hashable]]


class Pairing:
    """Pairs rows, by their position in the file, with games. A game answers for one row, so a repeat counts twice.

    A row is `paired` with its game; or `doubtful`, as it may or may not be an edit of one; or else new. A new row
    may have the `same_figures` as another evening's game. Games that the file once had and now lacks are `gone`.
    """

    def __init__(self, rows: dict[int, Row], file: str, sources: Mapping[int, Source]) -> None:
        self._left, self._file, self._sources = dict(rows), file, sources
        self._taken: set[int] = set()
        self.paired: dict[int, StoredGame] = {}
        self.doubtful: dict[int, StoredGame] = {}
        self.same_figures: dict[int, StoredGame] = {}
        self.gone: list[StoredGame] = []

    def pair_equals(self, games: list[StoredGame]) -> None:
        """Pair the rows that have a game's evening, people and figures. The closest match goes first."""
        imported = [game for game in games if game.number in self._sources]
        for keys in (_whole, _figures):
            self._pair(games, keys, self.paired, undated=False)
            self._pair(imported, keys, self.paired)
        by_digest: defaultdict[tuple[str, Day | None], deque[StoredGame]] = defaultdict(deque)
        for game in imported:
            for date in (game.imported.start.date, None):
                by_digest[self._sources[game.number].digest, date].append(game)
        for index, row in list(self._left.items()):
            if match := self._first_free(by_digest.get((row.digest, row.date))):
                self._take(index, match, self.paired)

    def batches(self) -> set[str]:
        """Return the batches of the earlier files that this one shares a game with."""
        return {self._sources[game.number].batch for game in self.paired.values() if game.number in self._sources}

    def pair_edits(self, games: list[StoredGame]) -> None:
        """Pair the rows that are left, with the games that an earlier copy of the file had and this one lacks."""
        batches = self.batches()
        imported = [game for game in games if game.number in self._sources and game.now.start.final]
        missing = [game for game in imported if game.number not in self._taken]
        shared = [game for game in missing if self._sources[game.number].batch in batches]
        named = [game for game in missing if self._sources[game.number].file == self._file]
        related = list({game.number: game for game in [*shared, *named]}.values())

        self._pair(related, _figures, self.paired, any_date=True, only=lambda row: row.dated)
        self._pair(related, _figures, self.doubtful, any_date=True)
        for keys in (_all_lines_but_one, _bare_figures, _two_lines, _label):
            self._pair(related, keys, self.paired)
        for keys in (_all_lines_but_one, _table_and_two_lines):  # too alike for chance, whatever file they came in
            self._pair(_live(missing), keys, self.paired, undated=False)
        self._pair_lone_tables(_live(shared))
        self._pair(_live(shared), _most_of_the_table, self.doubtful)
        self._pair(_live(shared), _table_and_two_lines, self.doubtful, any_date=True)
        self._pair(_live(named), _table, self.doubtful, undated=False)
        self._pair(_live(missing), _bare_figures, self.doubtful, undated=False)

        batches = self.batches()
        for game in _live(missing):
            if game.number not in self._taken and self._sources[game.number].batch in batches:
                self.gone.append(game)
        self._pair(_live(missing), _figures, self.same_figures, any_date=True)

    def _pair(
        self,
        games: list[StoredGame],
        keys: Keys,
        into: dict[int, StoredGame],
        undated: bool = True,
        any_date: bool = False,
        only: Callable[[Row], bool] = lambda _row: True,
    ) -> None:
        """Give each row the first free game of its evening that has one of its keys. Void games come last."""
        rows = {index: row for index, row in self._left.items() if only(row) and (undated or row.date)}
        if not rows:
            return
        dateless = any_date or any(not row.date for row in rows.values())
        waiting: defaultdict[Hashable, deque[StoredGame]] = defaultdict(deque)
        for game in sorted(games, key=lambda game: game.void):
            if game.number in self._taken:
                continue
            for version in game.versions:
                for key in keys(version):
                    waiting[version.start.date, key].append(game)
                    if dateless:
                        waiting[None, key].append(game)
        for index, row in rows.items():
            date = None if any_date else row.date
            for key in keys(row.version):
                if match := self._first_free(waiting.get((date, key))):
                    self._take(index, match, into)
                    break

    def _pair_lone_tables(self, games: list[StoredGame]) -> None:
        """Pair an evening's only new row with its only missing game, even if all the figures have changed."""
        missing = Counter(game.imported.start.date for game in games if game.number not in self._taken)
        new = Counter(row.date for row in self._left.values())

        def alone(row: Row) -> bool:
            return row.dated and new[row.date] == 1 and missing[row.version.start.date] == 1

        self._pair(games, _most_of_the_table, self.paired, only=alone)

    def _first_free(self, games: deque[StoredGame] | None) -> StoredGame | None:
        while games and games[0].number in self._taken:
            games.popleft()
        return games[0] if games else None

    def _take(self, index: int, game: StoredGame, into: dict[int, StoredGame]) -> None:
        into[index] = game
        self._taken.add(game.number)
        del self._left[index]


def _live(games: list[StoredGame]) -> list[StoredGame]:
    return [game for game in games if not game.void]


def _figures(version: Version) -> Iterable[Hashable]:
    return version.figures


def _whole(version: Version) -> Iterator[Hashable]:
    if version.result:
        yield version.start.label, version.people, version.result.points, version.result.scores


def _all_lines_but_one(version: Version) -> Iterator[Hashable]:
    for lines in version.figures:
        yield from combinations(lines, len(lines) - 1)


def _bare_figures(version: Version) -> Iterator[Hashable]:
    """Yield keys that match the same figures with at least one of the same people."""
    for lines in version.figures:
        figures = tuple(sorted(figure for _person, figure in lines))
        for person in version.people:
            yield person, figures


def _two_lines(version: Version) -> Iterator[Hashable]:
    for lines in version.figures:
        for pair in combinations(lines, 2):
            yield len(lines), pair


def _label(version: Version) -> Iterator[Hashable]:
    if version.start.label:
        for people in _most_of_the_table(version):
            yield version.start.label, people


def _table(version: Version) -> Iterator[Hashable]:
    yield frozenset(version.people)


def _most_of_the_table(version: Version) -> Iterator[Hashable]:
    yield from _table(version)
    yield from map(frozenset, combinations(version.people, len(version.people) - 1))


def _table_and_two_lines(version: Version) -> Iterator[Hashable]:
    for pair in _two_lines(version):
        yield frozenset(version.people), pair
