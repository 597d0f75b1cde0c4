"""What an edit would do to the scores at a count, quickly enough to try thousands.

What the hands after an edit pay depends only on the deal, the honba and the sticks that it leaves, so they are played
once for each of those. No game ends here and nobody goes bust: whatever fits is then entered for real.
"""

from collections.abc import Sequence
from operator import add, sub

from msgspec.structs import replace

from ledger.audit.edits import Edit, plain_value
from ledger.core.refusal import Refusal
from ledger.game.counts import Gap
from ledger.game.events import Entry, Outcome, RefereeTransfer, Resume, Ron, Ruling, Tsumo
from ledger.game.reducer import step
from ledger.game.replay import Game, Hand
from ledger.game.revising import wins_of, with_win
from ledger.game.state import STICK, State, Step


class Rehearsal:
    def __init__(self, game: Game, count: Step) -> None:
        self._readings = game.readings
        self._rules = replace(game.rules, bust="never", yame=False, length="south", target=1)
        self._entries: list[Entry] = []
        self._starts: dict[int, tuple[int, State]] = {}  # by hand: its index among the entries, and how it was dealt
        self._later_gains: dict[tuple[int, ...], Gap | None] = {}
        hands = {hand.last.number: hand for hand in game.hands}
        for game_step in game.steps:
            if game_step.number == count.number:
                break
            if hand := hands.get(game_step.number):
                self._starts[hand.number] = len(self._entries), self._without_ending(hand.dealt)
                self._entries.append(_with_plain_values(hand))
            elif isinstance(game_step.entry, RefereeTransfer | Ruling | Resume):
                self._entries.append(game_step.entry)
        self._end = count.before
        self._starts[count.before.hand] = len(self._entries), self._without_ending(count.before)

    def dealt(self, hand: int) -> State:
        return self._starts[hand][1]

    def shift(self, edit: Edit) -> Gap | None:
        """Return how much more each seat would have at the count, or None if the edit is impossible."""
        index, state = self._starts[edit.hand]
        rest = self._starts[edit.hand + edit.removed - 1][0] + 1 if edit.removed else index
        after = self._play(state, edit.entries)
        if not after:
            return None
        if edit.hand == self._end.hand:
            return tuple(map(sub, after.scores, state.scores))
        gains = self._gains_from(rest, after)
        if gains is None:
            return None
        # The sticks of the hand being played left the trays after all of these entries.
        scores = [score + STICK * (seat in self._end.riichi) for seat, score in enumerate(self._end.scores)]
        return tuple(map(sub, map(add, after.scores, gains), scores))

    def _gains_from(self, index: int, state: State) -> Gap | None:
        key = index, state.deal, state.dealer, state.honba, len(state.pot)
        if key not in self._later_gains:
            after = self._play(state, self._entries[index:])
            self._later_gains[key] = tuple(map(sub, after.scores, state.scores)) if after else None
        return self._later_gains[key]

    def _play(self, state: State, entries: Sequence[Entry]) -> State | None:
        try:
            for entry in entries:
                state = step(state, entry, self._readings).after
                if state.over:
                    state = replace(state, over=None)
        except Refusal:
            return None
        return state

    def _without_ending(self, state: State) -> State:
        return replace(state, rules=self._rules, over=None)


def _with_plain_values(hand: Hand) -> Outcome:
    """Return the outcome with han and fu for yaku and tiles, which would be read again for each other seat wind.

    Called points stay as they were called.
    """
    outcome, rules = hand.full_outcome, hand.dealt.rules
    plain = {hand.dealt.name(won.seat): plain_value(won, rules) for won in hand.wins if won.score.reading}
    if isinstance(outcome, Ron | Tsumo):
        for win in wins_of(outcome):
            outcome = with_win(outcome, win, replace(win, value=plain.get(win.player, win.value)))
    return outcome
