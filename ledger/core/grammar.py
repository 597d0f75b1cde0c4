"""A line is split into words, and the words are sorted into a verb, its arguments and its options."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from ledger.core.figures import whole
from ledger.core.language import Message, _, all_of
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted, suggestion
from ledger.notation.verbs import GAME_VERBS, VERBS, Option

_BARE = re.compile(r"[\w@%+=:,./・∀-]+")
LONGEST_LINE = 10_000
WIDE_SPACE = "\u3000"  # a Japanese keyboard types it, and a shell does not take it for a space

# A shell's quoting, a word processor's and a Japanese keyboard's.
# Unlike in `shlex`, a # inside a word does not begin a comment.
_QUOTING = re.compile(r""""((?:\\.|[^"\\])*+)"|'([^']*+)'|[“”]([^”]*+)”|\\(.)""")
_WORD = re.compile(rf"""((?:{_QUOTING.pattern}|[^\s"'“\\])++)|\S""")
_OPTIONS = {name: {option.name: option for option in verb.options} for name, verb in VERBS.items()}


class Words(Struct, frozen=True):
    """A command's words, sorted but not yet understood. A flag that was given has one empty value."""

    verb: str
    args: Sequence[str]
    options: Mapping[str, Sequence[str]]

    def __post_init__(self) -> None:
        verb = VERBS[self.verb]
        if len(self.args) < verb.least:
            raise self.misspelt(_("That is too few words for `{verb}`.", verb=self.verb))
        if len(self.args) > verb.most:
            raise self.misspelt(_("That is too many words for `{verb}`.", verb=self.verb))
        for name, values in self.options.items():
            if len(values) > 1 and not _OPTIONS[self.verb][name].many:
                raise self.misspelt(_("--{option} is given twice.", option=name))

    def __contains__(self, option: str) -> bool:
        return option in self.options

    def misspelt(self, cause: Message) -> Refusal:
        verb = VERBS[self.verb]
        usage = f"{self.verb} {verb.usage}".strip()
        if any(WIDE_SPACE in arg for arg in self.args):
            advice = _("Type an ordinary space for each full-width one, and put a name that has a space in quotes.")
            return Refusal(cause, advice)
        return Refusal(cause, _("Write `{usage}`, as in: {example}", usage=usage, example=verb.example))

    def one(self, option: str) -> str:
        return self.options.get(option, ("",))[0]

    def optional(self, option: str) -> str | None:
        return self.one(option) if option in self else None

    def every(self, option: str) -> tuple[str, ...]:
        return tuple(self.options.get(option, ()))

    def number(self, option: str, what: Message) -> int | None:
        return whole(self.one(option), what) if option in self else None

    def switch(self, on: str, off: str) -> bool | None:
        """Which of two opposite flags is given, if either."""
        if on in self and off in self:
            raise self.misspelt(_("Give --{on} or --{off}, not both.", on=on, off=off))
        if on in self or off in self:
            return on in self
        return None

    def needed(self, option: str) -> str:
        if not self.one(option).strip():
            raise self.misspelt(_("`{verb}` needs --{option}.", verb=self.verb, option=option))
        return self.one(option)


def split(line: str) -> list[str]:
    """A line's words, with shell quoting and without its comment."""
    if len(line) > LONGEST_LINE:
        raise Refusal(_("The line is too long."), _("Keep an entry to {longest} characters.", longest=LONGEST_LINE))
    if not re.search(r"""["'\\#“”]""", line):
        return line.split()
    words = []
    for match in _WORD.finditer(line):
        if match[0].startswith("#"):
            break
        if not match[1]:
            advice = _("""Put a name like O'Neil in double quotes: "O'Neil".""")
            raise Refusal(_("A quotation mark is never closed."), advice)
        words.append(_QUOTING.sub(_unquoted, match[1]))
    return words


def line(words: Iterable[str]) -> str:
    """Words joined so that a shell, the prompt and a scoresheet all split them back."""
    return " ".join(map(_quoted_word, words))


def parse(words: Sequence[str]) -> Words:
    """An entry of a game, as a scoresheet has it."""
    typed = words[0] if words else ""
    verb = fold(typed)
    if verb not in GAME_VERBS:
        entries = _("A line is an entry such as new, riichi, ron, tsumo or draw, or a comment after #.")
        raise Refusal(_("{word} is not an entry.", word=quoted(typed)), suggestion(verb, GAME_VERBS, entries))
    args: list[str] = []
    options: dict[str, list[str]] = {}
    rest = iter(words[1:])
    for word in rest:
        if word == "--":
            args += rest
        elif word.startswith("--"):
            name, equals, attached = word[2:].partition("=")
            option = _option(verb, fold(name))
            if equals and not option.takes:
                raise Refusal(_("--{option} takes no value.", option=option.name), _("Give it alone, or leave it out."))
            value = next(rest, None) if option.takes and not equals else attached
            if value is None:
                advice = _("Write --{option} {takes}.", option=option.name, takes=option.takes)
                raise Refusal(_("--{option} needs a value.", option=option.name), advice)
            options.setdefault(option.name, []).append(value)
        else:
            args.append(word)
    return Words(verb, args, options)


def pairs(args: Iterable[str]) -> list[tuple[str, str]]:
    """Each PLAYER=FIGURE, as its two sides."""
    found = []
    for arg in args:
        player, equals, figure = arg.replace("＝", "=").rpartition("=")
        if not equals:
            advice = _("Join each name to its figure, as in Aki=25000.")
            raise Refusal(_("{word} is not PLAYER=SCORE.", word=quoted(arg)), advice)
        found.append((player, figure))
    return found


def _unquoted(match: re.Match[str]) -> str:
    if match[1]:
        return re.sub(r"""\\(["\\$`])""", r"\1", match[1])
    return match[2] or match[3] or match[4] or ""


def _quoted_word(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    if re.search(r'["$`\\!“”]', word):
        return "'" + word.replace("'", "'\"'\"'") + "'"
    return f'"{word}"'


def _option(verb: str, name: str) -> Option:
    if name not in _OPTIONS[verb]:
        known = [f"--{option}" for option in _OPTIONS[verb]]
        takes = _("It takes {options}.", options=all_of(known)) if known else _("It takes none.")
        cause = _("`{verb}` has no option {option}.", verb=verb, option=quoted(f"--{name}"))
        raise Refusal(cause, suggestion(f"--{name}", known, takes))
    return _OPTIONS[verb][name]
