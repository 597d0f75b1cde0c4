"""Finds the slips that give exactly the gap at a count, and ranks them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from msgspec import Struct

from ledger.audit.findings import Finding, counted_gap, findings, latest_count, owes, rulings
from ledger.audit.slips import RATES, Slip, slips
from ledger.game.events import Count, Resume
from ledger.game.replay import Game, Hand
from ledger.game.settlement import leftover
from ledger.game.state import NOBODY, State, Step
from ledger.language import Message, _, all_of, joined

MOST_PAIRS = 20
_PER_SIDE = 12  # of the slips that leave one gap, how many are tried in pairs
_WAYS = 720  # divides evenly by the number of ways that a slip can happen

Gap = tuple[int, ...]
Weighed = tuple[int, Slip]


class Cause(Struct, frozen=True):
    """One slip, or two together. Causes that are equally likely share a `rank`."""

    rank: int
    slips: tuple[Slip, ...]
    text: Message

    @property
    def hands(self) -> list[int]:
        return sorted({slip.hand.number for slip in self.slips})


class Audit(Struct, frozen=True):
    """`searched` are the hands that can hold the slip, and `more` counts the pairs that fit but are not listed."""

    findings: list[Finding]
    count: Step | None = None
    gap: Gap = ()
    set_aside: bool = False
    searched: Sequence[Hand] = ()
    causes: Sequence[Cause] = ()
    more: int = 0

    @property
    def open(self) -> bool:
        return bool(self.findings) or (any(self.gap) and not self.set_aside)


def is_open(game: Game) -> bool:
    """Whether an audit would find anything, without the search for causes."""
    count = latest_count(game)
    return bool(findings(game)) or bool(count and any(counted_gap(count)) and not rulings(game, count))


def audit(game: Game) -> Audit:
    count = latest_count(game)
    if not count:
        return Audit(findings(game))
    gap, set_aside = counted_gap(count), bool(rulings(game, count))
    if set_aside or not any(gap):
        return Audit(findings(game), count, gap, set_aside)

    first, last = _window(game, count, gap)
    before = [hand for hand in game.hands if hand.number < count.before.hand]
    taken = leftover(count.before) if count.before.over else []
    leftover_to = taken[0].payee if taken else _leader(count.before)
    by_gap: defaultdict[Gap, list[Weighed]] = defaultdict(list)
    for index in range(first - 1, last):
        for weight, slip in _weighed(slips(before, index, leftover_to)):
            by_gap[slip.gap].append((weight, slip))
    if taken and first <= last == len(before):
        text = _("the sticks left over were still on the table")
        slip = Slip(before[-1], "leftover", "leftover sticks", text, taken, [])
        by_gap[slip.gap].append((RATES[slip.kind] * _WAYS, slip))

    singles = [(weight, (slip,)) for weight, slip in by_gap.get(gap, ())]
    causes = _ranked(singles or list(_pairs(by_gap, gap)), count.before)
    shown = causes if singles else causes[:MOST_PAIRS]
    return Audit(findings(game), count, gap, False, before[first - 1 : last], shown, len(causes) - len(shown))


def owing(gap: Gap, state: State) -> Message:
    """What would put the trays right."""
    over = [(state.name(seat), points) for seat, points in enumerate(gap) if points > 0]
    short = [(state.name(seat), -points) for seat, points in enumerate(gap) if points < 0]
    if sum(gap) or min(len(over), len(short)) != 1:
        parts = [_("{player} has {points} too much", player=name, points=points) for name, points in over]
        parts += [_("{player} is {points} short", player=name, points=points) for name, points in short]
        return _("{debts}.", debts=all_of(parts))
    debtors, creditors = all_of(dict(over)), all_of(dict(short))
    if _several_alike(over):
        return _("{debtors} each owe {creditor} {points}.", debtors=debtors, creditor=creditors, points=over[0][1])
    if _several_alike(short):
        return _("{debtor} owes {creditors} {points} each.", debtor=debtors, creditors=creditors, points=short[0][1])
    debts = []
    for (debtor, extra), (creditor, lacking) in product(over, short):
        debts.append(owes(debtor, creditor, min(extra, lacking)))
    return _("{debts}.", debts=all_of(debts))


def _several_alike(amounts: list[tuple[str, int]]) -> bool:
    return len(amounts) > 1 and len({points for _player, points in amounts}) == 1


def _leader(state: State) -> int:
    """Who would have taken a stick that the ledger does not know was left."""
    ended = state.over and state.rules.leftover_sticks == "first"
    return state.scores.index(max(state.scores)) if ended else NOBODY


def _window(game: Game, count: Step, gap: Gap) -> tuple[int, int]:
    """The first and last hand that can hold the slip: after the trays last agreed, and before this gap first showed."""
    first, last = 1, count.before.hand - 1
    for step in game.steps[: game.steps.index(count)]:
        counted = counted_gap(step) if isinstance(step.entry, Count) else None
        if (counted and not any(counted)) or (isinstance(step.entry, Resume) and step.entry.scores):
            first, last = step.before.hand, count.before.hand - 1
        elif counted == gap:
            last = min(last, step.before.hand - 1)
    return first, last


def _weighed(possible: Iterator[Slip]) -> Iterator[Weighed]:
    """A kind's rate is shared between the ways that it can happen in the hand."""
    distinct: dict[tuple[str, str, Gap], Slip] = {}
    for slip in possible:
        if any(gap := slip.gap):
            distinct.setdefault((slip.kind, slip.part, gap), slip)
    ways = Counter(slip.kind for slip in distinct.values() if slip.kind != "stick not put down")
    for slip in distinct.values():
        yield RATES[slip.kind] * _WAYS // max(ways[slip.kind], 1), slip


