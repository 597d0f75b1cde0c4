"""Rule cards, and the club's own rules."""

import click

from ledger.cli import options
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present, tell
from ledger.formats.rulesfile import find_rules
from ledger.refusal import Refusal
from ledger.rules import Rules
from ledger.rules.presets import preset, preset_names, standard
from ledger.rules.settings import changed
from ledger.views import rules as rule_views


def chosen_or_clubs(session: Session, name: str | None, settings: tuple[str, ...]) -> Rules:
    if name:
        return changed(find_rules(name), settings)
    from ledger.book.peeking import chosen_rules

    by_seats = {rules.seats: rules for rules in chosen_rules(session.path)}
    return changed(by_seats.get(4) or by_seats.get(3) or standard(4), settings)


@click.command(
    "rules", epilog=example("rules --list", "rules ema-2025 --set kiriage=false", "rules m-league --default")
)
@click.argument("name", metavar="[PRESET|FILE]", required=False)
@click.option("--list", "every", is_flag=True, help="List the presets.")
@click.option("--default", is_flag=True, help="Make these the club's rules, for new games that name none.")
@options.several(options.settings, options.game, options.as_json, pass_session)
def rule_card(
    session: Session,
    name: str | None,
    every: bool,
    default: bool,
    settings: tuple[str, ...],
    game: int | None,
    as_json: bool,
) -> None:
    """With no name, it is the club's rules, or those of --game."""
    if every:
        present(
            as_json,
            rule_views.presets,
            lambda: {"presets": [rule_views.rules_json(preset(one)) for one in preset_names()]},
        )
        return
    if not name and (game := game or session.game):
        with session.book.reading() as ledger:
            chosen = changed(ledger.game(game).rules, settings)
    else:
        chosen = chosen_or_clubs(session, name, settings)
    if default:
        from ledger.book import club
        from ledger.book.queries import new_id
        from ledger.club.events import ClubRules

        if not session.book.exists():
            raise Refusal(
                f"There is no ledger at {session.path} yet.",
                "Start the first game with: new ... --rules NAME --remember",
            )
        club.record(session.book, lambda _: ClubRules(new_id(), chosen))
        tell(f"New games for {chosen.seats} players will use these rules.")
    present(as_json, lambda: rule_views.card(chosen), lambda: rule_views.rules_json(chosen))


COMMANDS = options.commands(rule_card)
