"""Scoresheets: one entry to a line, as at the shell."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from ledger.core.command import Command
from ledger.core.decision import Progress
from ledger.core.grammar import pairs, split
from ledger.core.language import Message, _, joined
from ledger.core.names import fitting
from ledger.core.notation import as_line, parse, read_command
from ledger.core.refusal import Refusal
from ledger.core.spelling import Reader, Words
from ledger.core.words import fold
from ledger.files.incoming import Batch, Incoming, check_size
from ledger.game import commands
from ledger.game.as_commands import as_entered
from ledger.game.commands import GAME_VERBS
from ledger.game.context import Context
from ledger.game.draft import Draft
from ledger.game.events import (
    Amend,
    GameEvent,
    Insert,
    Numbered,
    Result,
    Revise,
    Ron,
    Seal,
    Start,
    Summary,
    Time,
    Tsumo,
)
from ledger.game.starts import start_of
from ledger.scoring.presets import as_played
from ledger.scoring.rules import Rules
from ledger.scoring.settings import format_settings

Value = TypeVar("Value")

_ENTRY = re.compile(rf"(?:^|\r)[^\S\r\n]*({'|'.join(GAME_VERBS)})(\s|$)", re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_MOST_NOTES = 10
_MOST_SHARED = 300_000  # values, so that the table of them stays small


class _Interner:
    """A table with one copy of each value that recurs. Most of a large sheet's million entries repeat another."""

    def __init__(self) -> None:
        self._values: dict[Any, Any] = {}

    def start(self, start: Start) -> Start:
        final = start.final and replace(start.final, figures=self._intern_each(start.final.figures))
        return replace(start, rules=self._intern(start.rules), players=self._intern_each(start.players), final=final)

    def share(self, events: list[GameEvent]) -> None:
        if len(self._values) > _MOST_SHARED:
            self._values.clear()
        for index, event in enumerate(events):
            if isinstance(event, Seal):
                events[index] = replace(event, result=self._result(event.result))
            elif not isinstance(event, Start | Summary):
                events[index] = self._intern(event)

    def _result(self, result: Result) -> Result:
        return replace(
            result,
            points=self._intern_each(result.points),
            scores=self._intern_each(result.scores),
            places=self._intern(result.places),
            uma=self._intern(result.uma),
            oka=self._intern(result.oka),
            penalty=self._intern(result.penalty),
        )

    def _intern_each(self, values: tuple[Value, ...]) -> tuple[Value, ...]:
        return tuple(map(self._intern, values))

    def _intern(self, value: Value) -> Value:
        interned: Value = self._values.setdefault(value, value)
        return interned


def looks_like_sheet(text: str) -> bool:
    return bool(_ENTRY.search(text))


def read_sheet(text: str, file: str, context: Context, progress: Progress) -> Batch:
    games: list[Incoming] = []
    notes: list[Message] = []
    draft = None
    shared = _Interner()
    check_size(sum(line[1].lstrip().lower().startswith(("new", "result")) for line in _LINE.finditer(text)))
    for number, line in enumerate(_LINE.finditer(text), 1):
        command = None
        try:
            if not (words := split(line[1])):
                continue
            command = read_entry(parse(words, GAME_VERBS), draft, context)
            if isinstance(command, commands.New | commands.Result):
                if command.remember:
                    raise Refusal(_("A scoresheet cannot set the club's rules."), _("Leave out --remember."))
                if draft:
                    shared.share(draft.fresh)
                draft = Draft.started(shared.start(start_of(command, context)))
                games.append(_incoming(f"{file}:{number}", command, draft))
                progress(line.end(), len(text))
            elif draft and isinstance(command, commands.InGame):
                command = _in_full(command) if games[-1].identified else command
                draft.enter(command, context)
                if _kept_something(command, draft):
                    notes.append(_("Line {line} keeps what its hand had and it does not mention.", line=number))
            else:
                raise Refusal(_("No game has been started yet."), _("Put a `new` line above this one."))
        except Refusal as refusal:
            raise _with_sheet_advice(refusal, command).at(f"{file}:{number}") from None
    return Batch(_("a scoresheet"), games, notes[:_MOST_NOTES])


