"""Writes a workbook row by row, in the same memory however long it is."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any

from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.files.tables import Rows

MOST_ROWS = 1_048_576
_DAY_ZERO = date(1899, 12, 31).toordinal()
_LEAP_DAY = 60  # 29 February 1900, which spreadsheets count though there was none


def write_xlsx(path: Path, parts: Iterable[tuple[str, Rows]]) -> None:
    """Write each part's rows to the worksheet that it names. Until the end, they wait in files beside `path`."""
    # Here for start-up time.
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    try:
        with Workbook(path, {"constant_memory": True, "tmpdir": path.parent}) as book:
            date_format = book.add_format({"num_format": "yyyy-mm-dd"})
            sheets: dict[str, Any] = {}
            written: Counter[str] = Counter()
            for title, rows in parts:
                if title not in sheets:
                    sheets[title] = book.add_worksheet(title)
                    sheets[title].freeze_panes(1, 0)
                    sheets[title].set_column(0, 1, 12)
                written[title] = _append(sheets[title], written[title], rows, date_format)
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError that it wraps


def _append(sheet: Any, row: int, rows: Rows, date_format: object) -> int:
    """Write from `row` on, and return the next row. Cells go by type, so text never becomes a formula or a link."""
    write_text, write_number = sheet.write_string, sheet.write_number
    for cells in rows:
        if row == MOST_ROWS:
            cause = _("The {worksheet} are more rows than a worksheet holds.", worksheet=sheet.name)
            raise Refusal(cause, _("Export them as CSV."))
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                if cell:
                    write_text(row, column, cell)
            elif isinstance(cell, date):
                write_number(row, column, _day_number(cell), date_format)
            elif cell is not None:
                write_number(row, column, cell)
        row += 1
    return row


def _day_number(day: date) -> int:
    """Return the number that a worksheet stores for a date. `write_datetime` takes far longer to work it out."""
    days = day.toordinal() - _DAY_ZERO
    return days if days < _LEAP_DAY else days + 1
