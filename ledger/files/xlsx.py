"""Writes a workbook row by row, in the same memory however long it is."""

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
            sheets: dict[str, _Worksheet] = {}
            for title, rows in parts:
                if title not in sheets:
                    sheets[title] = _Worksheet(book.add_worksheet(title), date_format)
                sheets[title].append(rows)
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError that it wraps


class _Worksheet:
    def __init__(self, sheet: Any, date_format: object) -> None:
        self._sheet, self._date_format, self._rows = sheet, date_format, 0
        sheet.freeze_panes(1, 0)
        sheet.set_column(1, 1, 12)

    def append(self, rows: Rows) -> None:
        """Write each cell by its type, so that text is never taken for a formula or a link."""
        write_text, write_number = self._sheet.write_string, self._sheet.write_number
        for cells in rows:
            row = self._rows
            if row == MOST_ROWS:
                cause = _("The {worksheet} are more rows than a worksheet holds.", worksheet=self._sheet.name)
                raise Refusal(cause, _("Export them as CSV."))
            for column, cell in enumerate(cells):
                if cell is None:
                    continue
                if isinstance(cell, str):
                    if cell:
                        write_text(row, column, cell)
                elif isinstance(cell, date):
                    write_number(row, column, _day_number(cell), self._date_format)
                else:
                    write_number(row, column, cell)
            self._rows += 1


def _day_number(day: date) -> int:
    """Return the number that a worksheet stores for a date. `write_datetime` takes far longer to work it out."""
    days = day.toordinal() - _DAY_ZERO
    return days if days < _LEAP_DAY else days + 1
