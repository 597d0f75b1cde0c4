"""The secrets in the page's links, and what each lets a phone do."""

import hmac
from hashlib import sha256

from msgspec import Struct

from ledger.tournament.state import Tournament


class Keys(Struct, frozen=True):
    """The secrets in the two links, and where the page may be opened besides loopback.

    `lan` allows any IP address. `url` is the page's address at a reverse proxy, spelled as a browser would.
    `address` is where phones reach it, if they can.
    """

    keeper: str
    watcher: str
    lan: bool = False
    url: str = ""
    address: str = ""

    def table_secret(self, table: "TableKey") -> str:
        """Derive a table's secret from the scorekeeper's, so that it lasts just as long."""
        name = f"t{table.number}-{table.tournament}"
        return f"{name}-{hmac.new(self.keeper.encode(), name.encode(), sha256).hexdigest()[:32]}"


class TableKey(Struct, frozen=True):
    """A tournament's table, through all its rounds. The tournament is known by a digest of its name."""

    tournament: str
    number: int

    @classmethod
    def of(cls, tournament: Tournament, number: int) -> "TableKey":
        return cls(sha256(tournament.key.encode()).hexdigest()[:12], number)


class Access(Struct, frozen=True):
    """What a phone may do: a `keeper` everything, a `watcher` look, and a `table`'s phone score that table."""

    keeper: bool = False
    watcher: bool = False
    table: TableKey | None = None
