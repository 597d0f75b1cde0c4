"""The rows under a spreadsheet's header, gathered into games. Everything is still text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from ledger.core.dates import possible
from ledger.core.refusal import Refusal
from ledger.core.words import fold
from ledger.files.spreadsheet.cells import figure, is_blank, is_figure
from ledger.files.spreadsheet.grid import UNSAVED, Row, cell
from ledger.files.spreadsheet.headers import OF_A_FIXTURE, OF_THE_GAME, SEATS, header
from ledger.files.spreadsheet.layout import Layout, find_layout

_TOTAL = r"(grand |sub ?-?)?totals?|sum|summe|gesamt|合計|総計|小計|累計|計|トータル|合计|总计|總計|小计|总分"
_TOTALS = re.compile(rf"({_TOTAL})( .*|:)?")
_SUMMARY = re.compile(rf"({_TOTAL}|average|avg|mean|games played|平均)( .*|:)?")
_LOBBY_PREFIX = re.compile(r"^(\[[A-Za-z]{2,3}\])?\[[0-9]{3,12}\] ?(?=.)")  # Mahjong Soul's region and account


class RawPlayer(Struct, frozen=True, gc=False):
    """A player's cells. `figures` are by their column's word, and the seat's own even under a `fixed` result."""

    name: str
    figures: dict[str, str]
    seat: str = ""
    place: str = ""
    penalty: str = ""
    guest: str = ""
    fill_in: str = ""
    substitute: str = ""
    fixed: str = ""
    chips: str = ""
    yakitori: str = ""
    bust_by: str = ""


class RawGame(Struct, gc=False):
    """One game as its rows have it. Its `penalty` does not say whose it is."""

    line: int
    date: str
    game: str
    table: str
    label: str
    rules: str
    id: str
    sticks: str
    friendly: str
    tournament: str
    tournament_round: str
    tournament_table: str
    rate: str
    penalty: str
    players: list[RawPlayer]


class GatheredRows(Struct, frozen=True):
    """A table's games, the `skipped` lines of notes and `totals`, and the lines with an `unsaved` formula."""

    games: list[RawGame]
    skipped: list[int]
    totals: list[RawGame]
    unsaved: list[int]


def gather_games(layout: Layout, seats: int) -> GatheredRows:
    """Gather a table's rows into games. `seats` is how many rows make a game if nothing else says.

    A blank date is the one above, as in merged cells; so is a blank game, where a game has several rows.
    """
    top, body = [fold(heading.text) for heading in layout.headers], layout.body
    unread = {column for column, heading in enumerate(layout.headers) if heading.role in ("ignore", "total")}
    carried = {"date": ""}
    if len(layout.slots) == 1:
        carried |= {"game": "", "table": ""}
    rows = GatheredRows([], [], [], [])
    for index, (number, cells) in enumerate(body):
        if layout.kind == "player-columns" and (section := _new_section(layout, body[index : index + 4])):
            layout = section
            rows.skipped.append(number)
            continue
        line = _line(number, cells, layout)
        last = body[:index] if index >= len(body) - 3 else ()
        if list(map(fold, cells)) == top or _is_aside(line, cells, layout, last):
            rows.skipped.append(number)
            if all(_TOTALS.fullmatch(fold(text)) for text in _words(cells)[:1]):
                rows.totals.append(line)
            continue
        if UNSAVED in cells and any(text == UNSAVED and n not in unread for n, text in enumerate(cells)):
            rows.unsaved.append(number)
        for role in carried:
            carried[role] = getattr(line, role) or carried[role]
            setattr(line, role, carried[role])
        if line.players:
            rows.games.append(line)
    if layout.kind == "player-rows":
        groups: defaultdict[tuple[str, ...], list[RawGame]] = defaultdict(list)
        for line in rows.games:
            groups[line.id, *map(fold, (line.date, line.game, line.table))].append(line)
        games = (game for group in groups.values() for game in _tables(group, seats))
        rows.games[:] = sorted(games, key=lambda game: game.line)
    return rows


