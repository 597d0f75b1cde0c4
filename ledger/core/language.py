"""Wording. A message is a gettext template with its figures, and becomes text only when it is shown."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

from msgspec import Struct

ENGLISH = NullTranslations()
_language: ContextVar[NullTranslations] = ContextVar("language", default=ENGLISH)


class Message(Struct, frozen=True):
    """`str()` gives it in the reader's language. One with a `plural` has a figure called `count`."""

    template: str
    figures: tuple[tuple[str, object], ...] = ()
    plural: str = ""

    def __str__(self) -> str:
        figures = dict(self.figures)
        if self.plural:
            count = figures["count"]
            assert isinstance(count, int)
            return _language.get().ngettext(self.template, self.plural, count).format_map(figures)
        return _language.get().gettext(self.template).format_map(figures)


class InContext(Message, frozen=True):
    context: str = ""

    def __str__(self) -> str:
        return _language.get().pgettext(self.context, self.template).format_map(dict(self.figures))


class Joined(Message, frozen=True):
    """Its figures one after another, with the template between them."""

    def __str__(self) -> str:
        separator = str(_SEPARATORS.get(self.template, self.template))
        *others, last = [str(part) for _name, part in self.figures] or [""]
        spaced = "。" if separator == " " else ()  # this full stop has its own space
        return "".join(part if part.endswith(spaced) else part + separator for part in others) + last


class Technical(Message, frozen=True):
    """Its one figure, which only a terminal needs. The page says it `plainly`, or with no words, leaves it out."""

    plainly: "Wording" = ""

    def __str__(self) -> str:
        return str(self.figures[0][1])


Wording = Message | str  # a plain string is what no language changes: a name, a figure, or someone's own words


def _(template: str, /, **figures: object) -> Message:
    """Mark a template such as `"No hand has {han} han."` for translation. A figure may itself be a message."""
    return Message(template, tuple(figures.items()))


def ngettext(singular: str, plural: str, count: int, /, **figures: object) -> Message:
    return Message(singular, (("count", count), *figures.items()), plural)


def pgettext(context: str, template: str, /, **figures: object) -> Message:
    """Mark an English word that has another sense elsewhere, as a round is a game's and a tournament's."""
    return InContext(template, tuple(figures.items()), context=context)


def technical(wording: Wording, plainly: Wording = "") -> Message:
    return Technical("", (("", wording),), plainly=plainly)


def help_text(template: str) -> str:
    """Mark a paragraph of help. Click keeps the English, which is translated when it is shown."""
    return template


def gettext(template: str) -> str:
    """Translate at once, for libraries that take only strings."""
    return _language.get().gettext(template)


def joined(separator: str, parts: Iterable[object]) -> Message:
    """Join the items of a list, or whole sentences. A language has its own comma and semicolon."""
    return Joined(separator, tuple(("", part) for part in parts))


_SEPARATORS = {", ": pgettext("between items", ", "), "; ": pgettext("between items", "; ")}


def all_of(items: Iterable[object]) -> Message:
    """List items as in `Aki, Ben and Cho`."""
    parts = list(items)
    if len(parts) < 2:
        return joined("", parts)
    return _("{others} and {last}", others=joined(", ", parts[:-1]), last=parts[-1])


def some_of(items: Sequence[object], most: int) -> Message:
    """List items as in `Aki, Ben and 7 more`, if there are over `most`."""
    if len(items) <= most:
        return all_of(items)
    return all_of([*items[: most - 1], _("{count} more", count=len(items) - most + 1)])


def one_of(items: Iterable[object]) -> Message:
    """List items as in `Aki, Ben or Cho`."""
    parts = list(items)
    if len(parts) < 2:
        return joined("", parts)
    return _("{others} or {last}", others=joined(", ", parts[:-1]), last=parts[-1])


def ordinal(place: int) -> Message:
    """Name a place at the table."""
    return (_("1st"), _("2nd"), _("3rd"), _("4th"))[place - 1]


@contextmanager
def speaking(language: NullTranslations) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def english(wording: object) -> str:
    """Return wording in English, for JSON and for files that are read back."""
    with speaking(ENGLISH):
        return str(wording)
