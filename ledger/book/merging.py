"""Another ledger's export is merged into this one, event by event, with its own times and authors."""

from collections.abc import Hashable, Iterator
from pathlib import Path

from msgspec import Struct

from ledger.book.queries import Ledger, seats_in
from ledger.book.streams import CLUB_STREAM
from ledger.book.writing import Decision, Record, records
from ledger.club import checks, reducer
from ledger.club.events import Choice, Enrol, Join
from ledger.club.roster import Roster
from ledger.club.state import Tables
from ledger.club.upgrades import StoredClubEvent, upgraded
from ledger.event import Stamp
from ledger.formats import jsonl
from ledger.formats.imported import Imported, unknown_tournaments
from ledger.formats.incoming import Progress
from ledger.formats.matching import Catalogue
from ledger.game.events import Final, GameEvent, Revise, Seal, Start, Substitute, Substitution, Summary, VoidGame
from ledger.game.replay import Game, replayed
from ledger.language import _, all_of
from ledger.merge import doubles, people, twins
from ledger.merge.conflicts import SIDES, Chooser, Conflict, Side, other
from ledger.merge.games import counting_like, merge_game, told, with_one_more
from ledger.merge.history import MERGED, Stamped
from ledger.merge.settings import merge_settings
from ledger.merge.twins import Finished
from ledger.merge.union import Union
from ledger.players import Players, renamed
from ledger.refusal import Refusal


class Export(Struct, frozen=True):
    """All of a file that is kept in memory: the club's events, and for each game its seats and any result."""

    path: Path
    club: list[tuple[Stamp, StoredClubEvent]]
    seats: dict[str, Players]
    finished: dict[str, Finished]

    def own_faults(self) -> set[Hashable]:
        """Those that the ledger which wrote it already had. An export of some games has no club to have any."""
        if not self.club:
            return set()
        events = upgraded(event for _stamp, event in self.club)
        return {fault.kind for fault in checks.faults(reducer.replay(events, dict(enumerate(self.seats.values()))))}

    def histories(self, progress: Progress) -> Iterator[tuple[str, list[Stamped]]]:
        for game, stamped in jsonl.read_export(self.path, progress, check=False):
            if game:
                yield game, [(stamp, event) for stamp, event in stamped if isinstance(event, GameEvent)]


def checked_export(path: Path, progress: Progress) -> Export:
    export = Export(path, [], {}, {})
    for game, stamped in jsonl.read_export(path, progress, check=True):
        if not game:
            export.club.extend((stamp, event) for stamp, event in stamped if isinstance(event, StoredClubEvent))
            continue
        start = stamped[0][1]
        assert isinstance(start, Start)
        last = [start.summary, *(event for _stamp, event in stamped if isinstance(event, Summary))][-1]
        export.seats[game] = seats_in(last)
        if isinstance(last, Seal):
            export.finished[game] = Finished.of(start, last)
    return export


