"""A ledger's games by their ids, and by the files that they came from."""

from collections import defaultdict

from msgspec import Struct

from ledger.game.events import Final, Source


class Origin(Struct, frozen=True, gc=False):
    """The part of a game's start that says which game it is."""

    id: str
    source: Source | None = None
    order: int = 0
    final: Final | None = None


class Catalogue:
    """A ledger's games by identity and by where they came from. `results` are the imported ones without hands."""

    def __init__(self) -> None:
        self.last = 0
        self.by_id: dict[str, int] = {}
        self.by_digest: defaultdict[str, list[int]] = defaultdict(list)
        self.sources: dict[int, Source] = {}
        self.results: set[int] = set()

    def add(self, number: int, origin: Origin) -> None:
        self.last = self.by_id[origin.id] = number
        if origin.source:
            self.by_digest[origin.source.digest].append(number)
            self.sources[number] = origin.source
            if origin.final:
                self.results.add(number)
