"""What may be behind a count or a row, as the audit gives it."""

from collections import defaultdict
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.language import Message
from ledger.core.players import Figures
from ledger.game.commands import InGame
from ledger.game.events import Payment

Wrong = Literal["log", "sticks"]
ODDS = attrgetter("odds")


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
    anything `owed`, where an empty name is the table. A sheet's row `should` then have other scores, which may `shift`
    the last ones.
    """

    wrong: Wrong
    kind: str
    hand: int
    where: Message
    text: Message
    questions: tuple[Question, ...]
    owed: tuple[Payment, ...] = ()
    is_new_hand: bool = False
    should: tuple[int, ...] = ()
    shift: Figures = ()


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

    @property
    def hands_over(self) -> bool:
        """Whether its commands record a debt as handed over. One on a sheet's row is left to a ruling."""
        return any(error.owed and not error.should for error in self.errors)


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


def merge_duplicates(explanations: list[Explanation]) -> list[Explanation]:
    """Merge into the likeliest all that no question tells from it, such as two values that pay the same."""
    by_questions: dict[frozenset[str], Explanation] = {}
    for explanation in sorted(explanations, key=ODDS, reverse=True):
        keys = frozenset(question.key for question in explanation.questions)
        if likeliest := by_questions.get(keys):
            by_questions[keys] = replace(likeliest, odds=likeliest.odds + explanation.odds)
        else:
            by_questions[keys] = explanation
    return list(by_questions.values())


def rank_causes(explanations: list[Explanation]) -> list[Cause]:
    """Return one cause for each hand or pair of hands, as likely as all that fits it put together."""
    by_hands = defaultdict(list)
    for explanation in sorted(explanations, key=ODDS, reverse=True):
        by_hands[tuple((error.hand, error.is_new_hand) for error in explanation.errors)].append(explanation)
    totals = {hands: sum(explanation.odds for explanation in group) for hands, group in by_hands.items()}
    causes: list[Cause] = []
    ranks: dict[int, int] = {}  # by total
    for place, hands in enumerate(sorted(totals, key=lambda hands: (-totals[hands], hands)), 1):
        causes.append(Cause(ranks.setdefault(totals[hands], place), tuple(by_hands[hands])))
    return causes
