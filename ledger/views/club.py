"""Standings and ratings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ledger.club.period import Period
from ledger.club.ratings import ONE, Rating
from ledger.club.roster import Roster
from ledger.club.standings import Ranking, Sealed, Standing, Standings
from ledger.figures import decimal, divided
from ledger.language import Message, Wording, _, english, ngettext, ordinal
from ledger.views.blocks import Block, Lines, Table, Text, caption, heading, number, quiet

CHARTED = 8  # players in a chart of running totals
_NO_GAMES = _("No game is finished yet.")


def games_of(seats: int, count: int) -> Message:
    if seats == 3:
        return ngettext("{count} three-player game", "{count} three-player games", count)
    return ngettext("{count} game", "{count} games", count)


def total_heading(player: str, points: int, seats: int, games: int) -> Text:
    total = decimal(points, "+")
    return heading(_("{player}: {points} from {games}", player=player, points=total, games=games_of(seats, games)))


def standings(tables: Sequence[Standings], period: Period, ranking: Ranking) -> Iterator[Block]:
    if not tables:
        yield Text(_no_games(period))
    for table in tables:
        yield heading(_title(table, period, ranking))
        yield _ranked(table, ranking)
        yield from _why_unbalanced(table)
        if not all(one.rank for one in table.players):
            yield quiet(
                ngettext(
                    "Those marked - have played fewer than {count} game.",
                    "Those marked - have played fewer than {count} games.",
                    max(ranking.least, 1),
                )
            )


def standings_json(tables: Sequence[Standings], ranking: Ranking) -> dict[str, Any]:
    """The first table is at the top level. Three-player games beside four-player ones are under `three_player`."""
    first = tables[0] if tables else Standings(4)
    three_player = None
    if len(tables) > 1:
        three_player = _table_json(tables[1], ranking)
    return _table_json(first, ranking) | {"three_player": three_player}


def running_totals(table: Standings, seals: Sequence[Sealed], roster: Roster, ranking: Ranking) -> Lines:
    """The leading players' points from games, after each game."""
    series = {one.player: [0] for one in table.players[:CHARTED]}
    for _number, seal in seals:
        if len(seal.players) != table.seats:
            continue
        results = zip(seal.players, seal.result.points, strict=True)
        gained = {roster.name(player): points for player, points in results if ranking.counts(player, seal)}
        for player, totals in series.items():
            totals.append(totals[-1] + gained.get(player, 0))
    return Lines(series, _("game"), level=0, scale=1000, leaders_only=len(table.players) > CHARTED)


def rating_text(rating: Rating) -> str:
    return decimal(divided(rating.value, ONE // 1000, 10), places=2)


def ratings(by_seats: dict[int, dict[str, Rating]]) -> Iterator[Block]:
    for seats, rated in by_seats.items():
        if not rated:
            continue
        if seats == 3:
            yield heading(_("Ratings (Tenhou R), three players"))
        else:
            yield heading(_("Ratings (Tenhou R)"))
        rows = [(name, str(one.games), rating_text(one)) for name, one in _best_first(rated)]
        yield Table((_("Player"), _("Games"), _("R")), "<>>", rows)
    if not any(by_seats.values()):
        yield Text(_NO_GAMES)


def ratings_json(by_seats: dict[int, dict[str, Rating]]) -> dict[str, Any]:
    return {
        "players": [
            {"player": name, "seats": seats, "games": one.games, "rating": float(rating_text(one))}
            for seats, rated in by_seats.items()
            for name, one in _best_first(rated)
        ]
    }


def _no_games(period: Period) -> Message:
    if period == Period():
        return _NO_GAMES
    return _("No game is finished in that time ({period}).", period=period.title)


def _title(table: Standings, period: Period, ranking: Ranking) -> Message:
    games = games_of(table.seats, table.games)
    if ranking.by != "total":
        games = _("{games}, by {ranking}", games=games, ranking=ranking.title)
    if period == Period():
        return _("Standings: {games}", games=games)
    return _("Standings ({period}): {games}", period=period.title, games=games)


def _ranked(table: Standings, ranking: Ranking) -> Table:
    """The columns for adjustments and for the ranking's measure stay empty where they say nothing."""
    holders = Counter(one.rank for one in table.players)
    rows = []
    for one in table.players:
        rank = _rank(one.rank, shared=holders[one.rank] > 1)
        places = [str(count) for count in one.places]
        adjustment = decimal(one.adjustment, "+") if one.adjustment else ""
        points = decimal(one.points, "+")
        rows.append((rank, one.player, str(one.games), *places, adjustment, points, _measure(one, ranking)))

    adjusted: Wording = ""
    if any(one.adjustment for one in table.players):
        adjusted = _("Adjusted")
    ordinals = [ordinal(place) for place in range(1, table.seats + 1)]
    headers = (_("Rank"), _("Player"), _("Games"), *ordinals, adjusted, _("Points"), _measure_header(ranking))
    return Table(headers, "<<" + ">" * (len(headers) - 2), rows, keys=[one.player for one in table.players])


def _rank(rank: int, shared: bool) -> str:
    if not rank:
        return "-"
    if shared:
        return f"{rank}="
    return str(rank)


def _measure(standing: Standing, ranking: Ranking) -> str:
    if ranking.by == "total":
        return ""
    measure = standing.measure(ranking)
    rounded = divided(measure.numerator, measure.denominator, 10)
    if ranking.by == "place":
        return decimal(rounded, places=2)
    if ranking.by == "average":
        return decimal(rounded, "+", places=2)
    return decimal(rounded, "+")


def _measure_header(ranking: Ranking) -> Wording:
    headers: dict[str, Wording] = {
        "total": "",
        "average": _("Average"),
        "place": _("Average place"),
        "best": _("Best {count} games", count=ranking.games),
        "streak": _("Best {count} in a row", count=ranking.games),
    }
    return headers[ranking.by]


def _why_unbalanced(table: Standings) -> Iterator[Block]:
    rows = [(decimal(points, "+"), reason) for reason, points in table.imbalance.items() if points]
    if rows:
        total = decimal(sum(table.imbalance.values()), "+")
        yield caption(_("The points add up to {total}, because of:", total=total))
        yield Table(("", ""), "><", rows)


def _table_json(table: Standings, ranking: Ranking) -> dict[str, Any]:
    players = [
        {
            "player": one.player,
            "games": one.games,
            "points": number(one.points),
            "rank": one.rank or None,
            "places": one.places,
            "adjustment": number(one.adjustment),
            "measure": number(round(one.measure(ranking))),
        }
        for one in table.players
    ]
    imbalance = {english(reason): number(points) for reason, points in table.imbalance.items() if points}
    return {"players": players, "seats": table.seats, "games": table.games, "imbalance": imbalance}


def _best_first(rated: dict[str, Rating]) -> list[tuple[str, Rating]]:
    return sorted(rated.items(), key=lambda one: (-one[1].value, one[0]))
