"""Settling up."""

from collections.abc import Iterable
from typing import Any

import click

from ledger.cli import choosing, options
from ledger.cli.options import command, example, flag
from ledger.cli.session import Session
from ledger.cli.terminal import present, print_notice, show
from ledger.club.period import EARLIEST, LATEST
from ledger.core.language import _, help_text
from ledger.core.refusal import Refusal
from ledger.money import paying
from ledger.money.commands import SettleAccounts
from ledger.money.terms import terms_for
from ledger.money.treasury import Treasury
from ledger.views.blocks import Block, Text
from ledger.views.money import accounts as account_views
from ledger.views.money.amounts import terms_json
from ledger.views.receipts import read_back


@command(
    help_text("With a PLAYER, it is their statement. --chat and --paid fix the terms of the evenings that are unpaid."),
    example("accounts", "accounts aki", "accounts --season winter --paid"),
)
@click.argument("player", required=False)
@flag("--paid", help_text("Record that all these transfers were made."))
@options.several(options.chat, options.dry_run, options.dates, options.as_of, options.as_json)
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
        advice = _("Leave out --as-of or --paid.")
        raise Refusal(_("Payments are recorded against the accounts as they are now."), advice)
    with session.book.reading(as_of) as ledger:
        treasury, period, head = Treasury(ledger), choosing.period(ledger, **when), ledger.head_hash()
        name = None if player is None else paying.find_account(ledger, player)
        lines = {} if name is None else treasury.statements(ledger.club(), name)
        balances = treasury.balances(ledger.club(), period)
    notes: list[Block] = []
    if (paid or chat) and not as_of:
        first, last = (None if day in (EARLIEST, LATEST) else day for day in (period.first, period.last))
        receipt = session.book.execute(SettleAccounts(player, first, last, chat, paid), dry_run=dry_run)
        balances, head, notes = receipt.outcome.balances, receipt.head, read_back(receipt, saved=not dry_run).notes
    if name is not None:
        balances = [balance.of(name) for balance in balances]

    def blocks() -> Iterable[Block]:
        if chat:
            return account_views.chat([balance for balance in balances if balance.due], period, head)
        if name is not None:
            return account_views.statement(name, lines, period, balances)
        return account_views.accounts(balances, period, head, paying=paid)

    statement = {} if name is None else account_views.statement_json(name, lines, period)
    present(as_json, blocks, lambda: account_views.accounts_json(balances, head) | statement)
    if notes:
        show(notes, err=True)
    if dry_run:
        print_notice(_("This was a dry run: nothing was written."))


def show_listing(session: Session, as_json: bool) -> None:
    with session.book.reading(missing_ok=True) as ledger:
        current = terms_for(ledger.club(), None)
    sentence = Text(_("Evenings are settled: {terms}.", terms=current.describe()))
    present(as_json, lambda: [sentence], lambda: terms_json(current))
