"""From the table's answers to one explanation. The terminal and the page ask the same questions."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ledger.audit.explanation import Error, Explanation, Question

Answers = Mapping[str, bool | None]  # by a question's key; None where nobody remembers
_SURE = 19  # times as likely as all the others together


class Inquiry(Struct, frozen=True):
    """What is `left` after the answers, likeliest first, with a next `question`, or what was `found`, or neither."""

    left: list[Explanation]
    question: Question | None = None
    found: Explanation | None = None


def inquire(explanations: Sequence[Explanation], answers: Answers) -> Inquiry:
    questions = {
        one.key: one for explanation in explanations for error in explanation.errors for one in error.questions
    }
    known = {questions[key]: answer for key, answer in answers.items() if key in questions and answer is not None}
    left = [
        one for one in explanations if all(_expects(one, asked) in (answer, None) for asked, answer in known.items())
    ]
    left.sort(key=lambda one: -one.odds)
    if left and _is_established(left, {question.key for question in known}):
        return Inquiry(left, found=left[0])
    unasked = [
        one for explanation in left for error in explanation.errors for one in error.questions if one.key not in answers
    ]
    return Inquiry(left, question=max(unasked, key=lambda one: _tells_apart(one, left), default=None))


def _expects(explanation: Explanation, question: Question) -> bool | None:
    """None where either answer fits.

    A hand that was logged wrongly was paid otherwise than the log has it, so may be said to have been mispaid. It may
    also have given the later hands another dealer.
    """
    if any(question.key == own.key for error in explanation.errors for own in error.questions):
        return not question.logged
    mistaken = [error.hand for error in explanation.errors if error.wrong == "log"]
    if question.topic == "sticks" and question.hand in mistaken:
        return None
    if question.topic == "dealer" and any(hand <= question.hand for hand in mistaken):
        return None
    return question.logged


def _is_established(left: list[Explanation], answered: set[str]) -> bool:
    """Someone has borne out each of its errors, and no debt rests on a hand whose entry may be what is wrong."""
    leader, *rivals = left
    if not all(any(question.key in answered for question in error.questions) for error in leader.errors):
        return False
    mispaid = {error.hand for error in leader.errors if error.wrong == "sticks"}
    if any(_is_in_the_log_of(error, mispaid) and error not in leader.errors for one in rivals for error in one.errors):
        return False
    return leader.odds >= _SURE * sum(one.odds for one in rivals)


def _is_in_the_log_of(error: Error, hands: set[int]) -> bool:
    return error.wrong == "log" and error.hand in hands and not error.is_new_hand


def _tells_apart(question: Question, left: list[Explanation]) -> tuple[int, int]:
    """The odds that are ruled out whatever the answer, and then those of the explanations that it would bear out."""
    against_the_log = sum(one.odds for one in left if _expects(one, question) == (not question.logged))
    with_the_log = sum(one.odds for one in left if _expects(one, question) == question.logged)
    return min(against_the_log, with_the_log), against_the_log
