"""A command's form, derived from its declaration."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.book.queries import Ledger
from ledger.core.command import Command
from ledger.core.language import Wording, _
from ledger.core.parameters import Parameter, blank_values, signature
from ledger.core.spelling import OWN_WORDS, write_amount
from ledger.scoring.presets import preset, preset_names, title
from ledger.scoring.rules import Rules
from ledger.screens.buttons import command_button
from ledger.screens.parts import Action, Field, Option

_RECENT = 20  # games whose players are offered first
_MOST_OFFERED = 12


def form(
    kind: type[Command],
    *asked: str | Field,
    title: Wording = "",
    note: Wording = "",
    primary: bool = False,
    now: Mapping[str, Any] | None = None,
    choices: Mapping[str, Sequence[Option]] | None = None,
    names: Sequence[Option] = (),
    **given: Any,
) -> Action:
    """Make a button that asks for the fields `asked`, or else for each one that has a label and is not `given`.

    `now` has the values that a field starts with, and that stay unless they are changed. A field is picked from its
    `choices`, if it has any. `names` are suggested for a name, and are the rows of a figure for each player.
    """
    parameters = {parameter.field: parameter for parameter in signature(kind).parameters}
    labelled = [
        name for name, parameter in parameters.items() if parameter.label and parameter.spelling is not OWN_WORDS
    ]
    fields: list[Field] = []
    for wanted in asked or [name for name in labelled if name not in given]:
        if isinstance(wanted, Field):
            fields.append(wanted)
        else:
            fields += _fields(parameters[wanted], now or {}, (choices or {}).get(wanted), names)
    return command_button(kind(**blank_values(kind) | given), title=title, fields=fields, note=note, primary=primary)


def named(names: Sequence[str]) -> list[Option]:
    return [Option(name, name) for name in names]


def recent_players(ledger: Ledger) -> list[Option]:
    """Return the few members to offer before anything is typed: those who played lately, or in a small club, all."""
    recent = ledger.summaries(above=max(ledger.last_game() - _RECENT, 0), newest_first=True)
    lately = [ledger.roster.name(player) for _number, summary in recent for player in summary.players]
    left = ledger.left()
    return named([name for name in dict.fromkeys(lately + ledger.roster.members) if name not in left][:_MOST_OFFERED])


def found_members(ledger: Ledger, typed: str) -> list[Option]:
    """Return the members to offer for what has been typed, with none who has left."""
    left = ledger.left()
    return named([name for name in ledger.roster.search(typed) if name not in left][:_MOST_OFFERED])


def presets(seats: int | None = None, clubs: Rules | None = None) -> list[Option]:
    """Return the presets for so many seats, after the `clubs` own rules if those can be chosen."""
    own = [Option(None, _("The club's ({rules})", rules=title(clubs)))] if clubs else []
    return own + named([name for name in preset_names() if seats in (None, preset(name).seats)])


def _fields(
    parameter: Parameter, now: Mapping[str, Any], choices: Sequence[Option] | None, names: Sequence[Option]
) -> list[Field]:
    spelling, value = parameter.spelling, now.get(parameter.field)
    field = Field(parameter.field, parameter.label or "", spelling.input, optional=not parameter.required)
    field = replace(field, stays=parameter.field in now, joins="item" if spelling.many else "set")
    if spelling.paired:
        figures = dict(value or ())
        return [
            replace(
                field,
                label=name,
                value=_as_typed(figures.get(name), field),
                signed=field.kind == "whole",
                joins="pair" if parameter.field != "chips" else "count",
                of=name,
            )
            for name in dict.fromkeys([*(option.value for option in names), *figures])
        ]
    if choices is not None:
        return [replace(field, kind="choice", value="" if value is None else value, options=choices)]
    return [replace(field, value=_as_typed(value, field), options=names if field.kind == "name" else ())]


def _as_typed(value: Any, field: Field) -> str | bool:
    if field.kind == "check":
        return bool(value)
    if field.kind == "amount":
        return write_amount(value) if value else ""
    return "" if value is None else str(value)
