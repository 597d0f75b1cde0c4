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
_ROUND = ("round", "kyoku", "hand", "no", "nr", "#", "局", "回", "국")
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


def whole_number(text: str) -> int | None:
    """Return a cell's small whole number, which a spreadsheet may have written as 2.0."""
    with suppress(Refusal):
        number, rest = divmod(cells.figure(text, "."), 1000)
        return number if 0 <= number < 10_000 and not rest else None
    return None


def _labels(table: Table) -> dict[str, int]:
    """Return the columns that say when a row was. Their cells show dates, rounds and winds, and headers the rest."""
    labels: dict[str, int] = {}
    columns = [
        column for column, heading in enumerate(table.headers) if table.texts(column) and heading.role != "ignore"
    ]
    for column in columns:
        texts = table.texts(column)
        if table.contents[column] == "dates":
            labels.setdefault("date", column)
        elif 2 * sum(bool(round_in(text)) for text in texts) >= len(texts):
            labels.setdefault("round", column)
        elif 2 * sum(wind_in(text) is not None for text in texts) >= len(texts):
            labels.setdefault("wind", column)
        elif key(table.headers[column].text) in _HONBA:
            labels.setdefault("honba", column)
    for column in columns:
        if column not in labels.values() and (role := _numbering(table, column, labels)):
            labels.setdefault(role, column)
    return labels


def _numbering(table: Table, column: int, labels: dict[str, int]) -> str:
    """Return what a column numbers: the round within its wind, the honba, the hands, the games or the tables."""
    heading, texts = table.headers[column], table.texts(column)
    numbers = [number for text in texts if (number := whole_number(text)) is not None]
    are_numbers = 2 * len(numbers) > len(texts)
    if heading.role == "table" or (heading.certain and heading.role in ("game", "label")):
        return "table" if heading.role == "table" else "game"
    is_unknown = not heading.role and are_numbers
    may_be_rounds = "wind" in labels and "number" not in labels and are_numbers and median(numbers) <= 4
    if may_be_rounds and (key(heading.text) in _ROUND or (column - 1 == labels["wind"] and is_unknown)):
        return "number"
    if column - 1 == labels.get("number") and is_unknown and median(numbers) < 10:
        return "honba"
    counts_up = is_unknown and numbers[0] <= 1 < len(set(numbers)) and max(numbers) <= len(table.body)
    if heading.role not in ("game", "label", "hands") and not (counts_up and column < 2):
        return ""
    if heading.role == "hands" or 2 * sum(one != other for one, other in pairwise(texts)) >= len(table.sample) - 1 > 0:
        return "hand"
    # By itself, a column of rounds may count the deals, of which each has several rows.
    is_clear = heading.role and (key(heading.text) not in _ROUND or labels.keys() & {"round", "wind"})
    return "game" if is_clear or (numbers == sorted(numbers) and len(table.sample) > 5 * len(set(texts))) else ""


def _may_be_a_player(table: Table, column: int, labels: dict[str, int]) -> bool:
    heading = table.headers[column]
    is_open = heading.role in ("", "player", *FIGURES) or (heading.role == "total" and len(heading.text.split()) > 1)
    is_a_counter = all(len(text) == 1 for text in table.texts(column)) and set(table.texts(column)) != {"0"}
    has_figures = table.contents[column] == "figures" and not is_a_counter
    return is_open and bool(heading.text) and column not in labels.values() and has_figures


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
