"""Tells the formats apart by their content."""

import re
from pathlib import Path

from ledger.entry.starts import Context
from ledger.formats import scoresheet
from ledger.formats.files import decode, read_bytes
from ledger.formats.incoming import Batch, Options, Progress
from ledger.formats.mjlog import read_mjlog
from ledger.formats.spreadsheet import results
from ledger.formats.tenhou import reproduced
from ledger.formats.tenhou_json import read_tenhou_json
from ledger.refusal import Refusal, said_of

_OTHER_FILES = {
    b"SQLite format 3": Refusal("This is a database.", "To merge a ledger, `export` it as FILE.jsonl and import that."),
    b"\xd0\xcf\x11\xe0": Refusal(
        "This is an old or encrypted Excel file.", "Save it as xlsx or CSV, with no password."
    ),
}


def read_file(path: Path, context: Context, options: Options, progress: Progress) -> Batch:
    data, file = read_bytes(path), str(path)
    with said_of(file):
        for magic, refusal in _OTHER_FILES.items():
            if data.startswith(magic):
                raise refusal
        if data.startswith(b"PK\x03\x04"):
            tables = results.workbook_tables(data, file, options)
        else:
            text = decode(data, options.encoding).removeprefix("\ufeff")
            if log := re.match(r'\s*(?:(<[?!a-zA-Z]{2})|\{\s*")', text):
                logged = read_mjlog(text) if log[1] else read_tenhou_json(text)
                return Batch(
                    f"a Tenhou log ({'mjlog' if log[1] else 'JSON'})", [reproduced(logged, file, context, options.date)]
                )
            tables = [table] if (table := results.text_table(text, file, options)) else []
            if not tables and not scoresheet.looks_like_sheet(text) and path.suffix != ".sheet":
                raise Refusal(
                    "This is not a scoresheet or a log, and has no header of a table of results.", results.NO_HEADER
                )
    if tables:
        return results.read_tables(tables, context, options, progress)
    return scoresheet.read_sheet(text, file, context, progress)
