"""Names and other text as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from ledger.core.language import Message, _, one_of
from ledger.core.refusal import Refusal

LONGEST_NAME = 40
LONGEST_NOTE = 500

# Control characters, direction overrides and broken Unicode: whatever could steer a terminal or disguise a line.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

# Unicode's default ignorable code points. Those that shape the letters or emoji beside them are kept in a name.
_STRAY = (
    r"\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u200b\u200e\u200f\u2060-\u2065\u206a-\u206f\u3164\ufeff\uffa0"
    r"\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
)
_SHAPING = r"\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff"
_QUOTES = str.maketrans("‘’“”", "''\"\"")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Take away a word's letter case, character width, spacing, invisible marks and style of quotes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub(f"[{_STRAY}{_SHAPING}]", "", text)).translate(_QUOTES)
    return " ".join(text.casefold().split())


def quoted(text: str) -> str:
    """Quote someone's own words inside a message, cut short if they run on."""
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def note(text: str, longest: int = LONGEST_NOTE, field: str = "") -> str:
    """Check that the text is one printable line."""
    if len(text) > longest:
        advice = _("Keep it to {longest} characters.", longest=longest)
        raise Refusal(_("{text} is too long.", text=quoted(text)), advice, field=field)
    if UNPRINTABLE.search(text):
        cause = _("{text} holds a control character.", text=quoted(text))
        raise Refusal(cause, _("Type it as one plain line."), field=field)
    return text.strip()


def reason(text: str, field: str = "reason") -> str:
    """Check a note that cannot be left out."""
    if not text.strip():
        raise Refusal(_("No reason is given."), _("Say why. It is kept with the time and your name."), field=field)
    return note(text, field=field)


def name(text: str) -> str:
    """Check a player's name, and return it as it will be stored."""
    if not text.isascii():
        text = re.sub(f"[{_STRAY}]", "", text)
    tidy = note(" ".join(text.split()), LONGEST_NAME)
    if not fold(tidy) or tidy.startswith("--"):
        advice = _("A name is not empty and does not begin with two dashes.")
        raise Refusal(_("{text} is not a name.", text=quoted(text)), advice)
    return tidy


def suggestion(word: str, choices: Iterable[str], otherwise: Message) -> Message:
    """Suggest what a misspelt command, key or yaku was meant to be."""
    spellings = {fold(choice): choice for choice in choices}
    likely = [spellings[match] for match in get_close_matches(fold(word[:60]), spellings)]
    if not likely:
        return otherwise
    return _("Did you mean {likely}?", likely=one_of(likely))
