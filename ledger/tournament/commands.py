"""The commands that run a tournament, which each of them names."""

from typing import Literal

from ledger.core.command import Command, Part

Seating = Literal["fixed", "swiss"]
Carry = Literal["keep", "halve", "reset"]
Counting = Literal["nothing", "season", "money", "both"]
TimerAction = Literal["start", "pause", "resume", "extend", "reset"]


class Entrant(Part, frozen=True):
    """`id` is a federation's."""

    name: str
    team: str = ""
    id: str = ""


class TournamentCommand(Command, frozen=True):
    tournament: str


class Settings(TournamentCommand, frozen=True, kw_only=True):
    """Whatever is left out is as usual, or stays as it is.

    After the signal, tables finish the hand and play `more_hands`. Watchers see no results of the last `hidden` rounds.
    `counts_in` says what else the games count in.
    """

    rounds: int | None = None
    seating: Seating | None = None
    rules: str | None = None
    settings: tuple[str, ...] = ()
    minutes: int | None = None
    more_hands: int | None = None
    hidden: int | None = None
    counts_in: Counting | None = None


class NewTournament(Settings, frozen=True, tag="new-tournament"):
    """More entrants may be `pasted`, one to a line."""

    entrants: tuple[Entrant, ...] = ()
    pasted: str = ""


class SetTournament(Settings, frozen=True, tag="set-tournament"):
    """Other rules also apply to the games that were played, and then need a `reason`."""

    reason: str | None = None


class JoinTournament(TournamentCommand, frozen=True, tag="join-tournament"):
    """For someone who has entered already, it changes the team or the id that it gives."""

    entrants: tuple[Entrant, ...] = ()
    pasted: str = ""


class Withdraw(TournamentCommand, frozen=True, tag="withdraw"):
    players: tuple[str, ...]


class SeatRound(TournamentCommand, frozen=True, tag="seat-round"):
    """Seats the next round, or the last one `again`. `tables` are a seating by hand.

    `anyway` goes on though a table is open or disputed. `fill_ins` are names for those who make up the numbers.
    """

    by_rank: bool = False
    tables: tuple[tuple[str, ...], ...] = ()
    fill_ins: tuple[str, ...] = ()
    again: bool = False
    anyway: bool = False


class Swap(TournamentCommand, frozen=True, tag="swap"):
    """Two players change seats in the round that was seated last."""

    first: str
    second: str


class Cut(TournamentCommand, frozen=True, tag="cut"):
    """The `best` so many go on. Where players tie for the last places, the `chosen` of them do."""

    best: int
    carry: Carry = "keep"
    chosen: tuple[str, ...] = ()
    anyway: bool = False


class SetTimer(TournamentCommand, frozen=True, tag="set-timer"):
    """Of the round that was seated last. It is extended by `minutes`, for one `table` or for all."""

    action: TimerAction
    minutes: int | None = None
    table: int | None = None


class CancelTournament(TournamentCommand, frozen=True, tag="cancel-tournament"):
    reason: str = ""


AnyTournamentCommand = (
    NewTournament | SetTournament | JoinTournament | Withdraw | SeatRound | Swap | Cut | SetTimer | CancelTournament
)
