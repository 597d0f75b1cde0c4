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
    """`figures` are by the word of their column, and are the seat's own even if its player got a `fixed` result."""

    name: str
    figures: dict[str, str]
    seat: str = ""
    place: str = ""
    penalty: str = ""
    guest: str = ""
    fill_in: str = ""
    substitute: str = ""
    fixed: str = ""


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
    penalty: str
    players: list[RawPlayer]


class Gathered(Struct, frozen=True):
    """`skipped` are the lines of notes and of `totals`, and `unsaved` those with a formula whose value is missing."""

    games: list[RawGame]
    skipped: list[int]
    totals: list[RawGame]
    unsaved: list[int]


def gathered(layout: Layout, seats: int) -> Gathered:
    """`seats` is how many rows make a game if nothing else says.

    A blank date is the one above, as in merged cells; so is a blank game, where a game has several rows.
    """
    top, body = [fold(heading.text) for heading in layout.headers], layout.body
    unread = {column for column, heading in enumerate(layout.headers) if heading.role in ("ignore", "total")}
    carried = {"date": ""}
    if len(layout.slots) == 1:
        carried |= {"game": "", "table": ""}
    found = Gathered([], [], [], [])
    for index, (number, cells) in enumerate(body):
        if layout.kind == "player-columns" and (section := _new_section(layout, body[index : index + 4])):
            layout = section
            found.skipped.append(number)
            continue
        line = _line(number, cells, layout)
        last = body[:index] if index >= len(body) - 3 else ()
        if list(map(fold, cells)) == top or _is_aside(line, cells, layout, last):
            found.skipped.append(number)
            if all(_TOTALS.fullmatch(fold(text)) for text in _words(cells)[:1]):
                found.totals.append(line)
            continue
        if UNSAVED in cells and any(text == UNSAVED and n not in unread for n, text in enumerate(cells)):
            found.unsaved.append(number)
        for role in carried:
            carried[role] = getattr(line, role) or carried[role]
            setattr(line, role, carried[role])
        if line.players:
            found.games.append(line)
    if layout.kind == "player-rows":
        groups: defaultdict[tuple[str, ...], list[RawGame]] = defaultdict(list)
        for line in found.games:
            groups[line.id, *map(fold, (line.date, line.game, line.table))].append(line)
        games = (game for group in groups.values() for game in _tables(group, seats))
        found.games[:] = sorted(games, key=lambda game: game.line)
    return found


def _new_section(layout: Layout, rows: Sequence[Row]) -> Layout | None:
    """A header further down, as for another week, may have other players or have them in another order."""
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
    players = []
    for slot in layout.slots:
        figures = {word: text for word, column in slot.figures.items() if (text := filled(column))}
        if figures or filled(slot.player):
            name = slot.name or _LOBBY_PREFIX.sub("", cell(cells, slot.player))
            fixed = ""
            if seat_points and "points" in figures:
                fixed, figures["points"] = figures["points"], seat_points
            place, penalty = filled(slot.place), filled(slot.penalty)
            players.append(RawPlayer(name, figures, seat, place, penalty, guest, fill_in, substitute, fixed))
    if layout.by_name:
        players = sorted(_without_zeros(players), key=_seat_order)
    own = {role: filled(layout.columns.get(role)) for role in (*OF_THE_GAME, "penalty")}
    own |= {role: cell(cells, layout.columns.get(role)) for role in OF_A_FIXTURE}
    return RawGame(number, **own, players=players)


def _without_zeros(players: list[RawPlayer]) -> list[RawPlayer]:
    """A formula shows 0 for those who sat out. They can be told from the players only where four others have more."""
    playing = [one for one in players if any(re.search("[1-9]", fold(text)) for text in one.figures.values())]
    return playing if len(playing) in (0, 4) else players


def _words(cells: list[str]) -> list[str]:
    return [text for text in cells if text and not is_figure(text) and not is_blank(text)]


def _labels(cells: list[str]) -> list[str]:
    """What stands before a row's figures, but for a game's number."""
    return _words(cells[:2]) if not is_figure(cell(cells, 1)) else _words(cells[:1])


def _is_aside(line: RawGame, cells: list[str], layout: Layout, above: Sequence[Row]) -> bool:
    """Whether a row is a note, or totals by its label or by adding up the rows `above`."""
    named = 0 if layout.by_name else sum(bool(one.name) for one in line.players)
    if layout.by_name and any(header(text, {}).role in ("ignore", "total", "standings") for text in _labels(cells)):
        return True
    if named > 1 or possible(line.date) or is_figure(line.date):
        return False
    if texts := _words(cells):
        return sum(map(bool, cells)) == 1 or any(_SUMMARY.fullmatch(fold(text)) for text in (texts[0], texts[-1]))
    return not line.game and _adds_up(above, cells, {n for slot in layout.slots for n in slot.figures.values()})


def _adds_up(above: Sequence[Row], cells: list[str], columns: set[int]) -> bool:
    """Whether a row with no label is the totals of the rows above it."""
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
    """Rows with the same date and number are one game, or several if there are too many or a player comes again."""
    games: list[RawGame] = []
    for line in lines:
        (new,) = line.players
        game = games[-1] if games else None
        seated = game.players if game else []
        again = any(new.name == one.name or (new.seat and new.seat == one.seat) for one in seated)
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
    """By seat, or failing that by place, which breaks ties as the table did."""
    text = fold(player.seat or player.place)
    digit = re.search("[0-9]", text)
    return SEATS.get(text, int(digit[0]) if digit else 0)
