"""The yardstick for `verify`: the `eventsourcing` library, with its defaults, replaying events from SQLite.

Its events only move points between two seats. It checks no rule and no hash.

    python -m scripts.benchmark.rival FILE GAMES [EVENTS]     with EVENTS it fills the file; without, it replays it
"""

import sys
from uuid import NAMESPACE_URL, UUID, uuid5

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Game(Aggregate):
    def __init__(self, number: int) -> None:
        self.number, self.scores = number, [25000] * 4

    @staticmethod
    def create_id(number: int) -> UUID:
        return uuid5(NAMESPACE_URL, str(number))

    @event("Paid")
    def pay(self, payer: int, payee: int, points: int) -> None:
        self.scores[payer] -= points
        self.scores[payee] += points


def main(file: str, games: int, events: int = 0) -> None:
    app = Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": file})
    if not events:
        assert all(sum(app.repository.get(Game.create_id(number)).scores) == 100_000 for number in range(games))
        return
    for first in range(0, games, 500):
        batch = [Game(number) for number in range(first, min(first + 500, games))]
        for game in batch:
            for hand in range(events // games + (game.number < events % games) - 1):
                game.pay(hand % 4, (hand + 1) % 4, 3900)
        app.save(*batch)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
