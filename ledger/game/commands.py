"""The commands that start, play, referee and correct a game."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from ledger.core.command import (
    AUDITING,
    DECLARED,
    LOGGING,
    SETTLING,
    Argument,
    Command,
    GameCommand,
    Look,
    Option,
    ShowGame,
    Verb,
)
from ledger.core.event import Day
from ledger.core.figures import decimal
from ledger.core.language import _, pgettext
from ledger.core.players import Figures, Player, Players
from ledger.core.refusal import Fix
from ledger.core.spelling import (
    NAME_OR_NONE,
    NAMES,
    Chips,
    Name,
    Names,
    OptionalReason,
    OwnWords,
    Reason,
    RulesName,
    Settings,
)
from ledger.game.notation import (
    WIN,
    HandChips,
    HandName,
    Payments,
    Penalties,
    Rate,
    ResultFigures,
    Round,
    RowFigures,
    Seats,
    Substitutes,
    TypedAbort,
    Wins,
    as_position,
    entry_in_quotes,
)
from ledger.game.winners import Win

_MOST_IN_WINS = 60  # words, since a value may have spaces
_VALUE = _("A VALUE is han and fu (3/30), a limit (mangan), the points called without honba, yaku or tiles.")
_HAND = _("HAND is a number in `log`, or a position such as S3 or S3-2.")
_WHO, _WINNER_AND_VALUE = _("Who"), (_("Winner"), _("Value"))

MoreHands = Annotated[
    int | None,
    Option(
        _("Hands to play after finishing the one at the signal; else as the rules say."),
        _("Hands to play after finishing the one at the signal"),
    ),
]


# Starting a game.


# What a game is played by and counts for. An empty tournament says that it is in none.
RulesOption = Annotated[RulesName | None, Option(_("The rules to play by."), _("Rules"))]
Evening = Annotated[Day | None, Option(_("The evening that the game belongs to."), _("Date"))]
Label = Annotated[str | None, Option(_("A note such as `final`."), _("Label, if any"))]
Guests = Annotated[Players | None, Option(_("Mark a guest, whom standings can leave out."), name="guest")]
_FRIENDLY = Option(_("The game is settled, but counts in no season."), _("A friendly, which counts in no season"))
OfTournament = Annotated[
    str | None, NAME_OR_NONE, Option(_("The tournament that the game is a table of; `none` for a club game."))
]
OfRound = Annotated[int | None, Option(_("Its round, if the players do not say which."))]
OfTable = Annotated[int | None, Option(_("Its table's number."))]
FillIns = Annotated[Names, Option(None, name="fill-in")]

# What a game costs beside its points.
OwnRate = Annotated[
    Rate | None,
    Option(_("What one point of this game is worth; `usual` for the evening's."), _("Rate, if it has its own")),
]
GameChips = Annotated[Chips | None, Option(_("The chips that each player won or lost in this game."))]
Yakitori = Annotated[Players | None, Option(_("Who won no hand."))]
BustBy = Annotated[Players | None, Option(_("Who caused the bust, and gets the bonus; `none` for nobody."))]


class Start(Command, frozen=True, kw_only=True):
    starts_a_ledger = True
    rules: RulesOption = None
    settings: Settings = ()
    date: Evening = None
    label: Label = None
    guests: Guests = None
    friendly: Annotated[bool | None, _FRIENDLY] = None
    tournament: OfTournament = None
    round: OfRound = None
    table: OfTable = None
    fill_ins: FillIns = ()
    substitutes: Annotated[
        Substitutes, Option(_("Someone else plays that seat for the whole game."), name="substitute")
    ] = ()
    rate: OwnRate = None
    id: Annotated[str | None, Option(None)] = None
    remember: Annotated[bool, Option(_("Make these rules the club's, for games that name none."))] = False


class New(Start, frozen=True):
    verb = Verb(
        "new",
        _("Start a game."),
        "new Aki Ben Cho Dee --rules m-league",
        [_("A tournament's --table needs no names.")],
        LOGGING,
        _("New game"),
    )
    players: Annotated[
        Players,
        NAMES,
        Argument(
            "EAST SOUTH WEST [NORTH]",
            questions=(_("East"), _("South"), _("West"), _("North (or Enter for three players)")),
            least=0,
            most=4,
        ),
    ]


class Result(Start, frozen=True):
    """The figures are final scores, or with `points`, settled points in thousandths.

    In an amendment, a player who is left out of the `penalties` keeps theirs, and the `chombos` stay unless given.
    """

    verb = Verb(
        "result",
        _("Enter a game by its final scores."),
        "result Aki=41200 Ben=28000 Cho=19800 Dee=11000",
        [_("Give the players in seat order, from the first dealer.")],
        SETTLING,
        _("Game by final scores"),
    )
    figures: Annotated[ResultFigures, Argument("PLAYER=SCORE", least=3, most=4)]
    sticks: Annotated[
        int, Option(_("Riichi sticks that were left on the table."), _("Riichi sticks left on the table"))
    ] = 0
    points: Annotated[bool, Option(_("The figures are settled points, such as 51.2, and are kept as given."))] = False
    penalties: Annotated[Penalties, Option(_("Points that come off once the places are decided."), name="penalty")] = ()
    chombos: Annotated[
        Players | None, Option(_("Who had a chombo, once for each. It costs what the rules say."), name="chombo")
    ] = None
    unbalanced: Annotated[bool, Option(_("Keep scores or settled points that do not add up."))] = False
    again: Annotated[bool, Option(_("The evening really had another game with the same figures."))] = False
    chips: GameChips = None
    yakitori: Yakitori = None
    bust_by: BustBy = None

    def value_to_spell(self, field: str) -> object:
        if field == "figures" and self.points:
            return [(player, decimal(points)) for player, points in self.figures]
        return super().value_to_spell(field)


# Playing it.


class InGame(GameCommand, frozen=True, kw_only=True):
    """A command that writes to a game. With `as_of`, it is meant for the game as it stood after that entry."""

    as_of: Annotated[int | None, Option(None)] = None


class Play(InGame, frozen=True):
    """An entry that only an open game can take."""


class Riichi(Play, frozen=True):
    verb = Verb("riichi", _("Declare riichi."), "riichi ben", job=LOGGING)
    players: Annotated[Players, Argument("PLAYER", _WHO, most=4)]


LateRiichi = Annotated[
    Players | None, Option(_("Who declared riichi, if it was not entered at the time."), metavar="A,B")
]


class HandEnd(Play, frozen=True, kw_only=True):
    """How a hand ended. In an amendment, a field that is None stays as it was."""

    riichi: LateRiichi = None
    from_scores: Annotated[bool, Option(None)] = False


Pao = Annotated[
    Player | None, replace(NAME_OR_NONE, metavar="PLAYER", input="name"), Option(_("Who is liable for the yakuman."))
]
ReallyPaid = Annotated[
    Payments | None, Option(_("What really changed hands, honba included: 3900, 1000/2000 or PAYER=POINTS."))
]
ChipsWon = Annotated[
    HandChips | None, Option(_("The chips that the winner gets from each payer; 2,1 for two winners in order."))
]


class Ron(HandEnd, frozen=True):
    verb = Verb(
        "ron",
        _("Enter a win on a discard."),
        "ron ben 3/30 --from cho",
        [_VALUE, _("Where several winners' words could be read in two ways, write each as WINNER=VALUE.")],
        LOGGING,
    )
    wins: Annotated[
        Wins, Argument("WINNER VALUE [WINNER VALUE]...", questions=_WINNER_AND_VALUE, least=2, most=_MOST_IN_WINS)
    ]
    discarder: Annotated[Player, Option(_("Who dealt in."), _("From"), name="from")]
    riichi_tile: Annotated[
        bool | None,
        Option(
            _("The discard was its player's riichi tile, so their stick goes back."),
            opposite=_("In an amendment: it was not."),
        ),
    ] = None
    pao: Pao = None
    paid: ReallyPaid = None
    chips: ChipsWon = None


class Tsumo(HandEnd, frozen=True):
    verb = Verb("tsumo", _("Enter a self-drawn win."), "tsumo aki 2/40", [_VALUE], LOGGING)
    win: Annotated[Win, WIN, Argument("WINNER VALUE", questions=_WINNER_AND_VALUE, least=2, most=_MOST_IN_WINS)]
    pao: Pao = None
    paid: ReallyPaid = None
    chips: ChipsWon = None


class Draw(HandEnd, frozen=True):
    verb = Verb("draw", _("Enter an exhaustive draw, with who was tenpai."), "draw aki dee", job=LOGGING)
    tenpai: Annotated[Players, Argument("TENPAI-PLAYER", most=4)] = ()
    nagashi: Annotated[Players | None, Option(_("Who made nagashi mangan."))] = None
    dead: Annotated[Players | None, Option(_("A player in riichi whose hand was dead."))] = None
    paid: Annotated[
        Payments | None, Option(_("What each noten player really paid: 0, PAYER=POINTS or PAYER:PAYEE=POINTS."))
    ] = None


class Abort(HandEnd, frozen=True):
    verb = Verb(
        "abort",
        _("Enter an abortive draw."),
        "abort nine-terminals",
        [_("KIND is nine-terminals, four-winds, four-riichi, four-kans or triple-ron.")],
        LOGGING,
    )
    kind: Annotated[TypedAbort, Argument("KIND", _("Kind"))]


class Chombo(HandEnd, frozen=True):
    verb = Verb("chombo", _("Enter a chombo."), "chombo dee", job=LOGGING)
    player: Annotated[Player, Argument("PLAYER", _WHO)]


class Unexplained(HandEnd, frozen=True):
    verb = Verb(
        "unexplained",
        _("Enter a row's changes as they are, though no hand gives them."),
        "unexplained aki=0 ben=3800 cho=-3800 dee=0",
        [_("`row` and `import` do this by themselves. The hand stays open in the audit until it is ruled on.")],
        AUDITING,
    )
    changes: Annotated[Figures, Argument("PLAYER=CHANGE", least=3, most=4)]
    renchan: Annotated[bool, Option(_("The dealer kept the deal."))] = False
    honba: Annotated[int, Option(_("The honba in the next hand."))] = 0
    sticks: Annotated[int, Option(_("The riichi sticks that stayed on the table."))] = 0
    miscopied: Annotated[Figures, Option(None)] = ()


Outcome = Ron | Tsumo | Draw | Abort | Chombo | Unexplained
_OUTCOMES = [kind.verb.name for kind in HandEnd.__subclasses__()]

# The fields that an amendment keeps unless it mentions them, each with the value that takes it out.
KEPT_BY_AMENDING = {"pao": "", "paid": (), "riichi_tile": False, "nagashi": (), "dead": (), "chips": ()}


class Row(Play, frozen=True):
    """The figures are by seat if they have no names."""

    verb = Verb(
        "row",
        _("Enter a hand by everyone's score after it."),
        "row 25000 28900 21100 25000",
        [
            _(
                "Give the scores in seat order from the first dealer, or each as PLAYER=SCORE: 28900, 289 or 28.9. "
                "ROUND is the hand's own, such as E2-1."
            )
        ],
        LOGGING,
        _("A hand by its scores"),
    )
    position: Annotated[Round | None, Argument("ROUND", fits=lambda word: as_position(word) is not None)] = None
    figures: Annotated[RowFigures, Argument("SCORE", least=3, most=4)] = ()
    changes: Annotated[bool, Option(_("The figures are each player's gain or loss."))] = False


class End(Play, frozen=True):
    verb = Verb("end", _("Stop a game now, and settle it."), "end", job=LOGGING, button=_("End the game now"))


class Time(Play, frozen=True):
    verb = Verb(
        "time",
        _("Call time, so that the game ends after its last hand."),
        "time --more-hands 1",
        [_("The game ends by itself after its last hand. A tournament's timer calls time without this.")],
        LOGGING,
        _("Call time"),
    )
    more_hands: MoreHands = None


class Substitute(InGame, frozen=True):
    verb = Verb(
        "substitute",
        _("Let someone else take a seat."),
        "substitute dee Eve",
        [_("Earlier hands stay with who played them. When the player takes the seat back, name them twice.")],
        LOGGING,
        _("A substitute"),
    )
    player: Annotated[Player, Argument("PLAYER", _("Whose seat"))]
    substitute: Annotated[Name, Argument("OTHER", _("Who takes it"))]
    from_hand: Annotated[
        HandName | None,
        Option(_("Their first hand; else this one, or all of a game that is over."), pgettext("a hand", "From")),
    ] = None
    reason: OptionalReason = None


class Undo(InGame, frozen=True):
    verb = Verb(
        "undo",
        _("Take back the last entry or correction."),
        "undo",
        [_("ENTRY is a number in `history`. Entries that were confirmed together are taken back together.")],
        LOGGING,
        _("Undo"),
    )
    target: Annotated[int | None, Argument("ENTRY")] = None
    reason: OptionalReason = None
    play_on: Annotated[bool, Option(_("Open a game of a settled evening again."))] = False


# Refereeing it.


class Count(InGame, frozen=True):
    verb = Verb(
        "count",
        _("Record what the sticks in each tray add up to."),
        "count aki=31000 ben=28900 cho=15100 dee=25000",
        [_("It changes no score.")],
        AUDITING,
        _("Count the sticks"),
    )
    trays: Annotated[Figures, Argument("PLAYER=SCORE", least=3, most=4)]
    sticks: Annotated[
        int | None, Option(_("The riichi sticks on the table."), _("Riichi sticks on the table, if counted"))
    ] = None
    after: Annotated[
        HandName | None, Option(_("The hand after which they were counted, if not the last."), _("Counted after"))
    ] = None


class Transfer(InGame, frozen=True):
    verb = Verb(
        "transfer",
        _("Move points by a referee's decision."),
        'transfer 1000 --from cho --to ben --reason "exposed tiles"',
        job=AUDITING,
        button=_("Transfer points"),
    )
    points: Annotated[int, Argument("POINTS", pgettext("on the table", "Points"))]
    payer: Annotated[Player, Option(_("Who pays; nobody, if left out."), pgettext("payer", "From"), name="from")] = ""
    payee: Annotated[Player, Option(_("Who is paid; nobody, if left out."), pgettext("payee", "To"), name="to")] = ""
    reason: Reason = ""


class Resume(InGame, frozen=True):
    verb = Verb(
        "resume",
        _("Set the round, dealer, honba, sticks or scores."),
        'resume S2 aki=31000 ben=27900 cho=15100 dee=25000 --sticks 1 --reason "from paper"',
        [_("Whatever is left out stays as it is.")],
        AUDITING,
        _("Resume from another position"),
    )
    position: Annotated[Round | None, Argument("ROUND", _("Round"), fits=lambda word: "=" not in word)] = None
    scores: Annotated[Figures, Argument("PLAYER=SCORE", most=4)] = ()
    dealer: Annotated[Player, Option(_("Who deals, if not the round's own dealer."), _("Dealer"))] = ""
    honba: Annotated[int | None, Option(_("The honba on the table."), _("Honba"))] = None
    sticks: Annotated[int | None, Option(_("The riichi sticks on the table."), _("Riichi sticks on the table"))] = None
    reason: Reason = ""


class _ShowingAsOf(InGame, frozen=True, kw_only=True):
    as_of: Annotated[
        int | None,
        Option(_("HAND is as it was after this entry in `history`, so it stays the same hand."), metavar="ENTRY"),
    ] = None


class AboutAHand(_ShowingAsOf, frozen=True):
    """A command that names a hand. With `as_of`, it means the same hand whatever is put in or taken out later."""

    hand: Annotated[HandName, Argument("HAND")]


class Dispute(AboutAHand, frozen=True):
    verb = Verb(
        "dispute",
        _("Raise a dispute on a hand."),
        'dispute 1 --note "Cho says it was 2 han"',
        [_HAND],
        AUDITING,
        _("Dispute it"),
    )
    note: Annotated[OwnWords, Option(_("What is disputed."), _("What is disputed"), required=True)] = ""


Stands = Annotated[bool, Option(_("What was paid stays paid."))]
Repay = Annotated[bool, Option(_("The difference between due and paid changes hands now."))]


class Ruling(AboutAHand, frozen=True):
    verb = Verb(
        "ruling",
        _("Close a dispute, a difference between due and paid, or a row that no hand gives."),
        'ruling 1 --stands --reason "the tiles were shuffled"',
        [
            _(
                "`ruling count` sets aside a count that does not agree, and the ledger stands. "
                "`ruling result` lets final scores stand that do not add up."
            )
        ],
        AUDITING,
        usage="HAND|count|result --reason TEXT",
    )
    stands: Stands = False
    repay: Repay = False
    reason: Reason = ""


class SetCountAside(_ShowingAsOf, frozen=True):
    verb, keyword = Ruling.verb, "count"
    reason: Reason = ""
    stands: Stands = False
    after: Annotated[int | None, Option(_("With `count`: only the count after this hand."), metavar="HAND")] = None


class LetResultStand(_ShowingAsOf, frozen=True):
    verb, keyword = Ruling.verb, "result"
    reason: Reason = ""
    stands: Stands = False


# Correcting it.


class Correction(InGame, frozen=True):
    """A change to what was entered before. A terminal shows it, and asks first."""


AllRiichi = Annotated[Players | None, Option(_("Replace the hand's riichi; `none` for nobody."), metavar="A,B")]


class Amend(AboutAHand, Correction, frozen=True):
    verb = Verb(
        "amend",
        _("Correct a hand, keeping what is not mentioned."),
        'amend 1 "ron ben 3/40 --from cho" --reason "miscounted fu"',
        [
            _HAND,
            _("What ENTRY does not mention stays; take it out with `--paid none`, `--pao none` and the like."),
            _('For a game that was entered by its result, use: amend result "result ...".'),
        ],
        AUDITING,
        usage='HAND ["ENTRY"] --reason TEXT',
    )
    entry: Annotated[Outcome, entry_in_quotes(*_OUTCOMES), Argument('"ENTRY"')]
    reason: Reason = ""
    riichi: AllRiichi = None
    repay: Repay = False


class AmendRiichi(AboutAHand, Correction, frozen=True):
    """Changes a hand's riichi and nothing else."""

    verb = Amend.verb
    add_riichi: Annotated[Players, Option(_("Add one riichi, and leave the rest of the hand."))] = ()
    remove_riichi: Annotated[Players, Option(_("Take one riichi out, and leave the rest of the hand."))] = ()
    riichi: AllRiichi = None
    reason: Reason = ""

    @classmethod
    def is_meant_by(cls, args: Sequence[str]) -> bool:
        return len(args) == 1


