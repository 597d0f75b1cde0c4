"""Finds the marked wording in the source, and keeps the catalogues in step with it."""

import ast
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from ledger.core.catalogues import DOMAIN, FOLDER
from ledger.screens import words

SOURCE = FOLDER.parent
# The calls that mark wording, and how many strings each begins with.
MARKERS = {"_": 1, "gettext": 1, "help_text": 1, "Yaku": 1, "ngettext": 2, "pgettext": 2}


def marked() -> Iterator[tuple[Path, ast.Call, str]]:
    """Each call that marks wording in Python, with any note for translators on its line."""
    for path in sorted(SOURCE.rglob("*.py")):
        text = path.read_text(encoding="utf-8")
        lines = text.splitlines()
        calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if isinstance(call.func, ast.Name) and call.func.id in MARKERS and isinstance(call.args[0], ast.Constant):
                yield path, call, lines[call.lineno - 1].partition("# Translators: ")[2]


def template() -> Catalog:
    found = Catalog()
    for path, call, note in marked():
        marker, where = call.func.id, [(path.relative_to(SOURCE).as_posix(), None)]
        first, *rest = (argument.value for argument in call.args[: MARKERS[marker]])
        notes = [note] if note else []
        if marker == "pgettext":
            found.add(rest[0], locations=where, auto_comments=notes, context=first)
        else:
            found.add((first, *rest) if rest else first, locations=where, auto_comments=notes)
    for path, text in words.script_templates():
        found.add(text, locations=[(path.relative_to(SOURCE).as_posix(), None)])
    return found


def po_file(code: str) -> Path:
    return FOLDER / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(code: str) -> Catalog:
    with po_file(code).open("rb") as file:
        return read_po(file, locale=code, abort_invalid=True)


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    for message in filter(_is_wording, wanted):
        own = catalogue.get(message.id, message.context)
        if not own or own.fuzzy or not all(_forms(own.string)):
            yield f"missing: {message.id!r}"
        elif not all(_fits(form, message) for form in _forms(own.string)):
            yield f"wrong placeholders: {message.id!r}"
    for own in filter(_is_wording, catalogue):
        if not wanted.get(own.id, own.context):
            yield f"no longer used: {own.id!r}"


def compiled(catalogue: Catalog) -> bytes:
    buffer = BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def update(code: str, wanted: Catalog) -> list[str]:
    """Gives what is still wrong with the catalogue. One with a wrong placeholder is not compiled, as it would crash."""
    path = po_file(code)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue = read(code) if path.exists() else _new(code)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    catalogue = read(code)
    found = list(faults(catalogue, wanted))
    if not any(fault.startswith("wrong") for fault in found):
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
    return found


def _new(code: str) -> Catalog:
    """Babel fills any header that is not given with a stand-in name or address."""
    blank = {"version": "1", "msgid_bugs_address": "-", "last_translator": "-", "language_team": "-"}
    return Catalog(code, DOMAIN, "# Tenbou", project="Tenbou", revision_date=datetime.now(UTC), fuzzy=False, **blank)


def _is_wording(message: Message) -> bool:
    return bool(message.id)  # the header has no id


def _forms(strings: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [strings or ""] if isinstance(strings, str | None) else list(strings)


def _fits(translation: str, message: Message) -> bool:
    """A plural's forms may differ, as when "a game" has no count. Each needs what all the English ones have."""
    english = [_placeholders(form) for form in _forms(message.id)]
    allowed = set.union(*english) | ({("count", "", None)} if message.pluralizable else set())
    try:
        return set.intersection(*english) <= _placeholders(translation) <= allowed
    except ValueError:
        return False


def _placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, spec, conversion) for _text, name, spec, conversion in Formatter().parse(text) if name is not None}


def main(new: list[str]) -> int:
    wanted, wrong = template(), False
    for code in sorted({*new, *(path.parts[-3] for path in FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.po"))}):
        found = update(code, wanted)
        print(f"{po_file(code).relative_to(SOURCE.parent)}: {len(found) or 'no'} faults", *found[:20], sep="\n  ")
        wrong = wrong or bool(found)
    return int(wrong)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
