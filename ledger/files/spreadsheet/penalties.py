"""A column of chombos or penalties would change the totals, so it is never passed over unasked."""

import re

from ledger.core.language import _, all_of, ngettext
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted
from ledger.files.spreadsheet.cells import is_blank
from ledger.files.spreadsheet.grid import cell
from ledger.files.spreadsheet.headers import Header, header, key, named, penalty_word
from ledger.files.spreadsheet.layout import Layout

_NONE = re.compile(r"[-+]?[0.,]+|no|n|false|なし|無し?|无|否")


def check_penalties_are_read(layout: Layout, skipped_lines: list[int]) -> None:
    read = {layout.columns.get("penalty"), *(slot.penalty for slot in layout.slots)}
    skipped = set(skipped_lines)
    unread = []
    for column, heading in enumerate(layout.headers):
        if column not in read and _is_of_penalties(heading, layout):
            texts = (cell(cells, column) for line, cells in layout.body if line not in skipped)
            if any(not is_blank(text) and not _NONE.fullmatch(fold(text)) for text in texts):
                unread.append(heading.text)
    if unread:
        raise _refuse_unread(list(dict.fromkeys(unread)), layout)


def _is_of_penalties(heading: Header, layout: Layout) -> bool:
    if heading.role == "penalty":
        return True
    return bool(penalty_word(heading.text)) and not heading.certain and key(heading.text) not in layout.mappings


def _refuse_unread(texts: list[str], layout: Layout) -> Refusal:
    cause = ngettext(
        "The column {headers} may change the points, and the sheet does not say how.",
        "The columns {headers} may change the points, and the sheet does not say how.",
        len(texts),
        headers=all_of(map(quoted, texts)),
    )
    ignore = " ".join(_option(text, "ignore") for text in texts)
    word = _shared_word(texts[0], layout)
    if not word or any(slot.penalty is not None for slot in layout.slots):
        advice = _(
            "Give each player one `penalty` column, with all the points to take off. "
            "If nothing is to be taken off, add {ignore}.",
            ignore=ignore,
        )
        return Refusal(cause, advice)
    advice = _(
        "If the cells hold the points to take off, add {penalty}. If they count chombos, write the points there first. "
        "If nothing is to be taken off, add {ignore}.",
        penalty=_option(word, "penalty"),
        ignore=ignore,
    )
    return Refusal(cause, advice)


def _shared_word(text: str, layout: Layout) -> str:
    """Return the word that makes each player's column a penalty, or nothing if the column is not one player's."""
    if layout.kind == "player-rows":
        return text
    word = penalty_word(text)
    mappings = {key(word): "penalty"}
    if key(word) in layout.mappings or header(word, {}).role:
        return ""
    if layout.kind == "game-rows":
        return word if header(text, mappings).role == "penalty" else ""
    return word if named(text, mappings) else ""


def _option(text: str, meaning: str) -> str:
    return f"--column {quoted(f'{text}={meaning}')}"
