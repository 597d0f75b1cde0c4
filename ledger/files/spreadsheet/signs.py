"""A score pad has two columns under each name, + for gains and - for losses. They become one."""

import re
from collections.abc import Sequence

from msgspec import Struct

from ledger.core.figures import signs
from ledger.files.spreadsheet.cells import is_blank, is_figure
from ledger.files.spreadsheet.grid import UNSAVED, Row, cell

_SIGNED = re.compile(r"(.{0,80}?) ?[(（]?([-+＋－−–ー▲△]|plus|minus|プラス|マイナス)[)）]?", re.IGNORECASE)
_PLUS = ("+", "plus", "プラス")


class _Pair(Struct, frozen=True):
    """Two columns side by side. They have no `name` if it is in the row above."""

    name: str
    plus: int
    minus: int


def with_signs_joined(rows: Sequence[Row], header_within: int) -> Sequence[Row]:
    if not any(_pairs(cells) for _line, cells in rows[:header_within]):
        return rows
    joined: list[Row] = []
    pairs: list[_Pair] = []
    for line, cells in rows:
        if header_pairs := _pairs(cells):
            pairs = header_pairs
            above: list[str] = []
            if joined and not any(pair.name for pair in pairs):
                line, above = joined.pop()
            joined.append((line, _header(cells, above, pairs)))
        else:
            joined.append((line, _figures(cells, pairs)))
    return joined


def _pairs(cells: list[str]) -> list[_Pair]:
    """Return the pairs of columns in a header for three or more players."""
    pairs, column = [], 0
    while column < len(cells) - 1:
        left, right = _SIGNED.fullmatch(cells[column]), _SIGNED.fullmatch(cells[column + 1])
        if not left or not right or left[1] != right[1] or _is_plus(left[2]) == _is_plus(right[2]):
            column += 1
            continue
        if _is_plus(left[2]):
            pairs.append(_Pair(left[1], column, column + 1))
        else:
            pairs.append(_Pair(left[1], column + 1, column))
        column += 2
    return pairs if len(pairs) >= 3 else []


def _is_plus(sign: str) -> bool:
    return signs(sign) in _PLUS


def _header(cells: list[str], above: list[str], pairs: list[_Pair]) -> list[str]:
    texts = [cell(cells, column) or cell(above, column) for column in range(max(len(cells), len(above)))]
    for pair in pairs:
        texts[pair.plus] = pair.name or cell(above, pair.plus) or cell(above, pair.minus)
        texts[pair.minus] = ""
    return texts


def _figures(cells: list[str], pairs: list[_Pair]) -> list[str]:
    texts = list(cells)
    for pair in pairs:
        if min(pair.plus, pair.minus) < len(cells):
            texts += [""] * (max(pair.plus, pair.minus) + 1 - len(texts))
            texts[pair.plus], texts[pair.minus] = _figure(texts[pair.plus], texts[pair.minus]), ""
    return texts


def _figure(gain: str, loss: str) -> str:
    """Join a gain and a loss into one cell. Both together are no number, so such a game is refused."""
    if UNSAVED in (gain, loss):
        return UNSAVED
    if is_blank(loss):
        return gain
    if _is_zero(loss):
        return loss if is_blank(gain) else gain
    if is_figure(loss) and not re.match(r"[-(]|.*-$", signs(loss)):
        loss = f"-{loss}"
    if is_blank(gain) or _is_zero(gain):
        return loss
    return f"{gain} / {loss}"


def _is_zero(text: str) -> bool:
    return is_figure(text) and not re.search("[1-9]", signs(text))
