"""All that can have gone wrong before a count, by the gap that each would leave."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from operator import add

from msgspec import Struct
from msgspec.structs import replace

from ledger.audit.edits import RIICHI_IN, Edit, edits_of, missing_hands, wins_of
from ledger.audit.explanation import Error, Explanation, Question
from ledger.audit.mistakes import in_hand, riichi_question
from ledger.audit.odds import chance
from ledger.audit.rehearsal import Rehearsal
from ledger.audit.remedies import debts
from ledger.audit.slips import Slip, slips, unmade_repayments
from ledger.core.language import _, all_of
from ledger.game import commands
from ledger.game.counts import Gap, agreement, counted_gap
from ledger.game.debts import owed
from ledger.game.events import Count, Resume, Riichi
from ledger.game.replay import Game
from ledger.game.settlement import leftover
from ledger.game.state import NOBODY, STICK, State, Step


class Slips(Struct, frozen=True):
    """Those in one part of one hand that leave the same gap, likeliest first."""

    odds: int
    slips: list[Slip]


Suspect = Edit | Slips | Explanation  # the last is ready as it is


class Suspects:
    """`by_gap` has each by what it would make the count less the ledger. `first` to `last` are the hands searched."""

    def __init__(self, game: Game, count: Step) -> None:
        self._game, self._count = game, count
        self.first, self.last = _window(game, count)
        self.rehearsal = Rehearsal(game, count)
        self.by_gap: defaultdict[Gap, list[Suspect]] = defaultdict(list)
        for edit in self._edits():
            if (shift := self.rehearsal.shift(edit)) is not None:
                self.by_gap[shift].append(edit)
        for number in range(self.first, self.last + 1):
            for gap, found in slips_in(game, count, number).items():
                self.by_gap[gap].append(found)
        for gap, explanation in [*self._in_this_hand(), *self._repayments()]:
            self.by_gap[gap].append(explanation)

    def missing_wins_with_riichi(self, gap: Gap) -> Iterator[Edit]:
        """Others' sticks go to the winner and change nothing after, so these need not be tried one by one."""
        players = self._game.players
        for seat, winner in enumerate(players):
            others = [other for other in range(len(players)) if other != seat]
            for some in (some for size in range(1, len(players)) for some in combinations(others, size)):
                sticks = [STICK if other in some else 0 for other in range(len(players))]
                sticks[seat] = -STICK * len(some)
                for edit in self.by_gap.get(tuple(map(add, gap, sticks)), ()):
                    if (
                        isinstance(edit, Edit)
                        and not edit.removed
                        and [w.player for w in wins_of(edit.entries[0])] == [winner]
                    ):
                        outcome = replace(edit.entries[0], riichi=tuple(players[other] for other in some))
                        yield replace(edit, entries=(outcome,), odds=edit.odds // RIICHI_IN ** len(some))

    def _edits(self) -> Iterator[Edit]:
        playing = self._count.before.hand
        hands = [None, *self._game.hands[: playing - 1], None]
        for number in range(self.first, self.last + 1):
            hand = hands[number]
            assert hand
            yield from edits_of(hand, following=hands[number + 1], previous=hands[number - 1])
        for number in range(self.first, self.last + 2):
            yield from missing_hands(self.rehearsal.dealt(number), last=number == playing)

    def _in_this_hand(self) -> Iterator[tuple[Gap, Explanation]]:
        """A stick that is on the table but not in the log, or the other way round."""
        state = self._count.before
        if state.over:
            return
        where = _("Hand {hand} ({round}), being played", hand=state.hand, round=state.round_told)
        entered = {
            step.entry.players: step.number
            for step in self._game.steps
            if isinstance(step.entry, Riichi) and step.before.hand == state.hand
        }
        for seat, player in enumerate(state.players):
            stick = tuple(STICK * (other == seat) for other in range(state.rules.seats))
            asked = (riichi_question(state, player, logged=seat in state.riichi),)
            if seat not in state.riichi:
                text = _("{player}'s riichi stick is on the table, but not in the log", player=player)
                error = Error("log", "stick on the table", state.hand, where, text, asked)
                yield (
                    tuple(-own for own in stick),
                    Explanation(chance(error.kind), (error,), (self._declaring(player),)),
                )
                continue
            if (player,) in entered:
                error = Error(
                    "log",
                    "riichi not declared",
                    state.hand,
                    where,
                    _("{player} was not in riichi", player=player),
                    asked,
                )
                yield stick, Explanation(chance(error.kind), (error,), (commands.Undo(entered[player,], error.kind),))
            text = _("{player} declared riichi but put no stick down", player=player)
            question = Question(
                f"sticks {state.hand} {' '.join(map(str, stick))}",
                _("In {hand}, is it true that {what}?", hand=in_hand(state), what=text),
            )
            error = Error(
                "sticks", "stick not put down", state.hand, where, text, (question,), debts(stick, state.players)
            )
            yield (
                stick,
                Explanation(
                    chance(error.kind), (error,), (commands.SetCountAside(f"{error.kind} in hand {state.hand}"),)
                ),
            )

    def _declaring(self, player: str) -> commands.InGame:
        hand = self._count.before.hand
        if hand > len(self._game.hands):
            return commands.Riichi((player,))
        return commands.AmendRiichi(hand, add_riichi=(player,), reason="riichi not logged")

    def _repayments(self) -> Iterator[tuple[Gap, Explanation]]:
        """A debt that is on record may have been handed over before anyone ruled on it."""
        players = self._game.players
        for hand in self._game.hands[: self._count.before.hand - 1]:
            if not (open_debts := owed(self._game, hand)):
                continue
            moved: Counter[str] = Counter()
            for debt in open_debts:
                moved.update({debt.payer: -debt.points, debt.payee: debt.points})
            what = all_of(
                _("{payer} has handed {payee} {points}", payer=d.payer, payee=d.payee, points=d.points)
                for d in open_debts
            )
            question = Question(
                f"repaid {hand.number}", _("Has the difference in {hand} been handed over?", hand=in_hand(hand.dealt))
            )
            text = _("the difference is settled: {what}", what=what)
            error = Error("log", "repayment not entered", hand.number, hand.name, text, (question,))
            ruling = commands.Ruling(hand.number, repay=True, reason="handed over")
            yield tuple(moved[player] for player in players), Explanation(chance(error.kind), (error,), (ruling,))


def slips_in(game: Game, count: Step, number: int) -> dict[Gap, Slips]:
    """Those of one hand, by their gap."""
    before = game.hands[: count.before.hand - 1]
    taken = leftover(count.before) if count.before.over else []
    distinct: dict[tuple[str, str, Gap], Slip] = {}
    of_the_hand = slips(before, number - 1, taken[0].payee if taken else _leader(count.before))
    for slip in (*of_the_hand, *unmade_repayments(game, before[number - 1], count)):
        if any(gap := slip.gap):
            distinct.setdefault((slip.kind, slip.part, gap), slip)
    if taken and number == len(before):
        slip = Slip(
            before[-1], "leftover", "leftover sticks", _("the sticks left over were still on the table"), taken, []
        )
        distinct[slip.kind, slip.part, slip.gap] = slip
    ways = Counter(slip.kind for slip in distinct.values() if slip.kind != "stick not put down")
    by_gap: defaultdict[Gap, list[tuple[int, Slip]]] = defaultdict(list)
    for (kind, _part, gap), slip in distinct.items():
        by_gap[gap].append((chance(kind, 1, ways[kind] or 1), slip))
    return {
        gap: Slips(sum(odds for odds, _slip in found), [slip for _odds, slip in sorted(found, key=lambda one: -one[0])])
        for gap, found in by_gap.items()
    }


def _leader(state: State) -> int:
    """Who would have taken a stick that the ledger does not know was left."""
    ended = state.over and state.rules.leftover_sticks == "first"
    return state.scores.index(max(state.scores)) if ended else NOBODY


def _window(game: Game, count: Step) -> tuple[int, int]:
    """The first and last hand that can be at fault: after the trays last agreed, and before this gap first showed."""
    first, last, gap = 1, count.before.hand - 1, counted_gap(count)
    for step in game.steps:
        if step.number == count.number:
            break
        agreed = agreement(game, step) if isinstance(step.entry, Count) else None
        if isinstance(step.entry, Resume) and step.entry.scores:
            agreed = step.before
        if agreed:
            first, last = min(agreed.hand, count.before.hand), count.before.hand - 1
        elif isinstance(step.entry, Count) and counted_gap(step) == gap:
            last = min(last, step.before.hand - 1)
    return first, last
