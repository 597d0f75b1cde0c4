"""Short ways to declare a command and its options, and the options that several commands share."""

import codecs
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from ledger.cli.session import pass_session
from ledger.core.figures import whole
from ledger.core.language import _, help_text
from ledger.core.refusal import Refusal
from ledger.core.words import quoted

F = TypeVar("F", bound=Callable[..., Any])
Settings = tuple[str, ...]  # the values of --set


class Whole(click.ParamType[int]):
    """A whole number, read and refused as in an entry."""

    name = "number"

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return whole(str(value), param.opts[0] if param else self.name, self.least, self.most)


def command(help: str, epilog: str, name: str | None = None) -> Callable[[Callable[..., None]], click.Command]:
    """Declare a command whose function takes the session first."""
    return lambda function: click.command(name, help=help, epilog=epilog)(pass_session(function))


def option(usage: str, help: str, *names: str, **settings: Any) -> Callable[[F], F]:
    """Declare an option from its usage, such as "--from DATE". `names` are aliases, or its parameter's name."""
    name, _space, metavar = usage.partition(" ")
    return click.option(name, *names, metavar=metavar or None, help=help, **settings)


def flag(name: str, help: str, *names: str) -> Callable[[F], F]:
    return option(name, help, *names, is_flag=True)


def several(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for decorate in reversed(options):
            function = decorate(function)
        return function

    return apply


def example(*lines: str) -> str:
    """Return an epilog that Click does not rewrap."""
    return "\n".join(["\b", help_text("Example:"), *(f"  tenbou {line}" for line in lines)])


GAME_NUMBER = Whole(1, 999_999_999)
FILE = click.Path(path_type=Path, readable=False)

as_json = flag("--json", help_text("Print JSON."), "as_json")
game = option("--game N", help_text("Which game, by its number in `games`."), type=GAME_NUMBER)
every_game = flag("--all", help_text("Every game, oldest first."), "every")
as_of = option("--as-of ENTRY|TIME", help_text('As it stood after an entry in `history`, or at "2025-01-05 21:30".'))
settings = option("--set KEY=VALUE", help_text("Change one rule."), "settings", multiple=True)
force = flag("--force", help_text("Replace the file if it exists."))
dry_run = flag("--dry-run", help_text("Show what would happen, and write nothing."))
dates = several(
    option("--date DATE", help_text("One evening, such as 2025-01-05 or today.")),
    option("--from DATE", help_text("From this evening on."), "first"),
    option("--to DATE", help_text("Up to and including this evening."), "last"),
    option("--season NAME", help_text("A named season.")),
)
period = several(
    dates,
    option("--tournament NAME", help_text("A tournament.")),
    option("--round N", help_text("Its rounds up to this one."), "last_round", type=Whole(1, 999)),
)
chat = flag("--chat", help_text("Print a short form to paste into a chat."))


def _check_encoding(_ctx: click.Context, _param: click.Parameter, name: str) -> str:
    try:
        b"".decode(codecs.lookup(name or "utf-8").name)
    except (LookupError, ValueError):
        cause = _("There is no encoding {name}.", name=quoted(name))
        raise Refusal(cause, _("Give one such as cp932 or cp1251.")) from None
    return name


encoding = option(
    "--encoding NAME",
    help_text("Such as cp1251, for text in none of the usual ones."),
    default="",
    callback=_check_encoding,
)
