"""Running any command that writes: read its words, ask if it is a correction, carry it out, and read it back."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from ledger.book.book import LookAgain, Receipt
from ledger.book.games import Change
from ledger.cli.answers import confirm
from ledger.cli.catalogue import LISTINGS
from ledger.cli.session import Session
from ledger.cli.targets import announcing_a_new_ledger
from ledger.cli.terminal import present, print_notice, show
from ledger.core import clock
from ledger.core.command import Command
from ledger.core.grammar import WIDE_SPACE
from ledger.core.language import _
from ledger.core.notation import misspelt, read_command
from ledger.core.refusal import Fix, Refusal
from ledger.core.spelling import Reader, Words
from ledger.game import commands
from ledger.tournament.commands import TakesEntrants
from ledger.views.blocks import Offer, quiet
from ledger.views.receipts import read_back


def enter(
    session: Session,
    words: Words,
    as_json: bool,
    dry_run: bool,
    game: int | None = None,
    yes: bool = False,
    chat: bool = False,
    players: Path | None = None,
    encoding: str = "",
) -> None:
    if (words.args or not words.options) and (module := LISTINGS.get((words.verb, len(words.args)))):
        import_module(f"ledger.cli.{module}").show_listing(session, *words.args, as_json=as_json)
        return
    session.dry_run, command = dry_run, _read(session, words, game)
    if isinstance(command, TakesEntrants):
        command = _with_entry_list(command, players, encoding)
    corrects = isinstance(command, commands.Correction) or (isinstance(command, commands.Undo) and bool(command.target))
    asks = corrects and not dry_run and not yes and sys.stdin.isatty()
    previewed = asks and sys.stdout.isatty() and not as_json
    with announcing_a_new_ledger(session):
        if asks:
            receipt = execute_if_confirmed(session, [command], lambda preview: _ask(preview, previewed))
        else:
            receipt = session.book.execute(command, dry_run=dry_run)
    views = read_back(receipt, saved=not dry_run)
    if chat:
        # Here for start-up time.
        from ledger.views.money.amounts import head_line
        from ledger.views.money.settlement import chat as chat_message

        notes = [*views.notes, quiet(head_line(receipt.head))]
        views = replace(views, blocks=lambda: chat_message(receipt.outcome.settlement), notes=notes)
    if not previewed:
        present(as_json, views.blocks, views.json)
    if views.notes:
        show(views.notes, err=True)
    if dry_run:
        print_notice(_("This was a dry run: nothing was written."))
        return
    number = receipt.outcome.number if isinstance(receipt.outcome, Change) else 0
    if corrects:
        undo = commands.Undo(len(receipt.outcome.events), game=number)
        show([Offer([Fix(_("Corrected. To take it back"), undo)])], err=True)
    if isinstance(command, commands.Start) and command.remember:
        print_notice(_("These are now the club's rules."))
    if session.at_prompt and isinstance(command, commands.New):
        session.game = number
    if receipt.has_records:
        session.wrote_elsewhere = number != session.game


def execute_if_confirmed(
    session: Session, given: Sequence[Command], ask: Callable[[Receipt[Change]], bool]
) -> Receipt[Any]:
    """Show a preview of commands for one game, and save just that or exit. If it no longer holds, ask again."""
    while ask(preview := session.book.execute(*given, dry_run=True)):
        change = preview.outcome
        given = [replace(change.before.pinned(command), game=change.number) for command in given]
        try:
            return session.book.execute(*given, confirmed=preview.fingerprint)
        except LookAgain as refusal:
            print_notice(refusal.message, fg="yellow")
    print_notice(_("Nothing was changed."))
    raise click.exceptions.Exit(1)


def _ask(preview: Receipt[Change], on_stdout: bool) -> bool:
    show(read_back(preview, saved=False).blocks(), err=not on_stdout)
    return confirm(_("Make this correction?"), err=True)


def _read(session: Session, words: Words, game: int | None) -> Command:
    def is_name(text: str) -> bool:
        with session.book.reading(missing_ok=True) as ledger:
            return text in ledger.roster or (text in words.args and words.verb == "new")

    def may_be_name(text: str) -> bool:
        with session.book.reading(missing_ok=True) as ledger:
            return bool(ledger.roster.fitting(text))

    lacks_a_seat = words.verb == "new" and len(words.args) < 4 and not session.at_prompt
    if lacks_a_seat and any(WIDE_SPACE in name and not may_be_name(name) for name in words.args):
        too_few = _("That is too few words for `{verb}`.", verb=words.verb)
        raise misspelt(words, _("That could be three players or four.") if len(words.args) == 3 else too_few)
    command = read_command(words, Reader(clock.today(), is_name, may_be_name))
    if not isinstance(command, commands.InGame):
        return command
    in_doubt = session.wrote_elsewhere and isinstance(command, commands.Undo) and not command.target
    return replace(command, game=game if game or in_doubt else session.game)


def _with_entry_list(command: TakesEntrants, file: Path | None, encoding: str) -> TakesEntrants:
    for name in command.players:
        if name.lower().endswith((".csv", ".tsv", ".xlsx", ".txt")):
            raise Refusal(_("{file} looks like a file, not a player.", file=name), _("Give it with --players."))
    if not file:
        return command
    from ledger.files.entry_list import read_entry_list  # here for start-up time

    return replace(command, entrants=tuple(read_entry_list(file, encoding)))
