"""An entry from a phone is previewed, or saved once however often it is sent."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from copy import copy
from datetime import timedelta
from threading import Lock
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from ledger import words
from ledger.audit.findings import is_open
from ledger.book import clock
from ledger.book.book import Book
from ledger.book.games import Change
from ledger.book.queries import Ledger
from ledger.book.streams import OPEN
from ledger.club.events import Adjustment, Paid
from ledger.commands import club as club_commands
from ledger.commands import game as commands
from ledger.game import events
from ledger.game.replay import Game
from ledger.language import Wording, _
from ledger.notation.json_reading import AnyCommand, from_json
from ledger.refusal import Refusal, Stale
from ledger.views import accounts, club_history, settlement
from ledger.views.blocks import Block, Text, heading, warning
from ledger.views.change import cautions, read_back
from ledger.views.payments import happening
from ledger.views.told import in_words
from ledger.web.game_screens import anchored
from ledger.web.parts import Part, Seen, route, seen, shown

_REMEMBERED = 5000  # answers
_JUST_NOW = timedelta(minutes=2)  # in which no table plays a whole hand
_LONGEST_NAME = 40


class Entering(Struct, frozen=True, forbid_unknown_fields=True):
    """Several `commands` are for one game, and stand or fall together. `by` is the name that the phone was given.

    `anchor` says which hand they are about. With `another`, they count even if something like them has just gone in.
    """

    id: Annotated[str, Meta(min_length=8, max_length=64)]
    commands: Annotated[list[Raw], Meta(min_length=1, max_length=12)]
    seen: Seen
    anchor: int | None = None
    preview: bool = False
    another: bool = False
    by: str = ""


class Answer(Struct, frozen=True):
    """What the entry does, how much of the ledger that rests on, and where to go once it is saved."""

    parts: list[Part]
    seen: Seen
    route: str | None = None


class MaybeInAlready(Stale):
    """Only a person can say whether the entry is one of those that came in `since`."""

    def __init__(self, since: Sequence[Wording]) -> None:
        super().__init__(_("This was just entered:"), _("Is yours another one?"))
        self.since = since


class Desk:
    """Takes entries one at a time. After a restart it has forgotten its answers, and `seen` stops a repeat."""

    def __init__(self, book: Book) -> None:
        self._book, self._turn = book, Lock()
        self._answers: OrderedDict[str, Answer] = OrderedDict()

    def take(self, entering: Entering) -> Answer:
        book = copy(self._book)
        book.author = f"{words.note(entering.by, _LONGEST_NAME) or book.author} (page)"
        if entering.preview:
            return _carry_out(book, entering)
        with self._turn:
            if entering.id not in self._answers:
                self._answers[entering.id] = _carry_out(book, entering)
                if len(self._answers) > _REMEMBERED:
                    self._answers.popitem(last=False)
            return self._answers[entering.id]


def _carry_out(book: Book, entering: Entering) -> Answer:
    given = [from_json(bytes(command)) for command in entering.commands]
    in_game = [one for one in given if isinstance(one, commands.InGame)]
    if len(in_game) == len(given) and len({one.game for one in in_game}) == 1 and in_game[0].game is not None:
        return _in_game(book, entering, in_game[0].game, in_game)
    if in_game or len(given) > 1:
        raise Refusal(_("An entry is for one game, and says which."), _("Reload the page."))
    if isinstance(given[0], commands.New | commands.Result):
        return _start(book, entering, given[0])
    return _for_the_club(book, entering, given[0])


def _in_game(book: Book, entering: Entering, number: int, given: list[commands.InGame]) -> Answer:
    with book.reading() as ledger:
        game = ledger.game(number)
        now = seen(ledger, number, len(game.history))
        if entering.seen.game == number:
            _check_nothing_since(game, entering, given)
        if entering.preview and not entering.another:
            _check_not_just_entered(ledger, number, game, given[-1])
    if entering.anchor is not None:
        hand: Any = anchored(game, entering.anchor).number
        given = [replace(one, hand=hand) if hasattr(one, "hand") else one for one in given]
    if len(given) == 1 and not (given := _without_declared(given[0], game)):
        return Answer([], now)
    if len(given) == 1:
        change = book.enter(given[0], now.entries, entering.preview)
    else:
        change = book.enter_all(number, given, now.entries, entering.preview)
    refereed = not isinstance(given[-1], commands.Play | commands.Undo)
    to_audit = isinstance(given[-1], commands.Count) or (refereed and is_open(change.after))
    return Answer(_read_back(change), now, route("game", number, "audit") if to_audit else route("game", number))


def _check_nothing_since(game: Game, entering: Entering, given: list[commands.InGame]) -> None:
    """A riichi by someone else makes no entry a repeat, and neither does anything that is about another hand."""
    since = range(max(entering.seen.entries, 0) + 1, len(game.history) + 1)
    new = [game.history[number - 1] for number in since]
    if entering.anchor is not None and not isinstance(given[0], commands.Insert):
        if all(getattr(event, "hand", None) != entering.anchor for event in new):
            return
    elif all(isinstance(event, events.Riichi) for event in new) and (not new or _allows_riichi(entering, given[-1])):
        return
    if not (entering.preview and entering.another):
        happened = {step.number: happening(step) for step in game.steps}
        raise MaybeInAlready([happened.get(number) or in_words(game.history, number) for number in since[-10:]])


def _allows_riichi(entering: Entering, command: commands.InGame) -> bool:
    """Anything but a riichi has to be previewed with it."""
    return isinstance(command, commands.Riichi) or (entering.preview and not isinstance(command, commands.Undo))


def _check_not_just_entered(ledger: Ledger, number: int, game: Game, command: commands.InGame) -> None:
    if not game.hands or not _is_like(command, game.hands[-1].outcome):
        return
    stamps = [stamp for stamp, event in ledger.history(number) if not isinstance(event, events.Bookkeeping)]
    last = game.hands[-1].last
    if clock.between(stamps[last.number - 1].at, ledger.stamp.at) < _JUST_NOW:
        raise MaybeInAlready([happening(last)])


def _is_like(command: commands.InGame, outcome: events.Outcome) -> bool:
    """Two phones may give one hand's value in two ways, so only the players are compared."""
    match command, outcome:
        case commands.Ron() as ron, events.Ron() as last:
            return ron.discarder == last.discarder and ron.wins[:1] != () and _won(ron.wins[0].player, last)
        case commands.Tsumo() as tsumo, events.Tsumo() as last_tsumo:
            return tsumo.win.player == last_tsumo.win.player
        case commands.Draw() as draw, events.Draw() as last_draw:
            return set(draw.tenpai) == set(last_draw.tenpai)
        case (commands.Abort(), events.Abort()) | (commands.Chombo(), events.Chombo()):
            return True
    return False


