"""The parameters of a command, worked out from its declaration."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from ledger.core.command import DECLARED, Argument, Command, Option
from ledger.core.language import Message
from ledger.core.spelling import FLAG, Spelling, spelling_of


class Parameter(Struct, frozen=True):
    """A field that can be typed. It has an `option`, which is that option's name, or else is given by position."""

    field: str
    declared: Argument | Option
    spelling: Spelling
    default: Any
    option: str = ""

    @property
    def required(self) -> bool:
        if isinstance(self.declared, Option):
            return self.declared.required or self.default is NODEFAULT
        return self.default is NODEFAULT

    @property
    def label(self) -> Message | None:
        return self.declared.label

    @property
    def metavar(self) -> str:
        return self.declared.metavar or self.spelling.metavar

    @property
    def is_flag(self) -> bool:
        return self.spelling is FLAG

    @property
    def usage(self) -> str:
        if self.option:
            return f"--{self.option} {self.metavar}"
        repeats = "..." if self.spelling.many and " " not in self.metavar else ""
        return (self.metavar if self.required else f"[{self.metavar}]") + repeats


class Signature(Struct, frozen=True):
    """A command's parameters. `options` are by name, and have a flag's `--no-` form too."""

    parameters: list[Parameter]
    arguments: list[Parameter]
    options: dict[str, Parameter]
    required_options: list[Parameter]


@cache
def signature(kind: type[Command]) -> Signature:
    parameters, options = list(_parameters(kind)), {}
    for parameter in parameters:
        if isinstance(parameter.declared, Option):
            options[parameter.option] = parameter
            if parameter.declared.opposite:
                options[f"no-{parameter.option}"] = parameter
    arguments = [parameter for parameter in parameters if not parameter.option]
    return Signature(parameters, arguments, options, [option for option in options.values() if option.required])


@cache
def options_of(verb: str) -> dict[str, Parameter]:
    """Return the options of all the commands that share a verb."""
    options: dict[str, Parameter] = {}
    for kind in DECLARED[verb]:
        options = options | signature(kind).options | options
    return options


def usage_of(verb: str) -> str:
    """Return what follows the verb in a line of usage."""
    kind = DECLARED[verb][0]
    needed = [*signature(kind).arguments, *signature(kind).required_options]
    return kind.verb.usage or " ".join(parameter.usage for parameter in needed)


def blank_values(kind: type[Command]) -> dict[str, Any]:
    """Return an empty value for each field that has no default, for a form to fill in."""
    blanks: dict[str, Any] = {}
    for parameter in signature(kind).parameters:
        if parameter.default is NODEFAULT:
            is_figure = parameter.spelling.input in ("whole", "amount")
            blanks[parameter.field] = () if parameter.spelling.many else 0 if is_figure else ""
    return blanks


def _parameters(kind: type[Command]) -> Iterator[Parameter]:
    for field in fields(kind):
        notes = getattr(field.type, "__metadata__", ())
        for declared in [note for note in notes if isinstance(note, Argument | Option)][-1:]:
            option = (declared.name or field.name.replace("_", "-")) if isinstance(declared, Option) else ""
            yield Parameter(field.name, declared, spelling_of(field.type), field.default, option)
