"""The club as it stands: all that its own events and its games' seats add up to."""

from collections.abc import Mapping

from msgspec import Struct

from ledger.club.events import Adjustment, ClubEvent, Paid, Season, TermsChange
from ledger.core.event import Day
from ledger.core.players import Players
from ledger.core.roster import Roster
from ledger.game.events import Fixture
from ledger.scoring.presets import standard
from ledger.scoring.rules import Rules
from ledger.tournament.state import Tournaments

Tables = Mapping[int, Players]  # who sat in each game; nobody in one that is void
Fixtures = Mapping[
    int, tuple[Fixture, Players]
]  # of each tournament game that is not void, with its seats' own players


class Club(Struct, frozen=True):
    """`events` are all that were entered, in this ledger's order. The rest comes from those `in_force`: not `revoked`,
    each counted once, and in the order that all ledgers share.

    `rules` are by the number of seats and `seasons` by folded name. `terms` are all the changes to each evening's
    rolled into one, with the club's own at None. `copies` has, for an id that is the `Same` as others, all of theirs.
    """

    events: tuple[ClubEvent, ...]
    tables: Tables
    revoked: frozenset[str]
    copies: Mapping[str, frozenset[str]]
    in_force: tuple[ClubEvent, ...]
    roster: Roster
    rules: Mapping[int, Rules]
    seasons: Mapping[str, Season]
    adjustments: tuple[Adjustment, ...]
    terms: Mapping[Day | None, TermsChange]
    payments: tuple[Paid, ...]
    tournaments: Tournaments
    fixtures: Fixtures = {}

    def rules_for(self, seats: int) -> Rules:
        return self.rules.get(seats) or standard(seats)

    def number_of(self, event: ClubEvent) -> int:
        """As in the club's history."""
        return self.events.index(event) + 1
