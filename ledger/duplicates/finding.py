"""The games in a ledger that may be one game, however they came in.

Games from one file are never each other's duplicates, nor is one that was entered as `again`. Whoever typed two games
into one ledger could see the first, so those have to be just the same. A void game is compared too, since its copy may
not count either. Releases up to 0.2.0 took a result twice only as `again`, and settled a duplicate by voiding it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from ledger.audit.findings import Finding
from ledger.club.period import Period
from ledger.core.dates import days_after
from ledger.core.figures import decimal
from ledger.core.language import Message, _, joined
from ledger.core.refusal import Fix, Refusal
from ledger.duplicates.commands import Different, Same
from ledger.duplicates.events import Verdict, copies_by
from ledger.duplicates.likeness import Candidate, Likeness, by_figures, comparable, likeness, one_to_one
from ledger.game.events import Seal, Summary, Voided
from ledger.game.replay import Game

if TYPE_CHECKING:
    from ledger.book.catalogue import Origin
    from ledger.book.queries import Ledger


class Duplicate(Struct, frozen=True):
    """Two games that may be one, by their numbers. `is_same` says that they do not even differ by a slip."""

    games: dict[int, Summary]
    is_same: bool

    @property
    def question(self) -> Refusal:
        first, second = self.games
        versions = [_("Game {game}: {facts}.", game=game, facts=_describe(self.games[game])) for game in self.games]
        return Refusal(
            joined(" ", [_("Games {first} and {second} may be one game.", first=first, second=second), *versions]),
            None,
            Fix(_("If they are one, as game {game} has it", game=first), Same(first, second)),
            Fix(_("If they are one, as game {game} has it", game=second), Same(second, first)),
            Fix(_("If they are two"), Different(first, second)),
        )

    @property
    def listed_under(self) -> int:
        """The later of the two, unless that is void."""
        return max(number for number, game in self.games.items() if not isinstance(game, Voided))

    @property
    def finding(self) -> Finding:
        return Finding("duplicate", 0, self.question.cause, tuple(self.question.fixes))


def candidates(ledger: Ledger, summaries: Mapping[int, Summary]) -> list[Candidate]:
    """Return these games to compare, with their earlier versions. Each has its number for its order."""
    corrected = dict(ledger.streams(filter(summaries.__contains__, ledger.corrected_games())))
    roster = ledger.roster
    return [
        Candidate(
            number,
            summary,
            [event for event in corrected.get(number, ()) if isinstance(event, Seal)],
            partial(ledger.game, number),
            roster,
        )
        for number, summary in summaries.items()
    ]


def possible_duplicates(ledger: Ledger, period: Period) -> list[Duplicate]:
    """Return the pairs of which a game is in the period. A game is in one pair at a time, its closest."""
    games = _games_near(ledger, period)
    pairs = [
        pair
        for pair in comparable(games, games, Likeness.CLOSE)
        if any(period.covers(game.summary) and not isinstance(game.summary, Voided) for game in pair)
    ]
    if not pairs:
        return []
    copies, counted = copies_by(ledger.in_force(Verdict)), ledger.copies()
    origins = ledger.origins({*(game.order for pair in pairs for game in pair), *counted})
    ways: defaultdict[int, set[Hashable]] = defaultdict(set)
    for number, origin in origins.items():
        ways[counted.get(number, number)].add(_way_in(number, origin))
    again = {counted.get(number, number) for number, origin in origins.items() if origin.again}
    found = []
    for first, second in pairs:
        earlier, later = origins[first.order], origins[second.order]
        if first.order in again or second.order in again or copies.are_different(earlier.id, later.id):
            continue
        shared = ways[first.order] & ways[second.order]
        if not shared and not any(map(_was_voided_by_a_release, (first, second))):
            found.append((first, second, likeness(first, second, enough=Likeness.CLOSE)))
        elif shared and all(isinstance(way, int) for way in shared) and not (later.final and second.by_a_release):
            now = by_figures(first.versions[0], second.versions[0])
            found.append((first, second, now if now == Likeness.SAME else Likeness.NONE))
    closest = one_to_one(pair for pair in found if pair[2] <= Likeness.CLOSE)
    return [_duplicate(*pair) for pair in sorted(closest, key=lambda pair: pair[0].order)]


def closest_to(number: int, game: Game, others: Iterable[tuple[int, Summary]], ledger: Ledger) -> Duplicate | None:
    """Return which of its evening's other games a game that is being entered or corrected may be, by its figures."""
    own, alike = Candidate(number, game.summary, (), lambda: game, ledger.roster), []
    for other_number, summary in others:
        if summary.date == game.start.date and other_number != number and isinstance(summary, Seal):
            other = Candidate(other_number, summary, (), partial(ledger.game, other_number), ledger.roster)
            if (found := by_figures(own.versions[0], other.versions[0])) <= Likeness.CLOSE:
                alike.append((other, own, found))
    if not alike:
        return None
    copies, origins = copies_by(ledger.in_force(Verdict)), ledger.origins([pair[0].order for pair in alike])
    closest = one_to_one(pair for pair in alike if not copies.are_different(game.start.id, origins[pair[0].order].id))
    return _duplicate(*closest[0]) if closest else None


def _games_near(ledger: Ledger, period: Period) -> list[Candidate]:
    """Return the games that are, or may once have been, within a day of any date that the period's games have had."""
    summaries = ledger.every_game
    if period.is_limited:
        corrected = set(ledger.corrected_games())
        games = candidates(ledger, {number: game for number, game in summaries.items() if period.covers(game)})
        nearby = {
            days_after(version.date or "", step) for game in games for version in game.versions for step in (-1, 0, 1)
        }
        summaries = {number: game for number, game in summaries.items() if game.date in nearby or number in corrected}
    return candidates(ledger, summaries)


def _duplicate(first: Candidate, second: Candidate, found: Likeness) -> Duplicate:
    return Duplicate({first.order: first.summary, second.order: second.summary}, found == Likeness.SAME)


def _way_in(number: int, origin: Origin) -> Hashable:
    """Return the file that a game came from, or else what it shares with those typed into the same ledger.

    That is how far its number is from the one that it had there.
    """
    return origin.source.batch if origin.source else number - (origin.order or number)


def _was_voided_by_a_release(game: Candidate) -> bool:
    return game.by_a_release and isinstance(game.summary, Voided)


def _describe(game: Summary) -> Message:
    if not isinstance(game, Seal):
        return joined(", ", [game.date, *game.players, _("void") if isinstance(game, Voided) else _("open")])
    figures = map(str, game.result.scores) if game.result.scores else (decimal(one, "+") for one in game.result.points)
    return joined(", ", [game.date, *(f"{name} {figure}" for name, figure in zip(game.players, figures, strict=True))])
