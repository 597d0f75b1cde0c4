"""Every entry: its words, its options and an example."""

from msgspec import Struct

from ledger.words import listing

ABORTS = ("nine-terminals", "four-winds", "four-riichi", "four-kans", "triple-ron")


class Option(Struct, frozen=True):
    """One with no `takes` is a flag."""

    name: str
    takes: str
    help: str
    many: bool = False


class Verb(Struct, frozen=True):
    usage: str
    least: int
    most: int
    example: str
    options: tuple[Option, ...] = ()
    more: str = ""


_RULES = (
    Option("rules", "PRESET|FILE", "The rules to play by."),
    Option("set", "KEY=VALUE", "Change one rule.", many=True),
    Option("date", "DATE", "The evening that the game belongs to."),
    Option("label", "TEXT", "A note such as `final`."),
    Option("guest", "PLAYER", "Mark a guest or substitute, whom standings can leave out.", many=True),
)
_NEW = (*_RULES, Option("id", "ID", "The game's identity, as `export` writes it."))
_RIICHI = Option("riichi", "A,B", "Who declared riichi, if it was not entered at the time.", many=True)
_WIN = (
    Option("pao", "PLAYER", "Who is liable for the yakuman."),
    Option("paid", "POINTS", "What really changed hands, honba included: 3900, 1000/2000 or PAYER=POINTS.", many=True),
    _RIICHI,
)
_REASON = Option("reason", "TEXT", "Why. It is kept with the time and your name.")
_VALUE = "A VALUE is han and fu (3/30), a limit (mangan), the points called without honba, yaku or tiles."
_HAND = "HAND is a number in `log`, or a position such as S3 or S3-2."
VERBS = {
    "new": Verb("EAST SOUTH WEST [NORTH]", 3, 4, "new Aki Ben Cho Dee --rules m-league", _NEW),
    "result": Verb(
        "PLAYER=SCORE...",
        3,
        4,
        "result Aki=41200 Ben=28000 Cho=19800 Dee=11000",
        (
            Option("sticks", "N", "Riichi sticks that were left on the table."),
            Option("points", "", "The figures are settled points, such as 51.2, and are kept as given."),
            Option("unbalanced", "", "Keep settled points that do not add up to 0."),
            *_NEW,
        ),
        "Give the players in seat order, from the first dealer.",
    ),
    "riichi": Verb("PLAYER...", 1, 4, "riichi ben"),
    "ron": Verb(
        "WINNER VALUE [WINNER VALUE]... --from PLAYER",
        2,
        6,
        "ron ben 3/30 --from cho",
        (
            Option("from", "PLAYER", "Who dealt in."),
            Option("riichi-tile", "", "The discard was its player's riichi tile, so their stick goes back."),
            *_WIN,
        ),
        _VALUE,
    ),
    "tsumo": Verb("WINNER VALUE", 2, 2, "tsumo aki 2/40", _WIN, _VALUE),
    "draw": Verb(
        "[TENPAI-PLAYER]...",
        0,
        4,
        "draw aki dee",
        (
            Option("nagashi", "PLAYER", "Who made nagashi mangan.", many=True),
            Option("dead", "PLAYER", "A player in riichi whose hand was dead.", many=True),
            _RIICHI,
        ),
    ),
    "abort": Verb("KIND", 1, 1, "abort nine-terminals", (_RIICHI,), f"KIND is {listing(ABORTS, 'or')}."),
    "chombo": Verb("PLAYER", 1, 1, "chombo dee", (_RIICHI,)),
    "end": Verb("", 0, 0, "end"),
    "undo": Verb(
        "[ENTRY]", 0, 1, "undo", (_REASON,), "ENTRY is a number in `history`, for a correction that is not the latest."
    ),
    "count": Verb("PLAYER=SCORE...", 3, 4, "count aki=31000 ben=28900 cho=15100 dee=25000", (), "It changes no score."),
    "amend": Verb(
        'HAND "ENTRY" --reason TEXT',
        2,
        2,
        'amend 1 "ron ben 3/40 --from cho" --reason "miscounted fu"',
        (_REASON, Option("riichi", "A,B", "Replace the hand's riichi too; `none` for nobody.", many=True)),
        f'{_HAND} For a game that was entered by its result, use: amend result "result ...".',
    ),
    "insert": Verb(
        'HAND "ENTRY" --reason TEXT',
        2,
        2,
        'insert 1 "draw aki" --reason "never written down"',
        (_REASON, _RIICHI),
        "The new hand becomes number HAND. ENTRY may also be a `transfer` or `resume` that goes before that hand.",
    ),
    "void": Verb("HAND|game --reason TEXT", 1, 1, 'void 1 --reason "entered twice"', (_REASON,), _HAND),
    "reseat": Verb(
        "PLAYER...|OLD=NEW... --reason TEXT",
        1,
        4,
        'reseat aki cho ben dee --reason "typed in the wrong order"',
        (_REASON,),
        "Give everyone in the right seat order; each hand stays with its winner. OLD=NEW corrects who played.",
    ),
    "revise": Verb(
        "--reason TEXT",
        0,
        0,
        'revise --set kiriage=true --reason "agreed before the game"',
        (_REASON, *_RULES),
        "--guest replaces the game's guests; `none` leaves it with none.",
    ),
    "transfer": Verb(
        "POINTS --reason TEXT",
        1,
        1,
        'transfer 1000 --from cho --to ben --reason "exposed tiles"',
        (
            Option("from", "PLAYER", "Who pays; nobody, if left out."),
            Option("to", "PLAYER", "Who is paid; nobody, if left out."),
            _REASON,
        ),
    ),
    "resume": Verb(
        "[ROUND] [PLAYER=SCORE]... --reason TEXT",
        0,
        5,
        'resume S2 aki=31000 ben=27900 cho=15100 dee=25000 --sticks 1 --reason "from paper"',
        (
            Option("dealer", "PLAYER", "Who deals, if not the round's own dealer."),
            Option("honba", "N", "The honba on the table."),
            Option("sticks", "N", "The riichi sticks on the table."),
            _REASON,
        ),
        "Whatever is left out stays as it is.",
    ),
    "dispute": Verb(
        "HAND --note TEXT",
        1,
        1,
        'dispute 1 --note "Cho says it was 2 han"',
        (Option("note", "TEXT", "What is disputed."),),
        _HAND,
    ),
    "ruling": Verb(
        "HAND|count --reason TEXT",
        1,
        1,
        'ruling 1 --stands --reason "the tiles were shuffled"',
        (
            Option("stands", "", "What was paid stays paid."),
            Option("repay", "", "The difference between due and paid changes hands now."),
            _REASON,
        ),
        "`ruling count` sets aside a count that does not agree, and the ledger stands.",
    ),
}
STARTS = ("new", "result")
OUTCOMES = ("ron", "tsumo", "draw", "abort", "chombo")
CORRECTIONS = ("amend", "insert", "void", "reseat", "revise")
