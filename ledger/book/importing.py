"""A file's games go into a ledger: all of them or none, and none twice."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from ledger.book import merging
from ledger.book.book import Book
from ledger.book.queries import Ledger
from ledger.book.writing import Decision, Record, records
from ledger.club import names
from ledger.club.roster import Roster
from ledger.entry.context import Context
from ledger.entry.draft import Draft
from ledger.formats import jsonl
from ledger.formats.imported import Imported
from ledger.formats.incoming import Batch, Incoming, Options, Progress, digest
from ledger.formats.matching import Catalogue, Match, match_games
from ledger.formats.reading import read_file
from ledger.formats.rulesfile import find_rules
from ledger.formats.scoresheet import sheet_lines
from ledger.game.events import GameEvent, Numbered, Source
from ledger.game.replay import sort_out
from ledger.language import _, joined
from ledger.merge.conflicts import Chooser, Conflict, Conflicts, Side
from ledger.merge.history import for_a_sheet
from ledger.refusal import Refusal, said_of
from ledger.rules import Rules
from ledger.rules.presets import title
from ledger.rules.settings import changed
from ledger.words import UNPRINTABLE, fold

_CHECKED = 50  # newcomers in one file; each is compared with every member


class Importer:
    """Files are read and replayed before the ledger is locked, so that tables can go on being scored."""

    def __init__(self, book: Book, options: Options, ask: Callable[[Conflict], Side] | None = None) -> None:
        """`ask` is called for each conflict in a merge, and never while the ledger is locked."""
        self._book, self._options, self._ask = book, options, ask
        self._catalogue = Catalogue()

    def take(self, path: Path, progress: Progress) -> Imported:
        if jsonl.is_export(path):
            return self._merge(path, progress)
        with self._book.reading(missing_ok=True) as ledger:
            context, roster = self._context(ledger, path), ledger.roster
        batch = read_file(path, context, self._options, progress)
        if not batch.games:
            cause = _("{path} is {kind}, but has no games.", path=path, kind=batch.kind)
            raise Refusal(cause, _("Check that it is the right file."))
        report = Imported(str(path), batch.kind, list(batch.notes))

        def decide(ledger: Ledger) -> Decision[None]:
            ledger.update(self._catalogue)
            return Decision(None, self._matched(path, batch, ledger, report))

        with said_of(path):
            report.newcomers = self._book.write(decide, self._options.dry_run).joined
        report.lookalikes = _lookalikes(report.newcomers, roster, batch)
        return report

    def _merge(self, path: Path, progress: Progress) -> Imported:
        if self._options.again:
            raise Refusal(
                _("{path} is a Tenbou export, whose games are known by their ids.", path=path),
                _("Leave out --again. To add a game a second time, export it as a scoresheet and import that."),
            )
        export = merging.checked_export(path, progress)
        answers: dict[str, Side] = {}
        while True:  # one answer can bring another conflict to light
            try:
                return self._merged(export, answers, progress)
            except Conflicts as refusal:
                if not self._ask or not all(one.possible and one.about not in answers for one in refusal.conflicts):
                    raise
                answers |= {conflict.about: self._ask(conflict) for conflict in refusal.conflicts}

    def _merged(self, export: merging.Export, answers: dict[str, Side], progress: Progress) -> Imported:
        def decide(ledger: Ledger) -> Decision[Imported]:
            ledger.update(self._catalogue)
            chooser = Chooser(self._options.prefer, answers)
            return merging.Merge(ledger, export, self._catalogue, chooser, progress).decide()

        return self._book.write(decide, self._options.dry_run).outcome

    def _context(self, ledger: Ledger, path: Path) -> Context:
        """It knows no members: names are kept as the file has them, so that it reads the same after a rename."""
        options, own = self._options, self._book.context(ledger)
        given = {rules.seats: rules for rules in map(find_rules, options.rules)}
        usual = given or {seats: own.club_rules(seats) for seats in (3, 4)}

        @cache
        def club_rules(seats: int) -> Rules:
            if seats not in usual:
                (other,) = usual.values()
                raise Refusal(
                    _("This game has {seats} players, and the {rules} rules do not.", seats=seats, rules=other.name),
                    _("Check the row, or give --rules a second time for games of this size."),
                )
            return changed(usual[seats], options.settings)

        beside_the_file = cache(partial(find_rules, folder=path.parent))
        return Context(own.today, Roster(), club_rules, beside_the_file, own.new_id, options.date)

    def _matched(self, path: Path, batch: Batch, ledger: Ledger, report: Imported) -> Iterator[Record]:
        def load(number: int) -> list[Numbered]:
            return sort_out(ledger.events(number))[0]

        catalogue, name = self._catalogue, UNPRINTABLE.sub("?", path.name)[:200]
        digests = [list(game.digests())[-1] for game in batch.games]
        matches = {} if self._options.again else match_games(batch.games, digests, name, catalogue, load)
        source, number = partial(Source, name, digest(digests)), ledger.last_game()
        ids: set[str] = set()
        copies = {own: len(catalogue.by_digest.get(own, ())) for own in digests}
        played_by: dict[Rules, None] = {}
        for index, (game, own_digest) in enumerate(zip(batch.games, digests, strict=True)):
            if game.identified and game.start.id in ids:
                raise Refusal(_("This game is in the file twice."), _("Take one copy out.")).at(game.place)
            ids.add(game.start.id)
            if match := matches.get(index):
                yield from records(ledger, match.number, _grown(ledger, game, match, report))
                continue
            start = replace(game.start, source=source(own_digest))
            copies[own_digest] += 1
            if self._options.again or not game.identified:
                # The same file gives its games the same ids on every laptop, so merging does not double them.
                start = replace(start, id=digest((own_digest, str(copies[own_digest]))))
            number += 1
            start = replace(start, order=number)
            report.added.append(number)
            played_by[start.rules] = None
            yield from records(ledger, number, [start, *game.events[1:]])
        if 0 < len(played_by) <= 3:
            report.notes.insert(0, _("Rules: {rules}.", rules=joined("; ", map(title, played_by))))


def _grown(ledger: Ledger, game: Incoming, match: Match, report: Imported) -> list[GameEvent]:
    if match.changed and game.identified and _same_sheet(ledger, game, match.number):
        report.present += 1
        return []
    if match.changed and not (game.identified and _same_result(ledger, game, match.number)):
        report.changed.append(
            _("{place} differs from game {game}, which was left as it is.", place=game.place, game=match.number)
        )
        return []
    if not match.more:
        report.present += 1
        return []
    draft = Draft(ledger.events(match.number))
    with said_of(_("{place}, continuing game {game}", place=game.place, game=match.number)):
        for event in match.more:
            draft.add(event)
    report.grown.append(match.number)
    return draft.fresh


def _same_sheet(ledger: Ledger, game: Incoming, number: int) -> bool:
    """Whether it is a merged game's own scoresheet, which has the corrections applied."""
    return list(sheet_lines(for_a_sheet(ledger.events(number)))) == list(sheet_lines(sort_out(game.events)[0]))


def _same_result(ledger: Ledger, game: Incoming, number: int) -> bool:
    """Whether a row of exported results is just the ledger's own game again."""
    ours, theirs = ledger.game(number), Draft(game.events).game
    return bool(game.start.final and ours.result and theirs.result and ours.result.points == theirs.result.points)


def _lookalikes(newcomers: list[str], roster: Roster, batch: Batch) -> dict[str, list[str]]:
    """The first newcomers' lookalikes among those who came before them, but for any they shared a table with."""
    met: dict[str, set[str]] = {fold(name): set() for name in newcomers[:_CHECKED]}
    for game in batch.games:
        for key in met.keys() & set(map(fold, game.start.players)):
            met[key].update(map(roster.person, game.start.players))
    found = {}
    for index, name in enumerate(newcomers[:_CHECKED]):
        close = names.lookalikes(name, [*roster.spellings.values(), *newcomers[:index]])
        if others := [roster.name(other) for other in close if roster.person(other) not in met[fold(name)]]:
            found[name] = list(dict.fromkeys(others))
    return found
