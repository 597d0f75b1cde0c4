"""The page's language, which each phone chooses, and the words that its scripts hold."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec import json

from ledger.core.catalogues import CODE, OWN_NAME, catalogue, languages
from ledger.core.language import gettext

_MARKED = re.compile(r"""\b_\(("(?:[^"\\]|\\.)*")""")


def words() -> dict[str, object]:
    names = {code: catalogue(code).gettext(OWN_NAME.template) for code in languages()}
    return {"language": CODE, "languages": names, "words": {template: gettext(template) for template in _templates()}}


def script_templates() -> Iterator[tuple[Path, str]]:
    """Yield each template in the page's scripts, with its file."""
    for path in sorted(Path(__file__).with_name("static").glob("*.js")):
        for literal in _MARKED.findall(path.read_text(encoding="utf-8")):
            yield path, json.decode(literal, type=str)


@cache
def _templates() -> list[str]:
    return [template for _path, template in script_templates()]
