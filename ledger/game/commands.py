"""The commands that start, play, correct and referee a game."""

from typing import Literal

from ledger.core.command import Command, GameCommand, Part
from ledger.core.event import Day
from ledger.core.players import Figures, Player, Players

AbortKind = Literal["nine-terminals", "four-winds", "four-riichi", "four-kans", "triple-ron"]


class Position(Part, frozen=True):
    """`S3-2` is round 3 of the wind S with 2 honba."""

    wind: Literal["E", "S", "W", "N"]
    number: int
    honba: int | None = None

    @property
    def round(self) -> str:
        return f"{self.wind}{self.number}"

    def __str__(self) -> str:
        return self.round if self.honba is None else f"{self.round}-{self.honba}"


HandName = int | Position  # a number is the hand's in the log as it stands


# Starting a game.


class Start(Command, frozen=True, kw_only=True):
    """`rules` is a preset or a file, and `remember` makes them the club's. Only a scoresheet gives an `id`.

    A game of a `tournament` finds its `round` and `table` from its players, and an empty name says that it is in none.
    Each of `substitutes` is a player, and who had their seat.
    """

    rules: str | None = None
    settings: tuple[str, ...] = ()
    date: Day | None = None
    label: str | None = None
    guests: Players | None = None
    id: str | None = None
    remember: bool = False
    friendly: bool | None = None
    tournament: str | None = None
    round: int | None = None
    table: int | None = None
    fill_ins: tuple[str, ...] = ()
    substitutes: tuple[tuple[str, str], ...] = ()


class New(Start, frozen=True, tag="new"):
    players: Players


class Result(Start, frozen=True, tag="result"):
    """The figures are final scores, or with `points`, settled points in thousandths.

    `again` says that the evening really had two games with these figures. `penalties` are in thousandths, and come off
    the points once the places are decided. In an amendment, a player who is left out of them keeps theirs,
    and the `chombos` stay unless they are given.
    """

    figures: Figures
    sticks: int = 0
    points: bool = False
    unbalanced: bool = False
    again: bool = False
    penalties: Figures = ()
    chombos: Players | None = None


# Playing it.


class Win(Part, frozen=True):
    player: Player
    value: str


class Paid(Part, frozen=True, tag="points"):
    """What one payer really handed over. Left out, `payer` is the discarder and `winner` the only winner."""

    points: int
    payer: Player = ""
    winner: Player = ""


class PaidAsCalled(Part, frozen=True, tag="call"):
    """What everyone really handed over for a tsumo, as in 1000/2000."""

    each: int
    dealer: int


class Riichi(GameCommand, frozen=True, tag="riichi"):
    players: Players


class HandEnd(GameCommand, frozen=True, kw_only=True):
    """`riichi` are those that were not entered at the time. In an amendment, a field that is None stays as it was."""

    riichi: Players | None = None


class Ron(HandEnd, frozen=True, tag="ron"):
    wins: tuple[Win, ...]
    discarder: Player
    pao: Player | None = None
    riichi_tile: bool | None = None
    paid: tuple[Paid | PaidAsCalled, ...] | None = None


class Tsumo(HandEnd, frozen=True, tag="tsumo"):
    win: Win
    pao: Player | None = None
    paid: tuple[Paid | PaidAsCalled, ...] | None = None


class Draw(HandEnd, frozen=True, tag="draw"):
    tenpai: Players = ()
    nagashi: Players | None = None
    dead: Players | None = None


class Abort(HandEnd, frozen=True, tag="abort"):
    kind: AbortKind


class Chombo(HandEnd, frozen=True, tag="chombo"):
    player: Player


class End(GameCommand, frozen=True, tag="end"):
    pass


class Time(GameCommand, frozen=True, tag="time"):
    """The hand being played is finished, and then so many `more`. Left out, they are as the rules have it."""

    more: int | None = None


class Substitute(GameCommand, frozen=True, tag="substitute"):
    """With no `from_hand`, it is the hand being played, or the whole of a game that is over."""

    player: Player
    substitute: str
    from_hand: HandName | None = None
    reason: str | None = None


