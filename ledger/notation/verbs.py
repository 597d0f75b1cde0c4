"""Every command that writes: its words, its options and an example."""

from typing import get_args

from msgspec import Struct

from ledger.core.language import Message, _, joined
from ledger.game.commands import AbortKind

ABORTS: tuple[AbortKind, ...] = get_args(AbortKind)
ABORTS_IN_JAPANESE: dict[str, AbortKind] = {
    "九種九牌": "nine-terminals",
    "四風連打": "four-winds",
    "四家立直": "four-riichi",
    "四槓散了": "four-kans",
    "四開槓": "four-kans",
    "三家和了": "triple-ron",
    "三家和": "triple-ron",
}


class Option(Struct, frozen=True):
    """One with no `takes` is a flag."""

    name: str
    takes: str
    help: Message
    many: bool = False
    hidden: bool = False


class Verb(Struct, frozen=True):
    """It takes from `least` to `most` words beside its options.

    Help is looked up paragraph by paragraph when it is shown, so none of it has figures.
    """

    usage: str
    least: int
    most: int
    example: str
    options: tuple[Option, ...] = ()
    more: Message | None = None


_MOST_IN_WINS = 60  # words, since a value may have spaces
_SETTINGS = Option("set", "KEY=VALUE", _("Change one rule."), many=True)
_RULES = (
    Option("rules", "PRESET|FILE", _("The rules to play by.")),
    _SETTINGS,
    Option("date", "DATE", _("The evening that the game belongs to.")),
    Option("label", "TEXT", _("A note such as `final`.")),
    Option("guest", "PLAYER", _("Mark a guest, whom standings can leave out."), many=True),
    Option("friendly", "", _("The game is settled, but counts in no season.")),
    Option("tournament", "NAME", _("The tournament that the game is a table of; `none` for a club game.")),
    Option("round", "N", _("Its round, if the players do not say which.")),
    Option("table", "N", _("Its table's number.")),
    Option("fill-in", "PLAYER", _("A fill-in at that table, as `export` writes it."), many=True, hidden=True),
)
_NEW = (
    *_RULES,
    Option("id", "ID", _("The game's identity, as `export` writes it."), hidden=True),
    Option("substitute", "PLAYER=OTHER", _("Someone else plays that seat for the whole game."), many=True),
    Option("remember", "", _("Make these rules the club's, for games that name none.")),
)
_RIICHI = Option("riichi", "A,B", _("Who declared riichi, if it was not entered at the time."), many=True)
_WIN = (
    Option("pao", "PLAYER", _("Who is liable for the yakuman.")),
    Option(
        "paid", "POINTS", _("What really changed hands, honba included: 3900, 1000/2000 or PAYER=POINTS."), many=True
    ),
    _RIICHI,
)
_REASON = Option("reason", "TEXT", _("Why. It is kept with the time and your name."))
_MORE_HANDS = Option(
    "more-hands", "N", _("Hands to play after finishing the one at the signal; else as the rules say.")
)
_VALUE = _("A VALUE is han and fu (3/30), a limit (mangan), the points called without honba, yaku or tiles.")
_HAND = _("HAND is a number in `log`, or a position such as S3 or S3-2.")

