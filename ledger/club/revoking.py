"""Which of the club's entries can be taken back."""

from collections.abc import Sequence

from ledger.club.events import ClubEvent, Join, Revoke, Same
from ledger.core.event import Stamp


def is_someones_own(event: ClubEvent) -> bool:
    """Say whether a person entered it, rather than the ledger for a new name or in a merge."""
    return event.revocable and not isinstance(event, Join | Same)


def last_confirmation(history: Sequence[tuple[Stamp, ClubEvent]]) -> tuple[int, ...]:
    """Return the numbers of the last entries that one author made in one second, as far as they can be revoked."""
    first = len(history)
    while first and history[first - 1][0] == history[-1][0]:
        first -= 1
    last = [event for _stamp, event in history[first:]]
    revoked = {event.target for event in last if isinstance(event, Revoke)}
    return tuple(n for n, event in enumerate(last, first + 1) if is_someones_own(event) and event.id not in revoked)
