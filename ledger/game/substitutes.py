"""Who really played each hand. Events and the reducer know a seat only by its own player's name."""

from copy import copy

from msgspec.structs import replace

from ledger.core.players import Players, renamed
from ledger.game.events import Start
from ledger.game.replay import Game
from ledger.game.state import Step


def sitting(start: Start, hand: int) -> Players:
    """Return who plays each seat in a hand."""
    names = {change.player: change.substitute for change in start.substitutions if change.from_hand <= hand}
    return tuple(names.get(player, player) for player in start.players)


def in_the_seats(start: Start, hand: int) -> dict[str, str]:
    """Map each seat's own player to whoever plays that seat in a hand."""
    return dict(zip(start.players, sitting(start, hand), strict=True))


def at_the_trays(game: Game) -> dict[str, str]:
    """Map each seat's own player to whoever has its sticks now, and so pays what it owes."""
    return in_the_seats(game.start, game.state.hand)


def as_played(game: Game) -> Game:
    """Return a copy to show, and not to play on, in which each step and the table name whoever had the seat then."""
    if not game.start.substitutions or game.start.final:
        return game
    played = copy(game)
    vars(played).pop("hands", None)
    played.steps = [step_as_played(step, game.start) for step in game.steps]
    if not game.result:
        played.state = replace(game.state, players=sitting(game.start, game.state.hand))
    return played


def step_as_played(step: Step, start: Start) -> Step:
    if not start.substitutions:
        return step
    people, names = sitting(start, step.before.hand), in_the_seats(start, step.before.hand)
    entry = renamed(step.entry, lambda name: names.get(name, name))
    before, after = replace(step.before, players=people), replace(step.after, players=people)
    return replace(step, entry=entry, before=before, after=after)
