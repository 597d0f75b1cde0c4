"""A count of the trays, held against the ledger."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from operator import sub

from msgspec import Struct
from msgspec.structs import replace

from ledger.game.events import Count, Outcome, RefereeTransfer, Resume, Ruling
from ledger.game.referee import by_seat
from ledger.game.replay import Game
from ledger.game.settlement import leftover
from ledger.game.state import State, Step, scores_after

Gap = tuple[int, ...]
_HANDS_BEHIND = 2  # that can be entered after a count and still be what it counted
_MOST_LATE = 6  # repayments and transfers, which are tried in every combination


class Stretch(Struct, frozen=True):
    """The hands from the `first` on, after which these `counts` all have one gap. An `earlier` count had another."""

    first: int
    counts: tuple[Step, ...]
    earlier: Step | None = None

    @property
    def count(self) -> Step:
        return self.counts[-1]

    @property
    def numbers(self) -> list[int]:
        """The counts' entries. The first stays its own when later stretches are mended and join it."""
        return [count.number for count in self.counts]

    @property
    def last(self) -> int:
        return self.counts[0].before.hand - 1

    @property
    def carried(self) -> Gap:
        """The gap that there was already."""
        return counted_gap(self.earlier) if self.earlier else (0,) * self.count.before.rules.seats

    @property
    def gap(self) -> Gap:
        """What these hands add to the gap."""
        return tuple(map(sub, counted_gap(self.count), self.carried))

    def in_game(self, game: Game) -> "Stretch":
        """Return the same stretch of a game that has been corrected."""
        steps = {step.number: step for step in game.steps}
        earlier = self.earlier and steps[self.earlier.number]
        return Stretch(self.first, tuple(steps[count.number] for count in self.counts), earlier)

    def is_closed(self, game: Game) -> bool:
        """Say whether these hands of a corrected game add nothing to the gap, at any of their counts."""
        now = self.in_game(game)
        if now.earlier:
            return all(counted_gap(count) == now.carried == self.carried for count in now.counts)
        return all(agreement(game, count) for count in now.counts)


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
    """Return the latest count, if it or any since the trays last agreed is off, and has not been set aside."""
    return latest_count(game) if open_stretches(game) else None


def open_stretches(game: Game) -> list[Stretch]:
    """Return each stretch in which the gap has changed since the trays last agreed, unless it is ruled on."""
    found: list[Stretch] = []
    for stretch in _stretches(game):
        since = (step.entry for step in game.steps if step.number > stretch.count.number)
        ruled = [entry for entry in since if isinstance(entry, Ruling) and entry.hand in stretch.numbers]
        if not ruled:
            found.append(stretch)
        elif not all(ruling.alone for ruling in ruled):
            found.clear()
    return found


def _stretches(game: Game) -> list[Stretch]:
    """Divide the hands at the counts. One that is taken again, or that its neighbours both deny, divides nothing."""
    counts = [step for step in game.steps if isinstance(step.entry, Count)]
    replaced = {one.number for one, later in pairwise(counts) if one.before.hand == later.before.hand}
    ruled_at = {step.entry.hand: step.number for step in game.steps if isinstance(step.entry, Ruling)}
    first, found = 1, list[Stretch]()
    for step in game.steps[: game.steps.index(counts[-1]) + 1] if counts else ():
        if isinstance(step.entry, Resume) and step.entry.scores:
            first, found = step.before.hand, []
        elif not isinstance(step.entry, Count):
            continue
        elif agreed := agreement(game, step):
            first, found = agreed.hand, []
        elif step.number in replaced:
            continue
        elif (gap := counted_gap(step)) in (gaps := [counted_gap(stretch.count) for stretch in found]):
            *found, same = found[: gaps.index(gap) + 1]
            found.append(replace(same, counts=(*same.counts, step)))
        elif not found or ruled_at.get(found[-1].count.number, step.number) < step.number:  # it was handed over
            found = [Stretch(min(first, step.before.hand), (step,))]
        else:
            found.append(Stretch(found[-1].count.before.hand, (step,), found[-1].count))
    return found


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
