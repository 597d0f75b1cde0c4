"""From the shared options to the games that a command is about."""

from collections.abc import Iterator

from ledger.book import picking
from ledger.book.clock import read_day
from ledger.book.queries import Ledger
from ledger.cli.session import Session
from ledger.club import period as periods
from ledger.club.events import Season
from ledger.club.period import Period
from ledger.game.replay import Game
from ledger.language import _
from ledger.refusal import Refusal


def one_game(session: Session, ledger: Ledger, number: int | None) -> int:
    return number or session.game or picking.latest(ledger)


def games(session: Session, ledger: Ledger, number: int | None, every: bool) -> Iterator[tuple[int, Game]]:
    check_one_or_all(bool(number), every)
    if every:
        yield from ledger.games()
    else:
        chosen = one_game(session, ledger, number)
        yield chosen, ledger.game(chosen)


def check_one_or_all(one: bool, every: bool) -> None:
    if one and every:
        raise Refusal(_("Give --game or --all, not both."))


def period(ledger: Ledger, date: str | None, first: str | None, last: str | None, season: str | None) -> Period:
    if len([given for given in (date, first or last, season) if given]) > 1:
        raise Refusal(_("That names more than one period."), _("Give --date, or --from and --to, or --season."))
    if season:
        return periods.season(ledger.club(Season), season)
    first, last = date or first, date or last
    return Period(read_day(first) if first else periods.EARLIEST, read_day(last) if last else periods.LATEST)
