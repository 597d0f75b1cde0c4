"""Finds what gives exactly the gap at a count, alone or in pairs, and ranks it all together.

Every explanation's commands have been entered on a copy of the game, and left the count closed.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from operator import attrgetter, sub

from msgspec import Struct
from msgspec.structs import replace

from ledger.audit import mistakes, remedies
from ledger.audit.edits import Edit
from ledger.audit.explanation import Cause, Error, Explanation
from ledger.audit.findings import Finding, findings
from ledger.audit.naming import with_substitutes_named
from ledger.audit.odds import chance_of_both
from ledger.audit.slips import Slip
from ledger.audit.suspects import SlipGroup, Suspect, Suspects, slips_in
from ledger.core.refusal import Refusal
from ledger.core.roster import Roster
from ledger.game import counts
from ledger.game.commands import Amend, AmendRiichi, InGame, SetCountAside
from ledger.game.context import Context
from ledger.game.counts import Gap
from ledger.game.debts import rulings
from ledger.game.draft import Draft
from ledger.game.events import Read
from ledger.game.replay import Game
from ledger.game.state import STICK, Step
from ledger.game.substitutes import step_as_played
from ledger.scoring.presets import preset, standard

MOST_CAUSES = 20
_MOST_SINGLES = 60  # that are entered on a copy of the game, likeliest first
_MOST_PAIRS = 60
_PER_GAP = 6  # of the suspects that leave one gap, how many are tried in pairs
_PAIRS_WITHIN = 100  # a pair is listed unless some single is this many times as likely
_MOST_LEFT_OVER = 4  # sticks
_ODDS = attrgetter("odds")


class Audit(Struct, frozen=True):
    """A game's findings, and the causes of a gap at its latest count. `more` counts the causes left out."""

    findings: list[Finding]
    count: Step | None = None
    gap: Gap = ()
    agrees: bool = True
    set_aside: bool = False
    causes: Sequence[Cause] = ()
    more: int = 0

    @property
    def open(self) -> bool:
        return bool(self.findings) or not (self.agrees or self.set_aside)

    @property
    def explanations(self) -> list[Explanation]:
        return [explanation for cause in self.causes for explanation in cause.explanations]


def audit(game: Game) -> Audit:
    """Audit a game. Causes are searched for only if its latest count is open."""
    count = counts.latest_count(game)
    if not count:
        return Audit(findings(game))
    shown = step_as_played(count, game.start)
    if counts.agreement(game, count):
        return Audit(findings(game), shown, (0,) * game.rules.seats)
    gap = counts.counted_gap(count)
    if rulings(game, count):
        return Audit(findings(game), shown, gap, agrees=False, set_aside=True)
    explanations = _Search(game, count).explanations()
    causes = _rank_causes([with_substitutes_named(explanation, game) for explanation in explanations])
    return Audit(findings(game), shown, gap, agrees=False, causes=causes[:MOST_CAUSES], more=len(causes[MOST_CAUSES:]))


def game_after(game: Game, commands: Sequence[InGame]) -> Game | None:
    """Return a copy of the game after these commands, or None if one is refused."""
    draft = Draft([*game.history, *(Read(*key, reading) for key, reading in game.readings.items())])
    try:
        for command in commands:
            draft.enter(command, Context(game.start.date, Roster(), standard, preset, str))
    except Refusal:
        return None
    return draft.game


