"""A ledger's events, decoded: its games, their summaries and the club's own records."""

import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import TypeVar, get_args

from msgspec import DecodeError, json

from db.chain import New, Stored
from db.log import Log
from ledger.book import clock
from ledger.book.peeking import CLUB
from ledger.club.events import ClubEvent, ClubRules, Join, Naming, Revoke, in_force
from ledger.club.period import Period
from ledger.club.roster import Roster
from ledger.club.standings import Sealed, in_order
from ledger.event import Event, Stamp
from ledger.formats.matching import Catalogue, Origin
from ledger.game.events import Bookkeeping, GameEvent, Revise, Seal, Start, Summary, Unsealed, Voided
from ledger.game.replay import Game, replayed
from ledger.refusal import Refusal
from ledger.rules import Rules
from ledger.rules.presets import standard
from ledger.words import fold

OPEN, FINISHED, VOID = "open", "finished", "void"
_MARKS: dict[type[Event], str] = {Start: OPEN, Unsealed: OPEN, Seal: FINISHED, Voided: VOID}

_GAME: json.Decoder[GameEvent] = json.Decoder(GameEvent)
_CLUB: json.Decoder[ClubEvent] = json.Decoder(ClubEvent)
_SUMMARY: json.Decoder[Start | Seal | Unsealed | Voided] = json.Decoder(Start | Seal | Unsealed | Voided)
_ORIGIN = json.Decoder(Origin)
T = TypeVar("T")
Appending = Iterator[tuple[int, Stamp, Event]]  # each event with its stream and its stamp


def new_id() -> str:
    return uuid.uuid4().hex[:24]


