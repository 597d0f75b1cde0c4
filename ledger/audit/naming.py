"""The search knows a seat by its own player. The table is told of whoever sat there."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger.audit.explanation import Error, Explanation
from ledger.core.language import Message
from ledger.core.players import renamed
from ledger.game.replay import Game
from ledger.game.substitutes import at_the_trays, in_the_seats


def as_the_table_knows_it(explanation: Explanation, game: Game) -> Explanation:
    """Its commands and its questions' keys stay as they are."""
    if not game.start.substitutions:
        return explanation
    return replace(explanation, errors=tuple(_error(error, game) for error in explanation.errors))


def _error(error: Error, game: Game) -> Error:
    trays = at_the_trays(game)
    return replace(
        error,
        text=_naming(error.text, in_the_seats(game.start, error.hand)),
        questions=tuple(
            replace(one, text=_naming(one.text, in_the_seats(game.start, one.hand))) for one in error.questions
        ),
        owed=tuple(renamed(debt, lambda name: trays.get(name, name)) for debt in error.owed),
    )


def _naming(message: Message, names: Mapping[str, str]) -> Message:
    figures: list[tuple[str, object]] = []
    for key, figure in message.figures:
        if isinstance(figure, Message):
            figures.append((key, _naming(figure, names)))
        elif isinstance(figure, str):
            figures.append((key, names.get(figure, figure)))
        else:
            figures.append((key, figure))
    return replace(message, figures=tuple(figures))