class _Search:
    def __init__(self, game: Game, count: Step) -> None:
        self._game, self._count, self._gap = game, count, counts.counted_gap(count)
        self._open_already = len(findings(game))
        self._suspects = Suspects(game, count)

    def explanations(self) -> list[Explanation]:
        singles = heapq.nlargest(_MOST_SINGLES, self._singles(), key=_ODDS)
        fitting = [explanation for suspect in singles if (explanation := self._explain([suspect], suspect.odds))]
        least = max((explanation.odds for explanation in fitting), default=0) // _PAIRS_WITHIN
        pairs = heapq.nlargest(_MOST_PAIRS, self._pairs(least), key=lambda pair: pair[0])
        fitting += [explanation for odds, pair in pairs if (explanation := self._explain(pair, odds))]
        return _merge_duplicates(fitting)

    def _singles(self) -> Iterator[Suspect]:
        yield from (suspect for suspect in self._suspects.by_gap.get(self._gap, ()) if not isinstance(suspect, Edit))
        for gap in self._gaps_before_leftovers():
            yield from (suspect for suspect in self._suspects.by_gap.get(gap, ()) if isinstance(suspect, Edit))
            yield from self._suspects.missing_wins_with_riichi(gap)

    def _gaps_before_leftovers(self) -> list[Gap]:
        """Return the gap with and without last sticks in the leaders' trays, as an edit may end or prolong the game."""
        trays = counts.trays(self._count)
        plain = tuple(map(sub, trays, self._count.before.scores))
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
            sides = [heapq.nlargest(_PER_GAP, side, key=_ODDS) for side in (group, by_gap[rest])]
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
        elif counts.open_count(mended):
            return None
        for suspect in sorted(suspects, key=_hand_of):
            if isinstance(suspect, Edit):
                errors.append(mistakes.edit_error(suspect, self._game, self._suspects.rehearsal.dealt(suspect.hand)))
            else:
                errors += suspect.errors if isinstance(suspect, Explanation) else [remedies.slips_error(suspect.slips)]
        return Explanation(odds, tuple(errors), tuple(map(self._game.pinned, commands)))

    def _after(self, commands: Sequence[InGame]) -> Game | None:
        return game_after(self._game, [self._game.pinned(command) for command in commands])

    def _with_closing_commands(self, mending: list[InGame], mended: Game, suspects: list[SlipGroup]) -> list[InGame]:
        """Add the commands for slips, if they can have happened in the mended game and give all of its gap."""
        count = counts.open_count(mended)
        if not count or not _accounts_for_the_table(count):
            return []
        hands = {hand.last.number: hand.number for hand in mended.hands if hand.number < count.before.hand}
        slips: list[Slip] = []
        for suspect in suspects:
            number = hands.get(suspect.slips[0].hand.last.number)
            if not number or not (same := slips_in(mended, count, number).get(suspect.slips[0].gap)):
                return []
            slips.append(same.slips[0])
        if tuple(map(sum, zip(*(slip.gap for slip in slips), strict=True))) != counts.counted_gap(count):
            return []
        logged = [suspect.slips[0].hand for suspect in suspects]
        recordings = list(filter(None, map(remedies.recording, slips, logged)))
        recorded = {hand.number for hand in logged}
        commands = [fix for fix in mending if not (isinstance(fix, Amend | AmendRiichi) and fix.hand in recorded)]
        commands += recordings
        after = self._after(commands) if len(recordings) == len(slips) else None
        if after and not counts.open_count(after) and (after.scores, after.result) == (mended.scores, mended.result):
            return commands
        # Otherwise the ledger is right, so the count is set aside once the sticks are handed over.
        return [*mending, SetCountAside("; ".join(f"{slip.kind} in hand {slip.hand.number}" for slip in slips))]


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


def _merge_duplicates(explanations: list[Explanation]) -> list[Explanation]:
    """Merge into the likeliest all that no question tells from it, such as two values that pay the same."""
    by_questions: dict[frozenset[str], Explanation] = {}
    for explanation in sorted(explanations, key=_ODDS, reverse=True):
        keys = frozenset(question.key for question in explanation.questions)
        if likeliest := by_questions.get(keys):
            by_questions[keys] = replace(likeliest, odds=likeliest.odds + explanation.odds)
        else:
            by_questions[keys] = explanation
    return list(by_questions.values())


def _rank_causes(explanations: list[Explanation]) -> list[Cause]:
    """Return one cause for each hand or pair of hands, as likely as all that fits it put together."""
    by_hands = defaultdict(list)
    for explanation in sorted(explanations, key=_ODDS, reverse=True):
        by_hands[tuple((error.hand, error.is_new_hand) for error in explanation.errors)].append(explanation)
    totals = {hands: sum(explanation.odds for explanation in group) for hands, group in by_hands.items()}
    causes: list[Cause] = []
    ranks: dict[int, int] = {}  # by total
    for place, hands in enumerate(sorted(totals, key=lambda hands: (-totals[hands], hands)), 1):
        causes.append(Cause(ranks.setdefault(totals[hands], place), tuple(by_hands[hands])))
    return causes
