"""The club's own entries, as they were entered."""

from collections.abc import Sequence

from ledger.book.upgrades import upgraded
from ledger.club.events import ClubEvent, History
from ledger.club.state import replay
from ledger.core.event import Stamp
from ledger.views.game.history import HistoryEntry, logged


def entries(stored: Sequence[tuple[Stamp, ClubEvent]]) -> list[HistoryEntry]:
    events = upgraded(event for _stamp, event in stored)
    history, revoked = History(events), replay(events).revoked
    return [
        logged(history.name(event.id), stamp, event.describe(history), event.id in revoked)
        for (stamp, _stored), event in zip(stored, events, strict=True)
    ]
