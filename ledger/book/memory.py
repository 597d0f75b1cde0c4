"""A process that reads one ledger again and again keeps what it has worked out, and reads only what is new."""

from bisect import bisect_left, bisect_right
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from operator import is_, itemgetter
from threading import Lock
from typing import Any, TypeVar

from db.log import Log
from ledger.book.catalogue import Origin
from ledger.book.contents import Contents
from ledger.book.marks import OPEN
from ledger.book.queries import Ledger, Listed, fixtures_in
from ledger.book.upgrades import stored_types
from ledger.club.events import ClubEvent, Revoke, Same
from ledger.club.period import Period
from ledger.club.standings import Sealed
from ledger.club.state import Club, Fixtures
from ledger.core.decision import CLUB_STREAM
from ledger.core.event import Stamp
from ledger.core.language import Message
from ledger.game.events import Summary
from ledger.tournament.state import Tournaments, tournaments_in

T = TypeVar("T")

_MOST_RESULTS = 200
_UNSETTLED = 60  # of the latest games, which may still finish in another order, and so are added up anew each time


class Memory:
    """It is shared between threads. A result is stored with what it rests on, and used only while that is the same."""

    def __init__(self) -> None:
        self.contents = Contents()
        self.shelves: defaultdict[str, dict[Any, Any]] = defaultdict(dict)
        self._results: OrderedDict[Hashable, tuple[object, Any]] = OrderedDict()
        self._reading, self._storing = Lock(), Lock()

    def opener(self) -> Callable[[Log, Stamp], Ledger]:
        """Return what makes a ledger of a log that is opened after this call."""
        known = self.contents
        return lambda log, stamp: Ledger(log, stamp) if log.salvaged else RememberingLedger(log, stamp, self, known)

    def contents_of(self, log: Log, known: Contents, damage: list[Message]) -> Contents:
        """Return a log's contents. Those `known` before it was opened serve if another thread has read further."""
        with self._reading:
            start = next(one for one in (self.contents, known, Contents()) if one.is_start_of(log))
            contents = start.after(log, damage)
            is_behind = start is known and known is not self.contents
            if not (damage or is_behind):
                self.contents = contents
            return contents

    def recall(self, key: Hashable, basis: object) -> Any:
        with self._storing:
            if key not in self._results or self._results[key][0] != basis:
                return None
            self._results.move_to_end(key)
            return self._results[key][1]

    def store(self, key: Hashable, basis: object, result: object) -> None:
        with self._storing:
            self._results[key] = basis, result
            if len(self._results) > _MOST_RESULTS:
                self._results.popitem(last=False)


class RememberingLedger(Ledger):
    """It gives the same answers as a `Ledger`, from the contents that a `Memory` has."""

    remembers = True

    def __init__(self, log: Log, stamp: Stamp, memory: Memory, known: Contents) -> None:
        super().__init__(log, stamp)
        self._memory, self._contents = memory, memory.contents_of(log, known, self.damage)
        self._games = self._contents.games

    @property
    def revision(self) -> str:
        return self._contents.revision

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        return self._while_the_same(self._own(key), self._contents.revision, work)

    def shelf(self, name: str) -> dict[Any, Any]:
        return self._memory.shelves[name]

    def added_up(
        self, key: Hashable, basis: object, games: Sequence[Listed], add: Callable[[T | None, Sequence[Listed]], T]
    ) -> T:
        key, summaries = self._own(key), list(map(itemgetter(1), games))
        done, total = self._memory.recall(key, basis) or ([], None)
        if len(done) > len(games) or not all(map(is_, done, summaries)):
            done, total = [], None
        if len(games) - _UNSETTLED > len(done):
            done, total = summaries[:-_UNSETTLED], add(total, games[len(done) : -_UNSETTLED])
            self._store(key, basis, (done, total))
        return add(total, games[len(done) :])

    def last_game(self) -> int:
        return next(reversed(self._games.marks), 0)

    def copies(self) -> dict[int, int]:
        return dict(self._games.copies)

    @cached_property
    def every_game(self) -> dict[int, Summary]:
        return self._visible(self._games.summaries)

    def summaries(
        self, mark: str | None = None, above: int = CLUB_STREAM, newest_first: bool = False
    ) -> Iterator[tuple[int, Summary]]:
        if mark not in (None, OPEN):
            return super().summaries(mark, above, newest_first)
        games = self._visible(self._games.open) if mark else self.every_game
        numbers = range(above + 1, self.last_game() + 1) if above else games
        return ((n, games[n]) for n in (reversed(numbers) if newest_first else numbers) if n in games)

    def corrected_games(self) -> list[int]:
        return [number for number in self._games.corrected if number not in self._hidden]

    def origins(self, above: int = CLUB_STREAM) -> dict[int, Origin]:
        return super().origins(above) if above else self._games.origins

    def seals(self, period: Period) -> list[Sealed]:
        return self.remembered(("seals", period.key), lambda: self._covered(self._games.sealed, period))

    def in_order_played(self, period: Period) -> list[Sealed]:
        return self.remembered(("played", period.key), lambda: self._covered(self._games.played, period))

    @cached_property
    def tournaments(self) -> Tournaments:
        return tournaments_in(self.club())

    def fixtures(self) -> Fixtures:
        return self._while_the_same(
            "fixtures", self._contents.revision, lambda: fixtures_in(self._games.special.items())
        )

    def club_length(self) -> int:
        return len(self._contents.club)

    def _club_history(self) -> list[tuple[Stamp, ClubEvent]]:
        return self._contents.club

    def _replay_club(self, kind: type[ClubEvent]) -> Club:
        def replayed() -> Club:
            tags = set(stored_types(kind, Revoke, Same))
            return self._club_from([event for _stamp, event in self._contents.club if event.tag() in tags])

        return self._while_the_same((kind, frozenset(self._hidden_entries)), self._contents.club, replayed)

    def _covered(self, by_evening: list[Sealed], period: Period) -> list[Sealed]:
        """Return the games that a period covers. Only the special ones have to be asked about singly."""
        first, last = bisect_left(by_evening, period.first, key=_date), bisect_right(by_evening, period.last, key=_date)
        within, special = by_evening[first:last], self._games.special
        if not period.has_round("", 0):  # the club's own games are no part of it
            within = [game for game in within if game[0] in special]
        left_out = {*self._hidden, *(number for number, game in special.items() if not period.covers(game))}
        return [game for game in within if game[0] not in left_out] if left_out else within

    def _while_the_same(self, key: Hashable, basis: object, work: Callable[[], T]) -> T:
        if not (kept := self._memory.recall(key, basis)):
            kept = (work(),)
            self._store(key, basis, kept)
        result: T = kept[0]
        return result

    def _store(self, key: Hashable, basis: object, result: object) -> None:
        if not self.damage:
            self._memory.store(key, basis, result)

    def _own(self, key: Hashable) -> Hashable:
        """Keep apart what was worked out without some games or entries."""
        return key, frozenset(self._hidden), frozenset(self._hidden_entries)

    def _visible(self, games: dict[int, Summary]) -> dict[int, Summary]:
        return {n: game for n, game in games.items() if n not in self._hidden} if self._hidden else games


def _date(sealed: Sealed) -> str:
    return sealed[1].date
