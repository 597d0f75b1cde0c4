"""Standings, from the seals of finished games."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from operator import attrgetter

from msgspec import Struct, field

from ledger.club.events import Adjustment
from ledger.club.period import Cut, Period
from ledger.club.ranking import Ranking
from ledger.core.event import Day
from ledger.core.figures import divided
from ledger.core.language import Message, _
from ledger.core.roster import Roster
from ledger.core.words import fold
from ledger.game.events import Result, Seal

Sealed = tuple[int, Seal]  # a game's number and its seal

_GUESTS = _("guests left out")
_FILL_INS = _("fill-ins, who are not ranked")


class Played(Struct, frozen=True, gc=False):
    """One player's part in a game."""

    game: int
    seal: Seal
    seat: int
    points: int

    @property
    def round(self) -> int:
        return self.seal.fixture.round if self.seal.fixture else 0


class Standing(Struct):
    """All that makes up a player's total. `played` is in the order played, and `rank` is 0 with too few games.

    `cuts` are those that they came through, each with what it did to their points.
    """

    player: str
    seats: int
    played: list[Played] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    cuts: list[tuple[Cut, int]] = field(default_factory=list)
    rank: int = 0

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def places(self) -> list[int]:
        counts = [0] * self.seats
        for game in self.played:
            counts[game.seal.result.ranks[game.seat] - 1] += 1
        return counts

    @property
    def adjustment(self) -> int:
        return sum(adjustment.points for adjustment in self.adjustments)

    @property
    def cut(self) -> int:
        return sum(points for _cut, points in self.cuts)

    @property
    def points(self) -> int:
        return sum([game.points for game in self.played]) + self.adjustment + self.cut

    def points_after(self, round_: int) -> int:
        """Return the points after a tournament's round, before any cut that follows it."""
        played = sum(game.points for game in self.played if game.round <= round_)
        adjusted = sum(adjustment.points for adjustment in self.adjustments if adjustment.round <= round_)
        return played + adjusted + sum(points for cut, points in self.cuts if cut.after < round_)

    def points_in(self, round_: int) -> int | None:
        """Return the result of a tournament's round, or None for one that was not played."""
        return next((game.points for game in self.played if game.round == round_), None)

    def points_until(self, days: Sequence[Day]) -> list[int]:
        """Return the points at the end of each of these evenings."""
        totals = [0, *accumulate([game.points for game in self.played])]
        return [
            totals[bisect_right(self.played, day, key=attrgetter("seal.date"))]
            + sum(adjustment.points for adjustment in self.adjustments if adjustment.date <= day)
            for day in days
        ]

    def counted(self, ranking: Ranking) -> list[Played]:
        """Return the games that the ranking rests on. Of equal ones, the earlier count."""
        size, played = ranking.games, self.played
        if ranking.by == "best":
            best = sorted(range(len(played)), key=lambda index: -played[index].points)[:size]
            return [played[index] for index in sorted(best)]
        if ranking.by == "streak":
            runs = [sum(game.points for game in played[:size])]
            for gained, dropped in zip(played[size:], played, strict=False):
                runs.append(runs[-1] + gained.points - dropped.points)
            first = runs.index(max(runs))
            return played[first : first + size]
        return played

    def measure(self, ranking: Ranking) -> Fraction:
        """Return what the player is ranked on, in thousandths. Adjustments count in all but the average place."""
        if ranking.by == "average":
            return Fraction(self.points, self.games or 1)
        if ranking.by == "place":
            half_places = sum(game.seal.result.half_places(game.seat) for game in self.played)
            return Fraction(500 * half_places, self.games or 1)
        if ranking.by == "total":
            return Fraction(self.points)
        return Fraction(sum(game.points for game in self.counted(ranking)) + self.adjustment + self.cut)


class Standings(Struct):
    """The table for games of one size, whose `seals` it has. `imbalance` is what its points add up to, by cause."""

    seats: int
    seals: list[Sealed] = field(default_factory=list)
    players: list[Standing] = field(default_factory=list)
    imbalance: Counter[Message] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return len(self.seals)


def in_order(seals: Iterable[Sealed]) -> list[Sealed]:
    """Sort games by evening, and within one by number."""
    return sorted(seals, key=lambda sealed: (sealed[1].date, sealed[0]))


def unaccounted(result: Result) -> int:
    """Return what a game's points add up to, apart from penalties, fixed results and sticks that went to nobody."""
    return sum(result.points) + sum(result.penalty) - sum(result.over) + result.unclaimed


