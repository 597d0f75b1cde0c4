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
    """On a `day`, a finished game's points for the evening of `date` changed by this much, for each name in it.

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
    """`note` is a reason, or a payment's other side. `evenings` are those that a correction or a payment is for.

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
    """An evening's games stand as they were first finished, and each correction has a line of its own."""
    lines: list[Line] = []
    for evening in accounts.evenings.values():
        own = [one for one in corrections if one.date == evening.date]
        lines += _evening(name, evening, own, roster)
    for one in accounts.applied:
        paid, day = one.paid, one.paid.day
        if roster.name(paid.payer) == name:
            lines.append(Line(day, "paid", paid.amount, note=roster.name(paid.payee), evenings=one.evenings))
        if roster.name(paid.payee) == name:
            lines.append(Line(day, "received", -paid.amount, note=roster.name(paid.payer), evenings=one.evenings))
    return sorted(lines, key=lambda line: line.date)


def _evening(name: str, evening: Evening, corrections: list[Correction], roster: Roster) -> list[Line]:
    def priced(points: int) -> int:
        return divided(points * evening.terms.rate, 1000)

    date, later = evening.date, []
    for one in corrections:
        if points := _share(name, one.points, roster):
            day = max(one.day, date)
            evenings = [date] if one.was == one.now else [one.was, one.now]
            later.append(Line(day, "correction", priced(points), points, [one.game], one.reason, evenings))
    lines = []
    for adjustment in evening.adjustments:
        if points := _share(name, {adjustment.player: adjustment.points}, roster):
            kind: Kind = "penalty" if adjustment.points < 0 else "bonus"
            lines.append(Line(date, kind, priced(points), points, note=adjustment.reason))
    games = {number for number, seal in evening.seals if name in map(roster.name, seal.players)}
    games.update(number for line in later for number in line.games)
    games -= {one.game for one in corrections if one.first != date}
    points = evening.points[name] - sum(line.points for line in lines + later)
    if games or points:
        lines.insert(0, Line(date, "games", priced(points), points, sorted(games)))
    lines += _extras(name, evening)
    if rest := evening.amounts.get(name, 0) - sum(line.amount for line in lines + later):
        lines.append(Line(date, "rounding", rest))
    return lines + later


def _share(name: str, points: dict[str, int], roster: Roster) -> int:
    """The club's account has what the others' points do not add up to."""
    by_member: Counter[str] = Counter()
    for player, own in points.items():
        by_member[roster.name(player)] += own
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
