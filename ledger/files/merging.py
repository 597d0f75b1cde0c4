"""Merges another ledger's export into this one, event by event, with its own times and authors."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from ledger.book import checks
from ledger.book.catalogue import Catalogue
from ledger.book.queries import Ledger, seats_in
from ledger.book.upgrades import upgraded
from ledger.club.events import Choice, ClubEvent, Enrol, Join
from ledger.club.state import Tables, replay
from ledger.core.dates import days_after
from ledger.core.decision import CLUB_STREAM, Decision, Progress, Record
from ledger.core.event import Day, Stamp
from ledger.core.language import _, all_of
from ledger.core.players import Players, renamed
from ledger.core.refusal import Refusal
from ledger.core.roster import Roster
from ledger.files import jsonl
from ledger.files.imported import Imported, unknown_tournaments
from ledger.files.merge import duplicate_entries, duplicate_games, people
from ledger.files.merge.conflicts import ANSWERS, SIDES, Chooser, Conflict, Side, other
from ledger.files.merge.duplicate_games import FinishedGame, Pair
from ledger.files.merge.games import correction_events, counting_like, describe_game, game_subject, merge_game
from ledger.files.merge.history import MERGED, Stamped
from ledger.files.merge.possible_duplicate_entries import settle_possible_duplicates
from ledger.files.merge.possible_duplicate_games import closest_pairs, comparable, hands_of, have_hands
from ledger.files.merge.settings import merge_settings
from ledger.files.merge.union import Union
from ledger.game.events import (
    End,
    Final,
    GameEvent,
    Revise,
    Seal,
    Start,
    Substitute,
    Substitution,
    Summary,
    Unsealed,
    VoidGame,
)
from ledger.game.replay import Game, replayed, stored_summary
from ledger.money.events import Paid
from ledger.money.terms import is_settled


class Export(Struct, frozen=True):
    """All of a file that is kept in memory: the club's events, and for each game its seats, dates and any result."""

    path: Path
    club: list[tuple[Stamp, ClubEvent]]
    seats: dict[str, Players]
    finished: dict[str, FinishedGame]
    dates: dict[str, tuple[Day, ...]]

    def inherited_faults(self) -> set[Hashable]:
        """Return the faults that the exporting ledger already had. An export of some games has no club to have any."""
        if not self.club:
            return set()
        events = upgraded(event for _stamp, event in self.club)
        return {fault.kind for fault in checks.faults(replay(events, dict(enumerate(self.seats.values()))))}

    def histories(self, progress: Progress) -> Iterator[tuple[str, list[Stamped]]]:
        for game, stamped in jsonl.read_export(self.path, progress, check=False):
            if game:
                yield game, [(stamp, event) for stamp, event in stamped if isinstance(event, GameEvent)]


def checked_export(path: Path, progress: Progress) -> Export:
    export = Export(path, [], {}, {}, {})
    for game, stamped in jsonl.read_export(path, progress, check=True):
        if not game:
            export.club.extend((stamp, event) for stamp, event in stamped if isinstance(event, ClubEvent))
            continue
        start = stamped[0][1]
        assert isinstance(start, Start)
        last = stored_summary([event for _stamp, event in stamped])
        export.seats[game] = seats_in(last)
        export.dates[game] = _dates(event for _stamp, event in stamped)
        if isinstance(last, Seal):
            export.finished[game] = FinishedGame(start.id, last, start.final)
    return export


