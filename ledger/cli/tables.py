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
    head = _rows([table.headers], shown) if any(table.headers) else []
    body = _rows(table.rows, shown)
    foot = _rows(table.footer, shown)
    widths = _fit_widths(head, body + foot, align, room - len(_GAP) * (len(shown) - 1))

    for line in _draw(head, widths, align):
        yield click.style(line, dim=True)
    yield from _draw(body, widths, align)
    for line in _draw(foot, widths, align):
        yield click.style(line, bold=True)


def _rows(rows: Iterable[Sequence[Wording]], shown: list[int]) -> list[Row]:
    return [[_cell(row[column]) for column in shown] for row in rows]


def _cell(wording: Wording) -> Cell:
    return list(map(safe, str(wording).split("\n")))


def _draw(rows: list[Row], widths: list[int], align: list[str]) -> Iterator[str]:
    for row in rows:
        for parts in zip_longest(*map(_wrap_cell, row, widths), fillvalue=""):
            yield _GAP.join(map(pad, parts, widths, align)).rstrip()


def _wrap_cell(cell: Cell, room: int) -> Cell:
    return wrap(cell[0], room) if len(cell) == 1 else [part for line in cell for part in wrap(line, room)]


def _fit_widths(head: list[Row], body: list[Row], align: list[str], room: int) -> list[int]:
    """Return column widths that fit. Lines break between words, and only then within them. A figure never breaks."""
    columns = [_lines_in(head + body, column) for column in range(len(align))]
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
    widths = _narrow(widths, between_words, align, room)
    return _narrow(widths, within_words, align, room)


def _narrow(widths: list[int], floors: list[int], align: list[str], room: int) -> list[int]:
    """Take from the widest column until the table fits, or every column is down to its floor."""
    widths = list(widths)

    def slack(column: int) -> int:
        # A header over figures gives way sooner than a column of text of the same width.
        return widths[column] * (3 if align[column] == ">" else 1)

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
