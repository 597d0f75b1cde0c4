"""A command as it would be typed here: at the prompt, or at the shell with this run's ledger and author."""

import click

from ledger.cli.session import Session
from ledger.core.command import Command
from ledger.core.grammar import line
from ledger.core.notation import as_shell_words


def spell(command: Command) -> str:
    context = click.get_current_context(silent=True)
    session = context.find_object(Session) if context else None
    words = as_shell_words(command)
    if session and session.dry_run and command.verb.summary:
        words.insert(words.index("--") if "--" in words else len(words), "--dry-run")
    return line([*(session.prefix if session else ["tenbou"]), *words])
