"""A command meets the ledger, and a decision comes of it: what to append, and what to tell whoever asked."""

from collections.abc import Callable, Collection, Hashable, Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from ledger.core.command import Command
from ledger.core.event import Event, Stamp

T = TypeVar("T")
Decider = TypeVar("Decider", bound=Callable[[Any, Any], "Decision[Any]"])

CLUB_STREAM = 0  # each game's stream is its number
Progress = Callable[[int, int], None]  # is told how many are done, of how many

DECIDERS: dict[type[Command], Callable[[Any, Any], "Decision[Any]"]] = {}


class Record(Struct, frozen=True, gc=False):
    """An event, with where it goes and who entered it when."""

    stream: int
    stamp: Stamp
    event: Event


class Decision(Struct, Generic[T], frozen=True):
    """The records to append, and the `outcome` to show.

    `rests_on` is whatever else a preview of it shows. If that or the records change, it has to be confirmed again.
    `released` are names that it no longer needs to be members'. `inherited` are the kinds of faults that come with the
    records, from a ledger that already had them.
    """

    outcome: T
    records: Iterable[Record]
    rests_on: object = None
    released: Collection[str] = ()
    inherited: Collection[Hashable] = ()


def decides(*kinds: type[Command]) -> Callable[[Decider], Decider]:
    """Mark the function of a command and a ledger that decides what commands of these classes do."""

    def register(decider: Decider) -> Decider:
        DECIDERS.update(dict.fromkeys(kinds, decider))
        return decider

    return register
