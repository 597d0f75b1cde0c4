"""Finds what gives exactly the gap in a stretch between counts, alone or in pairs, and ranks it all together.

Every explanation's commands have been entered on a copy of the game, and left that stretch closed.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import product
from operator import sub

from ledger.audit import mistakes, remedies
from ledger.audit.edits import Edit
from ledger.audit.explanation import ODDS, Error, Explanation, merge_duplicates
from ledger.audit.findings import findings
from ledger.audit.odds import chance_of_both
from ledger.audit.slips import Slip
from ledger.audit.suspects import SlipGroup, Suspect, Suspects, slips_in
from ledger.audit.trial import game_after
from ledger.game import counts
from ledger.game.commands import Amend, AmendRiichi, InGame, SetCountAside
from ledger.game.counts import Gap, Stretch
from ledger.game.replay import Game
from ledger.game.state import STICK, Step

_MOST_SINGLES = 60  # that are entered on a copy of the game, likeliest first
_MOST_PAIRS = 60
_PER_GAP = 6  # of the suspects that leave one gap, how many are tried in pairs
_PAIRS_WITHIN = 100  # a pair is listed unless some single is this many times as likely
_FOR_A_FURTHER_STRETCH = 100  # times as likely, if it closes that too
_MOST_LEFT_OVER = 4  # sticks


def explain_stretch(game: Game, stretch: Stretch) -> list[Explanation]:
    return _Search(game, stretch).explanations()


class _Search:
    def __init__(self, game: Game, stretch: Stretch) -> None:
        self._game, self._stretch, self._count, self._gap = game, stretch, stretch.count, stretch.gap
        self._open = len(counts.open_stretches(game))
        self._open_already = len(findings(game))
        self._suspects = Suspects(game, stretch)

    def explanations(self) -> list[Explanation]:
        singles = heapq.nlargest(_MOST_SINGLES, self._singles(), key=ODDS)
        fitting = [explanation for suspect in singles if (explanation := self._explain([suspect], suspect.odds))]
        least = max((explanation.odds for explanation in fitting), default=0) // _PAIRS_WITHIN
        pairs = heapq.nlargest(_MOST_PAIRS, self._pairs(least), key=lambda pair: pair[0])
        fitting += [explanation for odds, pair in pairs if (explanation := self._explain(pair, odds))]
        return merge_duplicates(fitting)

    def _singles(self) -> Iterator[Suspect]:
        yield from (suspect for suspect in self._suspects.by_gap.get(self._gap, ()) if not isinstance(suspect, Edit))
        for gap in self._gaps_before_leftovers():
            yield from (suspect for suspect in self._suspects.by_gap.get(gap, ()) if isinstance(suspect, Edit))
            yield from self._suspects.missing_wins_with_riichi(gap)

    def _gaps_before_leftovers(self) -> list[Gap]:
        """Return the gap with and without last sticks in the leaders' trays, as an edit may end or prolong the game."""
        trays = counts.trays(self._count)
        plain = tuple(map(sub, map(sub, trays, self._count.before.scores), self._stretch.carried))
        leaders = [seat for seat, tray in enumerate(trays) if tray == max(trays)]
        gaps = [plain]
        for takers, left in product((leaders[:1], leaders), range(1, _MOST_LEFT_OVER + 1)):
            share = left * STICK // len(takers)
            gaps.append(tuple(off - share if seat in takers else off for seat, off in enumerate(plain)))
        return list(dict.fromkeys(gaps))

    def _pairs(self, least: int) -> Iterator[tuple[int, list[Suspect]]]:
        by_gap = self._suspects.by_gap
        for gap, group in by_gap.items():
            rest = tuple(map(sub, self._gap, gap))
            if rest < gap or rest not in by_gap or not any(gap) or not any(rest):
                continue
            sides = [heapq.nlargest(_PER_GAP, side, key=ODDS) for side in (group, by_gap[rest])]
            for (first_index, first), (second_index, second) in product(*map(enumerate, sides)):
                odds = chance_of_both(first.odds, second.odds)
                if odds > least and (rest != gap or first_index < second_index) and not _exclusive(first, second):
                    yield odds, [first, second]

    def _explain(self, suspects: Sequence[Suspect], odds: int) -> Explanation | None:
        """Return the suspects as an explanation, or None if their commands do not close the count.

        The log is mended first, from the last hand back so that the numbers hold. Slips are then found in that.
        """
        errors: list[Error] = []
        commands: list[InGame] = []
        for suspect in sorted(suspects, key=_hand_of, reverse=True):
            if isinstance(suspect, Edit):
                dealt = self._suspects.rehearsal.dealt(suspect.hand)
                commands += mistakes.mending_commands(suspect, self._game, dealt)
            elif isinstance(suspect, Explanation):
                commands += suspect.commands
        mended = self._after(commands) if commands else self._game
        if not mended or len(findings(mended)) > self._open_already:
            return None
        slips = [suspect for suspect in suspects if isinstance(suspect, SlipGroup)]
        if slips:
            if not (commands := self._with_closing_commands(commands, mended, slips)):
                return None
        elif not self._is_closed_in(mended):
            return None
        else:
            odds *= _FOR_A_FURTHER_STRETCH ** (self._open - len(counts.open_stretches(mended)) - 1)
        for suspect in sorted(suspects, key=_hand_of):
            if isinstance(suspect, Edit):
                errors.append(mistakes.edit_error(suspect, self._game, self._suspects.rehearsal.dealt(suspect.hand)))
            else:
                errors += suspect.errors if isinstance(suspect, Explanation) else [remedies.slips_error(suspect.slips)]
        return Explanation(odds, tuple(errors), tuple(map(self._game.pinned, commands)))

    def _is_closed_in(self, mended: Game) -> bool:
        """Say whether the stretch is closed, and no other has opened."""
        return self._stretch.is_closed(mended) and len(counts.open_stretches(mended)) < self._open

    def _after(self, commands: Sequence[InGame]) -> Game | None:
        return game_after(self._game, [self._game.pinned(command) for command in commands])

    def _with_closing_commands(self, mending: list[InGame], mended: Game, suspects: list[SlipGroup]) -> list[InGame]:
        """Add the commands for slips, if they can have happened in the mended game and give all of its gap."""
        stretch = self._stretch.in_game(mended)
        count = stretch.count
        if not _accounts_for_the_table(count):
            return []
        hands = {hand.last.number: hand.number for hand in mended.hands if hand.number < count.before.hand}
        slips: list[Slip] = []
        for suspect in suspects:
            number = hands.get(suspect.slips[0].hand.last.number)
            if not number or not (same := slips_in(mended, count, number).get(suspect.slips[0].gap)):
                return []
            slips.append(same.slips[0])
        if tuple(map(sum, zip(*(slip.gap for slip in slips), strict=True))) != stretch.gap:
            return []
        logged = [suspect.slips[0].hand for suspect in suspects]
        recordings = list(filter(None, map(remedies.recording, slips, logged)))
        recorded = {hand.number for hand in logged}
        commands = [fix for fix in mending if not (isinstance(fix, Amend | AmendRiichi) and fix.hand in recorded)]
        commands += recordings
        after = self._after(commands) if len(recordings) == len(slips) else None
        if after and self._is_closed_in(after) and (after.scores, after.result) == (mended.scores, mended.result):
            return commands
        # Otherwise the ledger is right, so the count is set aside once the sticks are handed over.
        reason = "; ".join(f"{slip.kind} in hand {slip.hand.number}" for slip in slips)
        return [*mending, SetCountAside(reason, after=self._count.before.hand - 1 if self._open > 1 else None)]


def _accounts_for_the_table(count: Step) -> bool:
    """Whether no points are lost, as a slip only moves them between the trays and the table."""
    on_the_table = counts.sticks(count)
    if on_the_table is None:
        return True
    scores, sticks = counts.expected(count.before, count)
    return sum(counts.trays(count)) + on_the_table * STICK == sum(scores) + sticks * STICK


def _hand_of(suspect: Suspect) -> int:
    if isinstance(suspect, Edit):
        return suspect.hand
    return suspect.slips[0].hand.number if isinstance(suspect, SlipGroup) else suspect.errors[0].hand


def _exclusive(first: Suspect, second: Suspect) -> bool:
    """Whether two suspects are accounts of the same thing."""
    if _hand_of(first) != _hand_of(second):
        return False
    if isinstance(first, SlipGroup) and isinstance(second, SlipGroup):
        return first.slips[0].part == second.slips[0].part
    return isinstance(first, Edit) and isinstance(second, Edit)
