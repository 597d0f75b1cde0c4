"""The club as it stands: all that its own events and its games' seats add up to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from ledger.club.events import ClubEvent, ClubRules, History, Revoke, Same, Season, order_of
from ledger.club.members import roster_of
from ledger.core.players import Players
from ledger.core.roster import Roster
from ledger.core.words import fold
from ledger.game.events import Fixture
from ledger.scoring.presets import standard
from ledger.scoring.rules import Rules

T = TypeVar("T")
Kind = TypeVar("Kind", bound=ClubEvent)

Tables = Mapping[int, Players]  # who sat in each game; nobody in one that is void
Fixtures = Mapping[int, tuple[Fixture, Players]]  # of each tournament game that is not void, with its seats' players


class Club(Struct, frozen=True):
    """The club's state. `events` are all that were entered, in this ledger's order.

    Those `in_force` are not `revoked`, are each counted once, and stand in the order that all ledgers share. `copies`
    has, for an id that is the `Same` as others, all of theirs. Each subject works out its own part with `derived`.
    """

    events: tuple[ClubEvent, ...]
    revoked: frozenset[str]
    copies: Mapping[str, frozenset[str]]
    in_force: tuple[ClubEvent, ...]
    roster: Roster
    tables: Tables = {}
    fixtures: Fixtures = {}
    parts: dict[object, Any] = field(default_factory=dict)

    def all(self, kind: type[Kind]) -> list[Kind]:
        """Return the events of one kind that are in force."""
        return only(kind, self.in_force)

    def after(self, events: Sequence[ClubEvent]) -> "Club":
        return replace(replay([*self.events, *events], self.tables), fixtures=self.fixtures) if events else self

    def number_of(self, event: ClubEvent) -> int:
        """Return the event's number in the club's history."""
        return _numbers(self)[event.id]


def replay(events: Sequence[ClubEvent], tables: Tables | None = None) -> Club:
    """Add up the events. It refuses nothing, so that a ledger with a fault still opens and can be mended."""
    revoked = {event.target for event in only(Revoke, events)}
    copies = _group_copies([event for event in only(Same, events) if event.id not in revoked])
    revoked.update([copy for target in revoked for copy in copies.get(target, ())])
    vague = {event.id for event in events if event.id in copies and event.is_vague} if copies else set()
    passed_over = revoked | {event_id for event_id, ids in copies.items() if event_id != min(ids - vague or ids)}
    in_force = sorted([event for event in events if event.id not in passed_over], key=order_of)
    return Club(tuple(events), frozenset(revoked), copies, tuple(in_force), roster_of(in_force), tables or {})


def derived(derive: Callable[[Club], T]) -> Callable[[Club], T]:
    """Work out a function of the club's events only once for each club."""

    @wraps(derive)
    def once(club: Club) -> T:
        if derive not in club.parts:
            club.parts[derive] = derive(club)
        part: T = club.parts[derive]
        return part

    return once


@derived
def _numbers(club: Club) -> dict[str, int]:
    return History(club.events).numbers


def only(kind: type[Kind], events: Iterable[object]) -> list[Kind]:
    return [event for event in events if isinstance(event, kind)]


def rules_by_seats(chosen: Iterable[ClubRules]) -> dict[int, Rules]:
    return {event.rules.seats: event.rules for event in chosen}


def rules_for(seats: int, chosen: Iterable[ClubRules]) -> Rules:
    return rules_by_seats(chosen).get(seats) or standard(seats)


def seasons_by_name(named: Iterable[Season]) -> dict[str, Season]:
    """Return each season as it was last named, by its folded name."""
    return {fold(season.name): season for season in named}


def _group_copies(links: Sequence[Same]) -> dict[str, frozenset[str]]:
    copies: dict[str, frozenset[str]] = {}
    for link in links:
        ids = frozenset([link.first, link.second, *copies.get(link.first, ()), *copies.get(link.second, ())])
        copies.update(dict.fromkeys(ids, ids))
    return copies
