"""What the club has said of two games: that they are one, or two. Games are named by their ids."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from msgspec import Struct

from ledger.club.events import ClubEvent, History
from ledger.core.event import Day
from ledger.core.language import Message, _, all_of


class Verdict(ClubEvent, frozen=True):
    """A later verdict replaces this one. The `date` and the `names` are only for its description."""

    revocable: ClassVar[bool] = False
    first: str
    second: str
    date: Day
    names: tuple[str, ...]


class OneGame(Verdict, frozen=True, tag="one-game.1"):
    """Two games are copies of one, with any copies that either has. The `first` is the one that counts."""

    def describe(self, history: History) -> Message:
        return _("a game of {date} ({players}) was entered twice, and counts once", **_facts(self))


class TwoGames(Verdict, frozen=True, tag="two-games.1"):
    """Two games are different. If they were one, the `second` becomes a game of its own again."""

    def describe(self, history: History) -> Message:
        return _("two games of {date} ({players}) are different, and both count", **_facts(self))


class Copies(Struct, frozen=True):
    """What the verdicts come to. `groups` has all of a game's ids by each of them, with the one that counts first."""

    groups: dict[str, list[str]]
    apart: set[frozenset[str]]

    def of(self, game: str) -> list[str]:
        return self.groups.get(game, [game])

    def is_copy(self, game: str) -> bool:
        """Say whether another counts in this one's place."""
        return self.of(game)[0] != game

    def by_number(self, numbers: Mapping[str, int]) -> dict[int, int]:
        """Return the number of the game that counts in each copy's place, given the games' numbers by their ids."""
        groups = ([numbers[game] for game in group if game in numbers] for group in self.groups.values())
        return {copy: group[0] for group in groups for copy in group[1:]}

    def are_different(self, first: str, second: str) -> bool:
        return any({one, other} in self.apart for one in self.of(first) for other in self.of(second))


def copies_by(verdicts: Iterable[Verdict]) -> Copies:
    copies = Copies({}, set())
    for verdict in verdicts:
        first, second = verdict.first, verdict.second
        if isinstance(verdict, OneGame):
            group = list(dict.fromkeys([first, *copies.of(first), *copies.of(second)]))
        else:
            copies.apart.add(frozenset((first, second)))
            if second not in copies.of(first):
                continue
            group = [game for game in copies.groups.pop(second) if game != second]
        copies.groups.update(dict.fromkeys(group, group))
    return copies


def _facts(verdict: Verdict) -> dict[str, object]:
    return {"date": verdict.date, "players": all_of(verdict.names)}
