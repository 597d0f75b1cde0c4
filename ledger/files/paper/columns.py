"""What each column of a paper sheet holds. The players' are those whose figures add up, row after row."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import median

from msgspec import Struct

from ledger.core.refusal import Refusal
from ledger.files.spreadsheet import cells
from ledger.files.spreadsheet.figures import UNITS, figures_of, unit_of
from ledger.files.spreadsheet.grid import cell
from ledger.files.spreadsheet.headers import FIGURES, SEATS, key, splits
from ledger.files.spreadsheet.inference import Fit
from ledger.files.spreadsheet.names_in_header import by_name_and_word
from ledger.files.spreadsheet.rounds import round_in, wind_in
from ledger.files.spreadsheet.summaries import is_like_a_hand, look_like_hands
from ledger.files.spreadsheet.table import Table
from ledger.game.state import STICK

_SAMPLE = 60  # rows
_MOST_BESIDE = 24  # columns of figures, among which the players' are looked for
_HONBA = ("honba", "本場", "本场", "본장", "counter", "counters", "repeat", "bonus")

Row = dict[int, int]  # the figures that it has, in thousandths, by column


class Series(Struct, frozen=True):
    """A column for each player, of `running` scores or else of changes, in a `unit` of 1, 100 or 1000 points."""

    names: dict[int, str]
    running: bool
    unit: int
    mark: str


class Layout(Struct, frozen=True):
    """A sheet's `series`, the columns that say which game and hand a row is, and the other sets of figures `beside`.

    The `labels` are by role: date, game, hand, round, or wind, number and honba.
    """

    table: Table
    series: Series
    labels: dict[str, int]
    beside: Sequence[Sequence[int]]


def layout_of(table: Table) -> Layout | None:
    """Return the layout of a table whose rows are known to be hands, if it has a column for each player."""
    labels = _labels(table)
    columns = [column for column in range(len(table.headers)) if _may_be_a_player(table, column, labels)]
    if len(columns) < 3 or table.contents.count("text") > len(labels) + 2:  # the names are in its cells
        return None
    is_one_each = all(len(row) <= 4 for row in figures_in(table, columns)) and not _names(
        table, columns[:_MOST_BESIDE], True
    )
    groups = [columns] if len(columns) < 5 or is_one_each else list(_groups(columns[:_MOST_BESIDE]))
    found = [series for group in groups if (series := _series(table, group))]
    best = max(found, key=lambda series: (_adding_up(table, series), len(series.names), series.running), default=None)
    if not best:
        return None
    beside = [group for group in groups if len(group) == len(best.names) and best.names.keys().isdisjoint(group)]
    return Layout(table, best, labels, beside)


def has_a_row_per_hand(fit: Fit) -> bool:
    """Say whether the figures that would be games' results look like hands. A blank is a player who paid nothing."""
    reading = fit.reading
    columns = next(filter(None, map(reading.columns, FIGURES)), [])
    if not reading.by_name or not columns:
        return False
    rows = figures_in(reading.table, columns)
    if len(columns) < 5 and (series := _series(reading.table, columns)) and len(min(rows, key=len)) < 3:
        rows = list(_filled(rows, series))
    return look_like_hands(
        [{str(column): figure for column, figure in row.items()} for row in rows if 2 < len(row) < 5]
    )


def figures_in(table: Table, columns: Sequence[int]) -> list[Row]:
    """Return the first rows that have figures in these columns."""
    mark, rows = _mark(table, columns), []
    for _line, texts in table.body[:_SAMPLE]:
        filled = {column: text for column in columns if cells.is_figure(text := cell(texts, column))}
        with suppress(Refusal):
            rows.append(dict(zip(filled, figures_of(list(filled.values()), mark), strict=True)))
    return [row for row in rows if row]


def _mark(table: Table, columns: Sequence[int]) -> str:
    return cells.decimal_mark(text for column in columns for text in table.texts(column))


