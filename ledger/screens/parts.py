"""What a screen is made of. `static/types.d.ts` has the same shapes, as the page receives them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, Literal
from urllib.parse import quote, unquote, urlencode

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from ledger.book.queries import Ledger
from ledger.core.command import Command, Show, ShowGame, ShowTournament
from ledger.core.command import Part as CommandPart
from ledger.core.language import Message, Wording
from ledger.core.parameters import signature
from ledger.core.refusal import Fix
from ledger.core.spelling import OWN_WORDS, Input
from ledger.game import commands
from ledger.views import html
from ledger.views.blocks import Block, Offer

_ROUTES_OF_VIEWS = {
    "games": "evenings",
    "season": "seasons",
    "history --club": "history",
    "rules --list": "rules",
    "tournament": "tournaments",
}


class Seen(Struct, frozen=True, forbid_unknown_fields=True):
    """How much of the ledger a screen showed: its last game, the club's entries, and the `entries` of one `game`."""

    games: int
    club: int
    game: int | None = None
    entries: int = 0


class Option(Struct, frozen=True):
    value: Any
    label: Wording


class Field(Struct, frozen=True):
    """One input. What is typed is `set` at its `path` in the command, or joins the list there.

    It joins as an `item`; as a `cell` of the row `of`; as the second of a `pair` after the name `of`, or of a `count`,
    whose pairs replace the whole list; or as a `setting` of the rule `of`.

    An `amount` is in thousandths. A `name` suggests its options. One that `stays` shows what the
    ledger has, and is sent only if it is changed, so that it never puts back what another phone has changed since.
    """

    path: str
    label: Wording
    kind: Input
    value: Any = ""
    options: Sequence[Option] = ()
    optional: bool = False
    signed: bool = False
    joins: Literal["set", "item", "cell", "pair", "count", "setting"] = "set"
    of: str = ""
    stays: bool = False


class Within(Struct, frozen=True):
    """A correction that lacks only its entry and its reason."""

    command: Literal["amend", "insert"]
    hand: int
    as_of: int


class Ending(Struct, frozen=True):
    """All that the page needs to ask how a hand ended, and where it should `begin`.

    An earlier hand's outcome goes into the correction `within`, and starts from the `base` that the hand has. A riichi
    of the hand being played is taken back by its commands in `take_back`.
    """

    game: int
    players: Sequence[str]
    riichi: Sequence[str]
    aborts: Sequence[Option]
    nagashi: bool
    pao: bool
    most_winners: int
    chips: bool = False
    take_back: dict[str, list[Command]] = {}
    begin: Literal["any", "draw", "abort", "chombo"] = "any"
    within: Within | None = None
    base: commands.Outcome | None = None


class Action(Struct, frozen=True):
    """A button. After asking for any `fields`, it goes to a `route`, previews `commands`, or asks for an `ending`."""

    label: Wording
    note: Wording = ""
    route: str | None = None
    commands: Sequence[Command] = ()
    fields: Sequence[Field] = ()
    ending: Ending | None = None
    primary: bool = False


class Html(Struct, frozen=True, tag="html"):
    """A table's row that has a key leads to the route `rows` with that key after it.

    On paper it may be a `page` of its own, or a `form`. On a wall it is a panel, of `wide` or `narrow` columns.
    """

    html: str
    rows: str = ""
    style: Literal["", "page", "form", "wide", "narrow"] = ""


class Countdown(Struct, frozen=True, tag="countdown"):
    """It runs until it `ends`, or with no end, stands at so many `seconds`. At 0 it says what is `then`."""

    label: Wording
    ends: str | None
    seconds: int
    then: Wording


class Code(Struct, frozen=True, tag="code"):
    """A link, and its QR code as SVG."""

    title: Wording
    note: Wording
    link: str
    svg: str


class Printing(Struct, frozen=True, tag="printing"):
    """The button that prints the screen."""

    label: Wording


class Download(Struct, frozen=True, tag="download"):
    """The button that saves the file of a `route`, under this `name`."""

    label: Wording
    route: str
    name: str


class Actions(Struct, frozen=True, tag="actions"):
    actions: Sequence[Action]
    style: Literal["grid", "list", "tabs"] = "grid"
    title: Wording = ""


Part = Html | Actions | Countdown | Code | Printing | Download


class Screen(Struct, frozen=True):
    """A game that is being played has a `table`. The screens of a finished one `follow` its players to their next."""

    title: Wording
    back: Action | None
    parts: Sequence[Part]
    seen: Seen
    table: dict[str, Any] | None = None
    follow: str | None = None
    wall: bool = False


def route(*steps: object, **query: str) -> str:
    path = "/".join(quote(str(step), safe="") for step in steps)
    asked = urlencode({key: value for key, value in query.items() if value})
    return f"{path}?{asked}" if asked else path


def steps_of(route: str) -> list[str]:
    return [unquote(step) for step in route.partition("?")[0].split("/")]


def seen(ledger: Ledger, game: int | None = None, entries: int = 0) -> Seen:
    return Seen(ledger.last_game(), ledger.club_length(), game, entries)


def render_blocks(blocks: Iterable[Block], rows: str = "") -> Iterator[Part]:
    """Render a view as HTML, with a button for each thing that it offers."""
    for offering, run in groupby(blocks, lambda block: isinstance(block, Offer)):
        if offering:
            yield Actions([fix_button(fix) for block in run if isinstance(block, Offer) for fix in block.fixes], "list")
        else:
            yield Html(html.fragment(run), rows)


def fix_button(fix: Fix) -> Action:
    match fix.command:
        case Show(view):
            return Action(fix.label, route=_ROUTES_OF_VIEWS.get(view, view))
        case ShowTournament(name):
            return Action(fix.label, route=route("tournament", name))
        case ShowGame("status", game=game):
            return Action(fix.label, route=route("game", game))
        case ShowGame(view, game=game):
            return Action(fix.label, route=route("game", game, view.split()[0]))
        case commands.Needs(game=game):
            return Action(fix.label, route=route("game", game, "needs"))
    return command_button(*fix.commands, title=fix.label)


def command_button(
    first: Command,
    *rest: Command,
    title: Wording = "",
    fields: Sequence[Field] = (),
    note: Wording = "",
    primary: bool = False,
) -> Action:
    """Make a button for whole commands. It asks for a reason or a note, if the first needs one and has none."""
    unsaid = [
        Field(parameter.field, parameter.label, "text")
        for parameter in signature(type(first)).options.values()
        if parameter.spelling is OWN_WORDS and parameter.label and getattr(first, parameter.field) == ""
    ]
    return Action(
        title or first.verb.button or "", note, commands=[first, *rest], fields=[*fields, *unsaid], primary=primary
    )


def plain(value: object) -> object:
    """Prepare a value for JSON, with each message as its words."""
    if isinstance(value, Message):
        return str(value)
    if isinstance(value, Command | CommandPart):
        return to_builtins(value)
    if isinstance(value, Struct):
        tag = value.__struct_config__.tag
        return plain(asdict(value) | ({"type": tag} if tag else {}))
    if isinstance(value, dict):
        return {key: plain(own) for key, own in value.items()}
    if isinstance(value, list | tuple):
        return [plain(own) for own in value]
    return value
