"""Rule cards, and the club's own rules."""

import click

from ledger.cli import options
from ledger.cli.options import Settings, command, example, flag
from ledger.cli.scoring import choose_rules
from ledger.cli.session import Session
from ledger.cli.targets import announcing_a_new_ledger
from ledger.cli.terminal import present, print_notice
from ledger.club.commands import SetRules
from ledger.club.events import ClubRules
from ledger.core.language import _, help_text
from ledger.scoring.presets import preset, preset_names
from ledger.scoring.settings import with_settings
from ledger.views.scoring import rules as views


@command(
    help_text("With no name, it is the club's rules for four players, or those of --game."),
    example("rules --list", "rules ema-2025 --set kiriage=false", "rules m-league --default"),
)
@click.argument("name", metavar="[PRESET|FILE]", required=False)
@flag("--list", help_text("List the presets."), "every")
@flag("--default", help_text("Make these the club's rules, for new games that name none."))
@options.several(options.settings, options.game, options.as_json)
def rules(
    session: Session, name: str | None, every: bool, default: bool, settings: Settings, game: int | None, as_json: bool
) -> None:
    if every:
        present(as_json, views.presets, lambda: {"presets": [views.rules_json(preset(key)) for key in preset_names()]})
        return
    game = game or session.game
    if default:
        with announcing_a_new_ledger(session):
            (event,) = session.book.execute(SetRules(name, settings, game)).outcome.events
        assert isinstance(event, ClubRules)
        chosen = event.rules
        print_notice(_("New games for {seats} players will use these rules.", seats=chosen.seats))
    elif game and not name:
        with session.book.reading() as ledger:
            chosen = with_settings(ledger.game(game).rules, settings)
    else:
        chosen = choose_rules(session, name, settings)
    present(as_json, lambda: views.card(chosen), lambda: views.rules_json(chosen))
