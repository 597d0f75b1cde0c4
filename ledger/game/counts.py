"""A count of the trays, held against the ledger."""

from collections.abc import Iterator
from itertools import combinations

from ledger.game.debts import rulings
from ledger.game.events import Count, Outcome, RefereeTransfer, Ruling
from ledger.game.referee import by_seat
from ledger.game.replay import Game
from ledger.game.settlement import leftover
from ledger.game.state import State, Step, scores_after

Gap = tuple[int, ...]
_HANDS_BEHIND = 2  # that can be entered after a count and still be what it counted
_MOST_LATE = 6  # repayments and transfers, which are tried in every combination


def latest_count(game: Game) -> Step | None:
    return next((step for step in reversed(game.steps) if isinstance(step.entry, Count)), None)


def trays(count: Step) -> tuple[int, ...]:
    assert isinstance(count.entry, Count)
    return by_seat(count.before, count.entry.trays)


def sticks(count: Step) -> int | None:
    """Return the sticks that were counted on the table, if anyone said."""
    assert isinstance(count.entry, Count)
    return count.entry.sticks


def expected(state: State, count: Step) -> tuple[tuple[int, ...], int]:
    """Return what the trays and the table should hold. A finished game's sticks are given out, unless counted."""
    if state.over and not sticks(count):
        return scores_after(state.scores, leftover(state)), 0
    return state.scores, len(state.pot)


def counted_gap(count: Step) -> Gap:
    """Return each seat's tray less its score, as the ledger stood at the count."""
    scores, _sticks = expected(count.before, count)
    return tuple(tray - score for tray, score in zip(trays(count), scores, strict=True))


def agrees_as_it_stands(count: Step) -> bool:
    return _fits(count.before, count, ())


def agreement(game: Game, count: Step) -> State | None:
    """Find the state of the game that a count shows, if there is one.

    The trays may have been ahead of the ledger: by a hand or a riichi that was entered just after the count, or by a
    repayment or a transfer that had been handed over before it was entered.
    """
    if agrees_as_it_stands(count):
        return count.before
    for state, later in _states_from(game, count):
        late = [step for step in later if isinstance(step.entry, RefereeTransfer | Ruling) and step.transfers]
        for size in range(len(late) + 1):
            if any(_fits(state, count, handed_over) for handed_over in combinations(late[:_MOST_LATE], size)):
                return state
    return None


def open_count(game: Game) -> Step | None:
    """Return the latest count, if it does not agree and has not been set aside."""
    count = latest_count(game)
    return count if count and not agreement(game, count) and not rulings(game, count) else None


def _states_from(game: Game, count: Step) -> Iterator[tuple[State, list[Step]]]:
    """Yield each state that a count may show, with the steps that follow it."""
    first = next(index for index, step in enumerate(game.steps) if step.number == count.number)
    hands = 0
    for index, step in enumerate(game.steps[first:], first):
        hands += isinstance(step.entry, Outcome)
        if hands > _HANDS_BEHIND:
            return
        yield step.after, game.steps[index + 1 :]


def _fits(state: State, count: Step, handed_over: tuple[Step, ...]) -> bool:
    scores, on_the_table = expected(state, count)
    scores = scores_after(scores, [transfer for step in handed_over for transfer in step.transfers])
    return scores == trays(count) and sticks(count) in (None, on_the_table)
