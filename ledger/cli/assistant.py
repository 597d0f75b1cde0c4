"""What the prompt adds to the shell: the scoreboard, completion, and asking for what is missing."""

from collections.abc import Iterator, Sequence

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import prompt

from ledger.cli.catalogue import command_names
from ledger.cli.completion import candidates, known_players
from ledger.cli.session import Session
from ledger.cli.terminal import columns, lines
from ledger.commands import VERBS
from ledger.core.command import Argument
from ledger.core.grammar import line, split
from ledger.core.language import Message, Wording, _
from ledger.core.parameters import Parameter, options_of, signature
from ledger.core.refusal import Refusal
from ledger.core.words import fold
from ledger.game.commands import GAME_VERBS
from ledger.views.blocks import Block, Text
from ledger.views.game.overview import score_strip

_PROMPT_COMMANDS = ("game", "help", "quit")


def _questions(argument: Parameter) -> Sequence[Message]:
    """Return what to ask for each word of an argument that cannot be left out."""
    assert isinstance(argument.declared, Argument)
    return argument.declared.questions or ([argument.label] if argument.label and argument.required else [])


class Assistant(Completer):
    """The prompt's view of the game being kept. It follows the ledger, whoever writes to it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._seen: tuple[int, int | None] | None = None
        self._strip = ""
        self._players: dict[str, list[str]] = {}

    def scoreboard(self) -> str:
        number = self.session.game
        try:
            with self.session.book.reading(missing_ok=True) as ledger:
                if self._seen == (ledger.head, number):
                    return self._strip
                blocks: list[Block] = [Text(_("No game is being kept. Start one with: new"))]
                if number:
                    blocks = list(score_strip(number, ledger.game(number)))
                self._strip = click.unstyle("\n".join(filter(None, lines(blocks, columns()))))
                self._seen, self._players = (ledger.head, number), {}
        except Refusal as refusal:
            return str(refusal.cause)
        return self._strip

    def _candidates(self, verb: str, option: str, position: int, typed: str) -> list[str]:
        if verb not in self._players:
            self._players[verb] = known_players(self.session, verb)
        return candidates(verb, option, position, typed, self._players[verb])

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        before, _space, typed = document.text_before_cursor.rpartition(" ")
        try:
            words = [fold(word) for word in split(before)]
        except Refusal:
            return
        for word in self._next_words(words, typed):
            yield Completion(line([word]), -len(typed))

    def fill_in(self, words: list[str]) -> list[str]:
        """Ask for what an entry lacks. An empty answer stops asking, and the entry's own refusal says the rest."""
        verb, rest = fold(words[0]), words[1:]
        given = next((index for index, word in enumerate(rest) if word.startswith("-")), len(rest))
        if verb not in GAME_VERBS or (rest and not given) or {"--help", "-h"} & set(rest):
            return words
        parameters = signature(GAME_VERBS[verb])
        questions = [question for argument in parameters.arguments for question in _questions(argument)]
        if verb == "new" and given >= 3:
            questions = []
        for position in range(given, len(questions)):
            answer = self._ask(questions[position], self._candidates(verb, "", position, ""))
            if not answer:
                return [verb, *rest]
            rest.insert(position, answer)
        if verb == "count" and not rest:
            rest = [start + self._ask(start.removesuffix("="), []) for start in self._candidates(verb, "", 0, "")]
        for needed in parameters.required_options if rest else ():
            if not any(word.startswith(f"--{needed.option}") for word in rest):
                answer = self._ask(needed.label or "", self._candidates(verb, needed.option, 0, ""))
                rest += [f"--{needed.option}", answer]
        return [verb, *rest]

    def _next_words(self, before: list[str], typed: str) -> list[str]:
        if not before:
            return [name for name in (*command_names(), *_PROMPT_COMMANDS) if name.startswith(fold(typed))]
        verb, *rest = before
        metavars = {f"--{name}": option.metavar for name, option in options_of(verb).items()} if verb in VERBS else {}
        if typed.startswith("-"):
            return [name for name in metavars if name.startswith(typed)]
        position, option = 0, ""
        for word in rest:
            if metavars.get(word):
                option = word.removeprefix("--")
            elif option:
                option = ""
            elif word not in metavars:
                position += 1
        return self._candidates(verb, option, position, typed)

    def _ask(self, question: Wording, answers: list[str]) -> str:
        completer = WordCompleter(answers, ignore_case=True, sentence=True)
        answer = prompt(f"  {question}: ", completer=completer, complete_while_typing=False, reserve_space_for_menu=0)
        return answer.strip()
