"""Ratings."""

from collections.abc import Iterator
from typing import Any

from ledger.club.ratings import ONE, Rating
from ledger.core.figures import decimal, divided
from ledger.core.language import _
from ledger.views.blocks import Block, Table, Text, heading


def rating_text(rating: Rating) -> str:
    return decimal(divided(rating.value, ONE // 1000, 10), places=2)


def ratings(by_seats: dict[int, dict[str, Rating]]) -> Iterator[Block]:
    for seats, rated in by_seats.items():
        if not rated:
            continue
        yield heading(_("Ratings (Tenhou R), three players") if seats == 3 else _("Ratings (Tenhou R)"))
        rows = [(name, str(rating.games), rating_text(rating)) for name, rating in _best_first(rated)]
        yield Table((_("Player"), _("Games"), _("R")), "<>>", rows)
    if not any(by_seats.values()):
        yield Text(_("No game is finished yet."))


def ratings_json(by_seats: dict[int, dict[str, Rating]]) -> dict[str, Any]:
    return {
        "players": [
            {"player": name, "seats": seats, "games": rating.games, "rating": float(rating_text(rating))}
            for seats, rated in by_seats.items()
            for name, rating in _best_first(rated)
        ]
    }


def _best_first(rated: dict[str, Rating]) -> list[tuple[str, Rating]]:
    return sorted(rated.items(), key=lambda item: (-item[1].value, item[0]))
