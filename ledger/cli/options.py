"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from ledger.figures import whole
from ledger.refusal import Refusal

F = TypeVar("F", bound=Callable[..., Any])


class Whole(click.ParamType[int]):
    """A whole number, read and refused as in an entry."""

    name = "number"

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return whole(str(value), param.opts[0] if param else "it", self.least, self.most)


GAME_NUMBER = Whole(1, 999_999_999)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
game = click.option("--game", type=GAME_NUMBER, metavar="N", help="Which game, by its number in `games`.")
every_game = click.option("--all", "every", is_flag=True, help="Every game, oldest first.")
as_of = click.option(
    "--as-of", metavar="ENTRY|TIME", help='As it stood after an entry in `history`, or at "2025-01-05 21:30".'
)
settings = click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Change one rule.")
force = click.option("--force", is_flag=True, help="Replace the file if it exists.")
FILE = click.Path(path_type=Path, readable=False)


def several(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


period = several(
    click.option("--date", metavar="DATE", help="One evening, such as 2025-01-05 or today."),
    click.option("--from", "first", metavar="DATE", help="From this evening on."),
    click.option("--to", "last", metavar="DATE", help="Up to and including this evening."),
    click.option("--season", metavar="NAME", help="A named season."),
)


def example(*commands: str) -> str:
    """An epilog that Click does not rewrap."""
    return "\b\nExample:\n" + "\n".join(f"  tenbou {command}" for command in commands)


def commands(*found: click.Command) -> dict[str | None, click.Command]:
    return {command.name: command for command in found}


def check_target(path: Path, ledger: Path, replace: bool) -> None:
    """Writing a file never costs the ledger, nor another file unless that was asked for."""
    from ledger.formats.files import file_errors

    with file_errors(path, "written"):
        if path.exists() and ledger.exists() and path.samefile(ledger):
            raise Refusal(f"{path} is the ledger itself.", "Give another file name.")
        if path.exists() and not (replace and path.is_file()):
            raise Refusal(f"{path} exists already.", "Give another file name, or add --force to replace it.")
