"""Blocks as HTML, for the table page and for files that stand alone. The templates escape all text."""

from collections.abc import Iterable, Iterator
from functools import cache
from pkgutil import get_data

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from ledger.figures import decimal
from ledger.views.blocks import Block, Lines, ticks

_WIDTH, _HEIGHT, _LEFT, _TOP = 420, 220, 50, 10
_MOST_POINTS = 400


class Section(Struct, frozen=True):
    """One with a `summary` is folded away under it."""

    blocks: Iterable[Block]
    summary: str = ""


def fragment(blocks: Iterable[Block]) -> str:
    return _templates().get_template("blocks.html").render(blocks=blocks)


def page(title: str, sections: Iterable[Section]) -> Iterator[str]:
    return _templates().get_template("page.html").generate(title=title, sections=sections)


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
        plot=_plot, cell_class=_cell_class, kind=lambda block: type(block).__name__, decimal=decimal
    )
    return templates


def _cell_class(text: object, align: str) -> str:
    """Only a long word may be broken to fit a phone."""
    long = any(len(word) > (11 if word.isascii() else 5) for word in str(text).split())
    return ("figure" if align == ">" else "words") + " long" * long


def _plot(chart: Lines) -> dict[str, object]:
    figures = [figure for series in chart.series.values() for figure in series]
    axis = ticks(min(*figures, chart.level), max(*figures, chart.level))
    last = max(len(series) for series in chart.series.values()) - 1

    def x(step: int) -> int:
        return _LEFT + (_WIDTH - _LEFT - 10) * step // max(last, 1)

    def y(figure: int) -> int:
        return _TOP + (_HEIGHT - _TOP - 25) * (axis[-1] - figure) // (axis[-1] - axis[0])

    steps = [*range(0, last, last // _MOST_POINTS + 1), last]
    return {
        "size": (_WIDTH, _HEIGHT, _LEFT),
        "grid": [(y(tick), decimal(tick * 1000 // chart.scale, places=0)) for tick in axis],
        "level": y(chart.level),
        "steps": [(x(step), step) for step in range(0, last + 1, last // 12 + 1)],
        "lines": {
            name: " ".join(f"{x(step)},{y(series[step])}" for step in steps) for name, series in chart.series.items()
        },
    }
