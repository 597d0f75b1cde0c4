"""The one expected failure: something that was asked for cannot be done. Any other exception is a bug."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.command import Command, GameCommand
from ledger.core.language import Message, _, joined


class Fix(Struct, frozen=True):
    """A way out. The shell spells its commands, and the page makes it a button with this label.

    Where one command is not enough, the others follow in `then`. One that only `clears_the_way` is followed by the
    refused command, once that is known.
    """

    label: Message
    command: Command
    then: tuple[Command, ...] = ()
    clears_the_way: bool = False

    @classmethod
    def of(cls, label: Message, commands: Iterable[Command], clears_the_way: bool = False) -> "Fix":
        first, *rest = commands
        return cls(label, first, tuple(rest), clears_the_way)

    @property
    def commands(self) -> tuple[Command, ...]:
        return self.command, *self.then

    def in_game(self, number: int) -> "Fix":
        """Fill in the game's number, which the reducer does not know."""
        commands = (
            replace(command, game=number) if isinstance(command, GameCommand) and command.game is None else command
            for command in self.commands
        )
        return Fix.of(self.label, commands, self.clears_the_way)


class Retry(Struct, frozen=True):
    """A way out that is the refused command again, with other values in some of its fields."""

    label: Message
    changes: dict[str, Any]

    def applied_to(self, command: Command) -> Command | None:
        """Change the command, or the entry inside it. One that lacks the fields has no such way out."""
        if self.changes.keys() <= set(command.__struct_fields__):
            return replace(command, **self.changes)
        entry = getattr(command, "entry", None)
        if entry and (inner := self.applied_to(entry)):
            return replace(command, entry=inner)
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
        """Return the same refusal, said of a place such as `FILE:LINE`."""
        cause = _("{place}: {cause}", place=place, cause=self.cause)
        return Refusal(cause, self.advice, *self.fixes, *self.retries, field=self.field)

    def answering(self, command: Command, before: Sequence[Command] = (), after: Sequence[Command] = ()) -> Self:
        """Make each way out a whole one, now that the refused command is known, with any that were given with it."""
        retried = [
            Fix.of(retry.label, [*before, again, *after])
            for retry in self.retries
            if (again := retry.applied_to(command))
        ]
        fixes = [
            Fix.of(fix.label, [*before, *fix.commands, command, *after]) if fix.clears_the_way else fix
            for fix in self.fixes
        ]
        answer = self.with_fixes(retried + fixes)
        answer.retries = []
        return answer

    def in_game(self, number: int) -> Self:
        return self.with_fixes(fix.in_game(number) for fix in self.fixes)

    def with_fixes(self, fixes: Iterable[Fix]) -> Self:
        answer = Exception.__new__(type(self), *self.args)  # a subclass may be constructed from other arguments
        vars(answer).update(vars(self), fixes=list(fixes))
        return answer


class Stale(Refusal):
    """The ledger has moved on since the sender last saw it."""


@contextmanager
def said_of(place: object) -> Iterator[None]:
    """Have any refusal inside name this place."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(place) from None