class Merge:
    """One attempt at a merge, in one transaction. It ends in a refusal if the chooser leaves any conflict open."""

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
        union, chooser, inherited = self._union, self._chooser, self._export.inherited_faults()
        tolerated = inherited | {fault.kind for fault in checks.faults(self._mine)}
        names_settled = people.merge_names(union, self._seats, chooser)
        merge_settings(union, chooser)
        same, alike = self._find_duplicates()
        self._report.in_both = duplicate_entries.link_duplicates(union)
        settle_possible_duplicates(union, self._moves([*same, *alike]), chooser)
        self._merge_games(same, alike)
        people.keep_everyone(union, self._tables, tolerated)
        if names_settled:
            people.part_seats(union, self._seats, self._tables, tolerated, chooser)
        chooser.check()
        if not self._export.club:
            seals = (game.seal for game in self._export.finished.values())
            self._report.notes += unknown_tournaments(seals, self._ledger.tournaments)
        self._report.notes += (_("{subject}: both count.", subject=conflict.subject) for conflict in chooser.apart)
        self._report.chosen = chooser.settled
        return Decision(self._report, self._records(), inherited=inherited)

    def _find_duplicates(self) -> tuple[list[Pair], list[Pair]]:
        """Return the duplicate games and the possible ones, among those of which the other side has no copy."""
        ids = {number: game for game, number in self._numbers.items()}
        copies = self._union.club.copies
        theirs = [
            finished
            for game, finished in self._export.finished.items()
            if all(self._numbers.get(copy, self._last + 1) > self._last for copy in copies.get(game, [game]))
        ]
        days = {days_after(finished.seal.date, step) for finished in theirs for step in (-1, 0, 1)}
        mine = []
        for number, summary in self._ledger.summaries():
            unseen = not any(copy in self._export.seats for copy in copies.get(ids[number], [ids[number]]))
            if unseen and isinstance(summary, Seal) and (summary.date in days or summary.fixture):
                start = self._ledger.events(number)[0]
                assert isinstance(start, Start)
                mine.append(FinishedGame(start.id, summary, start.final))
        same = list(duplicate_games.find_duplicates(mine, theirs, self._union.club.roster))
        paired = {game.id for pair in same for game in pair}
        mine, theirs = ([game for game in games if game.id not in paired] for games in (mine, theirs))
        return same, self._find_possible_duplicates(mine, theirs)

    def _find_possible_duplicates(self, mine: list[FinishedGame], theirs: list[FinishedGame]) -> list[Pair]:
        roster = self._union.club.roster
        candidates = list(comparable(mine, theirs, roster))
        played = list(filter(have_hands, candidates))
        hands = {}
        for game in {pair[0].id for pair in played}:
            hands[game] = hands_of(self._ledger.game(self._numbers[game]), roster)
        if wanted := {pair[1].id for pair in played}:
            for game, history in self._export.histories(self._progress):
                if game in wanted:
                    hands[game] = hands_of(_game(history), roster)
        return closest_pairs(candidates, hands, roster)

    def _moves(self, pairs: list[Pair]) -> set[frozenset[Day]]:
        """Return all the dates of each game that the sides have dated differently. Only payments need them."""
        if not all(self._union.in_force(side, Paid) for side in SIDES):
            return set()
        corrected, moves = set(self._ledger.corrected_games()), set()
        for game, theirs in self._export.dates.items():
            number = self._numbers[game]
            if number <= self._last and (number in corrected or len(theirs) > 1):
                mine = _dates(self._ledger.events(number))
                if mine != theirs:
                    moves.add(frozenset(mine + theirs))
        for my_copy, their_copy in pairs:
            mine = _dates(self._ledger.events(self._numbers[my_copy.id]))
            moves.add(frozenset(mine + self._export.dates[their_copy.id]))
        return {dates for dates in moves if len(dates) > 1}

    def _merge_games(self, same: list[Pair], alike: list[Pair]) -> None:
        duplicates = {theirs.id: (mine, theirs) for mine, theirs in same}
        possible = {theirs.id: (mine, theirs) for mine, theirs in alike}
        linked = list(same)
        if not same and not alike and all(self._numbers[game] > self._last for game in self._export.seats):
            return
        for game, theirs in self._export.histories(self._progress):
            number = self._numbers[game]
            if game in duplicates:
                self._keep_one(*duplicates[game], theirs)
            elif game in possible:
                if self._choose_between(*possible[game], theirs):
                    linked.append(possible[game])
            elif number <= self._last:
                mine = self._ledger.history(number)
                merged = merge_game(number, mine, theirs, self._chooser, self._ledger.stamp)
                if self._opens_a_settled_game({"mine": mine, "theirs": theirs}, merged):
                    merged += correction_events(mine + merged, End(), self._ledger.stamp)
                self._append(number, merged)
                if self._appended[number]:
                    self._report.grown.append(number)
                else:
                    self._report.present += 1
        self._union.add(*(duplicate_entries.link(my_copy.id, their_copy.id) for my_copy, their_copy in linked))

    def _opens_a_settled_game(self, histories: Mapping[Side, list[Stamped]], merged: list[Stamped]) -> bool:
        """Say whether a game that is settled on one side would be open, though the other did not know that."""
        after = stored_summary([event for _stamp, event in histories["mine"] + merged])
        if not isinstance(after, Unsealed) or not self._ledger.for_money().covers(after):
            return False
        finished = [side for side in SIDES if isinstance(stored_summary([e for _stamp, e in histories[side]]), Seal)]
        was_known = is_settled(self._union.bases["mine"], after.date)
        return not was_known and any(is_settled(self._union.sides[side], after.date) for side in finished)

    def _choose_between(self, mine: FinishedGame, theirs: FinishedGame, their_history: list[Stamped]) -> bool:
        """Return whether two games were one. One that is kept gets an event too, so that a void elsewhere meets it."""
        roster, now = self._union.club.roster, self._ledger.stamp
        numbers: dict[Side, int] = {"mine": self._numbers[mine.id], "theirs": self._numbers[theirs.id]}
        histories: dict[Side, list[Stamped]] = {"mine": self._ledger.history(numbers["mine"]), "theirs": their_history}
        games = {side: _game(history) for side, history in histories.items()}
        subject = _(
            "Game {number} ({date}: {players}) and a game much like it in the file",
            number=numbers["mine"],
            date=mine.seal.date,
            players=all_of(mine.seal.players),
        )
        versions = {side: describe_game(game) for side, game in games.items()}
        answer = self._chooser.choose_or_keep_both(Conflict(f"games {mine.id} {theirs.id}", subject, versions, ANSWERS))
        if not answer:
            return False
        for side in SIDES:
            if answer in (side, "both"):
                self._append(numbers[side], _revisions_to_match(histories[side], games[side], games[side], roster, now))
            else:
                self._append(numbers[side], correction_events(histories[side], VoidGame(MERGED), now))
        if answer == "both":
            return False
        self._report.duplicates.append((numbers[answer], numbers[other(answer)]))
        return True

    def _keep_one(self, mine: FinishedGame, theirs: FinishedGame, their_history: list[Stamped]) -> None:
        """Void the same copy as every ledger does. If the two were settled differently, revise the other as chosen."""
        roster, now = self._union.club.roster, self._ledger.stamp
        copies: dict[Side, FinishedGame] = {"mine": mine, "theirs": theirs}
        numbers = {side: self._numbers[copy.id] for side, copy in copies.items()}
        histories: dict[Side, list[Stamped]] = {"mine": self._ledger.history(numbers["mine"]), "theirs": their_history}
        kept = min(SIDES, key=lambda side: copies[side].precedence)
        dropped = other(kept)
        self._append(numbers[dropped], correction_events(histories[dropped], VoidGame(MERGED), now))
        self._report.duplicates.append((numbers[kept], numbers[dropped]))
        if duplicate_games.agree((mine, theirs), roster):
            return
        games = {side: _game(history) for side, history in histories.items()}
        revised = _revisions_to_match(histories[kept], games[kept], games[dropped], roster, now)
        conflict = Conflict(
            f"game {copies[kept].id}",
            game_subject(numbers["mine"], mine.seal),
            {side: describe_game(game) for side, game in games.items()},
            SIDES if revised else (kept,),
            _("It was entered in both. Correct it in one ledger until it is as in the other."),
        )
        winner = self._chooser.choose(conflict)
        if winner == dropped:
            self._append(numbers[kept], revised)
        elif winner:  # the choice is an event here too, so that the opposite one elsewhere meets it
            self._append(numbers[kept], _revisions_to_match(histories[kept], games[kept], games[kept], roster, now))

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
        duplicated = {number for pair in self._report.duplicates for number in pair}
        for game, history in self._export.histories(self._progress):
            if (number := self._numbers[game]) > self._last:
                yield from (Record(number, stamp, event) for stamp, event in history + self._appended.get(number, []))
                if number not in duplicated:
                    self._report.added.append(number)

    def _club_records(self) -> Iterator[Record]:
        union, report = self._union, self._report
        new = {event.id for event in union.exclusive["theirs"]}
        report.club_events = sum(not isinstance(event, Join | Enrol | Choice) for event in union.exclusive["theirs"])
        roster = union.club.roster
        known = set(map(roster.name, self._mine.roster.members))
        joined = [event.name for event in union.club.in_force if isinstance(event, Join | Enrol)]
        report.newcomers = [name for name in dict.fromkeys(map(roster.name, joined)) if name not in known]
        passed_over = {loser for event in union.club.in_force if isinstance(event, Choice) for loser in event.losing}
        report.settings = [event for event in union.club.in_force if event.id in new and event.id not in passed_over]
        for stamp, event in self._export.club:
            if event.id in new:
                new.remove(event.id)
                yield Record(CLUB_STREAM, stamp, event)
        yield from self._ledger.records(CLUB_STREAM, union.added)


