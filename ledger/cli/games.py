"""Looking at games."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from ledger.book import picking
from ledger.book.marks import OPEN
from ledger.cli import choosing, options
from ledger.cli.options import command, example, flag, option
from ledger.cli.session import Session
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


@command(help_text("With no game open, it shows the last one."), example("status"))
@options.several(options.game, options.every_game, options.as_of, options.as_json)
def status(session: Session, game: int | None, every: bool, as_of: str | None, as_json: bool) -> None:
    with session.book.reading(as_of) as ledger:
        chosen = choosing.games(session, ledger, game, every)
        if not (game or every or session.game) and (playing := ledger.open_games()):
            chosen = ledger.games(playing)
        _show_games(chosen, views.scoreboard, as_json)


@command(
    help_text("Without --game, it is the game that was written to last."), example("log", "log --game 1 --as-of 1.3")
)
@options.several(options.game, options.every_game, options.as_of, options.as_json)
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


@command(help_text("With --json there is one line for each game."), example("games --open", "games --player aki"))
@flag("--open", help_text("Only the games that are being played."), "only_open")
@option("--player NAME", help_text("Only this member's games."))
@flag("--all", help_text("Void games too."), "every")
@options.several(options.period, options.as_of, options.as_json)
def games(
    session: Session, only_open: bool, player: str | None, every: bool, as_of: str | None, as_json: bool, **when: Any
) -> None:
    with session.book.reading(as_of) as ledger:
        period = choosing.period(ledger, **when)
        name = find_member(player, ledger.roster) if player else None
        listed = [
            (number, summary)
            for number, summary in ledger.summaries(OPEN if only_open else None)
            if period.covers(summary) and (every or not isinstance(summary, Voided))
            if not name or name in map(ledger.roster.name, summary.people)
        ]
        if as_json:
            for number, summary in listed:
                show_json(views.summary_json(number, summary))
        else:
            show([views.game_list(listed) if listed else Text(_("There is no such game."))])


@command(
    help_text(
        "For each higher place: the cheapest tsumo, the cheapest ron from each opponent, and what a draw would do."
    ),
    example("needs dee"),
)
@click.argument("player", required=False)
@options.several(options.game, options.as_json)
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
