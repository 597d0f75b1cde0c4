"""A table laid out in columns that fit the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

import click

from ledger.cli.measuring import pad, safe, width, wrap
from ledger.core.language import Wording
from ledger.views.blocks import Table

Cell = list[str]  # its lines
Row = list[Cell]

_GAP = "  "
_LONGEST_WORD = 12  # a longer one is broken before other columns give way
_NARROWEST_TEXT = 4
_NARROWEST_FIGURES = 2


def table_lines(table: Table, room: int) -> Iterator[str]:
    shown = table.shown
    align = [table.align[column] for column in shown]
    head: list[Row] = []
    if any(table.headers):
        head = _rows([table.headers], shown)
    body = _rows(table.rows, shown)
    foot = _rows(table.footer, shown)
    widths = _fitted(head, body + foot, align, room - len(_GAP) * (len(shown) - 1))

    for line in _drawn(head, widths, align):
        yield click.style(line, dim=True)
    yield from _drawn(body, widths, align)
    for line in _drawn(foot, widths, align):
        yield click.style(line, bold=True)


def _rows(rows: Iterable[Sequence[Wording]], shown: list[int]) -> list[Row]:
    return [[_cell(row[column]) for column in shown] for row in rows]


def _cell(wording: Wording) -> Cell:
    return [safe(line) for line in str(wording).split("\n")]


def _drawn(rows: list[Row], widths: list[int], align: list[str]) -> Iterator[str]:
    for row in rows:
        cells = [_wrapped(cell, room) for cell, room in zip(row, widths, strict=True)]
        for parts in zip_longest(*cells, fillvalue=""):
            yield _GAP.join(map(pad, parts, widths, align)).rstrip()


def _wrapped(cell: Cell, room: int) -> Cell:
    return [part for line in cell for part in wrap(line, room)]


def _fitted(head: list[Row], body: list[Row], align: list[str], room: int) -> list[int]:
    """Narrows the widest columns until the table fits: first between words, and only then within them.

    A figure is never broken.
    """
    rows = head + body
    columns = [_lines_in(rows, column) for column in range(len(align))]
    widths = [_widest(lines) for lines in columns]
    if sum(widths) <= room:
        return widths

    between_words, within_words = [], []
    for column, lines in enumerate(columns):
        narrowest = _NARROWEST_TEXT
        if align[column] == ">":
            narrowest = max(_widest(_lines_in(body, column)), _NARROWEST_FIGURES)
        longest_word = _widest(word for line in lines for word in line.split())
        between_words.append(max(narrowest, min(longest_word, _LONGEST_WORD)))
        within_words.append(narrowest)
    widths = _narrowed(widths, between_words, align, room)
    return _narrowed(widths, within_words, align, room)


def _narrowed(widths: list[int], floors: list[int], align: list[str], room: int) -> list[int]:
    """Takes from the widest column until the table fits, or every column is down to its floor."""
    widths = list(widths)

    def slack(column: int) -> int:
        """A header over figures gives way sooner than a column of text of the same width."""
        if align[column] == ">":
            return 3 * widths[column]
        return widths[column]

    while sum(widths) > room:
        spare = [column for column, floor in enumerate(floors) if widths[column] > floor]
        if not spare:
            break
        widths[max(spare, key=slack)] -= 1
    return widths


def _lines_in(rows: list[Row], column: int) -> set[str]:
    return {line for row in rows for line in row[column] if line}


def _widest(texts: Iterable[str]) -> int:
    return max(map(width, texts), default=1)
