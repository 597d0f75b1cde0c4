"""Standings: of players and of teams, as a table, a chart and a few lines for a chat."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from ledger.club.period import Period
from ledger.club.ranking import Ranking
from ledger.club.standings import Standing, Standings
from ledger.core.figures import decimal, divided
from ledger.core.language import Message, Wording, _, all_of, english, joined, ngettext, ordinal
from ledger.tournament.standings import TeamStanding, TournamentPeriod, team_standings, wrongly_cut
from ledger.views.blocks import Bars, Block, Lines, Table, Text, caption, heading, number, quiet, warning

Ranked = TypeVar("Ranked", bound=Standing | TeamStanding)

CHARTED = 8  # players in a chart of running totals
_MOST_COUNTED = 30  # games that are listed for one player


def games_of(seats: int, count: int) -> Message:
    if seats == 3:
        return ngettext("{count} three-player game", "{count} three-player games", count)
    return ngettext("{count} game", "{count} games", count)


def total_heading(player: str, points: int, seats: int, games: int) -> Text:
    total = decimal(points, "+")
    return heading(_("{player}: {points} from {games}", player=player, points=total, games=games_of(seats, games)))


def standings(tables: Sequence[Standings], period: Period) -> Iterator[Block]:
    ranking = period.ranking
    if not tables:
        yield Text(no_games(period))
    for table in tables:
        yield heading(_title(table, period))
        yield _players_table(table, period)
        yield from why_unbalanced(table)
        yield from too_few_games(table, ranking)
        if ranking.games and table.games:
            yield caption(_("The games that count:"))
            rows = [(row.player, _list_counted(row, ranking)) for row in table.players if row.games]
            yield Table((_("Player"), _("Game (points)")), "<<", rows)
        yield from cuts(table, period)
        if teams := teams_of(table, period):
            yield heading(_("Teams"))
            yield teams_table(teams)


def too_few_games(table: Standings, ranking: Ranking) -> Iterator[Block]:
    if not all(row.rank for row in table.players):
        yield quiet(
            ngettext(
                "Those marked - have played fewer than {count} game.",
                "Those marked - have played fewer than {count} games.",
                ranking.needed,
            )
        )


def chat(tables: Sequence[Standings], period: Period) -> Iterator[Block]:
    """Show the standings as short lines with no columns, which survive a chat's own font."""
    lines: list[Wording] = [] if tables else [no_games(period)]
    for table in tables:
        lines.append(_title(table, period))
        for rank, row in with_ranks(table.players):
            figure = measure(row, period.ranking) or decimal(row.points, "+")
            facts = {"rank": rank, "player": row.player, "points": figure, "games": games_of(4, row.games)}
            lines.append(_("{rank} {player} {points} ({games})", **facts))
        if teams := teams_of(table, period):
            lines.append(_("Teams"))
            lines += [f"{rank} {team.team} {decimal(team.points, '+')}" for rank, team in with_ranks(teams)]
    yield Text(joined("\n", lines), "command")


def teams_of(table: Standings, period: Period) -> list[TeamStanding]:
    return team_standings(table, period.tournament.teams) if isinstance(period, TournamentPeriod) else []


def teams_table(teams: Sequence[TeamStanding]) -> Table:
    rows = [(rank, team.team, decimal(team.points, "+"), team_members(team)) for rank, team in with_ranks(teams)]
    return Table((_("Rank"), _("Team"), _("Points"), _("Players")), "<<><", rows)


def team_members(team: TeamStanding) -> str:
    return ", ".join(f"{member.player} {decimal(member.points, '+')}" for member in team.members)


def standings_json(tables: Sequence[Standings], period: Period) -> dict[str, Any]:
    """Return the first table at the top level, and a three-player one beside it under `three_player`."""
    first = tables[0] if tables else Standings(4)
    three_player = _table_json(tables[1], period) if len(tables) > 1 else None
    fields = _table_json(first, period) | {"three_player": three_player, "ranking": period.ranking.spelled}
    if isinstance(period, TournamentPeriod):
        tournament = period.tournament
        teams = [_team_json(team) for team in teams_of(first, period)]
        fields |= {"tournament": tournament.name, "round": min(period.last_round, tournament.round), "teams": teams}
    return fields


def bars(tables: Sequence[Standings], period: Period) -> Iterator[Block]:
    """Chart what the players are ranked on, where that is points."""
    if not tables:
        yield Text(no_games(period))
    for table in tables:
        games, figures = games_and_ranking(table, period), {row.player: row.points for row in table.players}
        if period.ranking.by != "place":
            figures = {row.player: round(row.measure(period.ranking)) for row in table.players}
        yield heading(_("Totals ({period}): {games}", period=period.title, games=games))
        yield Bars(figures)


def running_totals(table: Standings, period: Period, players: Sequence[Standing] = ()) -> Lines:
    """Chart some players' points after each game or round, or the leaders'. They end on those in the table."""
    leaders = players or table.players[:CHARTED]
    if isinstance(period, TournamentPeriod):
        earlier = range(min(period.last_round, period.tournament.round))
        series, step = {row.player: [*map(row.points_after, earlier), row.points] for row in leaders}, _("round")
    else:
        series, step = _after_each_game(table, leaders), _("game")
    return Lines(series, step, level=0, scale=1000, leaders_only=1 < len(leaders) < len(table.players))


def measure(standing: Standing, ranking: Ranking) -> str:
    """Format what a player is ranked on, or return nothing where that is their points."""
    if ranking.by == "total":
        return ""
    exact = standing.measure(ranking)
    rounded = divided(exact.numerator, exact.denominator, 10)
    if ranking.by == "place":
        return decimal(rounded, places=2)
    return decimal(rounded, "+", places=2) if ranking.by == "average" else decimal(rounded, "+")