def _pairs(by_gap: dict[Gap, list[Weighed]], gap: Gap) -> Iterator[tuple[int, tuple[Slip, ...]]]:
    likeliest = {own: sorted(group, key=lambda one: -one[0])[:_PER_SIDE] for own, group in by_gap.items()}
    for own, group in likeliest.items():
        rest = tuple(whole - part for whole, part in zip(gap, own, strict=True))
        for (weight, one), (other_weight, other) in product(group, likeliest.get(rest, ())):
            if (one.hand.number, one.part) < (other.hand.number, other.part):
                yield weight * other_weight, (one, other)


def _ranked(fits: Sequence[tuple[int, tuple[Slip, ...]]], state: State) -> list[Cause]:
    """One cause for each hand or pair of hands, as likely as all that fits it put together."""
    by_hands = defaultdict(list)
    for weight, together in sorted(fits, key=lambda fit: -fit[0]):
        by_hands[tuple(slip.hand.number for slip in together)].append((weight, together))
    totals = {hands: sum(weight for weight, _together in found) for hands, found in by_hands.items()}
    causes: list[Cause] = []
    previous = 0
    for hands in sorted(totals, key=lambda hands: (-totals[hands], hands)):
        best, *others = (together for _weight, together in by_hands[hands])
        if len(best) == 1:
            text = _told(best[0], [together[0] for together in others[:2]], state)
        else:
            text = joined(" ", [_told(slip, [], state) for slip in best])
        rank = causes[-1].rank if totals[hands] == previous else len(causes) + 1
        causes.append(Cause(rank, best, text))
        previous = totals[hands]
    return causes


def _told(slip: Slip, alternatives: list[Slip], state: State) -> Message:
    """A slip, any others in its hand that leave the same gap, and what would put the trays right."""
    story, *others = dict.fromkeys(one.text for one in (slip, *alternatives))
    for other in others:
        story = _("{one}, or {other}", one=story, other=other)
    return _("{hand}: {slip}. {owing}", hand=slip.hand.name, slip=story, owing=owing(slip.gap, state))
