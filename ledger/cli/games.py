"""Looking at games."""

from typing import Any

import click

from ledger.book import picking
from ledger.book.queries import OPEN
from ledger.cli import choosing, options
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present, show, show_json
from ledger.entry.starts import at_table
from ledger.game.reducer import refuse_over
from ledger.game.replay import Game
from ledger.views import game as views
from ledger.views.blocks import Text
from ledger.views.needs import needs_json, table_needs


@click.command(epilog=example("status"))
@options.several(options.game, options.every_game, options.as_of, options.as_json, pass_session)
def status(session: Session, game: int | None, every: bool, as_of: str | None, as_json: bool) -> None:
    """With no game open, it shows the last one."""
    with session.book.reading(as_of) as ledger:
        playing = [] if game or every or session.game else ledger.numbers(OPEN)
        for index, (number, found) in enumerate(
            ledger.games(playing) if playing else choosing.games(session, ledger, game, every)
        ):
            _show_game(index, number, found, as_json, whole=False)


@click.command(epilog=example("log", "log --game 1 --as-of 1.3"))
@options.several(options.game, options.every_game, options.as_of, options.as_json, pass_session)
def log(session: Session, game: int | None, every: bool, as_of: str | None, as_json: bool) -> None:
    """Without --game, it is the game that was written to last."""
    with session.book.reading(as_of) as ledger:
        for index, (number, found) in enumerate(choosing.games(session, ledger, game, every)):
            _show_game(index, number, found, as_json, whole=True)


def _show_game(index: int, number: int, game: Game, as_json: bool, whole: bool) -> None:
    if as_json:
        show_json(views.game_json(number, game))
        return
    if index:
        click.echo()
    show([views.game_heading(number, game), *(views.log(game) if whole else views.scoreboard(game))])


@click.command(epilog=example("games --open", "games --player aki"))
@click.option("--open", "only_open", is_flag=True, help="Only the games that are being played.")
@click.option("--player", metavar="NAME", help="Only this member's games.")
@click.option("--all", "every", is_flag=True, help="Void games too.")
@options.several(options.period, options.as_of, options.as_json, pass_session)
def games(
    session: Session, only_open: bool, player: str | None, every: bool, as_of: str | None, as_json: bool, **when: Any
) -> None:
    """With --json there is one line for each game."""
    with session.book.reading(as_of) as ledger:
        period, member = choosing.period(ledger, **when), player and ledger.roster.member(player)
        summaries = [
            (number, summary)
            for number, summary in ledger.summaries(OPEN if only_open else None)
            if summary.date in period
            and (every or views.state_of(summary) != "void")
            and (not member or member in map(ledger.roster.name, summary.players))
        ]
        for number, summary in summaries if as_json else ():
            show_json(views.summary_json(number, summary))
        if not as_json:
            show([views.game_list(summaries) if summaries else Text("There is no such game.")])


@click.command(epilog=example("needs dee"))
@click.argument("player", required=False)
@options.several(options.game, options.as_json, pass_session)
def needs(session: Session, player: str | None, game: int | None, as_json: bool) -> None:
    """For each higher place: the cheapest tsumo, the cheapest ron from each opponent, and what a draw would do."""
    with session.book.reading() as ledger:
        number = (
            game
            or session.game
            or (picking.seating(ledger, [player], True) if player else picking.unnamed(ledger, True))
        )
        state = ledger.game(number).state
        if state.over:
            raise refuse_over(state)
        seats = [state.seat(at_table(player, state.players, session.book.context(ledger)))] if player else []
    present(
        as_json,
        lambda: table_needs(number, state, seats),
        lambda: {"game": number, "players": [needs_json(state, seat) for seat in seats or range(state.rules.seats)]},
    )


COMMANDS = options.commands(status, log, games, needs)
