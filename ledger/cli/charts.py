"""Charts in plain characters, with colour as a help only."""

from collections.abc import Iterator

import click

from ledger.cli.terminal import pad, safe, width, wrap
from ledger.figures import decimal, divided
from ledger.views.blocks import Bars, Lines, ticks

_COLOURS = ("blue", "yellow", "green", "magenta")
_ROWS_PER_TICK = 4


def lines(chart: Lines, columns: int) -> Iterator[str]:
    figures = [figure for series in chart.series.values() for figure in series]
    axis = ticks(min(figures), max(figures))
    labels = {row * _ROWS_PER_TICK: decimal(tick * 1000 // chart.scale, places=0) for row, tick in enumerate(axis)}
    margin, last = max(map(len, labels.values())), max(map(len, chart.series.values())) - 1
    span = min((columns - margin - 4) // max(last, 1), 8) * last or columns - margin - 4
    initials = [name[0].upper() for name in chart.series]
    marks = initials if len({mark for mark in initials if mark.isascii()}) == len(initials) else list("1234")

    canvas = [[" "] * (span + 1) for _ in range(max(labels) + 1)]
    placed: set[tuple[int, int]] = set()
    for mark, colour, series in zip(marks, _COLOURS, chart.series.values(), strict=False):
        for x in range(span + 1):
            step, part = divmod(x * last, span)
            figure = series[step] * (span - part) + series[min(step + 1, last)] * part
            y = divided((figure - axis[0] * span) * _ROWS_PER_TICK, axis.step * span)
            if not part or span < last:
                canvas[y][x] = "*" if (y, x) in placed else click.style(mark, fg=colour, bold=True)
                placed.add((y, x))
            elif (y, x) not in placed:
                canvas[y][x] = click.style(".", fg=colour)
    for y in reversed(range(len(canvas))):
        yield f"{labels.get(y, ''):>{margin}} |{''.join(canvas[y])}".rstrip()
    ruler = ""
    for step in range(last + 1):
        if (x := step * span // max(last, 1)) > len(ruler) or not step:
            ruler = ruler.ljust(x) + str(step)
    yield f"{'':>{margin}} +{'-' * (span + 1)}"
    yield f"{chart.steps:>{margin}}  {ruler}"
    legend = ", ".join(f"{mark} = {safe(name)}" for mark, name in zip(marks, chart.series, strict=False))
    yield from wrap(f"{legend}, * = more than one", columns)


def bars(chart: Bars, columns: int) -> Iterator[str]:
    names = [wrap(safe(name), 20)[0] for name in chart.figures]
    texts = [decimal(figure, "+") for figure in chart.figures.values()]
    name_width, text_width = max(map(width, names)), max(map(len, texts))
    least, most = min(0, *chart.figures.values()), max(0, *chart.figures.values())
    room = columns - name_width - text_width - 6
    left = divided(-least * room, most - least or 1)
    for name, text, figure in zip(names, texts, chart.figures.values(), strict=True):
        length = divided(abs(figure) * room, most - least or 1)
        loss = " " * (left - length) + click.style("#" * length, fg="red") if figure < 0 else " " * left
        gain = click.style("#" * length, fg="green") if figure > 0 else ""
        yield f"{pad(name, name_width)}  {text:>{text_width}}  {loss}|{gain}"
