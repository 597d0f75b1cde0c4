"""An entry from a phone is previewed, or saved once however often it is sent."""

from collections import OrderedDict
from collections.abc import Iterable
from copy import copy
from threading import Lock
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger.audit.findings import is_open
from ledger.book.book import Book
from ledger.book.games import Change
from ledger.club import commands as club_commands
from ledger.club.events import Adjustment, Paid
from ledger.core import words
from ledger.core.language import _
from ledger.core.refusal import Refusal, Stale
from ledger.game import commands
from ledger.game.replay import Game
from ledger.game.substitutes import as_played
from ledger.notation.json_reading import AnyCommand, from_json
from ledger.screens import repeats
from ledger.screens.game import anchored
from ledger.screens.parts import Part, Seen, render_blocks, route, seen
from ledger.screens.repeats import EntryRequest, LookAgain, MaybeInAlready
from ledger.screens.visitor import Visitor
from ledger.server.guard import Access
from ledger.tournament.commands import AnyTournamentCommand, JoinTournament, Withdraw
from ledger.tournament.events import TournamentEvent
from ledger.views.blocks import Block, Offer, Text, heading, warning
from ledger.views.change import cautions, read_back
from ledger.views.club import history as club_history
from ledger.views.game.sentences import in_words
from ledger.views.money import accounts, settlement
from ledger.views.tournament import overview as tournament

_REMEMBERED = 5000  # answers
_LONGEST_NAME = 40


class Answer(Struct, frozen=True):
    """What the entry does, how much of the ledger that rests on, and where to go once it is saved."""

    parts: list[Part]
    seen: Seen
    route: str | None = None


class _Ticket:
    """One entry's answer, once it has one. A retry that arrives before that waits its `turn`."""

    def __init__(self) -> None:
        self.turn = Lock()
        self.answer: Answer | None = None


class EntryHandler:
    """After a restart it has forgotten its answers, and `seen` stops a repeat."""

    def __init__(self, book: Book) -> None:
        self._book, self._filing, self._club = book, Lock(), Lock()
        self._tickets: OrderedDict[str, _Ticket] = OrderedDict()

    def take(self, entering: EntryRequest, access: Access) -> Answer:
        if entering.preview:
            return self._carry_out(entering, access)
        with self._filing:
            ticket = self._tickets.setdefault(entering.id, _Ticket())
            if len(self._tickets) > _REMEMBERED:
                self._tickets.popitem(last=False)
        with ticket.turn:
            ticket.answer = ticket.answer or self._carry_out(entering, access)
            return ticket.answer

    def _carry_out(self, entering: EntryRequest, access: Access) -> Answer:
        book = copy(self._book)
        by = words.note(entering.by, _LONGEST_NAME)
        book.author = f"{by or book.author} (page)"
        given = [from_json(bytes(command)) for command in entering.commands]
        if access.table:
            book.author = f"{by} (table {access.table.number})".strip()
            with book.reading() as ledger:
                Visitor(ledger, access).check_may_enter(given)
        in_game = [one for one in given if isinstance(one, commands.InGame)]
        if len(in_game) == len(given) and len({one.game for one in in_game}) == 1 and in_game[0].game is not None:
            return _in_a_moving_game(book, entering, in_game[0].game, in_game)
        if in_game or len(given) > 1:
            raise Refusal(_("An entry is for one game, and says which."), _("Reload the page."))
        if isinstance(given[0], commands.New | commands.Result):
            return _start(book, entering, given[0])
        with self._club:  # so that no payment goes in between another's check and its saving
            if isinstance(given[0], AnyTournamentCommand):
                return _for_a_tournament(book, entering, given[0])
            return _for_the_club(book, entering, given[0])


def _in_a_moving_game(book: Book, entering: EntryRequest, number: int, given: list[commands.InGame]) -> Answer:
    """If another entry goes in between this one's check and its saving, it is checked again."""
    while True:
        try:
            return _in_game(book, entering, number, given)
        except (MaybeInAlready, LookAgain):
            raise
        except Stale:
            continue


