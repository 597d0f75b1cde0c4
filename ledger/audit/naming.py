"""Substitutes' names in an explanation. The search knows a seat by its own player, and the table by who sat there."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger.audit.explanation import Error, Explanation
from ledger.core.language import Message
from ledger.core.players import renamed
from ledger.game.replay import Game
from ledger.game.substitutes import at_the_trays, in_the_seats


def with_substitutes_named(explanation: Explanation, game: Game) -> Explanation:
    """Name whoever sat in each seat. The commands and the questions' keys stay as they are."""
    if not game.start.substitutions:
        return explanation
    return replace(explanation, errors=tuple(_rename_error(error, game) for error in explanation.errors))


def _rename_error(error: Error, game: Game) -> Error:
    trays = at_the_trays(game)
    text = _rename_message(error.text, in_the_seats(game.start, error.hand))
    questions = tuple(
        replace(question, text=_rename_message(question.text, in_the_seats(game.start, question.hand)))
        for question in error.questions
    )
    owed = tuple(renamed(debt, lambda name: trays.get(name, name)) for debt in error.owed)
    shift = tuple((trays[player], points) for player, points in error.shift)
    return replace(error, text=text, questions=questions, owed=owed, shift=shift)


def _rename_message(message: Message, names: Mapping[str, str]) -> Message:
    figures: list[tuple[str, object]] = []
    for key, figure in message.figures:
        if isinstance(figure, Message):
            figure = _rename_message(figure, names)
        elif isinstance(figure, str):
            figure = names.get(figure, figure)
        figures.append((key, figure))
    return replace(message, figures=tuple(figures))
