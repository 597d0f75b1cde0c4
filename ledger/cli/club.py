"""The lists of members and of seasons."""

import click

from ledger.cli import options
from ledger.cli.declared import subcommands
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present
from ledger.core.language import help_text
from ledger.views.club import members as views


@click.group(
    invoke_without_command=True,
    help=help_text("A player becomes a member by playing. Letter case and character width never make two people."),
    epilog=example("members", "members alias aki あき", "members rename ben Benjamin"),
    commands=subcommands("members"),
)
@options.several(options.as_json, pass_session)
def members(session: Session, as_json: bool) -> None:
    if click.get_current_context().invoked_subcommand:
        return
    with session.book.reading() as ledger:
        listed = views.members(ledger.roster, ledger.games_played(), ledger.guests(), ledger.left())
        present(as_json, lambda: [views.members_table(listed)], lambda: {"members": listed})


def show_listing(session: Session, as_json: bool) -> None:
    with session.book.reading() as ledger:
        periods = ledger.seasons()
        present(as_json, lambda: [views.seasons_table(periods)], lambda: views.seasons_json(periods))
