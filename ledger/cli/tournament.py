"""Running a tournament."""

from pathlib import Path

import click

from ledger.cli import options
from ledger.cli.declared import subcommands
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.targets import check_target, write_page
from ledger.cli.terminal import present
from ledger.core.language import help_text
from ledger.tournament.rounds import progress
from ledger.views.blocks import Block, Text
from ledger.views.tournament import overview as views

_round = click.option(
    "--round", "round_", type=options.Whole(1, 999), metavar="N", help=help_text("Else the last that was seated.")
)
_every = options.flag("--all", help_text("Every round, with those that are planned."), "every")


def show_listing(session: Session, name: str, as_json: bool) -> None:
    with session.book.reading() as ledger:
        found, now = ledger.tournament(name), ledger.stamp.at
        present(as_json, lambda: map(Text, views.timers(found, now)), lambda: views.tournament_json(found, now))


@click.command("show", help=help_text("Show a round's tables and its timer."), epilog=example("tournament show cup"))
@click.argument("name")
@options.flag("--players", help_text("List the players instead."))
@options.several(_round, _every, options.as_of, options.as_json, pass_session)
def show_tables(
    session: Session, name: str, players: bool, round_: int | None, every: bool, as_of: str | None, as_json: bool
) -> None:
    with session.book.reading(as_of) as ledger:
        found, now = ledger.tournament(name), ledger.stamp.at
        if round_ and round_ not in found.seated:
            raise found.not_seated(round_)
        tables = progress(ledger, found, None if every else round_ or found.round)
    blocks: list[Block] = [views.entrants(found)] if players else list(views.overview(found, tables, now))
    if every:
        blocks += views.planned(found)
    present(
        as_json,
        lambda: blocks,
        lambda: views.tournament_json(found, now) | {"games": list(map(views.progress_json, tables))},
    )


@click.command(
    "print",
    help=help_text("Write the seating and the score sheets, to print."),
    epilog=example("tournament print cup round.html"),
)
@click.argument("name")
@click.argument("file", type=options.FILE)
@options.several(_round, _every, options.force, pass_session)
def print_(session: Session, name: str, file: Path, round_: int | None, every: bool, force: bool) -> None:
    from ledger.views.tournament import printing  # here for start-up time

    check_target(file, session.path, force)
    with session.book.reading() as ledger:
        found = ledger.tournament(name)
    rounds = found.seatings(None if every else round_ or found.round)
    write_page(file, found.name, [*printing.seatings(found, rounds), *printing.score_sheets(found, rounds)])


@click.group(
    invoke_without_command=True,
    help=help_text(
        "By itself it lists the tournaments. Their tables are scored with `new` or `result`, and --tournament."
    ),
    epilog=example("tournament"),
    commands=[*subcommands("tournament"), show_tables, print_],
)
@options.several(options.as_json, pass_session)
def tournament(session: Session, as_json: bool) -> None:
    if click.get_current_context().invoked_subcommand:
        return
    with session.book.reading() as ledger:
        every, now = ledger.tournaments, ledger.stamp.at
        present(
            as_json,
            lambda: [views.listed(every)],
            lambda: {"tournaments": [views.tournament_json(one, now) for one in every.values()]},
        )
