"""The rows under a spreadsheet's header, gathered into games. Everything is still text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from ledger.formats.spreadsheet.cells import figure, is_blank, is_figure
from ledger.formats.spreadsheet.grid import Row
from ledger.formats.spreadsheet.layout import SEATS, Layout
from ledger.refusal import Refusal
from ledger.words import fold

_SUMMARY = re.compile(
    r"((grand |sub ?-?)?totals?|sum|summe|gesamt|average|avg|mean|games played"
    r"|合計|総計|小計|累計|計|平均|トータル)\b.*"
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
    id: str
    sticks: str
    players: list[Seated]


def written_games(rows: Sequence[Row], layout: Layout, seats: int) -> list[Written]:
    """`seats` is how many rows make a game where nothing else says."""
    lines = list(_lines(rows, layout))
    if layout.kind != "a row per player":
        return lines
    groups: defaultdict[tuple[str, ...], list[Written]] = defaultdict(list)
    for line in lines:
        groups[line.id, line.date, line.game, line.table].append(line)
    return sorted((game for group in groups.values() for game in _tables(group, seats)), key=lambda game: game.line)


def _lines(rows: Sequence[Row], layout: Layout) -> Iterator[Written]:
    """A blank date is the one above, as in merged cells; so is a blank game, where a game has several rows."""
    header = [fold(cell) for cell in rows[layout.at][1]]
    figures = {column for slot in layout.slots for column in (slot.score, slot.points)}
    names = {slot.player for slot in layout.slots}
    carried = dict.fromkeys(("date", "game", "table") if len(layout.slots) == 1 else ("date",), "")
    body = rows[layout.at + 1 :]
    for index, (number, cells) in enumerate(body):

        def cell(column: int | None, cells: list[str] = cells) -> str:
            return "" if column is None or column >= len(cells) or is_blank(cells[column]) else cells[column]

        lead = next((column for column, text in enumerate(cells) if text), 0)
        heads = {lead, *layout.columns.values(), *names} - figures
        if any(_is_summary(cell(column), column in names) for column in heads) or list(map(fold, cells)) == header:
            continue
        own = {role: cell(layout.columns.get(role)) for role in ("date", "game", "table", "label", "id", "sticks")}
        extra = [cell(layout.columns.get(role)) for role in ("seat", "place", "guest")]
        players = [Seated(s.name or cell(s.player), cell(s.score), cell(s.points), *extra) for s in layout.slots]
        players = [
            one for one, slot in zip(players, layout.slots, strict=True) if one.score or one.points or cell(slot.player)
        ]
        if sum(map(bool, cells)) == 1 and not is_figure(cells[lead]) and not any(map(str.isdigit, own["date"][:1])):
            continue  # a note between or under the games
        unnamed = not any(one.name for one in players) or layout.kind == "a column per player"
        if (
            index >= len(body) - 3
            and unnamed
            and not own["date"]
            and not own["game"]
            and _adds_up(body[:index], cells, figures)
        ):
            continue
        carried |= {role: own[role] for role in carried if own[role]}
        if players:
            yield Written(number, **(own | carried), players=players)


def _is_summary(text: str, could_be_name: bool) -> bool:
    match = _SUMMARY.fullmatch(fold(text)) if text and not text[0].isdigit() else None
    return bool(match) and not (could_be_name and fold(text).rstrip(":") != (match and match[1]))


def _adds_up(above: Sequence[Row], cells: list[str], columns: set[int | None]) -> bool:
    """Whether a row with no label is the totals of the rows above it."""
    for mark in (".", ",", "") if len(above) > 1 else ():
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
        (new,), game = line.players, games[-1] if games else None
        seated = game.players if game else []
        again = any(new.name == one.name or (new.seat and new.seat == one.seat) for one in seated)
        if game and (len(lines) < 6 or not (again or len(seated) == (4 if new.seat else seats))):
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
