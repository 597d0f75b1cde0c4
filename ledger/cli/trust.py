"""Checking a ledger, and copying it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ledger.book import verifying
from ledger.book.verifying import Verdict
from ledger.cli import options
from ledger.cli.options import command, example, option
from ledger.cli.session import Session
from ledger.cli.targets import check_target
from ledger.cli.terminal import present
from ledger.core.language import _, help_text, ngettext
from ledger.core.notation import as_line
from ledger.views.blocks import Block, Offer, Text, item, warning


@command(help_text("It prints all that is wrong and exits with 1, or exits with 0."), example("verify"))
@option("--head HASH", help_text("A head hash printed earlier, which the ledger must still hold."))
@options.as_json
def verify(session: Session, head: str | None, as_json: bool) -> None:
    verdict = verifying.verify(session.book, head)
    present(as_json, lambda: _describe(verdict, session.path), lambda: _verdict_json(verdict))
    if verdict.faults:
        raise click.exceptions.Exit(1)


@command(
    help_text("It is safe while others are writing. The copy is a ledger: open it with --db."),
    example("backup club-backup.db"),
)
@click.argument("file", type=options.FILE)
@options.several(options.force, options.as_json)
def backup(session: Session, file: Path, force: bool, as_json: bool) -> None:
    check_target(file, session.path, force)
    verdict = verifying.backup(session.book, file)
    present(as_json, lambda: _describe(verdict, file), lambda: _verdict_json(verdict))


def _describe(verdict: Verdict, path: Path) -> Iterator[Block]:
    if verdict.faults:
        count = len(verdict.faults)
        yield warning(ngettext("{path} has {count} fault:", "{path} has {count} faults:", count, path=path))
        yield from map(item, verdict.damage)
        for mistake in verdict.mistakes:
            yield item(mistake.cause)
            yield Offer(mistake.fixes)
        if verdict.damage:
            yield Text(_("Restore a backup, or `export` what can be read and import it into a new ledger."))
        return
    games = ngettext("{count} game", "{count} games", verdict.games)
    events = ngettext("{count} event", "{count} events", verdict.events)
    yield Text(_("{path} is sound: {games}, {events}.", path=path, games=games, events=events), "command")
    if verdict.anchor:
        yield Text(_("That head hash is event {event}: nothing up to it has changed.", event=verdict.anchor))
    yield Text(_("Ledger head: {head}", head=verdict.head))


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "events": verdict.events,
        "games": verdict.games,
        "head": verdict.head,
        "faults": verdict.faults,
        "anchor": verdict.anchor,
        "fixes": [as_line(fix.command) for mistake in verdict.mistakes for fix in mistake.fixes],
    }
