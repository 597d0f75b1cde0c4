"""Standings: of players and of teams, as a table, a chart and a few lines for a chat."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from ledger.club.period import Period
from ledger.club.ranking import Ranking
from ledger.club.standings import Standing, Standings
from ledger.core.figures import decimal, divided
from ledger.core.language import Message, Wording, _, all_of, english, joined, ngettext, ordinal
from ledger.tournament.standings import TeamStanding, TournamentPeriod, cut_differs, team_standings
from ledger.views.blocks import Bars, Block, Lines, Table, Text, caption, heading, number, quiet, warning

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
        yield Text(_no_games(period))
    for table in tables:
        yield heading(_title(table, period))
        yield _ranked(table, period)
        yield from _why_unbalanced(table)
        if not all(one.rank for one in table.players):
            yield quiet(
                ngettext(
                    "Those marked - have played fewer than {count} game.",
                    "Those marked - have played fewer than {count} games.",
                    ranking.needed,
                )
            )
        if ranking.games and table.games:
            yield caption(_("The games that count:"))
            rows = [(one.player, _counted(one, ranking)) for one in table.players if one.games]
            yield Table((_("Player"), _("Game (points)")), "<<", rows)
        yield from _cuts(table, period)
        if teams := teams_of(table, period):
            yield heading(_("Teams"))
            yield teams_table(teams)


def chat(tables: Sequence[Standings], period: Period) -> Iterator[Block]:
    """Short lines with no columns, which survive a chat's own font."""
    lines: list[Wording] = [] if tables else [_no_games(period)]
    for table in tables:
        lines.append(_title(table, period))
        for one, rank in zip(table.players, _ranks(table.players), strict=True):
            figure = measure(one, period.ranking) or decimal(one.points, "+")
            lines.append(
                _(
                    "{rank} {player} {points} ({games})",
                    rank=rank,
                    player=one.player,
                    points=figure,
                    games=games_of(4, one.games),
                )
            )
        if teams := teams_of(table, period):
            lines.append(_("Teams"))
            lines += [
                f"{rank} {one.team} {decimal(one.points, '+')}" for one, rank in zip(teams, _ranks(teams), strict=True)
            ]
    yield Text(joined("\n", lines), "command")


def brief(ranked: Sequence[Standing | TeamStanding]) -> Table:
    """For a wall."""
    rows = [
        (rank, one.player if isinstance(one, Standing) else one.team, decimal(one.points, "+"))
        for one, rank in zip(ranked, _ranks(ranked), strict=True)
    ]
    return Table(("", "", ""), "<<>", rows)


def teams_of(table: Standings, period: Period) -> list[TeamStanding]:
    return team_standings(table, period.tournament.teams) if isinstance(period, TournamentPeriod) else []


def teams_table(teams: Sequence[TeamStanding]) -> Table:
    rows = []
    for one, rank in zip(teams, _ranks(teams), strict=True):
        members = ", ".join(f"{member.player} {decimal(member.points, '+')}" for member in one.members)
        rows.append((rank, one.team, decimal(one.points, "+"), members))
    return Table((_("Rank"), _("Team"), _("Points"), _("Players")), "<<><", rows)


def standings_json(tables: Sequence[Standings], period: Period) -> dict[str, Any]:
    """The first table is at the top level. Three-player games beside four-player ones are under `three_player`."""
    first = tables[0] if tables else Standings(4)
    three_player = _table_json(tables[1], period) if len(tables) > 1 else None
    found = _table_json(first, period) | {"three_player": three_player, "ranking": period.ranking.spelled}
    if isinstance(period, TournamentPeriod):
        tournament = period.tournament
        teams = [
            {
                "team": one.team,
                "rank": one.rank,
                "points": number(one.points),
                "players": [own.player for own in one.members],
            }
            for one in teams_of(first, period)
        ]
        found |= {"tournament": tournament.name, "round": min(period.last_round, tournament.round), "teams": teams}
    return found


def bars(tables: Sequence[Standings], period: Period) -> Iterator[Block]:
    """Of what the players are ranked on, where that is points."""
    if not tables:
        yield Text(_no_games(period))
    for table in tables:
        games, figures = _games(table, period), {one.player: one.points for one in table.players}
        if period.ranking.by != "place":
            figures = {one.player: round(one.measure(period.ranking)) for one in table.players}
        yield heading(_("Totals ({period}): {games}", period=period.title, games=games))
        yield Bars(figures)


def running_totals(table: Standings, period: Period) -> Lines:
    """The leading players' points after each game or round, which end on those in the table."""
    leaders = table.players[:CHARTED]
    if isinstance(period, TournamentPeriod):
        earlier = range(min(period.last_round, period.tournament.round))
        series, step = {one.player: [*map(one.points_after, earlier), one.points] for one in leaders}, _("round")
    else:
        series, step = _after_each_game(table, leaders), _("game")
    return Lines(series, step, level=0, scale=1000, leaders_only=len(table.players) > CHARTED)