class AmendResult(Correction, frozen=True):
    verb, keyword = Amend.verb, "result"
    entry: Annotated[Result, entry_in_quotes("result"), Argument('"ENTRY"')]
    reason: Reason = ""

    @classmethod
    def is_meant_by(cls, args: Sequence[str]) -> bool:
        """Take a result for the game's one hand, too."""
        return len(args) > 1 and (args[0] in ("result", "game") or (args[0] == "1" and args[1].startswith("result ")))


class Insert(AboutAHand, Correction, frozen=True):
    """The entry goes before `hand`, which may be one past the last."""

    verb = Verb(
        "insert",
        _("Put in a hand that was missed."),
        'insert 1 "draw aki" --reason "never written down"',
        [_("The new hand becomes number HAND. ENTRY may also be a `transfer` or `resume` that goes before that hand.")],
        AUDITING,
    )
    entry: Annotated[
        Outcome | Transfer | Resume, entry_in_quotes(*_OUTCOMES, "transfer", "resume"), Argument('"ENTRY"')
    ]
    reason: Reason = ""
    riichi: LateRiichi = None


class VoidHand(AboutAHand, Correction, frozen=True):
    verb = Verb(
        "void",
        _("Take out a hand, or a whole game."),
        'void 1 --reason "entered twice"',
        [_HAND],
        AUDITING,
        _("Void this hand"),
        "HAND|game --reason TEXT",
    )
    reason: Reason = ""


