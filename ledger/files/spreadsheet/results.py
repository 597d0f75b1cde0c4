"""A spreadsheet becomes games that are known by their results."""

from collections.abc import Iterator
from itertools import islice

from ledger.core.decision import Progress
from ledger.core.language import Message, _, all_of, joined, ngettext
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted
from ledger.files.incoming import Batch, ImportOptions, Incoming
from ledger.files.spreadsheet import understood
from ledger.files.spreadsheet.grid import SEPARATORS, UNSAVED, TooLarge, cell, text_rows, worksheets
from ledger.files.spreadsheet.headers import key, read_mappings
from ledger.files.spreadsheet.layout import HEADER_WITHIN, Kind, Layout, find_layout
from ledger.files.spreadsheet.reader import ImportProblems, Reader, ReadGame, refuse_standings, refuse_unsaved
from ledger.game.context import Context

MOST_FAULTS = 200
NO_HEADER = _(
    "Name the columns with --column, as in --column Spieler=player; `tenbou import --help` lists the formats."
)
_MOST_PER_OPTION = 30  # rows
_KINDS: dict[Kind, Message] = {
    "player-rows": _("a spreadsheet with a row per player"),
    "game-rows": _("a spreadsheet with a row per game"),
    "player-columns": _("a spreadsheet with a column per player"),
    "game-columns": _("a spreadsheet with a column per game"),
}
_EFFECTS = {
    "--unbalanced": _("To take these figures as they are given, add --unbalanced:"),
    "--date DATE": _("To give these games a date, add --date DATE:"),
    "--decimal comma": _("If the comma marks decimals, add --decimal comma:"),
    "--set ties=split": _("To let them share the place, add --set ties=split, or else give a column of places:"),
}

Table = tuple[str, Layout]  # where it is, and what it has


def text_table(text: str, file: str, options: ImportOptions) -> Table | None:
    """Return the table in CSV or TSV text, by whichever separator shows a header."""
    mappings, too_large = read_mappings(options.columns), None
    for separator in SEPARATORS:
        try:
            top = list(islice(text_rows(text, separator), HEADER_WITHIN + 3))
        except TooLarge as refusal:
            too_large = refusal
            continue
        except Refusal:
            continue
        if find_layout(top, mappings) and (layout := find_layout(list(text_rows(text, separator)), mappings)):
            return file, layout
    if too_large:
        raise too_large
    return None


def workbook_tables(data: bytes, file: str, options: ImportOptions, progress: Progress) -> list[Table]:
    """Return a workbook's tables of results, and any standings to compare them with."""
    sheets, mappings = worksheets(data, progress=progress), read_mappings(options.columns)
    wanted = {fold(name) for name in options.worksheets}
    if wanted - set(map(fold, sheets)):
        raise Refusal(_("The workbook has no such worksheet."), _("It has {worksheets}.", worksheets=all_of(sheets)))
    layouts = {name: find_layout(rows, mappings) for name, rows in sheets.items() if not wanted or fold(name) in wanted}
    for name, layout in layouts.items():
        needed = wanted or not any(candidate and candidate.kind in _KINDS for candidate in layouts.values())
        if needed and not layout and any(UNSAVED in cells for _line, cells in sheets[name]):
            raise refuse_unsaved(name)
    tables = {name: layout for name, layout in layouts.items() if layout}
    if not tables or (wanted and len(tables) < len(layouts)):
        raise Refusal(_("No header of a table of results was found."), NO_HEADER)
    results = [name for name, layout in tables.items() if layout.kind in _KINDS]
    if len(results) > 1 and not wanted:
        names = all_of(map(quoted, results))
        cause = _("The worksheets {names} all hold results, perhaps of the same games.", names=names)
        raise Refusal(cause, _("Name each one to import with --worksheet."))
    return [(f"{file}[{name}]", layout) for name, layout in tables.items()]


def read_tables(tables: list[Table], context: Context, options: ImportOptions, progress: Progress) -> Batch:
    results = [(place, layout) for place, layout in tables if layout.kind in _KINDS]
    if not results:
        raise _not_results(tables[0][1]).at(tables[0][0])
    games: list[Incoming] = []
    notes: list[Message] = list(_unused_mappings(tables, options))
    played: list[ReadGame] = []
    problems = ImportProblems()
    for place, layout in results:
        reader = Reader(place, layout, context, options, problems)
        for index, game in enumerate(reader.rows.games):
            try:
                games.append(reader.incoming(game))
            except Refusal as refusal:
                problems.faults.append(refusal.at(reader.place(game.line)).message)
            progress(index, len(reader.rows.games))
        notes += understood.table_notes(reader, options)
        played += reader.played
    if problems.faults or problems.needs:
        raise _unreadable(problems)
    notes += understood.file_notes(played)
    for place, layout in tables:
        if layout.kind == "standings" and (totals := understood.standings_totals(layout)):
            notes.append(_("{place}: {cause}", place=place, cause=understood.compare_totals(totals, played)))
            if _has_adjustments(layout):
                notes.append(_("Its penalties and bonuses outside games are not imported. A .jsonl export has them."))
    return Batch(_KINDS[results[0][1].kind], games, notes)


def _not_results(layout: Layout) -> Refusal:
    if layout.kind == "standings":
        return refuse_standings()
    return Refusal(_("This is a list of hands, not of results."), _("Import the results, or the games' scoresheet."))


def _unused_mappings(tables: list[Table], options: ImportOptions) -> Iterator[Message]:
    used = {
        word for _place, layout in tables for heading in layout.headers for word in (key(heading.text), heading.word)
    }
    for mapping in options.columns:
        if key(mapping.rpartition("=")[0]) not in used:
            yield _("--column {mapping} names no column of this file.", mapping=quoted(mapping))


def _has_adjustments(standings: Layout) -> bool:
    """Return whether standings have penalties or bonuses, in the column that Tenbou's own export has for them."""
    columns = [column for column, heading in enumerate(standings.headers) if heading.text == "adjustment"]
    return any(cell(row, column).strip("0.") for _line, row in standings.body for column in columns)


def _unreadable(problems: ImportProblems) -> Refusal:
    lines: list[Message] = []
    if faults := problems.faults:
        lines.append(ngettext("{count} game cannot be read:", "{count} games cannot be read:", len(faults)))
        lines += _at_most(faults, MOST_FAULTS)
    for option, doubts in problems.needs.items():
        lines.append(_EFFECTS.get(option) or _("For this, add {option}:", option=option))
        lines += _at_most(doubts, _MOST_PER_OPTION)
    options = all_of(problems.needs) if problems.needs else ""
    if not options:
        advice = _("Nothing was imported. Correct those rows, and import the file again.")
    elif faults:
        advice = _("Nothing was imported. Correct the games that cannot be read, and add {options}.", options=options)
    else:
        advice = _("Nothing was imported. Correct those rows, or add {options}.", options=options)
    return Refusal(joined("\n", [*lines, advice]))


def _at_most(lines: list[Message], most: int) -> list[Message]:
    if len(lines) <= most:
        return lines
    return [*lines[:most], _("... and {count} more.", count=len(lines) - most)]