class Merge:
    """One attempt, inside one transaction. It ends in a refusal if the chooser leaves any conflict open."""

    def __init__(self, ledger: Ledger, export: Export, catalogue: Catalogue, chooser: Chooser, progress: Progress):
        self._ledger, self._export, self._chooser, self._progress = ledger, export, chooser, progress
        self._report = Imported(str(export.path), _("a Tenbou export"))
        self._last = ledger.last_game()
        new = [game for game in export.seats if game not in catalogue.by_id]
        self._numbers = catalogue.by_id | {game: number for number, game in enumerate(new, self._last + 1)}
        self._mine = ledger.whole_club()
        self._union = Union(self._mine.events, upgraded(event for _stamp, event in export.club))
        self._seats: dict[Side, Tables] = {
            "mine": self._mine.tables,
            "theirs": {self._numbers[game]: players for game, players in export.seats.items()},
        }
        self._tables = {**self._seats["theirs"], **self._seats["mine"]}
        self._appended: dict[int, list[Stamped]] = {}  # to my games, and to theirs after what the file has

    def decide(self) -> Decision[Imported]:
        union, chooser, inherited = self._union, self._chooser, self._export.own_faults()
        tolerated = inherited | {fault.kind for fault in checks.faults(self._mine)}
        names_settled = people.merge_names(union, self._seats, chooser)
        merge_settings(union, chooser)
        self._report.in_both, self._report.alike = doubles.merge_doubles(union, chooser)
        self._merge_games(self._find_twins())
        people.keep_everyone(union, self._tables, tolerated)
        if names_settled:
            people.part_seats(union, self._seats, self._tables, tolerated, chooser)
        chooser.check()
        if not self._export.club:
            seals = (game.seal for game in self._export.finished.values())
            self._report.notes += unknown_tournaments(seals, self._ledger.tournaments)
        self._report.chosen = chooser.settled
        return Decision(self._report, self._records(), inherited)

    def _find_twins(self) -> list[tuple[Finished, Finished]]:
        """Only games of which the other side has no copy at all can be twins."""
        ids = {number: game for game, number in self._numbers.items()}
        copies = self._union.club.copies
        theirs = [
            finished
            for game, finished in self._export.finished.items()
            if all(self._numbers.get(copy, self._last + 1) > self._last for copy in copies.get(game, [game]))
        ]
        dates, mine = {finished.seal.date for finished in theirs}, []
        for number, summary in self._ledger.summaries():
            unseen = not any(copy in self._export.seats for copy in copies.get(ids[number], [ids[number]]))
            if unseen and isinstance(summary, Seal) and (summary.date in dates or summary.fixture):
                start = self._ledger.events(number)[0]
                assert isinstance(start, Start)
                mine.append(Finished.of(start, summary))
        return list(twins.twins(mine, theirs, self._union.club.roster))

    def _merge_games(self, pairs: list[tuple[Finished, Finished]]) -> None:
        twin_of = {theirs.id: (mine, theirs) for mine, theirs in pairs}
        if not twin_of and all(self._numbers[game] > self._last for game in self._export.seats):
            return
        for game, theirs in self._export.histories(self._progress):
            number = self._numbers[game]
            if game in twin_of:
                self._keep_one(*twin_of[game], theirs)
            elif number <= self._last:
                self._append(
                    number, merge_game(number, self._ledger.history(number), theirs, self._chooser, self._ledger.stamp)
                )
                if self._appended[number]:
                    self._report.grown.append(number)
                else:
                    self._report.present += 1
        self._union.add(*(doubles.link(mine.id, theirs.id) for mine, theirs in pairs))

    def _keep_one(self, mine: Finished, theirs: Finished, their_history: list[Stamped]) -> None:
        """Every ledger voids the same copy. If the two were settled differently, the other one is made the chosen."""
        roster, now = self._union.club.roster, self._ledger.stamp
        copies: dict[Side, Finished] = {"mine": mine, "theirs": theirs}
        numbers = {side: self._numbers[copy.id] for side, copy in copies.items()}
        histories: dict[Side, list[Stamped]] = {"mine": self._ledger.history(numbers["mine"]), "theirs": their_history}
        kept = min(SIDES, key=lambda side: copies[side].precedence)
        dropped = other(kept)
        self._append(numbers[dropped], with_one_more(histories[dropped], VoidGame(MERGED), now))
        self._report.twins.append((numbers[kept], numbers[dropped]))
        if twins.outcome(mine, roster) == twins.outcome(theirs, roster):
            return
        games = {side: replayed([event for _stamp, event in history]) for side, history in histories.items()}
        revised = _revised_to(histories[kept], games[kept], games[dropped], roster, now)
        conflict = Conflict(
            f"game {copies[kept].id}",
            _(
                "Game {number} ({date}: {players})",
                number=numbers["mine"],
                date=mine.seal.date,
                players=all_of(mine.seal.players),
            ),
            {side: told(game) for side, game in games.items()},
            SIDES if revised else (kept,),
            _("It was entered in both. Correct it in one ledger until it is as in the other."),
        )
        winner = self._chooser.choose(conflict)
        if winner == dropped:
            self._append(numbers[kept], revised)
        elif winner:  # the choice is an event here too, so that the opposite one elsewhere meets it
            self._append(numbers[kept], _revised_to(histories[kept], games[kept], games[kept], roster, now))

    def _append(self, number: int, events: list[Stamped]) -> None:
        self._appended[number] = events
        for _stamp, event in events:
            if isinstance(event, Summary):
                self._tables[number] = seats_in(event)

    def _records(self) -> Iterator[Record]:
        yield from self._club_records()
        for number, events in self._appended.items():
            if number <= self._last:
                yield from (Record(number, stamp, event) for stamp, event in events)
        if all(self._numbers[game] <= self._last for game in self._export.seats):
            return
        twinned = {number for pair in self._report.twins for number in pair}
        for game, history in self._export.histories(self._progress):
            if (number := self._numbers[game]) > self._last:
                yield from (Record(number, stamp, event) for stamp, event in history + self._appended.get(number, []))
                if number not in twinned:
                    self._report.added.append(number)

    def _club_records(self) -> Iterator[Record]:
        union, report = self._union, self._report
        new = {event.id for event in union.own["theirs"]}
        report.club_events = sum(not isinstance(event, Join | Enrol | Choice) for event in union.own["theirs"])
        roster = union.club.roster
        known = set(map(roster.name, self._mine.roster.members))
        joined = [event.name for event in union.club.in_force if isinstance(event, Join | Enrol)]
        report.newcomers = [name for name in dict.fromkeys(map(roster.name, joined)) if name not in known]
        passed_over = {own for event in union.club.in_force if isinstance(event, Choice) for own in event.losing}
        report.settings = [one for one in union.club.in_force if one.id in new and one.id not in passed_over]
        for stamp, event in self._export.club:
            if event.id in new:
                new.remove(event.id)
                yield Record(CLUB_STREAM, stamp, event)
        yield from records(self._ledger, CLUB_STREAM, union.added)


def _revised_to(history: list[Stamped], game: Game, like: Game, roster: Roster, now: Stamp) -> list[Stamped]:
    """What makes a game come out like its twin, or nothing if no change to its start does."""
    names = {roster.person(player): player for player in game.players}
    if set(names) != set(map(roster.person, like.players)) or not like.result:
        return []
    start = renamed(like.start, lambda player: names.get(roster.person(player), player))
    final = None
    if game.start.final:
        final = start.final or Final(tuple(zip(start.players, like.state.scores, strict=True)), len(like.state.pot))
    revise = Revise(MERGED, start.players, (), start.rules, None, None, start.guests, final)
    try:
        events = with_one_more(history, counting_like(revise, start, game.start), now)
        for substitute in _substitutes_like(start, game.start):
            events += with_one_more(history + events, substitute, now)
    except Refusal:
        return []
    after = replayed([event for _stamp, event in history + events]).result
    return events if after and after.points == like.result.points else []


def _substitutes_like(like: Start, start: Start) -> Iterator[Substitute]:
    """Each seat goes back to its player before it goes to the other game's substitutes."""
    if like.substitutes == start.substitutes:
        return
    for player in dict.fromkeys(start.substitutes.values()):
        yield Substitute(Substitution(player, player), MERGED)
    for one in like.substitutions:
        yield Substitute(one, MERGED)