def _in_game(book: Book, entering: EntryRequest, number: int, given: list[commands.InGame]) -> Answer:
    with book.reading() as ledger:
        game = ledger.game(number)
        now = seen(ledger, number, len(game.history))
        if entering.seen.game == number:
            repeats.check_nothing_since(game, entering, given)
        if entering.preview and not entering.another:
            repeats.check_not_just_entered(ledger, number, game, given[-1])
    if entering.anchor is not None:
        hand: Any = anchored(game, entering.anchor).number
        given = [replace(one, hand=hand) if hasattr(one, "hand") else one for one in given]
    if len(given) == 1 and not (given := _without_declared(given[0], game)):
        return Answer([], now)
    if len(given) == 1:
        change = book.enter(given[0], now.entries, entering.preview)
    else:
        change = book.enter_all(number, given, now.entries, entering.preview)
    refereed = not isinstance(given[-1], commands.Play | commands.Undo | commands.Substitute)
    to_audit = isinstance(given[-1], commands.Count) or (refereed and is_open(change.after))
    return Answer(_read_back(change), now, route("game", number, "audit") if to_audit else route("game", number))


def _without_declared(command: commands.InGame, game: Game) -> list[commands.InGame]:
    """Two phones may tap one riichi. Nothing is left of an entry that was only that."""
    sitting = as_played(game).state.players
    declared = {name for seat in game.state.riichi for name in (game.players[seat], sitting[seat])}
    if isinstance(command, commands.Riichi) and command.players and set(command.players) <= declared:
        return []
    if isinstance(command, commands.Outcome) and command.riichi:
        return [replace(command, riichi=tuple(one for one in command.riichi if one not in declared))]
    return [command]


def _start(book: Book, entering: EntryRequest, command: commands.New | commands.Result) -> Answer:
    with book.reading(missing_ok=True) as ledger:
        now = seen(ledger)
        if isinstance(command, commands.New) and entering.preview and not entering.another:
            repeats.check_not_being_played(ledger, command)
    if isinstance(command, commands.Result) and entering.another:
        command = replace(command, again=True)
    last_seen = now.games if entering.another and entering.preview else max(min(entering.seen.games, now.games), 0)
    try:
        change = book.enter(command, last_seen, entering.preview)
    except Stale as stale:
        raise MaybeInAlready([stale.cause]) from None
    return Answer(_read_back(change), now, route("game", change.number))


def _read_back(change: Change) -> list[Part]:
    notes = [block for block in cautions(change, saved=False) if isinstance(block, Text)]
    return list(render_blocks(_without_offers([*notes, *read_back(change, in_words)])))


def _without_offers(blocks: Iterable[Block]) -> list[Block]:
    """They are for after the entry, so the screen that follows it has them."""
    return [block for block in blocks if not isinstance(block, Offer)]


def _for_a_tournament(book: Book, entering: EntryRequest, command: AnyTournamentCommand) -> Answer:
    with book.reading(missing_ok=True) as ledger:
        now = seen(ledger)
        if not (entering.preview and entering.another):
            repeats.check_none_since(ledger, entering.seen.club, TournamentEvent)
    done = book.organise(command, entering.preview)
    blocks = [*tournament.cautions(done, saved=False), *tournament.read_back(done)]
    stays = isinstance(command, JoinTournament | Withdraw)
    to = route("tournament", done.name) if done.tournament else "tournaments"
    return Answer(list(render_blocks(blocks)), now, None if stays else to)


def _for_the_club(book: Book, entering: EntryRequest, command: AnyCommand) -> Answer:
    assert isinstance(command, club_commands.AnyClubCommand)
    with book.reading(missing_ok=True) as ledger:
        now = seen(ledger)
        moves_money = isinstance(command, club_commands.Pay | club_commands.Adjust) or getattr(command, "paid", False)
        if moves_money and not (entering.preview and entering.another):
            repeats.check_none_since(ledger, entering.seen.club, Paid | Adjustment)
    blocks: list[Block]
    if isinstance(command, club_commands.Settle):
        done = book.settle(command, entering.preview)
        blocks = [*map(warning, settlement.replaced(done)), *settlement.settlement(done.settlement)]
    elif isinstance(command, club_commands.SettleAccounts):
        cleared = book.settle_accounts(command, entering.preview)
        blocks = list(accounts.accounts(cleared.balances, cleared.period, cleared.head, paying=command.paid))
    else:
        blocks = _without_offers(club_history.recorded(book.record(command, entering.preview)))
    if getattr(command, "paid", False):
        blocks.insert(0, heading(_("These transfers will be recorded as paid.")))
    return Answer(list(render_blocks(blocks)), now)
