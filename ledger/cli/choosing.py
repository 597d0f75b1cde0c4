"""From the shared options to the games that a command is about."""

from collections.abc import Iterator

import click

from ledger.book import picking
from ledger.book.clock import read_day
from ledger.book.queries import Ledger
from ledger.cli.session import Session
from ledger.club import period as periods
from ledger.club.events import Season
from ledger.club.period import Period
from ledger.game.replay import Game
from ledger.refusal import Refusal


def one_game(session: Session, ledger: Ledger, number: int | None) -> int:
    return number or session.game or picking.latest(ledger)


def games(session: Session, ledger: Ledger, number: int | None, every: bool) -> Iterator[tuple[int, Game]]:
    if every and number:
        raise click.UsageError("Give --game or --all, not both.")
    if every:
        yield from ledger.games()
    else:
        yield (number := one_game(session, ledger, number)), ledger.game(number)


def period(ledger: Ledger, date: str | None, first: str | None, last: str | None, season: str | None) -> Period:
    if bool(date) + bool(first or last) + bool(season) > 1:
        raise Refusal("That names more than one period.", "Give --date, or --from and --to, or --season.")
    if season:
        return periods.season(ledger.club(Season), season)
    first, last = date or first, date or last
    return Period(read_day(first) if first else periods.EARLIEST, read_day(last) if last else periods.LATEST)
