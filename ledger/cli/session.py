"""What the commands of one run share: the ledger, and at the prompt, the game being kept."""

import gc
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ledger import words
from ledger.refusal import Refusal

if TYPE_CHECKING:
    from ledger.book.book import Book


class Session:
    def __init__(self, path: Path | None, author: str | None) -> None:
        self._path, self._author = path, author
        self.at_prompt = False
        self.game: int | None = None

    @cached_property
    def path(self) -> Path:
        if self._path:
            return self._path.expanduser()
        from platformdirs import user_data_path

        return user_data_path("tenbou", appauthor=False) / "ledger.db"

    @cached_property
    def book(self) -> "Book":
        from getpass import getuser

        from ledger.book.book import Book

        gc.freeze()
        gc.enable()
        try:
            author = self._author or getuser()[: words.LONGEST_NAME]
        except (KeyError, OSError):  # an account with no name, as in some containers
            author = "unknown"
        return Book(self.path, words.name(author))


pass_session = click.make_pass_decorator(Session)


def complain(refusal: Refusal) -> None:
    from ledger.cli.terminal import tell

    tell(f"Error: {refusal.cause}", fg="red")
    if refusal.advice:
        tell(str(refusal.advice))
