"""The pages that stand alone: the club's report, and a referee's audit."""

from collections.abc import Iterator, Sequence

from ledger.audit.search import Audit
from ledger.book.club import adjustments
from ledger.book.queries import Ledger
from ledger.club.period import Period
from ledger.club.standings import Ranking, standings
from ledger.figures import decimal
from ledger.game.replay import Game
from ledger.views import audit, club, explain, history
from ledger.views import game as game_views
from ledger.views.blocks import Block, heading, quiet
from ledger.views.html import Section
from ledger.views.money import HEAD_SHOWN


def club_report(ledger: Ledger, period: Period, ranking: Ranking) -> Iterator[Section]:
    seals = ledger.seals(period)
    tables = standings(seals, adjustments(ledger, period), ledger.roster, ranking)
    for table in tables:
        charts = [club.running_totals(table, seals, ledger.roster, ranking)] if table.games else []
        yield Section([*club.standings([table], period, ranking), *charts])
    yield Section([heading("Games")] if seals else club.standings([], period, ranking))
    for number, seal, game in ledger.sealed_games(seals):
        best = seal.result.places.index(1)
        label = f" ({seal.label})" if seal.label else ""
        summary = f"Game {number}{label}, {seal.date}: {seal.players[best]} {decimal(seal.result.points[best], '+')}"
        charts = [game_views.chart(game)] if game.hands else []
        yield Section([quiet(f"Rules: {game.rules.name}"), *charts, *game_views.log(game)], summary)
    yield _footer(ledger)


def audit_report(ledger: Ledger, audits: Sequence[tuple[int, Game, Audit]]) -> Iterator[Section]:
    for number, game, found in audits:
        yield Section([*audit.report(number, game, found), heading("The log"), *game_views.log(game)])
        suspects = {hand for cause in found.causes[:3] for hand in cause.hands} | {one.hand for one in found.findings}
        for hand in game.hands:
            if hand.number in suspects:
                yield Section(explain.hand(number, game, hand), f"{hand}, explained")
        entered: list[Block] = [history.table(history.game_history(number, ledger.history(number)))]
        yield Section(entered, "Everything as it was entered")
    yield _footer(ledger)


def _footer(ledger: Ledger) -> Section:
    return Section(
        [quiet(f"Made with Tenbou on {ledger.stamp.day}. Ledger head: {ledger.log.head_hash()[:HEAD_SHOWN]}")]
    )
