"""Help in the reader's language. Commands hold it in English, and each paragraph is looked up as it is written out."""

from collections.abc import Iterable

import click

from ledger.cli.measuring import width, wrap
from ledger.core.language import gettext

_UNWRAPPED = "\b\n"  # Click's mark on a paragraph whose lines stay as they are


class Formatter(click.HelpFormatter):
    """Click wraps at spaces and counts characters, which does not do for Japanese."""

    def write_heading(self, heading: str) -> None:
        super().write_heading(gettext(heading))

    def write_text(self, text: str) -> None:
        paragraphs = []
        for paragraph in filter(None, text.split("\n\n")):
            if paragraph.startswith(_UNWRAPPED):
                title, *lines = paragraph.removeprefix(_UNWRAPPED).split("\n")
                paragraphs.append(_UNWRAPPED + "\n".join([gettext(title), *lines]))
            else:
                paragraphs.append(_translate(paragraph, self.width - self.current_indent))
        super().write_text("\n\n".join(paragraphs))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = list(rows)
        room = self.width - min(max(width(term) for term, _text in rows), col_max) - col_spacing - self.current_indent
        super().write_dl([(term, _translate(text, room)) for term, text in rows], col_max, col_spacing)


class Context(click.Context):
    formatter_class = Formatter


def translate_help(command: click.Command) -> None:
    """Have a command's help translated. Its line in a list is its first paragraph, uncut, to be looked up."""
    command.context_class, command.short_help = Context, (command.help or "").partition("\n\n")[0]
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            translate_help(subcommand)


def _translate(text: str, room: int) -> str:
    text = text and gettext(text)
    return text if text.isascii() else _UNWRAPPED + "\n".join(wrap(text, room))
