"""The pieces that every view is made of. They hold plain text, never markup."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.core.figures import decimal
from ledger.core.language import Wording
from ledger.core.refusal import Fix


class Text(Struct, frozen=True):
    """A paragraph. A `caption` belongs to the table under it, and an `item` to the line above it.

    A `lead` is what the view is about. A `command` is there to be copied, so is never wrapped.
    """

    text: Wording
    tone: Literal["plain", "lead", "heading", "caption", "item", "quiet", "warning", "command"] = "plain"


class Table(Struct, frozen=True):
    """Rows of cells, which may have several lines. `align` has `<` for each column of text and `>` for each of figures.

    In a narrow window, a `stacked` table has each row's last figures on a line of their own. A row's `keys` say what it
    is about. A `sparse` table leaves out each column that is empty, header and all.
    """

    headers: Sequence[Wording]
    align: str
    rows: Sequence[Sequence[Wording]]
    footer: Sequence[Sequence[Wording]] = ()
    stacked: bool = False
    keys: Sequence[str] = ()
    sparse: bool = False

    @property
    def shown(self) -> list[int]:
        """The columns that have anything in them, or a header to show all the same."""
        rows = self.rows if self.sparse else [self.headers, *self.rows]
        return [n for n in range(len(self.headers)) if any(row[n] for row in rows)]


class Lines(Struct, frozen=True):
    """A chart of figures over time, with a `level` to measure them by. `scale` figures make one unit on its axis.

    `steps` names one step of time, such as a hand. Those are numbered, unless its two `ends` have names. With
    `leaders_only`, there are more players than it shows.
    """

    series: dict[str, list[int]]
    steps: Wording
    level: int
    scale: int = 1
    leaders_only: bool = False
    ends: Sequence[Wording] = ()

    @property
    def figures(self) -> list[int]:
        return [figure for series in self.series.values() for figure in series]

    @property
    def last_step(self) -> int:
        return max(map(len, self.series.values())) - 1

    def label(self, tick: int) -> str:
        return decimal(tick * 1000 // self.scale, places=0)


class Bars(Struct, frozen=True):
    """A chart of gains and losses, in thousandths."""

    figures: dict[str, int]


class Offer(Struct, frozen=True):
    """Commands that the reader may want next. The shell spells them, and the phone makes them buttons."""

    fixes: Sequence[Fix]


Block = Text | Table | Lines | Bars | Offer


def heading(text: Wording) -> Text:
    return Text(text, "heading")


def caption(text: Wording) -> Text:
    return Text(text, "caption")


def item(text: Wording) -> Text:
    return Text(text, "item")


def quiet(text: Wording) -> Text:
    return Text(text, "quiet")


def warning(text: Wording) -> Text:
    return Text(text, "warning")


def ticks(least: int, most: int) -> range:
    """Return round figures for an axis of about five steps, from at or below `least` to at or above `most`."""
    steps = (size * 10**power for power in range(2, 12) for size in (1, 2, 5))
    step = next(step for step in steps if step * 5 >= most - least)
    return range(least // step * step, max(most, least + 1) + step, step)


def number(thousandths: int) -> float:
    """Turn thousandths into a number for JSON, the one place where a result is a float."""
    return thousandths / 1000
