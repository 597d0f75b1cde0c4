"""One row that is written wrongly: the hands that it may have been meant for, and how readily each slip is made."""

from collections.abc import Iterator
from itertools import combinations
from operator import sub

from msgspec import Struct

from ledger.game.rows.hands import Account, hands_giving
from ledger.game.state import STICK, State

Scores = tuple[int, ...]  # by seat

# As surprises.
_ONE_FIGURE, _SWAPPED = 6.0, 10.0
_ONE_DIGIT, _ROUND_SUM, _CHANGE_MISSED, _ANY_SUM = 2.5, 3.0, 3.0, 7.0


class Miswriting(Struct, frozen=True):
    """A hand, and the surprise of its being played and then written as the row has it."""

    surprise: float
    account: Account


def miswritings(state: State, written: Scores) -> Iterator[Miswriting]:
    """Yield the hands that give a row but for one figure, or but for two that stand in each other's place."""
    total = sum(map(sub, written, state.scores))
    sums = {STICK * len(state.pot), *(-STICK * riichi for riichi in range(state.rules.seats + 1))}
    for seat, figure in enumerate(written):
        for off in sorted({total - due for due in sums} - {0}):
            meant = (*written[:seat], figure - off, *written[seat + 1 :])
            for account in hands_giving(state, tuple(map(sub, meant, state.scores))):
                slip = _ONE_FIGURE + _slip_surprise(state.scores[seat], figure - off, figure)
                yield Miswriting(account.surprise + slip, account)
    for first, second in combinations(range(len(written)), 2):
        swapped = list(written)
        swapped[first], swapped[second] = written[second], written[first]
        for account in hands_giving(state, tuple(map(sub, swapped, state.scores))) if tuple(swapped) != written else ():
            yield Miswriting(account.surprise + _SWAPPED, account)


def _slip_surprise(before: int, meant: int, written: int) -> float:
    """Return the surprise of one figure for another, after the score `before`."""
    ours, theirs = str(meant), str(written)
    wrong_digits = sum(one != other for one, other in zip(ours.zfill(7), theirs.zfill(7), strict=True))
    if wrong_digits == 1 or sorted(ours) == sorted(theirs) or ours.strip("-0") == theirs.strip("-0"):
        return _ONE_DIGIT
    if written in (before, 2 * before - meant):  # the change was left out, or had the wrong sign
        return _CHANGE_MISSED
    return _ROUND_SUM if len(str(abs(written - meant)).strip("0")) == 1 else _ANY_SUM
