"""From the table's answers to one explanation. The terminal and the page ask the same questions."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from ledger.audit.explanation import Explanation, Question

Answers = Mapping[str, bool | None]  # by a question's key; None where nobody remembers
_SURE = 19  # times as likely as all the others together


class Inquiry(Struct, frozen=True):
    """What is `left` after the answers, likeliest first, with a next `question`, or what was `found`, or neither."""

    left: list[Explanation]
    question: Question | None = None
    found: Explanation | None = None


def inquire(explanations: Sequence[Explanation], answers: Answers) -> Inquiry:
    questions = {question.key: question for explanation in explanations for question in explanation.questions}
    known = {questions[key]: answer for key, answer in answers.items() if key in questions and answer is not None}
    left = sorted(explanations, key=lambda explanation: -explanation.odds)
    for question, answer in known.items():
        left = [explanation for explanation in left if _expected_answer(explanation, question) in (answer, None)]
    if left and _is_established(left, {question.key for question in known}):
        return Inquiry(left, found=left[0])
    unasked = [question for explanation in left for question in explanation.questions if question.key not in answers]
    return Inquiry(left, question=max(unasked, key=lambda question: _usefulness(question, left), default=None))


def _expected_answer(explanation: Explanation, question: Question) -> bool | None:
    """Return the answer that the explanation predicts, or None where either fits.

    A hand that was logged wrongly was paid otherwise than the log has it, so may be said to have been mispaid. It may
    also have given the later hands another dealer.
    """
    if any(question.key == other.key for other in explanation.questions):
        return not question.logged
    mistaken = [error.hand for error in explanation.errors if error.wrong == "log"]
    if question.topic == "sticks" and question.hand in mistaken:
        return None
    if question.topic == "dealer" and any(hand <= question.hand for hand in mistaken):
        return None
    return question.logged


def _is_established(left: list[Explanation], answered: set[str]) -> bool:
    """Whether each of the leader's errors is borne out, and no debt rests on a hand whose entry may be wrong."""
    leader, *rivals = left
    if not all(any(question.key in answered for question in error.questions) for error in leader.errors):
        return False
    mispaid = {error.hand for error in leader.errors if error.wrong == "sticks"}
    rival_errors = [error for rival in rivals for error in rival.errors if error not in leader.errors]
    if any(error.wrong == "log" and error.hand in mispaid and not error.is_new_hand for error in rival_errors):
        return False
    return leader.odds >= _SURE * sum(rival.odds for rival in rivals)


def _usefulness(question: Question, left: list[Explanation]) -> tuple[int, int]:
    """Return the odds that the question rules out whatever the answer, and then those that it would bear out."""
    odds: Counter[bool | None] = Counter()
    for explanation in left:
        odds[_expected_answer(explanation, question)] += explanation.odds
    return min(odds[True], odds[False]), odds[not question.logged]
