"""The commands for the club's own records. Points and money are in thousandths."""

from typing import Literal

from ledger.core.command import Command, Part
from ledger.core.event import Day
from ledger.core.players import Figures, Player


class SetRules(Command, frozen=True, tag="set-rules"):
    """The club's default becomes these `rules`, or those of the game `of_game`, or its own, with these settings."""

    rules: str | None = None
    settings: tuple[str, ...] = ()
    of_game: int | None = None


class AddMembers(Command, frozen=True, tag="add-members"):
    names: tuple[str, ...]


class AddAlias(Command, frozen=True, tag="add-alias"):
    member: Player
    alias: str


class RenameMember(Command, frozen=True, tag="rename-member"):
    member: Player
    name: str


class MergeMembers(Command, frozen=True, tag="merge-members"):
    member: Player
    into: Player


class MarkGuest(Command, frozen=True, tag="mark-guest"):
    """The member is a guest in all their games, or in those `until` an evening."""

    member: Player
    until: Day | None = None


class NameSeason(Command, frozen=True, tag="name-season"):
    """For a season that has been named before, whatever is left out stays as it is."""

    name: str
    first: Day | None = None
    last: Day | None = None
    rank: str | None = None
    least: int | None = None
    guests: bool | None = None


class Adjust(Command, frozen=True, tag="adjust"):
    """`seats` says which standings it counts in. Unless it is for the `standings_only`, it is money too.

    One in a `tournament` belongs to a `round`, and an empty name says that it is in none.
    """

    kind: Literal["penalty", "bonus"]
    player: Player
    points: int
    reason: str = ""
    date: Day | None = None
    seats: Literal[3, 4] | None = None
    standings_only: bool = False
    tournament: str | None = None
    round: int | None = None


class Revoke(Command, frozen=True, tag="revoke"):
    """`target` is a number in the club's history."""

    target: int
    reason: str = ""


class TermChanges(Part, frozen=True):
    """Whatever is left out stays as it is."""

    rate: int | None = None
    unit: str | None = None
    step: int | None = None
    chip: int | None = None
    yakitori: int | None = None
    bust: int | None = None


class SetTerms(Command, frozen=True, tag="set-terms"):
    terms: TermChanges


class Settle(Command, frozen=True, tag="settle"):
    """With `paid`, the evening's transfers are recorded as made."""

    date: Day | None = None
    terms: TermChanges = TermChanges()
    chips: Figures = ()
    costs: Figures = ()
    paid: bool = False


class Pay(Command, frozen=True, tag="pay"):
    """The club's own account is called `club`, unless a member is. With no `date` it pays the oldest debts."""

    payer: str
    payee: str
    amount: int
    date: Day | None = None
    unit: str | None = None


class SettleAccounts(Command, frozen=True, tag="settle-accounts"):
    """The accounts are posted, or with `paid`, their transfers are recorded as made: all, or only the `player`'s."""

    first: Day | None = None
    last: Day | None = None
    player: str | None = None
    paid: bool = False


MemberCommand = AddMembers | AddAlias | RenameMember | MergeMembers | MarkGuest
SetUp = SetRules | AddMembers | NameSeason | SetTerms
AnyClubCommand = SetRules | MemberCommand | NameSeason | Adjust | Revoke | SetTerms | Settle | SettleAccounts | Pay
