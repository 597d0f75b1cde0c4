"""A correction becomes its event. The names in each command are already the table's."""

from msgspec.structs import replace

from ledger.core import words
from ledger.core.command import ShowGame
from ledger.core.dates import past_day
from ledger.core.figures import bounded
from ledger.core.language import _
from ledger.core.players import Players
from ledger.core.refusal import Fix, Refusal
from ledger.game import commands
from ledger.game.context import Context
from ledger.game.counts import agrees_as_it_stands
from ledger.game.effective import undone
from ledger.game.entries import entry_of
from ledger.game.events import (
    NO_FIXTURE,
    Count,
    Fixture,
    Insert,
    Numbered,
    Outcome,
    RefereeTransfer,
    Resume,
    Revise,
    Substitute,
    Undo,
    Void,
)
from ledger.game.replay import Game
from ledger.game.starts import Setup, final_of, guests_of, label_of, rules_of, seated, substitution
from ledger.game.state import State, opening
from ledger.game.substitutes import sitting
from ledger.scoring.rules import Rules
from ledger.tournament.fixtures import check_needs_a_tournament, find_table, given_in_full


def undo(command: commands.Undo, events: list[Numbered], game: Game) -> Undo:
    gone = undone(events)
    standing = [number for number, event in enumerate(events, 1) if number not in gone and not isinstance(event, Undo)]
    reason = words.note(command.reason, field="reason")
    if command.target is None:
        if not standing:
            redo = Fix(_("Take back the last undo"), commands.Undo(len(events)))
            raise Refusal(_("There is nothing left to undo."), None, redo)
        return Undo(standing[-1], reason)
    target = bounded(command.target, _("an entry's number"), 1, len(events))
    if target in gone:
        fixes = [Fix(_("Bring it back"), commands.Undo(number)) for number in undos_of(target, events)]
        raise Refusal(_("Entry {target} is already undone.", target=target), None, *fixes)
    if standing and target != standing[-1] and (target == 1 or isinstance(events[target - 1], Outcome)):
        raise Refusal(_("Other entries follow entry {target}.", target=target), None, _voiding(target, game))
    return Undo(target, reason)


def undos_of(target: int, events: list[Numbered]) -> list[int]:
    """The numbers of the undos that keep an entry out."""
    gone = undone(events)
    return [
        number
        for number, event in enumerate(events, 1)
        if isinstance(event, Undo) and event.target == target and number not in gone
    ]


def amend_result(command: commands.AmendResult, game: Game, context: Context) -> Revise:
    if not game.start.final:
        cause = _("This game was logged hand by hand.")
        raise Refusal(cause, _("Amend the hand that is wrong."), Fix(_("See the hands"), ShowGame("log")))
    players = seated([player for player, _figure in command.entry.figures])
    revision = _revision(command.entry, command.reason, players, game, context)
    if command.entry.substitutes:
        raise Refusal(
            _("A result's substitutes are not corrected with its figures."), _("Enter the substitute by itself.")
        )
    final = final_of(command.entry, players, revision.rules or game.rules, context, game.start.final)
    return replace(revision, players=players, final=final)


def insert(command: commands.Insert, game: Game) -> Insert:
    if command.hand == len(game.hands) + 1:
        after, state = _gap_before(game, len(game.hands) + 1)
    else:
        after, state = _gap_before(game, game.hand(command.hand).number)
    reason, inner = words.reason(command.reason), command.entry
    if isinstance(inner, commands.Transfer | commands.Resume) and not inner.reason:
        inner = replace(inner, reason=reason)
    entry = entry_of(inner, state)
    assert isinstance(entry, Outcome | RefereeTransfer | Resume)
    return Insert(after, entry, reason)


def void(command: commands.VoidHand, game: Game) -> Void:
    return Void(game.hand(command.hand).last.number, words.reason(command.reason))


