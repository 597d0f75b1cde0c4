"""A line is split into words as a shell would, and words are joined into a line."""

import re
from collections.abc import Iterable

from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.core.words import quoted

_BARE = re.compile(r"[\w@%+=:,./・∀-]+")
LONGEST_LINE = 10_000
WIDE_SPACE = "\u3000"  # a Japanese keyboard types it, and a shell does not take it for a space

# A shell's quoting, a word processor's and a Japanese keyboard's.
# Unlike in `shlex`, a # inside a word does not begin a comment.
_QUOTING = re.compile(r""""((?:\\.|[^"\\])*+)"|'([^']*+)'|[“”]([^”]*+)”|\\(.)""")
_WORD = re.compile(rf"""((?:{_QUOTING.pattern}|[^\s"'“\\])++)|\S""")


def split(line: str) -> list[str]:
    """Split a line into words, with shell quoting and without its comment."""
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
    """Join words so that a shell, the prompt and a scoresheet all split them back."""
    return " ".join(map(_quoted_word, words))


def pairs(args: Iterable[str]) -> list[tuple[str, str]]:
    """Split each PLAYER=FIGURE into its two sides."""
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
