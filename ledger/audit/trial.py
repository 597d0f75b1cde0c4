"""Commands tried on a copy of a game."""

from collections.abc import Sequence

from ledger.core.refusal import Refusal
from ledger.core.roster import Roster
from ledger.game.commands import InGame
from ledger.game.context import Context
from ledger.game.draft import Draft
from ledger.game.events import Read
from ledger.game.replay import Game
from ledger.scoring.presets import preset, standard


def game_after(game: Game, commands: Sequence[InGame]) -> Game | None:
    """Return a copy of the game after these commands, or None if one is refused."""
    draft = Draft([*game.history, *(Read(*key, reading) for key, reading in game.readings.items())])
    try:
        for command in commands:
            draft.enter(command, Context(game.start.date, Roster(), standard, preset, str))
    except Refusal:
        return None
    return draft.game
