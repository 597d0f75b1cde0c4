"""A correction becomes its event. The names in each command are already the table's."""

from msgspec.structs import replace

from ledger.core import words
from ledger.core.command import ShowGame
from ledger.core.dates import past_day
from ledger.core.language import _
from ledger.core.people import at_table, seats_for
from ledger.core.players import Players
from ledger.core.refusal import Fix, Refusal
from ledger.core.roster import Roster
from ledger.game import commands
from ledger.game.amendments import with_riichi
from ledger.game.commands import SEE_THE_LOG, Setup
from ledger.game.context import Context
from ledger.game.counts import agrees_as_it_stands
from ledger.game.effective import revised
from ledger.game.entries import entry_of
from ledger.game.events import (
    NO_FIXTURE,
    Count,
    Entry,
    Fixture,
    Insert,
    Outcome,
    RefereeTransfer,
    Resume,
    Revise,
    Substitute,
)
from ledger.game.notation import Position, Seat
from ledger.game.replay import Game
from ledger.game.stakes import stakes_of
from ledger.game.starts import (
    check_needs_a_tournament,
    checked_players,
    explicit_fixture,
    final_of,
    guests_of,
    label_of,
    rules_of,
    substitution,
)
from ledger.game.state import Step, opening
from ledger.game.substitutes import sitting


def amend_result(command: commands.AmendResult, game: Game, context: Context) -> Revise:
    if not game.start.final:
        cause = _("This game was logged hand by hand.")
        raise Refusal(cause, _("Amend the hand that is wrong."), Fix(_("See the hands"), ShowGame("log")))
    players = checked_players([player for player, _figure in command.entry.figures])
    revision = _revision(command.entry, command.reason, players, game, context)
    if command.entry.substitutes:
        raise Refusal(
            _("A result's substitutes are not corrected with its figures."), _("Enter the substitute by itself.")
        )
    final = final_of(command.entry, players, revision.rules or game.rules, context, game.start.final)
    return _with_stakes(replace(revision, players=players, final=final), command.entry, game, context)


def insert(command: commands.Insert, game: Game) -> Insert:
    reason, inner = words.reason(command.reason), command.entry
    if isinstance(inner, commands.Outcome):
        inner = with_riichi(inner, command.riichi)
    elif command.riichi is not None:
        raise Refusal(_("Only a hand has riichi."), field="riichi")
    elif not inner.reason:
        inner = replace(inner, reason=reason)
    then = game.as_of(command.as_of)
    is_next = command.hand == len(then.hands) + 1
    after = _entry_before(then, len(then.hands) + 1 if is_next else then.hand(command.hand).number)
    states = {1: opening(game.players, game.rules)} | {step.number: step.after for step in game.steps}
    if after not in states:
        raise Refusal(_("The entry that this was to follow is no longer in the game."), None, SEE_THE_LOG)
    entry = entry_of(inner, states[after])
    assert isinstance(entry, Outcome | RefereeTransfer | Resume)
    _check_still_missing(entry, game.steps[list(states).index(after) :], len(then.history))
    return Insert(after, entry, reason)


def earlier_count(command: commands.Count, game: Game) -> Insert:
    """Put a count after an earlier hand, and after any other count of that hand, so that it replaces that."""
    assert command.after is not None
    hand, count = game.hand(command.after), entry_of(command, game.state)
    assert isinstance(count, Count)
    recounts = [step for step in game.steps if isinstance(step.entry, Count) and step.before.hand == hand.number + 1]
    return Insert([hand.last, *(step for step in recounts if not step.before.riichi)][-1].number, count, "")


def check_no_stranger(command: commands.Reseat, game: Game, roster: Roster) -> None:
    """Ask whether a stranger in a seat order, which lacks one of the players, had that player's seat."""
    people = game.summary.people
    seated_as = {seat.player: seats_for(seat.player, people, roster) for seat in command.seats}
    missing = [player for player in people if not any(player in fits for fits in seated_as.values())]
    for typed in seated_as if len(missing) == 1 else ():
        try:
            at_table(typed, people, roster, command)
        except Refusal as refusal:
            seats = tuple(Seat(missing[0], really=typed) if seat.player == typed else seat for seat in command.seats)
            label = _("If {name} played in {player}'s place", name=typed, player=missing[0])
            in_their_place = [] if seated_as[typed] else [Fix(label, replace(command, seats=seats))]
            raise refusal.with_fixes(refusal.fixes + in_their_place) from None


