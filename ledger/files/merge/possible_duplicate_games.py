"""Possible duplicate games: they differ, but less than two real games would, so one may be the other with a slip."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping

from ledger.core.dates import days_after
from ledger.core.roster import Roster
from ledger.files.merge.duplicate_games import FinishedGame, Pair, table_of
from ledger.game.replay import Game

Hands = list[frozenset[tuple[str, int]]]  # what each person gained or lost, in each hand that moved points

# Scores, and points in thousandths, are on the same scale.
_SMALL_SLIP = 2000
_ONE_PAYMENT = 12000


def comparable(mine: list[FinishedGame], theirs: list[FinishedGame], roster: Roster) -> Iterator[Pair]:
    """Yield the pairs of games within a day of each other that have the same people or the same points."""

    def keys(game: FinishedGame) -> tuple[Hashable, Hashable]:
        return frozenset(map(roster.person, game.seal.players)), tuple(sorted(game.seal.result.points))

    index: defaultdict[Hashable, list[FinishedGame]] = defaultdict(list)
    for game in theirs:
        for key in keys(game):
            index[game.seal.date, key].append(game)
    for game in mine:
        days = [days_after(game.seal.date, step) for step in (-1, 0, 1)]
        nearby: dict[str, FinishedGame] = {}
        for key in keys(game):
            for day in days:
                nearby.update({other.id: other for other in index.get((day, key), ())})
        for other in nearby.values():
            at_two_tables = game.seal.fixture and other.seal.fixture and table_of(game.seal) != table_of(other.seal)
            if not at_two_tables:
                yield game, other


def have_hands(pair: Pair) -> bool:
    """Return whether two games' hands are worth comparing."""
    return pair[0].seal.date == pair[1].seal.date and not any(game.entered for game in pair)


def hands_of(game: Game, roster: Roster) -> Hands:
    people, hands = list(map(roster.person, game.players)), []
    for hand in game.hands:
        gains = [after - before for before, after in zip(hand.dealt.scores, hand.last.after.scores, strict=True)]
        if any(gains):
            hands.append(frozenset(zip(people, gains, strict=True)))
    return hands


def closest_pairs(candidates: list[Pair], hands: Mapping[str, Hands], roster: Roster) -> list[Pair]:
    """Pair each game at most once. The closest are paired first, in an order that is the same in both ledgers."""

    def distance(pair: Pair) -> tuple[int, list[str]]:
        mine, theirs = _figures(pair, roster)
        return sum(abs(mine[person] - theirs.get(person, 0)) for person in mine), sorted(game.id for game in pair)

    alike = [pair for pair in candidates if _alike_in_figures(pair, roster) or _alike_in_hands(pair, hands)]
    pairs: list[Pair] = []
    paired: set[str] = set()
    for pair in sorted(alike, key=distance):
        if paired.isdisjoint(game.id for game in pair):
            paired.update(game.id for game in pair)
            pairs.append(pair)
    return pairs


def _figures(pair: Pair, roster: Roster) -> list[dict[str, int]]:
    """Return each game's figures by person: scores if both games have them, or else points."""
    by_scores = all(game.seal.result.scores for game in pair)
    both = []
    for game in pair:
        figures = game.seal.result.scores if by_scores else game.seal.result.points
        both.append(dict(zip(map(roster.person, game.seal.players), figures, strict=True)))
    return both


def _alike_in_figures(pair: Pair, roster: Roster) -> bool:
    mine, theirs = _figures(pair, roster)
    if pair[0].seal.date != pair[1].seal.date:  # entered on either side of midnight
        return mine == theirs
    equal = len(mine.items() & theirs.items())
    same_figures = sorted(mine.values()) == sorted(theirs.values())
    if mine.keys() != theirs.keys():  # one wrong name
        return same_figures and equal == len(mine) - 1
    if same_figures:  # names mixed up; round figures are too common to show that by themselves
        return equal >= len(mine) - 2 or any(figure % 1000 for figure in mine.values())
    furthest = max(abs(mine[person] - theirs[person]) for person in mine)
    if equal >= 2 or furthest <= _SMALL_SLIP:
        return True
    return len(mine) == 3 and equal == 1 and furthest <= _ONE_PAYMENT


def _alike_in_hands(pair: Pair, hands: Mapping[str, Hands]) -> bool:
    if not have_hands(pair):
        return False
    mine, theirs = (hands[game.id] for game in pair)
    if len(mine) >= 2 and mine[:2] == theirs[:2]:
        return True
    shared = (Counter(mine) & Counter(theirs)).total()
    return shared >= 3 and 2 * shared >= min(len(mine), len(theirs))
