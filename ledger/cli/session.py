"""What the commands of one run share: the ledger, and at the prompt, the game being kept."""

import gc
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ledger.cli.progress import BAR
from ledger.core import words

if TYPE_CHECKING:
    from ledger.book.book import Book

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # reading a ledger makes many objects and hardly a cycle


class Session:
    """One run's state. `given` are the options before the command, which a command that is offered needs too."""

    def __init__(self, path: Path | None, author: str | None, given: Sequence[str] = ()) -> None:
        self._path, self._author, self._given = path, author, given
        self.at_prompt = False
        self.game: int | None = None
        self.wrote_elsewhere = False  # whether the prompt's last entry was not in the game being kept
        self.dry_run = False  # of the command being run, so that those which it offers are dry runs too

    @property
    def prefix(self) -> list[str]:
        return [] if self.at_prompt else ["tenbou", *self._given]

    @cached_property
    def path(self) -> Path:
        if self._path:
            return self._path.expanduser()
        from platformdirs import user_data_path  # here for start-up time

        return user_data_path("tenbou", appauthor=False) / "ledger.db"

    @cached_property
    def book(self) -> "Book":
        from getpass import getuser  # all here for start-up time

        from ledger.book.book import Book
        from ledger.files.rulesfile import find_rules

        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
        try:
            author = self._author or getuser()[: words.LONGEST_NAME]
        except (KeyError, OSError):  # an account with no name, as in some containers
            author = "unknown"
        if BAR.wanted:
            BAR.begin()
            click.get_current_context().find_root().call_on_close(BAR.clear)
        return Book(self.path, words.name(author), find_rules, BAR.advance if BAR.wanted else None)


pass_session = click.make_pass_decorator(Session)
