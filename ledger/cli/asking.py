"""`audit --ask`: from the table's answers to one cause, and its fix."""

import click

from ledger.audit.explanation import Explanation
from ledger.audit.findings import is_open
from ledger.audit.inquiry import inquire
from ledger.audit.search import audit
from ledger.book.book import Receipt
from ledger.book.games import Change
from ledger.cli import choosing
from ledger.cli.answers import ask_yes_no_or_unknown, confirm
from ledger.cli.entering import execute_if_confirmed
from ledger.cli.session import Session
from ledger.cli.terminal import show
from ledger.core.language import _
from ledger.core.refusal import Fix
from ledger.game.commands import Undo
from ledger.views.audit import causes as views
from ledger.views.audit import findings as audit_views
from ledger.views.blocks import Offer, Text, heading
from ledger.views.change import read_back
from ledger.views.game.overview import game_heading


def ask_and_mend(session: Session, chosen: int | None) -> bool:
    """Ask until one cause is left, mend it, and say whether nothing is open. No question holds the ledger's lock."""
    with session.book.reading() as ledger:
        number = choosing.one_game(session, ledger, chosen)
        game = ledger.game(number)
    report = audit(game)
    if not report.count or not report.causes:
        show(audit_views.report(number, game, report))
        return not report.open
    show(
        [game_heading(number, game), audit_views.gaps(report.count), Text(_("Answer y, n, or ? if nobody remembers."))]
    )
    answers: dict[str, bool | None] = {}
    while (inquiry := inquire(report.explanations, answers)).question:
        show([heading(inquiry.question.text)])
        answers[inquiry.question.key] = ask_yes_no_or_unknown()
    if inquiry.found:
        return _mend(session, number, inquiry.found)
    if inquiry.left:
        fixes = [views.placed_fix(cause).in_game(number) for cause in inquiry.left[: views.WITH_FIXES]]
        show([heading(_("The answers do not settle it. These still fit:")), Offer(fixes)])
    else:
        show([heading(_("Nothing that the audit knows fits those answers. Count again, or have a referee rule."))])
    return False


def _mend(session: Session, number: int, explanation: Explanation) -> bool:
    def ask(preview: Receipt[Change]) -> bool:
        click.echo()
        show([*views.established(explanation), *read_back(preview.outcome)])
        handed_over = _("Has that been handed over, and is it to be recorded?")
        return confirm(handed_over if explanation.owed else _("Make this correction?"))

    after = execute_if_confirmed(session, views.fix(explanation).in_game(number).commands, ask).outcome.after
    session.wrote_elsewhere = number != session.game
    if is_open(after):
        show(audit_views.report(number, after, audit(after)))
    else:
        show([Text(_("That is recorded. Nothing is open."))])
    show([Offer([Fix(_("To take it back"), Undo(len(after.history), game=number))])], err=True)
    return not is_open(after)