def _labels(table: Table) -> dict[str, int]:
    labels: dict[str, int] = {}
    for column, heading in enumerate(table.headers):
        texts = table.texts(column)
        numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 6]
        are_numbers, role = 2 * len(numbers) > len(texts), ""
        if not texts or (heading.certain and heading.role not in ("date", "game", "table")):
            continue
        if table.contents[column] == "dates":
            role = "date"
        elif 2 * sum(bool(round_in(text)) for text in texts) >= len(texts):
            role = "round"
        elif 2 * sum(wind_in(text) is not None for text in texts) >= len(texts):
            role = "wind"
        elif key(heading.text) in _HONBA:
            role = "honba"
        elif are_numbers and column - 1 == labels.get("wind") and max(numbers) <= 4:
            role = "number"
        elif are_numbers and column - 1 == labels.get("number") and not heading.role and max(numbers) < 10:
            role = "honba"
        elif heading.role in ("game", "table", "label", "hands") or (are_numbers and _count_up(numbers)):
            changes = sum(one != other for one, other in pairwise(texts))
            is_a_hands = heading.role == "hands" or 2 * changes >= len(table.sample) - 1 > 0
            role = "hand" if is_a_hands and not heading.certain else "table" if heading.role == "table" else "game"
        if role:
            labels.setdefault(role, column)
    return labels


def _count_up(numbers: list[int]) -> bool:
    return max(numbers) < 1000 and numbers[0] < 2 and all(later <= earlier + 1 for earlier, later in pairwise(numbers))


def _may_be_a_player(table: Table, column: int, labels: dict[str, int]) -> bool:
    heading = table.headers[column]
    is_open = heading.role in ("", "player", *FIGURES) or (heading.role == "total" and len(heading.text.split()) > 1)
    return is_open and bool(heading.text) and column not in labels.values() and table.contents[column] == "figures"


def _groups(columns: list[int]) -> Iterator[list[int]]:
    """Yield each three or four columns that stand side by side, or at equal steps."""
    for size in (4, 3):
        for stride in (1, 2, 3, 4):
            yield from (columns[start::stride][:size] for start in range(len(columns) - stride * (size - 1)))


def _series(table: Table, columns: list[int]) -> Series | None:
    rows, names = figures_in(table, columns), _names(table, columns)
    if not rows or len(set(map(key, names.values()))) < len(columns):
        return None
    running = 2 * sum(2 * sum(row.values()) > sum(map(abs, row.values())) for row in rows) > len(rows)
    if running:
        usual = median(figure for row in rows for figure in row.values()) // 1000
        unit = 1 if usual > 2000 else 100 if usual > 80 else 1000
    else:
        hands = {
            unit: sum(is_like_a_hand([figure * unit // 1000 for figure in row.values()]) for row in rows)
            for unit in UNITS
        }
        unit = max(UNITS, key=hands.__getitem__)
    return Series(names, running, unit, _mark(table, columns))


def _names(table: Table, columns: list[int], only_shared: bool = False) -> dict[int, str]:
    """Return each column's player, without a word that the headers share, or a wind. Bare winds have names above."""
    for name_first in (True, False):
        if len(meanings := by_name_and_word(table, columns, name_first)) == len(columns):
            return {column: str(meanings[column].owner) for column in columns}
    if only_shared:
        return {}
    texts = [table.headers[column].text.rstrip("+ ") for column in columns]
    if all(
        key(text) in SEATS and not table.headers[column].certain for column, text in zip(columns, texts, strict=True)
    ):
        texts = table.titles[-len(columns) :]
    unwinded = [next((name for name, word in splits(text) if word in SEATS), "") for text in texts]
    return dict(zip(columns, unwinded if all(unwinded) else texts, strict=False))


def _filled(rows: list[Row], series: Series) -> Iterator[Row]:
    """Yield the rows with a blank as the score above it, or as no change."""
    above = dict.fromkeys(series.names, 0)
    for row in rows:
        yield above | row
        above = above | row if series.running else above


def _adding_up(table: Table, series: Series) -> int:
    """Count the rows that are a table's total, or else 0, but for some riichi sticks."""
    rows = figures_in(table, list(series.names))
    count = 0
    for row in _filled(rows, series) if len(series.names) < 5 else rows:
        figures = list(row.values())
        total = sum(figures) * series.unit // 1000
        is_near = unit_of(figures) if series.running else any(figures) and abs(total) <= 5 * STICK
        count += bool(is_near) and not total % STICK
    return count
