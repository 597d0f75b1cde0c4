"""Standings, statistics and pictures."""

from pathlib import Path
from typing import Any

import click

from ledger import words
from ledger.cli import choosing, options
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.targets import check_target, write_page
from ledger.cli.terminal import present
from ledger.club.period import Period
from ledger.club.ratings import ratings as rate
from ledger.club.standings import Ranking
from ledger.club.statistics import statistics
from ledger.entry.people import member
from ledger.language import _, gettext
from ledger.refusal import Refusal
from ledger.views import club as views
from ledger.views import game as game_views
from ledger.views import statistics as statistics_views
from ledger.views.blocks import Bars, Block, Text, heading

_ranking = options.several(
    click.option(
        "--rank",
        default="total",
        metavar="HOW",
        help=gettext("total (the default), average, place, best:N or streak:N."),
    ),
    click.option(
        "--min-games",
        type=options.Whole(0, 99_999),
        default=0,
        metavar="N",
        help=gettext("Rank only those with this many games."),
    ),
    click.option("--no-guests", is_flag=True, help=gettext("Leave out what was played as a guest or substitute.")),
    options.period,
)


@click.command(
    help=gettext(
        "They cover finished games, with three- and four-player games apart. streak:N is the best N games in a row."
    ),
    epilog=example("standings", "standings --from 2025-01-01 --rank best:8 --min-games 8"),
)
@_ranking
@click.option("--seats", type=options.Whole(3, 4), metavar="3|4", help=gettext("Only games of this many players."))
@options.several(options.as_of, options.as_json, pass_session)
def standings(
    session: Session,
    rank: str,
    min_games: int,
    no_guests: bool,
    seats: int | None,
    as_of: str | None,
    as_json: bool,
    **when: Any,
) -> None:
    ranking = Ranking.read(rank, min_games, not no_guests)
    with session.book.reading(as_of) as ledger:
        period = choosing.period(ledger, **when)
        tables = [table for table in ledger.standings(period, ranking) if seats in (None, table.seats)]
        present(
            as_json, lambda: views.standings(tables, period, ranking), lambda: views.standings_json(tables, ranking)
        )


@click.command(
    help=gettext("They cover finished games. The rating is that at the end of the period."), epilog=example("stats aki")
)
@click.argument("player")
@options.several(options.period, options.as_json, pass_session)
def stats(session: Session, player: str, as_json: bool, **when: Any) -> None:
    with session.book.reading() as ledger:
        period, roster = choosing.period(ledger, **when), ledger.roster
        name, seals = member(player, roster), ledger.in_order_played(Period(last=period.last))
        own = [(n, seal) for n, seal in seals if seal.date in period and name in map(roster.name, seal.players)]
        rated = rate(seals, roster)
        records = [(one, rated[len(one.places)][name]) for one in statistics(name, ledger.sealed_games(own), roster)]
        blocks = [block for record in records for block in statistics_views.statistics(*record)]
        present(
            as_json,
            lambda: blocks or [Text(_("{player} has finished no game here.", player=name))],
            lambda: {"player": name, "tables": [statistics_views.statistics_json(*record) for record in records]},
        )


@click.command(
    help=gettext("Everyone starts the period on 1500, and games count in the order played."), epilog=example("ratings")
)
@options.several(options.period, options.as_of, options.as_json, pass_session)
def ratings(session: Session, as_of: str | None, as_json: bool, **when: Any) -> None:
    with session.book.reading(as_of) as ledger:
        rated = rate(ledger.in_order_played(choosing.period(ledger, **when)), ledger.roster)
        present(as_json, lambda: views.ratings(rated), lambda: views.ratings_json(rated))


@click.command(
    help=gettext("With a period or --all it draws the totals, and otherwise one game."),
    epilog=example("chart --game 1", "chart --all"),
)
@click.option("--all", "every", is_flag=True, help=gettext("The totals of all games."))
@options.several(options.game, options.period, options.as_json, pass_session)
def chart(session: Session, every: bool, game: int | None, as_json: bool, **when: Any) -> None:
    with session.book.reading() as ledger:
        if every or any(when.values()):
            period = choosing.period(ledger, **when)
            tables = ledger.standings(period, Ranking())
            blocks: list[Block] = [] if tables else list(views.standings(tables, period, Ranking()))
            for table in tables:
                blocks.append(
                    heading(
                        _(
                            "Totals ({period}): {games}",
                            period=period.title,
                            games=views.games_of(table.seats, table.games),
                        )
                    )
                )
                blocks.append(Bars({one.player: one.points for one in table.players}))
            present(as_json, lambda: blocks, lambda: views.standings_json(tables, Ranking()))
            return
        found = ledger.game(number := choosing.one_game(session, ledger, game))
        if not found.hands:
            raise Refusal(
                _("Game {number} has no hands to draw.", number=number),
                _("Choose another with --game, or draw the totals with --all."),
            )
        lines = game_views.chart(found)
        present(
            as_json,
            lambda: [game_views.game_heading(number, found), lines],
            lambda: {"game": number, "scores": lines.series},
        )


@click.command(
    help=gettext("The file loads nothing from anywhere, so it can be posted or mailed as it is."),
    epilog=example('report club.html --title "Thursday mahjong"'),
)
@click.argument("file", type=options.FILE)
@click.option("--title", default=gettext("Riichi mahjong results"), metavar="TEXT", help=gettext("The page's title."))
@_ranking
@options.several(options.force, pass_session)
def report(
    session: Session, file: Path, title: str, rank: str, min_games: int, no_guests: bool, force: bool, **when: Any
) -> None:
    from ledger.views.report import club_report  # here for start-up time

    check_target(file, session.path, force)
    ranking = Ranking.read(rank, min_games, not no_guests)
    with session.book.reading() as ledger:
        write_page(file, words.note(title), club_report(ledger, choosing.period(ledger, **when), ranking))


COMMANDS = options.commands(standings, stats, ratings, chart, report)
