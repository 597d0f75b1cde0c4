"""Which language a command speaks."""

import gettext
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ledger.core.catalogues import DOMAIN, FOLDER, catalogue, known
from ledger.core.language import help_text, ngettext, speaking

_BEFORE_THE_COMMAND = ("--db", "--by", "--lang")  # each takes a value

# What Click says by itself. It asks gettext, so these only have to be in the catalogues.
CLICK_MESSAGES = (
    help_text("Usage:"),
    help_text("Options"),
    help_text("Commands"),
    help_text("Show this message and exit."),
    help_text("Show the version and exit."),
    help_text("Try '{command} {option}' for help."),
    help_text("Error: {message}"),
    help_text("Aborted!"),
    help_text("Missing argument"),
    help_text("Missing command."),
    help_text("No such command {name!r}."),
    help_text("No such option {name!r}."),
    help_text("Option {name!r} does not take a value."),
    help_text("Invalid value for {param_hint}: {message}"),
    ngettext("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1),
    ngettext("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1),
    ngettext("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
    ngettext("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1),
)


def chosen_language(args: Sequence[str]) -> str | None:
    """Return the language of --lang, TENBOU_LANG or the system, or None if none names one that Tenbou speaks."""
    if given := _lang_option(args) or os.environ.get("TENBOU_LANG"):
        return known(given)
    return next(filter(None, map(known, _system_languages())), None)


@contextmanager
def in_language(code: str | None) -> Iterator[None]:
    if not code:
        yield
        return
    # Click finds its words through the global domain and the environment.
    gettext.bindtextdomain(DOMAIN, str(FOLDER))
    domain, before = gettext.textdomain(), os.environ.get("LANGUAGE", "")
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = code
    try:
        with speaking(catalogue(code)):
            yield
    finally:
        gettext.textdomain(domain)
        os.environ["LANGUAGE"] = before


def _lang_option(args: Sequence[str]) -> str | None:
    words, given = iter(args), None
    for word in words:
        if not word.startswith("-"):
            break
        name, equals, value = word.partition("=")
        if name in _BEFORE_THE_COMMAND and not equals:
            value = next(words, "")
        if name == "--lang":
            given = value
    return given


def _system_languages() -> list[str]:
    """Return the system's languages as gettext does: the first variable that is set decides, and may list several."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.environ.get(variable):
            return names.split(":")
    if sys.platform == "win32":
        import ctypes  # both here for start-up time
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
