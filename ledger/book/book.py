"""A ledger file, as the front ends use it: read it, or give it a command."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from db.store import Store
from ledger.book import games
from ledger.book.errors import Damaged, refusing_storage_errors
from ledger.book.progress import Meter
from ledger.book.queries import Ledger
from ledger.book.writing import Decision, Writer, encoded, new_id, records
from ledger.club import commands as club_commands
from ledger.club import decisions as club
from ledger.club.events import ClubRules
from ledger.core import clock
from ledger.core.command import Command
from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.core.streams import CLUB_STREAM
from ledger.files.incoming import Progress
from ledger.files.rulesfile import find_rules
from ledger.game import commands as game_commands
from ledger.game.context import Context
from ledger.money import paying, settling
from ledger.scoring.rules import Rules
from ledger.tournament import decisions as organising
from ledger.tournament.commands import AnyTournamentCommand, NewTournament

T = TypeVar("T")
Money = TypeVar("Money", settling.Settled, paying.Cleared)
Decide = Callable[[Ledger], Decision[T]]


class Written(Struct, Generic[T], frozen=True):
    """A decision's outcome, the head hash after it, and the names that joined or left the club by it."""

    outcome: T
    head: str
    joined: list[str]
    left: list[str]


class Book:
    """`progress` is told how far a read of many games has come."""

    def __init__(
        self, path: Path, author: str, find_rules: Callable[[str], Rules] = find_rules, progress: Progress | None = None
    ) -> None:
        self.path, self.author, self._find_rules, self.progress = path, author, find_rules, progress
        self._store = Store(path)

    def exists(self) -> bool:
        with refusing_storage_errors():
            return self._store.exists()

    @contextmanager
    def reading(self, as_of: str | None = None, missing_ok: bool = False, salvage: bool = False) -> Iterator[Ledger]:
        """What was read stands, but damage met on the way is refused at the end."""
        if not missing_ok:
            self.check_exists()
        with refusing_storage_errors(), self._store.reading(salvage) as log:
            ledger = Ledger(log, clock.stamp(self.author))
            with _minding_damage(ledger):
                yield self._metered(ledger.as_of(as_of) if as_of else ledger)

    def rescue(self, work: Callable[[Ledger], T]) -> T:
        """Reads a ledger that may be damaged. If the work breaks off, it starts again on what can be salvaged."""
        finished = False
        try:
            with self.reading() as ledger:
                outcome = work(ledger)
                finished = True
        except Damaged:
            if finished:
                raise
            with self.reading(salvage=True) as ledger:
                outcome = work(ledger)
        return outcome

    def enter(
        self, command: game_commands.AnyGameCommand, seen: int | None = None, dry_run: bool = False
    ) -> games.Change:
        """Checks a command against its game, and appends it. `seen` is as `games.decide` takes it."""

        def decide(ledger: Ledger) -> Decision[games.Change]:
            return games.decide(ledger, command, self.context(ledger), seen)

        if not isinstance(command, game_commands.Start):
            self.check_exists()
        written = self._carry_out(command, decide, dry_run)
        return replace(written.outcome, left=written.left)

    def enter_all(
        self, game: int, commands: Sequence[game_commands.InGame], seen: int, dry_run: bool = False
    ) -> games.Change:
        """All of them or none."""

        def decide(ledger: Ledger) -> Decision[games.Change]:
            return games.decide_all(ledger, game, commands, self.context(ledger), seen)

        self.check_exists()
        return self.write(decide, dry_run).outcome

    def record(self, command: club_commands.AnyClubCommand, dry_run: bool = False) -> club.Recorded:
        """Checks a command against the club's records, and appends it. A club can be set up before its first game."""
        if not isinstance(command, club_commands.SetUp):
            self.check_exists()
        return self._carry_out(
            command, lambda ledger: club.decide(ledger, command, self.context(ledger)), dry_run
        ).outcome

    def organise(self, command: AnyTournamentCommand, dry_run: bool = False) -> organising.Organised:
        """As `record`, for a tournament."""
        if not isinstance(command, NewTournament):
            self.check_exists()
        return self._carry_out(
            command, lambda ledger: organising.decide(ledger, command, self.context(ledger)), dry_run
        ).outcome

    def settle(self, command: club_commands.Settle, dry_run: bool = False) -> settling.Settled:
        """As `record`, but it gives the evening."""
        written = self._with_events(command, lambda ledger: settling.settled(ledger, command), dry_run)
        return replace(written.outcome, settlement=replace(written.outcome.settlement, head=written.head))

    def settle_accounts(self, command: club_commands.SettleAccounts, dry_run: bool = False) -> paying.Cleared:
        """As `record`, but it gives the accounts."""
        written = self._with_events(command, lambda ledger: paying.cleared(ledger, command), dry_run)
        return replace(written.outcome, head=written.head)

    def write(self, decide: Decide[T], dry_run: bool = False) -> Written[T]:
        """One transaction: `decide` sees the latest events, and all that it decides is stored or none of it."""
        if dry_run:
            return self._preview(decide)
        with refusing_storage_errors(), self._store.writing() as log:
            ledger = self._metered(Ledger(log, clock.stamp(self.author)))
            with _minding_damage(ledger):
                decision, writer = decide(ledger), Writer(ledger)
                head = log.append(map(encoded, writer.checked(decision)))
        return Written(decision.outcome, head, list(writer.joined.values()), writer.left)

    def context(self, ledger: Ledger) -> Context:
        def club_rules(seats: int) -> Rules:
            return ledger.club(ClubRules).rules_for(seats)

        context = Context(ledger.stamp.day, ledger.roster, club_rules, self._find_rules, new_id)
        return replace(context, tournaments=lambda: ledger.tournaments, fixtures=cache(ledger.fixtures))

    def check_exists(self) -> None:
        if not self.exists():
            advice = _("Start a game, or check the ledger's path.")
            raise Refusal(_("There is no ledger at {path} yet.", path=self.path), advice)

    def _metered(self, ledger: Ledger) -> Ledger:
        ledger.meter = Meter(self.progress, ledger.last_game)
        return ledger

    def _with_events(self, command: Command, work: Callable[[Ledger], Money], dry_run: bool) -> Written[Money]:
        """A look that has nothing to record takes no lock, so it works on a ledger that cannot be written to."""

        def decide(ledger: Ledger) -> Decision[Money]:
            outcome = work(ledger)
            return Decision(outcome, records(ledger, CLUB_STREAM, outcome.events))

        self.check_exists()
        preview = self._carry_out(command, decide, dry_run=True)
        if dry_run or not preview.outcome.events:
            return preview
        return self._carry_out(command, decide, dry_run=False)

    def _carry_out(self, command: Command, decide: Decide[T], dry_run: bool) -> Written[T]:
        try:
            if not dry_run and not self.exists():
                self._preview(decide)  # so that a refusal leaves no file behind
            return self.write(decide, dry_run)
        except Refusal as refusal:
            raise refusal.answering(command) from None

    def _preview(self, decide: Decide[T]) -> Written[T]:
        """The same decision and the same checks, with nothing appended."""
        with self.reading(missing_ok=True) as ledger:
            decision, writer = decide(ledger), Writer(ledger)
            deque(writer.checked(decision), maxlen=0)
            return Written(decision.outcome, ledger.head_hash(), list(writer.joined.values()), writer.left)


@contextmanager
def _minding_damage(ledger: Ledger) -> Iterator[None]:
    try:
        yield
    except Refusal:
        ledger.check()  # damage may be the real cause
        raise
    ledger.check()
