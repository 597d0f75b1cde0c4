"""Which names a typed word can stand for, and which a new name may be a slip for."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ledger.core.words import fold

_TWO_TYPOS_FROM = 8  # letters


def fitting(typed: str, names: Iterable[str]) -> list[str]:
    """The names that begin this way or have this word in them, or failing that, that have a word which begins so.

    A whole name may also be typed without its spaces.
    """
    start = fold(typed)
    if not start:
        return []
    folded = {name: fold(name) for name in names}
    sure = [name for name, key in folded.items() if key.startswith(start) or f" {start} " in f"{key} "]
    return sure or [name for name, key in folded.items() if f" {start}" in key or key.replace(" ", "") == start]


def lookalikes(name: str, others: Iterable[str]) -> list[str]:
    """Those that are a slip of the finger away from this name, or a longer or shorter form of it. Nearest first."""
    own = _bare(name)
    distances = {other: _distance(own, _bare(other)) for other in others}
    close = {other: distance for other, distance in distances.items() if distance is not None}
    return sorted(close, key=lambda other: (close[other], _bare(other)[:1] != own[:1], fold(other)))


def _distance(one: str, other: str) -> int | None:
    """In typos. A name that holds the other counts as one more than a typo, and one that is unlike has no distance."""
    short, long = sorted((one, other), key=len)
    allowed = 2 if len(short) >= _TWO_TYPOS_FROM else 1
    for typos in range(allowed + 1):
        if len(long) > typos + 1 and _within(one, other, typos):
            return typos
    if len(short) > 1 and (long.startswith(short) or set(short.split()) <= set(long.split())):
        return 2
    return None


def _within(one: str, other: str, typos: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped turn one into the other."""
    if one == other:
        return True
    if not typos or abs(len(one) - len(other)) > typos:
        return False
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(*rest, typos - 1) for rest in rests)


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    """Folded, and without accents."""
    if name.isascii():
        return fold(name)
    return "".join(letter for letter in unicodedata.normalize("NFD", fold(name)) if not unicodedata.combining(letter))
