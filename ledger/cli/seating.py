"""`tenbou seating`: a fixed seating by numbers, which needs no ledger."""

import click

from ledger.cli import options
from ledger.cli.options import example
from ledger.cli.terminal import present
from ledger.core.figures import whole
from ledger.core.language import _, help_text
from ledger.game.events import MOST_ROUNDS
from ledger.tournament.events import MOST_PLAYERS
from ledger.tournament.seating.fixed import fixed_plan
from ledger.tournament.seating.tables import SEATS
from ledger.views.tournament.seating import by_numbers, by_numbers_json


@click.command(
    help=help_text("The winds are spread evenly. Where repeats cannot be avoided, it says how many there are."),
    epilog=example("seating 16 5"),
)
@click.argument("players")
@click.argument("rounds")
@options.as_json
def seating(players: str, rounds: str, as_json: bool) -> None:
    count = whole(players, _("the number of players"), SEATS - 1, MOST_PLAYERS)
    fill_ins = range(count, count + -count % SEATS)
    kept_apart = [fill_ins] if len(fill_ins) > 1 else []
    plan = fixed_plan(fill_ins.stop, whole(rounds, _("the rounds"), 1, MOST_ROUNDS), kept_apart)
    present(as_json, lambda: by_numbers(plan, fill_ins), lambda: by_numbers_json(plan, fill_ins))
