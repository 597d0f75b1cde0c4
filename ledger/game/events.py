"""The events of a game. They hold what was reported, never the running scores.

A game's entries and corrections are numbered from 1, which is its start. A hand is referred to by the number of the
event that first recorded it, because that stays the same when hands before it are inserted or voided.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from ledger.core.event import Day, Event
from ledger.core.players import Figures, Player, Players
from ledger.game.notation import USUAL_RATE, AbortKind
from ledger.scoring.reading import Reading
from ledger.scoring.rules import Rules

MOST_ROUNDS, MOST_TABLES = 40, 100  # in a tournament

Few = Annotated[int, Meta(ge=0, le=99)]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A piece of an event."""


class Win(Part, frozen=True):
    """A winner and their value.

    `dealer` is kept for a call such as 1000/2000: they paid the larger share, whoever should have dealt.
    """

    player: Player
    value: str
    dealer: Player = ""


class Payment(Part, frozen=True):
    payer: Player
    payee: Player
    points: Annotated[int, Meta(ge=0)]


class Final(Part, frozen=True):
    """All that is known of a game without hands: final scores, or `settled` points in thousandths.

    `penalties` are in thousandths, and come off the points once the places are decided. `unbalanced` scores do not add
    up to what the game began with, and are taken as given. `chombos` has a player once for each of theirs.
    """

    figures: Figures
    sticks: Few = 0
    settled: bool = False
    penalties: Figures = ()
    unbalanced: bool = False
    chombos: Players = ()


class SheetReading(Part, frozen=True):
    """What was said of a spreadsheet with these headers: each `--column`, and the order of its dates."""

    headers: tuple[str, ...]
    columns: tuple[str, ...] = ()
    dates: str = ""


class Source(Part, frozen=True):
    """Where an imported game came from, so that it is known when it comes again. A file's first has its `reading`."""

    file: str
    batch: str
    digest: str
    reading: SheetReading | None = None


class Fixture(Part, frozen=True):
    """A game's place in a tournament, which is known by its name. Its `fill_ins` are not ranked."""

    tournament: str
    round: int = 0
    table: int = 0
    fill_ins: Players = ()


NO_FIXTURE = Fixture("")  # in a revision, for a game that leaves its tournament


class Substitution(Part, frozen=True):
    """Someone else plays a seat from a hand on. Entries still name the seat's own player, who may also take it back."""

    player: Player
    substitute: Player
    from_hand: int = 1


class GameContext(Event, frozen=True, kw_only=True):
    """What a game counts for, and who stood in for whom. A game's start and its summaries all have it.

    A `rate` is what one point of this game is worth, in thousandths of its evening's unit.
    """

    friendly: bool = False
    fixture: Fixture | None = None
    substitutions: tuple[Substitution, ...] = ()
    rate: Annotated[int, Meta(ge=0)] | None = None

    @property
    def occasion(self) -> dict[str, Any]:
        return {
            "friendly": self.friendly,
            "fixture": self.fixture,
            "substitutions": self.substitutions,
            "rate": self.rate,
        }

    def is_fill_in(self, player: str) -> bool:
        return self.fixture is not None and player in self.fixture.fill_ins

    @property
    def substitutes(self) -> dict[str, str]:
        """Map each substitute to the player for whom they stood in."""
        return {sub.substitute: sub.player for sub in self.substitutions if sub.substitute != sub.player}


class Start(GameContext, frozen=True, tag="start.1"):
    """`chips` are each player's gain or loss in the whole game.

    A game by its result may say who was `yakitori`, and whom a bust was caused by: nobody if `bust_by` is empty.
    """

    id: str
    players: Players
    rules: Rules
    date: Day
    label: str = ""
    guests: Players = ()
    final: Final | None = None
    source: Source | None = None
    order: int = 0  # its number in the ledger where it was first entered
    chips: Figures = ()
    yakitori: Players = ()
    bust_by: Players | None = None
    follows: tuple[str, ...] | None = None  # the ids of the latest games that whoever typed it in could see
    again: bool = False  # someone has said that it is no other game's duplicate

    @property
    def summary(self) -> "Unsealed":
        return Unsealed(self.players, self.date, self.label, self.guests, **self.occasion)


# Entries: what happened at the table.


class Riichi(Event, frozen=True, tag="riichi.1"):
    players: Players


