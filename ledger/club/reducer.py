"""The club's reducer. Every write goes through `step`, and `verify` runs the same checks."""

from collections.abc import Collection, Hashable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from ledger.club.changes import rolled_up
from ledger.club.checks import faults
from ledger.club.events import Adjustment, ClubEvent, ClubRules, Paid, Revoke, Same, Season, TermsChange, order_of
from ledger.club.state import Club, Fixtures, Tables
from ledger.core.roster import roster_of
from ledger.core.words import fold
from ledger.tournament.state import tournaments_of

Kind = TypeVar("Kind", bound=ClubEvent)


def replay(events: Sequence[ClubEvent], tables: Tables) -> Club:
    """It refuses nothing, so that a ledger with a fault still opens and can be mended."""
    revoked = {event.target for event in _only(Revoke, events)}
    copies = _copies([event for event in _only(Same, events) if event.id not in revoked])
    revoked.update([copy for target in revoked for copy in copies.get(target, ())])
    passed_over = revoked | {own for own, ids in copies.items() if own != min(ids)}
    in_force = sorted([event for event in events if event.id not in passed_over], key=order_of)
    roster = roster_of(in_force)
    return Club(
        events=tuple(events),
        tables=tables,
        revoked=frozenset(revoked),
        copies=copies,
        in_force=tuple(in_force),
        roster=roster,
        rules={event.rules.seats: event.rules for event in _only(ClubRules, in_force)},
        seasons={fold(event.name): event for event in _only(Season, in_force)},
        adjustments=_only(Adjustment, in_force),
        terms=rolled_up(_only(TermsChange, in_force)),
        payments=_only(Paid, in_force),
        tournaments=tournaments_of(in_force, roster.name),
    )


def step(
    club: Club,
    events: Sequence[ClubEvent],
    tables: Tables,
    inherited: Collection[Hashable] = (),
    fixtures: Fixtures | None = None,
) -> Club:
    """The club after these events, and with these games seated anew. It refuses whatever would add a fault.

    `inherited` are the kinds of faults that come with the events, from a ledger that already had them. `fixtures` are
    those of the games in `tables`.
    """
    kept = {game: fixture for game, fixture in club.fixtures.items() if game not in tables}
    after = replay([*club.events, *events], {**club.tables, **tables})
    after = replace(after, fixtures={**kept, **(fixtures or {})})
    if found := [fault for fault in faults(after) if fault.kind not in inherited]:
        known = set(faults(club))
        for fault in found:
            if fault not in known:
                raise fault.refusal(club)
    return after


def _copies(links: Sequence[Same]) -> dict[str, frozenset[str]]:
    copies: dict[str, frozenset[str]] = {}
    for link in links:
        ids = frozenset([link.first, link.second, *copies.get(link.first, ()), *copies.get(link.second, ())])
        copies.update(dict.fromkeys(ids, ids))
    return copies


def _only(kind: type[Kind], events: Sequence[ClubEvent]) -> tuple[Kind, ...]:
    return tuple([event for event in events if isinstance(event, kind)])
