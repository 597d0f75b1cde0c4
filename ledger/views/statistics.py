"""A player's statistics."""

from collections.abc import Iterator
from typing import Any

from ledger.club.ratings import Rating
from ledger.club.statistics import Statistics
from ledger.figures import decimal, divided
from ledger.views.blocks import Block, Table, heading, number, quiet
from ledger.views.club import games_of, rating_text
from ledger.words import counted, ordinal


def measures(record: Statistics) -> dict[str, tuple[int, int, str]]:
    """Each statistic as an amount, the number of things that it rests on, and what those are."""
    games, riichi = sum(record.places), record.after_riichi.total()
    return {
        **{f"{ordinal(place)} place rate": (count, games, "game") for place, count in enumerate(record.places, 1)},
        "average place": (sum(place * count for place, count in enumerate(record.places, 1)), games, "game"),
        "win rate": (record.wins, record.hands, "hand"),
        "deal-in rate": (record.deal_ins, record.hands, "hand"),
        "riichi rate": (riichi, record.hands, "hand"),
        "tsumo rate": (record.tsumo, record.wins, "win"),
        "tenpai rate": (record.tenpai, record.draws, "draw"),
        "mean win": (record.won, record.wins, "win"),
        "mean deal-in": (record.dealt_in, record.deal_ins, "deal-in"),
        **{
            f"after riichi: {fate}": (record.after_riichi[fate], riichi, "riichi hand")
            for fate in ("won", "dealt in", "another won", "draw")
        },
    }


def statistics(record: Statistics, rating: Rating) -> Iterator[Block]:
    games = sum(record.places)
    yield heading(f"{record.player}: {decimal(record.points, '+')} from {games_of(len(record.places), games)}")
    rows = [("Rating (Tenhou R)", rating_text(rating), counted(rating.games, "game"))]
    for name, (amount, base, thing) in measures(record).items():
        if base and name.startswith(("mean", "average")):
            value = (
                str(divided(amount, base))
                if name.startswith("mean")
                else decimal(divided(amount * 1000, base, 10), places=2)
            )
            rows.append((name.capitalize(), value, counted(base, thing)))
        elif base:
            rows.append(
                (
                    name.capitalize(),
                    f"{decimal(divided(amount * 100_000, base, 100))}%",
                    f"{amount} of {counted(base, thing)}",
                )
            )
    if record.hands:
        rows.append(("Longest dealer run", counted(record.dealer_run, "hand"), counted(record.logged_games, "game")))
    yield Table(("", "", "Rests on"), "<><", rows)
    if record.logged_games < games:
        yield quiet(f"{counted(games - record.logged_games, 'game')} without hands count only for places and points.")
    if record.best:
        best = [(str(hand.points), hand.worth, f"game {hand.game}, hand {hand.hand}") for hand in record.best]
        yield Table(("Best hands", "", ""), "><<", best)
    rivals = sorted(record.rivals.items(), key=lambda rival: (-rival[1].games, rival[0]))
    against = [
        (name, str(one.games), str(one.ahead), str(one.behind), decimal(one.margin, "+")) for name, one in rivals
    ]
    yield Table(("Against", "Games", "Ahead", "Behind", "Margin"), "<>>>>", against)


def statistics_json(record: Statistics, rating: Rating) -> dict[str, Any]:
    return {
        "seats": len(record.places),
        "games": sum(record.places),
        "points": number(record.points),
        "places": record.places,
        "rating": float(rating_text(rating)),
        "measures": {
            name: {"value": amount / base if base else None, "of": base}
            for name, (amount, base, _) in measures(record).items()
        },
        "dealer_run": record.dealer_run,
        "best_hands": [
            {"points": hand.points, "worth": hand.worth, "game": hand.game, "hand": hand.hand} for hand in record.best
        ],
        "against": [
            {"player": name, "games": one.games, "ahead": one.ahead, "behind": one.behind, "margin": number(one.margin)}
            for name, one in record.rivals.items()
        ],
    }
