"""The club's own events. Each has an id, so that it counts once when ledgers are merged.

An id begins with the number of events that the club had when it was made. So ids sort in an order that is the same in
every ledger, and in which each event follows all that its author could see. The first release's have no such number.
"""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from ledger.club.ranking import Ranking
from ledger.core.event import Day, Event
from ledger.core.figures import decimal
from ledger.core.language import Message, _, all_of, joined, technical
from ledger.core.players import Player, players_in
from ledger.core.reasons import describe_reason
from ledger.scoring.presets import title
from ledger.scoring.rules import Rules


class ClubEvent(Event, frozen=True):
    """Any event that is not one game's. A subclass with a tag is stored, merged and exported like the others."""

    revocable: ClassVar[bool] = True  # or else it is replaced, by entering what should hold instead
    id: str

    def describe(self, history: "History") -> Message:
        """Put the event into a player's words."""
        raise NotImplementedError

    @property
    def is_vague(self) -> bool:
        """Whether another ledger's copy of it may say more, and then counts in its place."""
        return False

    def names_in_use(self) -> list[str]:
        """Return the names that have to be members' while the event is in force."""
        return players_in(self)


class History:
    """The club's events in the order that they were stored, by which one can refer to another."""

    def __init__(self, events: Sequence[ClubEvent]) -> None:
        self.events = events
        self.numbers = {event.id: number for number, event in enumerate(events, 1)}

    def name(self, event_id: str) -> str:
        return f"club.{self.numbers.get(event_id, '?')}"

    def mention(self, event_id: str) -> Message:
        """Refer to an entry by its number, or on the page by what it says."""
        event = self.events[self.numbers[event_id] - 1] if event_id in self.numbers else None
        refers_to_others = isinstance(event, Same | Choice | Revoke | None)
        said = _("an earlier entry") if not event or refers_to_others else _("“{entry}”", entry=event.describe(self))
        return technical(self.name(event_id), said)


class ClubRules(ClubEvent, frozen=True, tag="club-rules.1"):
    """The default for games with as many seats as these rules have."""

    revocable: ClassVar[bool] = False
    rules: Rules

    def describe(self, history: History) -> Message:
        return _("the club's rules for {seats} players are {rules}", seats=self.rules.seats, rules=title(self.rules))


class Naming(ClubEvent, frozen=True):
    """An event that says who the members are, and what they are called."""


class Join(Naming, frozen=True, tag="join.1"):
    """A new name sat down at a table. It is revoked if that name is left with no game."""

    name: str

    def describe(self, history: History) -> Message:
        return _("{name} joins", name=self.name)


class Enrol(Naming, frozen=True, tag="enrol.1"):
    """A member who was added by name, and stays one without playing."""

    name: str

    def describe(self, history: History) -> Message:
        return _("{name} joins", name=self.name)


class Alias(Naming, frozen=True, tag="alias.1"):
    member: Player
    alias: str

    def describe(self, history: History) -> Message:
        return _("{member} is also {alias}", member=self.member, alias=self.alias)


class Rename(Naming, frozen=True, tag="rename.1"):
    member: Player
    name: str

    def describe(self, history: History) -> Message:
        return _("{member} is now called {name}", member=self.member, name=self.name)


class Merge(Naming, frozen=True, tag="merge.1"):
    member: Player
    into: Player

    def describe(self, history: History) -> Message:
        return _("{member} is the same person as {into}", member=self.member, into=self.into)


class Guest(ClubEvent, frozen=True, tag="guest.1"):
    """A member who is a guest in all their games, or in those `until` an evening."""

    member: Player
    until: Day | None = None

    def describe(self, history: History) -> Message:
        if self.until:
            return _("{member} is a guest until {date}", member=self.member, date=self.until)
        return _("{member} is a guest", member=self.member)


class Left(ClubEvent, frozen=True, tag="left.1"):
    """A member has left the club, or is `back`. Their games and their account stay."""

    member: Player
    back: bool = False

    def describe(self, history: History) -> Message:
        return _("{member} is back", member=self.member) if self.back else _("{member} has left", member=self.member)


class Season(ClubEvent, frozen=True, tag="season.1"):
    """A named range of dates, with the settings of its `Ranking`."""

    name: str
    first: Day
    last: Day
    rank: Annotated[str, Meta(pattern=r"\A(total|average|place|(best|streak):[1-9][0-9]{0,3})\Z")] = "total"
    least: Annotated[int, Meta(ge=0)] = 0
    guests: bool = True

    @property
    def ranking(self) -> Ranking:
        return Ranking().changed(self.rank, self.least, self.guests)

    def describe(self, history: History) -> Message:
        dates = _("the season {name} is {first} to {last}", name=self.name, first=self.first, last=self.last)
        return joined(", ", [dates, *self.ranking.remarks])


class Adjustment(ClubEvent, frozen=True, tag="adjustment.1"):
    """A bonus, or a penalty if negative, in thousandths of a point. It counts among games of this many `seats`."""

    player: Player
    points: int
    date: Day
    seats: Literal[3, 4]
    reason: str
    standings_only: bool = False
    tournament: str = ""
    round: int = 0

    def describe(self, history: History) -> Message:
        date: object = self.date
        if self.tournament:
            date = _("{date} ({name}, round {round})", date=date, name=self.tournament, round=self.round)
        facts = {"points": decimal(abs(self.points)), "player": self.player, "date": date, "reason": self.reason}
        if self.points < 0:
            entry = _("penalty of {points} for {player} on {date}: {reason}", **facts)
        else:
            entry = _("bonus of {points} for {player} on {date}: {reason}", **facts)
        return _("{entry} (in the standings only)", entry=entry) if self.standings_only else entry


class Same(ClubEvent, frozen=True, tag="same.1"):
    """A link between two ledgers' ids for one penalty or payment, so that it counts once. 0.2.0 linked games too."""

    first: str
    second: str

    def describe(self, history: History) -> Message:
        if self.first not in history.numbers:
            return _("a game was entered in two ledgers that were merged, and counts once")
        copies = sorted((self.first, self.second), key=lambda copy: history.numbers.get(copy, 0))
        first, second = map(history.mention, copies)
        return _("{second} is {first} again, from a merge, and counts once", first=first, second=second)


class Choice(ClubEvent, frozen=True, tag="choice.1"):
    """A person's choice between two merged ledgers' changes to one thing. The events after this one say how.

    `about` identifies the thing, and `losing` are the ids of the entries that were passed over.
    """

    revocable: ClassVar[bool] = False
    about: str
    losing: tuple[str, ...] = ()

    def describe(self, history: History) -> Message:
        return _("in a merge, a choice was made against {entries}", entries=all_of(map(history.mention, self.losing)))


class Revoke(ClubEvent, frozen=True, tag="revoke.1"):
    revocable: ClassVar[bool] = False
    target: str
    reason: str

    def describe(self, history: History) -> Message:
        if self.reason:
            reason = describe_reason(self.reason)
            return _("{entry} is revoked: {reason}", entry=history.mention(self.target), reason=reason)
        number = history.numbers.get(self.target)
        if number and isinstance(join := history.events[number - 1], Join):
            return _("{name} is left with no game, and is no member", name=join.name)
        return _("{entry} is revoked by that choice", entry=history.mention(self.target))


def ordered_id(position: int, unique: str) -> str:
    return f"{position:09}-{unique[:20]}"


def order_of(event: ClubEvent) -> str:
    """Return the event's sort key. The first release's sort before all others, and stay in their stored order."""
    return event.id if "-" in event.id else ""
