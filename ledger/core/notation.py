"""Words become a command, and a command becomes words, by its declaration alone."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ledger.core.command import DECLARED, Argument, Command, GameCommand, Option, Show, ShowGame
from ledger.core.grammar import WIDE_SPACE, line
from ledger.core.language import Message, _, all_of
from ledger.core.parameters import Parameter, options_of, signature, usage_of
from ledger.core.refusal import Refusal
from ledger.core.spelling import Misspelt, Reader, Typed, Words
from ledger.core.words import fold, quoted, suggestion


def parse(words: Sequence[str], verbs: Collection[str]) -> Words:
    """Sort a scoresheet's words into one of these verbs, its arguments and its options."""
    typed = words[0] if words else ""
    verb = fold(typed)
    if verb not in verbs:
        entries = _("A line is an entry such as new, riichi, ron, tsumo or draw, or a comment after #.")
        raise Refusal(_("{word} is not an entry.", word=quoted(typed)), suggestion(verb, verbs, entries))
    args: list[str] = []
    options: dict[str, list[str]] = {}
    rest = iter(words[1:])
    for word in rest:
        if word == "--":
            args += rest
        elif word.startswith("--"):
            name, value = _parse_option(verb, word, rest)
            options.setdefault(name, []).append(value)
        else:
            args.append(word)
    return Words(verb, args, options)


def read_command(words: Words, reader: Reader) -> Command:
    kind, *others = DECLARED[words.verb]
    if others:
        folded = [fold(arg) for arg in words.args]
        kind = next((other for other in others if other.is_meant_by(folded)), kind)
    try:
        arguments = _share_out(kind, words)
        values = _read_options(kind, words, reader)
        for parameter, texts in arguments:
            values[parameter.field] = parameter.spelling.read(Typed(texts, parameter.metavar, words, reader))
        return kind(**values)
    except Misspelt as refusal:
        raise misspelt(words, refusal.cause) from None


def misspelt(words: Words, cause: Message) -> Refusal:
    """Make a refusal that says how the command is written."""
    if any(WIDE_SPACE in arg for arg in words.args):
        advice = _("Type an ordinary space for each full-width one, and put a name that has a space in quotes.")
        return Refusal(cause, advice)
    usage, example = f"{words.verb} {usage_of(words.verb)}".strip(), DECLARED[words.verb][0].verb.example
    return Refusal(cause, _("Write `{usage}`, as in: {example}", usage=usage, example=example))


def as_line(command: Command) -> str:
    """Spell a command as a line of a scoresheet or of the history."""
    verb, args, options = _spell(command)
    return line([*verb, *args, *options])


def as_shell_words(command: Command) -> list[str]:
    """Spell a command for the shell, where a name such as -Q- is an option unless it stands after `--`."""
    verb, args, options = _spell(command)
    if any(arg.startswith("-") for arg in args):
        return [*verb, *options, "--", *args]
    return [*verb, *args, *options]


def _parse_option(verb: str, word: str, rest: Iterator[str]) -> tuple[str, str]:
    typed, equals, attached = word[2:].partition("=")
    name = fold(typed)
    if not (parameter := options_of(verb).get(name)):
        known = [f"--{option}" for option in options_of(verb)]
        takes = _("It takes {options}.", options=all_of(known)) if known else _("It takes none.")
        raise Refusal(_no_such_option(verb, name), suggestion(f"--{name}", known, takes))
    if equals and parameter.is_flag:
        raise Refusal(_("--{option} takes no value.", option=name), _("Give it alone, or leave it out."))
    value = attached if equals or parameter.is_flag else next(rest, None)
    if value is None:
        advice = _("Write --{option} {takes}.", option=name, takes=parameter.metavar)
        raise Refusal(_("--{option} needs a value.", option=name), advice)
    return name, value


def _no_such_option(verb: str, name: str) -> Message:
    return _("`{verb}` has no option {option}.", verb=verb, option=quoted(f"--{name}"))


def _share_out(kind: type[Command], words: Words) -> list[tuple[Parameter, Sequence[str]]]:
    """Return each argument that is given, with its words."""
    left, shares = words.args[1:] if kind.keyword else words.args, []
    arguments = signature(kind).arguments
    for index, parameter in enumerate(arguments):
        argument = parameter.declared
        assert isinstance(argument, Argument)
        spare = max(len(left) - sum(later.required for later in arguments[index + 1 :]), 0)
        least, most = (argument.least, min(argument.most, spare)) if parameter.spelling.many else (1, 1)
        texts = left[:most]
        if not parameter.required and (not texts or (argument.fits and not argument.fits(texts[0]))):
            continue
        if len(texts) < least:
            raise Misspelt(_("That is too few words for `{verb}`.", verb=words.verb))
        shares.append((parameter, texts))
        left = left[most:]
    if left:
        raise Misspelt(_("That is too many words for `{verb}`.", verb=words.verb))
    return shares


def _read_options(kind: type[Command], words: Words, reader: Reader) -> dict[str, Any]:
    values = {}
    for parameter in signature(kind).required_options:
        if not "".join(words.options.get(parameter.option, ())).strip():
            raise Misspelt(_("`{verb}` needs --{option}.", verb=words.verb, option=parameter.option))
    for name, texts in words.options.items():
        if name not in signature(kind).options:
            raise Misspelt(_no_such_option(" ".join([words.verb, *words.args[:1]]), name))
        parameter = signature(kind).options[name]
        if len(texts) > 1 and not parameter.spelling.many:
            raise Misspelt(_("--{option} is given twice.", option=name))
        if parameter.field in values:
            raise Misspelt(_("Give --{on} or --{off}, not both.", on=parameter.option, off=f"no-{parameter.option}"))
        is_opposite = name != parameter.option
        values[parameter.field] = not is_opposite and parameter.spelling.read(Typed(texts, f"--{name}", words, reader))
    return values


def _spell(command: Command) -> tuple[list[str], list[str], list[str]]:
    """Return the words of the verb, of the arguments and of the options."""
    verb = command.view if isinstance(command, Show | ShowGame) else f"{command.verb.name} {command.keyword}"
    args: list[str] = []
    options: list[str] = []
    for parameter in signature(type(command)).parameters:
        value = command.value_to_spell(parameter.field)
        if parameter.is_flag:
            options += _spell_flag(parameter, value)
        elif value is None or (value == parameter.default and not parameter.required):
            continue
        elif parameter.option:
            for text in list(parameter.spelling.write(value)) or ["none"]:
                options += [f"--{parameter.option}", text]
        else:
            args += parameter.spelling.write(value)
    if isinstance(command, GameCommand) and command.game:
        options += ["--game", str(command.game)]
    return verb.split(), args, options


def _spell_flag(parameter: Parameter, value: object) -> list[str]:
    if value:
        return [f"--{parameter.option}"]
    has_opposite = isinstance(parameter.declared, Option) and parameter.declared.opposite
    return [f"--no-{parameter.option}"] if value is False and has_opposite else []
