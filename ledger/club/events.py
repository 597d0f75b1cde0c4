"""The club's own events. Each has an id, so that it counts once when ledgers are merged."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from ledger.event import Day, Event
from ledger.rules import Rules


class ClubRules(Event, frozen=True, tag="club-rules.1"):
    """The default for games with as many seats as these rules have."""

    id: str
    rules: Rules


class Join(Event, frozen=True, tag="join.1"):
    id: str
    name: str


class Alias(Event, frozen=True, tag="alias.1"):
    id: str
    member: str
    alias: str


class Rename(Event, frozen=True, tag="rename.1"):
    id: str
    member: str
    name: str


class Merge(Event, frozen=True, tag="merge.1"):
    id: str
    member: str
    into: str


class Season(Event, frozen=True, tag="season.1"):
    id: str
    name: str
    first: Day
    last: Day


class Adjustment(Event, frozen=True, tag="adjustment.1"):
    """A bonus, or a penalty if negative, in thousandths of a point. It counts among games of this many `seats`."""

    id: str
    player: str
    points: int
    date: Day
    seats: Literal[3, 4]
    reason: str


class Terms(Event, frozen=True, tag="terms.1"):
    """How one evening is settled, or with no `date`, every evening that has no terms of its own.

    `rate` is for one point, and amounts are rounded to `step`. Those, `chip` and `costs` are in thousandths of the
    unit; `yakitori` and `bust` are in thousandths of a point.
    """

    id: str
    date: Day | None = None
    rate: int = 1000
    unit: str = "points"
    step: Annotated[int, Meta(gt=0)] = 10
    chip: int = 0
    yakitori: int = 0
    bust: int = 0
    chips: tuple[tuple[str, int], ...] = ()
    costs: tuple[tuple[str, int], ...] = ()


class Paid(Event, frozen=True, tag="paid.1"):
    """Money that changed hands for an evening. An empty name is the club's own account."""

    id: str
    date: Day
    payer: str
    payee: str
    amount: int


class Revoke(Event, frozen=True, tag="revoke.1"):
    id: str
    target: str
    reason: str


Naming = Join | Alias | Rename | Merge
ClubEvent = ClubRules | Naming | Season | Adjustment | Terms | Paid | Revoke


def in_force(events: Sequence[ClubEvent]) -> list[ClubEvent]:
    revoked = {event.target for event in events if isinstance(event, Revoke)}
    return [event for event in events if event.id not in revoked]
