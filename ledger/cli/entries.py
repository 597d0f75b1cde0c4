"""The commands that write to a game."""

import sys

import click
from msgspec.structs import replace

from ledger.book.games import Change
from ledger.cli import options
from ledger.cli.answers import confirm
from ledger.cli.session import Session
from ledger.cli.targets import announcing_a_new_ledger
from ledger.cli.terminal import show, show_json, tell
from ledger.cli.verbs import verb_command
from ledger.core import clock
from ledger.core.grammar import WIDE_SPACE, Words
from ledger.core.language import _, help_text
from ledger.core.refusal import Fix
from ledger.game import commands
from ledger.notation.reading import Reader
from ledger.notation.verbs import CORRECTIONS, GAME_VERBS, STARTS
from ledger.views.blocks import Offer
from ledger.views.change import cautions, change_json, read_back


def enter(
    session: Session, words: Words, as_json: bool, dry_run: bool, game: int | None = None, yes: bool = False
) -> None:
    book, session.dry_run = session.book, dry_run
    in_doubt = session.wrote_elsewhere and words.verb == "undo" and not words.args
    command = _command(session, words, game if game or in_doubt else session.game)
    corrects = isinstance(command, commands.Correction) or (isinstance(command, commands.Undo) and bool(command.target))
    seen, shown = None, False
    if corrects and not dry_run and not yes and sys.stdin.isatty():
        preview = book.enter(command, dry_run=True)
        shown = sys.stdout.isatty() and not as_json
        _confirm(preview, on_stdout=shown)
        command, seen = replace(command, game=preview.number), preview.seen

    with announcing_a_new_ledger(session):
        change = book.enter(command, seen, dry_run)
    if as_json:
        show_json(change_json(change))
    elif not shown:
        show(read_back(change))
    if notes := list(cautions(change, saved=not dry_run)):
        show(notes, err=True)
    if dry_run:
        tell(_("This was a dry run: nothing was written."))
        return
    if corrects:
        undo = commands.Undo(len(change.events), game=change.number)
        show([Offer([Fix(_("Corrected. To take it back"), undo)])], err=True)
    if isinstance(command, commands.Start) and command.remember:
        tell(_("These are now the club's rules."))
    if session.at_prompt and isinstance(command, commands.New):
        session.game = change.number
    session.wrote_elsewhere = change.number != session.game


def _command(session: Session, words: Words, game: int | None) -> commands.AnyGameCommand:
    def is_name(text: str) -> bool:
        with session.book.reading(missing_ok=True) as ledger:
            return text in ledger.roster or (text in words.args and words.verb == "new")

    def may_be_name(text: str) -> bool:
        with session.book.reading(missing_ok=True) as ledger:
            return bool(ledger.roster.fitting(text))

    for_three = words.verb == "new" and len(words.args) == 3 and not session.at_prompt
    if for_three and any(WIDE_SPACE in name and not may_be_name(name) for name in words.args):
        raise words.misspelt(_("That could be three players or four."))
    command = Reader(clock.today(), is_name, may_be_name).command(words)
    return command if isinstance(command, commands.Start) else replace(command, game=game)


def _confirm(preview: Change, on_stdout: bool) -> None:
    show(read_back(preview), err=not on_stdout)
    if not confirm(_("Make this correction?"), err=True):
        tell(_("Nothing was changed."))
        raise click.exceptions.Exit(1)


def _entry_command(name: str) -> click.Command:
    command = verb_command(name, run=enter)
    if name not in STARTS:
        options.game(command)
    if name in (*CORRECTIONS, "undo"):
        click.option("--yes", "-y", is_flag=True, help=help_text("Do not ask first."))(command)
    return options.as_json(options.dry_run(command))


COMMANDS = options.commands(*map(_entry_command, GAME_VERBS))
