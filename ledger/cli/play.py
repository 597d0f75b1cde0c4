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
from ledger.book.queries import OPEN
from ledger.cli import options
from ledger.cli.app import tenbou
from ledger.cli.assistant import Assistant
from ledger.cli.options import example
from ledger.cli.session import Session, complain, pass_session
from ledger.cli.terminal import show, tell
from ledger.entry.grammar import split
from ledger.figures import whole
from ledger.refusal import Refusal
from ledger.views.game import game_list
from ledger.views.history import game_history
from ledger.words import fold

_HINT = "Type entries as at the shell. Tab completes, `help` lists the commands, `game N` changes table, `quit` leaves."


@click.command(epilog=example("play"))
@options.several(options.game, pass_session)
def play(session: Session, game: int | None) -> None:
    """Each entry is on disk before it is read back, so after a crash `play` goes on where it was."""
    if session.at_prompt:
        raise Refusal("You are at the prompt already.", "`game N` changes table.")
    session.at_prompt = True
    entered = _take_seat(session, game)
    assistant = Assistant(session)
    read = _prompt(assistant, entered) if sys.stdin.isatty() else input
    tell(_HINT, dim=True)
    while True:
        try:
            words = split(read())
        except (EOFError, KeyboardInterrupt):
            return
        except Refusal as refusal:
            complain(refusal)
            continue
        words = words[1:] if words[:1] == ["tenbou"] else words
        if words and fold(words[0]) in ("quit", "exit", "q"):
            return
        with suppress(EOFError, KeyboardInterrupt, click.Abort):  # which give up on the entry, not on the game
            if words:
                _run(session, assistant.filled_in(words) if sys.stdin.isatty() else words)
                click.echo()


def _take_seat(session: Session, number: int | None) -> list[str]:
    """Chooses the game to keep, and gives its entries as the prompt's history."""
    with session.book.reading(missing_ok=True) as ledger:
        tables = dict(ledger.summaries(OPEN))
        if not number and len(tables) > 1:
            show([game_list(tables.items())])
            last = picking.latest(ledger)
            choices = click.Choice([str(one) for one in tables])
            number = int(
                click.prompt(
                    "Which game", str(last if last in tables else max(tables)), type=choices, show_choices=False
                )
            )
        number = number or next(iter(tables), None)
        entered = [entry["entry"] for entry in game_history(number, ledger.history(number))] if number else []
    session.game = number
    return entered


def _prompt(assistant: Assistant, entered: list[str]) -> Callable[[], str]:
    keys = KeyBindings()

    @keys.add("c-c")
    def clear_or_leave(event: KeyPressEvent) -> None:
        if event.current_buffer.text:
            event.current_buffer.reset()
        else:
            event.app.exit(exception=KeyboardInterrupt)

    asking: PromptSession[str] = PromptSession(
        "tenbou> ",
        history=InMemoryHistory(entered),
        completer=assistant,
        complete_while_typing=False,
        bottom_toolbar=assistant.scoreboard,
        refresh_interval=1,
        reserve_space_for_menu=4,
        key_bindings=keys,
        style=Style.from_dict({"bottom-toolbar": "noreverse bold"}),
    )
    return asking.prompt


def _run(session: Session, words: list[str]) -> None:
    verb, *rest = words
    try:
        if fold(verb) == "game":
            _take_seat(session, whole(rest[0], "a game's number", 1) if rest else None)
        elif fold(verb) == "serve":
            raise Refusal("The page cannot start from the prompt.", "Run `tenbou serve` in another terminal.")
        elif verb.startswith("-") and verb not in ("-h", "--help"):
            raise Refusal("An entry begins with its command.", "`help` lists them.")
        else:
            tenbou.main(
                [*rest, "--help"] if fold(verb) in ("help", "?") else words,
                "tenbou",
                standalone_mode=False,
                obj=session,
            )
    except Refusal as refusal:
        complain(refusal)
    except click.ClickException as error:
        error.show()


COMMANDS = options.commands(play)
