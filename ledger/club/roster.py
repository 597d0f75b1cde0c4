"""One person stays one person, whatever they were called in a game."""

from collections.abc import Iterable

from ledger.club.events import Alias, ClubEvent, Join, Merge, Rename
from ledger.refusal import Refusal
from ledger.words import fold, listing, near, quoted, suggestion

_CHECKED = 50  # newcomers in one file; each is compared with every member


class Roster:
    def __init__(self, events: Iterable[ClubEvent]) -> None:
        self._members: dict[str, str] = {}  # by each folded spelling
        self._spellings: dict[str, str] = {}
        for event in events:
            if isinstance(event, Join):
                self.add(event.name)
            elif isinstance(event, Alias):
                self.add(event.alias, self.name(event.member))
            elif isinstance(event, Rename):
                self._become(event.member, event.name)
            elif isinstance(event, Merge):
                self._become(event.member, self.name(event.into))

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._members

    @property
    def members(self) -> list[str]:
        return sorted(set(self._members.values()), key=fold)

    def add(self, spelling: str, member: str = "") -> None:
        self._members.setdefault(fold(spelling), member or spelling)
        self._spellings.setdefault(fold(spelling), spelling)

    def name(self, spelling: str) -> str:
        """What the club calls this person now."""
        return self._members.get(fold(spelling), spelling)

    def aliases(self, member: str) -> list[str]:
        return [self._spellings[key] for key, name in self._members.items() if name == member and key != fold(member)]

    def member(self, typed: str) -> str:
        """A member by any of their names, or by the beginning of one that only they have."""
        if typed in self:
            return self.name(typed)
        fits = sorted({name for key, name in self._members.items() if fold(typed) and key.startswith(fold(typed))})
        if len(fits) > 1:
            raise Refusal(f"{quoted(typed)} could be {listing(fits[:8], 'or')}.", "Type more of the name.")
        if not fits:
            way_out = suggestion(typed, self._spellings.values(), "`tenbou members` lists them.")
            raise Refusal(f"There is no member {quoted(typed)}.", way_out)
        return fits[0]

    def lookalikes(self, name: str) -> list[str]:
        """Members whom a new name may be a misspelling or a shortening of."""
        longer = [spelling for key, spelling in self._spellings.items() if len(name) > 1 and key.startswith(fold(name))]
        return list(dict.fromkeys(map(self.name, near(name, self._spellings.values(), 65) + longer[:3])))

    def doubles(self, newcomers: list[str], tables: Iterable[Iterable[str]]) -> dict[str, list[str]]:
        """The first newcomers' lookalikes among earlier members, but for those they shared a table with."""
        met = {name: set(newcomers[index:]) for index, name in enumerate(newcomers[:_CHECKED])}
        for table in tables:
            for name in met.keys() & set(table):
                met[name].update(map(self.name, table))
        alike = {name: [other for other in self.lookalikes(name) if other not in met[name]] for name in met}
        return {name: others for name, others in alike.items() if others}

    def check_distinct(self, players: Iterable[str]) -> None:
        seen: dict[str, str] = {}
        for player in players:
            if (other := seen.setdefault(fold(self.name(player)), player)) != player:
                raise Refusal(f"{other} and {player} are one member, in two seats.", "Check the names with `members`.")

    def _become(self, member: str, name: str) -> None:
        self.add(member)
        self.add(name)
        old = self.name(member), self.name(name)
        self._members = {key: name if current in old else current for key, current in self._members.items()}
