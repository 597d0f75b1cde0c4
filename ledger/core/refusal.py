"""The one expected failure: something that was asked for cannot be done. Any other exception is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.command import Command, GameCommand
from ledger.core.language import Message, _, joined


class Fix(Struct, frozen=True):
    """A way out. The shell spells its command, and the page makes it a button with this label.

    Where one command is not enough, the others follow in `then`.
    """

    label: Message
    command: Command
    then: tuple[Command, ...] = ()

    @property
    def commands(self) -> tuple[Command, ...]:
        return self.command, *self.then

    def in_game(self, number: int) -> "Fix":
        """The reducer does not know its game's number, so whoever does fills it in."""
        first, *rest = (
            replace(one, game=number) if isinstance(one, GameCommand) and one.game is None else one
            for one in self.commands
        )
        return Fix(self.label, first, tuple(rest))


class Retry(Struct, frozen=True):
    """A way out that is the refused command again, with other values in some of its fields."""

    label: Message
    changes: dict[str, Any]

    def of(self, command: Command) -> Fix | None:
        """The fields may be those of the entry inside a correction. A command that lacks them has no such way out."""
        if self.changes.keys() <= set(command.__struct_fields__):
            return Fix(self.label, replace(command, **self.changes))
        entry = getattr(command, "entry", None)
        if entry and (inner := self.of(entry)):
            return Fix(self.label, replace(command, entry=inner.command))
        return None


class Refusal(Exception):
    """What is wrong, and the ways out. Whoever raises it has written nothing.

    `field` is the part of the command that it is about. The wording of anything that the page can meet names no
    command and no option: those belong in `ways_out`.
    """

    def __init__(self, cause: Message, advice: Message | None = None, *ways_out: Fix | Retry, field: str = "") -> None:
        super().__init__(cause)
        self.cause, self.advice, self.field = cause, advice, field
        self.fixes = [way for way in ways_out if isinstance(way, Fix)]
        self.retries = [way for way in ways_out if isinstance(way, Retry)]

    def __str__(self) -> str:
        return str(self.message)

    @property
    def message(self) -> Message:
        return joined(" ", [self.cause, self.advice]) if self.advice else self.cause

    def at(self, place: object) -> "Refusal":
        """The same refusal, said of a place such as `FILE:LINE`."""
        cause = _("{place}: {cause}", place=place, cause=self.cause)
        return Refusal(cause, self.advice, *self.fixes, *self.retries, field=self.field)

    def answering(self, command: Command) -> Self:
        """The same refusal with every way out as a whole command, now that the refused one is known."""
        answer = copy(self)
        answer.fixes = [fix for retry in self.retries if (fix := retry.of(command))] + self.fixes
        answer.retries = []
        return answer

    def in_game(self, number: int) -> Self:
        answer = copy(self)
        answer.fixes = [fix.in_game(number) for fix in self.fixes]
        return answer

    def __copy__(self) -> Self:
        twin = Exception.__new__(type(self), *self.args)
        twin.__dict__.update(self.__dict__)
        return twin


class Stale(Refusal):
    """The game has moved on since the sender last saw it."""


@contextmanager
def said_of(place: object) -> Iterator[None]:
    """Any refusal inside names this place."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(place) from None
