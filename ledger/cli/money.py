"""Settling up."""

from ledger.book import clock
from ledger.cli import options
from ledger.cli.club import record, recording
from ledger.cli.session import Session
from ledger.cli.terminal import present, tell
from ledger.cli.verbs import verb_command
from ledger.club.evening import terms_for
from ledger.club.events import Terms
from ledger.commands.club import Settle
from ledger.language import _, gettext
from ledger.notation.club_reading import club_command
from ledger.notation.grammar import Words
from ledger.views import money as views
from ledger.views.blocks import Text


def settle(session: Session, words: Words, chat: bool, dry_run: bool, as_json: bool) -> None:
    command = club_command(words, clock.today())
    assert isinstance(command, Settle)
    keep = command != Settle(command.date) and not dry_run
    settlement = session.book.settle(command, dry_run=not keep)
    view = views.chat if chat else views.settlement
    present(as_json, lambda: view(settlement), lambda: views.settlement_json(settlement))
    if keep and command.paid:
        tell(_("These transfers are recorded as paid."))
    elif keep:
        tell(_("These terms are kept for this evening."))


def show_terms(session: Session, as_json: bool) -> None:
    with session.book.reading() as ledger:
        current = terms_for(ledger.club(Terms), None)
    said = Text(_("Evenings are settled: {terms}.", terms=views.terms_text(current)))
    present(as_json, lambda: [said], lambda: views.terms_json(current))


COMMANDS = options.commands(
    options.several(
        options.flag("--chat", gettext("Print a short form to paste into a chat.")),
        options.flag("--dry-run", gettext("Do not keep these terms or payments.")),
        options.as_json,
    )(verb_command("settle", "settle", run=settle)),
    recording("pay"),
    options.as_json(verb_command("terms", run=record, otherwise=show_terms)),
)
