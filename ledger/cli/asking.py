"""`audit --ask`: from the table's answers to one cause, and its fix."""

import click

from ledger.audit.auditing import audit
from ledger.audit.explanation import Explanation
from ledger.audit.inquiry import inquire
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
from ledger.game.replay import Game
from ledger.views.audit import causes as views
from ledger.views.audit import findings as audit_views
from ledger.views.blocks import Offer, Text, heading
from ledger.views.change import read_back
from ledger.views.game.overview import game_heading


def ask_and_mend(session: Session, chosen: int | None) -> bool:
    """Ask until one cause is left and mend it, case by case. Say whether nothing is open. No question holds a lock."""
    with session.book.reading() as ledger:
        number = choosing.one_game(session, ledger, chosen)
        game = ledger.game(number)
    report, entries = audit(game), len(game.history)
    while report.explanations:
        show(
            [
                game_heading(number, game),
                *audit_views.first_case(report),
                Text(_("Answer y, n, or ? if nobody remembers.")),
            ]
        )
        if not (explanation := _established(number, report.explanations)):
            return False
        game = _mend(session, number, explanation)
        report = audit(game)
        show([Text(_("That is recorded.") if report.open else _("That is recorded. Nothing is open."))])
        show([Offer([Fix(_("To take it back"), Undo(len(game.history), game=number))])], err=True)
    if report.open or len(game.history) == entries:
        show(audit_views.report(number, game, report))
    return not report.open


def _established(number: int, explanations: list[Explanation]) -> Explanation | None:
    answers: dict[str, bool | None] = {}
    while (inquiry := inquire(explanations, answers)).question:
        show([heading(inquiry.question.text)])
        answers[inquiry.question.key] = ask_yes_no_or_unknown()
    if inquiry.left and not inquiry.found:
        show([heading(_("The answers do not settle it. These still fit:")), *views.still_fitting(number, inquiry.left)])
    elif not inquiry.found:
        show([heading(_("Nothing that the audit knows fits those answers. Count again, or have a referee rule."))])
    return inquiry.found


def _mend(session: Session, number: int, explanation: Explanation) -> Game:
    def ask(preview: Receipt[Change]) -> bool:
        click.echo()
        show([*views.established(explanation), *read_back(preview.outcome)])
        handed_over = _("Has that been handed over, and is it to be recorded?")
        return confirm(handed_over if explanation.hands_over else _("Make this correction?"))

    after: Game = execute_if_confirmed(session, views.fix(explanation).in_game(number).commands, ask).outcome.after
    session.wrote_elsewhere = number != session.game
    return after
