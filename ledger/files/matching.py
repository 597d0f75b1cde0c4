"""Which of a ledger's games each game of a file is, when the file may have grown, or been sorted or edited."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import partial
from itertools import islice

from ledger.book.catalogue import Catalogue
from ledger.book.queries import Ledger
from ledger.core.event import Day
from ledger.duplicates.finding import candidates
from ledger.duplicates.likeness import Candidate, Likeness, closest_pairs
from ledger.files.incoming import Incoming
from ledger.files.versions import continuation
from ledger.game.events import Outcome, Source, Voided
from ledger.game.replay import replayed, stored_summary


class Matches:
    """Pairs a file's games, by position, with the ledger's. One of those answers for one, so a repeat counts twice.

    A game is `paired`, as it is or edited; or `doubtful`, as it may or may not be an edit; or else new. A new one may
    have the `same_figures` as another evening's. Games that the file once had and now lacks are `gone`. `date` is the
    one that the user gave for games without any.
    """

    def __init__(self, games: Sequence[Incoming], date: Day | None, catalogue: Catalogue, ledger: Ledger) -> None:
        self._games, self._date, self._catalogue, self._ledger = games, date, catalogue, ledger
        self._copies, self._taken = ledger.copies(), set[int]()
        self._sources: defaultdict[int, list[Source]] = defaultdict(list)
        for number, source in catalogue.sources.items():
            self._sources[self._copies.get(number, number)].append(source)
        self._left: dict[Candidate, int] = {}
        self._free: list[Candidate] = []
        self.paired: dict[int, int] = {}
        self.doubtful: dict[int, int] = {}
        self.same_figures: dict[int, int] = {}
        self.anew: set[int] = set()
        self.gone: list[int] = []

    @property
    def batches(self) -> set[str]:
        """The batches of the earlier files with which this one shares a game."""
        return {self._catalogue.sources[game].batch for game in self.paired.values() if game in self._catalogue.sources}

    @property
    def typed(self) -> dict[int, int]:
        """The rows that are paired with a game which came from no file."""
        rows = (index for index in self.paired if self._games[index].is_row and not self._games[index].identified)
        return {index: self.paired[index] for index in rows if self.paired[index] not in self._catalogue.sources}

    def find(self, file: str) -> None:
        if not self._catalogue.by_id:
            return
        self._pair_by_id_and_text()
        games = enumerate(self._games)
        left = [index for index, game in games if index not in self.paired and game.editable and not game.identified]
        for index in left:
            self._pair_longer(index)
        if left := [index for index in left if index not in self.paired]:
            self._left = {self._candidate(index): index for index in reversed(left)}
            stored = {number: game for number, game in self._ledger.every_game.items() if number not in self._taken}
            self._free = candidates(self._ledger, stored)[::-1]
            self._pair_equals()
            self._pair_edits(file)
            self._pair_with_other_files()
            self._free_from_void_games(left)
        missing = self._from(self.batches) - self._taken
        results = (number for number, game in self._ledger.games(missing) if game.start.final and not game.void)
        self.gone = list(results) if any(game.is_row and not game.identified for game in self._games) else []

    def _pair_by_id_and_text(self) -> None:
        """Pair the games that have their id, or that came in before from just this text."""
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for number, source in self._catalogue.sources.items():
            for date in (None, self._catalogue.dates[number]):
                waiting[source.digest, date].append(number)
        for index, game in enumerate(self._games):
            if game.identified:
                number = self._catalogue.by_id.get(game.start.id, 0)
            else:  # a digest lacks the date that the user gave
                numbers = waiting[game.digest, self._date if game.is_row and not game.dated else None]
                while numbers and not self._is_free(numbers[0]):
                    numbers.popleft()
                number = numbers[0] if numbers else 0
            if number:
                self._take(index, number, self.paired)

    def _pair_longer(self, index: int) -> None:
        """Pair a game whose beginning came in before, with the one to which it adds least."""
        game, fits = self._games[index], []
        for digest in game.digests() if game.entries else ():
            for number in islice(filter(self._is_free, self._catalogue.by_digest.get(digest, ())), 1):
                if (more := continuation(game, self._ledger.events(number), self._ledger.roster)) is not None:
                    fits.append((len(more), number))
        if fits:
            self._take(index, min(fits)[1], self.paired)

    def _pair_equals(self) -> None:
        """Pair games that are the same. One with no date is not taken for a game that someone typed in."""
        dated = [game for game in self._left if game.dated]
        for incoming, stored, _found in closest_pairs(dated, self._free, Likeness.SAME):
            self._take(self._left.pop(incoming), stored.order, self.paired)
        undated = [game for game in self._left if not game.dated]
        for incoming, stored, _found in closest_pairs(undated, self._among(self._sources), Likeness.SAME):
            self._take(self._left.pop(incoming), stored.order, self.paired)

    def _pair_edits(self, file: str) -> None:
        """Pair what is left with the games that an earlier copy of the file had. Less is needed to show that, then.

        A file is such a copy if it shares a game with this one, or less surely, if it has the same name.
        """
        shared = self._from(self.batches)
        named = {number for number, sources in self._sources.items() if any(one.file == file for one in sources)}
        pairs = closest_pairs(list(self._left), self._among(shared | named), Likeness.FAINT)
        pairs = [pair for pair in pairs if pair[2] < Likeness.FAINT or not isinstance(pair[1].summary, Voided)]
        unsure = Counter(stored.summary.date for _incoming, stored, found in pairs if found == Likeness.FAINT)
        new = Counter(game.summary.date for game in self._left)
        new.subtract(incoming.summary.date for incoming, _stored, found in pairs if found < Likeness.FAINT)
        for incoming, stored, found in pairs:
            game, date = self._games[self._left[incoming]], incoming.summary.date
            is_alone = game.dated and stored.order in shared and unsure[date] == new[date] == 1
            is_labelled = bool(game.start.label) and game.start.label == stored.summary.label
            is_in_place = stored.summary.date == date and (is_alone or (is_labelled and game.dated))
            is_redated = game.dated or stored.order in shared
            if found <= Likeness.CLOSE or (is_redated if found == Likeness.REDATED else is_in_place):
                self._take(self._left.pop(incoming), stored.order, self.paired)
            elif game.is_row and not isinstance(stored.summary, Voided):
                has_the_table = incoming.versions[0].people == stored.versions[0].people
                if stored.order in shared or (incoming.dated and has_the_table):
                    self._take(self._left.pop(incoming), stored.order, self.doubtful)

    def _pair_with_other_files(self) -> None:
        """Pair the games that are too like an imported one for chance, whatever file it came in."""
        dated = [game for game in self._left if game.dated]
        for incoming, stored, found in closest_pairs(dated, self._among(self._sources), Likeness.REDATED):
            is_row, is_void = self._games[self._left[incoming]].is_row, isinstance(stored.summary, Voided)
            has_its_points = incoming.versions[0].points in (version.points for version in stored.versions)
            if found == Likeness.REDATED:
                if is_row and not is_void:
                    self.same_figures[self._left[incoming]] = stored.order
            elif has_its_points or (is_row and not is_void and stored.game.start.final):
                self._take(self._left.pop(incoming), stored.order, self.paired)

    def _free_from_void_games(self, unsure: list[int]) -> None:
        """Let a paper sheet that was typed wrongly, voided and corrected come in anew."""
        for index in unsure:
            is_paper = any(isinstance(entry, Outcome) and entry.from_scores for entry in self._games[index].entries)
            if is_paper and isinstance(self._ledger.every_game.get(self.paired.get(index, 0)), Voided):
                del self.paired[index]
                self.anew.add(index)

    def _candidate(self, index: int) -> Candidate:
        game, order = self._games[index], index - len(self._games)
        replay, dated = partial(replayed, game.events), game.dated or bool(self._date)
        return Candidate(order, stored_summary(game.events), (), replay, self._ledger.roster, dated)

    def _from(self, batches: Collection[str]) -> set[int]:
        return {number for number, sources in self._sources.items() if any(one.batch in batches for one in sources)}

    def _among(self, numbers: Iterable[int]) -> list[Candidate]:
        wanted = set(numbers) - self._taken
        return [game for game in self._free if game.order in wanted]

    def _is_free(self, number: int) -> bool:
        return self._copies.get(number, number) not in self._taken

    def _take(self, index: int, number: int, into: dict[int, int]) -> None:
        into[index] = number
        self._taken.add(self._copies.get(number, number))
