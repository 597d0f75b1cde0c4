"""One account's statement: its postings in the order of their dates. It adds up to the account's balance."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.club.period import LATEST, Period
from ledger.club.state import Club
from ledger.core.event import Day, Stamp
from ledger.core.figures import divided
from ledger.game.events import GameEvent, Seal, Summary, Unsealed
from ledger.money.accounts import Accounts
from ledger.money.amounts import CLUB_ACCOUNT, unit_key
from ledger.money.journal import Kind, Posting
from ledger.money.terms import terms_for

if TYPE_CHECKING:
    from ledger.book.queries import Ledger


class Line(Struct, frozen=True):
    """A statement's line. `other` is the account on its other side, and `evenings` are those that it is for.

    A correction was made on a `day`. One that moved a game has two evenings: the one it left, and the one it went to.
    """

    date: Day
    kind: Kind | Literal["correction", "paid", "received"]
    amount: int
    points: int = 0
    games: Sequence[int] = ()
    note: str = ""
    other: str = ""
    evenings: Sequence[Day] = ()
    day: Day = ""


def statements(
    name: str, by_unit: Mapping[str, Accounts], ledger: Ledger, club: Club, until: Day = LATEST
) -> dict[str, list[Line]]:
    """Return an account's lines in each unit. Games stand as they were first finished, and then their corrections."""
    corrections: defaultdict[Day, list[Line]] = defaultdict(list)
    first_dates, counted = {}, ledger.for_money()
    for number in ledger.corrected_games():
        history = ledger.history(number)
        first_dates[number] = next((seal.date for _stamp, seal in history if isinstance(seal, Seal)), "")
        for line in _corrections(name, number, history, counted, club):
            corrections[line.date].append(line)
    found = {}
    for key, accounts in by_unit.items():
        own = accounts.journal(name)
        games = {posting.date: _line(name, posting, accounts) for posting in own if posting.kind == "games"}
        later = []
        for date, changes in corrections.items():
            if date <= until and unit_key(terms_for(club, date).unit) == key:
                games[date] = _as_first_finished(games.get(date, Line(date, "games", 0)), changes, first_dates)
                later += changes
        later += _with_fees_summed(_line(name, posting, accounts) for posting in own if posting.kind != "games")
        if lines := [line for line in games.values() if line.games or line.amount or line.points] + later:
            found[accounts.unit] = sorted(lines, key=lambda line: line.date)
    return found


def _line(name: str, posting: Posting, accounts: Accounts) -> Line:
    other = posting.debit if name == posting.credit else posting.credit
    line = Line(
        posting.date, posting.kind, posting.change_for(name), posting.points, posting.games, posting.note, other
    )
    if posting.kind != "payment":
        return line
    evenings = [bill.first for bill in accounts.bills.went_to[posting.entry] if bill.kind == "evening"]
    return replace(line, kind="paid" if name == posting.credit else "received", evenings=evenings)


def _with_fees_summed(lines: Iterable[Line]) -> list[Line]:
    """Give an evening's fees one line, where the club has one from each player."""
    summed: dict[object, Line] = {}
    for index, line in enumerate(lines):
        key = line.date if line.kind == "fee" else index
        summed[key] = replace(line, amount=line.amount + summed[key].amount) if key in summed else line
    return list(summed.values())


def _as_first_finished(games: Line, changes: list[Line], first_dates: Mapping[int, Day]) -> Line:
    """Take an evening's corrections back out of its games' line."""
    numbers = {*games.games, *(change.games[0] for change in changes)}
    return replace(
        games,
        amount=games.amount - sum(change.amount for change in changes),
        points=games.points - sum(change.points for change in changes),
        games=sorted(number for number in numbers if first_dates.get(number, games.date) == games.date),
    )


def _corrections(
    name: str, number: int, history: list[tuple[Stamp, GameEvent]], period: Period, club: Club
) -> Iterator[Line]:
    """Yield what became of an account's part in a game after it was first finished, a day's changes at a time."""
    points: Counter[tuple[Day, Day]] = Counter()  # by the day of the correction, and the game's date
    worth: Counter[tuple[Day, Day]] = Counter()
    reasons: dict[Day, str] = {}
    dates: dict[Day, list[Day]] = {}  # the game's, through each day of corrections
    counted: Summary | None = None
    for stamp, event in history:
        if counted and (reason := getattr(event, "reason", "")):
            reasons[stamp.day] = reason
        if isinstance(event, Seal) and not period.covers(event):
            event = Unsealed(event.players, event.date, event.label, event.guests)
        if not isinstance(event, Summary) or not (counted or isinstance(event, Seal)):
            continue
        if counted:
            dates.setdefault(stamp.day, [counted.date]).append(event.date)
            for sign, seal in ((-1, counted), (1, event)):
                if isinstance(seal, Seal):
                    share, rate = sign * _share(name, seal, club), terms_for(club, seal.date).rate
                    points[stamp.day, seal.date] += share
                    worth[stamp.day, seal.date] += share * (rate if seal.rate is None else seal.rate)
        counted = event
    for (day, date), change in points.items():
        if change or worth[day, date]:
            was, now = dates[day][0], dates[day][-1]
            amount, evenings = divided(worth[day, date], 1000), [date] if was == now else [was, now]
            yield Line(date, "correction", amount, change, [number], reasons.get(day, ""), evenings=evenings, day=day)


def _share(name: str, seal: Seal, club: Club) -> int:
    """Return an account's part of a game's points. The club's has what the members' do not add up to."""
    results = zip(seal.players, seal.result.points, strict=True)
    members = [(club.roster.name(player), points) for player, points in results if not seal.is_fill_in(player)]
    if name == CLUB_ACCOUNT:
        return -sum(points for _member, points in members)
    return sum(points for member, points in members if member == name)