GAME_VERBS = {
    "new": Verb(
        "EAST SOUTH WEST [NORTH]",
        0,
        4,
        "new Aki Ben Cho Dee --rules m-league",
        _NEW,
        _("A tournament's --table needs no names."),
    ),
    "result": Verb(
        "PLAYER=SCORE...",
        3,
        4,
        "result Aki=41200 Ben=28000 Cho=19800 Dee=11000",
        (
            Option("sticks", "N", _("Riichi sticks that were left on the table.")),
            Option("points", "", _("The figures are settled points, such as 51.2, and are kept as given.")),
            Option("penalty", "PLAYER=POINTS", _("Points that come off once the places are decided."), many=True),
            Option("chombo", "PLAYER", _("Who had a chombo, once for each. It costs what the rules say."), many=True),
            Option("unbalanced", "", _("Keep scores or settled points that do not add up.")),
            Option("again", "", _("The evening really had another game with the same figures.")),
            *_NEW,
        ),
        _("Give the players in seat order, from the first dealer."),
    ),
    "riichi": Verb("PLAYER...", 1, 4, "riichi ben"),
    "ron": Verb(
        "WINNER VALUE [WINNER VALUE]... --from PLAYER",
        2,
        _MOST_IN_WINS,
        "ron ben 3/30 --from cho",
        (
            Option("from", "PLAYER", _("Who dealt in.")),
            Option("riichi-tile", "", _("The discard was its player's riichi tile, so their stick goes back.")),
            Option("no-riichi-tile", "", _("In an amendment: it was not.")),
            *_WIN,
        ),
        _VALUE,
    ),
    "tsumo": Verb("WINNER VALUE", 2, _MOST_IN_WINS, "tsumo aki 2/40", _WIN, _VALUE),
    "draw": Verb(
        "[TENPAI-PLAYER]...",
        0,
        4,
        "draw aki dee",
        (
            Option("nagashi", "PLAYER", _("Who made nagashi mangan."), many=True),
            Option("dead", "PLAYER", _("A player in riichi whose hand was dead."), many=True),
            _RIICHI,
        ),
    ),
    "abort": Verb(
        "KIND",
        1,
        1,
        "abort nine-terminals",
        (_RIICHI,),
        _("KIND is nine-terminals, four-winds, four-riichi, four-kans or triple-ron."),
    ),
    "chombo": Verb("PLAYER", 1, 1, "chombo dee", (_RIICHI,)),
    "end": Verb("", 0, 0, "end"),
    "time": Verb(
        "",
        0,
        0,
        "time --more-hands 1",
        (_MORE_HANDS,),
        _("The game ends by itself after its last hand. A tournament's timer calls time without this."),
    ),
    "substitute": Verb(
        "PLAYER OTHER",
        2,
        2,
        "substitute dee Eve",
        (Option("from-hand", "HAND", _("Their first hand; else this one, or all of a game that is over.")), _REASON),
        _("Earlier hands stay with who played them. When the player takes the seat back, name them twice."),
    ),
    "undo": Verb(
        "[ENTRY]",
        0,
        1,
        "undo",
        (_REASON,),
        _("ENTRY is a number in `history`, for a correction that is not the latest."),
    ),
    "count": Verb(
        "PLAYER=SCORE...",
        3,
        4,
        "count aki=31000 ben=28900 cho=15100 dee=25000",
        (Option("sticks", "N", _("The riichi sticks on the table.")),),
        _("It changes no score."),
    ),
    "amend": Verb(
        'HAND ["ENTRY"] --reason TEXT',
        1,
        2,
        'amend 1 "ron ben 3/40 --from cho" --reason "miscounted fu"',
        (
            _REASON,
            Option("riichi", "A,B", _("Replace the hand's riichi; `none` for nobody."), many=True),
            Option("add-riichi", "PLAYER", _("Add one riichi, and leave the rest of the hand."), many=True),
            Option("remove-riichi", "PLAYER", _("Take one riichi out, and leave the rest of the hand."), many=True),
        ),
        joined(
            "\n\n",
            [
                _HAND,
                _("What ENTRY does not mention stays; take it out with `--paid none`, `--pao none` and the like."),
                _('For a game that was entered by its result, use: amend result "result ...".'),
            ],
        ),
    ),
    "insert": Verb(
        'HAND "ENTRY" --reason TEXT',
        2,
        2,
        'insert 1 "draw aki" --reason "never written down"',
        (_REASON, _RIICHI),
        _("The new hand becomes number HAND. ENTRY may also be a `transfer` or `resume` that goes before that hand."),
    ),
    "void": Verb("HAND|game --reason TEXT", 1, 1, 'void 1 --reason "entered twice"', (_REASON,), _HAND),
    "reseat": Verb(
        "PLAYER...|OLD=NEW... --reason TEXT",
        1,
        4,
        'reseat aki cho ben dee --reason "typed in the wrong order"',
        (_REASON,),
        _("Give everyone in the right seat order; each hand stays with its winner. OLD=NEW corrects who played."),
    ),
    "revise": Verb(
        "--reason TEXT",
        0,
        0,
        'revise --set kiriage=true --reason "agreed before the game"',
        (_REASON, *_RULES, Option("no-friendly", "", _("The game counts in its season after all."))),
        _("--guest replaces the game's guests; `none` leaves it with none."),
    ),
    "transfer": Verb(
        "POINTS --reason TEXT",
        1,
        1,
        'transfer 1000 --from cho --to ben --reason "exposed tiles"',
        (
            Option("from", "PLAYER", _("Who pays; nobody, if left out.")),
            Option("to", "PLAYER", _("Who is paid; nobody, if left out.")),
            _REASON,
        ),
    ),
    "resume": Verb(
        "[ROUND] [PLAYER=SCORE]... --reason TEXT",
        0,
        5,
        'resume S2 aki=31000 ben=27900 cho=15100 dee=25000 --sticks 1 --reason "from paper"',
        (
            Option("dealer", "PLAYER", _("Who deals, if not the round's own dealer.")),
            Option("honba", "N", _("The honba on the table.")),
            Option("sticks", "N", _("The riichi sticks on the table.")),
            _REASON,
        ),
        _("Whatever is left out stays as it is."),
    ),
    "dispute": Verb(
        "HAND --note TEXT",
        1,
        1,
        'dispute 1 --note "Cho says it was 2 han"',
        (Option("note", "TEXT", _("What is disputed.")),),
        _HAND,
    ),
    "ruling": Verb(
        "HAND|count|result --reason TEXT",
        1,
        1,
        'ruling 1 --stands --reason "the tiles were shuffled"',
        (
            Option("stands", "", _("What was paid stays paid.")),
            Option("repay", "", _("The difference between due and paid changes hands now.")),
            _REASON,
        ),
        _(
            "`ruling count` sets aside a count that does not agree, and the ledger stands. "
            "`ruling result` lets final scores stand that do not add up."
        ),
    ),
}
STARTS = ("new", "result")
OUTCOMES = ("ron", "tsumo", "draw", "abort", "chombo")
CORRECTIONS = ("amend", "insert", "void", "reseat", "revise")

