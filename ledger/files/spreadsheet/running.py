"""Running totals add up to 0 just as each game's points do, so only hints tell the two apart."""

import re
from collections.abc import Callable
from itertools import pairwise

from ledger.core.language import Message, _
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted
from ledger.scoring.rules import Rules

Points = dict[str, int]  # a row's, by player, in thousandths

_RUNNING = re.compile(r"running[ _-]?(total|sum|score|point)|cumulative|累[計计積积]")
_ROUNDING = 1000


def hint_of_running_totals(
    rows: list[Points], totals: Points, titles: list[str], rules_for: Callable[[int], Rules]
) -> Message | None:
    """Return why the rows look like running totals, given the sheet's last `totals` and the `titles` that it uses."""
    if _drift([row for row in rows if not sum(row.values())]):
        return _("each row is the one above it and one more game")
    steps = _steps(rows)
    if steps == rows or any(sum(step.values()) for step in steps):
        return None
    if title := next((text for text in titles if _RUNNING.search(fold(text))), ""):
        return _("the sheet says {title}", title=quoted(title))
    if totals and totals == {name: figure for row in rows for name, figure in row.items()}:
        return _("the sheet's totals are its last figures, and not their sum")
    if any(sum(row.values()) for row in rows):
        return _("the rows do not add up, but the changes from row to row do")
    if all(_shows_uma(step, rules_for) for step in steps) and not all(_shows_uma(row, rules_for) for row in rows):
        return _("the rows do not fit the rules' uma, but the changes from row to row do")
    return None


def _drift(rows: list[Points]) -> bool:
    """Return whether rows drift away from 0 a game at a time. Games differ more from each other than from 0."""
    pairs = [(before[name], after[name]) for before, after in pairwise(rows) for name in before.keys() & after.keys()]
    steps, sizes = sum(abs(before - after) for before, after in pairs), sum(abs(after) for _before, after in pairs)
    return len(pairs) >= 20 and len(pairs) * 10_000 < steps < sizes * 2 // 3


def _steps(rows: list[Points]) -> list[Points]:
    """Return the games, if the rows are running totals."""
    so_far: Points = {}
    steps = []
    for row in rows:
        steps.append({name: figure - so_far.get(name, 0) for name, figure in row.items()})
        so_far |= row
    return steps


def _shows_uma(points: Points, rules_for: Callable[[int], Rules]) -> bool:
    """Return whether each place is ahead of the next by at least the uma and the oka between them, or shares it."""
    try:
        rules = rules_for(len(points))
    except Refusal:
        return False
    if rules.uma == "floating":
        return False
    bonuses = (rules.uma[0] + (rules.return_ - rules.start) * rules.seats, *rules.uma[1:])
    ranked = zip(sorted(points.values(), reverse=True), bonuses, strict=True)
    return all(
        high == low or high - low >= high_bonus - low_bonus - _ROUNDING
        for (high, high_bonus), (low, low_bonus) in pairwise(ranked)
    )
