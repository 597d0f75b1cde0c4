"""Tenhou R, kept in millionths so that it needs no floats."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.club.standings import Sealed
from ledger.core.figures import divided
from ledger.core.roster import Roster

ONE = 1_000_000
START = 1500 * ONE
_BY_PLACE = {4: (30, 10, -10, -30), 3: (30, 0, -30)}


class Rating(Struct, frozen=True):
    value: int = START
    games: int = 0


Ratings = dict[int, dict[str, Rating]]  # by the size of the table, then by member


def rated(table: list[Rating], places: tuple[int, ...]) -> list[Rating]:
    """Return a table's ratings after a game. Players who tie share what goes with the places that they cover."""
    mean = max(START, divided(sum(rating.value for rating in table), len(table)))
    after = []
    for rating, place in zip(table, places, strict=True):
        covered = _BY_PLACE[len(table)][place - 1 : place - 1 + places.count(place)]
        gain = divided(sum(covered) * ONE, len(covered)) + divided(mean - rating.value, 40)
        after.append(Rating(rating.value + divided(max(200, 1000 - 2 * rating.games) * gain, 1000), rating.games + 1))
    return after


def ratings(seals: Iterable[Sealed], roster: Roster, earlier: Ratings | None = None) -> Ratings:
    """Return the ratings after these games, which are in the order played. Fill-ins and the absent are not rated."""
    current = {seats: dict(earlier[seats]) if earlier else {} for seats in (4, 3)}
    for _, seal in seals:
        known, names = current[len(seal.players)], [roster.name(player) for player in seal.players]
        before = [known.get(name, Rating()) for name in names]
        for seat, after in enumerate(rated(before, seal.result.places)):
            if seat not in seal.result.absent and not seal.is_fill_in(seal.players[seat]):
                known[names[seat]] = after
    return current
