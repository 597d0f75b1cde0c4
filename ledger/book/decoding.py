"""Stored rows become events. Every one is held against its hash on the way."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from msgspec import DecodeError, json

import ledger.duplicates.events
import ledger.money.events
import ledger.tournament.events  # noqa: F401
from db.chain import StoredEvent
from ledger.book.catalogue import Origin
from ledger.book.upgrades import stored_kinds
from ledger.club.events import ClubEvent
from ledger.core.decision import CLUB_STREAM
from ledger.core.event import Stamp
from ledger.core.language import Message, _
from ledger.game.events import Copy, GameEvent, Seal, Start, Unsealed, Voided

T = TypeVar("T")

GAME: json.Decoder[GameEvent] = json.Decoder(GameEvent)
ANY_CLUB_EVENT: Any = reduce(or_, stored_kinds(ClubEvent))  # of every subject whose events are imported above
CLUB: json.Decoder[ClubEvent] = json.Decoder(ANY_CLUB_EVENT)
MARKED: json.Decoder[Start | Seal | Unsealed | Voided | Copy] = json.Decoder(Start | Seal | Unsealed | Voided | Copy)
ORIGIN = json.Decoder(Origin)


def decoded(rows: Iterable[StoredEvent], decoder: json.Decoder[T], damage: list[Message]) -> list[T]:
    """Decode rows, and add each bad one to `damage`. A game ends at its first, while the club's events go on."""
    events, decode = [], decoder.decode
    for row in rows:
        try:
            events.append(decode(row.body or b""))
        except (DecodeError, UnicodeDecodeError) as error:
            damage.append(_fault(row, error))
            if row.stream != CLUB_STREAM:
                break
    return events


def stamped(rows: Iterable[StoredEvent], decoder: json.Decoder[T], damage: list[Message]) -> list[tuple[Stamp, T]]:
    """Decode rows as `decoded` does, each with when it was entered and by whom."""
    events = []
    for row in rows:
        event = decoded_row(row, decoder, damage)
        if event is not None:
            columns = row.columns
            events.append((Stamp(columns["at"], columns["day"], columns["author"]), event))
        elif row.stream != CLUB_STREAM:
            break
    return events


def decoded_row(row: StoredEvent, decoder: json.Decoder[T], damage: list[Message]) -> T | None:
    try:
        return decoder.decode(row.body or b"")
    except (DecodeError, UnicodeDecodeError) as error:
        damage.append(_fault(row, error))
        return None


def _fault(row: StoredEvent, error: Exception) -> Message:
    """Say why a row could not be decoded. One that does not match its hash has no body to decode."""
    if row.stream == CLUB_STREAM:
        event = _("Event {seq} (of the club)", seq=row.seq)
    else:
        event = _("Event {seq} (of game {game})", seq=row.seq, game=row.stream)
    if row.body is None:
        return _("{event} does not match its hash.", event=event)
    return _(
        "{event} is of a kind that this Tenbou does not know, so it may need an upgrade ({error}).",
        event=event,
        error=str(error),
    )
