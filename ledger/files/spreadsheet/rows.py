"""The rows under a header, gathered into games by a reading. Everything is still text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from ledger.core.refusal import Refusal
from ledger.core.words import fold
from ledger.files.spreadsheet.cells import figure, is_blank, is_date, is_figure
from ledger.files.spreadsheet.grid import UNSAVED, Row, cell
from ledger.files.spreadsheet.headers import FIGURES, ROLES, SEATS, key
from ledger.files.spreadsheet.reading import Owner, Reading

_TOTAL = (
    r"(grand |sub ?-?)?totals?|sum|summe|gesamt|合計|総計|小計|累計|計|トータル"
    r"|合计|总计|總計|小计|总分|합계|총점|итого"
)
_TOTALS = re.compile(rf"({_TOTAL})( .*|:)?")
_SUMMARY = re.compile(rf"({_TOTAL}|average|avg|mean|games played|平均)( .*|:)?")
_LOBBY_PREFIX = re.compile(r"^(\[[A-Za-z]{2,3}\])?\[[0-9]{3,12}\] ?(?=.)")  # Mahjong Soul's region and account
_NAMES = ("player", "substitute", "tournament")  # in which even a dash is something


class Cells(dict[str, str]):
    """The cells that hold anything, by their role."""

    __slots__ = ()

    def __missing__(self, role: str) -> str:
        return ""


class RawGame(Struct, gc=False):
    """One game as its rows have it: its own `cells`, and each player's."""

    line: int
    cells: Cells
    players: list[Cells]


class GatheredRows(Struct, frozen=True):
    """A table's games, the `skipped` lines of notes and `totals`, and the lines with an `unsaved` formula."""

    games: list[RawGame]
    skipped: list[int]
    totals: list[RawGame]
    unsaved: list[int]


def gather_games(reading: Reading, body: Sequence[Row]) -> GatheredRows:
    """Gather rows into games. A blank date is the one above, as in merged cells; so is a blank game of several rows."""
    owners, by_name, has_several_rows = reading.by_owner, reading.by_name, reading.kind == "player-rows"
    unread = {column for column, heading in enumerate(reading.table.headers) if heading.role in ("ignore", "total")}
    carried = dict.fromkeys(("date", "game", "table") if has_several_rows else ("date",), "")
    rows = GatheredRows([], [], [], [])
    for index, (number, cells) in enumerate(body):
        line = _line(number, cells, owners, by_name)
        labels = [ROLES.get(key(text)) for text in _labels(cells)] if by_name else []
        if "chips" in labels and rows.games and _add_chips(line, rows.games[-1]):
            continue
        is_labelled = any(role in ("ignore", "total", "standings", "chips") for role in labels)
        if is_labelled or _is_aside(line, cells, reading, by_name, body[:index] if index >= len(body) - 3 else ()):
            rows.skipped.append(number)
            if all(_TOTALS.fullmatch(fold(text)) for text in _words(cells)[:1]):
                rows.totals.append(line)
            continue
        if UNSAVED in cells and any(text == UNSAVED and n not in unread for n, text in enumerate(cells)):
            rows.unsaved.append(number)
        for role in carried:
            line.cells[role] = carried[role] = line.cells[role] or carried[role]
        if line.players:
            rows.games.append(line)
    if has_several_rows:
        groups: defaultdict[tuple[str, ...], list[RawGame]] = defaultdict(list)
        for line in rows.games:
            groups[line.cells["id"], *(fold(line.cells[role]) for role in carried)].append(line)
        games = (game for group in groups.values() for game in _tables(group, reading.seats))
        rows.games[:] = sorted(games, key=lambda game: game.line)
    return rows


