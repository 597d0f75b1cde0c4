"""Who really played each hand. Events and the reducer know a seat only by its own player's name."""

from copy import copy

from msgspec.structs import replace

from ledger.core.players import Players, renamed
from ledger.game.events import Start
from ledger.game.replay import Game
from ledger.game.state import State, Step


def sitting(start: Start, hand: int) -> Players:
    """By seat."""
    names = {one.player: one.substitute for one in start.substitutions if one.from_hand <= hand}
    return tuple(names.get(player, player) for player in start.players)


def in_the_seats(start: Start, hand: int) -> dict[str, str]:
    """By each seat's own player."""
    return dict(zip(start.players, sitting(start, hand), strict=True))


def at_the_trays(game: Game) -> dict[str, str]:
    """Who has each seat's sticks now, and so pays what it owes."""
    return in_the_seats(game.start, game.state.hand)


def as_played(game: Game) -> Game:
    """A copy to show, and not to play on, in which each step and the table name whoever had the seat then."""
    if not game.start.substitutions or game.start.final:
        return game
    shown = copy(game)
    vars(shown).pop("hands", None)
    shown.steps = [step_as_played(step, game.start) for step in game.steps]
    if not game.result:
        shown.state = _seated(game.state, sitting(game.start, game.state.hand))
    return shown


def step_as_played(step: Step, start: Start) -> Step:
    if not start.substitutions:
        return step
    people, names = sitting(start, step.before.hand), in_the_seats(start, step.before.hand)
    entry = renamed(step.entry, lambda name: names.get(name, name))
    return replace(step, entry=entry, before=_seated(step.before, people), after=_seated(step.after, people))


def _seated(state: State, people: Players) -> State:
    return replace(state, players=people)
