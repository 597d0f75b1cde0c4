"""Where both ledgers changed one thing in different ways, a person chooses."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ledger.language import Message, Wording, ngettext
from ledger.refusal import Refusal

Side = Literal["mine", "theirs"]
SIDES: tuple[Side, Side] = ("mine", "theirs")


class Conflict(Struct, frozen=True):
    """`about` identifies it, and `told` has each side's version. `possible` are the sides whose choice would settle it.

    `advice` says what else would.
    """

    about: str
    subject: Message
    told: Mapping[Side, Wording]
    possible: tuple[Side, ...] = SIDES
    advice: Message | None = None


class Conflicts(Refusal):
    """Nothing is merged until each of these is settled."""

    def __init__(self, conflicts: list[Conflict]) -> None:
        super().__init__(
            ngettext(
                "The ledger and the file disagree on {count} thing.",
                "The ledger and the file disagree on {count} things.",
                len(conflicts),
            )
        )
        self.conflicts = conflicts


class Chooser:
    """The answers that were given, and the side to `prefer` otherwise. It notes what was chosen and what was not."""

    def __init__(self, prefer: Side | None = None, answers: Mapping[str, Side] | None = None) -> None:
        self._prefer, self._answers = prefer, answers or {}
        self.settled: list[tuple[Conflict, Side]] = []
        self.open: list[Conflict] = []

    def choose(self, conflict: Conflict) -> Side | None:
        side = self._answers.get(conflict.about, self._prefer)
        if side and side in conflict.possible:
            self.settled.append((conflict, side))
            return side
        self.open.append(conflict)
        return None

    def check(self) -> None:
        if self.open:
            raise Conflicts(self.open)


def other(side: Side) -> Side:
    return "theirs" if side == "mine" else "mine"
