"""A ledger as it stood when it was opened: its games, their summaries and the club's own records."""

import re
import uuid
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import get_args

from msgspec.structs import replace

from db.chain import Stored
from db.log import Log
from ledger.book import decoding
from ledger.book.errors import Damaged
from ledger.book.progress import Meter
from ledger.club import period as periods
from ledger.club import reducer
from ledger.club.events import Adjustment, ClubEvent, Guest, Naming, Revoke, Same, Season, ordered_id
from ledger.club.period import Period
from ledger.club.ratings import Rating, ratings
from ledger.club.standings import Sealed, Standings, in_order, standings
from ledger.club.state import Club, Fixtures
from ledger.club.statistics import Statistics, statistics
from ledger.core import clock
from ledger.core.command import Show, ShowGame
from ledger.core.event import Day, Event, Stamp
from ledger.core.language import Message, _
from ledger.core.players import Players
from ledger.core.refusal import Fix, Refusal
from ledger.core.roster import Roster
from ledger.core.streams import CLUB_STREAM, FINISHED
from ledger.core.words import fold
from ledger.files.matching import Catalogue
from ledger.game.events import Bookkeeping, GameEvent, Seal, Start, Summary, Voided
from ledger.game.replay import Game, replayed
from ledger.money.upgrades import StoredClubEvent, stored_types, upgraded
from ledger.tournament.events import Setup, TournamentEvent
from ledger.tournament.state import Tournaments, tournaments_of

NAMING = get_args(Naming)
TOURNAMENT = get_args(TournamentEvent)


