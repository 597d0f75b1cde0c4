"""A table's reading: one meaning for each column that is read. Given that, its rows leave nothing to guess."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ledger.files.spreadsheet.table import Table

Kind = Literal["player-rows", "game-rows", "player-columns", "game-columns"]
Owner = int | str | None  # a place in the row, a player's name, or None for the whole game


class Meaning(Struct, frozen=True):
    """What a column holds, and whose. The `role` of figures that are yet to be judged begins with `?`."""

    role: str
    owner: Owner = None


class Reading(Struct, frozen=True):
    """`seats` is how many rows make a game, where each player has a row and nothing else says."""

    table: Table
    meanings: Mapping[int, Meaning]
    seats: int = 4

    @property
    def kind(self) -> Kind:
        if self.by_name:
            return "game-columns" if self.table.turned else "player-columns"
        return "player-rows" if len(self.columns("player")) == 1 else "game-rows"

    @property
    def by_name(self) -> bool:
        """Whether the names are in the header, and not in the cells."""
        return not self.columns("player")

    @property
    def by_owner(self) -> dict[Owner, dict[str, int]]:
        """Each owner's columns by their roles, with places in their order."""
        found: defaultdict[Owner, dict[str, int]] = defaultdict(dict)
        for column, meaning in sorted(self.meanings.items()):
            found[meaning.owner].setdefault(meaning.role, column)
        return dict(sorted(found.items(), key=lambda owned: owned[0] if isinstance(owned[0], int) else 0))

    def columns(self, role: str) -> list[int]:
        return [column for column, meaning in self.meanings.items() if meaning.role == role]

    def having(self, meanings: Mapping[int, Meaning]) -> "Reading":
        return Reading(self.table, {**self.meanings, **meanings}, self.seats)


class Cells(dict[str, str]):
    """The cells that hold anything, by their role."""

    __slots__ = ()

    def __missing__(self, role: str) -> str:
        return ""


class RawGame(Struct, gc=False):
    """One game as its rows have it: its own `cells`, and each player's."""

    line: int
    cells: Cells
    players: list[Cells]