Outcome = Ron | Tsumo | Draw | Abort | Chombo

# The fields that an amendment keeps unless it mentions them, each with the value that takes it out.
KEPT_BY_AMENDING = {"pao": "", "paid": (), "riichi_tile": False, "nagashi": (), "dead": ()}


# Refereeing it.


class Count(GameCommand, frozen=True, tag="count"):
    trays: Figures
    sticks: int | None = None


class Transfer(GameCommand, frozen=True, tag="transfer"):
    """A side that is left out is nobody."""

    points: int
    payer: Player = ""
    payee: Player = ""
    reason: str = ""


class Resume(GameCommand, frozen=True, tag="resume"):
    """Whatever is left out stays as it is."""

    position: Position | None = None
    scores: Figures = ()
    dealer: Player = ""
    honba: int | None = None
    sticks: int | None = None
    reason: str = ""


class Dispute(GameCommand, frozen=True, tag="dispute"):
    hand: HandName
    note: str = ""


class Ruling(GameCommand, frozen=True, tag="ruling"):
    """A hand that was not paid as it was due needs a `verdict`."""

    hand: HandName
    verdict: Literal["stands", "repay"] | None = None
    reason: str = ""


class SetCountAside(GameCommand, frozen=True, tag="set-count-aside"):
    reason: str = ""


class LetResultStand(GameCommand, frozen=True, tag="let-result-stand"):
    """Rules that final scores which do not add up stay as they were given."""

    reason: str = ""


# Correcting it.


class Undo(GameCommand, frozen=True, tag="undo"):
    """`target` is a number in the game's history. Left out, it is the last entry that stands."""

    target: int | None = None
    reason: str = ""


class Amend(GameCommand, frozen=True, tag="amend"):
    hand: HandName
    entry: Outcome
    reason: str = ""


class AmendRiichi(GameCommand, frozen=True, tag="amend-riichi"):
    """Changes a hand's riichi and nothing else. With `only`, those are all that it had."""

    hand: HandName
    add: Players = ()
    remove: Players = ()
    only: Players | None = None
    reason: str = ""


class AmendResult(GameCommand, frozen=True, tag="amend-result"):
    entry: Result
    reason: str = ""


class Insert(GameCommand, frozen=True, tag="insert"):
    """The entry goes before `hand`, which may be one past the last."""

    hand: HandName
    entry: Outcome | Transfer | Resume
    reason: str = ""


class VoidHand(GameCommand, frozen=True, tag="void-hand"):
    hand: HandName
    reason: str = ""


class VoidGame(GameCommand, frozen=True, tag="void-game"):
    reason: str = ""


class Seat(Part, frozen=True):
    """A player as the game has them, and who it `really` was, if it was someone else."""

    player: Player
    really: str = ""


class Reseat(GameCommand, frozen=True, tag="reseat"):
    """Every player in the right order, or only those who were really someone else."""

    seats: tuple[Seat, ...]
    reason: str = ""


class Revise(GameCommand, frozen=True, tag="revise"):
    """Whatever is left out stays as it is."""

    rules: str | None = None
    settings: tuple[str, ...] = ()
    date: Day | None = None
    label: str | None = None
    guests: Players | None = None
    reason: str = ""
    friendly: bool | None = None
    tournament: str | None = None
    round: int | None = None
    table: int | None = None
    fill_ins: tuple[str, ...] = ()


class Needs(GameCommand, frozen=True, tag="needs"):
    """Asks what a player, or everyone, needs to move up. It changes nothing."""

    player: Player = ""


class AskTheTable(GameCommand, frozen=True, tag="ask-the-table"):
    """Begins the audit's questions. By itself it changes nothing."""


Play = Riichi | Outcome | End | Time
Entry = Play | Count | Transfer | Resume
Correction = Amend | AmendRiichi | AmendResult | Insert | VoidHand | VoidGame | Reseat | Revise
Refereeing = Dispute | Ruling | SetCountAside | LetResultStand
InGame = Entry | Refereeing | Undo | Correction | Substitute
AnyGameCommand = New | Result | InGame
