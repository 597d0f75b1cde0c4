"""What may be behind a count, as the search gives it."""

from typing import Literal

from msgspec import Struct

from ledger.core.language import Message
from ledger.game.commands import InGame
from ledger.game.events import Payment

Wrong = Literal["log", "sticks"]


class Question(Struct, frozen=True):
    """A question that a player can answer with yes or no. `logged` is what the log would answer.

    `key` identifies it: its topic, the number of its hand, and whatever else it names, as in `riichi 3 Ben`.
    """

    key: str
    text: Message
    logged: bool = False

    @property
    def topic(self) -> str:
        return self.key.split()[0]

    @property
    def hand(self) -> int:
        return int(self.key.split()[1])


class Error(Struct, frozen=True):
    """One thing that went wrong, in the `hand` with this number, or in one that would take that number.

    If it happened, each of its `questions` is answered otherwise than the log would. Only the sticks can leave
    anything `owed`, where an empty name is the table.
    """

    wrong: Wrong
    kind: str
    hand: int
    where: Message
    text: Message
    questions: tuple[Question, ...]
    owed: tuple[Payment, ...] = ()
    is_new_hand: bool = False


class Explanation(Struct, frozen=True):
    """One error or two that give just the gap, and the commands after which the count is closed."""

    odds: int
    errors: tuple[Error, ...]
    commands: tuple[InGame, ...]

    @property
    def wrong(self) -> Literal["log", "sticks", "both"]:
        return self.errors[0].wrong if self.errors[0].wrong == self.errors[-1].wrong else "both"

    @property
    def questions(self) -> list[Question]:
        return [question for error in self.errors for question in error.questions]

    @property
    def owed(self) -> list[Payment]:
        return [debt for error in self.errors for debt in error.owed]


class Cause(Struct, frozen=True):
    """All the explanations in the same hands, likeliest first. Causes that are equally likely share a `rank`."""

    rank: int
    explanations: tuple[Explanation, ...]

    @property
    def hands(self) -> list[int]:
        return sorted({error.hand for error in self.explanations[0].errors})

    @property
    def wrong(self) -> Literal["log", "sticks", "both", "either"]:
        kinds = {explanation.wrong for explanation in self.explanations}
        return kinds.pop() if len(kinds) == 1 else "either"
