"""Whether an entry from a phone may be in the ledger already, from another phone or an earlier try."""

from collections.abc import Sequence
from datetime import timedelta
from types import UnionType
from typing import Annotated

from msgspec import Meta, Raw, Struct

from ledger.book.queries import Ledger
from ledger.core import clock
from ledger.core.language import Wording, _
from ledger.core.refusal import Stale
from ledger.core.streams import OPEN
from ledger.game import commands, events
from ledger.game.replay import Game
from ledger.game.substitutes import as_played
from ledger.screens.parts import Seen
from ledger.views.club import history as club_history
from ledger.views.game.payments import happening
from ledger.views.game.sentences import in_words

_JUST_NOW = timedelta(minutes=2)  # in which no table plays a whole hand


class EntryRequest(Struct, frozen=True, forbid_unknown_fields=True):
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


class MaybeInAlready(Stale):
    """Only a person can say whether the entry is one of those that came in `since`."""

    def __init__(self, since: Sequence[Wording]) -> None:
        super().__init__(_("This was just entered:"), _("Is yours another one?"))
        self.since = since


class LookAgain(Stale):
    """The entry is no repeat, but its preview is out of date."""

    def __init__(self) -> None:
        super().__init__(_("The game has changed in the meantime."), _("Check this again."))


def check_nothing_since(game: Game, entering: EntryRequest, given: list[commands.InGame]) -> None:
    since = range(max(entering.seen.entries, 0) + 1, len(game.history) + 1)
    new = [game.history[number - 1] for number in since]
    if not new or (entering.preview and entering.another):
        return
    if any(_may_be_the_same(event, entering, given[-1]) for event in new):
        happened = {step.number: happening(step) for step in game.steps}
        raise MaybeInAlready([happened.get(number) or in_words(game.history, number) for number in since[-10:]])
    about_one_hand = entering.anchor is not None and not isinstance(given[0], commands.Insert)
    if not (entering.preview or about_one_hand or isinstance(given[-1], commands.Riichi)):
        raise LookAgain


def _may_be_the_same(event: events.Numbered, entering: EntryRequest, command: commands.InGame) -> bool:
    """A riichi is no repeat of anything else, nor is a correction of another hand. An undo may be of anything."""
    if entering.anchor is not None and not isinstance(command, commands.Insert):
        return getattr(event, "hand", None) == entering.anchor
    if isinstance(event, events.Riichi | events.Time):
        return isinstance(command, commands.Undo)
    if isinstance(command, commands.Play):
        return not isinstance(event, events.Amend | events.Count | events.Dispute | events.Ruling)
    return True


def check_not_just_entered(ledger: Ledger, number: int, game: Game, command: commands.InGame) -> None:
    game = as_played(game)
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


def check_not_being_played(ledger: Ledger, command: commands.New) -> None:
    people = set(map(ledger.roster.person, command.players))
    for number, summary in ledger.summaries(OPEN):
        if people == set(map(ledger.roster.person, summary.players)) and summary.date == ledger.stamp.day:
            raise MaybeInAlready([_("Game {game}, for the same players, is being played.", game=number)])


def check_none_since(ledger: Ledger, entries: int, kinds: type | UnionType) -> None:
    if entries >= ledger.club_length():
        return
    stored = ledger.club_history()
    since = [
        logged["entry"]
        for logged, (_stamp, event) in list(zip(club_history.entries(stored), stored, strict=True))[max(entries, 0) :]
        if isinstance(event, kinds)
    ]
    if since:
        raise MaybeInAlready(since[-10:])