def measure_header(ranking: Ranking) -> Wording:
    headers: dict[str, Wording] = {
        "total": "",
        "average": _("Average"),
        "place": _("Average place"),
        "best": ngettext("Best game", "Best {count} games", ranking.games),
        "streak": _("Best {count} in a row", count=ranking.games),
    }
    return headers[ranking.by]


def _after_each_game(table: Standings, players: Sequence[Standing]) -> dict[str, list[int]]:
    """Return each player's running total. An adjustment comes with the last game of its evening, or an earlier one."""
    steps = {game: step for step, (game, _seal) in enumerate(table.seals, 1)}
    dates = [seal.date for _game, seal in table.seals]
    series = {}
    for standing in players:
        gains = [0] * (table.games + 1)
        for played in standing.played:
            gains[steps[played.game]] += played.points
        for adjustment in standing.adjustments:
            gains[bisect_right(dates, adjustment.date)] += adjustment.points
        series[standing.player] = list(accumulate(gains))
    return series


def no_games(period: Period) -> Message:
    if not period.is_limited:
        return _("No game is finished yet.")
    return _("No game is finished in that time ({period}).", period=period.title)


def games_and_ranking(table: Standings, period: Period) -> Message:
    games = games_of(table.seats, table.games)
    if period.ranking.by == "total":
        return games
    return _("{games}, by {ranking}", games=games, ranking=period.ranking.title)


def _title(table: Standings, period: Period) -> Message:
    if not period.is_limited:
        return _("Standings: {games}", games=games_and_ranking(table, period))
    return _("Standings ({period}): {games}", period=period.title, games=games_and_ranking(table, period))


def _players_table(table: Standings, period: Period) -> Table:
    """Build the main table. The columns for adjustments, cuts and the measure stay empty where they say nothing."""
    rows = []
    for rank, row in with_ranks(table.players):
        name: Wording = row.player
        if isinstance(period, TournamentPeriod) and row.player in period.tournament.withdrawn:
            name = _("{player} (withdrew)", player=row.player)
        extras = [decimal(points, "+") if points else "" for points in (row.adjustment, row.cut)]
        figures = (decimal(row.points, "+"), measure(row, period.ranking))
        rows.append((rank, name, str(row.games), *map(str, row.places), *extras, *figures))
    adjusted = _("Adjusted") if any(row.adjustment for row in table.players) else ""
    cut = _("Cut") if any(row.cut for row in table.players) else ""
    ordinals = [ordinal(place) for place in range(1, table.seats + 1)]
    measured = measure_header(period.ranking)
    headers = (_("Rank"), _("Player"), _("Games"), *ordinals, adjusted, cut, _("Points"), measured)
    return Table(headers, "<<" + ">" * (len(headers) - 2), rows)


def with_ranks(ranked: Sequence[Ranked]) -> list[tuple[str, Ranked]]:
    holders = Counter(row.rank for row in ranked)
    marks = {rank: f"{rank}=" if count > 1 else str(rank) for rank, count in holders.items()}
    return [(marks[row.rank] if row.rank else "-", row) for row in ranked]


def _list_counted(standing: Standing, ranking: Ranking) -> str:
    counted = standing.counted(ranking)
    listed = [f"{played.game} ({decimal(played.points, '+')})" for played in counted[:_MOST_COUNTED]]
    return ", ".join(listed if len(counted) <= _MOST_COUNTED else [*listed, "..."])


def cuts(table: Standings, period: Period) -> Iterator[Block]:
    if not isinstance(period, TournamentPeriod):
        return
    for cut in period.cuts:
        yield quiet(_("The cut: {cut}. They rank above the others.", cut=cut.what_happened()))
        if players := wrongly_cut(table, cut, period.tournament):
            yield warning(_("As the results stand now, {players} would have made that cut.", players=all_of(players)))


def why_unbalanced(table: Standings) -> Iterator[Block]:
    rows = [(decimal(points, "+"), reason) for reason, points in table.imbalance.items() if points]
    if rows:
        total = decimal(sum(table.imbalance.values()), "+")
        yield caption(_("The points add up to {total}, because of:", total=total))
        yield Table(("", ""), "><", rows)


def _table_json(table: Standings, period: Period) -> dict[str, Any]:
    players = [_player_json(row, period) for row in table.players]
    imbalance = {english(reason): number(points) for reason, points in table.imbalance.items() if points}
    return {"players": players, "seats": table.seats, "games": table.games, "imbalance": imbalance}


def _team_json(team: TeamStanding) -> dict[str, Any]:
    players = [member.player for member in team.members]
    return {"team": team.team, "rank": team.rank, "points": number(team.points), "players": players}


def _player_json(standing: Standing, period: Period) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "player": standing.player,
        "games": standing.games,
        "points": number(standing.points),
        "rank": standing.rank or None,
        "places": standing.places,
        "adjustment": number(standing.adjustment),
        "measure": number(round(standing.measure(period.ranking))),
    }
    if period.ranking.games:
        fields["counted"] = [played.game for played in standing.counted(period.ranking)]
    if isinstance(period, TournamentPeriod) and (entrant := period.tournament.entrants.get(standing.player)):
        fields |= {"team": entrant.team or None, "id": entrant.id or None}
        fields |= {"withdrawn": standing.player in period.tournament.withdrawn, "cut": number(standing.cut)}
    return fields
