"""Which of the club's entries can be taken back."""

from collections.abc import Sequence

from ledger.club.events import ClubEvent, Join, Revoke, Same
from ledger.core.event import Stamp


def is_someones_own(event: ClubEvent) -> bool:
    """Say whether a person entered it, rather than the ledger for a new name or in a merge."""
    return event.revocable and not isinstance(event, Join | Same)


def last_confirmation(history: Sequence[tuple[Stamp, ClubEvent]]) -> tuple[int, ...]:
    """Return the numbers of the last entries that one author made in one second, as far as they can be revoked."""
    revoked = {event.target for _stamp, event in history if isinstance(event, Revoke)}
    numbers: list[int] = []
    for number, (stamp, event) in enumerate(history, 1):
        if stamp != history[-1][0]:
            numbers.clear()
        elif is_someones_own(event) and event.id not in revoked:
            numbers.append(number)
    return tuple(numbers)