def _won(player: str, ron: events.Ron) -> bool:
    return any(win.player == player for win in ron.wins)


def _without_declared(command: commands.InGame, game: Game) -> list[commands.InGame]:
    """Two phones may tap one riichi. Nothing is left of an entry that was only that."""
    declared = {game.players[seat] for seat in game.state.riichi}
    if isinstance(command, commands.Riichi) and command.players and set(command.players) <= declared:
        return []
    if isinstance(command, commands.Outcome) and command.riichi:
        return [replace(command, riichi=tuple(one for one in command.riichi if one not in declared))]
    return [command]


def _start(book: Book, entering: Entering, command: commands.New | commands.Result) -> Answer:
    with book.reading(missing_ok=True) as ledger:
        now = seen(ledger)
        if isinstance(command, commands.New) and entering.preview and not entering.another:
            _check_not_being_played(ledger, command)
    if isinstance(command, commands.Result) and entering.another:
        command = replace(command, again=True)
    last_seen = now.games if entering.another and entering.preview else max(min(entering.seen.games, now.games), 0)
    try:
        change = book.enter(command, last_seen, entering.preview)
    except Stale as stale:
        raise MaybeInAlready([stale.cause]) from None
    return Answer(_read_back(change), now, route("game", change.number))


def _check_not_being_played(ledger: Ledger, command: commands.New) -> None:
    people = set(map(ledger.roster.person, command.players))
    for number, summary in ledger.summaries(OPEN):
        if people == set(map(ledger.roster.person, summary.players)) and summary.date == ledger.stamp.day:
            raise MaybeInAlready([_("Game {game}, for the same players, is being played.", game=number)])


def _read_back(change: Change) -> list[Part]:
    notes = [block for block in cautions(change, saved=False) if isinstance(block, Text)]
    return list(shown(_without_offers([*notes, *read_back(change, in_words)])))


def _without_offers(blocks: Iterable[Block]) -> list[Block]:
    """They are for after the entry, so the screen that follows it has them."""
    return [block for block in blocks if not hasattr(block, "fixes")]


def _for_the_club(book: Book, entering: Entering, command: AnyCommand) -> Answer:
    assert isinstance(command, club_commands.AnyClubCommand)
    with book.reading(missing_ok=True) as ledger:
        now = seen(ledger)
        moves_money = isinstance(command, club_commands.Pay | club_commands.Adjust) or getattr(command, "paid", False)
        if moves_money and not (entering.preview and entering.another):
            _check_no_money_since(ledger, entering.seen.club)
    blocks: list[Block]
    if isinstance(command, club_commands.Settle):
        done = book.settle(command, entering.preview)
        blocks = [*map(warning, settlement.replaced(done)), *settlement.settlement(done.settlement)]
    elif isinstance(command, club_commands.SettleAccounts):
        cleared = book.settle_accounts(command, entering.preview)
        blocks = list(accounts.accounts(cleared.balances, cleared.period, cleared.head, paying=command.paid))
    else:
        blocks = list(club_history.recorded(book.record(command, entering.preview)))
    if getattr(command, "paid", False):
        blocks.insert(0, heading(_("These transfers will be recorded as paid.")))
    return Answer(list(shown(blocks)), now)


def _check_no_money_since(ledger: Ledger, entries: int) -> None:
    if entries >= ledger.club_length():
        return
    stored = ledger.club_history()
    since = [
        logged["entry"]
        for logged, (_stamp, event) in list(zip(club_history.entries(stored), stored, strict=True))[max(entries, 0) :]
        if isinstance(event, Paid | Adjustment)
    ]
    if since:
        raise MaybeInAlready(since[-10:])
