"""A file's games go into a ledger: all of them or none, and none twice."""

from collections import deque
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from ledger.book.book import Book
from ledger.book.merging import merged
from ledger.book.peeking import CLUB
from ledger.book.queries import Appending, Ledger
from ledger.entry.draft import Draft
from ledger.entry.starts import Context
from ledger.formats import jsonl
from ledger.formats.imported import Imported
from ledger.formats.incoming import Batch, Incoming, Options, Progress, digest
from ledger.formats.matching import Catalogue, Match, match_games
from ledger.formats.reading import read_file
from ledger.formats.rulesfile import find_rules
from ledger.game.events import GameEvent, Numbered, Source
from ledger.game.replay import sort_out
from ledger.refusal import Refusal, said_of
from ledger.rules import Rules
from ledger.rules.presets import title
from ledger.rules.settings import changed
from ledger.words import UNPRINTABLE


class Importer:
    """Files are read and replayed before the ledger is locked, so that tables can go on being scored."""

    def __init__(self, book: Book, options: Options) -> None:
        self._book, self._options = book, options
        self._catalogue = Catalogue()

    def take(self, path: Path, progress: Progress) -> Imported:
        if jsonl.is_export(path):
            deque(jsonl.read_export(path, progress, check=True), maxlen=0)
            report = Imported(str(path), "a Tenbou export")
            work = partial(merged, path, progress, self._catalogue)
        else:
            with self._book.reading(missing_ok=True) as ledger:
                context = self._context(ledger, path)
            batch = read_file(path, context, self._options, progress)
            if not batch.games:
                raise Refusal(f"{path} is {batch.kind}, but has no games.", "Check that it is the right file.")
            report = Imported(str(path), batch.kind, list(batch.notes))
            work = partial(self._matched, path, batch)

        def events(ledger: Ledger) -> Appending:
            ledger.update(self._catalogue)
            return work(ledger, report)

        if self._options.dry_run:
            with self._book.reading(missing_ok=True) as ledger:
                deque(events(ledger), maxlen=0)
        else:
            self._book.write(lambda ledger: ledger.append(events(ledger)), create=True)
        return report

    def _context(self, ledger: Ledger, path: Path) -> Context:
        """Names are kept as the file has them, so that it reads the same after a member is renamed."""
        options, context = self._options, self._book.context(ledger)
        given = {rules.seats: rules for rules in map(find_rules, options.rules)}
        usual = {
            seats: given.get(seats) or next(iter(given.values()), None) or ledger.club_rules(seats) for seats in (3, 4)
        }

        @cache
        def club_rules(seats: int) -> Rules:
            if given and seats not in given:
                way_out = "Check the row, or give --rules a second time for games of this size."
                raise Refusal(f"This game has {seats} players, and the {usual[seats].name} rules do not.", way_out)
            return changed(usual[seats], options.settings)

        find = cache(partial(find_rules, folder=path.parent))
        return replace(context, today=options.date or context.today, club_rules=club_rules, find_rules=find, member=str)

    def _matched(self, path: Path, batch: Batch, ledger: Ledger, report: Imported) -> Appending:
        def load(number: int) -> list[Numbered]:
            return sort_out(ledger.events(number))[0]

        catalogue, name = self._catalogue, UNPRINTABLE.sub("?", path.name)[:200]
        digests = [list(game.digests())[-1] for game in batch.games]
        matches = {} if self._options.again else match_games(batch.games, digests, name, catalogue, load)
        source, number = partial(Source, name, digest(digests)), ledger.log.last_stream()
        ids: set[str] = set()
        copies = {own: len(catalogue.by_digest.get(own, ())) for own in digests}
        played_by: dict[Rules, None] = {}
        for index, game in enumerate(batch.games):
            if game.identified and game.start.id in ids:
                raise Refusal("This game is in the file twice.", "Take one copy out.").at(game.place)
            ids.add(game.start.id)
            if index in matches:
                stream, events = matches[index].number, self._grown(ledger, game, matches[index], report)
            else:
                # The same file gives its games the same ids on every laptop, so merging does not double them.
                copies[digests[index]] += 1
                own_id = digest((digests[index], str(copies[digests[index]])))
                keep = game.identified and not self._options.again
                start = replace(game.start, id=game.start.id if keep else own_id, source=source(digests[index]))
                stream, events = (number := number + 1), [start, *game.events[1:]]
                report.added.append(number)
                played_by[start.rules] = None
            with said_of(game.place):
                joins = ledger.joining(events)
            report.newcomers += [join.name for join in joins]
            yield from ((CLUB, ledger.stamp, join) for join in joins)
            yield from ((stream, ledger.stamp, event) for event in events)
        report.lookalikes = ledger.roster.doubles(report.newcomers, (game.start.players for game in batch.games))
        if 0 < len(played_by) <= 3:
            report.notes.insert(0, f"Rules: {'; '.join(map(title, played_by))}.")

    def _grown(self, ledger: Ledger, game: Incoming, match: Match, report: Imported) -> list[GameEvent]:
        if match.changed and not (game.identified and _same_result(ledger, game, match.number)):
            report.changed.append(f"{game.place} differs from game {match.number}, which was left as it is.")
            return []
        if not match.more:
            report.present += 1
            return []
        draft = Draft(ledger.events(match.number))
        with said_of(f"{game.place}, continuing game {match.number}"):
            for event in match.more:
                draft.add(event)
        report.grown.append(match.number)
        return draft.fresh


def _same_result(ledger: Ledger, game: Incoming, number: int) -> bool:
    """Whether a row of exported results is just the ledger's own game again."""
    ours, theirs = ledger.game(number), Draft(game.events).game
    return bool(game.start.final and ours.result and theirs.result and ours.result.points == theirs.result.points)
