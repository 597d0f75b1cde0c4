"""Settling up."""

from collections.abc import Iterable
from typing import Any

import click

from ledger.cli import choosing, options
from ledger.cli.club import record, recording
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present, tell
from ledger.cli.verbs import verb_command
from ledger.club.commands import Settle, SettleAccounts
from ledger.club.events import ClubEvent, Paid, TermsChange
from ledger.club.period import EARLIEST, LATEST
from ledger.core import clock
from ledger.core.grammar import Words
from ledger.core.language import _, help_text, ngettext
from ledger.core.refusal import Refusal
from ledger.money import paying
from ledger.money.terms import terms_for
from ledger.money.treasury import Treasury
from ledger.notation.club_reading import club_command
from ledger.views.blocks import Block, Text
from ledger.views.money import accounts as account_views
from ledger.views.money import settlement as views
from ledger.views.money.amounts import terms_json, terms_text

_dry_run = options.flag("--dry-run", help_text("Only look: keep no terms and record no payment."))


def settle(session: Session, words: Words, chat: bool, dry_run: bool, as_json: bool) -> None:
    command = club_command(words, clock.today())
    assert isinstance(command, Settle)
    done = session.book.settle(command, dry_run)
    view = views.chat if chat else views.settlement
    present(as_json, lambda: view(done.settlement), lambda: views.settlement_json(done.settlement))
    for change in views.replaced(done):
        tell(change, fg="yellow")
    if dry_run:
        return
    if any(isinstance(event, TermsChange) for event in done.events):
        tell(_("These terms are kept for this evening."))
    _tell_of_payments(done.events)


@click.command(
    help=help_text(
        "With a PLAYER, it is their statement. --chat and --paid fix the terms of the evenings that are unpaid."
    ),
    epilog=example("accounts", "accounts aki", "accounts --season winter --paid"),
)
@click.argument("player", required=False)
@options.flag("--paid", help_text("Record that all these transfers were made."))
@options.several(options.chat, _dry_run, options.dates, options.as_of, options.as_json, pass_session)
def accounts(
    session: Session,
    player: str | None,
    paid: bool,
    chat: bool,
    dry_run: bool,
    as_of: str | None,
    as_json: bool,
    **when: Any,
) -> None:
    if as_of and paid:
        raise Refusal(
            _("Payments are recorded against the accounts as they are now."), _("Leave out --as-of or --paid.")
        )
    with session.book.reading(as_of) as ledger:
        treasury, period, head = Treasury(ledger), choosing.period(ledger, **when), ledger.head_hash()
        name = None if player is None else paying.account(ledger, player)
        lines = {} if name is None else treasury.statements(ledger.club(), name)
        balances = treasury.balances(ledger.club(), period)
    events: list[ClubEvent] = []
    if (paid or chat) and not dry_run and not as_of:
        first, last = (None if day in (EARLIEST, LATEST) else day for day in (period.first, period.last))
        done = session.book.settle_accounts(SettleAccounts(first, last, player, paid))
        balances, head, events = done.balances, done.head, done.events
    if name is not None:
        balances = [one.of(name) for one in balances]

    def blocks() -> Iterable[Block]:
        if chat:
            return account_views.chat([one for one in balances if one.due], period, head)
        if name is not None:
            return account_views.statement(name, lines, period, balances)
        return account_views.accounts(balances, period, head, paying=paid)

    statement = {} if name is None else account_views.statement_json(name, lines, period)
    present(as_json, blocks, lambda: account_views.accounts_json(balances, head) | statement)
    _tell_of_payments(events)


def show_terms(session: Session, as_json: bool) -> None:
    with session.book.reading(missing_ok=True) as ledger:
        current = terms_for(ledger.club(TermsChange), None)
    said = Text(_("Evenings are settled: {terms}.", terms=terms_text(current)))
    present(as_json, lambda: [said], lambda: terms_json(current))


def _tell_of_payments(events: list[ClubEvent]) -> None:
    if count := sum(isinstance(event, Paid) for event in events):
        tell(ngettext("This transfer is recorded as paid.", "These {count} transfers are recorded as paid.", count))


COMMANDS = options.commands(
    options.several(options.chat, _dry_run, options.as_json)(verb_command("settle", "settle", run=settle)),
    accounts,
    recording("pay"),
    options.as_json(verb_command("terms", run=record, otherwise=show_terms)),
)
