"""What a game's figures show themselves to be. All are in thousandths of what the cell says."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import median
from typing import Literal

from ledger.core.refusal import Refusal
from ledger.files.spreadsheet import cells

Figures = Sequence[int]
Shape = Literal["scores", "points", "places", "other"]

UNITS = (1, 100, 1000)  # in which scores are written
SLACK = 3000  # by which points are out through rounding or lost sticks
_TABLE_TOTALS = range(70_000, 145_001)  # about three or four times a starting score
_HIGHEST_SCORE = 300_000
_USUAL_WINS = range(5000, 250_001)  # the points of a first place; those in full begin at 1000 times as much
_ROUNDING = 1500


def figures_of(texts: Sequence[str], mark: str) -> list[int]:
    """Read a game's figures. Whatever the mark, `25.000` is thousands unless the figures cancel as decimals."""
    figures = [cells.figure(text, mark) for text in texts] if mark else None
    if figures and (not sum(figures) or not any(re.search(r"[0-9][.,][0-9]{3}$", text) for text in texts)):
        return figures
    with suppress(Refusal):
        return [cells.figure(text, "") for text in texts]
    return figures or [cells.figure(text, ".") for text in texts]


def unit_of(figures: Figures) -> int | None:
    """Return the unit that these are in, if they are a table's scores."""
    fitting = (unit for unit in UNITS if sum(figures) * unit // 1000 in _TABLE_TOTALS)
    return next((unit for unit in fitting if max(figures) * unit // 1000 <= _HIGHEST_SCORE), None)


def shape(figures: Figures) -> Shape:
    if min(figures) == 1000 < max(figures) <= len(figures) * 1000 and not any(figure % 1000 for figure in figures):
        return "places"
    if unit_of(figures):
        return "scores"
    return "points" if min(figures) < 0 < max(figures) and abs(sum(figures)) * 3 <= sum(map(abs, figures)) else "other"


def as_points(figures: Figures) -> list[int]:
    """Return scores or points on the scale of points, on which 26200 is 26.2."""
    unit = unit_of(figures) or (1 if max(map(abs, figures)) >= 1000 * 1000 else 1000)
    return [figure * unit // 1000 for figure in figures]


def gap(figures: Figures) -> int:
    """Return how far points are from 0, or scores from a round starting score for each player."""
    step, total = 5000 * len(figures), sum(as_points(figures))
    return total - round(total / step) * step if unit_of(figures) else total


def adding_up(games: Sequence[Figures], slack: int = 0) -> list[Figures]:
    """Return the games that add up. Most may be out by the same, as where nobody gets the oka."""
    gaps = [(game, gap(game)) for game in games if shape(game) in ("scores", "points") and len(set(game)) > 1]
    usual = [
        out for out, count in Counter(out for _game, out in gaps).most_common(1) if 2 * count > len(games) and count > 2
    ]
    return [game for game, out in gaps if abs(out) <= slack or out in usual]


def are_like_points(games: Sequence[Figures]) -> bool:
    """Say whether figures that cancel are of the size and the steps of points, and not of money or of ratings."""
    in_full = [game for game in games if max(game) >= 1000 * 1000]
    if 2 * len(in_full) > len(games):
        return round(median(max(game) for game in in_full)) // 1000 in _USUAL_WINS[5000:]
    in_steps = sum(not any(figure % 50 for figure in game) for game in games)
    return median(map(max, games)) <= _USUAL_WINS[-1] and (2 * in_steps > len(games) or not any(map(sum, games)))


def following(games: Sequence[tuple[Figures, Figures]]) -> tuple[float, float]:
    """Return the share of games whose points follow from their scores by some uma and oka, and by one and the same."""
    all_steps = (_steps(*game) for game in games)
    bonuses = [steps for steps in all_steps if all(-_ROUNDING <= step <= 100_000 for step in steps)]
    commonest = Counter(tuple(round(step / 5000) for step in steps) for steps in bonuses).most_common(1)
    usual = [5000 * step for steps, _count in commonest for step in steps]
    near = [steps for steps in bonuses if all(abs(a - b) <= 2500 for a, b in zip(steps, usual, strict=False))]
    middle = [median(steps) for steps in zip(*near, strict=False)]
    alike = sum(all(abs(a - b) <= _ROUNDING for a, b in zip(steps, middle, strict=False)) for steps in near)
    return len(bonuses) / len(games), alike / len(games) if alike > 1 or len(games) < 4 else 0


def has_uma_added(games: Sequence[tuple[Figures, Figures]]) -> bool:
    """Say whether in most games the first figures are the second with round sums added, by place."""
    steps = [_steps(*game) for game in games]
    rounds = Counter(
        tuple(found) for found in steps if min(found) >= 0 < max(found) and not any(step % 1000 for step in found)
    )
    return any(2 * count > len(games) for count in rounds.values())


def agree_with_places(games: Sequence[tuple[Figures, Figures]]) -> bool:
    """Say whether in most games a better place has no lower figure, and a shared one the same."""
    orders = (sorted(zip(places, (-figure for figure in figures), strict=True)) for places, figures in games)
    return 2 * sum(
        all(one[1] == other[1] or (one[0] < other[0] and one[1] < other[1]) for one, other in pairwise(order))
        for order in orders
    ) > len(games)


def _steps(points: Figures, scores: Figures) -> list[int]:
    """Return how much more each place has over the next in points than in scores, from the last up."""
    ranked = sorted(zip(as_points(scores), as_points(points), strict=True))
    return [(high[1] - high[0]) - (low[1] - low[0]) for low, high in pairwise(ranked)]
