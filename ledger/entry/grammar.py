"""A line is split into words, and the words into an order."""

import re
from collections.abc import Sequence

from msgspec import Struct

from ledger.entry.verbs import VERBS, Option
from ledger.refusal import Refusal
from ledger.words import fold, listing, note, quoted, suggestion

LONGEST_LINE = 10_000

# A shell's quoting, and a word processor's. Unlike in `shlex`, a # inside a word does not begin a comment.
_QUOTING = re.compile(r""""((?:\\.|[^"\\])*+)"|'([^']*+)'|“([^”]*+)”|\\(.)""")
_WORD = re.compile(rf"""((?:[^\s"'“\\]|{_QUOTING.pattern})++)|\S""")


_OPTIONS = {name: {option.name: option for option in verb.options} for name, verb in VERBS.items()}


class Order(Struct, frozen=True):
    """An entry, split into its words. A flag that was given has one empty value."""

    verb: str
    args: Sequence[str]
    options: dict[str, Sequence[str]]

    def __post_init__(self) -> None:
        verb = VERBS[self.verb]
        if not verb.least <= len(self.args) <= verb.most:
            raise self.misspelt(
                f"That is too {'few' if len(self.args) < verb.least else 'many'} words for `{self.verb}`."
            )
        for name, values in self.options.items():
            if len(values) > 1 and not _OPTIONS[self.verb][name].many:
                raise self.misspelt(f"--{name} is given twice.")

    def misspelt(self, cause: str) -> Refusal:
        verb = VERBS[self.verb]
        return Refusal(cause, f"Write `{f'{self.verb} {verb.usage}'.strip()}`, as in: {verb.example}")

    def one(self, name: str) -> str:
        return self.options.get(name, ("",))[0]

    def needed(self, name: str) -> str:
        if not self.one(name).strip():
            raise self.misspelt(f"`{self.verb}` needs --{name}.")
        return self.one(name)

    def text(self, name: str) -> str:
        return note(self.needed(name))


def split(line: str) -> list[str]:
    """A line's words, with shell quoting and without its comment."""
    if len(line) > LONGEST_LINE:
        raise Refusal("The line is too long.", f"Keep an entry to {LONGEST_LINE} characters.")
    if not re.search(r"""["'\\#“”]""", line):
        return line.split()
    words = []
    for match in _WORD.finditer(line):
        if match[0].startswith("#"):
            break
        if not match[1]:
            raise Refusal("A quotation mark is never closed.", """Put a name like O'Neil in double quotes: "O'Neil".""")
        words.append(_QUOTING.sub(_unquoted, match[1]))
    return words


def _unquoted(match: re.Match[str]) -> str:
    double = match[1] and re.sub(r"""\\(["\\$`])""", r"\1", match[1])
    return double or match[2] or match[3] or match[4] or ""


def parse(words: Sequence[str]) -> Order:
    verb = fold(words[0]) if words else ""
    if verb not in VERBS:
        entries = "A line is an entry such as new, riichi, ron, tsumo or draw, or a comment after #."
        raise Refusal(f"{quoted(words[0] if words else '')} is not an entry.", suggestion(verb, VERBS, entries))
    args: list[str] = []
    options: dict[str, Sequence[str]] = {}
    rest = iter(words[1:])
    for word in rest:
        if word == "--":
            args += rest
        elif word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            option = _option(verb, fold(name))
            if equals and not option.takes:
                raise Refusal(f"--{option.name} takes no value.", "Give it alone, or leave it out.")
            if option.takes and not equals and (value := next(rest, "\0")) == "\0":
                raise Refusal(f"--{option.name} needs a value.", f"Write --{option.name} {option.takes}.")
            options[option.name] = [*options.get(option.name, ()), value]
        else:
            args.append(word)
    return Order(verb, args, options)


def _option(verb: str, name: str) -> Option:
    if name not in _OPTIONS[verb]:
        known = [f"--{option}" for option in _OPTIONS[verb]]
        takes = f"It takes {listing(known) or 'none'}."
        raise Refusal(f"`{verb}` has no option {quoted('--' + name)}.", suggestion(f"--{name}", known, takes))
    return _OPTIONS[verb][name]