class HandEnd(Event, frozen=True, kw_only=True):
    """How a hand ended. One that was worked out `from_scores` may lack a winner's riichi, which leaves no trace."""

    from_scores: bool = False


class Ron(HandEnd, frozen=True, tag="ron.1"):
    """`chips` has how many each winner got from the discarder."""

    wins: tuple[Win, ...]
    discarder: Player
    pao: Player = ""
    riichi_tile: bool = False
    paid: tuple[Payment, ...] = ()
    riichi: Players = ()
    chips: tuple[Few, ...] = ()


class Tsumo(HandEnd, frozen=True, tag="tsumo.1"):
    """`chips` has how many the winner got from each of the others."""

    win: Win
    pao: Player = ""
    paid: tuple[Payment, ...] = ()
    riichi: Players = ()
    chips: tuple[Few, ...] = ()


class Draw(HandEnd, frozen=True, tag="draw.1"):
    tenpai: Players = ()
    nagashi: Players = ()
    dead: Players = ()
    riichi: Players = ()
    paid: tuple[Payment, ...] = ()


class Abort(HandEnd, frozen=True, tag="abort.1"):
    kind: AbortKind
    riichi: Players = ()


class Chombo(HandEnd, frozen=True, tag="chombo.1"):
    player: Player
    riichi: Players = ()


class Unexplained(HandEnd, frozen=True, tag="unexplained.1"):
    """A row of scores that no hand gives: the `changes` that play went on from, and what was then on the table.

    A figure that was `miscopied` is so much higher in this row than the next one takes it to be.
    """

    changes: Figures
    renchan: bool = False
    honba: Few = 0
    sticks: Few = 0
    miscopied: Figures = ()
    riichi: Players = ()


class End(Event, frozen=True, tag="end.1"):
    pass


class Time(Event, frozen=True, tag="time.1"):
    """The signal for time. The hand being played is finished, and then so many `more`."""

    more: Few = 0


class Count(Event, frozen=True, tag="count.1"):
    """A count of the trays. `sticks` are those on the table, if they were counted too."""

    trays: Figures
    sticks: Few | None = None


class RefereeTransfer(Event, frozen=True, tag="transfer.1"):
    """A referee's transfer. An empty name is nobody."""

    payment: Payment
    reason: str


class Resume(Event, frozen=True, tag="resume.1"):
    """Where play goes on from. Whatever is left out stays as it was, except that the dealer follows the round."""

    reason: str
    deal: Few | None = None
    dealer: Player = ""
    honba: Few | None = None
    sticks: Few | None = None
    scores: Figures = ()


class Dispute(Event, frozen=True, tag="dispute.1"):
    hand: int
    reason: str


class Ruling(Event, frozen=True, tag="ruling.1"):
    """A ruling that closes a hand's disputes or sets a count aside. What was `owed` stands, or is paid if `repay`.

    In a game by its result it lets unbalanced scores stand, and `hand` is the start or the revision that gave them.
    A count is set aside with all before it, unless the ruling is on that one `alone`.
    """

    hand: int
    reason: str
    owed: tuple[Payment, ...] = ()
    repay: bool = False
    alone: bool = False


Outcome = Ron | Tsumo | Draw | Abort | Chombo | Unexplained
Payable = Ron | Tsumo | Draw  # which can say what was really paid
Entry = Riichi | Outcome | End | Time | Count | RefereeTransfer | Resume | Dispute | Ruling


# Corrections: changes to what was entered before. The reducer never sees one.


class Undo(Event, frozen=True, tag="undo.1"):
    target: int
    reason: str = ""


class Amend(Event, frozen=True, tag="amend.1"):
    """A hand's new outcome. With `new_riichi`, the outcome's own riichi are all that the hand has."""

    hand: int
    outcome: Outcome
    reason: str
    new_riichi: bool = False


class Insert(Event, frozen=True, tag="insert.1"):
    after: int
    entry: Outcome | RefereeTransfer | Resume | Count
    reason: str


class Void(Event, frozen=True, tag="void.1"):
    hand: int
    reason: str


class VoidGame(Event, frozen=True, tag="void-game.1"):
    reason: str


