"""The referee's views."""

from pathlib import Path
from typing import Any

import click

from ledger.audit.search import audit as audit_game
from ledger.book import club
from ledger.cli import choosing, options
from ledger.cli.options import example
from ledger.cli.pages import write_page
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present, show, show_json
from ledger.entry.starts import at_table
from ledger.game.replay import as_hand
from ledger.views import account
from ledger.views import audit as audit_views
from ledger.views import explain as views
from ledger.views import history as history_views
from ledger.views.blocks import Text, number
from ledger.words import counted


@click.command(epilog=example("explain 1", "explain ben", "explain ben --game 1"))
@click.argument("subject", metavar="HAND|PLAYER")
@click.option("--player", is_flag=True, help="The word is a player's name, though it looks like a hand.")
@options.several(options.game, options.period, options.as_of, options.as_json, pass_session)
def explain(
    session: Session, subject: str, player: bool, game: int | None, as_of: str | None, as_json: bool, **when: Any
) -> None:
    """HAND is a number in `log`, or a position such as S3-2. A PLAYER leads to their games, or with --game, hands."""
    with session.book.reading(as_of) as ledger:
        if not player and as_hand(subject):
            chosen = choosing.one_game(session, ledger, game)
            found = ledger.game(chosen)
            hand = found.hand(subject)
            corrections = history_views.corrections_of(chosen, ledger.history(chosen), hand)
            present(
                as_json, lambda: [*views.hand(chosen, found, hand), *corrections], lambda: views.hand_json(chosen, hand)
            )
        elif game or session.game:
            chosen = choosing.one_game(session, ledger, game)
            found = ledger.game(chosen)
            seat = found.state.seat(at_table(subject, found.players, session.book.context(ledger)))
            present(
                as_json,
                lambda: account.player_in_game(chosen, found, seat),
                lambda: account.player_in_game_json(chosen, found, seat),
            )
        else:
            period, member = choosing.period(ledger, **when), ledger.roster.member(subject)
            lines = account.player_lines(member, ledger.seals(period), club.adjustments(ledger, period), ledger.roster)
            shown = [line | {"points": number(line["points"])} for line in lines]
            present(as_json, lambda: account.player(member, lines), lambda: {"player": member, "lines": shown})


@click.command(epilog=example("audit", "audit --all --html audit.html"))
@click.option("--html", type=options.FILE, metavar="FILE", help="Also write a page for the referee.")
@options.several(options.force, options.game, options.every_game, options.as_of, options.as_json, pass_session)
def audit(
    session: Session, html: Path | None, force: bool, game: int | None, every: bool, as_of: str | None, as_json: bool
) -> None:
    """It exits with 1 while anything is open. With --all, the text has only the games in which something is."""
    if html:
        options.check_target(html, session.path, force)
    with session.book.reading(as_of) as ledger:
        kept, audited, still_open = [], 0, 0
        for chosen, found in choosing.games(session, ledger, game, every):
            outcome = audit_game(found)
            audited, still_open = audited + 1, still_open + outcome.open
            if as_json:
                show_json(audit_views.audit_json(chosen, found, outcome))
            if outcome.open or not every:
                kept += [(chosen, found, outcome)] if html else []
                if not as_json:
                    show([*audit_views.report(chosen, found, outcome), *[Text("")] * every])
        if every and not as_json:
            show([Text(f"Something is open in {still_open} of {counted(audited, 'game')}.")])
        if html:
            from ledger.views.report import audit_report

            write_page(html, "Audit", audit_report(ledger, kept))
    if still_open:
        raise click.exceptions.Exit(1)


@click.command(epilog=example("history", "history --club"))
@click.option("--club", "of_club", is_flag=True, help="The club's own entries: members, seasons, penalties, payments.")
@options.several(options.game, options.every_game, options.as_json, pass_session)
def history(session: Session, of_club: bool, game: int | None, every: bool, as_json: bool) -> None:
    """Nothing is ever deleted: an entry that was undone or corrected is still here, with who did it, when and why."""
    with session.book.reading() as ledger:
        if of_club:
            entries = history_views.club_history(ledger.club_history())
            present(as_json, lambda: [history_views.table(entries)], lambda: {"game": None, "entries": entries})
            return
        for chosen in ledger.numbers() if every else [choosing.one_game(session, ledger, game)]:
            entries = history_views.game_history(chosen, ledger.history(chosen))
            if as_json:
                show_json({"game": chosen, "entries": entries})
            else:
                show([history_views.table(entries), *[Text("")] * every])


COMMANDS = options.commands(explain, audit, history)
