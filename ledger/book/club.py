"""The club's own records: what is read from them, and what may be added."""

from collections.abc import Callable
from typing import Literal

from ledger import words
from ledger.book.book import Book
from ledger.book.peeking import CLUB
from ledger.book.queries import Ledger, new_id
from ledger.club.events import Adjustment, Alias, ClubEvent, ClubRules, Join, Merge, Rename, Revoke
from ledger.club.period import Period
from ledger.club.standings import Ranking, Standings, standings
from ledger.event import Day, Stamp
from ledger.game.events import Voided
from ledger.refusal import Refusal
from ledger.words import fold


def record(book: Book, make: Callable[[Ledger], ClubEvent]) -> list[tuple[Stamp, ClubEvent]]:
    """Appends one event of the club's, and gives the club's history up to it."""

    def work(ledger: Ledger) -> list[tuple[Stamp, ClubEvent]]:
        ledger.record(CLUB, [make(ledger)])
        return ledger.club_history()

    return book.write(work)


def adjustments(ledger: Ledger, period: Period) -> list[Adjustment]:
    return [event for event in ledger.club(Adjustment) if isinstance(event, Adjustment) and event.date in period]


def standings_of(ledger: Ledger, period: Period, ranking: Ranking) -> list[Standings]:
    return standings(ledger.seals(period), adjustments(ledger, period), ledger.roster, ranking)


def join(ledger: Ledger, name: str) -> Join:
    return Join(new_id(), _unused(ledger, name))


def alias(ledger: Ledger, member: str, other: str) -> Alias:
    return Alias(new_id(), ledger.roster.member(member), _unused(ledger, other))


def rename(ledger: Ledger, member: str, name: str) -> Rename:
    current = ledger.roster.member(member)
    return Rename(new_id(), current, words.name(name) if ledger.roster.name(name) == current else _unused(ledger, name))


def merge(ledger: Ledger, member: str, into: str) -> Merge:
    roster = ledger.roster
    both = roster.member(member), roster.member(into)
    if both[0] == both[1]:
        raise Refusal(f"{member} and {into} are one member already.", "`tenbou members` lists the names of each.")
    for number, summary in ledger.summaries():
        if not isinstance(summary, Voided) and set(both) <= set(map(roster.name, summary.players)):
            raise Refusal(
                f"{both[0]} and {both[1]} both played in game {number}.", "If they did not, `reseat` it first."
            )
    return Merge(new_id(), *both)


def adjust(ledger: Ledger, player: str, points: int, reason: str, date: Day | None, seats: int | None) -> Adjustment:
    """It counts among four-player games, unless the member has played only three-player ones."""
    member = ledger.roster.member(player)
    sizes = (
        {seats}
        if seats
        else {len(c.players) for _, c in ledger.summaries() if member in map(ledger.roster.name, c.players)}
    )
    size: Literal[3, 4] = 3 if sizes == {3} else 4
    return Adjustment(new_id(), member, points, date or ledger.stamp.day, size, _reason(reason))


def revoke(ledger: Ledger, typed: str, reason: str) -> Revoke:
    events = [event for _, event in ledger.club_history()]
    number = fold(typed).removeprefix("club.")
    if number not in map(str, range(1, len(events) + 1)):
        raise Refusal(f"The club has no entry {words.quoted(typed)}.", "`tenbou history --club` lists them.")
    target = events[int(number) - 1]
    if isinstance(target, Join | ClubRules | Revoke):
        raise Refusal(
            f"Entry club.{number} is not one to revoke.", "Enter what should hold instead, and that replaces it."
        )
    if target not in ledger.club():
        raise Refusal(f"Entry club.{number} is revoked already.", "`tenbou history --club` shows when.")
    return Revoke(new_id(), target.id, _reason(reason))


def _unused(ledger: Ledger, name: str) -> str:
    if name in ledger.roster:
        way_out = "If two members are one person, use `tenbou members merge`."
        raise Refusal(f"{name} is already a name of the member {ledger.roster.name(name)}.", way_out)
    return words.name(name)


def _reason(text: str) -> str:
    if not text.strip():
        raise Refusal("The reason is empty.", "Say why, with --reason.")
    return words.note(text)
