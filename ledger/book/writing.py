"""The one way into a ledger. Whatever was decided passes the club's checks before it is appended."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec import json
from msgspec.structs import replace

from db.chain import NewEvent
from ledger.book.checks import check_no_new_fault, names_in_use
from ledger.book.marks import COPY, FINISHED, OPEN, VOID
from ledger.book.queries import Ledger, fixtures_in, seats_in
from ledger.book.upgrades import Paid1, upgraded
from ledger.club.checks import UnknownName
from ledger.club.events import ClubEvent, ClubRules, Enrol, Join, Revoke
from ledger.club.state import Club, Fixtures
from ledger.core.decision import CLUB_STREAM, Decision, Record
from ledger.core.event import Event
from ledger.core.players import Players
from ledger.core.roster import Roster
from ledger.core.words import fold
from ledger.game.events import Copy, Seal, Start, Summary, Unsealed, Voided
from ledger.money.events import MoneyEvent

_MARKS: dict[type[Event], str] = {Start: OPEN, Unsealed: OPEN, Seal: FINISHED, Voided: VOID, Copy: COPY}


def encoded(record: Record) -> NewEvent:
    stamp, event = record.stamp, record.event
    body = json.encode(event).decode()
    return NewEvent(record.stream, _MARKS.get(type(event)), event.tag(), stamp.at, stamp.day, stamp.author, body)


class Writer:
    """One write. It keeps the members in step with the games: a new name joins, and one left with no game leaves."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._events: list[ClubEvent] = []
        self._tables: dict[int, Players] = {}
        self._in_tournaments: dict[int, Summary] = {}
        self._roster: Roster | None = None
        self.joined: dict[str, str] = {}  # by folded name
        self.left: list[str] = []

    def checked(self, decision: Decision[Any]) -> Iterator[Record]:
        """Give the records to append. A refusal may come after the last, so none is committed before that."""
        for stream, group in groupby(decision.records, attrgetter("stream")):
            if stream == CLUB_STREAM:
                yield from self._of_the_club(group)
            else:
                yield from self._of_a_game(stream, list(group), decision.inherited)
        yield from self._check_club(decision)
        self._ledger.check()

    def _of_the_club(self, group: Iterable[Record]) -> Iterator[Record]:
        self._roster = None
        stored = []
        for record in group:
            assert isinstance(record.event, ClubEvent)
            stored.append(record.event)
            yield record
        earlier = []
        if any(isinstance(event, Paid1) for event in stored):
            # An old payment is read with the terms before it, which the ledger may have already.
            earlier = [event for _stamp, event in self._ledger.club_history()]
        self._events += upgraded([*earlier, *stored])[len(earlier) :]

    def _of_a_game(self, number: int, group: list[Record], inherited: Collection[Hashable]) -> Iterator[Record]:
        summaries = [record.event for record in group if isinstance(record.event, Start | Summary | Copy)]
        last = summaries[-1] if summaries else None
        if isinstance(last, Copy):
            self._tables[number] = ()
        elif last:
            summary = last.summary if isinstance(last, Start) else last
            self._tables[number] = seats_in(summary)
            if summary.fixture:
                self._in_tournaments[number] = summary
            names = [name for name in self._tables[number] if UnknownName(name).kind not in inherited]
            yield from self._record([Join(self._ledger.new_id(), name) for name in self._newcomers(names)])
        yield from group

    def _newcomers(self, players: Iterable[str]) -> Iterator[str]:
        if self._roster is None:
            self._roster = self._ledger.roster
            if self._events:
                self._roster = self._ledger.members().after(self._events).roster
        for name in players:
            if name not in self._roster and fold(name) not in self.joined:
                self.joined[fold(name)] = name
                yield name

    def _check_club(self, decision: Decision[Any]) -> Iterator[Record]:
        """Check the write against the whole club, or against as much of it as the write can touch."""
        ledger = self._ledger
        if not self._tables and not self._events:
            return
        if not self._tables and not decision.released and all(isinstance(event, MoneyEvent) for event in self._events):
            self._step(ledger.club(), {}, decision)  # money has nothing to do with who sits where
            return
        last = ledger.last_game()
        earlier = {number: game.summary for number, game in ledger.games(n for n in self._tables if n <= last)}
        before = {number: seats_in(summary) for number, summary in earlier.items()}
        unseated = {name for number, seats in before.items() for name in seats if name not in self._tables[number]}
        fixtures = fixtures_in(self._in_tournaments.items())
        plain = all(isinstance(event, Join | Enrol | ClubRules) for event in self._events)
        if plain and not unseated:  # so no other game's seats matter
            if fixtures == fixtures_in(earlier.items()):
                self._step(replace(ledger.members(), tables=before), {}, decision)
            else:
                self._step(replace(ledger.club(), tables=before, fixtures=ledger.fixtures()), fixtures, decision)
            return
        club = self._step(ledger.whole_club(), fixtures, decision)
        if not (released := {*unseated, *decision.released}):
            return
        staying = [*names_in_use(club), *(enrolment.name for enrolment in club.all(Enrol))]
        leaving = set(map(club.roster.person, released)) - set(map(club.roster.person, staying))
        joins = [join for join in club.all(Join) if fold(join.name) in leaving]
        self.left = list({fold(join.name): join.name for join in joins}.values())
        yield from self._record([Revoke(self._ledger.new_id(), join.id, reason="") for join in joins])

    def _step(self, club: Club, fixtures: Fixtures, decision: Decision[Any]) -> Club:
        kept = {game: fixture for game, fixture in club.fixtures.items() if game not in self._tables}
        after = replace(club.after(self._events), tables={**club.tables, **self._tables}, fixtures={**kept, **fixtures})
        check_no_new_fault(club, after, decision.inherited)
        return after

    def _record(self, events: list[ClubEvent]) -> list[Record]:
        self._events += events
        return self._ledger.records(CLUB_STREAM, events)
