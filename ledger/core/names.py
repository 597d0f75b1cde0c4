"""Which names a typed word can stand for, and which a new name may be a slip for."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ledger.core.words import fold

_TWO_TYPOS_FROM = 8  # letters
_CHANGES_FROM = 4  # letters; in a shorter name, another initial or syllable makes another name


def fitting(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that begin this way or have this word in them, or else those with a word that begins so.

    A whole name may also be typed without its spaces.
    """
    start = fold(typed)
    if not start:
        return []
    folded = {name: fold(name) for name in names}
    sure = [name for name, key in folded.items() if key.startswith(start) or f" {start} " in f"{key} "]
    return sure or [name for name, key in folded.items() if f" {start}" in key or key.replace(" ", "") == start]


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that a search finds: those that begin so, and then those with a word that does.

    Accents do not matter. Scripts that are written without spaces are searched anywhere in a name.
    """
    start, bare = _bare(typed), {name: _bare(name).replace("-", " ") for name in names}
    start = start.replace("-", " ")
    inner = f" {start}" if start.isascii() else start
    found = [name for name, key in bare.items() if key.startswith(start) or inner in key]
    return sorted(found, key=lambda name: (not bare[name].startswith(start), bare[name]))


def lookalikes(name: str, others: Iterable[str]) -> list[str]:
    """Return the names that are a typo away from this one, or a longer or shorter form of it, nearest first."""
    own = _bare(name)
    distances = {second: _distance(own, _bare(second)) for second in others}
    close = {second: distance for second, distance in distances.items() if distance is not None}
    return sorted(close, key=lambda second: (close[second], _bare(second)[:1] != own[:1], fold(second)))


def _distance(first: str, second: str) -> int | None:
    """Count the typos between two names. One that holds the other is a little further, and one unlike it None."""
    short, long = sorted((first, second), key=len)
    allowed = 2 if len(short) >= _TWO_TYPOS_FROM else 1
    may_change = len(short) >= _CHANGES_FROM or (short.isascii() and first[:1] == second[:1])
    for typos in range(allowed + 1):
        if len(long) > typos + 1 and _within(first, second, typos, may_change):
            return typos
    if len(short) > 1 and (long.startswith(short) or set(short.split()) <= set(long.split())):
        return 2
    return None


def _within(first: str, second: str, typos: int, may_change: bool) -> bool:
    """Say whether so many letters added, dropped, changed or swapped turn one name into the other."""
    if first == second:
        return True
    if not typos or abs(len(first) - len(second)) > typos:
        return False
    while first[:1] == second[:1]:
        first, second = first[1:], second[1:]
    rests = [(first[1:], second), (first, second[1:]), *([(first[1:], second[1:])] if may_change else [])]
    if first[:2] == second[1::-1]:
        rests.append((first[2:], second[2:]))
    return any(_within(*rest, typos - 1, may_change) for rest in rests)


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    """Fold a name, and take its accents off."""
    if name.isascii():
        return fold(name)
    letters = (letter for letter in unicodedata.normalize("NFD", fold(name)) if not unicodedata.combining(letter))
    return unicodedata.normalize("NFC", "".join(letters))  # so that a Korean syllable is one letter again
