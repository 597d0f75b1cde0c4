"""What became of a file."""

from msgspec import Struct, field

from ledger.language import Message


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
