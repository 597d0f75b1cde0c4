"""Standings, from the seals of finished games."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct, field

from ledger.club.events import Adjustment
from ledger.club.roster import Roster
from ledger.game.events import Seal
from ledger.language import Message, _
from ledger.refusal import Refusal
from ledger.words import fold, quoted

Sealed = tuple[int, Seal]  # a game's number and its seal


class Ranking(Struct, frozen=True):
    """`by` is total, average, place, best or streak; the last two count `games`."""

    by: str = "total"
    games: int = 0
    least: int = 0
    guests: bool = True

    @classmethod
    def read(cls, text: str, least: int = 0, guests: bool = True) -> "Ranking":
        match = re.fullmatch(r"(total|average|place)|(best|streak)[-: ]?([1-9][0-9]{0,3})", fold(text))
        if not match:
            cause = _("There is no ranking {text}.", text=quoted(text))
            raise Refusal(cause, _("Choose total, average, place, best:N or streak:N."))
        games = int(match[3] or 0)
        if match[2] == "streak":
            least = max(least, games)
        return cls(match[1] or match[2], games, least, guests)

    def counts(self, player: str, seal: Seal) -> bool:
        return self.guests or player not in seal.guests

    @property
    def title(self) -> Message:
        return {
            "total": _("total"),
            "average": _("average"),
            "place": _("average place"),
            "best": _("best {games} games", games=self.games),
            "streak": _("best {games} in a row", games=self.games),
        }[self.by]


class Standing(Struct):
    """`results` are in the order played. `rank` is 0 for a player with too few games."""

    player: str
    places: list[int]
    results: list[int] = field(default_factory=list)
    adjustment: int = 0
    rank: int = 0

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def points(self) -> int:
        return sum(self.results) + self.adjustment

    def measure(self, ranking: Ranking) -> Fraction:
        """What the player is ranked on, in thousandths. Penalties and bonuses count in all but the average place."""
        size = ranking.games
        if ranking.by == "average":
            return Fraction(self.points, self.games or 1)
        if ranking.by == "place":
            return Fraction(1000 * sum(place * count for place, count in enumerate(self.places, 1)), self.games or 1)
        if ranking.by == "best":
            return Fraction(sum(sorted(self.results, reverse=True)[:size]) + self.adjustment)
        if ranking.by == "streak":
            best = run = sum(self.results[:size])
            for gained, dropped in zip(self.results[size:], self.results, strict=False):
                run += gained - dropped
                best = max(best, run)
            return Fraction(best + self.adjustment)
        return Fraction(self.points)


class Standings(Struct):
    """The table for games of one size. `imbalance` is what its points add up to, by cause."""

    seats: int
    games: int = 0
    players: list[Standing] = field(default_factory=list)
    imbalance: Counter[Message] = field(default_factory=Counter)


def in_order(seals: Iterable[Sealed]) -> list[Sealed]:
    """By evening, and within one by number."""
    return sorted(seals, key=lambda sealed: (sealed[1].date, sealed[0]))


def imbalance(seal: Seal) -> dict[Message, int]:
    """Why a game's points do not add up to 0."""
    result = seal.result
    penalties = -sum(result.penalty)
    other = _("points ruled to or from nobody") if result.scores else _("settled points that did not add up")
    rest = sum(result.points) - penalties + result.unclaimed - result.gap
    penalty = _("penalties in games") if result.penalty_given else _("chombo penalties")
    return {
        penalty: penalties,
        _("sticks that went to nobody"): -result.unclaimed,
        _("scores that did not add up"): result.gap,
        other: rest,
    }


def standings(
    seals: Iterable[Sealed], adjustments: Iterable[Adjustment], roster: Roster, ranking: Ranking
) -> list[Standings]:
    """A table for four players and then one for three, where there are such games. `seals` are in the order played."""
    tables = {seats: Standings(seats) for seats in (4, 3)}
    rows: dict[tuple[int, str], Standing] = {}  # by each spelling, so that a name is looked up once

    def row(seats: int, spelling: str) -> Standing:
        name = roster.name(spelling)
        if (seats, fold(name)) not in rows:
            rows[seats, fold(name)] = Standing(name, [0] * seats)
            tables[seats].players.append(rows[seats, fold(name)])
        return rows.setdefault((seats, spelling), rows[seats, fold(name)])

    for _number, seal in seals:
        seats, result = len(seal.players), seal.result
        table = tables[seats]
        table.games += 1
        if sum(result.points) or result.unclaimed:
            table.imbalance.update(imbalance(seal))
        for player, points, place in zip(seal.players, result.points, result.places, strict=True):
            if not ranking.counts(player, seal):
                table.imbalance[_("guests left out")] -= points
                continue
            standing = rows.get((seats, player)) or row(seats, player)
            standing.results.append(points)
            standing.places[place - 1] += 1
    for adjustment in adjustments:
        row(adjustment.seats, adjustment.player).adjustment += adjustment.points
        cause = _("penalties") if adjustment.points < 0 else _("bonuses")
        tables[adjustment.seats].imbalance[cause] += adjustment.points
    for table in tables.values():
        _rank(table, ranking)
    return [table for table in tables.values() if table.players]


def _rank(table: Standings, ranking: Ranking) -> None:
    least = ranking.least
    if ranking.by in ("average", "place"):
        least = max(least, 1)
    sign = 1 if ranking.by == "place" else -1
    keys = {one.player: (one.games < least, sign * one.measure(ranking)) for one in table.players}
    table.players.sort(key=lambda one: (keys[one.player], fold(one.player)))
    ranks: dict[tuple[bool, Fraction], int] = {}
    for position, one in enumerate(table.players, 1):
        one.rank = ranks.setdefault(keys[one.player], position) if one.games >= least else 0
