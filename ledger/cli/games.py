"""Looking at games."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from ledger.book import picking
from ledger.book.marks import OPEN
from ledger.cli import choosing, options
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present, show, show_json
from ledger.core.language import _, help_text
from ledger.core.people import find_member, with_players
from ledger.game.commands import Needs
from ledger.game.events import Voided
from ledger.game.reducer import refuse_over
from ledger.game.replay import Game
from ledger.game.substitutes import as_played
from ledger.views.blocks import Block, Text
from ledger.views.game import overview as views
from ledger.views.game.needs import needs_json, table_needs


@click.command(help=help_text("With no game open, it shows the last one."), epilog=example("status"))
@options.several(options.game, options.every_game, options.as_of, options.as_json, pass_session)
def status(session: Session, game: int | None, every: bool, as_of: str | None, as_json: bool) -> None:
    with session.book.reading(as_of) as ledger:
        chosen = choosing.games(session, ledger, game, every)
        if not (game or every or session.game) and (playing := dict(ledger.summaries(OPEN))):
            chosen = ledger.games(playing)
        _show_games(chosen, views.scoreboard, as_json)


@click.command(
    help=help_text("Without --game, it is the game that was written to last."),
    epilog=example("log", "log --game 1 --as-of 1.3"),
)
@options.several(options.game, options.every_game, options.as_of, options.as_json, pass_session)
def log(session: Session, game: int | None, every: bool, as_of: str | None, as_json: bool) -> None:
    with session.book.reading(as_of) as ledger:
        _show_games(choosing.games(session, ledger, game, every), views.log, as_json)


def _show_games(chosen: Iterable[tuple[int, Game]], view: Callable[[Game], Iterable[Block]], as_json: bool) -> None:
    for index, (number, game) in enumerate(chosen):
        if as_json:
            show_json(views.game_json(number, game))
            continue
        if index:
            click.echo()
        show([views.game_heading(number, game), *view(game)])


@click.command(
    help=help_text("With --json there is one line for each game."), epilog=example("games --open", "games --player aki")
)
@options.flag("--open", help_text("Only the games that are being played."), "only_open")
@click.option("--player", metavar="NAME", help=help_text("Only this member's games."))
@options.flag("--all", help_text("Void games too."), "every")
@options.several(options.period, options.as_of, options.as_json, pass_session)
def games(
    session: Session, only_open: bool, player: str | None, every: bool, as_of: str | None, as_json: bool, **when: Any
) -> None:
    with session.book.reading(as_of) as ledger:
        period = choosing.period(ledger, **when)
        listed = [
            (n, summary) for n, summary in ledger.summaries(OPEN if only_open else None) if period.covers(summary)
        ]
        if not every:
            listed = [(n, summary) for n, summary in listed if not isinstance(summary, Voided)]
        if player:
            name = find_member(player, ledger.roster)
            listed = [(n, summary) for n, summary in listed if name in map(ledger.roster.name, summary.people)]
        if as_json:
            for number, summary in listed:
                show_json(views.summary_json(number, summary))
        else:
            show([views.game_list(listed) if listed else Text(_("There is no such game."))])


@click.command(
    help=help_text(
        "For each higher place: the cheapest tsumo, the cheapest ron from each opponent, and what a draw would do."
    ),
    epilog=example("needs dee"),
)
@click.argument("player", required=False)
@options.several(options.game, options.as_json, pass_session)
def needs(session: Session, player: str | None, game: int | None, as_json: bool) -> None:
    with session.book.reading() as ledger:
        question = Needs(player or "", game=game or session.game)
        number = question.game or picking.game_for(ledger, question)
        state = as_played(ledger.game(number)).state
        if state.over:
            raise refuse_over(state).in_game(number)
        seats = [state.seat(with_players(question, state.players, ledger.roster).player)] if player else []
    present(
        as_json,
        lambda: table_needs(number, state, seats),
        lambda: {"game": number, "players": [needs_json(state, seat) for seat in seats or range(state.rules.seats)]},
    )
