"""A ledger's games by their ids, and by the files that they came from."""

from collections import defaultdict

from msgspec import Struct

from db.chain import StoredEvent
from ledger.core.event import Day
from ledger.game.events import Final, Source


class Origin(Struct, frozen=True, gc=False):
    """The part of a game's start that says which game it is."""

    id: str
    date: Day
    source: Source | None = None
    order: int = 0
    final: Final | None = None
    follows: tuple[str, ...] | None = None
    again: bool = False

    @property
    def by_a_release(self) -> bool:
        """Whether 0.2.0 or an earlier release started it."""
        return self.follows is None

    def place_in_its_evening(self, start: StoredEvent) -> tuple[str, int, str]:
        """Return what orders an evening's games. Unlike their numbers, it is the same in merged ledgers."""
        return start.columns["at"], self.order or start.stream, self.id


class Catalogue:
    """A ledger's games by identity and by where they came from."""

    def __init__(self) -> None:
        self.last = 0
        self.by_id: dict[str, int] = {}
        self.by_digest: defaultdict[str, list[int]] = defaultdict(list)
        self.sources: dict[int, Source] = {}
        self.dates: dict[int, Day] = {}  # with which the imported ones came in

    def add(self, number: int, origin: Origin) -> None:
        self.last = self.by_id[origin.id] = number
        if origin.source:
            self.by_digest[origin.source.digest].append(number)
            self.sources[number], self.dates[number] = origin.source, origin.date
