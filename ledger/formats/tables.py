"""Results, hands and standings, written for a spreadsheet."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path

from ledger.club.roster import Roster
from ledger.club.standings import Standings
from ledger.entry.spelling import line, spell_entry
from ledger.figures import decimal
from ledger.game.events import Seal
from ledger.game.replay import Game
from ledger.game.state import gains
from ledger.refusal import Refusal
from ledger.scoring.reading import WINDS

Cell = str | int | Decimal | date | None
Rows = Iterator[Sequence[Cell]]
_XLSX_ROWS = 1_048_576


def result_rows(games: Iterable[tuple[int, Seal, Game]], roster: Roster) -> Rows:
    """A row per player, which `import` reads back."""
    yield (
        "game",
        "date",
        "label",
        "rules",
        "seat",
        "player",
        "guest",
        "place",
        "score",
        "uma",
        "oka",
        "penalty",
        "points",
        "tenbou id",
    )
    for number, seal, game in games:
        result = seal.result
        for seat, player in enumerate(seal.players):
            parts = (result.uma[seat], result.oka[seat], -result.penalty[seat]) if result.scores else ()
            working: tuple[Cell, ...] = (result.scores[seat], *map(_points, parts)) if parts else (None,) * 4
            yield (
                *(number, date.fromisoformat(seal.date), seal.label, game.rules.name, WINDS[seat], roster.name(player)),
                *("yes" if player in seal.guests else None, result.places[seat], *working),
                *(_points(result.points[seat]), game.start.id),
            )


def hand_rows(games: Iterable[tuple[int, Game]], roster: Roster) -> Rows:
    yield "game", "date", "hand", "round", "honba", "sticks", "entry", "player", "dealer", "riichi", "change", "score"
    for number, game in games:
        day = date.fromisoformat(game.start.date)
        for hand in game.hands:
            dealt, entry = hand.dealt, line(spell_entry(hand.outcome, game.rules.seats))
            changes = gains(game.rules.seats, hand.transfers)
            for seat, player in enumerate(game.players):
                flags = ("yes" if flag else None for flag in (seat == dealt.dealer, seat in hand.riichi))
                yield (
                    *(number, day, hand.number, dealt.round, dealt.honba, len(dealt.pot), entry),
                    *(roster.name(player), *flags, changes[seat], hand.last.after.scores[seat]),
                )


def standing_rows(tables: Iterable[Standings]) -> Rows:
    yield "seats", "rank", "player", "games", "1st", "2nd", "3rd", "4th", "adjustment", "points"
    for table in tables:
        for one in table.players:
            places = (*one.places, None)[:4]
            yield table.seats, one.rank, one.player, one.games, *places, _points(one.adjustment), _points(one.points)


def write_csv(path: Path, rows: Rows, separator: str) -> None:
    """With a byte-order mark, without which Excel misreads UTF-8, and an apostrophe before text like a formula."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            [f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@'")) else cell for cell in row]
            for row in rows
        )


def write_xlsx(path: Path, sheets: dict[str, Rows]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)

    def text(value: str) -> object:
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # never a formula or an error
        return cell

    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        sheet.column_dimensions["B"].width = 12
        for count, row in enumerate(rows, 1):
            if count > _XLSX_ROWS:
                raise Refusal(f"The {title} are more rows than a worksheet holds.", "Export them as CSV.")
            sheet.append([text(cell) if isinstance(cell, str) and cell[:1] in "=#" else cell for cell in row])
    book.save(path)


def _points(thousandths: int) -> Decimal:
    return Decimal(decimal(thousandths))
