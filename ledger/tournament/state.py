"""A tournament as it stands, from its events in the order that all ledgers share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from itertools import count
from operator import attrgetter

from msgspec import Struct

from ledger.club.state import Club, derived, only
from ledger.core.command import Show, ShowTournament
from ledger.core.language import _, all_of
from ledger.core.players import Players, Rename, renamed
from ledger.core.refusal import Fix, Refusal
from ledger.core.words import fold, quoted, suggestion
from ledger.tournament.commands import Counting, SeatRound
from ledger.tournament.events import (
    CutMade,
    Entered,
    Entrant,
    Plan,
    RoundSeated,
    Setup,
    Stays,
    Timed,
    TournamentEvent,
    Withdrawn,
)
from ledger.tournament.seating.tables import repeats, team_meetings
from ledger.tournament.timer import Timer, replay_timer


class Tournament(Struct, frozen=True, dict=True):
    """A tournament, with everyone's present name. `entrants` are all who are ranked, even if withdrawn or cut.

    Whoever cannot move about `stays` at a table of that number.
    """

    setup: Setup
    entrants: Mapping[str, Entrant] = {}
    withdrawn: frozenset[str] = frozenset()
    plan: Plan | None = None
    seated: Mapping[int, RoundSeated] = {}
    cuts: Sequence[CutMade] = ()
    timings: Sequence[Timed] = ()
    stays: Mapping[str, int] = {}

    @property
    def name(self) -> str:
        return self.setup.tournament

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def round(self) -> int:
        """The last round that was seated, or 0."""
        return max(self.seated, default=0)

    @property
    def playing(self) -> list[str]:
        """The players whom the next round seats, in the order that they entered."""
        through = self.cuts[-1].players if self.cuts else self.entrants
        return [player for player in self.entrants if player in through and player not in self.withdrawn]

    @cached_property
    def planned(self) -> dict[int, tuple[Players, ...]]:
        """The rounds to come, so long as the plan is for those who will play them."""
        plan = self.plan
        if not plan or not self.round or self.setup.seating != "fixed":
            return {}
        if set(plan.players) != {*self.playing, *self.seated[self.round].fill_ins}:
            return {}
        to_come = range(self.round + 1, self.setup.rounds + 1)
        planned = {round_: self.in_the_room(tables) for round_ in to_come if (tables := plan.tables(round_))}
        return {} if any(map(self.moved, planned.values())) else planned

    def in_the_room(self, tables: tuple[Players, ...]) -> tuple[Players, ...]:
        """Renumber a round's tables so that those who stay at one have it. Of two who meet, the later does."""
        arranged = list(tables)
        for player, number in self.stays.items():
            for now, table in enumerate(arranged):
                if player in table and number <= len(arranged):
                    arranged[now], arranged[number - 1] = arranged[number - 1], table
                    break
        return tuple(arranged)

    def moved(self, tables: tuple[Players, ...]) -> list[str]:
        """Return those who should stay at a table of this seating, and are at another."""
        seats = ((player, number) for number, table in enumerate(tables, 1) for player in table)
        return [player for player, number in seats if number != self.stays.get(player, number) <= len(tables)]

    @cached_property
    def flaws(self) -> tuple[int, int]:
        """The repeated meetings, and those of team-mates, in the rounds that are seated or planned."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        seatings = [*(seated.tables for seated in self.seated.values()), *self.planned.values()]
        rounds = [tuple(tuple(numbers[player] for player in table) for table in tables) for tables in seatings]
        teams = [[numbers[player] for player in team] for team in self.teams.values()]
        return repeats(rounds), team_meetings(rounds, teams)

    @property
    def last_shown(self) -> int:
        """The last round whose results watchers see."""
        return self.setup.rounds - self.setup.hidden

    @property
    def is_hiding(self) -> bool:
        """Whether a round is seated whose results watchers do not see."""
        return self.round > self.last_shown

    @property
    def teams(self) -> dict[str, list[str]]:
        """Each team's players. A team's name is spelled as its first member's entry has it."""
        spellings: dict[str, str] = {}
        teams: dict[str, list[str]] = {}
        for entrant in self.entrants.values():
            if entrant.team:
                teams.setdefault(spellings.setdefault(fold(entrant.team), entrant.team), []).append(entrant.player)
        return teams

    def current_seating(self) -> RoundSeated:
        if not self.round:
            raise self.not_seated(1, Fix(_("Seat round {round}", round=1), SeatRound(self.name)))
        return self.seated[self.round]

    def seatings(self, round_: int | None) -> dict[int, tuple[Players, ...]]:
        """Return one round's tables, or with None, those of every round that is seated or planned."""
        seatings = {number: seated.tables for number, seated in self.seated.items()} | self.planned
        if not seatings or round_ not in (None, *seatings):
            raise self.not_seated(round_ or 1)
        return seatings if round_ is None else {round_: seatings[round_]}

    def seats(self, round_: int) -> dict[str, tuple[int, int]]:
        """Return each player's table and seat in a round that is seated or planned."""
        tables = self.seated[round_].tables if round_ in self.seated else self.planned.get(round_, ())
        return {name: (number, seat) for number, table in enumerate(tables, 1) for seat, name in enumerate(table)}

    def timer(self, round_: int, table: int, now: str) -> Timer:
        events = [event for event in self.timings if event.round == round_]
        return replay_timer(events, self.setup.minutes, table, datetime.fromisoformat(now))

    def extended_tables(self, round_: int) -> list[int]:
        tables: set[int] = set()
        for event in self.timings:
            if event.round == round_ and event.action == "reset":
                tables.clear()
            elif event.round == round_ and event.table:
                tables.add(event.table)
        return sorted(tables)

    def not_seated(self, round_: int, *fixes: Fix) -> Refusal:
        cause = _("Round {round} of {name} has not been seated.", round=round_, name=self.name)
        return Refusal(cause, None, *fixes, field="round")


