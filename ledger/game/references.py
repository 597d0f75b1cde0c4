"""The entry that a correction, a dispute or a ruling is about."""

from msgspec.structs import replace

from ledger.game.events import Amend, Dispute, Insert, Numbered, Ruling, Undo, Void


def reference(event: Numbered) -> int:
    """Return the number of the event that this one is about, or 0."""
    match event:
        case Undo():
            return event.target
        case Insert():
            return event.after
        case Amend() | Void() | Dispute() | Ruling():
            return event.hand
    return 0


def referring(event: Numbered, number: int) -> Numbered:
    match event:
        case Undo():
            return replace(event, target=number)
        case Insert():
            return replace(event, after=number)
        case Amend() | Void() | Dispute() | Ruling():
            return replace(event, hand=number)
    return event
