"""`audit --ask`: from the table's answers to one cause, and its fix."""

import click

from ledger.audit.explanation import Explanation, Question
from ledger.audit.findings import is_open
from ledger.audit.inquiry import inquire
from ledger.audit.search import audit
from ledger.cli import choosing
from ledger.cli.answers import confirm, yes_no_or_unknown
from ledger.cli.session import Session
from ledger.cli.terminal import show, tell
from ledger.core.language import _
from ledger.views.audit import causes as views
from ledger.views.audit import findings as audit_views
from ledger.views.blocks import Offer, Text, heading
from ledger.views.change import read_back
from ledger.views.game.overview import game_heading


def lead_to_a_cause(session: Session, chosen: int | None) -> bool:
    """Whether nothing is open afterwards. No question is asked while the ledger is locked."""
    with session.book.reading() as ledger:
        number = choosing.one_game(session, ledger, chosen)
        game = ledger.game(number)
    found = audit(game)
    if not found.count or not found.causes:
        show(audit_views.report(number, game, found))
        return not found.open
    show([game_heading(number, game), audit_views.gaps(found.count), Text(_("Answer y, n, or ? if nobody remembers."))])
    answers: dict[str, bool | None] = {}
    while (inquiry := inquire(found.explanations, answers)).question:
        answers[inquiry.question.key] = _answer(inquiry.question)
    if inquiry.found:
        return _mend(session, number, len(game.history), inquiry.found)
    if inquiry.left:
        fixes = [views.placed_fix(one).in_game(number) for one in inquiry.left[: views.WITH_FIXES]]
        show([heading(_("The answers do not settle it. These still fit:")), Offer(fixes)])
    else:
        show([heading(_("Nothing that the audit knows fits those answers. Count again, or have a referee rule."))])
    return False


def _answer(question: Question) -> bool | None:
    show([heading(question.text)])
    return yes_no_or_unknown()


def _mend(session: Session, number: int, seen: int, explanation: Explanation) -> bool:
    preview = session.book.enter_all(number, explanation.commands, seen, dry_run=True)
    click.echo()
    show([*views.established(explanation), *read_back(preview)])
    question = (
        _("Has that been handed over, and is it to be recorded?") if explanation.owed else _("Make this correction?")
    )
    if not confirm(question):
        tell(_("Nothing was changed."))
        return False
    after = session.book.enter_all(number, explanation.commands, seen).after
    session.wrote_elsewhere = number != session.game
    if is_open(after):
        show(audit_views.report(number, after, audit(after)))
    else:
        show([Text(_("That is recorded. Nothing is open."))])
    return not is_open(after)
