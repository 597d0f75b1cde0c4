"""The club's money as a ledger has it: the accounts in each unit, an evening's settlement, and a statement."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from msgspec import Struct

from ledger.audit.findings import is_open
from ledger.club.events import Adjustment
from ledger.club.period import Period
from ledger.club.standings import Sealed
from ledger.club.state import Club
from ledger.core.event import Day, Stamp
from ledger.core.words import fold
from ledger.game.events import GameEvent, Payment, Revise, Seal, Start, Summary, Unsealed
from ledger.game.fewest_transfers import fewest_transfers
from ledger.money.accounts import Accounts, accounts_of
from ledger.money.amounts import OTHER_EVENINGS
from ledger.money.evening import Evening, needs_hands, price_evening
from ledger.money.events import Paid
from ledger.money.statement import Correction, Line, statement
from ledger.money.terms import terms_changes, terms_for

if TYPE_CHECKING:
    from ledger.book.queries import Ledger


class Settlement(Struct, frozen=True):
    """An evening, what is still `due` for it, and the head hash that it rests on.

    `by_result` counts its games with no hands, in which yakitori and the bust bonus cannot be seen. `elsewhere` says
    that some of its players' debts differ once the other evenings are counted, and `cancelled` that none is left then.
    """

    evening: Evening
    due: dict[str, int]
    transfers: list[Payment]
    by_result: int
    disputed: list[int]
    still_open: list[int]
    elsewhere: bool
    cancelled: bool
    head: str


class Balances(Struct, frozen=True):
    """The accounts in one unit over a period, the fewest transfers that clear them, and the unpaid evenings."""

    unit: str
    due: dict[str, int]
    transfers: list[Payment]
    unpaid: dict[Day, int]

    def of(self, name: str) -> Balances:
        """Return one account's part of these balances."""
        due = {name: self.due[name]} if name in self.due else {}
        transfers = [transfer for transfer in self.transfers if name in (transfer.payer, transfer.payee)]
        return Balances(self.unit, due, transfers, {})


class Treasury:
    """The club's money, with each evening's games read once. Methods take the club, as a command may change it."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._counted = ledger, ledger.for_money()
        by_date = groupby(ledger.seals(self._counted), lambda sealed: sealed[1].date)
        self._seals = {date: list(sealed) for date, sealed in by_date}
        self._evenings: dict[Day, Evening] = {}

    def last_evening(self) -> Day:
        """Return what `Ledger.last_evening` does, without reading the games again."""
        return max(self._seals, default=self._ledger.stamp.day)

    def games_on(self, date: Day) -> list[Sealed]:
        return self._seals.get(date, [])

    def accounts(self, club: Club, also: Collection[Day] = ()) -> dict[str, Accounts]:
        """Return the accounts by folded unit. Evenings `also` asked for are there even if nothing is left in them."""
        adjustments: defaultdict[Day, list[Adjustment]] = defaultdict(list)
        for adjustment in club.all(Adjustment):
            if not adjustment.standings_only and self._counted.takes(adjustment):
                adjustments[adjustment.date].append(adjustment)
        units: dict[str, str] = {}
        evenings: defaultdict[str, list[Evening]] = defaultdict(list)
        for date in sorted({*self._seals, *adjustments, *filter(None, terms_changes(club)), *also}):
            evening = self._evening(date, adjustments[date], club)
            units.setdefault(fold(evening.terms.unit), evening.terms.unit)
            evenings[fold(evening.terms.unit)].append(evening)
        payments: defaultdict[str, list[Paid]] = defaultdict(list)
        for paid in club.all(Paid):
            units.setdefault(fold(paid.unit), paid.unit)
            payments[fold(paid.unit)].append(paid)
        return {key: accounts_of(unit, evenings[key], payments[key], club.roster) for key, unit in units.items()}

    def balances(self, club: Club, period: Period) -> list[Balances]:
        """Return the balances of each unit in which something is due."""
        balances = []
        for accounts in self.accounts(club).values():
            if due := accounts.balances(period):
                balances.append(Balances(accounts.unit, due, fewest_transfers(due), accounts.unpaid(period)))
        return balances

    def settlement(self, club: Club, date: Day) -> Settlement:
        accounts = self.accounts(club, also=[date])[fold(terms_for(club, date).unit)]
        due, overall = accounts.due_on(date), accounts.balances(Period())
        games = list(self._ledger.games(number for number, _seal in self.games_on(date)))
        return Settlement(
            evening=accounts.evenings[date],
            due=due,
            transfers=fewest_transfers(due),
            by_result=sum(bool(game.start.final) for _number, game in games),
            disputed=[number for number, game in games if is_open(game)],
            still_open=[
                number
                for number, summary in self._ledger.open_games().items()
                if summary.date == date and self._counted.covers(summary)
            ],
            elsewhere=any(overall.get(name, 0) != amount for name, amount in due.items() if name != OTHER_EVENINGS),
            cancelled=bool(due) and not overall,
            head=self._ledger.head_hash(),
        )

    def statements(self, club: Club, name: str) -> dict[str, list[Line]]:
        """Return an account's statement in each unit in which it has anything."""
        corrections = [
            correction
            for number in self._ledger.corrected_games()
            for correction in _corrections(number, self._ledger.history(number), self._counted)
        ]
        by_unit = self.accounts(club, also={correction.date for correction in corrections}).values()
        statements = {accounts.unit: statement(name, accounts, corrections, club.roster) for accounts in by_unit}
        return {unit: lines for unit, lines in statements.items() if lines}

    def _evening(self, date: Day, adjustments: list[Adjustment], club: Club) -> Evening:
        terms, known = terms_for(club, date), self._evenings.get(date)
        if not known or (known.terms, known.adjustments) != (terms, adjustments):
            seals, games = self.games_on(date), []
            if needs_hands(terms):
                games = [game for _number, _seal, game in self._ledger.sealed_games(seals)]
            present = self._once_played[date] if terms.costs and not seals else ()
            self._evenings[date] = price_evening(date, seals, games, adjustments, club.roster, terms, present)
        return self._evenings[date]

    @cached_property
    def _once_played(self) -> defaultdict[Day, set[str]]:
        """The players of games that may since have been voided or moved, by date."""
        players: defaultdict[Day, set[str]] = defaultdict(set)
        for _number, game in self._ledger.games(self._ledger.corrected_games()):
            for event in game.history:
                if isinstance(event, Start | Revise) and event.date and self._counted.covers(game.summary):
                    players[event.date].update(game.players)
        return players


def _corrections(number: int, history: list[tuple[Stamp, GameEvent]], period: Period) -> Iterator[Correction]:
    """Yield what became of a game's points after it was first finished, with one day's changes taken together."""
    changes: defaultdict[tuple[Day, Day], Counter[str]] = defaultdict(Counter)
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
        if isinstance(counted, Seal):
            changes[stamp.day, counted.date].subtract(_by_account(counted))
        if counted and isinstance(event, Seal):
            changes[stamp.day, event.date].update(_by_account(event))
        counted = event
    for (day, date), points in changes.items():
        first, was, now = next(iter(dates.values()))[0], dates[day][0], dates[day][-1]
        yield Correction(number, day, date, dict(points), reasons.get(day, ""), first, was, now)


def _by_account(seal: Seal) -> dict[str, int]:
    results = zip(seal.players, seal.result.points, strict=True)
    return {player: points for player, points in results if not seal.is_fill_in(player)}
