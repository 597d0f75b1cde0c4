"""What may be behind a count that does not agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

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


def causes(game_number: int, audit: Audit, asking: bool) -> Iterator[Block]:
    yield Text(_("What would give exactly this gap, likeliest first:"))
    sharing = Counter(cause.rank for cause in audit.causes)
    for index, cause in enumerate(audit.causes[:SHOWN]):
        rank = f"{cause.rank}=" if sharing[cause.rank] > 1 else f"{cause.rank}."
        yield heading(_("{rank} {where}: {wrong}.", rank=rank, where=_where(cause), wrong=_WRONG[cause.wrong]))
        for explanation in _likeliest(cause):
            if index < WITH_FIXES:
                yield Offer([fix(explanation).in_game(game_number)])
            else:
                yield item(_("{explanation}.", explanation=_describe(explanation, "; ")))
    if more := audit.more + len(audit.causes[SHOWN:]):
        yield quiet(ngettext("{count} more cause fits.", "{count} more causes fit.", more))
    if asking and len(audit.explanations) > 1 and (question := inquire(audit.explanations, {}).question):
        yield heading(_("Ask the table: {question}", question=question.text))


def fix(explanation: Explanation) -> Fix:
    return Fix.of(_describe(explanation), explanation.commands)


def placed_fix(explanation: Explanation) -> Fix:
    """Return a fix that names its hand, for where no heading does. Each error of a pair names its own."""
    if len(explanation.errors) > 1:
        return fix(explanation)
    label = _("{where}: {what}", where=explanation.errors[0].where, what=_describe(explanation))
    return Fix.of(label, explanation.commands)


def _describe(explanation: Explanation, between: str = "\n") -> Message:
    """Say `If ..., then ...`, since only the table knows whether it is so. Each error of a pair has its own line."""
    if len(explanation.errors) == 1:
        return _supposing(explanation.errors[0])
    lines = [_("{where}: {what}", where=error.where, what=_supposing(error)) for error in explanation.errors]
    return joined(between, lines)


def established(explanation: Explanation) -> Iterator[Block]:
    """Show an explanation that the table has borne out."""
    for error in explanation.errors:
        yield heading(_("{where}: {what}.", where=error.where, what=error.text))
        if error.owed:
            yield Text(_("{debts}.", debts=_debts(error.owed)))
        else:
            yield Text(_("The sticks are right, and nobody owes anything."))


def cause_json(cause: Cause) -> dict[str, Any]:
    texts = [_("{explanation}.", explanation=_describe(explanation, "; ")) for explanation in _likeliest(cause)]
    return {
        "hands": cause.hands,
        "text": joined(" ", [_("{where}: {wrong}.", where=_where(cause), wrong=_WRONG[cause.wrong]), *texts]),
        "rank": cause.rank,
        "wrong": cause.wrong,
        "slips": [error.kind for error in cause.explanations[0].errors],
        "fixes": [_fix_json(explanation) for explanation in cause.explanations],
    }


def _likeliest(cause: Cause) -> list[Explanation]:
    """Return the likeliest few, among them one for the log and one for the sticks if there are both."""
    first_of_each = {explanation.wrong: explanation for explanation in reversed(cause.explanations)}
    shown = [*cause.explanations[:_PER_CAUSE], *first_of_each.values()]
    return [explanation for explanation in cause.explanations if explanation in shown]


def _where(cause: Cause) -> Message:
    return all_of(dict.fromkeys(error.where for error in cause.explanations[0].errors))


def _supposing(error: Error) -> Message:
    if error.owed:
        return _("If {what}, {debts}", what=error.text, debts=_debts(error.owed))
    return _("If {what}, nobody owes anything", what=error.text)


def _debts(owed: Sequence[Payment]) -> Message:
    parts = []
    for debt in owed:
        if not debt.payer:
            parts.append(_("{player} takes {points} from the table", player=debt.payee, points=debt.points))
        elif not debt.payee:
            parts.append(_("{player} puts {points} on the table", player=debt.payer, points=debt.points))
        else:
            parts.append(owes(debt.payer, debt.payee, debt.points))
    return all_of(parts)


def _fix_json(explanation: Explanation) -> dict[str, Any]:
    return {
        "wrong": explanation.wrong,
        "text": _describe(explanation),
        "slips": [error.kind for error in explanation.errors],
        "owed": [
            {"from": debt.payer or "the pot", "to": debt.payee or "the pot", "amount": debt.points}
            for debt in explanation.owed
        ],
        "lines": [as_line(command) for command in explanation.commands],
    }
