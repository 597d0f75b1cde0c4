"""Blocks as HTML, for the table page and for files that stand alone. The templates escape all text."""

from collections.abc import Iterable, Iterator
from functools import cache
from pkgutil import get_data
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from ledger.core.catalogues import CODE
from ledger.core.language import Wording
from ledger.views.blocks import Block, Table
from ledger.views.plot import plot

_MOST_COLUMNS = 5  # that fit a phone at the usual size
_MOST_SMALL_COLUMNS = 8


class Section(Struct, frozen=True):
    """A part of a page. It is folded away under any `summary`, and on `paper` is a page of its own or a form."""

    blocks: Iterable[Block]
    summary: Wording = ""
    paper: Literal["", "page", "form"] = ""


def fragment(blocks: Iterable[Block]) -> str:
    return _templates().get_template("blocks.html").render(blocks=blocks)


def page(title: Wording, sections: Iterable[Section]) -> Iterator[str]:
    return _templates().get_template("page.html").generate(title=title, sections=sections, language=CODE)


def stylesheet() -> bytes:
    return get_data(__package__, "templates/blocks.css") or b""


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        plot=plot, kind=_kind, table_class=_table_class, cell_class=_cell_class, sign_class=_sign_class
    )
    return templates


def _kind(block: Block) -> str:
    return type(block).__name__


def _table_class(table: Table) -> str:
    if table.stacked or (len(table.shown) > _MOST_SMALL_COLUMNS and table.align.endswith(">")):
        return "stacked"
    return "wide" if len(table.shown) > _MOST_COLUMNS else ""


def _cell_class(text: Wording, align: str) -> str:
    kind = f"figure {_sign_class(str(text))}".strip() if align == ">" else "words"
    # Only a long word may be broken to fit a phone.
    has_long_word = any(len(word) > (11 if word.isascii() else 5) for word in str(text).split())
    return f"{kind} long" if has_long_word else kind


def _sign_class(figure: str) -> str:
    return {"+": "gain", "-": "loss"}.get(figure[:1], "")
