"""Standings, statistics and pictures."""

from pathlib import Path
from typing import Any

import click

from ledger import words
from ledger.book import club
from ledger.cli import choosing, options
from ledger.cli.options import example
from ledger.cli.pages import write_page
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present
from ledger.club.period import Period
from ledger.club.ratings import ratings as rate
from ledger.club.standings import Ranking
from ledger.club.statistics import statistics
from ledger.refusal import Refusal
from ledger.views import club as views
from ledger.views import statistics as statistics_views
from ledger.views.blocks import Bars, Block, Text, heading

_ranking = options.several(
    click.option(
        "--rank", default="total", metavar="HOW", help="total (the default), average, place, best:N or streak:N."
    ),
    click.option(
        "--min-games",
        type=options.Whole(0, 99_999),
        default=0,
        metavar="N",
        help="Rank only those with this many games.",
    ),
    click.option("--no-guests", is_flag=True, help="Leave out what was played as a guest or substitute."),
    options.period,
)


@click.command(epilog=example("standings", "standings --from 2025-01-01 --rank best:8 --min-games 8"))
@_ranking
@click.option("--seats", type=options.Whole(3, 4), metavar="3|4", help="Only games of this many players.")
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
    """They cover finished games, with three- and four-player games apart. streak:N is the best N games in a row."""
    ranking = Ranking.read(rank, min_games, not no_guests)
    with session.book.reading(as_of) as ledger:
        period = choosing.period(ledger, **when)
        tables = [table for table in club.standings_of(ledger, period, ranking) if seats in (None, table.seats)]
        present(
            as_json, lambda: views.standings(tables, period, ranking), lambda: views.standings_json(tables, ranking)
        )


@click.command(epilog=example("stats aki"))
@click.argument("player")
@options.several(options.period, options.as_json, pass_session)
def stats(session: Session, player: str, as_json: bool, **when: Any) -> None:
    """They cover finished games. The rating is that at the end of the period."""
    with session.book.reading() as ledger:
        period, roster = choosing.period(ledger, **when), ledger.roster
        member, seals = roster.member(player), ledger.seals(Period(last=period.last))
        own = [(n, seal) for n, seal in seals if seal.date in period and member in map(roster.name, seal.players)]
        rated = rate(seals, roster)
        records = [
            (one, rated[len(one.places)][member]) for one in statistics(member, ledger.sealed_games(own), roster)
        ]
        present(
            as_json,
            lambda: (
                [block for record in records for block in statistics_views.statistics(*record)]
                or [Text(f"{member} has finished no game here.")]
            ),
            lambda: {"player": member, "tables": [statistics_views.statistics_json(*record) for record in records]},
        )


@click.command(epilog=example("ratings"))
@options.several(options.period, options.as_of, options.as_json, pass_session)
def ratings(session: Session, as_of: str | None, as_json: bool, **when: Any) -> None:
    """Everyone starts the period on 1500, and games count in the order played."""
    with session.book.reading(as_of) as ledger:
        rated = rate(ledger.seals(choosing.period(ledger, **when)), ledger.roster)
        present(as_json, lambda: views.ratings(rated), lambda: views.ratings_json(rated))


@click.command(epilog=example("chart --game 1", "chart --all"))
@click.option("--all", "every", is_flag=True, help="The totals of all games.")
@options.several(options.game, options.period, options.as_json, pass_session)
def chart(session: Session, every: bool, game: int | None, as_json: bool, **when: Any) -> None:
    """With a period or --all it draws the totals, and otherwise one game."""
    from ledger.views import game as game_views

    with session.book.reading() as ledger:
        if every or any(when.values()):
            period = choosing.period(ledger, **when)
            tables = club.standings_of(ledger, period, Ranking())
            blocks: list[Block] = [] if tables else list(views.standings(tables, period, Ranking()))
            for table in tables:
                blocks.append(heading(f"Totals ({period}): {views.games_of(table.seats, table.games)}"))
                blocks.append(Bars({one.player: one.points for one in table.players}))
            present(as_json, lambda: blocks, lambda: views.standings_json(tables, Ranking()))
            return
        found = ledger.game(number := choosing.one_game(session, ledger, game))
        if not found.hands:
            raise Refusal(
                f"Game {number} has no hands to draw.", "Choose another with --game, or draw the totals with --all."
            )
        lines = game_views.chart(found)
        present(
            as_json,
            lambda: [game_views.game_heading(number, found), lines],
            lambda: {"game": number, "scores": lines.series},
        )


@click.command(epilog=example('report club.html --title "Thursday mahjong"'))
@click.argument("file", type=options.FILE)
@click.option("--title", default="Riichi mahjong results", metavar="TEXT", help="The page's title.")
@_ranking
@options.several(options.force, pass_session)
def report(
    session: Session, file: Path, title: str, rank: str, min_games: int, no_guests: bool, force: bool, **when: Any
) -> None:
    """The file loads nothing from anywhere, so it can be posted or mailed as it is."""
    from ledger.views.report import club_report

    options.check_target(file, session.path, force)
    ranking = Ranking.read(rank, min_games, not no_guests)
    with session.book.reading() as ledger:
        write_page(file, words.note(title), club_report(ledger, choosing.period(ledger, **when), ranking))


COMMANDS = options.commands(standings, stats, ratings, chart, report)
