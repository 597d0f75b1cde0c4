"""One account's statement: all that moved it, in the order of its dates. It adds up to the account's balance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from ledger.core.event import Day
from ledger.core.figures import divided
from ledger.core.roster import Roster
from ledger.money.accounts import Accounts
from ledger.money.amounts import CLUB_ACCOUNT
from ledger.money.evening import Evening

Kind = Literal[
    "games", "correction", "penalty", "bonus", "yakitori", "bust", "chips", "cost", "costs", "rounding",
    "paid", "received",
]  # fmt: skip


class Correction(Struct, frozen=True):
    """A change, made on a `day`, to each name's points in a finished game of the evening of `date`.

    The game was `first` finished with one date, `was` on one when that day began, and is `now` on one at its end.
    """

    game: int
    day: Day
    date: Day
    points: dict[str, int]
    reason: str
    first: Day
    was: Day
    now: Day


class Line(Struct, frozen=True):
    """A statement's line. `note` is a reason or a payment's other side, and `evenings` are those that it is for.

    A correction that moved a game has two: the one that it left, and the one that it went to.
    """

    date: Day
    kind: Kind
    amount: int
    points: int = 0
    games: Sequence[int] = ()
    note: str = ""
    evenings: Sequence[Day] = ()


def statement(name: str, accounts: Accounts, corrections: Sequence[Correction], roster: Roster) -> list[Line]:
    """Return an account's lines. Games stand as they were first finished, and each correction has its own line."""
    lines: list[Line] = []
    for evening in accounts.evenings.values():
        of_evening = [correction for correction in corrections if correction.date == evening.date]
        lines += _evening_lines(name, evening, of_evening, roster)
    for payment in accounts.applied:
        paid, day = payment.paid, payment.paid.day
        if roster.name(paid.payer) == name:
            lines.append(Line(day, "paid", paid.amount, note=roster.name(paid.payee), evenings=payment.evenings))
        if roster.name(paid.payee) == name:
            lines.append(Line(day, "received", -paid.amount, note=roster.name(paid.payer), evenings=payment.evenings))
    return sorted(lines, key=lambda line: line.date)


def _evening_lines(name: str, evening: Evening, corrections: list[Correction], roster: Roster) -> list[Line]:
    def priced(points: int) -> int:
        return divided(points * evening.terms.rate, 1000)

    date, later = evening.date, []
    for change in corrections:
        if points := _share(name, change.points, roster):
            day = max(change.day, date)
            evenings = [date] if change.was == change.now else [change.was, change.now]
            later.append(Line(day, "correction", priced(points), points, [change.game], change.reason, evenings))
    lines = []
    for adjustment in evening.adjustments:
        if points := _share(name, {adjustment.player: adjustment.points}, roster):
            kind: Kind = "penalty" if adjustment.points < 0 else "bonus"
            lines.append(Line(date, kind, priced(points), points, note=adjustment.reason))
    games = {number for number, seal in evening.seals if name in map(roster.name, seal.players)}
    games.update(number for line in later for number in line.games)
    games -= {change.game for change in corrections if change.first != date}
    points = evening.points[name] - sum(line.points for line in lines + later)
    if games or points:
        lines.insert(0, Line(date, "games", priced(points), points, sorted(games)))
    lines += _extras(name, evening)
    if rest := evening.amounts.get(name, 0) - sum(line.amount for line in lines + later):
        lines.append(Line(date, "rounding", rest))
    return lines + later


def _share(name: str, points: dict[str, int], roster: Roster) -> int:
    """Return an account's part of the points. The club's has what the others' do not add up to."""
    by_member: Counter[str] = Counter()
    for player, figure in points.items():
        by_member[roster.name(player)] += figure
    return -by_member.total() if name == CLUB_ACCOUNT else by_member[name]


def _extras(name: str, evening: Evening) -> Iterator[Line]:
    bought = dict(evening.terms.costs).get(name, 0)
    amounts: dict[Kind, int] = {
        "yakitori": evening.extras.get("yakitori", {}).get(name, 0),
        "bust": evening.extras.get("bust", {}).get(name, 0),
        "chips": evening.extras.get("chips", {}).get(name, 0),
        "cost": bought,
        "costs": evening.extras.get("costs", {}).get(name, 0) - bought,
    }
    return (Line(evening.date, kind, amount) for kind, amount in amounts.items() if amount)
