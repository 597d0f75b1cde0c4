"""What was said of a sheet's columns and dates is kept with its games, and holds for the same sheet next week."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.dates import DateOrder
from ledger.files.incoming import ImportOptions
from ledger.files.spreadsheet.grid import Row
from ledger.files.spreadsheet.headers import key
from ledger.files.spreadsheet.table import Table
from ledger.game.events import SheetReading

_MOST_HEADERS = 40  # by which a sheet is known


def to_remember(table: Table, options: ImportOptions, dates: DateOrder | None) -> SheetReading | None:
    headers = tuple(dict.fromkeys(filter(None, map(key, table.first_row))))[:_MOST_HEADERS]
    return SheetReading(headers, tuple(options.columns), dates or "") if options.columns or dates else None


def recalled(rows: Sequence[Row], options: ImportOptions) -> ImportOptions:
    """Add what was last said of a sheet that had these headers, or nearly, unless the options say otherwise."""
    texts = {key(text) for _line, cells in rows for text in cells}
    for known in reversed(options.remembered):
        found = len(texts.intersection(known.headers))
        if 4 * found >= 3 * len(known.headers) > 0:
            said = {part for mapping in options.columns for part in map(key, mapping.rsplit("=", 1))} - {
                "ignore",
                "player",
            }
            kept = [mapping for mapping in known.columns if said.isdisjoint(map(key, mapping.rsplit("=", 1)))]
            return replace(options, columns=(*kept, *options.columns), usual_dates=known.dates)
    return options
