"""A player's total, explained by their games, penalties and cuts."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from ledger.club.events import Adjustment
from ledger.club.period import Period
from ledger.club.standings import Played, Standing
from ledger.core.event import Day
from ledger.core.figures import decimal
from ledger.core.language import Message, Wording, _, ngettext, ordinal, pgettext
from ledger.tournament.events import CARRIES
from ledger.tournament.standings import TournamentPeriod
from ledger.views.blocks import Block, Table, Text, number
from ledger.views.club.standings import measure, measure_header, total_heading


class Line(Struct, frozen=True, gc=False):
    """A game, adjustment or cut. One that is not `counted` is in the points, but not in what is ranked on."""

    game: int | None
    date: Day
    round: int
    points: int
    why: Played | Message
    counted: bool = True

    @property
    def description(self) -> Message:
        return _placing(self.why) if isinstance(self.why, Played) else self.why


def total(name: str, standings: Sequence[Standing], period: Period) -> Iterator[Block]:
    """Explain a player's total in each of their `standings`, among four and among three."""
    for standing in standings:
        yield from explain_total(standing, period)
    if not standings:
        yield Text(_("{player} has finished no game here.", player=name))


def total_json(name: str, standings: Sequence[Standing], period: Period) -> dict[str, Any]:
    lines = [
        {
            "game": line.game,
            "date": line.date,
            "seats": standing.seats,
            "why": line.description,
            "points": number(line.points),
            "counted": line.counted,
        }
        for standing in standings
        for line in lines_of(standing, period)
    ]
    return {"player": name, "lines": sorted(lines, key=lambda line: str(line["date"]))}


def explain_total(standing: Standing, period: Period, most: int | None = None) -> Iterator[Block]:
    """List what makes up a total. With `most`, the lines before the latest so many are added up in one."""
    lines, ranking = lines_of(standing, period), period.ranking
    earlier = lines[:-most] if most else []
    running = sum(line.points for line in earlier)
    rows: list[tuple[Wording, ...]] = []
    if earlier:
        brought = ngettext("{count} earlier line", "{count} earlier lines", len(earlier))
        rows.append(("", "", brought, decimal(running, "+"), decimal(running, "+"), ""))
    for line in lines[len(earlier) :]:
        running += line.points
        when = str(line.round) if isinstance(period, TournamentPeriod) else line.date
        counts = _("counts") if ranking.games and line.counted else ""
        rows.append(
            (str(line.game or ""), when, line.description, decimal(line.points, "+"), decimal(running, "+"), counts)
        )
    yield total_heading(standing.player, standing.points, standing.seats, standing.games)
    yield Table((_("Game"), when_header(period), _("Result"), _("Points"), _("Total"), ""), "><<>><", rows)
    if figure := measure(standing, ranking):
        yield Text(_("{measure}: {figure}", measure=measure_header(ranking), figure=figure))


def when_header(period: Period) -> Message:
    return pgettext("of a tournament", "Round") if isinstance(period, TournamentPeriod) else _("Date")


def describe_adjustment(adjustment: Adjustment) -> Message:
    if adjustment.points < 0:
        return _("penalty: {reason}", reason=adjustment.reason)
    return _("bonus: {reason}", reason=adjustment.reason)


def lines_of(standing: Standing, period: Period) -> list[Line]:
    counted = {row.game for row in standing.counted(period.ranking)}
    lines = [Line(row.game, row.seal.date, row.round, row.points, row, row.game in counted) for row in standing.played]
    for adjustment in standing.adjustments:
        lines.append(Line(None, adjustment.date, adjustment.round, adjustment.points, describe_adjustment(adjustment)))
    if not isinstance(period, TournamentPeriod):
        return sorted(lines, key=lambda line: line.date)
    for cut, points in standing.cuts:
        why = _("goes on {carry}", carry=CARRIES[cut.carry])
        lines.append(Line(None, period.tournament.seated[cut.after].day, cut.after, points, why))
    return sorted(lines, key=lambda line: line.round)


def _placing(played: Played) -> Message:
    seal, seat = played.seal, played.seat
    placing = ordinal(seal.result.places[seat])
    if seat in seal.result.absent:
        placing = _("absent, with a fixed result")
    elif seal.result.scores:
        placing = _("{place} with {score}", place=placing, score=seal.result.scores[seat])
    if seal.label:
        return _("{placing} ({label})", placing=placing, label=seal.label)
    return placing
