"""Charts in plain characters, with colour as a help only."""

from collections.abc import Iterator

import click

from ledger.cli.measuring import pad, safe, width, wrap
from ledger.core.figures import decimal, divided
from ledger.core.language import _, joined
from ledger.views.blocks import Bars, Lines, ticks

_COLOURS = ("blue", "yellow", "green", "magenta")
_ROWS_PER_TICK = 4
_WIDEST_STEP = 8
_LONGEST_NAME = 20
_SHARED = "*"


def lines(chart: Lines, columns: int) -> Iterator[str]:
    axis = ticks(min(chart.figures), max(chart.figures))
    labels = {index * _ROWS_PER_TICK: chart.label(tick) for index, tick in enumerate(axis)}
    margin = max(map(len, labels.values()))
    span = _span(chart.last_step, columns - margin - 4)
    marks = _marks(list(chart.series))

    canvas = _canvas(chart, marks, axis, span)
    for y in reversed(range(len(canvas))):
        label = labels.get(y, "")
        yield f"{label:>{margin}} |{''.join(canvas[y])}".rstrip()
    yield " " * margin + " +" + "-" * (span + 1)
    yield pad(str(chart.steps), margin, ">") + "  " + _ruler(chart.last_step, span)

    keys = [f"{mark} = {name}" for mark, name in zip(marks, chart.series, strict=False)]
    legend = joined(", ", [*keys, _("{mark} = more than one", mark=_SHARED)])
    yield from wrap(safe(str(legend)), columns)


def bars(chart: Bars, columns: int) -> Iterator[str]:
    figures = list(chart.figures.values())
    names = [wrap(safe(name), _LONGEST_NAME)[0] for name in chart.figures]
    texts = [decimal(figure, "+") for figure in figures]
    name_width = max(map(width, names))
    text_width = max(map(len, texts))
    room = columns - name_width - text_width - 6
    least, most = min(0, *figures), max(0, *figures)
    spread = max(most - least, 1)
    left = divided(-least * room, spread)
    for name, text, figure in zip(names, texts, figures, strict=True):
        bar = "#" * divided(abs(figure) * room, spread)
        loss, gain = " " * left, ""
        if figure < 0:
            loss = " " * (left - len(bar)) + click.style(bar, fg="red")
        elif figure > 0:
            gain = click.style(bar, fg="green")
        yield f"{pad(name, name_width)}  {text:>{text_width}}  {loss}|{gain}"


def _span(steps: int, room: int) -> int:
    """Return the columns from the first step to the last: the same number for each, if there is room for that."""
    if not 0 < steps <= room:
        return room
    return min(room // steps, _WIDEST_STEP) * steps


def _marks(names: list[str]) -> list[str]:
    """Return the players' initials if they tell them apart, or else numbers."""
    initials = [name[0].upper() for name in names]
    if len(set(initials)) == len(initials) and all(initial.isascii() for initial in initials):
        return initials
    return list("1234")


def _canvas(chart: Lines, marks: list[str], axis: range, span: int) -> list[list[str]]:
    """Draw the rows from the bottom up, with a mark at each step and dots between them."""
    last = chart.last_step
    canvas = [[" "] * (span + 1) for _row in range((len(axis) - 1) * _ROWS_PER_TICK + 1)]
    marked: set[tuple[int, int]] = set()
    for mark, colour, series in zip(marks, _COLOURS, chart.series.values(), strict=False):
        for x in range(span + 1):
            step, part = divmod(x * last, span)
            figure = series[step] * (span - part) + series[min(step + 1, last)] * part
            y = divided((figure - axis[0] * span) * _ROWS_PER_TICK, axis.step * span)
            at_step = not part or span < last
            if at_step and (y, x) in marked:
                canvas[y][x] = _SHARED
            elif at_step:
                canvas[y][x] = click.style(mark, fg=colour, bold=True)
                marked.add((y, x))
            elif (y, x) not in marked:
                canvas[y][x] = click.style(".", fg=colour)
    return canvas


def _ruler(last: int, span: int) -> str:
    """Write the number of each step that there is room for."""
    ruler = "0"
    for step in range(1, last + 1):
        x = step * span // last
        if x > len(ruler):
            ruler = ruler.ljust(x) + str(step)
    return ruler
