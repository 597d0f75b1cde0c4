"""Which of the club's entries can be taken back."""

from collections.abc import Sequence

from ledger.club.events import Choice, ClubEvent, ClubRules, Join, Revoke, Same
from ledger.core.event import Stamp


def is_revocable(event: ClubEvent) -> bool:
    """Say whether an entry is revoked, rather than replaced by entering what should hold instead."""
    return not isinstance(event, ClubRules | Choice | Revoke)


def is_someones_own(event: ClubEvent) -> bool:
    """Say whether a person entered it, rather than the ledger for a new name or in a merge."""
    return is_revocable(event) and not isinstance(event, Join | Same)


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
