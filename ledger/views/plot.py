"""Where the parts of a line chart go in an SVG picture, and the words that go with it."""

from msgspec import Struct

from ledger.core.language import Message, Wording, _
from ledger.views.blocks import Lines, ticks

_WIDTH, _HEIGHT = 420, 200
_RIGHT, _TOP, _BOTTOM = 10, 10, 26  # margins
_DIGIT = 11  # as wide as one is in the widest usual font
_MOST_POINTS = 400
_MOST_NUMBERED_STEPS = 12


class Plot(Struct, frozen=True):
    """A chart laid out. `grid` has each label's y, `steps` each one's x and anchor, and `lines` the points for SVG."""

    description: Message
    caption: Message
    grid: list[tuple[int, str]]
    level: int
    steps: list[tuple[int, Wording, str]]
    lines: dict[str, str]
    left: int
    width: int = _WIDTH
    height: int = _HEIGHT
    right: int = _WIDTH - _RIGHT


def plot(chart: Lines) -> Plot:
    figures = [*chart.figures, chart.level]
    axis = ticks(min(figures), max(figures))
    last = chart.last_step
    left = _DIGIT * max(len(chart.label(tick)) for tick in axis) + _RIGHT

    def x(step: int) -> int:
        return left + (_WIDTH - left - _RIGHT) * step // max(last, 1)

    def y(figure: int) -> int:
        return _TOP + (_HEIGHT - _TOP - _BOTTOM) * (axis[-1] - figure) // (axis[-1] - axis[0])

    drawn = [*range(0, last, last // _MOST_POINTS + 1), last]
    lines = {name: " ".join(f"{x(step)},{y(series[step])}" for step in drawn) for name, series in chart.series.items()}

    if chart.leaders_only:
        count = len(chart.series)
        description = _("Points after each {step}, for the first {count}", step=chart.steps, count=count)
        caption = _("after each {step}, for the first {count}", step=chart.steps, count=count)
    else:
        description = _("Points after each {step}", step=chart.steps)
        caption = _("after each {step}", step=chart.steps)
    grid = [(y(tick), chart.label(tick)) for tick in axis]
    steps: list[tuple[int, Wording, str]]
    if chart.ends:
        steps = [(x(0), chart.ends[0], "start"), (x(last), chart.ends[1], "end")]
    else:
        steps = [(x(step), str(step), "middle") for step in range(0, last + 1, last // _MOST_NUMBERED_STEPS + 1)]
    return Plot(description, caption, grid, y(chart.level), steps, lines, left)
