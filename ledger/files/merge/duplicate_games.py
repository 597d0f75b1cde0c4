"""Duplicate games: one that was entered in both ledgers, each time under an id of its own, counts once."""

from collections.abc import Hashable, Iterator

from msgspec import Struct

from ledger.core.roster import Roster
from ledger.core.words import fold
from ledger.files.merge.duplicate_entries import pairs
from ledger.game.events import Final, GameContext, Seal, Tally


class FinishedGame(Struct, frozen=True, gc=False):
    """A finished game of one side's, with the `entered` figures that it began with if it has no hands."""

    id: str
    seal: Seal
    entered: Final | None

    @property
    def precedence(self) -> tuple[bool, str]:
        """The order in which every ledger prefers copies: one with hands, and then the first id."""
        return self.entered is not None, self.id


Pair = tuple[FinishedGame, FinishedGame]


def find_duplicates(mine: list[FinishedGame], theirs: list[FinishedGame], roster: Roster) -> Iterator[Pair]:
    """Pair games of one evening and the same people, with the same scores or points now or as they were first entered.

    A tournament's table has one game, so the same people at it are duplicates whatever their figures.
    """

    def by_person(game: FinishedGame, players: tuple[str, ...], figures: tuple[int, ...]) -> Hashable:
        if not figures:
            return None
        return game.seal.date, frozenset(zip(map(roster.person, players), figures, strict=True))

    def scores(game: FinishedGame) -> Hashable:
        return by_person(game, game.seal.players, game.seal.result.scores)

    def points(game: FinishedGame) -> Hashable:
        return by_person(game, game.seal.players, game.seal.result.points)

    def as_entered(game: FinishedGame) -> Hashable:
        figures = dict(game.entered.figures) if game.entered else {}
        return by_person(game, tuple(figures), tuple(figures.values()))

    def table(game: FinishedGame) -> Hashable:
        if not game.seal.fixture:
            return None
        return table_of(game.seal), frozenset(map(roster.person, game.seal.players))

    paired: set[str] = set()
    for key in (table, scores, points, as_entered):
        mine, theirs = ([game for game in games if game.id not in paired] for games in (mine, theirs))
        for pair in pairs(mine, theirs, key):
            if all(game.seal.fixture for game in pair) and table_of(pair[0].seal) != table_of(pair[1].seal):
                continue
            paired.update(game.id for game in pair)
            yield pair


def agree(pair: Pair, roster: Roster) -> bool:
    """Say whether either copy can stand for both. Hands show yakitori and busts, whatever a result says of them."""
    by_result = all(game.entered for game in pair)
    return len({(_outcome(game, roster), _tally(game, by_result, roster)) for game in pair}) == 1


def _tally(game: FinishedGame, by_result: bool, roster: Roster) -> Hashable:
    people, tally = list(map(roster.person, game.seal.players)), game.seal.tally or Tally()
    yakitori = frozenset(people[seat] for seat in tally.yakitori if by_result)
    causers = frozenset(people[seat] for _bust, seats in tally.busts for seat in seats or () if by_result)
    return frozenset(zip(people, tally.chips, strict=False)), yakitori, causers


def _outcome(game: FinishedGame, roster: Roster) -> Hashable:
    seal = game.seal
    results = zip(map(roster.person, seal.players), seal.result.points, seal.result.places, strict=True)
    guests = frozenset(map(roster.person, seal.guests))
    substitutes = frozenset(tuple(map(roster.person, pair)) for pair in seal.substitutes.items())
    return frozenset(results), guests, substitutes, seal.friendly, seal.rate, table_of(seal)


def table_of(game: GameContext) -> Hashable:
    return game.fixture and (fold(game.fixture.tournament), game.fixture.round, game.fixture.table)
