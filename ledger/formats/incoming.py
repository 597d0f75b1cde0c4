"""Games that were read from a file and replayed, on their way into a ledger."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Literal

from msgspec import Struct, json

from ledger.dates import DateOrder
from ledger.event import Day
from ledger.game.events import GameEvent, Numbered, Start
from ledger.game.replay import sort_out
from ledger.refusal import Refusal

MOST_GAMES = 100_000  # in one scoresheet or spreadsheet, all of which are held in memory

Progress = Callable[[int, int], None]  # done, of how many


class Options(Struct, frozen=True):
    """What the user said about the files. `rules` and `settings` are for games that name no rules of their own."""

    rules: Sequence[str] = ()
    settings: Sequence[str] = ()
    date: Day | None = None
    dates: DateOrder | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: str = ""
    columns: Sequence[str] = ()
    worksheets: Sequence[str] = ()
    unbalanced: bool = False
    again: bool = False
    dry_run: bool = False


class Incoming(Struct, frozen=True):
    """`heading` is what the file itself says of the game's start, so it does not change with the day or the club.

    A game that is `identified` came with its id. One that is not `editable` is a log, which nobody corrects by hand.
    """

    place: str
    events: list[GameEvent]
    heading: bytes
    dated: bool = False
    identified: bool = False
    editable: bool = True

    @property
    def start(self) -> Start:
        assert isinstance(self.events[0], Start)
        return self.events[0]

    @property
    def entries(self) -> list[Numbered]:
        return sort_out(self.events)[0][1:]

    def digests(self) -> Iterator[str]:
        """Of the game as it was after each entry, beginning with none."""
        running = sha256(self.heading)
        yield running.hexdigest()[:24]
        for entry in self.entries:
            running.update(json.encode(entry))
            yield running.hexdigest()[:24]


class Batch(Struct, frozen=True):
    """One file. `kind` says what it was found to be."""

    kind: str
    games: list[Incoming]
    notes: Sequence[str] = ()


def check_size(games: int) -> None:
    if games > MOST_GAMES:
        raise Refusal(f"The file has more than {MOST_GAMES} games.", "Split it into several files.")


def heading(*facts: object) -> bytes:
    return json.encode(facts)


def digest(parts: Iterable[str]) -> str:
    return sha256(" ".join(parts).encode()).hexdigest()[:24]