def _new_section(layout: Layout, rows: Sequence[Row]) -> Layout | None:
    """Recognise a header further down, as for another week, which may have other players or another order."""
    cells = rows[0][1]
    if len(_words(cells)) < 3 or sum(map(is_figure, cells)) > 1:
        return None
    section = find_layout(rows, layout.mappings)
    return section if section and section.kind == layout.kind and len(section.body) == len(rows) - 1 else None


def _line(number: int, cells: list[str], layout: Layout) -> RawGame:
    def filled(column: int | None) -> str:
        text = cell(cells, column)
        return "" if is_blank(text) else text

    seat, guest, fill_in = (filled(layout.columns.get(role)) for role in ("seat", "guest", "fill_in"))
    substitute, seat_points = cell(cells, layout.columns.get("substitute")), filled(layout.columns.get("seat_points"))
    stakes = [filled(layout.columns.get(role)) for role in ("chips", "yakitori", "bust_by")]
    players = []
    for slot in layout.slots:
        figures = {word: text for word, column in slot.figures.items() if (text := filled(column))}
        if figures or filled(slot.player):
            name = slot.name or _LOBBY_PREFIX.sub("", cell(cells, slot.player))
            fixed = ""
            if seat_points and "points" in figures:
                fixed, figures["points"] = figures["points"], seat_points
            place, penalty = filled(slot.place), filled(slot.penalty)
            players.append(RawPlayer(name, figures, seat, place, penalty, guest, fill_in, substitute, fixed, *stakes))
    if layout.by_name:
        players = sorted(_without_zeros(players), key=_seat_order)
    fields = {role: filled(layout.columns.get(role)) for role in (*OF_THE_GAME, "penalty")}
    fields |= {role: cell(cells, layout.columns.get(role)) for role in OF_A_FIXTURE}
    return RawGame(number, **fields, players=players)


def _without_zeros(players: list[RawPlayer]) -> list[RawPlayer]:
    """Drop those who sat out, for whom a formula shows 0. They can be told only where four others have more."""
    playing = [player for player in players if any(re.search("[1-9]", fold(text)) for text in player.figures.values())]
    return playing if len(playing) in (0, 4) else players


def _words(cells: list[str]) -> list[str]:
    return [text for text in cells if text and not is_figure(text) and not is_blank(text)]


def _labels(cells: list[str]) -> list[str]:
    """Return what stands before a row's figures, but for a game's number."""
    return _words(cells[:2]) if not is_figure(cell(cells, 1)) else _words(cells[:1])


def _is_aside(line: RawGame, cells: list[str], layout: Layout, above: Sequence[Row]) -> bool:
    """Return whether a row is a note, or totals by its label or by adding up the rows `above`."""
    named = 0 if layout.by_name else sum(bool(player.name) for player in line.players)
    if layout.by_name and any(header(text, {}).role in ("ignore", "total", "standings") for text in _labels(cells)):
        return True
    if named > 1 or possible(line.date) or is_figure(line.date):
        return False
    if texts := _words(cells):
        return sum(map(bool, cells)) == 1 or any(_SUMMARY.fullmatch(fold(text)) for text in (texts[0], texts[-1]))
    return not line.game and _adds_up(above, cells, {n for slot in layout.slots for n in slot.figures.values()})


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
        game = games[-1] if games else None
        seated = game.players if game else []
        again = any(new.name == player.name or (new.seat and new.seat == player.seat) for player in seated)
        size = 4 if new.seat else seats
        if game and (len(lines) < 6 or not (again or len(seated) == size)):
            game.players.append(new)
            game.sticks = game.sticks or line.sticks
            game.friendly = game.friendly or line.friendly
        else:
            games.append(line)
    for game in games:
        game.players.sort(key=_seat_order)
        yield game


def _seat_order(player: RawPlayer) -> int:
    """Order by seat, or failing that by place, which breaks ties as the table did."""
    text = fold(player.seat or player.place)
    digit = re.search("[0-9]", text)
    return SEATS.get(text, int(digit[0]) if digit else 0)