def _line(number: int, cells: list[str], owners: dict[Owner, dict[str, int]], by_name: bool) -> RawGame:
    line = RawGame(number, Cells(), [])
    for owner, columns in owners.items():
        own = Cells({role: text for role, column in columns.items() if not is_blank(text := cell(cells, column))})
        if owner is None:
            line.cells = own
        elif any(role in FIGURES or role == "player" or role[0] == "?" for role in own):
            own["player"] = (
                owner if isinstance(owner, str) else _LOBBY_PREFIX.sub("", cell(cells, columns.get("player")))
            )
            line.players.append(own)
        own.update({role: cell(cells, columns[role]) for role in _NAMES[1:] if role in columns})
    if line.cells["year"] and line.cells["month"] and line.cells["date"].isdigit():
        line.cells["date"] = "{year}-{month}-{date}".format_map(line.cells)
    if by_name:
        line.players = sorted(_without_zeros(line.players), key=_seat_order)
    return line


def _without_zeros(players: list[Cells]) -> list[Cells]:
    """Drop those who sat out, for whom a formula shows 0. They can be told only where four others have more."""
    playing = [own for own in players if any(re.search("[1-9]", fold(own[role])) for role in own if role != "player")]
    return playing if len(playing) in (0, 4) else players


def _add_chips(line: RawGame, game: RawGame) -> bool:
    """Give a row of chips to the game above it, if all who won or lost any are in that game."""
    chips = {own["player"]: own["points"] or own["score"] for own in line.players}
    seated = {own["player"]: own for own in game.players}
    if any(name not in seated and re.search("[1-9]", count) for name, count in chips.items()):
        return False
    for name, own in seated.items():
        own["chips"] = chips.get(name, "")
    return True


def _words(cells: list[str]) -> list[str]:
    return [text for text in cells if text and not is_figure(text) and not is_blank(text)]


def _labels(cells: list[str]) -> list[str]:
    """Return what stands before a row's figures, but for a game's number."""
    return _words(cells[:2]) if not is_figure(cell(cells, 1)) else _words(cells[:1])


def _is_aside(line: RawGame, cells: list[str], reading: Reading, by_name: bool, above: Sequence[Row]) -> bool:
    """Return whether a row is a note, or totals by its label or by adding up the rows `above`."""
    named = 0 if by_name else sum(bool(own["player"]) for own in line.players)
    if named > 1 or is_date(line.cells["date"]) or is_figure(line.cells["date"]):
        return False
    if texts := _words(cells):
        return sum(map(bool, cells)) == 1 or any(_SUMMARY.fullmatch(fold(text)) for text in (texts[0], texts[-1]))
    columns = {
        column for column, meaning in reading.meanings.items() if meaning.role in FIGURES or meaning.role[0] == "?"
    }
    return not line.cells["game"] and _adds_up(above, cells, columns)


def _adds_up(above: Sequence[Row], cells: list[str], columns: set[int]) -> bool:
    """Return whether a row with no label is the totals of the rows above it."""
    if len(above) < 2:
        return False
    for mark in (".", ",", ""):
        with suppress(Refusal):
            filled = [column for column in columns if cell(cells, column)]
            sums = [sum(figure(r[c], mark) for _, r in above if c < len(r) and is_figure(r[c])) for c in filled]
            if filled and sums == [figure(cells[column], mark) for column in filled]:
                return True
    return False


def _tables(lines: list[RawGame], seats: int) -> Iterator[RawGame]:
    """Make one game of rows with the same date and number, or several if there are too many or a player recurs."""
    games: list[RawGame] = []
    for line in lines:
        (new,) = line.players
        seated = games[-1].players if games else []
        again = any(new[role] and new[role] == own[role] for own in seated for role in ("player", "seat"))
        if games and (len(lines) < 6 or not (again or len(seated) == (4 if new["seat"] else seats))):
            seated.append(new)
            games[-1].cells.update({role: text for role, text in line.cells.items() if not games[-1].cells[role]})
        else:
            games.append(line)
    for game in games:
        game.players.sort(key=_seat_order)
        yield game


def _seat_order(player: Cells) -> int:
    """Order by seat, or failing that by place, which breaks ties as the table did."""
    text = fold(player["seat"] or player["place"])
    digit = re.search("[0-9]", text)
    return SEATS.get(text, int(digit[0]) if digit else 0)