def measure(standing: Standing, ranking: Ranking) -> str:
    """Empty where it is the player's points."""
    if ranking.by == "total":
        return ""
    exact = standing.measure(ranking)
    rounded = divided(exact.numerator, exact.denominator, 10)
    if ranking.by == "place":
        return decimal(rounded, places=2)
    if ranking.by == "average":
        return decimal(rounded, "+", places=2)
    return decimal(rounded, "+")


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
    """A penalty or a bonus comes with the last game of its evening, or of an earlier one."""
    steps = {game: step for step, (game, _seal) in enumerate(table.seals, 1)}
    dates = [seal.date for _game, seal in table.seals]
    series = {}
    for one in players:
        gains = [0] * (table.games + 1)
        for played in one.played:
            gains[steps[played.game]] += played.points
        for adjustment in one.adjustments:
            gains[bisect_right(dates, adjustment.date)] += adjustment.points
        series[one.player] = list(accumulate(gains))
    return series


def _no_games(period: Period) -> Message:
    if not period.is_limited:
        return _("No game is finished yet.")
    return _("No game is finished in that time ({period}).", period=period.title)


def _games(table: Standings, period: Period) -> Message:
    games = games_of(table.seats, table.games)
    if period.ranking.by == "total":
        return games
    return _("{games}, by {ranking}", games=games, ranking=period.ranking.title)


def _title(table: Standings, period: Period) -> Message:
    if not period.is_limited:
        return _("Standings: {games}", games=_games(table, period))
    return _("Standings ({period}): {games}", period=period.title, games=_games(table, period))


def _ranked(table: Standings, period: Period) -> Table:
    """The columns for adjustments, cuts and the ranking's measure stay empty where they say nothing."""
    rows = []
    for one, rank in zip(table.players, _ranks(table.players), strict=True):
        name: Wording = one.player
        if isinstance(period, TournamentPeriod) and one.player in period.tournament.withdrawn:
            name = _("{player} (withdrew)", player=one.player)
        extras = [decimal(points, "+") if points else "" for points in (one.adjustment, one.cut)]
        figures = (decimal(one.points, "+"), measure(one, period.ranking))
        rows.append((rank, name, str(one.games), *map(str, one.places), *extras, *figures))
    adjusted = _("Adjusted") if any(one.adjustment for one in table.players) else ""
    cut = _("Cut") if any(one.cut for one in table.players) else ""
    ordinals = [ordinal(place) for place in range(1, table.seats + 1)]
    headers = (
        _("Rank"),
        _("Player"),
        _("Games"),
        *ordinals,
        adjusted,
        cut,
        _("Points"),
        measure_header(period.ranking),
    )
    return Table(headers, "<<" + ">" * (len(headers) - 2), rows, keys=[one.player for one in table.players])


def _ranks(ranked: Sequence[Standing | TeamStanding]) -> list[str]:
    holders = Counter(one.rank for one in ranked)
    marks = {rank: f"{rank}=" if count > 1 else str(rank) for rank, count in holders.items()}
    return [marks[one.rank] if one.rank else "-" for one in ranked]


def _counted(standing: Standing, ranking: Ranking) -> str:
    counted = standing.counted(ranking)
    listed = [f"{one.game} ({decimal(one.points, '+')})" for one in counted[:_MOST_COUNTED]]
    return ", ".join(listed if len(counted) <= _MOST_COUNTED else [*listed, "..."])


def _cuts(table: Standings, period: Period) -> Iterator[Block]:
    if not isinstance(period, TournamentPeriod):
        return
    for cut in period.tournament.cuts:
        if cut.after < period.last_round:
            yield quiet(_("The cut: {cut}. They rank above the others.", cut=cut.what_happened()))
            if passed_over := cut_differs(table, cut, period.tournament):
                yield warning(
                    _("As the results stand now, {players} would have made that cut.", players=all_of(passed_over))
                )


def _why_unbalanced(table: Standings) -> Iterator[Block]:
    rows = [(decimal(points, "+"), reason) for reason, points in table.imbalance.items() if points]
    if rows:
        total = decimal(sum(table.imbalance.values()), "+")
        yield caption(_("The points add up to {total}, because of:", total=total))
        yield Table(("", ""), "><", rows)


def _table_json(table: Standings, period: Period) -> dict[str, Any]:
    players = [_player_json(one, period) for one in table.players]
    imbalance = {english(reason): number(points) for reason, points in table.imbalance.items() if points}
    return {"players": players, "seats": table.seats, "games": table.games, "imbalance": imbalance}


def _player_json(one: Standing, period: Period) -> dict[str, Any]:
    found: dict[str, Any] = {
        "player": one.player,
        "games": one.games,
        "points": number(one.points),
        "rank": one.rank or None,
        "places": one.places,
        "adjustment": number(one.adjustment),
        "measure": number(round(one.measure(period.ranking))),
    }
    if period.ranking.games:
        found["counted"] = [played.game for played in one.counted(period.ranking)]
    if isinstance(period, TournamentPeriod) and (entrant := period.tournament.entrants.get(one.player)):
        withdrawn = one.player in period.tournament.withdrawn
        found |= {
            "team": entrant.team or None,
            "id": entrant.id or None,
            "withdrawn": withdrawn,
            "cut": number(one.cut),
        }
    return found
