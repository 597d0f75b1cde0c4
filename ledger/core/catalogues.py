"""The languages that Tenbou speaks: English, and one for each catalogue in `locales`."""

import gettext
from functools import cache
from pathlib import Path

from ledger.core.language import ENGLISH, _

DOMAIN = "tenbou"
FOLDER = Path(__file__).parent.with_name("locales")

CODE = _("en")  # Translators: your language's code, as in <html lang="en">.
OWN_NAME = _("English")  # Translators: your language's name, as its speakers write it.


@cache
def languages() -> tuple[str, ...]:
    return "en", *sorted(path.parts[-3] for path in FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    return ENGLISH if code == "en" else gettext.translation(DOMAIN, FOLDER, [code])


def known(locale: str) -> str | None:
    """Return the language of a name such as `ja`, `ja-JP` or `ja_JP.UTF-8`, if it has a catalogue."""
    name = locale.partition(".")[0].replace("-", "_").lower()
    codes = {code.lower(): code for code in languages()}
    return codes.get(name) or codes.get(name.partition("_")[0])
