"""The club's own records: what is read from them, and what may be added."""

from collections.abc import Callable
from typing import Literal

from ledger import words
from ledger.book.door import Book
from ledger.book.glance import CLUB
from ledger.book.shelf import Shelf, new_id
from ledger.club.events import Adjustment, Alias, ClubEvent, ClubRules, Join, Merge, Rename, Revoke
from ledger.club.period import Period
from ledger.club.standings import Ranking, Standings, standings
from ledger.event import Day, Stamp
from ledger.game.events import Strike
from ledger.refusal import Refusal
from ledger.words import fold


def record(book: Book, make: Callable[[Shelf], ClubEvent]) -> list[tuple[Stamp, ClubEvent]]:
    """Appends one event of the club's, and gives the club's history up to it."""

    def work(shelf: Shelf) -> list[tuple[Stamp, ClubEvent]]:
        shelf.record(CLUB, [make(shelf)])
        return shelf.club_history()

    return book.write(work)


def adjustments(shelf: Shelf, period: Period) -> list[Adjustment]:
    return [event for event in shelf.club(Adjustment) if isinstance(event, Adjustment) and event.date in period]


def standings_of(shelf: Shelf, period: Period, ranking: Ranking) -> list[Standings]:
    return standings(shelf.seals(period), adjustments(shelf, period), shelf.roster, ranking)


def join(shelf: Shelf, name: str) -> Join:
    return Join(new_id(), _unused(shelf, name))


def alias(shelf: Shelf, member: str, other: str) -> Alias:
    return Alias(new_id(), shelf.roster.member(member), _unused(shelf, other))


def rename(shelf: Shelf, member: str, name: str) -> Rename:
    current = shelf.roster.member(member)
    return Rename(new_id(), current, words.name(name) if shelf.roster.name(name) == current else _unused(shelf, name))


def merge(shelf: Shelf, member: str, into: str) -> Merge:
    roster = shelf.roster
    both = roster.member(member), roster.member(into)
    if both[0] == both[1]:
        raise Refusal(f"{member} and {into} are one member already.", "`tenbou members` lists the names of each.")
    for number, cover in shelf.covers():
        if not isinstance(cover, Strike) and set(both) <= set(map(roster.name, cover.players)):
            raise Refusal(
                f"{both[0]} and {both[1]} both played in game {number}.", "If they did not, `reseat` it first."
            )
    return Merge(new_id(), *both)


def adjust(shelf: Shelf, player: str, points: int, reason: str, date: Day | None, seats: int | None) -> Adjustment:
    """It counts among four-player games, unless the member has played only three-player ones."""
    member = shelf.roster.member(player)
    sizes = (
        {seats} if seats else {len(c.players) for _, c in shelf.covers() if member in map(shelf.roster.name, c.players)}
    )
    size: Literal[3, 4] = 3 if sizes == {3} else 4
    return Adjustment(new_id(), member, points, date or shelf.stamp.day, size, _reason(reason))


def revoke(shelf: Shelf, typed: str, reason: str) -> Revoke:
    events = [event for _, event in shelf.club_history()]
    number = fold(typed).removeprefix("club.")
    if number not in map(str, range(1, len(events) + 1)):
        raise Refusal(f"The club has no entry {words.quoted(typed)}.", "`tenbou history --club` lists them.")
    target = events[int(number) - 1]
    if isinstance(target, Join | ClubRules | Revoke):
        raise Refusal(
            f"Entry club.{number} is not one to revoke.", "Enter what should hold instead, and that replaces it."
        )
    if target not in shelf.club():
        raise Refusal(f"Entry club.{number} is revoked already.", "`tenbou history --club` shows when.")
    return Revoke(new_id(), target.id, _reason(reason))


def _unused(shelf: Shelf, name: str) -> str:
    if name in shelf.roster:
        way_out = "If two members are one person, use `tenbou members merge`."
        raise Refusal(f"{name} is already a name of the member {shelf.roster.name(name)}.", way_out)
    return words.name(name)


def _reason(text: str) -> str:
    if not text.strip():
        raise Refusal("The reason is empty.", "Say why, with --reason.")
    return words.note(text, "reason")
