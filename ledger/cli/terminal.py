"""Blocks as text for a terminal or a pipe."""

import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import click

from ledger.cli import charts
from ledger.cli.measuring import safe, wrap
from ledger.cli.progress import BAR
from ledger.cli.session import Session
from ledger.cli.tables import table_lines
from ledger.core.command import Command
from ledger.core.language import ENGLISH, Wording, _, english, speaking
from ledger.core.refusal import Refusal
from ledger.views.blocks import Bars, Block, Lines, Offer, Table, Text

WIDEST = 80
_NARROWEST = 30
_INDENT = "  "
_STYLES: dict[str, dict[str, Any]] = {"heading": {"bold": True}, "quiet": {"dim": True}, "warning": {"fg": "yellow"}}


def show(blocks: Iterable[Block], err: bool = False) -> None:
    """Print blocks. Click takes the styles out when the output is not a terminal."""
    text = "\n".join(lines(blocks, columns(err)))  # first, as making the blocks may be the long job
    BAR.make_way(err)
    click.echo(text, err=err)


def show_json(value: object) -> None:
    """Print one line of JSON, in ASCII, so that it is the same bytes on any console."""
    import json  # here for start-up time

    BAR.make_way()
    click.echo(json.dumps(value, default=english))


def present(as_json: bool, blocks: Callable[[], Iterable[Block]], value: Callable[[], object]) -> None:
    if as_json:
        with speaking(ENGLISH):
            show_json(value())
    else:
        show(blocks())


def print_notice(message: Wording, **style: Any) -> None:
    """Print a message on standard error. Only a terminal has it wrapped, so that a script can search it."""
    BAR.clear()
    for line in str(message).split("\n"):
        text = safe(line)
        if sys.stderr.isatty():
            text = "\n".join(wrap(text, columns(err=True)))
        click.secho(text, err=True, **style)


def columns(err: bool = False) -> int:
    stream = sys.stderr if err else sys.stdout
    if not stream.isatty():
        return WIDEST
    return max(_NARROWEST, min(WIDEST, shutil.get_terminal_size().columns))


def print_refusal(refusal: Refusal) -> None:
    print_notice(_("Error: {cause}", cause=refusal.cause), fg="red")
    if refusal.advice:
        print_notice(refusal.advice)
    if refusal.fixes:
        show([Offer(refusal.fixes)], err=True)


def lines(blocks: Iterable[Block], room: int) -> Iterator[str]:
    previous: Block | None = None
    for block in blocks:
        if isinstance(block, Offer) and not block.fixes:
            continue
        if previous and _needs_blank_line(previous, block):
            yield ""
        yield from _draw(block, room)
        previous = block


def _needs_blank_line(previous: Block, block: Block) -> bool:
    """Say whether a blank line goes between two blocks."""
    if isinstance(block, Offer):
        return False
    if isinstance(block, Text):
        return block.tone == "heading" or not isinstance(previous, Text | Offer)
    if isinstance(previous, Text):
        return previous.tone not in ("heading", "caption")
    return True


def _draw(block: Block, room: int) -> Iterable[str]:
    match block:
        case Text():
            return _draw_text(block, room)
        case Table():
            return table_lines(block, room)
        case Lines():
            return charts.lines(block, room)
        case Bars():
            return charts.bars(block, room)
        case Offer():
            return _draw_offer(block, room)


def _draw_text(block: Text, room: int) -> list[str]:
    text = str(block.text)
    if block.tone == "command":
        return [safe(line) for line in text.split("\n")]
    if block.tone == "item":
        wrapped = wrap(safe(text), room - 2 * len(_INDENT))
        return [_INDENT + line for line in wrapped[:1]] + [2 * _INDENT + line for line in wrapped[1:]]
    wrapped = wrap(safe(text), room)
    if block.tone in _STYLES:
        return [click.style(line, **_STYLES[block.tone]) for line in wrapped]
    return wrapped


def _draw_offer(offer: Offer, room: int) -> Iterator[str]:
    """Draw each fix's label and commands. A command is there to be copied, so it is never wrapped."""
    for fix in offer.fixes:
        for line in str(_("{label}:", label=fix.label)).split("\n"):
            yield from _draw_text(Text(line), room)
        yield from (_INDENT + safe(_spell(command)) for command in fix.commands)


def _spell(command: Command) -> str:
    """Write a command as it would be typed here: at the prompt, or at the shell with this run's ledger and author."""
    from ledger.core import grammar, notation  # here for start-up time

    session = click.get_current_context().find_object(Session)
    words = notation.as_shell_words(command)
    if session and session.dry_run and command.verb.summary:
        words.insert(words.index("--") if "--" in words else len(words), "--dry-run")
    return grammar.line([*(session.prefix if session else ["tenbou"]), *words])
