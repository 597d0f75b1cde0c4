"""Checking a ledger, and copying it."""

from pathlib import Path

import click
from msgspec.structs import asdict

from ledger.book import verifying
from ledger.cli import options
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present
from ledger.views.blocks import Block, Text, item, warning
from ledger.words import counted


@click.command(epilog=example("verify"))
@click.option("--head", metavar="HASH", help="A head hash printed earlier, which the ledger must still hold.")
@options.several(options.as_json, pass_session)
def verify(session: Session, head: str | None, as_json: bool) -> None:
    """It prints all that is wrong and exits with 1, or exits with 0."""
    verdict = verifying.verify(session.book, head)
    present(as_json, lambda: _said(verdict, session.path), lambda: asdict(verdict))
    if verdict.faults:
        raise click.exceptions.Exit(1)


@click.command(epilog=example("backup club-backup.db"))
@click.argument("file", type=options.FILE)
@options.several(options.force, options.as_json, pass_session)
def backup(session: Session, file: Path, force: bool, as_json: bool) -> None:
    """It is safe while others are writing. The copy is a ledger: open it with --db."""
    options.check_target(file, session.path, force)
    verdict = verifying.backup(session.book, file)
    present(as_json, lambda: _said(verdict, file), lambda: asdict(verdict))


def _said(verdict: verifying.Verdict, path: Path) -> list[Block]:
    if verdict.faults:
        advice = "Restore a backup, or `export` what can be read and import it into a new ledger."
        return [
            warning(f"{path} has {counted(len(verdict.faults), 'fault')}:"),
            *map(item, verdict.faults),
            Text(advice),
        ]
    anchor = [Text(f"That head hash is event {verdict.anchor}: nothing up to it has changed.")] * bool(verdict.anchor)
    sound = f"{path} is sound: {counted(verdict.games, 'game')}, {counted(verdict.events, 'event')}."
    return [Text(sound, "command"), *anchor, Text(f"Ledger head: {verdict.head}")]


COMMANDS = options.commands(verify, backup)
