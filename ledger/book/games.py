"""Deciding what a game's command does."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.book import picking
from ledger.book.queries import Ledger
from ledger.book.writing import Decision, records
from ledger.club.events import ClubRules
from ledger.club.period import Period
from ledger.core.command import ShowGame
from ledger.core.language import _
from ledger.core.players import Players
from ledger.core.refusal import Fix, Refusal, Retry, Stale
from ledger.core.streams import CLUB_STREAM, OPEN
from ledger.core.words import fold
from ledger.files.matching import Catalogue
from ledger.game import commands
from ledger.game.context import Context
from ledger.game.draft import Draft
from ledger.game.events import Numbered, Summary, Voided
from ledger.game.replay import Game
from ledger.game.starts import start_of
from ledger.money import settling
from ledger.money.terms import Terms, terms_for
from ledger.tournament.rounds import time_to_call


class Change(Struct, frozen=True):
    """What a command did to a game. `events` are all its numbered ones, ending with the new one.

    `newcomers` are names that the club did not know, each with the members that it looks like, and `left` are names
    that had no other game. `still_open` are other games that a new game's players have not finished. A game that
    moved to an evening with another rate is `repriced`, from the one's terms to the other's.
    """

    number: int
    before: Game | None
    after: Game
    events: list[Numbered]
    newcomers: dict[str, list[str]]
    still_open: dict[int, list[str]] = {}
    left: list[str] = []
    repriced: tuple[Terms, Terms] | None = None
    entered: int = 1  # how many of the events are new
    time_called: bool = False  # whether the first of them is the signal, which the round's timer gave
    seating: Players = ()  # a tournament's, where the game has another order

    @property
    def seen(self) -> int:
        """How many entries the game had before this one."""
        return len(self.events) - self.entered


def decide(ledger: Ledger, command: commands.AnyGameCommand, context: Context, seen: int | None) -> Decision[Change]:
    """`seen` is how many entries the sender last saw in the game, or for a new game, how many games.

    If that is out of date the command may be a repeat, and is refused.
    """
    if isinstance(command, commands.New | commands.Result):
        return _start(ledger, command, context, seen)
    number = picking.game_for(ledger, command) if command.game is None else command.game
    draft = _draft(ledger, number, seen)
    before = draft.game
    if before.void:
        _check_not_a_copy(ledger, number, before, command)
    signal = time_to_call(ledger, number, before) if isinstance(command, commands.Riichi | commands.Outcome) else None
    if signal:
        draft.add(signal)
    _enter(draft, number, command, context)
    if command.game is None:
        picking.check_not_idle(ledger, number, before.summary, command)
    newcomers = _newcomers(ledger, draft.game) if isinstance(command, commands.Reseat | commands.Substitute) else {}
    change = Change(number, before, draft.game, draft.numbered, newcomers)
    if signal:
        change = replace(change, entered=2, time_called=True)
    old, new = before.start.date, draft.game.start.date
    if old == new or not before.result or not ledger.for_money().covers(before.summary):
        return Decision(change, records(ledger, number, draft.fresh))
    terms = settling.moved_with_its_game(ledger, old, new)
    prices = terms_for(ledger.club(), old), terms_for(ledger.club(), new)
    if (not terms or prices[1].fixed) and prices[0].price != prices[1].price:
        change = replace(change, repriced=prices)
    return Decision(change, records(ledger, CLUB_STREAM, terms) + records(ledger, number, draft.fresh))


def decide_all(
    ledger: Ledger, number: int, steps: Sequence[commands.InGame], context: Context, seen: int
) -> Decision[Change]:
    """Commands for one game that stand or fall together, as those of an audit's fix do."""
    draft = _draft(ledger, number, seen)
    before = draft.game
    for command in steps:
        _enter(draft, number, command, context)
    change = Change(number, before, draft.game, draft.numbered, {}, entered=len(steps))
    return Decision(change, records(ledger, number, draft.fresh))


def _draft(ledger: Ledger, number: int, seen: int | None) -> Draft:
    draft = Draft(ledger.events(number))
    if seen not in (None, len(draft.numbered)):
        cause = _("Game {number} has changed since you last saw it.", number=number)
        raise Stale(cause, _("Check that this is not in already."))
    return draft