def reseat(command: commands.Reseat, game: Game, context: Context) -> Revise:
    order = tuple(seat.player for seat in command.seats)
    game.state.seats(order)
    names = {seat.player: context.roster.name(words.name(seat.really)) for seat in command.seats if seat.really}
    if len(order) < len(game.players):
        if len(names) < len(order):
            raise Refusal(_("A new seat order needs every player."), field="seats")
        order = game.players
    players = checked_players([names.get(player, player) for player in order])
    if players == game.players and not names:
        advice = _("Give another order, or say who really had a seat.")
        raise Refusal(_("That is how they sit already."), advice, field="seats")
    return Revise(words.reason(command.reason), players, tuple(names.items()))


def revise(command: commands.Revise, game: Game, context: Context) -> Revise:
    revision = _revision(command, command.reason, game.players, game, context)
    if revision.fixture and revision.fixture != NO_FIXTURE and not revision.rules and not context.reading_a_file:
        rules = context.organiser.rules(revision.fixture)  # a game that joins a tournament takes its rules
        revision = replace(revision, rules=None if rules == game.rules else rules)
    revision = _with_stakes(revision, command, game, context)
    if revision == Revise(revision.reason):
        raise Refusal(
            _("That changes nothing."),
            _("Give the rules, the date, the label, the guests, the stakes or what the game counts for."),
        )
    return revision


def substitute(command: commands.Substitute, game: Game, context: Context) -> Substitute:
    hand = command.from_hand
    if hand is None:
        hand = 1 if game.result else game.state.hand
    elif isinstance(hand, Position) or hand not in (1, game.state.hand):
        hand = game.hand(hand).number
    new = substitution(command.player, command.substitute, hand, game.start, context)
    later = [change for change in game.start.substitutions if change.player == new.player and change.from_hand > hand]
    if not later and new.substitute in sitting(game.start, hand):
        cause = _("{player} has that seat already, in hand {hand}.", player=new.substitute, hand=hand)
        raise Refusal(cause, _("Give the hand from which the seat changes."), field="from_hand")
    return Substitute(new, words.note(command.reason or "", field="reason"))


def _entry_before(game: Game, hand: int) -> int:
    """Find the entry that a missed hand follows: the hand before it, or a later `resume` or count that agrees."""
    after = 1
    for step in game.steps:
        if step.after.hand > hand:
            break
        agrees = isinstance(step.entry, Count) and agrees_as_it_stands(step) and not step.before.riichi
        if agrees or isinstance(step.entry, Outcome | Resume):
            after = step.number
    return after


def _check_still_missing(entry: Entry, following: list[Step], as_of: int) -> None:
    """Refuse an insertion whose place has been filled since it was offered, as when it is run twice."""
    for step in following:
        if step.number > as_of and isinstance(step.entry, Outcome if isinstance(entry, Outcome) else type(entry)):
            cause = _("Entry {entry} has been put in that place since.", entry=step.number)
            raise Refusal(cause, _("Check that this is not in already."), SEE_THE_LOG)
        if isinstance(step.entry, Outcome):
            return


def _revision(setup: Setup, reason: str, players: Players, game: Game, context: Context) -> Revise:
    gives_rules = setup.rules is not None or setup.settings
    return Revise(
        words.reason(reason),
        rules=rules_of(setup, context, lambda: game.rules) if gives_rules else None,
        date=None if setup.date is None else past_day(setup.date, context.today),
        label=setup.label and label_of(setup.label),
        guests=setup.guests and guests_of(setup.guests, players, context),
        friendly=setup.friendly,
        fixture=_fixture(setup, players, context),
    )


def _with_stakes(revision: Revise, setup: Setup, game: Game, context: Context) -> Revise:
    return replace(revision, **stakes_of(setup, revised(game.start, revision), context.roster))


def _fixture(setup: Setup, players: Players, context: Context) -> Fixture | None:
    if setup.tournament:
        return explicit_fixture(setup, context) or context.organiser.find_table(setup, players)[0].fixture
    check_needs_a_tournament(setup)
    return None if setup.tournament is None else NO_FIXTURE