class Ledger:
    """It only reads. `stamp` is the time at which it was opened, and `damage` is what it has met since."""

    def __init__(self, log: Log, stamp: Stamp, damage: list[Message] | None = None) -> None:
        self._log, self.stamp = log, stamp
        self.damage = [] if damage is None else damage
        self._clubs: dict[tuple[type[Event], ...], Club] = {}
        self.meter = Meter(None, log.last_stream)
        self._position = 0
        self._hidden: Collection[int] = ()
        self._hidden_entries: Collection[str] = ()

    @property
    def head(self) -> int:
        """It grows with every write."""
        return self._log.head

    def head_hash(self) -> str:
        return self._log.hash_of(self._log.head)

    def as_of(self, moment: str) -> "Ledger":
        """Without all that came after an entry such as `3.7` or `club.4`, or after a time."""
        match = re.fullmatch(r"(?:([0-9]{1,9}|club)\.)?([0-9]{1,6})", fold(moment))
        if not match:
            return Ledger(self._log.until(clock.read_moment(moment), unordered=CLUB_STREAM), self.stamp, self.damage)
        if not match[1]:
            advice = _("Write it as the history shows it, as in 1.{entry}.", entry=moment)
            raise Refusal(_("{entry} does not say which game.", entry=moment), advice)
        game = None if match[1] == "club" else int(match[1])
        return Ledger(self._log.up_to(self._end_of_entry(game, int(match[2]))), self.stamp, self.damage)

    def without(self, games: Collection[int], entries: Collection[str] = ()) -> "Ledger":
        """As someone sees it from whom these games are hidden, and the club's entries with these ids."""
        seen = copy(self)
        seen._hidden = games
        if entries:
            seen._hidden_entries, seen._clubs = entries, {}
        return seen

    def hides(self, game: int) -> bool:
        return game in self._hidden

    def check(self) -> None:
        """Refuses to go on as though damage that was met were not there."""
        damage = list(self.damage)
        if self._log.salvaged:
            damage.insert(0, _("The file is broken, so events may be lost."))
        if damage:
            raise Damaged(_("The ledger is damaged, and was read only as far as it goes. {first}", first=damage[0]))

    # Games.

    def last_game(self) -> int:
        """The highest number, or 0."""
        return self._log.last_stream()

    def latest_game(self) -> int:
        """The one that was written to last, or 0."""
        row = self._log.latest(above=CLUB_STREAM)
        return row.stream if row else 0

    def events(self, number: int) -> list[GameEvent]:
        return decoding.decoded(self._rows(number), decoding.GAME, self.damage)

    def history(self, number: int) -> list[tuple[Stamp, GameEvent]]:
        return decoding.stamped(self._rows(number), decoding.GAME, self.damage)

    def histories(self, numbers: Iterable[int]) -> Iterator[list[tuple[Stamp, GameEvent]]]:
        for _number, rows in self._by_game(numbers):
            yield decoding.stamped(list(rows), decoding.GAME, self.damage)

    def streams(self, numbers: Iterable[int]) -> Iterator[tuple[int, list[GameEvent]]]:
        for number, rows in self._by_game(numbers):
            yield number, decoding.decoded(rows, decoding.GAME, self.damage)

    def game(self, number: int) -> Game:
        return replayed(self.events(number))

    def games(self, numbers: Iterable[int] | None = None) -> Iterator[tuple[int, Game]]:
        """One at a time, by ascending number. Void games are left out unless they are asked for."""
        for number, events in self.streams(self.numbers() if numbers is None else sorted(numbers)):
            if events:
                game = replayed(events)
                if numbers is not None or not game.void:
                    yield number, game

    def numbers(self) -> list[int]:
        """Of every game, void ones too."""
        return self._log.stream_numbers(above=CLUB_STREAM)

    def summaries(
        self, mark: str | None = None, above: int = CLUB_STREAM, newest_first: bool = False
    ) -> Iterator[tuple[int, Summary]]:
        seqs = self._log.last_marks(above, mark)
        return self._summaries(reversed(seqs) if newest_first else seqs)

    def changed_since_start(self, number: int) -> dict[int, Summary]:
        """The games that were started, finished or voided after this one was started."""
        return dict(self._summaries(self._log.marked_after(self._rows(number)[0].seq)))

    def written_since_start(self, number: int, other: int) -> bool:
        """Whether the `other` game was written to after this one was started."""
        return self._rows(other)[-1].seq > self._rows(number)[0].seq

    def seals(self, period: Period) -> list[Sealed]:
        """By evening, and within one by number."""
        return in_order(
            (number, seal)
            for number, seal in self.summaries(FINISHED)
            if isinstance(seal, Seal) and period.covers(seal)
        )

    def in_order_played(self, period: Period) -> list[Sealed]:
        """Within an evening, by when they were entered. Unlike their numbers, that is the same in merged ledgers."""
        started = {}
        for row in self._log.at(self._log.first_marks(CLUB_STREAM)):
            if origin := decoding.decoded_row(row, decoding.ORIGIN, self.damage):
                started[row.stream] = row.columns["at"], origin.order or row.stream, origin.id
        return sorted(self.seals(period), key=lambda sealed: (sealed[1].date, started.get(sealed[0], ("", 0, ""))))

    def corrected_games(self) -> list[int]:
        """Those that may have changed after they were finished. Any other is marked only at its start and end."""
        return [number for number in self._log.often_marked(more_than=2) if number not in self._hidden]

    def sealed_games(self, seals: Iterable[Sealed]) -> Iterator[tuple[int, Seal, Game]]:
        by_number = dict(seals)
        return ((number, by_number[number], game) for number, game in self.games(by_number))

    def update(self, catalogue: Catalogue) -> None:
        """Tells it of the games that were added since it was last told."""
        for row in self._log.at(self._log.first_marks(catalogue.last)):
            if origin := decoding.decoded_row(row, decoding.ORIGIN, self.damage):
                catalogue.add(row.stream, origin)

    # The club.

    def club(self, *kinds: type[Event]) -> Club:
        """As far as these kinds of event make it, or with none given, all of them. It knows of no game's seats."""
        if kinds not in self._clubs:
            rows = self._log.stream(CLUB_STREAM, stored_types(*kinds, Revoke, Same) if kinds else ())
            events = decoding.decoded(rows, decoding.CLUB, self.damage)
            self._clubs[kinds] = reducer.replay(
                upgraded(one for one in events if one.id not in self._hidden_entries), {}
            )
        return self._clubs[kinds]

    def club_length(self) -> int:
        return self._log.length(CLUB_STREAM)

    def new_id(self) -> str:
        """For an event of the club's that is to follow all that it has, and all that were given an id before."""
        self._position = (self._position or self.club_length()) + 1
        return ordered_id(self._position, uuid.uuid4().hex)

    def whole_club(self) -> Club:
        """With every game's seats."""
        tables, in_tournaments = {}, []
        for number, summary in self.summaries():
            tables[number] = seats_in(summary)
            if summary.fixture:
                in_tournaments.append((number, summary))
        return replace(self.club(), tables=tables, fixtures=fixtures_in(in_tournaments))

    @cached_property
    def tournaments(self) -> Tournaments:
        events = self.club(*TOURNAMENT).in_force
        return tournaments_of(events, self.roster.name) if events else {}

    def fixtures(self) -> Fixtures:
        """That a table has a game is never hidden."""
        return fixtures_in(self.without(()).summaries())

    def season(self, name: str) -> Period:
        return periods.season(self.club(Season, Setup), name)

    def seasons(self) -> list[Period]:
        return periods.seasons(self.club(Season, Setup))

    def for_money(self) -> Period:
        return periods.for_money(self.club(Setup))

    def guests(self) -> dict[str, Day]:
        """The members who are marked as guests, each with their last evening as one."""
        marks = [event for event in self.club(Guest).in_force if isinstance(event, Guest)]
        return {self.roster.name(mark.member): mark.until or periods.LATEST for mark in marks}

    @property
    def roster(self) -> Roster:
        return (self._clubs.get(()) or self.club(*NAMING)).roster

    def adjustments(self, period: Period) -> list[Adjustment]:
        return [adjustment for adjustment in self.club(Adjustment).adjustments if period.takes(adjustment)]

    def standings(self, period: Period, as_played: bool = False) -> list[Standings]:
        """Each player's games are by evening and number, or `as_played`, which takes longer."""
        seals = self.in_order_played(period) if as_played or period.ranking.by == "streak" else self.seals(period)
        guests = {} if period.ranking.guests else self.guests()
        return standings(seals, self.adjustments(period), self.roster, period, guests)

    def statistics(self, name: str, period: Period) -> list[tuple[Statistics, Rating]]:
        """A member's, among four and among three, each with their rating at the end of the period."""
        roster, seals = self.roster, self.in_order_played(Period(last=period.last))
        own = [(n, seal) for n, seal in seals if period.covers(seal) and name in map(roster.name, seal.people)]
        if not period.ranking.guests:
            until = self.guests().get(name, "")
            own = [(n, seal) for n, seal in own if seal.date > until and name not in map(roster.name, seal.guests)]
        rated = ratings(seals, roster)
        records = statistics(name, self.sealed_games(own), roster)
        return [(record, rated[len(record.places)].get(name, Rating())) for record in records]

    def club_history(self) -> list[tuple[Stamp, StoredClubEvent]]:
        """In the versions that they were stored in."""
        stored = decoding.stamped(self._log.stream(CLUB_STREAM), decoding.CLUB, self.damage)
        return [(stamp, event) for stamp, event in stored if event.id not in self._hidden_entries]

    def last_club_event(self) -> ClubEvent | None:
        """Nothing, if a game was written to after it."""
        row = self._log.latest(above=CLUB_STREAM - 1)
        if not row or row.stream != CLUB_STREAM:
            return None
        event = decoding.decoded_row(row, decoding.CLUB, self.damage)
        return upgraded([event])[0] if event else None

    def _by_game(self, numbers: Iterable[int]) -> Iterator[tuple[int, Iterator[Stored]]]:
        wanted = list(numbers)
        return self.meter.counted(groupby(self._log.streams(wanted), attrgetter("stream")), len(wanted))

    def _summaries(self, seqs: Iterable[int]) -> Iterator[tuple[int, Summary]]:
        for row in self._log.at(seqs):
            if row.stream in self._hidden:
                continue
            event = decoding.decoded_row(row, decoding.MARKED, self.damage)
            if isinstance(event, Start):
                yield row.stream, event.summary
            elif event:
                yield row.stream, event

    def _rows(self, number: int) -> list[Stored]:
        if number in self._hidden:
            raise Refusal(_("Game {number} is hidden until the tournament's results are announced.", number=number))
        rows = self._log.stream(number) if CLUB_STREAM < number < 2**62 else []
        if not rows:
            cause = _("There is no game {number}.", number=number)
            raise Refusal(cause, None, Fix(_("See the games"), Show("games")), field="game")
        return rows

    def _end_of_entry(self, game: int | None, entry: int) -> int:
        """The seq of an entry in a game's or the club's history, or of the bookkeeping that follows it."""
        if game is None:
            ends = [row.seq for row in self._log.stream(CLUB_STREAM)]
        else:
            ends = []
            for row, event in zip(self._rows(game), self.events(game), strict=False):
                if isinstance(event, Bookkeeping):
                    ends.pop()
                ends.append(row.seq)
        if not 1 <= entry <= len(ends):
            history = Show("club-history") if game is None else ShowGame("history", game=game)
            cause = _("There is no entry {entry}.", entry=f"{game or 'club'}.{entry}")
            raise Refusal(cause, None, Fix(_("See the history"), history))
        return ends[entry - 1]


def seats_in(summary: Summary) -> Players:
    """A void game seats nobody."""
    return () if isinstance(summary, Voided) else summary.people


def fixtures_in(summaries: Iterable[tuple[int, Summary]]) -> Fixtures:
    return {
        number: (summary.fixture, summary.players)
        for number, summary in summaries
        if summary.fixture and not isinstance(summary, Voided)
    }
