"""The pages that stand alone: the club's report, and a referee's audit."""

from collections.abc import Iterator, Sequence

from ledger.book.queries import Ledger
from ledger.causes.search import Audit
from ledger.club.period import Period
from ledger.club.standings import Ranking, standings
from ledger.figures import decimal
from ledger.game.events import Seal
from ledger.game.replay import Game
from ledger.language import Message, _
from ledger.views import audit, club, explain, history
from ledger.views import game as game_views
from ledger.views.blocks import Block, Text, heading, quiet
from ledger.views.html import Section
from ledger.views.money import HEAD_SHOWN


def club_report(ledger: Ledger, period: Period, ranking: Ranking) -> Iterator[Section]:
    seals = ledger.in_order_played(period)
    for table in standings(seals, ledger.adjustments(period), ledger.roster, ranking):
        charts = [club.running_totals(table, seals, ledger.roster, ranking)] if table.games else []
        yield Section([*club.standings([table], period, ranking), *charts])
    yield Section([heading(_("Games"))] if seals else club.standings([], period, ranking))
    for number, seal, game in ledger.sealed_games(seals):
        charts = [game_views.chart(game)] if game.hands else []
        rules = quiet(_("Rules: {rules}", rules=game.rules.name))
        yield Section([rules, *charts, *game_views.log(game)], _game_title(number, seal))
    yield _footer(ledger)


def audit_report(ledger: Ledger, audits: Sequence[tuple[int, Game, Audit]], checked: int) -> Iterator[Section]:
    """`audits` are those worth showing, of so many games that were `checked`."""
    yield Section([Text(audit.tally(sum(found.open for _number, _game, found in audits), checked))])
    for number, game, found in audits:
        yield Section([*audit.report(number, game, found), heading(_("The log")), *game_views.log(game)])
        suspects = {hand for cause in found.causes[:3] for hand in cause.hands} | {one.hand for one in found.findings}
        for hand in game.hands:
            if hand.number in suspects:
                yield Section(explain.hand(number, game, hand), _("{hand}, explained", hand=hand.name))
        entered: list[Block] = [history.table(history.game_history(number, ledger.history(number)))]
        yield Section(entered, _("Everything as it was entered"))
    yield _footer(ledger)


def _game_title(number: int, seal: Seal) -> Message:
    best = seal.result.places.index(1)
    points = decimal(seal.result.points[best], "+")
    facts = {"number": number, "label": seal.label, "date": seal.date, "winner": seal.players[best], "points": points}
    if seal.label:
        return _("Game {number} ({label}), {date}: {winner} {points}", **facts)
    return _("Game {number}, {date}: {winner} {points}", **facts)


def _footer(ledger: Ledger) -> Section:
    head = ledger.head_hash()[:HEAD_SHOWN]
    return Section([quiet(_("Made with Tenbou on {day}. Ledger head: {head}", day=ledger.stamp.day, head=head))])
