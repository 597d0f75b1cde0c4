"""What a command needs from outside its own game."""

from collections.abc import Callable

from msgspec import Struct

from ledger.club.state import Fixtures
from ledger.core.event import Day
from ledger.core.roster import Roster
from ledger.scoring.rules import Rules
from ledger.tournament.state import Tournaments


class Context(Struct, frozen=True):
    today: Day
    roster: Roster
    club_rules: Callable[[int], Rules]  # by the number of seats
    find_rules: Callable[[str], Rules]  # by preset or file
    new_id: Callable[[], str]
    usual_date: Day | None = None  # for a game that gives none, if it is not today
    tournaments: Callable[[], Tournaments] = dict
    fixtures: Callable[[], Fixtures] = dict  # the tables that have a game
    reading_a_file: bool = False
