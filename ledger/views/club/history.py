"""The club's own entries, as they were entered."""

from collections.abc import Sequence

from ledger.book.upgrades import upgraded
from ledger.club.events import ClubEvent, History, Revoke
from ledger.club.state import replay
from ledger.core.event import Stamp
from ledger.money.events import MoneyEvent
from ledger.views.game.history import HistoryEntry, logged


def entries(stored: Sequence[tuple[Stamp, ClubEvent]]) -> list[HistoryEntry]:
    events = upgraded(event for _stamp, event in stored)
    history, revoked = History(events), replay(events).revoked
    return [
        logged(history.name(event.id), stamp, event.describe(history), event.id in revoked)
        for (stamp, _stored), event in zip(stored, events, strict=True)
    ]


def without_money(stored: Sequence[tuple[Stamp, ClubEvent]], listed: Sequence[HistoryEntry]) -> list[HistoryEntry]:
    """Leave out the entries about money, and those that take one back."""
    events = upgraded(event for _stamp, event in stored)
    hidden = {event.id for event in events if isinstance(event, MoneyEvent)}
    hidden.update([event.id for event in events if isinstance(event, Revoke) and event.target in hidden])
    return [entry for entry, event in zip(listed, events, strict=True) if event.id not in hidden]