class Ledger:
    """Every event is held against its hash as it is read. A game ends at its first bad one, which `damage` names."""

    def __init__(self, log: Log, stamp: Stamp) -> None:
        self.log, self.stamp = log, stamp
        self.damage: list[str] = []

    def events(self, number: int) -> list[GameEvent]:
        return self._decoded(self._rows(number), _GAME)

    def history(self, number: int) -> list[tuple[Stamp, GameEvent]]:
        return self._stamped(self._rows(number), _GAME)

    def histories(self, numbers: Iterable[int]) -> Iterator[list[tuple[Stamp, GameEvent]]]:
        for _, rows in groupby(self.log.streams(numbers), attrgetter("stream")):
            yield self._stamped(list(rows), _GAME)

    def streams(self, numbers: Iterable[int]) -> Iterator[tuple[int, list[GameEvent]]]:
        for number, rows in groupby(self.log.streams(numbers), attrgetter("stream")):
            yield number, self._decoded(rows, _GAME)

    def game(self, number: int) -> Game:
        return replayed(self.events(number))

    def games(self, numbers: Iterable[int] | None = None) -> Iterator[tuple[int, Game]]:
        """One at a time, by ascending number. Void games are left out unless they are asked for."""
        for number, events in self.streams(self.numbers(OPEN, FINISHED) if numbers is None else sorted(numbers)):
            if events:
                yield number, replayed(events)

    def numbers(self, *marks: str) -> list[int]:
        only = marks[0] if len(marks) == 1 else None
        return [number for number, _, mark in self.log.marks(CLUB, only) if not marks or mark in marks]

    def summaries(
        self, mark: str | None = None, above: int = CLUB, newest_first: bool = False
    ) -> Iterator[tuple[int, Summary]]:
        seqs = [seq for _, seq, _ in self.log.marks(above, mark)]
        for row in self.log.at(reversed(seqs) if newest_first else seqs):
            for summary in self._decoded((row,), _SUMMARY):
                yield row.stream, summary.summary if isinstance(summary, Start) else summary

    def seals(self, period: Period) -> list[Sealed]:
        """In the order played."""
        return in_order(
            (n, seal) for n, seal in self.summaries(FINISHED) if isinstance(seal, Seal) and seal.date in period
        )

    def sealed_games(self, seals: Iterable[Sealed]) -> Iterator[tuple[int, Seal, Game]]:
        by_number = dict(seals)
        return ((number, by_number[number], game) for number, game in self.games(by_number))

    def update(self, catalogue: Catalogue) -> None:
        for row in self.log.at(seq for _, seq, _ in self.log.marks(catalogue.last, first=True)):
            for origin in self._decoded((row,), _ORIGIN):
                catalogue.add(row.stream, origin)

    def club_history(self) -> list[tuple[Stamp, ClubEvent]]:
        return self._stamped(self.log.stream(CLUB), _CLUB)

    def club(self, *kinds: type[Event]) -> list[ClubEvent]:
        """The club's events that are in force: all of them, or those of some kinds."""
        types = [kind.tag() for kind in kinds] + [Revoke.tag()] if kinds else []
        return in_force(self._decoded(self.log.stream(CLUB, types), _CLUB))

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.club(*get_args(Naming)))

    def club_rules(self, seats: int) -> Rules:
        chosen = [event.rules for event in self.club(ClubRules) if isinstance(event, ClubRules)]
        return next((rules for rules in reversed(chosen) if rules.seats == seats), standard(seats))

    def rewind(self, as_of: str) -> None:
        """Hides all that came after an entry such as `3.7` or `club.4`, or after a time."""
        match = re.fullmatch(r"(?:([0-9]{1,9}|club)\.)?([0-9]{1,6})", fold(as_of))
        if not match:
            self.log.until = clock.read_moment(as_of)
            return
        if not match[1]:
            raise Refusal(f"{as_of} does not say which game.", f"Write it as `history` shows it, as in 1.{as_of}.")
        rows = self.log.stream(CLUB) if match[1] == "club" else self._rows(int(match[1]))
        events = self._decoded(rows, _CLUB) if match[1] == "club" else self._decoded(rows, _GAME)
        starts = [index for index, event in enumerate(events) if not isinstance(event, Bookkeeping)]
        if not 1 <= int(match[2]) <= len(starts):
            raise Refusal(f"There is no entry {as_of}.", "`tenbou history` lists them.")
        self.log.head = rows[[*starts, len(events)][int(match[2])] - 1].seq

    def joining(self, events: Iterable[Event]) -> list[Join]:
        """The players in these events whom the club does not know yet. From here on it does."""
        joins = []
        for event in events:
            if isinstance(event, Start | Revise) and event.players:
                self.roster.check_distinct(event.players)
                for player in event.players:
                    if player not in self.roster:
                        self.roster.add(player)
                        joins.append(Join(new_id(), player))
        return joins

    def append(self, events: Appending) -> None:
        self.check()
        self.log.append(
            New(
                stream,
                _MARKS.get(type(event)),
                event.tag(),
                stamp.at,
                stamp.day,
                stamp.author,
                json.encode(event).decode(),
            )
            for stream, stamp, event in events
        )

    def record(self, stream: int, events: Iterable[Event]) -> None:
        self.append((stream, self.stamp, event) for event in events)

    def check(self) -> None:
        """Refuses to go on as though damage that was met were not there."""
        damage = ["The file is broken, so its latest events are lost"] * self.log.salvaged + self.damage
        if damage:
            raise Refusal(
                f"The ledger is damaged, and was read only as far as it goes. {damage[0]}.",
                "`tenbou verify` lists the damage. Restore a backup, or `export` what is left into a new ledger.",
            )

    def forgive(self) -> None:
        """For a reader that reports the damage itself."""
        self.damage, self.log.salvaged = [], False

    def _rows(self, number: int) -> list[Stored]:
        rows = self.log.stream(number) if CLUB < number < 2**62 else []
        if not rows:
            raise Refusal(f"There is no game {number}.", "`tenbou games` lists them.")
        return rows

    def _decoded(self, rows: Iterable[Stored], decoder: json.Decoder[T]) -> list[T]:
        events, decode = [], decoder.decode
        for row in rows:
            try:
                if (body := row.body()) is not None:
                    events.append(decode(body))
                    continue
                fault = "does not match its hash"
            except (DecodeError, UnicodeDecodeError) as error:
                fault = f"is of a kind that this Tenbou does not know, so it may need an upgrade ({error})"
            self.damage.append(f"Event {row.seq} (of {f'game {row.stream}' if row.stream else 'the club'}) {fault}")
            if row.stream != CLUB:
                break
        return events

    def _stamped(self, rows: Sequence[Stored], decoder: json.Decoder[T]) -> list[tuple[Stamp, T]]:
        stamped = []
        for row in rows:
            if events := self._decoded((row,), decoder):
                columns = row.columns
                stamped.append((Stamp(columns["at"], columns["day"], columns["author"]), events[0]))
            elif row.stream != CLUB:
                break
        return stamped
