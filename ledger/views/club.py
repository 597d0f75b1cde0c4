"""Standings and ratings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ledger.club.period import Period
from ledger.club.ratings import ONE, Rating
from ledger.club.roster import Roster
from ledger.club.standings import Ranking, Sealed, Standings
from ledger.figures import decimal, divided
from ledger.views.blocks import Block, Lines, Table, Text, heading, number, quiet
from ledger.words import counted, ordinal

CHARTED = 8  # players in a chart of running totals


def games_of(seats: int, count: int) -> str:
    return counted(count, "three-player game" if seats == 3 else "game")


def standings(tables: Sequence[Standings], period: Period, ranking: Ranking) -> Iterator[Block]:
    if not tables:
        yield Text(
            "No game is finished yet." if period == Period() else f"No game is finished in that time ({period})."
        )
    for table in tables:
        by = "" if ranking.by == "total" else f", by {ranking}"
        yield heading(
            f"Standings{'' if period == Period() else f' ({period})'}: {games_of(table.seats, table.games)}{by}"
        )
        shared = Counter(one.rank for one in table.players)
        adjusted = any(one.adjustment for one in table.players)
        rows = []
        for one in table.players:
            measure = one.measure(ranking)
            shown = decimal(
                divided(measure.numerator, measure.denominator, 10),
                "+" * (ranking.by != "place"),
                1 + (not ranking.games),
            )
            rank = f"{one.rank}{'=' * (shared[one.rank] > 1)}" if one.rank else "-"
            adjustment = decimal(one.adjustment, "+") if one.adjustment else ""
            rows.append(
                (
                    rank,
                    one.player,
                    str(one.games),
                    *map(str, one.places),
                    adjustment,
                    decimal(one.points, "+"),
                    shown if by else "",
                )
            )
        places = [ordinal(place) for place in range(1, table.seats + 1)]
        headers = (
            "Rank",
            "Player",
            "Games",
            *places,
            "Adjusted" * adjusted,
            "Points",
            str(ranking).capitalize() if by else "",
        )
        yield Table(headers, "<<" + ">" * (len(headers) - 2), rows)
        if why := {reason: points for reason, points in table.imbalance.items() if points}:
            yield Text(f"The points add up to {decimal(sum(why.values()), '+')}, because of:")
            yield Table(("", ""), "><", [(decimal(points, "+"), reason) for reason, points in why.items()])
        if shared[0]:
            yield quiet(f"Those marked - have played fewer than {counted(max(ranking.least, 1), 'game')}.")


def standings_json(tables: Sequence[Standings], ranking: Ranking) -> dict[str, Any]:
    """The first table is at the top level. Three-player games beside four-player ones are under `three_player`."""

    def one_table(table: Standings) -> dict[str, Any]:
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
        imbalance = {reason: number(points) for reason, points in table.imbalance.items() if points}
        return {"players": players, "seats": table.seats, "games": table.games, "imbalance": imbalance}

    return one_table(tables[0] if tables else Standings(4)) | {
        "three_player": one_table(tables[1]) if tables[1:] else None
    }


def running_totals(table: Standings, seals: Sequence[Sealed], roster: Roster, ranking: Ranking) -> Lines:
    """The leading players' points from games, after each game."""
    series = {one.player: [0] for one in table.players[:CHARTED]}
    for _, seal in seals:
        if len(seal.players) == table.seats:
            results = zip(seal.players, seal.result.points, strict=True)
            gained = {roster.name(player): points for player, points in results if ranking.counts(player, seal)}
            for player, totals in series.items():
                totals.append(totals[-1] + gained.get(player, 0))
    return Lines(series, "game" if len(series) == len(table.players) else f"game, for the first {CHARTED}", 0, 1000)


def rating_text(rating: Rating) -> str:
    return decimal(divided(rating.value, ONE // 1000, 10), places=2)


def ratings(by_seats: dict[int, dict[str, Rating]]) -> Iterator[Block]:
    for seats, rated in by_seats.items():
        if rated:
            yield heading("Ratings (Tenhou R)" + ", three players" * (seats == 3))
            yield Table(
                ("Player", "Games", "R"),
                "<>>",
                [(name, str(one.games), rating_text(one)) for name, one in _best_first(rated)],
            )
    if not any(by_seats.values()):
        yield Text("No game is finished yet.")


def ratings_json(by_seats: dict[int, dict[str, Rating]]) -> dict[str, Any]:
    return {
        "players": [
            {"player": name, "seats": seats, "games": one.games, "rating": float(rating_text(one))}
            for seats, rated in by_seats.items()
            for name, one in _best_first(rated)
        ]
    }


def _best_first(rated: dict[str, Rating]) -> list[tuple[str, Rating]]:
    return sorted(rated.items(), key=lambda one: (-one[1].value, one[0]))