_EVENING = Option("date", "DATE", _("The evening; else the last with a finished game."))
_TERMS = (
    Option("rate", "AMOUNT", _("What one point is worth.")),
    Option("unit", "WORD", _("What the amounts are in.")),
    Option("round", "AMOUNT", _("Round each balance to this; else 0.01, or whole yen.")),
    Option("chip-value", "AMOUNT", _("What one chip is worth.")),
    Option("yakitori", "POINTS", _("Paid for winning no hand in a game, to those who won one.")),
    Option("bust-bonus", "POINTS", _("Paid for going bust, to whoever caused it.")),
)
_ADJUSTMENT = (
    _REASON,
    _EVENING,
    Option("standings-only", "", _("Count it in the standings, but not as money.")),
    Option("seats", "3|4", _("The standings that it counts in.")),
    Option("tournament", "NAME", _("The tournament that it counts in; `none` for the club's own.")),
    Option("round", "N", _("Its round there; else the last that was seated.")),
)
_POINTS = _("POINTS are as in the standings, so 20 is 20000 at the table. It also counts in that evening's settlement.")
MOST_NAMES = 500  # in one `members add`

CLUB_VERBS = {
    "members add": Verb("NAME...", 1, MOST_NAMES, "members add Eve Fay", (), _("Add members before their first game.")),
    "members alias": Verb("MEMBER OTHER", 2, 2, "members alias aki あき", (), _("Give a member another name.")),
    "members rename": Verb(
        "MEMBER NAME",
        2,
        2,
        "members rename ben Benjamin",
        (),
        _("Change what a member is called. The old name still works."),
    ),
    "members merge": Verb(
        "MEMBER INTO", 2, 2, "members merge Akii Aki", (), _("Make two spellings one person, who keeps the second.")
    ),
    "members guest": Verb(
        "MEMBER",
        1,
        1,
        "members guest dee",
        (Option("until", "DATE", _("Their last evening as a guest, once they have joined the club.")),),
        _("Mark a member as a guest in all their games."),
    ),
    "season": Verb(
        "[NAME FIRST LAST]",
        1,
        3,
        "season spring 2025-03-01 2025-05-31 --rank best:8 --min-games 8",
        (
            Option("rank", "HOW", _("total, average, place, best:N or streak:N.")),
            Option("min-games", "N", _("Rank only those with this many games.")),
            Option("no-guests", "", _("Leave out what was played as a guest.")),
            Option("guests", "", _("Count what was played as a guest.")),
        ),
        _("FIRST and LAST are its first and last evenings. Naming a season again changes only what is given."),
    ),
    "penalty": Verb("PLAYER POINTS --reason TEXT", 2, 2, 'penalty ben 20 --reason "late"', _ADJUSTMENT, _POINTS),
    "bonus": Verb("PLAYER POINTS --reason TEXT", 2, 2, 'bonus aki 5 --reason "yakuman"', _ADJUSTMENT, _POINTS),
    "revoke": Verb(
        "ENTRY --reason TEXT",
        1,
        1,
        'revoke club.5 --reason "appeal upheld"',
        (_REASON,),
        _("ENTRY is as in `history --club`. It stays there, marked as undone."),
    ),
    "terms": Verb(
        "",
        0,
        0,
        "terms --rate 50 --unit yen --round 10",
        _TERMS,
        _("They hold for every evening that has not been settled or paid yet."),
    ),
    "settle": Verb(
        "",
        0,
        0,
        "settle --rate 50 --unit yen --cost aki=2400",
        (
            _EVENING,
            *_TERMS,
            Option("chips", "A=N,B=N", _("The chips that each player won or lost."), many=True),
            Option(
                "cost",
                "PLAYER=AMOUNT",
                _("What a player paid for everyone, in all. It replaces any before."),
                many=True,
            ),
            Option("paid", "", _("Record that all these transfers were made.")),
        ),
        _("The evening keeps these terms from now on, and its payments are allowed for. `terms` sets the club's."),
    ),
    "pay": Verb(
        "FROM TO AMOUNT",
        3,
        3,
        "pay ben aki 12.5",
        (
            Option("date", "DATE", _("The evening that it is for; else it pays the oldest debts first.")),
            Option("unit", "WORD", _("What AMOUNT is in, where the payer owes in several.")),
        ),
        _("The club's own account is called `club`."),
    ),
}
_TOURNAMENT = (
    Option("rounds", "N", _("How many rounds are played.")),
    Option("seating", "fixed|swiss", _("Planned so that nobody meets twice, as is usual, or by the standings.")),
    Option("rules", "PRESET|FILE", _("The rules to play by.")),
    _SETTINGS,
    Option("minutes", "N", _("How long a round lasts; usually 75.")),
    _MORE_HANDS,
    Option("hide-last", "N", _("Watchers see no results of the last N rounds, until this is 0 again.")),
    Option("counts-in", "nothing|season|money|both", _("What else its games count in; usually nothing.")),
)
_ENTRANTS = (
    Option("team", "TEAM", _("The team of the players who are named.")),
    Option("id", "ID", _("The federation's id of the one player who is named.")),
)
_ANYWAY = Option("anyway", "", _("Go on though a table is open or disputed."))
TOURNAMENT_VERBS = {
    "tournament new": Verb(
        "NAME [PLAYER]... --rounds N",
        1,
        MOST_NAMES,
        "tournament new cup Aki Ben Cho Dee Eve Fay Gen Hal --rounds 3 --rules ema-2025",
        (*_TOURNAMENT, *_ENTRANTS),
        _("Set up a tournament. Its players are named here, or come from a file."),
    ),
    "tournament set": Verb(
        "NAME",
        1,
        1,
        "tournament set cup --hide-last 1",
        (*_TOURNAMENT, _REASON),
        _("Change its settings. Other rules also apply to the games that were played."),
    ),
    "tournament join": Verb(
        "NAME [PLAYER]...",
        1,
        MOST_NAMES,
        "tournament join cup Ida --team Osaka",
        _ENTRANTS,
        _("Add players from the next round on, or correct a team or an id."),
    ),
    "tournament withdraw": Verb(
        "NAME PLAYER...",
        2,
        MOST_NAMES,
        "tournament withdraw cup hal",
        (),
        _("Seat a player no more. They keep their points."),
    ),
    "tournament seat": Verb(
        "NAME",
        1,
        1,
        "tournament seat cup",
        (
            Option("by-rank", "", _("The best four at table 1, the next four at table 2, and so on.")),
            Option("table", "A,B,C,D", _("One table of a seating by hand, East first. Give every table."), many=True),
            Option("fill-in", "NAME", _("Who makes up the numbers."), many=True),
            Option("again", "", _("Seat the last round anew, before it has begun.")),
            _ANYWAY,
        ),
        _("Seat the next round."),
    ),
    "tournament swap": Verb(
        "NAME PLAYER PLAYER", 3, 3, "tournament swap cup aki eve", (), _("Let two players change seats before play.")
    ),
    "tournament cut": Verb(
        "NAME N",
        2,
        2,
        "tournament cut cup 4 --points halve",
        (
            Option("points", "keep|halve|reset", _("What becomes of their points; usually they keep them.")),
            Option("with", "PLAYER", _("Who goes on, of those who tie for the last places."), many=True),
            _ANYWAY,
        ),
        _("Send only the best N on."),
    ),
    "tournament timer": Verb(
        "NAME [start|pause|resume|extend|reset] [MINUTES]",
        1,
        3,
        "tournament timer cup extend 5 --table 2",
        (Option("table", "N", _("The one table that gets more time.")),),
        _("Show, start, pause or extend the round's timer."),
    ),
    "tournament cancel": Verb(
        "NAME --reason TEXT",
        1,
        1,
        'tournament cancel cup --reason "only a trial"',
        (_REASON,),
        _("Take back a tournament that has no games."),
    ),
}
VERBS = GAME_VERBS | CLUB_VERBS | TOURNAMENT_VERBS
