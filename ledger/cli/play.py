"""`tenbou play`: the shell's own commands at a prompt, with the scoreboard under it."""

import sys
from collections.abc import Callable
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from ledger.book import picking
from ledger.book.queries import Ledger
from ledger.book.stored_games import IDLE_AFTER
from ledger.cli import options
from ledger.cli.app import tenbou
from ledger.cli.assistant import Assistant
from ledger.cli.options import command, example
from ledger.cli.session import Session
from ledger.cli.terminal import print_notice, print_refusal, show
from ledger.core import clock
from ledger.core.figures import whole
from ledger.core.grammar import split
from ledger.core.language import _, gettext, help_text
from ledger.core.refusal import Refusal
from ledger.core.words import fold
from ledger.views.game.history import game_history
from ledger.views.game.overview import game_list

_HINT = _(
    "Type entries as at the shell. Tab completes, `help` lists the commands, `game N` changes table, `quit` leaves."
)


@command(
    help_text("Each entry is on disk before it is read back, so after a crash `play` goes on where it was."),
    example("play"),
)
@options.game
def play(session: Session, game: int | None) -> None:
    if session.at_prompt:
        raise Refusal(_("You are at the prompt already."), _("`game N` changes table."))
    session.at_prompt = True
    entered = _keep_game(session, game)
    assistant = Assistant(session)
    read = _line_reader(assistant, entered) if sys.stdin.isatty() else input
    print_notice(_HINT, dim=True)
    last_line = clock.stamp("").at
    while True:
        try:
            words = split(read())
        except (EOFError, KeyboardInterrupt):
            return
        except Refusal as refusal:
            print_refusal(refusal)
            continue
        before, last_line = last_line, clock.stamp("").at
        if clock.between(before, last_line) >= IDLE_AFTER:
            session.game = None  # a prompt that was left running is no reason to go on with that evening's game
        if words[:1] == ["tenbou"]:
            del words[0]
        if words and fold(words[0]) in ("quit", "exit", "q"):
            return
        with suppress(EOFError, KeyboardInterrupt, click.Abort):  # which give up on the entry, not on the game
            if words:
                _run(session, assistant.fill_in(words) if sys.stdin.isatty() else words)
                click.echo()


def _keep_game(session: Session, number: int | None) -> list[str]:
    """Choose the game to keep, and return its entries as the prompt's history."""
    with session.book.reading(missing_ok=True) as ledger:
        number = number or _choose_open_game(ledger)
        entered = [str(entry["entry"]) for entry in game_history(number, ledger.history(number))] if number else []
    session.game, session.wrote_elsewhere = number, False
    return entered


def _choose_open_game(ledger: Ledger) -> int | None:
    """Choose among the open games. One that was left open on another evening is kept only when it is asked for."""
    tables = ledger.open_games()
    for number in list(tables):
        if ledger.is_idle(number):
            del tables[number]
            print_notice(_("Game {number} was left open. To go on with it, type: game {number}", number=number))
    if len(tables) < 2:
        return next(iter(tables), None)
    show([game_list(tables.items())])
    last = picking.latest(ledger)
    default = last if last in tables else max(tables)
    choices = click.Choice([str(number) for number in tables])
    return int(click.prompt(gettext("Which game"), str(default), type=choices, show_choices=False))


def _line_reader(assistant: Assistant, entered: list[str]) -> Callable[[], str]:
    keys = KeyBindings()

    @keys.add("c-c")
    def clear_or_leave(event: KeyPressEvent) -> None:
        if event.current_buffer.text:
            event.current_buffer.reset()
        else:
            event.app.exit(exception=KeyboardInterrupt)

    return PromptSession[str](
        "tenbou> ",
        history=InMemoryHistory(entered),
        completer=assistant,
        complete_while_typing=False,
        bottom_toolbar=assistant.scoreboard,
        refresh_interval=1,
        reserve_space_for_menu=4,
        key_bindings=keys,
        style=Style.from_dict({"bottom-toolbar": "noreverse bold"}),
    ).prompt


def _run(session: Session, words: list[str]) -> None:
    verb, *rest = words
    session.dry_run = False
    try:
        if fold(verb) == "game":
            _keep_game(session, whole(rest[0], _("a game's number"), 1) if rest else None)
        elif fold(verb) == "serve":
            raise Refusal(_("The page cannot start from the prompt."), _("Run `tenbou serve` in another terminal."))
        elif verb.startswith("-") and verb not in ("-h", "--help"):
            raise Refusal(_("An entry begins with its command."), _("`help` lists them."))
        else:
            args = [*rest, "--help"] if fold(verb) in ("help", "?") else words
            tenbou.main(args, "tenbou", standalone_mode=False, obj=session)
    except Refusal as refusal:
        print_refusal(refusal)
    except click.ClickException as error:
        error.show()
