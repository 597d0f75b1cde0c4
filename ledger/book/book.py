"""A ledger, as the front ends use it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from db.file import StorageError
from db.log import Log
from db.store import Store
from ledger.book import clock, picking
from ledger.book.peeking import CLUB
from ledger.book.queries import Ledger, new_id
from ledger.club.events import ClubRules
from ledger.entry.draft import Draft
from ledger.entry.grammar import Order
from ledger.entry.starts import Context, start_of
from ledger.entry.verbs import STARTS
from ledger.formats.rulesfile import find_rules
from ledger.game.events import Numbered, Voided
from ledger.game.replay import Game
from ledger.refusal import Refusal, Stale
from ledger.rules import Rules

T = TypeVar("T")


class Change(Struct, frozen=True):
    """What an entry did to a game. `events` are all its numbered ones, ending with the new one.

    `newcomers` are names that the club did not know, each with the members that it looks like.
    """

    number: int
    before: Game | None
    after: Game
    events: list[Numbered]
    newcomers: dict[str, list[str]]

    @property
    def seen(self) -> int:
        """How many entries the game had before this one."""
        return len(self.events) - 1


class Book:
    def __init__(self, path: Path, author: str, find_rules: Callable[[str], Rules] = find_rules) -> None:
        self.path, self.author, self._find_rules = path, author, find_rules
        self.store = Store(path)

    def exists(self) -> bool:
        with refusing_trouble():
            return self.store.exists()

    @contextmanager
    def reading(self, as_of: str | None = None, missing_ok: bool = False) -> Iterator[Ledger]:
        """What was read stands, but damage met on the way is refused at the end."""
        with self._open(self.store.reading, missing_ok) as ledger:
            if as_of:
                ledger.rewind(as_of)
            yield ledger

    def write(self, work: Callable[[Ledger], T], create: bool = False) -> T:
        """One transaction: `work` sees the latest events, and all that it appends is stored or none of it."""
        with self._open(self.store.writing, create) as ledger:
            return work(ledger)

    def context(self, ledger: Ledger) -> Context:
        return Context(
            ledger.stamp.day, ledger.club_rules, self._find_rules, lambda name: ledger.roster.name(name), new_id
        )

    def enter(
        self,
        order: Order,
        game: int | None = None,
        seen: int | None = None,
        dry_run: bool = False,
        remember: bool = False,
    ) -> Change:
        """Checks an entry against its game, and appends it.

        `seen` is how many entries the sender last saw in the game, or for a new game, how many games.
        If that is out of date the entry may be a repeat, and is refused.
        `remember` makes a new game's rules the club's.
        """
        starts = order.verb in STARTS

        def work(ledger: Ledger, store: bool = True) -> Change:
            if starts:
                number, before, draft = ledger.log.last_stream() + 1, None, self._started(ledger, order, seen)
            else:
                number = picking.game_for(ledger, order) if game is None else game
                draft = Draft(ledger.events(number))
                if seen not in (None, len(draft.numbered)):
                    raise Stale(
                        f"Game {number} has changed since you last saw it.", "Check that this is not in already."
                    )
                before = draft.game
                draft.enter(order, self.context(ledger))
            seated = getattr(draft.numbered[-1], "players", None) if order.verb in (*STARTS, "reseat") else ()
            newcomers = {name: ledger.roster.lookalikes(name) for name in seated or () if name not in ledger.roster}
            club = [*ledger.joining(draft.fresh), *[ClubRules(new_id(), draft.game.rules)] * remember]
            if store:
                ledger.record(CLUB, club)
                ledger.record(number, draft.fresh)
            return Change(number, before, draft.game, draft.numbered, newcomers)

        if dry_run or not self.exists():  # so that a refusal leaves no file behind
            with self.reading(missing_ok=starts) as ledger:
                change = work(ledger, store=False)
        return change if dry_run else self.write(work, create=starts)

    def _started(self, ledger: Ledger, order: Order, seen: int | None) -> Draft:
        if "id" in order.options:
            raise Refusal("--id is for scoresheets.", "Leave it out: a new game gets an id of its own.")
        start = start_of(order, self.context(ledger))
        for number, summary in ledger.summaries(above=max(seen, CLUB)) if seen is not None else ():
            if set(summary.players) == set(start.players) and not isinstance(summary, Voided):
                raise Stale(
                    f"Game {number} has just been entered for the same players.", "Check whether it is this one."
                )
        return Draft.started(start)

    @contextmanager
    def _open(self, opener: Callable[[], AbstractContextManager[Log]], missing_ok: bool) -> Iterator[Ledger]:
        if not missing_ok and not self.exists():
            raise Refusal(f"There is no ledger at {self.path} yet.", "Start a game with `tenbou new`, or check --db.")
        with refusing_trouble(), opener() as log:
            ledger = Ledger(log, clock.stamp(self.author))
            try:
                yield ledger
            except Refusal:
                ledger.check()  # damage may be the real cause
                raise
            ledger.check()


@contextmanager
def refusing_trouble() -> Iterator[None]:
    try:
        yield
    except StorageError as trouble:
        raise Refusal(trouble.cause, trouble.way_out) from None
