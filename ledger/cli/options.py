"""Options that several commands share."""

import codecs
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from ledger.core.figures import whole
from ledger.core.language import _, help_text
from ledger.core.refusal import Refusal
from ledger.core.words import quoted

F = TypeVar("F", bound=Callable[..., Any])


class Whole(click.ParamType[int]):
    """A whole number, read and refused as in an entry."""

    name = "number"

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return whole(str(value), param.opts[0] if param else self.name, self.least, self.most)


def flag(name: str, help: str, parameter: str = "") -> Callable[[F], F]:
    return click.option(name, parameter or name.lstrip("-").replace("-", "_"), is_flag=True, help=help)


def several(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def example(*commands: str) -> str:
    """An epilog that Click does not rewrap."""
    return "\n".join(["\b", help_text("Example:"), *(f"  tenbou {command}" for command in commands)])


GAME_NUMBER = Whole(1, 999_999_999)
FILE = click.Path(path_type=Path, readable=False)

as_json = click.option("--json", "as_json", is_flag=True, help=help_text("Print JSON."))
game = click.option("--game", type=GAME_NUMBER, metavar="N", help=help_text("Which game, by its number in `games`."))
every_game = click.option("--all", "every", is_flag=True, help=help_text("Every game, oldest first."))
as_of = click.option(
    "--as-of",
    metavar="ENTRY|TIME",
    help=help_text('As it stood after an entry in `history`, or at "2025-01-05 21:30".'),
)
settings = click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help=help_text("Change one rule."))
force = click.option("--force", is_flag=True, help=help_text("Replace the file if it exists."))
dry_run = click.option("--dry-run", is_flag=True, help=help_text("Show what would happen, and write nothing."))
dates = several(
    click.option("--date", metavar="DATE", help=help_text("One evening, such as 2025-01-05 or today.")),
    click.option("--from", "first", metavar="DATE", help=help_text("From this evening on.")),
    click.option("--to", "last", metavar="DATE", help=help_text("Up to and including this evening.")),
    click.option("--season", metavar="NAME", help=help_text("A named season.")),
)
period = several(
    dates,
    click.option("--tournament", metavar="NAME", help=help_text("A tournament.")),
    click.option(
        "--round", "last_round", type=Whole(1, 999), metavar="N", help=help_text("Its rounds up to this one.")
    ),
)
chat = flag("--chat", help_text("Print a short form to paste into a chat."))


def _known_encoding(_ctx: click.Context, _param: click.Parameter, name: str) -> str:
    try:
        b"".decode(codecs.lookup(name or "utf-8").name)
    except (LookupError, ValueError):
        cause = _("There is no encoding {name}.", name=quoted(name))
        raise Refusal(cause, _("Give one such as cp932 or cp1251.")) from None
    return name


encoding = click.option(
    "--encoding",
    default="",
    metavar="NAME",
    callback=_known_encoding,
    help=help_text("Such as cp1251, for text in none of the usual ones."),
)
