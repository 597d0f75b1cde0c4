"""How alike two games are. Entering, importing, merging and the audit all ask here."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import combinations

from msgspec import Struct

from ledger.core.dates import days_after
from ledger.core.event import Day
from ledger.core.roster import Roster
from ledger.core.words import fold
from ledger.game.events import GameContext, Seal, Summary, Unsealed, Voided
from ledger.game.replay import Game

Figures = dict[str, int]  # by person
Hands = list[frozenset[tuple[str, int]]]  # what each person gained or lost, in each hand that moved points

# Scores, and points in thousandths, are on the same scale.
_SMALL_SLIP, _ONE_PAYMENT = 2000, 12000
_TELLING_HANDS = 3  # which two games of the same four do not share by chance
NEIGHBOURS = 25  # to either side, with which a game is compared where more share an evening or their figures


class Likeness(IntEnum):
    """From the closest to the furthest. The first two are more than two real games have in common."""

    SAME = 0  # the evening, the people, and their figures or hands
    CLOSE = 1  # as one game is to itself with a slip
    REDATED = 2  # the people and their figures, on another evening
    FAINT = 3  # little more than the evening and most of the table
    NONE = 4


class Version(Struct, frozen=True, gc=False):
    """A game as it stood at some time. It has no figures unless it was finished."""

    date: Day | None
    people: frozenset[str]
    scores: Figures
    points: Figures
    table: Hashable


class Candidate:
    """A game to compare: its `summary`, the `earlier` ones, and a way to `replay` it, which is done only if need be.

    One that is not `dated` may be of any evening. Equal matches go by the `order`.
    """

    def __init__(
        self,
        order: int,
        summary: Summary,
        earlier: Iterable[Summary],
        replay: Callable[[], Game],
        roster: Roster,
        dated: bool = True,
    ) -> None:
        self.order, self.summary, self._replay, self._roster = order, summary, replay, roster
        self.dated, self._summaries = dated, [summary]
        for seal in earlier:
            if type(seal) is Seal and seal != summary:
                self._summaries.append(seal)

    @cached_property
    def versions(self) -> list[Version]:
        return [_version(summary, self._roster, self.dated) for summary in self._summaries]

    def features(self, least: Likeness, undated: bool) -> set[Hashable]:
        """Return what it may share with others. It shares something with each that is at `least` so like it."""
        found: set[Hashable] = set()
        for summary in self._summaries:
            date, people = None if undated else summary.date, list(map(self._roster.person, summary.players))
            found.add((date, frozenset(people)))
            if summary.fixture:
                found.add(table_of(summary))
            if type(summary) is Seal:
                found.add(frozenset(zip(people, summary.result.points, strict=True)))
                found.add((date, *sorted(summary.result.points)))
        for version in self.versions if undated or least > Likeness.CLOSE else ():
            found.add(frozenset(version.scores.items() or version.people))
            if least > Likeness.CLOSE:
                found.update((None if undated else version.date, version.people - {one}) for one in version.people)
                found.update(
                    combinations(sorted(version.scores.items()), 2), combinations(sorted(version.points.items()), 2)
                )
        return found

    @cached_property
    def game(self) -> Game:
        return self._replay()

    @cached_property
    def hands(self) -> Hands:
        people, hands = list(map(self._roster.person, self.game.players)), []
        for hand in self.game.hands:
            gains = [after - before for before, after in zip(hand.dealt.scores, hand.last.after.scores, strict=True)]
            if any(gains):
                hands.append(frozenset(zip(people, gains, strict=True)))
        return hands


Pair = tuple[Candidate, Candidate, Likeness]


def table_of(game: GameContext) -> Hashable:
    return game.fixture and (fold(game.fixture.tournament), game.fixture.round, game.fixture.table)


def likeness(first: Candidate, second: Candidate, enough: Likeness = Likeness.SAME) -> Likeness:
    """Compare every version of two games, and unless that shows `enough`, their hands."""
    ours, theirs = first.versions[0], second.versions[0]
    if _at_two_tables(ours, theirs):
        return Likeness.NONE
    found = min(by_figures(one, other) for one in first.versions for other in second.versions)
    if found <= enough or not _on_one_evening(ours, theirs) or len(ours.people - theirs.people) > 1:
        return found
    return min(found, _by_hands(first, second))


def by_figures(first: Version, second: Version) -> Likeness:
    if _at_two_tables(first, second):
        return Likeness.NONE
    ours, theirs = (first.scores, second.scores) if first.scores and second.scores else (first.points, second.points)
    seats, same_people = len(first.people), first.people == second.people
    at_one_table = same_people and bool(first.table) and first.table == second.table
    if ours and (ours == theirs or first.points == second.points):
        if at_one_table or _on_one_evening(first, second):
            return Likeness.SAME
        earlier, later = sorted((first.date or "", second.date or ""))
        return Likeness.CLOSE if days_after(earlier, 1) == later else Likeness.REDATED  # either side of midnight
    if at_one_table:
        return Likeness.CLOSE
    equal = len(ours.items() & theirs.items())
    if not _on_one_evening(first, second):
        return Likeness.FAINT if same_people and equal >= 2 else Likeness.NONE
    same_figures = bool(ours) and sorted(ours.values()) == sorted(theirs.values())
    if not same_people:
        is_slip = same_figures and equal == seats - 1  # one wrong name
    elif same_figures:  # names mixed up; round figures are too common to show that by themselves
        is_slip = equal >= seats - 2 or any(figure % 1000 for figure in ours.values())
    elif ours and theirs and first.date and second.date:
        furthest = max(abs(ours[person] - theirs[person]) for person in ours)
        is_slip = equal >= 2 or furthest <= (_ONE_PAYMENT if seats == 3 and equal else _SMALL_SLIP)
    else:
        is_slip = equal >= 2
    if is_slip:
        return Likeness.CLOSE
    shared = len(first.people & second.people)
    return Likeness.FAINT if shared >= seats - 1 or (same_figures and shared) or equal >= 2 else Likeness.NONE


def closest_pairs(first: Sequence[Candidate], second: Sequence[Candidate], least: Likeness) -> list[Pair]:
    """Pair each game of one lot with at most one of the other. The closest go first, and void games last."""
    pairs = [(one, other, likeness(one, other)) for one, other in _comparable(first, second, least)]
    return one_to_one(pair for pair in with_repeated_evenings(pairs) if pair[2] <= least)


def with_repeated_evenings(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Yield the pairs, with those of a misdated evening as close. One game's figures may recur, but not two's."""
    repeated: defaultdict[frozenset[Day], set[Hashable]] = defaultdict(set)
    for first, second, found in pairs:
        if found == Likeness.REDATED:
            figures = frozenset(first.versions[0].points.items())
            repeated[frozenset((first.summary.date, second.summary.date))].add(figures)
    misdated = {date for dates, figures in repeated.items() if len(figures) > 1 for date in dates}
    for first, second, found in pairs:
        is_misdated = found == Likeness.REDATED and not misdated.isdisjoint((first.summary.date, second.summary.date))
        yield first, second, Likeness.CLOSE if is_misdated else found


