"""Names and other text as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ledger.refusal import Refusal

LONGEST_NAME = 40
LONGEST_NOTE = 500

# Control characters, direction overrides and broken Unicode: whatever could steer a terminal or disguise a line.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_PLAIN = str.maketrans("‘’“”", "''\"\"", "\u200b\ufeff")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is left of a word when letter case, character width, spacing and the style of quotes are set aside."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN).split())


def quoted(text: str) -> str:
    """Someone's own words inside a message, cut short if they run on."""
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def note(text: str, what: str = "note", longest: int = LONGEST_NOTE) -> str:
    """One printable line of text."""
    if len(text) > longest:
        raise Refusal(f"The {what} {quoted(text)} is too long.", f"Keep it to {longest} characters.")
    if UNPRINTABLE.search(text):
        raise Refusal(f"The {what} {quoted(text)} holds a control character.", "Type it as one plain line.")
    return text.strip()


def name(text: str) -> str:
    """A player's name, as it will be stored."""
    tidy = note(" ".join(text.split()), "name", LONGEST_NAME)
    if not fold(tidy) or tidy.startswith("--"):
        raise Refusal(f"{quoted(text)} is not a name.", "A name is not empty and does not begin with two dashes.")
    return tidy


def player(word: str, players: Sequence[str]) -> str:
    """The one player at the table who has this name, or a name that begins this way."""
    if word in players:
        return word
    typed = fold(word)
    fits = [one for one in players if fold(one) == typed] or [one for one in players if fold(one).startswith(typed)]
    if not typed or not fits:
        raise Refusal(f"{quoted(word)} is not at the table.", f"The players are {listing(players)}.")
    if len(fits) > 1:
        raise Refusal(f"{quoted(word)} could be {listing(fits, 'or')}.", "Type more of the name.")
    return fits[0]


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """`Aki, Ben and Cho`."""
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(count: int, thing: str, things: str = "") -> str:
    """`1 stick`, `2 sticks`."""
    return f"{count} {thing if count == 1 else things or thing + 's'}"


def ordinal(place: int) -> str:
    """A place at the table."""
    return ("1st", "2nd", "3rd", "4th")[place - 1]


def near(word: str, choices: Iterable[str], closeness: int = 60) -> list[str]:
    """Up to three of the choices that look like this word, nearest first. Closeness is a percentage."""
    from difflib import get_close_matches

    spellings = {fold(choice): choice for choice in choices}
    return [spellings[match] for match in get_close_matches(fold(word[:60]), spellings, cutoff=closeness / 100)]


def suggestion(word: str, choices: Iterable[str], otherwise: str) -> str:
    """The way out of a misspelling."""
    likely = near(word, choices)
    return f"Did you mean {listing(likely, 'or')}?" if likely else otherwise
