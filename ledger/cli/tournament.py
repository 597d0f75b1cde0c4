"""Running a tournament."""

from pathlib import Path

import click
from msgspec.structs import replace

from ledger.cli import options
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.targets import announcing_a_new_ledger, check_target, write_page
from ledger.cli.terminal import present, show, tell
from ledger.cli.verbs import verb_command
from ledger.core.grammar import Words
from ledger.core.language import _, help_text
from ledger.core.refusal import Refusal
from ledger.files.entry_list import read_entry_list
from ledger.notation.tournament_reading import tournament_command
from ledger.notation.verbs import TOURNAMENT_VERBS
from ledger.tournament.commands import JoinTournament, NewTournament
from ledger.tournament.rounds import progress
from ledger.tournament.state import named
from ledger.views.blocks import Block, Text
from ledger.views.tournament import overview as views

_round = click.option(
    "--round", "round_", type=options.Whole(1, 999), metavar="N", help=help_text("Else the last that was seated.")
)
_every = options.flag("--all", help_text("Every round, with those that are planned."), "every")


def organise(
    session: Session, words: Words, as_json: bool, dry_run: bool, players: Path | None = None, encoding: str = ""
) -> None:
    if words.verb == "tournament timer" and len(words.args) == 1:
        _show_timers(session, words.args[0], as_json)
        return
    command = tournament_command(words)
    if isinstance(command, NewTournament | JoinTournament):
        _check_no_file_for_a_name(words)
        if players:
            command = replace(command, entrants=(*command.entrants, *read_entry_list(players, encoding)))
    with announcing_a_new_ledger(session):
        done = session.book.organise(command, dry_run)
    session.wrote_elsewhere = True
    after = done.tournament
    present(
        as_json,
        lambda: views.read_back(done),
        lambda: views.tournament_json(after, done.now) if after else {"tournament": done.name, "cancelled": True},
    )
    if notes := list(views.cautions(done, saved=not dry_run)):
        show(notes, err=True)
    if dry_run:
        tell(_("This was a dry run: nothing was written."))


def _check_no_file_for_a_name(words: Words) -> None:
    for word in words.args[1:]:
        if word.lower().endswith((".csv", ".tsv", ".xlsx", ".txt")):
            raise Refusal(_("{file} looks like a file, not a player.", file=word), _("Give it with --players."))


def _show_timers(session: Session, name: str, as_json: bool) -> None:
    with session.book.reading() as ledger:
        found, now = named(ledger.tournaments, name), ledger.stamp.at
        present(as_json, lambda: map(Text, views.timers(found, now)), lambda: views.tournament_json(found, now))


@click.command("show", help=help_text("Show a round's tables and its timer."), epilog=example("tournament show cup"))
@click.argument("name")
@options.flag("--players", help_text("List the players instead."))
@options.several(_round, _every, options.as_of, options.as_json, pass_session)
def show_tables(
    session: Session, name: str, players: bool, round_: int | None, every: bool, as_of: str | None, as_json: bool
) -> None:
    with session.book.reading(as_of) as ledger:
        found, now = named(ledger.tournaments, name), ledger.stamp.at
        if round_ and round_ not in found.seated:
            raise Refusal(_("Round {round} of {name} has not been seated.", round=round_, name=found.name))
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
        found = named(ledger.tournaments, name)
    rounds = found.seatings(None if every else round_ or found.round)
    write_page(file, found.name, [*printing.seatings(found, rounds), *printing.score_sheets(found, rounds)])


def _organising(verb: str) -> click.Command:
    command = verb_command(verb, run=organise)
    if verb in ("tournament new", "tournament join"):
        about = help_text("A list of players as CSV or xlsx, with their teams and ids if they have any.")
        click.option("--players", type=options.FILE, metavar="FILE", help=about)(command)
        options.encoding(command)
    return options.as_json(options.dry_run(command))


@click.group(
    invoke_without_command=True,
    help=help_text(
        "By itself it lists the tournaments. Their tables are scored with `new` or `result`, and --tournament."
    ),
    epilog=example("tournament"),
    commands=[*map(_organising, TOURNAMENT_VERBS), show_tables, print_],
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


COMMANDS = options.commands(tournament)
