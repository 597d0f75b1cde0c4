"""The accounts, and the club's terms."""

from collections.abc import Iterator
from typing import Any

import click
from msgspec.structs import replace

from ledger.cli import choosing, options
from ledger.cli.options import command, example, flag, option
from ledger.cli.session import Session
from ledger.cli.terminal import present, print_notice, show
from ledger.club.period import LATEST, Period
from ledger.core.clock import read_day
from ledger.core.language import _, help_text
from ledger.core.refusal import Refusal
from ledger.core.words import fold
from ledger.money.amounts import CLUB_ACCOUNT
from ledger.money.commands import SettleAccounts
from ledger.money.paying import KITTY_NAMES, find_account
from ledger.money.statement import statements
from ledger.money.terms import club_terms
from ledger.money.treasury import Treasury, balances_in
from ledger.views.blocks import Block, Text, quiet
from ledger.views.money import accounts as views
from ledger.views.money import statement as statement_views
from ledger.views.money.amounts import head_line, terms_json


@command(
    help_text(
        "With a PLAYER, it is their statement; `club` or `kitty` adds the club's income and spending. "
        "--chat and --paid settle the evenings that are unpaid."
    ),
    example("accounts", "accounts aki", "accounts --on 2025-12-31", "accounts --season winter --paid"),
)
@click.argument("player", required=False)
@flag("--paid", help_text("Record that all these transfers were made."))
@option("--on DATE", help_text("The balances at the end of that day, such as the year's last."))
@options.several(options.chat, options.dry_run, options.dates, options.as_of, options.as_json)
def accounts(
    session: Session,
    player: str | None,
    paid: bool,
    on: str | None,
    chat: bool,
    dry_run: bool,
    as_of: str | None,
    as_json: bool,
    **when: Any,
) -> None:
    if as_of and paid:
        advice = _("Leave out --as-of or --paid.")
        raise Refusal(_("Payments are recorded against the accounts as they are now."), advice)
    if on and (paid or chat or any(when.values())):
        advice = _("Leave out --paid, --chat and any period. A payment's day is given with `pay --on`.")
        raise Refusal(_("--on shows all the accounts as they stood on a day."), advice)
    until = read_day(on) if on else LATEST
    with session.book.reading(as_of) as ledger:
        treasury, period, club = Treasury(ledger, until), choosing.period(ledger, **when), ledger.club()
        by_unit, head = treasury.accounts(club), ledger.head_hash()
        name = None if player is None else find_account(ledger, player)
        lines = {} if name is None else statements(name, by_unit, ledger, club, until)
        balances = balances_in(by_unit, period)
        notes = list(views.questions(treasury.questions(club, Period())))
    if (paid or chat) and not as_of:
        from ledger.views.receipts import read_back  # here for start-up time

        receipt = session.book.execute(SettleAccounts(player, **period.limits, chat=chat, paid=paid), dry_run=dry_run)
        balances, head = receipt.outcome.balances, receipt.head
        notes += read_back(receipt, saved=not dry_run).notes
    if name is not None:
        balances = [balance.of(name) for balance in balances]
    if on:
        balances = [replace(balance, due=replace(balance.due, transfers=[])) for balance in balances]

    def blocks() -> Iterator[Block]:
        if chat:
            yield from views.chat(balances, period)
        elif name is not None:
            if name == CLUB_ACCOUNT and fold(player or "") in KITTY_NAMES:
                yield from statement_views.cash_book(by_unit, period)
            else:
                yield from statement_views.statement(name, lines, period, balances)
            if name == CLUB_ACCOUNT:
                yield from statement_views.income_and_spending(by_unit, period)
        else:
            yield from views.as_they_stood(balances, until) if on else views.accounts(balances, period, paying=paid)
            yield quiet(head_line(head))

    def as_a_value() -> dict[str, Any]:
        statement = {} if name is None else statement_views.statement_json(name, lines, period)
        income = statement_views.income_json(by_unit, period) if name == CLUB_ACCOUNT else {}
        return views.accounts_json(balances, head) | statement | income

    present(as_json, blocks, as_a_value)
    if chat and not as_json:
        notes.append(quiet(head_line(head)))
    if notes:
        show(notes, err=True)
    if dry_run:
        print_notice(_("This was a dry run: nothing was written."))


def show_listing(session: Session, as_json: bool) -> None:
    with session.book.reading(missing_ok=True) as ledger:
        current = club_terms(ledger.club())
    sentences = [Text(_("Evenings are settled: {terms}.", terms=current.describe()))]
    if current.public:
        sentences.append(Text(_("Watchers see everyone's money.")))
    present(as_json, lambda: sentences, lambda: terms_json(current))