def imbalance(seal: Seal) -> dict[Message, int]:
    """Return why a game's points do not add up to 0, with the amount of each cause."""
    result = seal.result
    forgone = sum(result.penalty[seat] for seat in result.absent if result.penalty)  # a fixed result takes its place
    penalties, fixed = forgone - sum(result.penalty), sum(result.over) - forgone
    other = _("points ruled to or from nobody") if result.scores else _("settled points that did not add up")
    rest = unaccounted(result) - result.gap
    penalty = _("penalties in games") if result.penalty_given else _("chombo penalties")
    return {
        penalty: penalties,
        _("sticks that went to nobody"): -result.unclaimed,
        _("scores that did not add up"): result.gap,
        _("absent players' fixed results"): fixed,
        other: rest,
    }


class Tally:
    """Games added up, before they are ranked. `guests` are the members who are one until an evening."""

    def __init__(self, roster: Roster, ranking: Ranking, guests: Mapping[str, Day]) -> None:
        self.tables, self.guests = {seats: Standings(seats) for seats in (4, 3)}, guests
        self._roster, self._ranking = roster, ranking
        self._rows: dict[tuple[int, str], Standing] = {}  # by each spelling, so that a name is looked up once

    def after(self, seals: Iterable[Sealed]) -> "Tally":
        """Return a new tally with these games too, which are in the order played."""
        tally = Tally(self._roster, self._ranking, self.guests)
        for seats, table in self.tables.items():
            tally.tables[seats] = Standings(seats, list(table.seals), imbalance=table.imbalance.copy())
            for row in table.players:
                tally._row(seats, row.player).played += row.played
        for sealed in seals:
            tally._add_game(sealed)
        return tally

    def ranked(self, adjustments: Iterable[Adjustment], period: Period) -> list[Standings]:
        """Use the tally up, for a table of four players and then one of three, where there are such games."""
        for adjustment in adjustments:
            self._add_adjustment(adjustment)
        for player in period.entrants:
            self._row(4, player)
        for cut in period.cuts:
            _make_cut(self.tables[4], cut)
        for table in self.tables.values():
            _rank(table, period.ranking)
        return [table for table in self.tables.values() if table.players]

    def _row(self, seats: int, spelling: str) -> Standing:
        if row := self._rows.get((seats, spelling)):
            return row
        name = self._roster.name(spelling)
        key = seats, fold(name)
        if key not in self._rows:
            self._rows[key] = Standing(name, seats)
            self.tables[seats].players.append(self._rows[key])
        return self._rows.setdefault((seats, spelling), self._rows[key])

    def _add_game(self, sealed: Sealed) -> None:
        number, seal = sealed
        seats, result = len(seal.players), seal.result
        table = self.tables[seats]
        table.seals.append(sealed)
        if sum(result.points) or result.unclaimed:
            table.imbalance.update(imbalance(seal))
        for seat, (player, points) in enumerate(zip(seal.players, result.points, strict=True)):
            if seal.fixture and seal.is_fill_in(player):
                table.imbalance[_FILL_INS] -= points
            elif not self._ranking.guests and (player in seal.guests or self._is_guest(player, seal.date)):
                table.imbalance[_GUESTS] -= points
            else:
                self._row(seats, player).played.append(Played(number, seal, seat, points))

    def _add_adjustment(self, adjustment: Adjustment) -> None:
        if self._ranking.guests or not self._is_guest(adjustment.player, adjustment.date):
            self._row(adjustment.seats, adjustment.player).adjustments.append(adjustment)
            cause = _("penalties") if adjustment.points < 0 else _("bonuses")
            self.tables[adjustment.seats].imbalance[cause] += adjustment.points

    def _is_guest(self, player: str, date: Day) -> bool:
        return date <= self.guests.get(self._roster.name(player), "")


def _make_cut(table: Standings, cut: Cut) -> None:
    """Apply a cut afresh each time, so that a correction to an earlier round reaches the points that were carried."""
    for row in table.players:
        if row.player in cut.players:
            points = row.points_after(cut.after)
            carried = {"keep": points, "halve": divided(points, 2), "reset": 0}[cut.carry]
            row.cuts.append((cut, carried - points))
            table.imbalance[_("points that a cut halved or reset")] += carried - points


def _rank(table: Standings, ranking: Ranking) -> None:
    """Sort and rank the players. Whoever came through a cut stands above all who did not."""
    sign = 1 if ranking.by == "place" else -1
    keys = {
        row.player: (row.games < ranking.needed, -len(row.cuts), sign * row.measure(ranking)) for row in table.players
    }
    table.players.sort(key=lambda row: (keys[row.player], fold(row.player)))
    ranks: dict[tuple[bool, int, Fraction], int] = {}
    for position, row in enumerate(table.players, 1):
        row.rank = ranks.setdefault(keys[row.player], position) if row.games >= ranking.needed else 0