class VoidGame(Correction, frozen=True):
    verb, keyword = replace(VoidHand.verb, button=_("Void the game")), "game"
    reason: Reason = ""


class Reseat(Correction, frozen=True):
    """Every player in the right order, or only those who were really someone else."""

    verb = Verb(
        "reseat",
        _("Correct who sat where."),
        'reseat aki cho ben dee --reason "typed in the wrong order"',
        [_("Give everyone in the right seat order; each hand stays with its winner. OLD=NEW corrects who played.")],
        AUDITING,
        _("Correct the seats"),
    )
    seats: Annotated[Seats, Argument("PLAYER...|OLD=NEW", most=4)]
    reason: Reason = ""


class Revise(Correction, frozen=True):
    """Whatever is left out stays as it is."""

    verb = Verb(
        "revise",
        _("Correct a game's rules, date, guests, stakes or what it counts for."),
        'revise --set kiriage=true --reason "agreed before the game"',
        [_("--guest replaces the game's guests; `none` leaves it with none.")],
        AUDITING,
        _("Date, label and guests"),
    )
    rules: RulesOption = None
    settings: Settings = ()
    date: Evening = None
    label: Label = None
    guests: Guests = None
    friendly: Annotated[bool | None, replace(_FRIENDLY, opposite=_("The game counts in its season after all."))] = None
    tournament: OfTournament = None
    round: OfRound = None
    table: OfTable = None
    fill_ins: FillIns = ()
    rate: OwnRate = None
    chips: GameChips = None
    yakitori: Yakitori = None
    bust_by: BustBy = None
    reason: Reason = ""


Setup = Start | Revise


class Needs(GameCommand, Look, frozen=True):
    """Asks what a player, or everyone, needs to move up."""

    verb = Verb("needs")
    player: Annotated[Player, Argument("PLAYER")] = ""


# The ways out that many refusals offer.
SEE_THE_LOG = Fix(_("See the log"), ShowGame("log"))
SEE_THE_HISTORY = Fix(_("See the history"), ShowGame("history"))
UNDO_THE_LAST = Fix(_("Undo the last entry"), Undo())

# What a scoresheet's lines can begin with.
GAME_VERBS = {verb: kinds[0] for verb, kinds in DECLARED.items() if issubclass(kinds[0], Start | InGame)}
