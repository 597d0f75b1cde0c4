"""What a command needs from outside its own game."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from ledger.core.event import Day
from ledger.core.language import _
from ledger.core.players import Players
from ledger.core.refusal import Refusal
from ledger.core.roster import Roster
from ledger.game.commands import Setup, Start
from ledger.game.events import Fixture
from ledger.scoring.rules import Rules


class Table(Struct, frozen=True):
    """A table of a tournament's seating, and its game if it has one."""

    fixture: Fixture
    players: Players
    game: int | None


class Organiser:
    """All that a game asks of tournaments. This one knows of none; `ledger.tournament.fixtures` has the ledger's."""

    def find_table(self, command: Setup, typed: Sequence[str]) -> tuple[Table, Players]:
        """Return the table that a command means, and its players as the tournament calls them, in the order given."""
        raise Refusal(_("There is no tournament yet."), field="tournament")

    def rules(self, fixture: Fixture) -> Rules | None:
        return None

    def more_hands(self, fixture: Fixture) -> int | None:
        """Return how many hands the table plays after the one at the signal."""
        return None

    def check_not_a_table(self, command: Start, players: Players) -> None:
        """Ask whether four who have a tournament's table to play mean that game, or another."""

    def check_not_seated(self, substitute: str, fixture: Fixture) -> None:
        """Refuse a substitute who has a seat in that round."""


class Context(Struct, frozen=True):
    today: Day
    roster: Roster
    club_rules: Callable[[int], Rules]  # by the number of seats
    find_rules: Callable[[str], Rules]  # by preset or file
    new_id: Callable[[], str]
    usual_date: Day | None = None  # for a game that gives none, if it is not today
    organiser: Organiser = Organiser()
    reading_a_file: bool = False
