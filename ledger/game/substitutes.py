"""Who really played each hand. Events and the reducer know a seat only by its own player's name."""

from copy import copy

from msgspec.structs import replace

from ledger.game.events import Start
from ledger.game.replay import Game
from ledger.game.state import State, Step
from ledger.players import Players, renamed


def sitting(start: Start, hand: int) -> Players:
    """By seat."""
    names = {one.player: one.substitute for one in start.substitutions if one.from_hand <= hand}
    return tuple(names.get(player, player) for player in start.players)


def as_played(game: Game) -> Game:
    """A copy to show, and not to play on, in which each step and the table name whoever had the seat then."""
    if not game.start.substitutions or game.start.final:
        return game
    shown = copy(game)
    vars(shown).pop("hands", None)
    shown.steps = [_as_played(step, game.start) for step in game.steps]
    if not game.result:
        shown.state = _seated(game.state, sitting(game.start, game.state.hand))
    return shown


def _as_played(step: Step, start: Start) -> Step:
    people = sitting(start, step.before.hand)
    names = dict(zip(start.players, people, strict=True))
    entry = renamed(step.entry, lambda name: names.get(name, name))
    return replace(step, entry=entry, before=_seated(step.before, people), after=_seated(step.after, people))


def _seated(state: State, people: Players) -> State:
    return replace(state, players=people)