class Revise(Event, frozen=True, tag="revise.1"):
    """A change to how the game started. Hands follow their players; a `renamed` player's go to the new name."""

    reason: str
    players: Players | None = None
    renamed: tuple[tuple[str, str], ...] = ()
    rules: Rules | None = None
    date: Day | None = None
    label: str | None = None
    guests: Players | None = None
    final: Final | None = None
    friendly: bool | None = None
    fixture: Fixture | None = None
    rate: Annotated[int, Meta(ge=USUAL_RATE)] | None = None
    chips: Figures | None = None
    yakitori: Players | None = None
    bust_by: Players | None = None


class Substitute(Event, frozen=True, tag="substitute.1"):
    """A substitution that replaces all entered about that seat from that hand on, as the hand was numbered then."""

    substitution: Substitution
    reason: str = ""


Correction = Undo | Amend | Insert | Void | VoidGame | Revise | Substitute


# Bookkeeping: what the ledger works out and then keeps, so that no upgrade can change it. These have no number.


class Read(Event, frozen=True, tag="read.1"):
    value: str
    occasion: str
    reading: Reading


class Merged(Event, frozen=True, tag="merged.1"):
    """The next event came from another ledger, or was `made` by a merge. All ledgers know it by its `key`."""

    key: str
    made: bool = False


class Together(Event, frozen=True, tag="together.1"):
    """The last `count` entries were confirmed as one, so one undo takes them all back."""

    count: Annotated[int, Meta(ge=2)]


class Result(Part, frozen=True):
    """A finished game's figures, by seat.

    All but `scores` and `places` are in thousandths, so 1000 is one point, or 1000 on the table.
    A game known by its settled points has only `places` and `points`. `unclaimed` is sticks that went to nobody.
    `gap` is how far unbalanced scores are over what the game began with. `penalty_given` says that the penalties came
    with the result, and not from a chombo. The `absent` seats have a fixed result, which is so much `over` their own.
    """

    places: tuple[int, ...]
    points: tuple[int, ...]
    scores: tuple[int, ...] = ()
    uma: tuple[int, ...] = ()
    oka: tuple[int, ...] = ()
    penalty: tuple[int, ...] = ()
    unclaimed: int = 0
    gap: int = 0
    penalty_given: bool = False
    absent: tuple[int, ...] = ()
    over: tuple[int, ...] = ()

    @property
    def ranks(self) -> tuple[int, ...]:
        """The places that count for the players. One who was absent is last, whatever the seat did."""
        if not self.absent:
            return self.places
        return tuple([len(self.places) if seat in self.absent else place for seat, place in enumerate(self.places)])

    def half_places(self, seat: int) -> int:
        """Return twice a seat's place, for averages. Two who share first place have 3 each, which is 1.5."""
        if seat in self.absent:
            return 2 * len(self.places)
        return 2 * self.places[seat] + self.places.count(self.places[seat]) - 1


class Summary(GameContext, frozen=True):
    """What a list of games shows of one, without replaying it."""

    players: Players
    date: Day
    label: str
    guests: Players

    @property
    def people(self) -> Players:
        """The players, and then their substitutes."""
        return (*self.players, *self.substitutes) if self.substitutions else self.players


class Tally(Part, frozen=True):
    """What else a finished game can cost, by seat, so that money needs no replay.

    `chips` are gains and losses. Each of the `busts` has a seat that went bust and those that caused it, or None if
    nobody has said who did. Who is yakitori hangs on the `unsure` hands, whose scores may be a win's or a draw's.
    """

    chips: tuple[int, ...] = ()
    yakitori: tuple[int, ...] = ()
    busts: tuple[tuple[int, tuple[int, ...] | None], ...] = ()
    unsure: tuple[int, ...] = ()


class Seal(Summary, frozen=True, tag="seal.1"):
    """One that 0.2.0 or an earlier release wrote has no `tally`."""

    result: Result
    tally: Tally | None = None


class Unsealed(Summary, frozen=True, tag="unseal.1"):
    """The game is open."""


class Voided(Summary, frozen=True, tag="strike.1"):
    """The game is void."""


class Copy(Event, frozen=True, tag="copy.1"):
    """The game with this number counts in this one's place. The club's verdicts say so, and it is never exported."""

    game: int


Numbered = Start | Entry | Correction
Bookkeeping = Read | Merged | Together | Seal | Unsealed | Voided | Copy
GameEvent = Numbered | Bookkeeping
