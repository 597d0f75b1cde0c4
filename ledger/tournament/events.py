"""A tournament's events, which are among the club's own. Each names its tournament."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ledger.core.event import Day, Event
from ledger.core.players import Player, Players
from ledger.scoring.rules import Rules
from ledger.tournament.commands import Carry, Counting, Seating, TimerAction
from ledger.tournament.seating.tables import SEATS

MOST_PLAYERS = 400
MOST_ROUNDS = 40
MOST_MINUTES = 600

Round = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
Table = Annotated[Players, Meta(min_length=SEATS, max_length=SEATS)]  # East first


class Entrant(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`id` is a federation's."""

    player: Player
    team: str = ""
    id: str = ""


class OfTournament(Event, frozen=True):
    id: str
    tournament: str


class Setup(OfTournament, frozen=True, tag="tournament.1"):
    """All of its settings, each time that any changed. `ledger.tournament.commands.Settings` says what they are."""

    rounds: Round
    seating: Seating
    rules: Rules
    minutes: Annotated[int, Meta(ge=1, le=MOST_MINUTES)]
    more_hands: Annotated[int, Meta(ge=0, le=9)]
    hidden: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 0
    counts_in: Counting = "nothing"


class Entered(OfTournament, frozen=True, tag="entered.1"):
    """They play from the next round that is seated, with this team and id.

    With `details_only`, those who have withdrawn stay out. An empty team or id takes one away only from the `cleared`,
    so that nothing is lost when two entrants turn out to be one member.
    """

    entrants: tuple[Entrant, ...]
    details_only: bool = False
    cleared: Players = ()


class Withdrawn(OfTournament, frozen=True, tag="withdrawn.1"):
    players: Players


class Plan(OfTournament, frozen=True, tag="plan.1"):
    """A fixed seating from the `first` round on. Its tables hold positions in `players`."""

    first: Round
    players: Players
    rounds: tuple[tuple[tuple[int, ...], ...], ...]

    def __post_init__(self) -> None:
        for tables in self.rounds:
            slots = sorted(slot for table in tables for slot in table)
            if slots != list(range(len(self.players))) or any(len(table) != SEATS for table in tables):
                raise ValueError("a round of the plan does not seat everyone once")

    def tables(self, round_: int) -> tuple[Players, ...]:
        """None, for a round that it does not cover."""
        if not 0 <= round_ - self.first < len(self.rounds):
            return ()
        return tuple(tuple(self.players[slot] for slot in table) for table in self.rounds[round_ - self.first])


class Seated(OfTournament, frozen=True, tag="seated.1"):
    """A round's tables, in place of any that it had. It was seated on that `day`."""

    round: Round
    day: Day
    how: Literal["fixed", "swiss", "rank", "hand"]
    tables: tuple[Table, ...]
    fill_ins: Players = ()


class CutMade(OfTournament, frozen=True, tag="cut.1"):
    """Only these players go on `after` that round."""

    after: Round
    players: Players
    carry: Carry


class Timed(OfTournament, frozen=True, tag="timer.1"):
    """What was done to a round's timer, `at` a time in UTC. An extension with no `table` is for all."""

    round: Round
    action: TimerAction
    at: Annotated[str, Meta(pattern=r"\A[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3])(:[0-5][0-9]){2}Z\Z")]
    minutes: Annotated[int, Meta(ge=0, le=MOST_MINUTES)] = 0
    table: int = 0


TournamentEvent = Setup | Entered | Withdrawn | Plan | Seated | CutMade | Timed