def reseat(command: commands.Reseat, game: Game, context: Context) -> Revise:
    order = tuple(seat.player for seat in command.seats)
    game.state.seats(order)
    names = {seat.player: context.roster.name(words.name(seat.really)) for seat in command.seats if seat.really}
    if len(order) < len(game.players):
        if len(names) < len(order):
            raise Refusal(_("A new seat order needs every player."), field="seats")
        order = game.players
    players = seated([names.get(player, player) for player in order])
    if players == game.players and not names:
        advice = _("Give another order, or say who really had a seat.")
        raise Refusal(_("That is how they sit already."), advice, field="seats")
    return Revise(words.reason(command.reason), players, tuple(names.items()))


def revise(command: commands.Revise, game: Game, context: Context) -> Revise:
    revision = _revision(command, command.reason, game.players, game, context)
    if revision.fixture and revision.fixture != NO_FIXTURE and not revision.rules:
        revision = replace(revision, rules=_tournaments_rules(revision.fixture, game, context))
    if revision == Revise(revision.reason):
        raise Refusal(
            _("That changes nothing."),
            _("Give the rules, the date, the label, the guests or what the game counts for."),
        )
    return revision


def substitute(command: commands.Substitute, game: Game, context: Context) -> Substitute:
    hand = command.from_hand
    if hand is None:
        hand = 1 if game.result else game.state.hand
    elif isinstance(hand, commands.Position) or hand not in (1, game.state.hand):
        hand = game.hand(hand).number
    new = substitution(command.player, command.substitute, hand, game.start, context)
    later = [one for one in game.start.substitutions if one.player == new.player and one.from_hand > hand]
    if not later and new.substitute in sitting(game.start, hand):
        cause = _("{player} has that seat already, in hand {hand}.", player=new.substitute, hand=hand)
        raise Refusal(cause, _("Give the hand from which the seat changes."), field="from_hand")
    return Substitute(new, words.note(command.reason or "", field="reason"))


def _voiding(target: int, game: Game) -> Fix:
    if target == 1:
        return Fix(_("Take out the whole game"), commands.VoidGame())
    for hand in game.hands:
        if hand.last.number == target:
            return Fix(_("Take out hand {hand}", hand=hand.number), commands.VoidHand(hand.number))
    return Fix(_("See the history"), ShowGame("history"))


def _gap_before(game: Game, hand: int) -> tuple[int, State]:
    """The entry that a missed hand follows: the hand before it, and any later `resume` or count that agrees."""
    after, state = 1, opening(game.players, game.rules)
    for step in game.steps:
        if step.after.hand > hand:
            break
        agrees = isinstance(step.entry, Count) and agrees_as_it_stands(step) and not step.before.riichi
        if agrees or isinstance(step.entry, Outcome | Resume):
            after, state = step.number, step.after
    return after, state


def _revision(setup: Setup, reason: str, players: Players, game: Game, context: Context) -> Revise:
    revision = Revise(words.reason(reason))
    if setup.rules is not None or setup.settings:
        revision = replace(revision, rules=rules_of(setup, context, lambda: game.rules))
    if setup.date is not None:
        revision = replace(revision, date=past_day(setup.date, context.today))
    if setup.label is not None:
        revision = replace(revision, label=label_of(setup.label))
    if setup.guests is not None:
        revision = replace(revision, guests=guests_of(setup.guests, players, context))
    return replace(revision, friendly=setup.friendly, fixture=_fixture(setup, players, context))


def _tournaments_rules(fixture: Fixture, game: Game, context: Context) -> Rules | None:
    """A game that joins a tournament takes its rules."""
    tournament = context.tournaments().get(words.fold(fixture.tournament))
    if not tournament or context.reading_a_file or tournament.setup.rules == game.rules:
        return None
    return tournament.setup.rules


def _fixture(setup: Setup, players: Players, context: Context) -> Fixture | None:
    if setup.tournament:
        return given_in_full(setup, context) or find_table(setup, players, context)[0].fixture
    check_needs_a_tournament(setup)
    return None if setup.tournament is None else NO_FIXTURE
