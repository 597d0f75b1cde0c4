"""Members, seasons, penalties and bonuses."""

import click

from ledger.cli import options
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.targets import announcing_a_new_ledger
from ledger.cli.terminal import present
from ledger.cli.verbs import verb_command
from ledger.core import clock
from ledger.core.grammar import Words
from ledger.core.language import help_text
from ledger.core.streams import FINISHED
from ledger.notation.club_reading import club_command
from ledger.views.club import members as views
from ledger.views.club.history import recorded, recorded_json


def record(session: Session, words: Words, as_json: bool) -> None:
    """Enters one of the club's commands and reads it back."""
    with announcing_a_new_ledger(session):
        done = session.book.record(club_command(words, clock.today()))
    session.wrote_elsewhere = True
    present(as_json, lambda: recorded(done), lambda: recorded_json(done))


def recording(name: str) -> click.Command:
    return options.as_json(verb_command(name, run=record))


@click.group(
    invoke_without_command=True,
    help=help_text("A player becomes a member by playing. Letter case and character width never make two people."),
    epilog=example("members", "members alias aki あき", "members rename ben Benjamin"),
    commands=[recording(f"members {verb}") for verb in ("add", "alias", "rename", "merge", "guest")],
)
@options.several(options.as_json, pass_session)
def members(session: Session, as_json: bool) -> None:
    if click.get_current_context().invoked_subcommand:
        return
    with session.book.reading() as ledger:
        listed = views.members(ledger.roster, dict(ledger.summaries(FINISHED)).values(), ledger.guests())
        present(as_json, lambda: [views.members_table(listed)], lambda: {"members": listed})


def list_seasons(session: Session, as_json: bool) -> None:
    with session.book.reading() as ledger:
        periods = ledger.seasons()
        present(as_json, lambda: [views.seasons_table(periods)], lambda: views.seasons_json(periods))


def _adjustment(name: str) -> click.Command:
    command = recording(name)
    command.context_settings["ignore_unknown_options"] = True  # so that -20 is a figure
    return command


COMMANDS = options.commands(
    members,
    options.as_json(verb_command("season", "season", run=record, otherwise=list_seasons)),
    recording("revoke"),
    _adjustment("penalty"),
    _adjustment("bonus"),
)