def one_to_one(pairs: Iterable[Pair]) -> list[Pair]:
    chosen: list[Pair] = []
    taken: set[Candidate] = set()
    for pair in sorted(pairs, key=_rank):
        if taken.isdisjoint(pair[:2]):
            taken.update(pair[:2])
            chosen.append(pair)
    return chosen


def _comparable(
    first: Sequence[Candidate], second: Sequence[Candidate], least: Likeness
) -> list[tuple[Candidate, Candidate]]:
    """Return the pairs that have enough in common to be worth comparing, without looking at every pair."""
    undated = any(not game.dated for game in (*first, *second))
    ours = _by_feature(first, least, undated)
    theirs = _by_feature(second, least, undated) if ours else {}
    pairs = {
        (game, other): None
        for feature, games in ours.items()
        if (others := theirs.get(feature))
        for index, game in enumerate(games)
        for other in others[max(index - NEIGHBOURS, 0) : index + NEIGHBOURS]
    }
    return list(pairs)


def _by_feature(games: Iterable[Candidate], least: Likeness, undated: bool) -> dict[Hashable, list[Candidate]]:
    found: defaultdict[Hashable, list[Candidate]] = defaultdict(list)
    for game in games:
        for feature in game.features(least, undated):
            found[feature].append(game)
    return found


def _by_hands(first: Candidate, second: Candidate) -> Likeness:
    """Compare two games of one evening. Four people do not play two games at once."""
    still_open = [isinstance(game.summary, Unsealed) for game in (first, second)]
    ours, theirs = first.versions[0], second.versions[0]
    at_once = all(still_open) and (ours.date, ours.people) == (theirs.date, theirs.people)
    if first.game.start.final or second.game.start.final:
        return Likeness.NONE
    short, long = sorted((first.hands, second.hands), key=len)
    if short == long[: len(short)] and (at_once or (any(still_open) and len(short) >= _TELLING_HANDS)):
        return Likeness.SAME
    begin_alike = len(short) > 1 and short[:2] == long[:2]
    shared = (Counter(short) & Counter(long)).total()
    if at_once or begin_alike or (shared >= (1 if any(still_open) else _TELLING_HANDS) and 2 * shared >= len(short)):
        return Likeness.CLOSE
    return Likeness.NONE


def _rank(pair: Pair) -> tuple[object, ...]:
    first, second, found = pair
    ours, theirs = first.versions[0], second.versions[0]
    distance = sum(abs(points - theirs.points.get(person, 0)) for person, points in ours.points.items())
    void = any(isinstance(game.summary, Voided) for game in (first, second))
    other_label = first.summary.label != second.summary.label
    return found > Likeness.CLOSE, void, found, distance, other_label, sorted((first.order, second.order))


def _at_two_tables(first: Version, second: Version) -> bool:
    return bool(first.table and second.table) and first.table != second.table


def _on_one_evening(first: Version, second: Version) -> bool:
    return first.date == second.date or not first.date or not second.date


def _version(summary: Summary, roster: Roster, dated: bool) -> Version:
    people = list(map(roster.person, summary.players))
    scores, points = (summary.result.scores, summary.result.points) if isinstance(summary, Seal) else ((), ())
    by_scores, by_points = dict(zip(people, scores, strict=False)), dict(zip(people, points, strict=False))
    return Version(summary.date if dated else None, frozenset(people), by_scores, by_points, table_of(summary))
