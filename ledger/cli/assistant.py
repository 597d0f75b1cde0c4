"""What the prompt adds to the shell: the scoreboard, completion, and asking for what is missing."""

from collections.abc import Iterator

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import prompt

from ledger.cli.app import COMMANDS as EVERY_COMMAND
from ledger.cli.completion import candidates, known_players
from ledger.cli.session import Session
from ledger.cli.terminal import columns, lines
from ledger.entry.grammar import split
from ledger.entry.spelling import line
from ledger.entry.verbs import VERBS
from ledger.refusal import Refusal
from ledger.views.blocks import Block, Text
from ledger.views.game import score_strip
from ledger.words import fold

OWN_COMMANDS = ("game", "help", "quit")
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


class Assistant(Completer):
    """The prompt's view of the game being kept. It follows the ledger, whoever writes to it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._seen: tuple[int, int | None] | None = None
        self._strip = ""
        self._players: dict[str, list[str]] = {}

    def scoreboard(self) -> str:
        try:
            with self.session.book.reading(missing_ok=True) as ledger:
                if self._seen != (now := (ledger.log.head, number := self.session.game)):
                    blocks: list[Block] = [Text("No game is open. Start one with: new")]
                    blocks = list(score_strip(number, ledger.game(number))) if number else blocks
                    self._strip = click.unstyle("\n".join(filter(None, lines(blocks, columns()))))
                    self._seen, self._players = now, {}
        except Refusal as refusal:
            return str(refusal.cause)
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
            found = [name for name in (*EVERY_COMMAND, *OWN_COMMANDS) if name.startswith(fold(typed))]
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
