"""The club's members, from the events that name them."""

from collections.abc import Iterable, Sequence

from ledger.club.events import Alias, ClubEvent, Enrol, Join, Merge, Rename
from ledger.core.roster import Roster
from ledger.core.words import fold


def roster_of(events: Sequence[ClubEvent]) -> Roster:
    """Build the roster from the events.

    Everyone joins before any name changes, so it does not matter which of two merged ledgers saw a name first.
    """
    builder = _RosterBuilder()
    for event in events:
        if isinstance(event, Join | Enrol):
            builder.add(event.name)
    for event in events:
        if isinstance(event, Alias):
            builder.unite([event.alias], builder.member(event.member))
        elif isinstance(event, Rename):
            builder.unite([builder.member(event.member), event.name], event.name)
        elif isinstance(event, Merge):
            builder.unite([builder.member(event.member)], builder.member(event.into))
    return Roster(builder.people, builder.spellings, tuple(builder.unfounded))


class _RosterBuilder:
    def __init__(self) -> None:
        self.people: dict[str, str] = {}
        self.spellings: dict[str, str] = {}
        self.unfounded: list[str] = []
        self._keys: dict[str, list[str]] = {}  # of each member

    def add(self, spelling: str) -> str:
        key = fold(spelling)
        if key not in self.people:
            self.people[key] = self.spellings[key] = spelling
            self._keys[spelling] = [key]
        return self.people[key]

    def member(self, spelling: str) -> str:
        if fold(spelling) not in self.people:
            self.unfounded.append(spelling)
        return self.add(spelling)

    def unite(self, spellings: Iterable[str], name: str) -> None:
        """Make everyone who has one of these spellings the one member `name`."""
        members = {self.add(spelling) for spelling in spellings} - {name}
        keys = self._keys.setdefault(name, [])
        for member in members:
            for key in self._keys.pop(member):
                self.people[key] = name
                keys.append(key)
