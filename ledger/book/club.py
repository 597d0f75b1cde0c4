"""The club's own records: what is read from them, and what may be added."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger import words
from ledger.book.door import Book
from ledger.book.glance import CLUB
from ledger.book.shelf import FINISHED, OPEN, Shelf, new_id
from ledger.club import evening as evenings
from ledger.club.events import Adjustment, Alias, ClubEvent, ClubRules, Join, Merge, Paid, Rename, Revoke, Terms
from ledger.club.period import Period
from ledger.club.standings import Ranking, Standings, standings
from ledger.event import Day, Stamp
from ledger.game.events import Strike
from ledger.refusal import Refusal
from ledger.words import fold


class Settlement(Struct, frozen=True):
    """An evening, the head hash that it rests on, and its games that are not finished."""

    evening: evenings.Evening
    head: str
    still_open: list[int]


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


def last_evening(shelf: Shelf) -> Day:
    return max((cover.date for _, cover in shelf.covers(FINISHED)), default=shelf.stamp.day)


def _evening(shelf: Shelf, date: Day, changes: dict[str, Any]) -> evenings.Evening:
    """With `changes` made to its terms. Chips and costs that are given replace the same player's."""
    events, roster = shelf.club(), shelf.roster
    kept = evenings.terms_for(events, date)
    terms = with_changes(kept, changes)
    for field in {"chips", "costs"} & set(changes):
        figures = {roster.name(name): figure for name, figure in getattr(kept, field)}
        figures |= {roster.member(name): figure for name, figure in changes[field]}
        terms = replace(terms, **{field: tuple(pair for pair in figures.items() if pair[1])})
    if terms.unit != kept.unit and any(isinstance(event, Paid) and event.date == date for event in events):
        raise Refusal(f"Payments for {date} are recorded in {kept.unit}.", "`revoke` them before changing the unit.")
    games = list(shelf.sealed_games(shelf.seals(Period(date, date))))
    found = evenings.evening(date, games, events, roster, terms)
    if not games and not any(balance.points or balance.paid for balance in found.balances):
        raise Refusal(f"No game was finished on {date}.", "`tenbou games` shows the dates; choose one with --date.")
    return found


def with_changes(terms: Terms, changes: dict[str, Any]) -> Terms:
    """Amounts at a rate are no longer points, even if the club has not said what they are."""
    changed = replace(terms, **changes)
    return replace(changed, unit="units") if changed.unit == "points" and changed.rate != 1000 else changed


def settled(
    shelf: Shelf, date: Day | None, changes: dict[str, Any], keep: bool = False, paid: bool = False
) -> Settlement:
    """`keep` records the evening's terms, so that they hold whatever the club's become; `paid`, its transfers too."""
    day = date or last_evening(shelf)
    found = _evening(shelf, day, changes)
    if keep and (not found.terms.id or found.terms != evenings.terms_for(shelf.club(Terms), day)):
        shelf.record(CLUB, [replace(found.terms, id=new_id())])
    if keep and paid:
        shelf.record(CLUB, [Paid(new_id(), day, one.payer, one.payee, one.points) for one in found.transfers])
    return Settlement(found, shelf.log.head_hash(), [n for n, cover in shelf.covers(OPEN) if cover.date == day])


def payment(shelf: Shelf, date: Day | None, payer: str, payee: str, amount: int) -> Paid:
    """`club` is the club's own account, unless a member has that name."""
    sides = [
        evenings.CLUB if fold(n) == "club" and n not in shelf.roster else shelf.roster.member(n) for n in (payer, payee)
    ]
    if sides[0] == sides[1]:
        raise Refusal("A payment needs two sides.", "Name who paid, and then whom.")
    return Paid(new_id(), settled(shelf, date, {}, keep=True).evening.date, sides[0], sides[1], amount)


def _unused(shelf: Shelf, name: str) -> str:
    if name in shelf.roster:
        way_out = "If two members are one person, use `tenbou members merge`."
        raise Refusal(f"{name} is already a name of the member {shelf.roster.name(name)}.", way_out)
    return words.name(name)


def _reason(text: str) -> str:
    if not text.strip():
        raise Refusal("The reason is empty.", "Say why, with --reason.")
    return words.note(text, "reason")