def _game(history: list[Stamped]) -> Game:
    return replayed([event for _stamp, event in history])


def _dates(events: Iterable[object]) -> tuple[Day, ...]:
    """Return each date that a game has had, in order."""
    dates: list[Day] = []
    for event in events:
        if isinstance(event, Start | Summary) and event.date not in dates[-1:]:
            dates.append(event.date)
    return tuple(dates)


def _revisions_to_match(history: list[Stamped], game: Game, like: Game, roster: Roster, now: Stamp) -> list[Stamped]:
    """Return the events that make a game come out like its duplicate, or none if no change to its start does."""
    names = {roster.person(player): player for player in game.players}
    if set(names) != set(map(roster.person, like.players)) or not like.result:
        return []
    start = renamed(like.start, lambda player: names.get(roster.person(player), player))
    final = None
    if game.start.final:
        final = start.final or Final(tuple(zip(start.players, like.state.scores, strict=True)), len(like.state.pot))
    revise = Revise(MERGED, start.players, (), start.rules, None, None, start.guests, final)
    try:
        events = correction_events(history, counting_like(revise, start, game.start), now)
        for substitute in _substitutes_like(start, game.start):
            events += correction_events(history + events, substitute, now)
    except Refusal:
        return []
    after = _game(history + events).result
    return events if after and after.points == like.result.points else []


def _substitutes_like(like: Start, start: Start) -> Iterator[Substitute]:
    """Yield the events that give each seat back to its player, and then to the other game's substitutes."""
    if like.substitutes == start.substitutes:
        return
    for player in dict.fromkeys(start.substitutes.values()):
        yield Substitute(Substitution(player, player), MERGED)
    for substitution in like.substitutions:
        yield Substitute(substitution, MERGED)
