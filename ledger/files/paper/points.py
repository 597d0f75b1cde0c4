"""A sheet's settled points, held against the rules. Where the club's give others, the sheet shows its own uma."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from operator import sub

from msgspec.structs import replace

from ledger.game.settlement import settle
from ledger.game.state import State
from ledger.scoring.rules import Rules

_USUAL_RETURN = {3: 40_000, 4: 30_000}


def results_among(claims: Sequence[Sequence[int]], last: State) -> list[tuple[int, ...]]:
    """Return the figures that are like a game's result: they rank as its scores do, and further apart."""
    scores = settle(last).scores
    found = []
    for claim in claims:
        ranked = sorted(zip(scores, claim, strict=True))
        steps = [(high[1] - low[1]) - (high[0] - low[0]) for low, high in pairwise(ranked)]
        is_only_uma = not any(own % 5000 for own in claim) and any(score % 5000 for score in scores)
        if min(steps) > -1500 and max(steps) > 1500 and not is_only_uma:
            found.append(tuple(claim))
    return found


def rules_giving(points: tuple[int, ...], last: State) -> Rules | None:
    """Return the game's rules, or else those with another uma, return or rounding, if they give just these points."""
    return next(
        (rules for rules in _variants(points, last) if settle(replace(last, rules=rules)).points == points), None
    )


def _variants(points: tuple[int, ...], last: State) -> Iterator[Rules]:
    own = last.rules
    yield own
    returns = dict.fromkeys([own.return_, own.start, max(own.start, _USUAL_RETURN[own.seats])])
    for rounding, return_ in product(dict.fromkeys([own.rounding, "none", "half-down", "half-up"]), returns):
        bare = replace(own, rounding=rounding, return_=return_, uma=(0,) * own.seats)
        uma = tuple(sorted(map(sub, points, settle(replace(last, rules=bare)).points), reverse=True))
        if uma == tuple(-bonus for bonus in reversed(uma)) and not any(bonus % 1000 for bonus in uma):
            yield replace(bare, uma=uma)
