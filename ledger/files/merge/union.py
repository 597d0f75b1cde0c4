"""Two ledgers' club events, and all of them together."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

from msgspec import json
from msgspec.structs import replace

from ledger.club.events import ClubEvent, ordered_id
from ledger.club.state import Club, replay
from ledger.files.merge.conflicts import Side

Kind = TypeVar("Kind", bound=ClubEvent)


class Union:
    """For each side, `sides` has its club, `own` the events that only it has, and `bases` its club without those.

    `club` is both together, with whatever the merge has `added`.
    """

    def __init__(self, mine: Sequence[ClubEvent], theirs: Sequence[ClubEvent]) -> None:
        events: dict[Side, Sequence[ClubEvent]] = {"mine": mine, "theirs": theirs}
        self.common = {event.id for event in mine} & {event.id for event in theirs}
        self.sides = {side: replay(its, {}) for side, its in events.items()}
        self.own = {side: [event for event in its if event.id not in self.common] for side, its in events.items()}
        self.bases = {
            side: replay([event for event in its if event.id in self.common], {}) for side, its in events.items()
        }
        self.added: list[ClubEvent] = []
        self.club: Club = replay([*mine, *self.own["theirs"]], {})

    def standing(self, side: Side, kind: type[Kind]) -> list[Kind]:
        """That side's own events of a kind which are in force."""
        return [event for event in self.own[side] if isinstance(event, kind) and event.id not in self.club.revoked]

    def add(self, *events: ClubEvent) -> None:
        """Their ids come from what they say, so two ledgers that make the same merge make the same events."""
        made = []
        for position, event in enumerate(events, len(self.club.events) + 1):
            made.append(replace(event, id=ordered_id(position, sha256(json.encode(event)).hexdigest())))
        if made:
            self.added += made
            self.club = replay([*self.club.events, *made], {})
