"""Reads a file to import, telling the formats apart by their content."""

import re
from pathlib import Path

from msgspec.structs import replace

from ledger.core.decision import Progress
from ledger.core.disk import decode, guess_encoding, read_bytes
from ledger.core.language import _
from ledger.core.refusal import Refusal, said_of
from ledger.files import scoresheet
from ledger.files import sheets as spreadsheets
from ledger.files.incoming import Batch, ImportOptions
from ledger.files.mjlog import read_mjlog
from ledger.files.spreadsheet.archive import size_limit
from ledger.files.spreadsheet.grid import is_workbook
from ledger.files.tenhou import batch_from_log
from ledger.files.tenhou_json import read_tenhou_json
from ledger.game.context import Context

_SQLITE = b"SQLite format 3"
_A_LEDGER = b"TNBO"  # at byte 68
_XML = re.compile(r"\s*<(!--|[?!a-zA-Z]{2})")
_JSON = re.compile(r'\s*\{\s*"')


def read_file(path: Path, context: Context, options: ImportOptions, progress: Progress) -> Batch:
    data, file = read_bytes(path, size_limit(path)), str(path)
    with said_of(file):
        sheets = spreadsheets.workbook_sheets(data, file, options, progress) if is_workbook(data) else []
        if data.startswith(_SQLITE) and data[68:72] == _A_LEDGER:
            raise Refusal(_("This is a database."), _("To merge a ledger, `export` it as FILE.jsonl and import that."))
        if data.startswith(_SQLITE):
            raise Refusal(_("This is another program's database."), _("Have that program save its games as CSV."))
        guessed = "" if sheets or options.encoding else guess_encoding(data)
        text = "" if sheets else decode(data, options.encoding or guessed)
    del data  # up to 20 MB, which the games need more
    if sheets:
        return spreadsheets.read_sheets(sheets, context, options, progress)
    return replace(_read_text(text, path, context, options, progress), encoding=guessed)


def _read_text(text: str, path: Path, context: Context, options: ImportOptions, progress: Progress) -> Batch:
    file, is_scoresheet = str(path), scoresheet.looks_like_sheet(text) or path.suffix == ".sheet"
    with said_of(file):
        if _XML.match(text):
            return batch_from_log(read_mjlog(text), file, context, options)
        if _JSON.match(text):
            return batch_from_log(read_tenhou_json(text), file, context, options)
        sheet = spreadsheets.text_sheet(text, file, options)
    if sheet and (not is_scoresheet or sheet.is_confirmed):
        return spreadsheets.read_sheets([sheet], context, options, progress)
    if is_scoresheet:
        return scoresheet.read_sheet(text, file, context, progress)
    cause = _("This is not a scoresheet or a log, and has no header of a table of results.")
    raise Refusal(cause, spreadsheets.NO_HEADER).at(file)
