"""`tenbou play`: the shell's own commands at a prompt, with the scoreboard under it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import prompt
from prompt_toolkit.styles import Style

from ledger.book import picking
from ledger.book.shelf import OPEN
from ledger.cli import options
from ledger.cli.app import COMMANDS as EVERY_COMMAND
from ledger.cli.app import tenbou
from ledger.cli.completion import candidates, known_players
from ledger.cli.options import example
from ledger.cli.session import Session, complain, pass_session
from ledger.cli.terminal import columns, lines, show, tell
from ledger.entry.grammar import VERBS, split
from ledger.entry.spelling import line
from ledger.figures import whole
from ledger.refusal import Refusal
from ledger.views.blocks import Block, Text
from ledger.views.game import game_list, score_strip
from ledger.views.history import game_history
from ledger.words import fold

_HINT = "Type entries as at the shell. Tab completes, `help` lists the commands, `game N` changes table, `quit` leaves."
_OWN = ("game", "help", "quit")

# What a bare verb asks for: its words in order, and then any option that it cannot do without.
_QUESTIONS = {
    "new": ("East", "South", "West", "North (or Enter for three players)"),
    "riichi": ("Who",),
    "ron": ("Winner", "Value"),
    "tsumo": ("Winner", "Value"),
    "abort": ("Kind",),
    "chombo": ("Who",),
}
_NEEDED = {"ron": ("from", "From"), "dispute": ("note", "Note")} | dict.fromkeys(
    ("amend", "insert", "void", "reseat", "revise", "transfer", "resume", "ruling"), ("reason", "Reason")
)


class _Table(Completer):
    """The prompt's view of the game being kept. It follows the ledger, whoever writes to it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._seen: tuple[int, int | None] | None = None
        self._strip = ""
        self._players: dict[str, list[str]] = {}

    def scoreboard(self) -> str:
        try:
            with self.session.book.reading(missing_ok=True) as shelf:
                if self._seen != (now := (shelf.log.head, number := self.session.game)):
                    blocks: list[Block] = [Text("No game is open. Start one with: new")]
                    blocks = list(score_strip(number, shelf.game(number))) if number else blocks
                    self._strip = click.unstyle("\n".join(filter(None, lines(blocks, columns()))))
                    self._seen, self._players = now, {}
        except Refusal as refusal:
            return refusal.cause
        return self._strip

    def offers(self, verb: str, option: str, position: int, typed: str) -> list[str]:
        if verb not in self._players:
            self._players[verb] = known_players(self.session, verb)
        return candidates(verb, option, position, typed, self._players[verb])

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        before, _, typed = document.text_before_cursor.rpartition(" ")
        try:
            verb, *rest = [fold(word) for word in split(before)] or [""]
        except Refusal:
            return
        taking = {f"--{one.name}": one.takes for one in VERBS[verb].options} if verb in VERBS else {}
        if not verb:
            found = [name for name in (*EVERY_COMMAND, *_OWN) if name.startswith(fold(typed))]
        elif typed.startswith("-"):
            found = [name for name in taking if name.startswith(typed)]
        else:
            position = sum(
                word not in taking and not taking.get(last) for last, word in zip(["", *rest], rest, strict=False)
            )
            found = self.offers(verb, rest[-1][2:] if rest and taking.get(rest[-1]) else "", position, typed)
        yield from (Completion(line([word]), -len(typed)) for word in found)

    def filled_in(self, words: list[str]) -> list[str]:
        """Asks for what an entry lacks. An empty answer stops asking, and the entry's own refusal says the rest."""
        verb, *rest = words
        verb = fold(verb)
        given = next((index for index, word in enumerate(rest) if word.startswith("-")), len(rest))
        if {"--help", "-h"} & set(rest) or (verb in VERBS and given < len(rest) and not given):
            return words
        questions = _QUESTIONS.get(verb, ()) if verb != "new" or given < 3 else ()
        for position, question in list(enumerate(questions))[given:]:
            if not (answer := self._ask(question, verb, "", position)):
                return [verb, *rest]
            rest.insert(position, answer)
        if verb == "count" and not rest:
            rest = [f"{player}{self._ask(player[:-1], '', '', 0)}" for player in self.offers(verb, "", 0, "")]
        option, question = _NEEDED.get(verb, ("", ""))
        if option and rest and not any(word.startswith(f"--{option}") for word in rest):
            rest += [f"--{option}", self._ask(question, verb, option, 0)]
        return [verb, *rest]

    def _ask(self, question: str, verb: str, option: str, position: int) -> str:
        offers = WordCompleter(self.offers(verb, option, position, "") if verb else [], ignore_case=True, sentence=True)
        return prompt(
            f"  {question}: ", completer=offers, complete_while_typing=False, reserve_space_for_menu=0
        ).strip()


@click.command(epilog=example("play"))
@options.several(options.game, pass_session)
def play(session: Session, game: int | None) -> None:
    """Each entry is on disk before it is read back, so after a crash `play` goes on where it was."""
    if session.at_prompt:
        raise Refusal("You are at the prompt already.", "`game N` changes table.")
    session.at_prompt = True
    entered = _take_seat(session, game)
    table = _Table(session)
    read = _prompt(table, entered) if sys.stdin.isatty() else input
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
                _run(session, table.filled_in(words) if sys.stdin.isatty() else words)
                click.echo()


def _take_seat(session: Session, number: int | None) -> list[str]:
    """Chooses the game to keep, and gives its entries as the prompt's history."""
    with session.book.reading(missing_ok=True) as shelf:
        tables = dict(shelf.covers(OPEN))
        if not number and len(tables) > 1:
            show([game_list(tables.items())])
            last = picking.latest(shelf)
            choices = click.Choice([str(one) for one in tables])
            number = int(
                click.prompt(
                    "Which game", str(last if last in tables else max(tables)), type=choices, show_choices=False
                )
            )
        number = number or next(iter(tables), None)
        entered = [entry["entry"] for entry in game_history(number, shelf.history(number))] if number else []
    session.game = number
    return entered


def _prompt(table: _Table, entered: list[str]) -> Callable[[], str]:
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
        completer=table,
        complete_while_typing=False,
        bottom_toolbar=table.scoreboard,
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