Tournaments = Mapping[str, Tournament]  # by folded name


@derived
def tournaments_in(club: Club) -> Tournaments:
    return tournaments_of(club.all(TournamentEvent), club.roster.name)


def see_tables(name: str) -> Fix:
    return Fix(_("See the tables"), ShowTournament(name))


def counting_in(what: Counting, setups: Iterable[Setup]) -> frozenset[str]:
    """Return the folded names of the tournaments whose games count in the season, or as money."""
    latest = {fold(setup.tournament): setup for setup in setups}
    return frozenset(key for key, setup in latest.items() if setup.counts_in in (what, "both"))


def tournaments_of(events: Iterable[TournamentEvent], name: Rename) -> Tournaments:
    """Add up the events, with each member's present `name`. Those whose tournament has no setup are passed over."""
    by_name: defaultdict[str, list[TournamentEvent]] = defaultdict(list)
    for event in events:
        by_name[fold(event.tournament)].append(renamed(event, name))
    return {key: _replay(history) for key, history in by_name.items() if only(Setup, history)}


def find_tournament(tournaments: Tournaments, typed: str) -> Tournament:
    if tournament := tournaments.get(fold(typed)):
        return tournament
    names = [tournament.name for tournament in tournaments.values()]
    others = _("The tournaments are {names}.", names=all_of(names[-8:])) if names else _("There is no tournament yet.")
    cause = _("There is no tournament {name}.", name=quoted(typed))
    listing = Fix(_("See the tournaments"), Show("tournament"))
    raise Refusal(cause, suggestion(typed, names, others), listing, field="tournament")


def _replay(events: Sequence[TournamentEvent]) -> Tournament:
    """Add up one tournament's events. A later setup, plan, seating or cut takes the place of the earlier."""
    plans = only(Plan, events)
    seated = {event.round: event for event in sorted(only(RoundSeated, events), key=attrgetter("round"))}
    cuts = {event.after: event for event in sorted(only(CutMade, events), key=attrgetter("after"))}
    entered, withdrawn = _entries(events)
    stays = {event.player: event.table for event in only(Stays, events)}
    ranked = {player for seating in seated.values() for player in seating.ranked}
    return Tournament(
        setup=only(Setup, events)[-1],
        entrants={name: entrant for name, entrant in entered.items() if name in ranked or name not in withdrawn},
        withdrawn=withdrawn,
        plan=plans[-1] if plans else None,
        seated=seated,
        cuts=list(cuts.values()),
        timings=only(Timed, events),
        stays={player: table for player, table in stays.items() if table and player not in withdrawn},
    )


def _entries(events: Sequence[TournamentEvent]) -> tuple[dict[str, Entrant], frozenset[str]]:
    """Return everyone who was entered, and those who are withdrawn now."""
    entered: dict[str, Entrant] = {}
    withdrawn: set[str] = set()
    for event in events:
        if isinstance(event, Withdrawn):
            withdrawn.update(event.players)
        elif isinstance(event, Entered):
            for entrant in event.entrants:
                before = entrant if entrant.player in event.cleared else entered.get(entrant.player, entrant)
                entered[entrant.player] = Entrant(entrant.player, entrant.team or before.team, entrant.id or before.id)
                if not event.details_only:
                    withdrawn.discard(entrant.player)
    return entered, frozenset(withdrawn)
