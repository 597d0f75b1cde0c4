"""A command for each entry, made from the grammar that scoresheets use."""

import sys
from functools import partial
from typing import Any

import click

from ledger.cli import options
from ledger.cli.completion import complete_entry
from ledger.cli.session import Session
from ledger.cli.terminal import show, show_json, tell
from ledger.entry.grammar import Order
from ledger.entry.verbs import CORRECTIONS, STARTS, VERBS, Verb


def enter(name: str, words: tuple[str, ...], as_json: bool, dry_run: bool, **given: Any) -> None:
    session: Session = click.get_current_context().obj
    book = session.book

    from ledger.views.change import change_json, lookalikes, read_back

    typed = {option.name: given[option.name.replace("-", "_")] for option in VERBS[name].options}
    order = Order(name, words, {key: [""] if values is True else values for key, values in typed.items() if values})
    game, seen, shown = given.get("game") or session.game, None, False
    corrects = name in CORRECTIONS or (name == "undo" and bool(words))
    if corrects and not dry_run and not given["yes"] and sys.stdin.isatty():
        preview = book.enter(order, game, dry_run=True)
        show(read_back(preview), err=not sys.stdout.isatty() or as_json)
        if not click.confirm("Make this correction?", err=True):
            tell("Nothing was changed.")
            raise click.exceptions.Exit(1)
        game, seen, shown = preview.number, preview.seen, sys.stdout.isatty()

    existed = book.exists()
    change = book.enter(order, game, seen, dry_run, given.get("remember", False))
    if as_json:
        show_json(change_json(change))
    elif not shown:
        show(read_back(change))
    for note in lookalikes(change):
        tell(note.text, fg="yellow")
    if dry_run:
        tell("This was a dry run: nothing was written.")
        return
    if not existed:
        tell(f"Started a new ledger at {book.path}")
    if corrects:
        tell(f"Corrected. To take it back: tenbou undo {len(change.events)} --game {change.number}")
    if given.get("remember"):
        tell("These are now the club's rules.")
    if session.at_prompt and name == "new":
        session.game = change.number


def _command(name: str, verb: Verb) -> click.Command:
    params: list[click.Parameter] = [
        click.Argument(["words"], nargs=-1, metavar=verb.usage, shell_complete=partial(complete_entry, name, ""))
    ]
    for option in verb.options:
        taking: dict[str, Any] = {"multiple": True, "metavar": option.takes} if option.takes else {"is_flag": True}
        complete = partial(complete_entry, name, option.name)
        params.append(
            click.Option(
                [f"--{option.name}"], help=option.help, hidden=option.name == "id", shell_complete=complete, **taking
            )
        )
    command = click.Command(
        name, callback=partial(enter, name), params=params, help=verb.more, epilog=options.example(verb.example)
    )
    if name in STARTS:
        click.option("--remember", is_flag=True, help="Make these rules the club's, for games that name none.")(command)
    else:
        options.game(command)
    if name in (*CORRECTIONS, "undo"):
        click.option("--yes", "-y", is_flag=True, help="Do not ask first.")(command)
    click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")(command)
    return options.as_json(command)


COMMANDS = options.commands(*(_command(name, verb) for name, verb in VERBS.items()))
