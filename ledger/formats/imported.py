"""What became of a file."""

from msgspec import Struct, field

from ledger.club.events import Adjustment, ClubEvent, Paid
from ledger.language import Message
from ledger.merge.conflicts import Conflict, Side


class Imported(Struct):
    """What a file was, and what became of its games. `changed` are those that differ from the ledger's."""

    file: str
    kind: Message
    notes: list[Message] = field(default_factory=list)
    added: list[int] = field(default_factory=list)
    grown: list[int] = field(default_factory=list)
    present: int = 0
    changed: list[Message] = field(default_factory=list)
    club_events: int = 0
    newcomers: list[str] = field(default_factory=list)
    lookalikes: dict[str, list[str]] = field(default_factory=dict)

    # Of a merge: the entries that both sides had made, and those that are only much `alike`; the games that both had
    # entered, as the number that counts and the one that is void; what was `chosen`; and the file's new `settings`.
    in_both: list[Adjustment | Paid] = field(default_factory=list)
    alike: list[Adjustment | Paid] = field(default_factory=list)
    twins: list[tuple[int, int]] = field(default_factory=list)
    chosen: list[tuple[Conflict, Side]] = field(default_factory=list)
    settings: list[ClubEvent] = field(default_factory=list)