def read_entry(words: Words, draft: Draft | None, context: Context) -> Command:
    """Read a line's command, taking its names for those of its own game."""

    players = draft.game.players if draft else ()

    def is_name(text: str) -> bool:
        names: Sequence[str] = players
        if words.verb == "new":
            names = words.args
        elif words.verb == "result":
            names = [name for name, _figure in pairs(words.args)]
        return fold(text) in map(fold, names)

    def may_be_name(text: str) -> bool:
        return bool(fitting(text, players) or context.roster.fitting(text))

    return read_command(words, Reader(context.today, is_name, may_be_name))


def sheet_lines(events: Sequence[Numbered]) -> Iterator[str]:
    """Yield a game's lines as it was entered, corrections and all."""
    for number, event in enumerate(events, 1):
        command = as_entered(events, number)
        if isinstance(event, Start):
            command = replace(command, id=event.id)
        if isinstance(event, Start | Revise) and event.rules and (lacking := _relied_on(event.rules, events)):
            command = replace(command, settings=(*getattr(command, "settings", ()), *lacking))
        yield as_line(command)


def _unmentioned(command: commands.Amend) -> list[str]:
    return [field for field in commands.KEPT_BY_AMENDING if getattr(command.entry, field, "") is None]


def _in_full(command: commands.InGame) -> commands.InGame:
    """Make an amendment keep nothing that it leaves out, since an export writes all that an amended hand has."""
    if not isinstance(command, commands.Amend):
        return command
    defaults = {field: commands.KEPT_BY_AMENDING[field] for field in _unmentioned(command)}
    return replace(command, entry=replace(command.entry, **defaults))


def _kept_something(command: commands.InGame, draft: Draft) -> bool:
    if not isinstance(command, commands.Amend):
        return False
    event = next(event for event in reversed(draft.numbered) if isinstance(event, Amend))
    return any(getattr(event.outcome, field) for field in _unmentioned(command))


def _relied_on(rules: Rules, events: Sequence[Numbered]) -> list[str]:
    """Return as settings the rules that an older game lacks and may rest on. Its preset may have others."""
    if not rules.lacking:
        return []
    entries = [
        event.outcome if isinstance(event, Amend) else event.entry if isinstance(event, Insert) else event
        for event in events
    ]
    matters = {
        "pao_kans": any(isinstance(entry, Ron | Tsumo) and entry.pao for entry in entries),
        "chombo_counts": any(isinstance(entry, Time) for entry in entries),
        "none_afloat": rules.uma == "floating",
    }
    played = format_settings(as_played(rules))
    return [f"{key}={played[key]}" for key in rules.lacking if matters.get(key)]


def _with_sheet_advice(refusal: Refusal, command: Command | None) -> Refusal:
    """Turn a refusal's fixes into changes to the sheet's lines, since the game is not in the ledger."""
    advice = [refusal.advice] if refusal.advice else []
    if command:
        for fix in refusal.answering(command).fixes:
            if type(fix.command) is type(command):
                advice.append(_("{label}: {line}", label=fix.label, line=as_line(fix.command)))
            elif isinstance(fix.command, commands.Revise) and fix.command.settings:
                options = " ".join(f"--set {setting}" for setting in fix.command.settings)
                advice.append(_("{label}: add {options} to the game's first line.", label=fix.label, options=options))
    return Refusal(refusal.cause, joined("\n", advice) if advice else _("Correct the line, and import the file again."))


def _incoming(place: str, command: commands.New | commands.Result, draft: Draft) -> Incoming:
    """Return the game to import. It shares the draft's list of events, and so grows with it."""
    start = draft.game.start
    rules = start.rules if command.rules is not None else command.settings or None
    facts = (start.players, start.final, start.label, command.date, rules)
    identified = command.id is not None
    unsaid = tuple(field for field in ("friendly", "tournament") if not identified and getattr(command, field) is None)
    return Incoming(
        place,
        draft.fresh,
        facts,
        command.date is not None,
        identified,
        silent_on=unsaid if identified else (*unsaid, "rate", "chips"),
    )
