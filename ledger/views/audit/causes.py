"""What may be behind a count that does not agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.audit.explanation import Cause, Error, Explanation
from ledger.audit.findings import owes
from ledger.audit.inquiry import inquire
from ledger.audit.search import Audit
from ledger.core.language import Message, _, all_of, joined, ngettext
from ledger.core.notation import as_line
from ledger.core.refusal import Fix
from ledger.game.events import Payment
from ledger.views.blocks import Block, Offer, Text, heading, item, quiet

WITH_FIXES = 3  # causes
SHOWN = 8
_PER_CAUSE = 3  # explanations
_WRONG = {
    "log": _("the log is wrong"),
    "sticks": _("the sticks are wrong"),
    "either": _("the log or the sticks are wrong, or both"),
    "both": _("both the log and the sticks are wrong"),
}


def causes(game_number: int, found: Audit, asking: bool) -> Iterator[Block]:
    yield Text(_("What would give exactly this gap, likeliest first:"))
    sharing = Counter(cause.rank for cause in found.causes)
    for index, cause in enumerate(found.causes[:SHOWN]):
        rank = f"{cause.rank}=" if sharing[cause.rank] > 1 else f"{cause.rank}."
        yield heading(_("{rank} {where}: {wrong}.", rank=rank, where=_where(cause), wrong=_WRONG[cause.wrong]))
        for explanation in _told_of(cause):
            if index < WITH_FIXES:
                yield Offer([fix(explanation).in_game(game_number)])
            else:
                yield item(_("{explanation}.", explanation=told(explanation, "; ")))
    if more := found.more + len(found.causes[SHOWN:]):
        yield quiet(ngettext("{count} more cause fits.", "{count} more causes fit.", more))
    if asking and len(found.explanations) > 1 and (question := inquire(found.explanations, {}).question):
        yield heading(_("Ask the table: {question}", question=question.text))


def fix(explanation: Explanation) -> Fix:
    first, *rest = explanation.commands
    return Fix(told(explanation), first, tuple(rest))


def placed_fix(explanation: Explanation) -> Fix:
    """Where no heading says which hand it is about. Each error of a pair says so itself."""
    if len(explanation.errors) > 1:
        return fix(explanation)
    label = _("{where}: {what}", where=explanation.errors[0].where, what=told(explanation))
    return replace(fix(explanation), label=label)


def told(explanation: Explanation, between: str = "\n") -> Message:
    """`If ..., then ...`, since only the table knows whether it is so. Each error of a pair has its own line."""
    if len(explanation.errors) == 1:
        return _supposing(explanation.errors[0].text, explanation.errors[0])
    first, second = (
        _("{where}: {what}", where=error.where, what=_supposing(error.text, error)) for error in explanation.errors
    )
    return joined(between, [first, second])


def established(explanation: Explanation) -> Iterator[Block]:
    """Once the table has borne it out."""
    for error in explanation.errors:
        yield heading(_("{where}: {what}.", where=error.where, what=error.text))
        yield Text(
            _("{debts}.", debts=_debts(error.owed))
            if error.owed
            else _("The sticks are right, and nobody owes anything.")
        )


def cause_json(cause: Cause) -> dict[str, Any]:
    texts = [_("{explanation}.", explanation=told(explanation, "; ")) for explanation in _told_of(cause)]
    return {
        "hands": cause.hands,
        "text": joined(" ", [_("{where}: {wrong}.", where=_where(cause), wrong=_WRONG[cause.wrong]), *texts]),
        "rank": cause.rank,
        "wrong": cause.wrong,
        "slips": [error.kind for error in cause.explanations[0].errors],
        "fixes": [_fix_json(explanation) for explanation in cause.explanations],
    }


def _told_of(cause: Cause) -> list[Explanation]:
    """The likeliest few, among them one for the log and one for the sticks if there are both."""
    first_of_each = {one.wrong: one for one in reversed(cause.explanations)}.values()
    return [one for index, one in enumerate(cause.explanations) if index < _PER_CAUSE or one in first_of_each]


def _where(cause: Cause) -> Message:
    return all_of(dict.fromkeys(error.where for error in cause.explanations[0].errors))


def _supposing(what: Message, error: Error) -> Message:
    if error.owed:
        return _("If {what}, {debts}", what=what, debts=_debts(error.owed))
    return _("If {what}, nobody owes anything", what=what)


def _debts(owed: Sequence[Payment]) -> Message:
    told = []
    for debt in owed:
        if not debt.payer:
            told.append(_("{player} takes {points} from the table", player=debt.payee, points=debt.points))
        elif not debt.payee:
            told.append(_("{player} puts {points} on the table", player=debt.payer, points=debt.points))
        else:
            told.append(owes(debt.payer, debt.payee, debt.points))
    return all_of(told)


def _fix_json(explanation: Explanation) -> dict[str, Any]:
    return {
        "wrong": explanation.wrong,
        "text": told(explanation),
        "slips": [error.kind for error in explanation.errors],
        "owed": [
            {"from": d.payer or "the pot", "to": d.payee or "the pot", "amount": d.points} for d in explanation.owed
        ],
        "lines": [as_line(command) for command in explanation.commands],
    }
