"""The club as it stands: all that its own events and its games' seats add up to."""

from collections.abc import Mapping

from msgspec import Struct

from ledger.club.events import Adjustment, ClubEvent, Paid, Season, Terms
from ledger.club.roster import Roster
from ledger.event import Day
from ledger.players import Players
from ledger.rules import Rules
from ledger.rules.presets import standard

Tables = Mapping[int, Players]  # who sat in each game; nobody in one that is void


class Club(Struct, frozen=True):
    """`events` are all that were entered, and the rest comes from those that are not `revoked`.

    `rules` are by the number of seats, `seasons` by folded name, and `terms` by evening, with the club's own at None.
    """

    events: tuple[ClubEvent, ...]
    tables: Tables
    revoked: frozenset[str]
    roster: Roster
    rules: Mapping[int, Rules]
    seasons: Mapping[str, Season]
    adjustments: tuple[Adjustment, ...]
    terms: Mapping[Day | None, Terms]
    payments: tuple[Paid, ...]

    def rules_for(self, seats: int) -> Rules:
        return self.rules.get(seats) or standard(seats)

    def in_force(self) -> list[ClubEvent]:
        return [event for event in self.events if event.id not in self.revoked]

    def number_of(self, event: ClubEvent) -> int:
        """As in the club's history."""
        return self.events.index(event) + 1
