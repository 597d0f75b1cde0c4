"""The rows under a spreadsheet's header, gathered into games. Everything is still text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from ledger.dates import possible
from ledger.formats.spreadsheet.cells import figure, is_blank, is_figure
from ledger.formats.spreadsheet.grid import Row
from ledger.formats.spreadsheet.layout import OF_THE_GAME, SEATS, Layout
from ledger.refusal import Refusal
from ledger.words import fold

_SUMMARY = re.compile(
    r"((grand |sub ?-?)?totals?|sum|summe|gesamt|average|avg|mean|games played"
    r"|合計|総計|小計|累計|計|平均|トータル)( .*|:)?"
)


class Seated(Struct, frozen=True, gc=False):
    name: str
    score: str
    points: str
    seat: str = ""
    place: str = ""
    guest: str = ""


class Written(Struct, gc=False):
    """One game as its rows have it."""

    line: int
    date: str
    game: str
    table: str
    label: str
    rules: str
    id: str
    sticks: str
    players: list[Seated]


def written_games(rows: Sequence[Row], layout: Layout, seats: int) -> tuple[list[Written], list[int]]:
    """The games, and the lines that are totals or notes. `seats` is how many rows make a game if nothing else says.

    A blank date is the one above, as in merged cells; so is a blank game, where a game has several rows.
    """
    header, body = [fold(cell) for cell in rows[layout.at][1]], rows[layout.at + 1 :]
    carried = {"date": ""}
    if len(layout.slots) == 1:
        carried |= {"game": "", "table": ""}
    lines, skipped = [], []
    for index, (number, cells) in enumerate(body):
        line = _line(number, cells, layout)
        last = body[:index] if index >= len(body) - 3 else ()
        if list(map(fold, cells)) == header or _is_aside(line, cells, layout, last):
            skipped.append(number)
            continue
        for role in carried:
            carried[role] = getattr(line, role) or carried[role]
            setattr(line, role, carried[role])
        if line.players:
            lines.append(line)
    if layout.kind != "player-rows":
        return lines, skipped
    groups: defaultdict[tuple[str, ...], list[Written]] = defaultdict(list)
    for line in lines:
        groups[line.id, *map(fold, (line.date, line.game, line.table))].append(line)
    games = (game for group in groups.values() for game in _tables(group, seats))
    return sorted(games, key=lambda game: game.line), skipped


def _line(number: int, cells: list[str], layout: Layout) -> Written:
    def cell(column: int | None) -> str:
        return "" if column is None or column >= len(cells) else cells[column]

    def filled(column: int | None) -> str:
        text = cell(column)
        return "" if is_blank(text) else text

    extra = [filled(layout.columns.get(role)) for role in ("seat", "place", "guest")]
    players = [
        Seated(slot.name or cell(slot.player), filled(slot.score), filled(slot.points), *extra)
        for slot in layout.slots
        if filled(slot.score) or filled(slot.points) or filled(slot.player)
    ]
    own = {role: filled(layout.columns.get(role)) for role in OF_THE_GAME}
    return Written(number, **own, players=players)


def _is_aside(line: Written, cells: list[str], layout: Layout, above: Sequence[Row]) -> bool:
    """Whether a row is a note, or totals by its label or by adding up the rows `above`."""
    named = 0 if layout.slots[0].name else sum(bool(one.name) for one in line.players)
    if named > 1 or possible(line.date) or is_figure(line.date):
        return False
    texts = [text for text in cells if text and not is_figure(text) and not is_blank(text)]
    if texts:
        return sum(map(bool, cells)) == 1 or any(_SUMMARY.fullmatch(fold(text)) for text in (texts[0], texts[-1]))
    return not line.game and _adds_up(above, cells, {c for slot in layout.slots for c in (slot.score, slot.points)})


def _adds_up(above: Sequence[Row], cells: list[str], columns: set[int | None]) -> bool:
    """Whether a row with no label is the totals of the rows above it."""
    if len(above) < 2:
        return False
    for mark in (".", ",", ""):
        with suppress(Refusal):
            filled = [column for column in columns if column is not None and column < len(cells) and cells[column]]
            sums = [sum(figure(r[c], mark) for _, r in above if c < len(r) and is_figure(r[c])) for c in filled]
            if filled and sums == [figure(cells[column], mark) for column in filled]:
                return True
    return False


def _tables(lines: list[Written], seats: int) -> Iterator[Written]:
    """Rows with the same date and number are one game, or several if there are too many or a player comes again."""
    games: list[Written] = []
    for line in lines:
        (new,) = line.players
        game = games[-1] if games else None
        seated = game.players if game else []
        again = any(new.name == one.name or (new.seat and new.seat == one.seat) for one in seated)
        size = 4 if new.seat else seats
        if game and (len(lines) < 6 or not (again or len(seated) == size)):
            game.players.append(new)
            game.sticks = game.sticks or line.sticks
        else:
            games.append(line)
    for game in games:
        game.players.sort(key=_seat_order)
        yield game


def _seat_order(player: Seated) -> int:
    """By seat, or failing that by place, which breaks ties as the table did."""
    text = fold(player.seat or player.place)
    digit = re.search("[0-9]", text)
    return SEATS.get(text, int(digit[0]) if digit else 0)
