"""What may be behind a count that does not agree, or a row that no hand gives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ledger.audit.auditing import Case
from ledger.audit.explanation import Cause, Error, Explanation
from ledger.audit.findings import owes
from ledger.audit.inquiry import inquire
from ledger.core.figures import signed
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


def causes(game_number: int, case: Case, asking: bool) -> Iterator[Block]:
    """Spell out each cause, so that it reads the same where no commands or buttons are shown."""
    sharing = Counter(cause.rank for cause in case.causes)
    for index, cause in enumerate(case.causes[:SHOWN]):
        rank = f"{cause.rank}=" if sharing[cause.rank] > 1 else f"{cause.rank}."
        if case.stretch:
            yield heading(_("{rank} {where}: {wrong}.", rank=rank, where=_where(cause), wrong=_WRONG[cause.wrong]))
        for explanation in _likeliest(cause):
            if index < WITH_FIXES:
                yield from _offered(game_number, explanation)
            else:
                yield item(_describe(explanation))
    if more := case.more + len(case.causes[SHOWN:]):
        yield quiet(ngettext("{count} more cause fits.", "{count} more causes fit.", more))
    if asking and len(case.explanations) > 1 and (question := inquire(case.explanations, {}).question):
        yield heading(_("Ask the table: {question}", question=question.text))


def _offered(game_number: int, explanation: Explanation, placed: bool = False) -> Iterator[Block]:
    """Show an explanation with its fix. One that is `placed` names its hand, for where no heading does."""
    yield Text(_describe(explanation, placed))
    yield Offer([fix(explanation).in_game(game_number)])


def still_fitting(game_number: int, explanations: Sequence[Explanation]) -> Iterator[Block]:
    for explanation in explanations[:WITH_FIXES]:
        yield from _offered(game_number, explanation, placed=True)


def fix(explanation: Explanation) -> Fix:
    label = _("Once it is handed over, record it") if explanation.hands_over else _("Make this correction")
    return Fix.of(label, explanation.commands)


def _describe(explanation: Explanation, placed: bool = False) -> Message:
    """Say what perhaps happened, and what then follows. Each error of a pair names its hand."""
    sentences = []
    for error in explanation.errors:
        happened = _("Perhaps {what}.", what=error.text)
        if placed or len(explanation.errors) > 1:
            happened = _("{where}: perhaps {what}.", where=error.where, what=error.text)
        sentences.append(happened)
    return joined(" ", [*sentences, _("Then {what}.", what=_follows(explanation.errors))])


def established(explanation: Explanation) -> Iterator[Block]:
    """Show an explanation that the table has borne out."""
    for error in explanation.errors:
        yield heading(_("{where}: {what}.", where=error.where, what=error.text))
    yield Text(so(explanation))


def what(explanation: Explanation) -> Message:
    return joined(" ", (_("{where}: {what}.", where=error.where, what=error.text) for error in explanation.errors))


def so(explanation: Explanation) -> Message:
    return _("So {what}.", what=_follows(explanation.errors))


def cause_json(cause: Cause) -> dict[str, Any]:
    texts = map(_describe, _likeliest(cause))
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


def _follows(errors: Sequence[Error]) -> Message:
    sums: Counter[tuple[str, str]] = Counter()
    for debt in (debt for error in errors for debt in error.owed):
        sums[debt.payer, debt.payee] += debt.points
    owed = [Payment(*sides, points) for sides, points in sums.items()]
    parts = [_debts(owed) if owed else _("nobody owes anything")]
    if shift := errors[0].shift:
        changes = all_of(f"{player} {signed(points)}" for player, points in shift)
        parts.insert(0, _("the last scores change ({changes})", changes=changes))
    if should := errors[0].should:
        parts.insert(0, _("the row should read {scores}", scores=joined(" / ", map(str, should))))
    return _("{first}, and {last}", first=joined(", ", parts[:-1]), last=parts[-1]) if parts[1:] else parts[0]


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
        "row": explanation.errors[0].should or None,
        "lines": [as_line(command) for command in explanation.commands],
    }
