"""The club's own events. Each has an id, so that it counts once when ledgers are merged.

An id begins with the number of events that the club had when it was made. So ids sort in an order that is the same in
every ledger, and in which each event follows all that its author could see. The first release's have no such number.
"""

from typing import Annotated, Literal

from msgspec import Meta

from ledger.core.event import Day, Event
from ledger.core.players import Figures, Player, Players
from ledger.scoring.rules import Rules
from ledger.tournament.events import TournamentEvent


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


class Guest(Event, frozen=True, tag="guest.1"):
    """A member who is a guest in all their games, or in those `until` an evening."""

    id: str
    member: Player
    until: Day | None = None


class Season(Event, frozen=True, tag="season.1"):
    """`ledger.club.ranking.Ranking` says what its last three are."""

    id: str
    name: str
    first: Day
    last: Day
    rank: Annotated[str, Meta(pattern=r"\A(total|average|place|(best|streak):[1-9][0-9]{0,3})\Z")] = "total"
    least: Annotated[int, Meta(ge=0)] = 0
    guests: bool = True


class Adjustment(Event, frozen=True, tag="adjustment.1"):
    """A bonus, or a penalty if negative, in thousandths of a point. It counts among games of this many `seats`."""

    id: str
    player: Player
    points: int
    date: Day
    seats: Literal[3, 4]
    reason: str
    standings_only: bool = False
    tournament: str = ""
    round: int = 0


class TermsChange(Event, frozen=True, tag="terms.2"):
    """A change to one evening's terms, or with no `date`, to the club's. What is None stays as it was.

    `ledger.money.terms.Terms` says what each figure is. Each of `costs` replaces that player's, and with `only_costs`
    the others' are dropped.
    """

    id: str
    date: Day | None = None
    rate: int | None = None
    unit: str | None = None
    step: Annotated[int, Meta(ge=0)] | None = None
    chip: int | None = None
    yakitori: int | None = None
    bust: int | None = None
    chips: Figures | None = None
    costs: Figures = ()
    only_costs: bool = False


class Paid(Event, frozen=True, tag="paid.2"):
    """Money that changed hands on a `day`, in thousandths of its unit. An empty name is the club's own account.

    It is for the evening of its `date`, or with none, for the oldest debts `within` a period or at all.
    `evenings` are those that it went to when it was made, whose terms it fixes. `squared` are the accounts that it
    brought to 0, whose evenings until then cancel out. `at_once` marks one of a whole plan of transfers.
    """

    id: str
    payer: Player
    payee: Player
    amount: int
    unit: str
    day: Day
    date: Day | None = None
    within: tuple[Day, Day] | None = None
    evenings: tuple[Day, ...] = ()
    squared: Players = ()
    at_once: bool = False


class Same(Event, frozen=True, tag="same.1"):
    """Two ledgers that were merged each had this penalty, payment or game, under these ids. It counts once."""

    id: str
    first: str
    second: str


class Choice(Event, frozen=True, tag="choice.1"):
    """Two ledgers had changed one thing in different ways, and a person chose. The events after this one say how.

    `about` identifies the thing, and `losing` are the ids of the entries that were passed over.
    """

    id: str
    about: str
    losing: tuple[str, ...] = ()


class Revoke(Event, frozen=True, tag="revoke.1"):
    id: str
    target: str
    reason: str


Naming = Join | Enrol | Alias | Rename | Merge
ClubEvent = (
    ClubRules | Naming | Guest | Season | Adjustment | TermsChange | Paid | Same | Choice | Revoke | TournamentEvent
)


def ordered_id(position: int, unique: str) -> str:
    return f"{position:09}-{unique[:20]}"


def order_of(event: ClubEvent) -> str:
    """The first release's events sort before all others, and among themselves stay as they were stored."""
    return event.id if "-" in event.id else ""
