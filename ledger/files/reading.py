"""Reads a file to import, telling the formats apart by their content."""

import re
from pathlib import Path

from ledger.core.decision import Progress
from ledger.core.disk import decode, read_bytes
from ledger.core.language import _
from ledger.core.refusal import Refusal, said_of
from ledger.files import scoresheet
from ledger.files.incoming import Batch, ImportOptions
from ledger.files.mjlog import read_mjlog
from ledger.files.spreadsheet import results
from ledger.files.spreadsheet.archive import size_limit
from ledger.files.spreadsheet.grid import is_workbook
from ledger.files.tenhou import batch_from_log
from ledger.files.tenhou_json import read_tenhou_json
from ledger.game.context import Context

_SQLITE = b"SQLite format 3"
_XML = re.compile(r"\s*<(!--|[?!a-zA-Z]{2})")
_JSON = re.compile(r'\s*\{\s*"')


def read_file(path: Path, context: Context, options: ImportOptions, progress: Progress) -> Batch:
    data, file = read_bytes(path, size_limit(path)), str(path)
    with said_of(file):
        tables = results.workbook_tables(data, file, options, progress) if is_workbook(data) else []
    if tables:
        return results.read_tables(tables, context, options, progress)

    with said_of(file):
        if data.startswith(_SQLITE):
            raise Refusal(_("This is a database."), _("To merge a ledger, `export` it as FILE.jsonl and import that."))
        text = decode(data, options.encoding)
        del data  # up to 20 MB, which the games need more
        if _XML.match(text):
            return batch_from_log(read_mjlog(text), file, context, options)
        if _JSON.match(text):
            return batch_from_log(read_tenhou_json(text), file, context, options)
        table = results.text_table(text, file, options)
    if table:
        return results.read_tables([table], context, options, progress)
    if scoresheet.looks_like_sheet(text) or path.suffix == ".sheet":
        return scoresheet.read_sheet(text, file, context, progress)
    cause = _("This is not a scoresheet or a log, and has no header of a table of results.")
    raise Refusal(cause, results.NO_HEADER).at(file)
