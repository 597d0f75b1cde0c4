"""A view's blocks as a screen's parts. A table that is too wide for a phone becomes a list."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ledger.core.language import Wording
from ledger.screens.buttons import fix_button
from ledger.screens.parts import Actions, Cell, Html, Part, Row, Rows
from ledger.screens.wording import facts, readable
from ledger.views import html
from ledger.views.blocks import Block, Offer, Table, Text

_MOST_COLUMNS = 4


def render_blocks(blocks: Iterable[Block]) -> Iterator[Part]:
    """Render a view, with a button for each thing that it offers."""
    worded = [block for block in map(_worded, blocks) if not isinstance(block, Text) or block.text]
    for is_html, run in groupby(worded, lambda block: not (isinstance(block, Offer) or _is_wide(block))):
        if is_html:
            yield Html(html.fragment(run))
            continue
        for block in run:
            if isinstance(block, Offer):
                yield Actions(list(map(fix_button, block.fixes)), "list")
            elif isinstance(block, Table):
                yield Rows(rows_of(block))


def say(*blocks: Block) -> list[Part]:
    return list(render_blocks(blocks))


def rows_of(table: Table) -> list[Row]:
    """Make a row of each of a table's. Its last figures become cells, or with none, all but its first column do."""
    shown = table.shown
    words = [column for column in shown if table.align[column] == "<"]
    has_figures = bool(words) and words[-1] < shown[-1]
    cells = [column for column in shown if column > (words[-1] if has_figures else shown[0])]
    *leads, label = [column for column in shown if column not in cells]

    def row(texts: Sequence[Wording]) -> Row:
        figures = [Cell(table.headers[column], texts[column]) for column in cells]
        lead, note = texts[leads[0]] if leads else "", facts(*(texts[column] for column in leads[1:]))
        return Row(texts[label], note, lead=lead, cells=figures if any(cell.figure for cell in figures) else ())

    return list(map(row, table.rows))


def _is_wide(block: Block) -> bool:
    return isinstance(block, Table) and len(block.shown) > _MOST_COLUMNS


def _worded(block: Block) -> Block:
    if isinstance(block, Text):
        return replace(block, text=readable(block.text))
    if isinstance(block, Table):
        return replace(
            block, headers=list(map(readable, block.headers)), rows=[list(map(readable, row)) for row in block.rows]
        )
    return block
