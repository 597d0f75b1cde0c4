"""Another ledger's export is merged into this one, event by event, with its own times and authors."""

from collections.abc import Hashable, Iterator
from pathlib import Path

from msgspec.structs import replace

from ledger.book.queries import Ledger, seats_in
from ledger.book.streams import CLUB_STREAM
from ledger.book.writing import Record
from ledger.club import checks, reducer
from ledger.club.events import ClubEvent, ClubRules, Join, Terms
from ledger.club.upgrades import StoredClubEvent, upgraded
from ledger.event import Event
from ledger.formats import jsonl
from ledger.formats.imported import Imported
from ledger.formats.incoming import Progress
from ledger.formats.matching import Catalogue
from ledger.game.events import Start, Summary
from ledger.language import _, all_of
from ledger.players import Players
from ledger.rules.presets import title


def own_faults(path: Path, progress: Progress) -> set[Hashable]:
    """Checks an export, and gives the faults that the ledger which wrote it already had."""
    events: list[ClubEvent] = []
    tables: dict[int, Players] = {}
    for game, stamped in jsonl.read_export(path, progress, check=True):
        for _stamp, event in stamped:
            if isinstance(event, StoredClubEvent):
                events.append(upgraded(event))
        if game:
            last = [event for _stamp, event in stamped if isinstance(event, Start | Summary)][-1]
            tables[len(tables)] = last.players if isinstance(last, Start) else seats_in(last)
    if not events:  # an export of some games, whose players join as they come in
        return set()
    return {fault.kind for fault in checks.faults(reducer.replay(events, tables))}


def merged(path: Path, progress: Progress, catalogue: Catalogue, ledger: Ledger, report: Imported) -> Iterator[Record]:
    number = ledger.last_game()
    for game, stamped in jsonl.read_export(path, progress, check=False):
        if not game:
            yield from _club_events(ledger, stamped, report)
            continue
        stream = catalogue.by_id.get(game)
        ours = [_unsourced(event) for event in ledger.events(stream)] if stream else []
        theirs = [_unsourced(event) for _stamp, event in stamped[: len(ours)]]
        if not stream:
            stream = number = number + 1
            report.added.append(stream)
        elif ours[: len(theirs)] != theirs:
            players = all_of(getattr(ours[0], "players", ()))
            report.changed.append(
                _("Game {game} ({players}) differs on both sides, and was left as it is.", game=stream, players=players)
            )
            continue
        elif len(stamped) > len(ours):
            report.grown.append(stream)
        else:
            report.present += 1
        yield from (Record(stream, stamp, event) for stamp, event in stamped[len(ours) :])


def _club_events(ledger: Ledger, stamped: list[jsonl.Stamped], report: Imported) -> Iterator[Record]:
    known = {event.id for event in ledger.club().events}
    for stamp, stored in stamped:
        assert isinstance(stored, StoredClubEvent)
        event = upgraded(stored)
        if event.id in known or (isinstance(event, Join) and event.name in ledger.roster):
            continue
        known.add(event.id)
        if isinstance(event, Join):
            report.newcomers.append(event.name)
        else:
            report.club_events += 1
        if isinstance(event, ClubRules):
            report.notes.append(_("The club's rules are now {rules}, as in the file.", rules=title(event.rules)))
        elif isinstance(event, Terms) and not event.date:
            report.notes.append(_("The club's terms are now those in the file."))
        yield Record(CLUB_STREAM, stamp, stored)


def _unsourced(event: Event) -> Event:
    return replace(event, source=None) if isinstance(event, Start) else event
