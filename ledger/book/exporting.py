"""A ledger's games, written out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ledger.book.queries import Ledger
from ledger.club.period import Period
from ledger.club.standings import Ranking, standings
from ledger.formats import jsonl, tables
from ledger.formats.files import replacing
from ledger.formats.scoresheet import sheet_lines
from ledger.formats.versions import under_present_names
from ledger.game.events import Start
from ledger.language import _, one_of
from ledger.merge.history import for_a_sheet
from ledger.refusal import Refusal

SUFFIXES = (".sheet", ".jsonl", ".csv", ".tsv", ".xlsx")


def scoresheet(ledger: Ledger, games: Sequence[int]) -> Iterator[str]:
    """Of some games, or with none given, of all. Members have their present names, as in the tables."""
    for _number, events in ledger.streams(_numbers(ledger, games)):
        history = under_present_names(for_a_sheet(events), ledger.roster)
        yield "".join(f"{line}\n" for line in sheet_lines(history)) + "\n"


def export(ledger: Ledger, path: Path, games: Sequence[int], table: str | None) -> None:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise Refusal(
            _("The ending of {file} does not say which format.", file=path.name),
            _("End it in {endings}.", endings=one_of(SUFFIXES)),
        )
    if table and suffix in (".sheet", ".jsonl"):
        raise Refusal(_("--table is for spreadsheets."), _("Leave it out, or export to .csv or .xlsx."))
    with replacing(path) as scratch:
        if suffix == ".sheet":
            with scratch.open("w", encoding="utf-8") as text:
                text.writelines(scoresheet(ledger, games))
        elif suffix == ".jsonl":
            with scratch.open("wb") as file:
                file.writelines(jsonl.export_lines(_streams(ledger, games)))
        elif suffix == ".xlsx":
            names = [table] if table else ["results", "hands", "standings"]
            tables.write_xlsx(scratch, {name: _rows(ledger, games, name) for name in names})
        else:
            tables.write_csv(scratch, _rows(ledger, games, table or "results"), "," if suffix == ".csv" else "\t")


def _numbers(ledger: Ledger, games: Sequence[int]) -> Sequence[int]:
    """It refuses a game that does not exist."""
    for number in games:
        ledger.events(number)
    return games or ledger.numbers()


def _streams(ledger: Ledger, games: Sequence[int]) -> Iterator[tuple[str | None, list[jsonl.Stamped]]]:
    if not games:
        yield None, list(ledger.club_history())
    for history in ledger.histories(_numbers(ledger, games)):
        if history and isinstance(start := history[0][1], Start):
            yield start.id, list(history)


def _rows(ledger: Ledger, games: Sequence[int], table: str) -> tables.Rows:
    numbers = _numbers(ledger, games)
    if table == "hands":
        yield from tables.hand_rows(((n, game) for n, game in ledger.games(numbers) if not game.void), ledger.roster)
        return
    seals = [sealed for sealed in ledger.seals(Period()) if not games or sealed[0] in games]
    if table == "results":
        yield from tables.result_rows(ledger.sealed_games(seals), ledger.roster)
    else:
        adjustments = [] if games else ledger.adjustments(Period())
        yield from tables.standing_rows(standings(seals, adjustments, ledger.roster, Ranking()))
