"""Blocks as text for a terminal or a pipe."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

import click

from ledger.language import Wording, english
from ledger.views.blocks import Bars, Block, Lines, Offer, Table, Text
from ledger.words import UNPRINTABLE

WIDEST = 80
_GAP = "  "
_STYLES: dict[str, dict[str, Any]] = {"heading": {"bold": True}, "quiet": {"dim": True}, "warning": {"fg": "yellow"}}


def show(blocks: Iterable[Block], err: bool = False) -> None:
    """Click takes the styles out when the output is not a terminal."""
    click.echo("\n".join(lines(blocks, columns(err))), err=err)


def show_json(value: object) -> None:
    """One line, in ASCII, so that it is the same bytes on any console."""
    import json

    click.echo(json.dumps(value, default=english))


def present(as_json: bool, blocks: Callable[[], Iterable[Block]], value: Callable[[], object]) -> None:
    if as_json:
        show_json(value())
    else:
        show(blocks())


def tell(message: Wording, **style: Any) -> None:
    """A message on standard error. Only a terminal has it wrapped, so that a script can search it."""
    for line in str(message).split("\n"):
        parts = wrap(safe(line), columns(True)) if sys.stderr.isatty() else [safe(line)]
        click.secho("\n".join(parts), err=True, **style)


def lines(blocks: Iterable[Block], room: int = WIDEST) -> Iterator[str]:
    previous: Block | None = None
    for block in blocks:
        if previous and (not isinstance(block, Text) or block.tone == "heading" or not isinstance(previous, Text)):
            introduced = isinstance(previous, Text) and (previous.tone == "heading" or str(previous.text).endswith(":"))
            if not introduced or isinstance(block, Text):
                yield ""
        if isinstance(block, Text):
            yield from _text(block, room)
        elif isinstance(block, Table):
            yield from _table(block, room)
        elif isinstance(block, Offer):
            yield from (f"{fix.label}: {fix.command}" for fix in block.fixes)
        else:
            from ledger.cli import charts

            assert isinstance(block, Lines | Bars)
            yield from charts.bars(block, room) if isinstance(block, Bars) else charts.lines(block, room)
        previous = block


def safe(text: str) -> str:
    """Text that cannot steer the terminal."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


def wrap(text: str, room: int) -> list[str]:
    if width(text) <= room:
        return [text]
    if text.isascii():
        return textwrap.wrap(text, room, break_on_hyphens=False)
    import wcwidth

    return wcwidth.wrap(text, room, break_on_hyphens=False)


def pad(text: str, room: int, align: str = "<") -> str:
    spaces = " " * (room - width(text))
    return text + spaces if align == "<" else spaces + text


def columns(err: bool = False) -> int:
    terminal = (sys.stderr if err else sys.stdout).isatty()
    return max(30, min(WIDEST, shutil.get_terminal_size().columns)) if terminal else WIDEST


def _text(block: Text, room: int) -> Iterator[str]:
    if block.tone == "command":
        yield from map(safe, str(block.text).split("\n"))
        return
    indent = _GAP * (block.tone == "item")
    for index, line in enumerate(wrap(safe(str(block.text)), room - 2 * len(indent))):
        text = indent * (2 if index else 1) + line
        yield click.style(text, **_STYLES[block.tone]) if block.tone in _STYLES else text


def _table(table: Table, room: int) -> Iterator[str]:
    shown = table.shown
    head, body, foot = (
        [[[safe(line) for line in str(row[n]).split("\n")] for n in shown] for row in rows]
        for rows in ([table.headers] if any(table.headers) else [], table.rows, table.footer)
    )
    align = [table.align[n] for n in shown]
    widths = _fitted(head, body + foot, align, room - len(_GAP) * (len(shown) - 1))

    def drawn(row: list[list[str]]) -> Iterator[str]:
        cells = [[part for line in cell for part in wrap(line, size)] for cell, size in zip(row, widths, strict=True)]
        for parts in zip_longest(*cells, fillvalue=""):
            yield _GAP.join(map(pad, parts, widths, align)).rstrip()

    yield from (click.style(line, dim=True) for row in head for line in drawn(row))
    yield from (line for row in body for line in drawn(row))
    yield from (click.style(line, bold=True) for row in foot for line in drawn(row))


def _fitted(head: list[list[list[str]]], body: list[list[list[str]]], align: Sequence[str], room: int) -> list[int]:
    """Narrows the widest columns until the table fits: first between words, and only then within them.

    A figure is never broken.
    """

    def longest(rows: list[list[list[str]]], pattern: str) -> list[int]:
        texts = [{line for row in rows for line in row[n]} for n in range(len(align))]
        return [
            max((width(part) for line in lines for part in re.findall(pattern, line)), default=1) for lines in texts
        ]

    widths = longest(head + body, ".+")
    if sum(widths) <= room:
        return widths
    words = [min(size, 12) for size in longest(head + body, r"\S+")]
    figures = [max(size, 2) if side == ">" else 4 for size, side in zip(longest(body, ".+"), align, strict=True)]
    for floors in (list(map(max, words, figures)), figures):
        while sum(widths) > room and (spare := [n for n, floor in enumerate(floors) if widths[n] > floor]):
            # A header over figures gives way sooner than a column of text of the same width.
            widths[max(spare, key=lambda n: widths[n] * (3 if align[n] == ">" else 1))] -= 1
    return widths
