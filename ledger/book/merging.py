"""Another ledger's export is merged into this one, event by event, with its own times and authors."""

from pathlib import Path

from msgspec.structs import replace

from ledger.book.peeking import CLUB
from ledger.book.queries import Appending, Ledger
from ledger.club.events import ClubEvent, ClubRules, Join, Terms
from ledger.event import Event
from ledger.formats import jsonl
from ledger.formats.imported import Imported
from ledger.formats.incoming import Progress, digest
from ledger.formats.matching import Catalogue
from ledger.game.events import Start
from ledger.rules.presets import title
from ledger.words import listing


def merged(path: Path, progress: Progress, catalogue: Catalogue, ledger: Ledger, report: Imported) -> Appending:
    known, number = {event.id for _, event in ledger.club_history()}, ledger.log.last_stream()
    for game, stamped in jsonl.read_export(path, progress, check=False):
        if not game:
            yield from _club_events(ledger, stamped, known, report)
            continue
        stream = catalogue.by_id.get(game)
        ours = [_unsourced(event) for event in ledger.events(stream)] if stream else []
        theirs = [_unsourced(event) for _, event in stamped[: len(ours)]]
        if not stream:
            report.added.append(stream := (number := number + 1))
        elif ours[: len(theirs)] != theirs:
            players = listing(getattr(ours[0], "players", ()))
            report.changed.append(f"Game {stream} ({players}) differs on both sides, and was left as it is.")
            continue
        elif len(stamped) > len(ours):
            report.grown.append(stream)
        else:
            report.present += 1
        for _, event in stamped[len(ours) :]:
            for player in getattr(event, "players", None) or ():
                if player not in ledger.roster:
                    yield from _club_events(
                        ledger, [(ledger.stamp, Join(digest((game, player)), player))], known, report
                    )
        yield from ((stream, stamp, event) for stamp, event in stamped[len(ours) :])


def _club_events(ledger: Ledger, stamped: list[jsonl.Stamped], known: set[str], report: Imported) -> Appending:
    for stamp, event in stamped:
        assert isinstance(event, ClubEvent)
        if event.id in known or (isinstance(event, Join) and event.name in ledger.roster):
            continue
        known.add(event.id)
        if isinstance(event, Join):
            ledger.roster.add(event.name)
            report.newcomers.append(event.name)
        else:
            report.club_events += 1
        if isinstance(event, ClubRules):
            report.notes.append(f"The club's rules are now {title(event.rules)}, as in the file.")
        elif isinstance(event, Terms) and not event.date:
            report.notes.append("The club's terms for `settle` are now those in the file.")
        yield CLUB, stamp, event


def _unsourced(event: Event) -> Event:
    return replace(event, source=None) if isinstance(event, Start) else event
