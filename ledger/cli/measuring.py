"""Text as it takes up room in a terminal, where a kanji is two columns wide."""

import textwrap

from ledger.core.words import UNPRINTABLE


def safe(text: str) -> str:
    """Escape whatever could steer the terminal."""
    return text if text.isprintable() else UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # here for start-up time

    return wcswidth(text)


def wrap(text: str, room: int) -> list[str]:
    if width(text) <= room:
        return [text]
    if text.isascii():
        return textwrap.wrap(text, room, break_on_hyphens=False)
    import wcwidth  # here for start-up time

    return wcwidth.wrap(text, room, break_on_hyphens=False)


def pad(text: str, room: int, align: str = "<") -> str:
    spaces = " " * (room - width(text))
    return text + spaces if align == "<" else spaces + text
