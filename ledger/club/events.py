"""The club's own events. Each has an id, so that it counts once when ledgers are merged."""

from typing import Annotated, Literal

from msgspec import Meta

from ledger.event import Day, Event
from ledger.players import Figures, Player
from ledger.rules import Rules


class ClubRules(Event, frozen=True, tag="club-rules.1"):
    """The default for games with as many seats as these rules have."""

    id: str
    rules: Rules


class Join(Event, frozen=True, tag="join.1"):
    """A new name sat down at a table. It is revoked if that name is left with no game."""

    id: str
    name: str


class Enrol(Event, frozen=True, tag="enrol.1"):
    """A member who was added by name, and stays one without playing."""

    id: str
    name: str


class Alias(Event, frozen=True, tag="alias.1"):
    id: str
    member: Player
    alias: str


class Rename(Event, frozen=True, tag="rename.1"):
    id: str
    member: Player
    name: str


class Merge(Event, frozen=True, tag="merge.1"):
    id: str
    member: Player
    into: Player


class Season(Event, frozen=True, tag="season.1"):
    id: str
    name: str
    first: Day
    last: Day


class Adjustment(Event, frozen=True, tag="adjustment.1"):
    """A bonus, or a penalty if negative, in thousandths of a point. It counts among games of this many `seats`."""

    id: str
    player: Player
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
    chips: Figures = ()
    costs: Figures = ()


class Paid(Event, frozen=True, tag="paid.1"):
    """Money that changed hands for an evening. An empty name is the club's own account."""

    id: str
    date: Day
    payer: Player
    payee: Player
    amount: int


class Revoke(Event, frozen=True, tag="revoke.1"):
    id: str
    target: str
    reason: str


Naming = Join | Enrol | Alias | Rename | Merge
ClubEvent = ClubRules | Naming | Season | Adjustment | Terms | Paid | Revoke