def _enter(draft: Draft, number: int, command: commands.InGame, context: Context) -> None:
    try:
        draft.enter(command, context)
    except Refusal as refusal:
        raise refusal.answering(command).in_game(number) from None


def _check_not_a_copy(ledger: Ledger, number: int, game: Game, command: commands.InGame) -> None:
    """Of a game that two ledgers had, one copy counts. It takes a reason to bring back the other."""
    copies = ledger.club().copies.get(game.start.id)
    if not copies or (isinstance(command, commands.Undo) and command.reason):
        return
    catalogue = Catalogue()
    ledger.update(catalogue)
    for other, copy in ledger.games(catalogue.by_id[own] for own in copies if own in catalogue.by_id):
        if copy.void:
            continue
        ways_out: list[Fix | Retry] = [Fix(_("See game {number}", number=other), ShowGame("log", game=other))]
        if isinstance(command, commands.Undo):
            ways_out.append(Retry(_("If they really were two games"), {"reason": "two games were played"}))
        cause = _("Game {number} is the void copy of game {other}, which counts.", number=number, other=other)
        raise Refusal(cause, _("Make any correction there."), *ways_out)


def _start(
    ledger: Ledger, command: commands.New | commands.Result, context: Context, seen: int | None
) -> Decision[Change]:
    if command.id is not None:
        raise Refusal(_("Only a scoresheet gives a game its id."), _("Leave it out: a new game gets an id of its own."))
    number = ledger.last_game() + 1
    draft = Draft.started(replace(start_of(command, context), order=number))
    game = draft.game
    if seen is not None:
        _check_not_just_entered(ledger, game, seen)
    if isinstance(command, commands.Result) and not command.again and not command.round:
        _check_not_a_repeat(ledger, game)
    change = Change(number, None, game, draft.numbered, _newcomers(ledger, game), _still_open(ledger, game))
    change = replace(change, seating=_other_seating(ledger, game))
    chosen = [ClubRules(ledger.new_id(), game.rules)] if command.remember else []
    return Decision(change, records(ledger, CLUB_STREAM, chosen) + records(ledger, number, draft.fresh))


def _other_seating(ledger: Ledger, game: Game) -> Players:
    fixture = game.start.fixture
    if not fixture:
        return ()
    seating = ledger.tournaments[fold(fixture.tournament)].seated[fixture.round].tables[fixture.table - 1]
    return () if seating == game.players else seating


def _check_not_just_entered(ledger: Ledger, game: Game, seen: int) -> None:
    for number, summary in ledger.summaries(above=seen):
        if set(summary.players) == set(game.players) and not isinstance(summary, Voided):
            cause = _("Game {number} has just been entered for the same players.", number=number)
            raise Stale(cause, _("Check whether it is this one."))


def _check_not_a_repeat(ledger: Ledger, game: Game) -> None:
    def by_person(players: Players, figures: tuple[int, ...]) -> dict[str, int]:
        return dict(zip(map(ledger.roster.person, players), figures, strict=False))

    assert game.result
    for number, seal in ledger.seals(Period(game.start.date, game.start.date)):
        if game.result.scores and seal.result.scores:
            same = by_person(game.players, game.result.scores) == by_person(seal.players, seal.result.scores)
        else:
            same = by_person(game.players, game.result.points) == by_person(seal.players, seal.result.points)
        if same:
            raise Refusal(
                _("Game {number} of {date} has just these figures already.", number=number, date=seal.date),
                _("Is this another one?"),
                Retry(_("If this really is another game"), {"again": True}),
                Fix(_("See game {number}", number=number), ShowGame("log", game=number)),
            )


def _newcomers(ledger: Ledger, game: Game) -> dict[str, list[str]]:
    """Nobody is taken for someone at the same table."""
    roster = ledger.roster
    seated = set(map(roster.name, game.summary.people))
    return {
        name: [member for member in roster.lookalikes(name) if member not in seated]
        for name in game.summary.people
        if name not in roster
    }


def _still_open(ledger: Ledger, game: Game) -> dict[int, list[str]]:
    def also_in(summary: Summary) -> list[str]:
        people = set(map(ledger.roster.person, summary.players))
        return [player for player in game.players if ledger.roster.person(player) in people]

    return {number: players for number, summary in ledger.summaries(OPEN) if (players := also_in(summary))}
