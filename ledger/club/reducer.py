"""The club's reducer. Every write goes through `step`, and `verify` runs the same checks."""

from collections.abc import Collection, Hashable, Sequence
from typing import TypeVar

from ledger.club.checks import faults
from ledger.club.events import Adjustment, ClubEvent, ClubRules, Paid, Revoke, Season, Terms
from ledger.club.roster import roster_of
from ledger.club.state import Club, Tables
from ledger.words import fold

Kind = TypeVar("Kind", bound=ClubEvent)


def replay(events: Sequence[ClubEvent], tables: Tables) -> Club:
    """It refuses nothing, so that a ledger with a fault still opens and can be mended."""
    revoked = frozenset(event.target for event in _only(Revoke, events))
    in_force = [event for event in events if event.id not in revoked]
    return Club(
        events=tuple(events),
        tables=tables,
        revoked=revoked,
        roster=roster_of(in_force),
        rules={event.rules.seats: event.rules for event in _only(ClubRules, in_force)},
        seasons={fold(event.name): event for event in _only(Season, in_force)},
        adjustments=_only(Adjustment, in_force),
        terms={event.date: event for event in _only(Terms, in_force)},
        payments=_only(Paid, in_force),
    )


def step(club: Club, events: Sequence[ClubEvent], tables: Tables, inherited: Collection[Hashable] = ()) -> Club:
    """The club after these events, and with these games seated anew. It refuses whatever would add a fault.

    `inherited` are the kinds of faults that come with the events, from a ledger that already had them.
    """
    after = replay([*club.events, *events], {**club.tables, **tables})
    if found := [fault for fault in faults(after) if fault.kind not in inherited]:
        known = set(faults(club))
        for fault in found:
            if fault not in known:
                raise fault.refusal(club)
    return after


def _only(kind: type[Kind], events: Sequence[ClubEvent]) -> tuple[Kind, ...]:
    return tuple([event for event in events if isinstance(event, kind)])
