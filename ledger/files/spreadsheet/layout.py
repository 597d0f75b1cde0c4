"""Finds a spreadsheet's header, and whose each column is."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from ledger.core.dates import possible
from ledger.files.spreadsheet.cells import is_blank, is_figure
from ledger.files.spreadsheet.grid import Row, cell
from ledger.files.spreadsheet.headers import (
    FIGURES,
    OF_A_FIXTURE,
    OF_A_SEAT,
    OF_THE_GAME,
    Header,
    header,
    header_row,
    key,
    named,
    penalty_word,
)
from ledger.files.spreadsheet.signs import with_signs_joined

HEADER_WITHIN = 50  # rows
_SAMPLE = 30  # rows under a header that show what its columns hold
_GAME_NAME = re.compile(
    r"(game|hanchan|round|match|no|[ghr#第])?[0-9]{1,4}(st|nd|rd|th|回戦?|試合|半[荘庄莊]|[戦局场場轮])?目?"
)

Kind = Literal["player-rows", "game-rows", "player-columns", "game-columns", "standings", "hands"]


class Slot(Struct):
    """The columns of one player's result. Where a player has columns of their own, the header has the `name`.

    `figures` are the columns that may hold scores or points, each by the word that the other players' have too.
    """

    player: int | None = None
    name: str = ""
    figures: dict[str, int] = field(default_factory=dict)
    place: int | None = None
    penalty: int | None = None

    def take(self, column: int, heading: Header) -> None:
        if heading.role in ("place", "penalty") and getattr(self, heading.role) is None:
            setattr(self, heading.role, column)
        elif heading.role in (*FIGURES, "total", ""):
            word = heading.word
            while word in self.figures:
                word += "+"
            self.figures[word] = column


class Layout(Struct, frozen=True):
    """A table's shape. `body` is the rows under the `headers`, and `titles` are the texts above them.

    With a column per game, the body is the columns, turned into rows.
    """

    kind: Kind
    headers: list[Header]
    body: Sequence[Row]
    columns: dict[str, int]
    slots: list[Slot]
    mappings: dict[str, str] = {}
    titles: list[str] = []

    @property
    def by_name(self) -> bool:
        return self.kind in ("player-columns", "game-columns")


def find_layout(rows: Sequence[Row], mappings: dict[str, str]) -> Layout | None:
    rows = with_signs_joined(rows, HEADER_WITHIN)
    for index, (_line, cells) in enumerate(rows[:HEADER_WITHIN]):
        headers, body = header_row(cells, mappings), rows[index + 1 :]
        above = rows[index - 1][1] if index else []
        layout = (
            _game_columns(headers, body, above, mappings)
            or _summary(headers, body)
            or _players_in_cells(headers, body)
            or _several_columns_each(_join_header_rows(above, headers, mappings), body, mappings)
            or _one_column_each(headers, body)
        )
        if layout:
            titles = [text for _line, texts in rows[:index] for text in texts if text]
            return replace(layout, mappings=mappings, titles=titles)
    return None


def _layout(kind: Kind, headers: list[Header], body: Sequence[Row], slots: list[Slot]) -> Layout:
    read = {*OF_THE_GAME, *OF_A_FIXTURE, *OF_A_SEAT} if kind == "player-rows" else set(OF_THE_GAME)
    if all(slot.penalty is None for slot in slots):
        read.add("penalty")
    columns: dict[str, int] = {}
    for column, heading in enumerate(headers):
        if heading.role in read and heading.seat is None:
            columns.setdefault(heading.role, column)
    return Layout(kind, headers, body, columns, slots)


def _holds_figures(column: int, body: Sequence[Row]) -> bool:
    return any(is_figure(cell(cells, column)) for _line, cells in body)


def _summary(headers: list[Header], body: Sequence[Row]) -> Layout | None:
    """Recognise standings and lists of hands, which have a column of players too, but are not results."""
    roles = [heading.role if heading.seat is None else "" for heading in headers]
    if roles.count("player") != 1:
        return None
    slot = Slot(roles.index("player"))
    slot.figures = {role: roles.index(role) for role in ("total", *reversed(FIGURES)) if role in roles}
    if "hands" in roles:
        return Layout("hands", headers, body, {}, [slot])
    of_games = {"date", "game", "table", "seat"} & set(roles)
    if not of_games and ("standings" in roles or list(slot.figures) == ["total"]):
        return Layout("standings", headers, body, {}, [slot])
    return None


def _players_in_cells(headers: list[Header], body: Sequence[Row]) -> Layout | None:
    """Recognise a table with names in its cells. A column that names no seat belongs to the player before it."""
    slots: dict[int, Slot] = {}
    current = 0
    for column, heading in enumerate(headers):
        if heading.role == "player":
            seated = sum(slot.player is not None for slot in slots.values())
            current = seated if heading.seat is None else heading.seat
            slot = slots.setdefault(current, Slot())
            slot.player = column if slot.player is None else slot.player
        elif heading.role in (*FIGURES, "place", "penalty"):
            slots.setdefault(current if heading.seat is None else heading.seat, Slot()).take(column, heading)
        elif heading.role in ("", "total") and current in slots and _holds_figures(column, body[:_SAMPLE]):
            slots[current].take(column, replace(heading, word=re.sub(r"[0-9]", "", heading.word)))
    whole = [slot for _seat, slot in sorted(slots.items()) if slot.player is not None]
    if len(whole) != len(slots) or not all(slot.figures or slot.place is not None for slot in whole):
        return None
    if len(whole) == 1 and any(headers[column].role in FIGURES for column in whole[0].figures.values()):
        return _layout("player-rows", headers, body, whole)
    if len(whole) == 1 and {"date", "game"} & {heading.role for heading in headers}:
        return _layout("player-rows", headers, body, whole)
    if len(whole) not in (3, 4):
        return None
    _line_up(whole, headers)
    return _layout("game-rows", headers, body, whole)


def _line_up(slots: list[Slot], headers: list[Header]) -> None:
    """Match by their order the columns that were mapped one by one, or only numbered."""
    first = slots[0]
    for slot in slots[1:]:
        if slot.figures.keys() != first.figures.keys() and len(slot.figures) >= len(first.figures):
            slot.figures = dict(zip(first.figures, slot.figures.values(), strict=False))
    penalties = [slot.penalty for slot in slots if slot.penalty is not None]
    if len(penalties) == 1 and headers[penalties[0]].seat is None:  # the whole game's, and not the last player's
        for slot in slots:
            slot.penalty = None


def _join_header_rows(above: list[str], headers: list[Header], mappings: dict[str, str]) -> list[Header]:
    """Join a header of two rows, with each name above the first of its columns, into one row."""
    words = Counter(heading.word for heading in headers if heading.role in FIGURES)
    if max(words.values(), default=0) < 3:
        return headers
    joined, name = [], ""
    for column, heading in enumerate(headers):
        name = cell(above, column) or name
        if not heading.text:
            joined.append(header(cell(above, column), mappings))
        elif heading.role in OF_THE_GAME or not name or header(name, mappings).role in (*OF_THE_GAME, "total"):
            joined.append(heading if heading.role in OF_THE_GAME else Header(heading.text, "ignore"))
        else:
            joined.append(Header(f"{name} {heading.text}"))
    return joined


def _several_columns_each(headers: list[Header], body: Sequence[Row], mappings: dict[str, str]) -> Layout | None:
    """Recognise `Aki score`, `Aki points`, `Aki chips`, and so on for each player."""
    slots: dict[str, Slot] = {}
    split = list(headers)
    for column, heading in enumerate(headers):
        if not heading.role and (parts := named(heading.text, mappings)):
            name, split[column] = parts
            slots.setdefault(key(name), Slot(name=name)).take(column, split[column])
    for column, heading in enumerate(headers):
        if not split[column].role and heading.word in slots:  # the bare name
            split[column] = replace(heading, word="")
            slots[heading.word].take(column, split[column])
    playing = [slot for slot in slots.values() if slot.figures and header(slot.name, {}).role != "total"]
    if len(playing) < 3 or not any(_holds_figures(column, body) for column in playing[0].figures.values()):
        return None
    return _layout("player-columns", split, body, playing)


def _one_column_each(headers: list[Header], body: Sequence[Row]) -> Layout | None:
    """Recognise three or more headers that are names, with figures under them."""
    if any(heading.role == "player" and heading.seat is None for heading in headers):
        return None
    columns = [
        column
        for column, heading in enumerate(headers)
        if heading.text and (not heading.role or heading.seat is not None) and not is_figure(heading.text)
    ]
    below = [[text for column in columns if not is_blank(text := cell(row, column))] for _line, row in body[:3]]
    first = next((filled for filled in below if filled), [])
    if sum(map(is_figure, first)) < 3:
        return None
    holding = [column for column in columns if _holds_figures(column, body)]
    slots = [Slot(name=headers[column].text, figures={"": column}) for column in holding]
    names = [Header(heading.text) if column in holding else heading for column, heading in enumerate(headers)]
    return _layout("player-columns", names, body, slots)


def _game_columns(
    headers: list[Header], body: Sequence[Row], above: list[str], mappings: dict[str, str]
) -> Layout | None:
    """Recognise headers that number or date the games, beside a column of names."""
    games = [
        n for n, heading in enumerate(headers) if heading.text and _names_a_game(heading) and _holds_figures(n, body)
    ]
    names = _names_column(headers, body, games[0]) if games else None
    if names is None or sum(heading.role == "player" and not _names_a_game(heading) for heading in headers) > 1:
        return None
    players = [(cell(cells, names), cells) for _line, cells in body if cell(cells, names)]
    if len({name for name, _cells in players}) < len(players) or _are_places_taken(headers, games):
        return None
    if not any(sum(is_figure(cell(cells, n)) for _name, cells in players) >= 3 for n in games):
        return None
    dated = any(possible(headers[column].text) for column in games)
    turned: list[Row] = []
    for column in range(names + 1, max(len(cells) for _name, cells in players)):
        heading = headers[column] if column < len(headers) else Header("")
        figures = [cell(cells, column) for _name, cells in players]
        kept = column in games or not heading.text or heading.role == "total" or _has_penalties(heading, figures)
        if kept or (not heading.role and column < games[-1]):
            over = cell(above, column) if possible(cell(above, column)) else ""
            start = [heading.text, ""] if dated else [over, heading.text]
            turned.append((column + 1, [*start, *figures]))
        else:
            turned.append((column + 1, ["", heading.text]))  # as a note, so that the report names it
    top = [header("date", {}), header("game", {}), *(header(name, mappings) for name, _cells in players)]
    if any(heading.role == "date" for heading in top[2:]):  # a row of dates under the header
        top[0] = Header("", "ignore")
    layout = _one_column_each(top, turned)
    return replace(layout, kind="game-columns") if layout else None


def _has_penalties(heading: Header, texts: list[str]) -> bool:
    """Return whether a column holds penalties. Such a column is kept among the games, where it is refused."""
    return bool(penalty_word(heading.text)) and not heading.certain and any(re.search("[1-9]", text) for text in texts)


def _names_a_game(heading: Header) -> bool:
    return not heading.certain and bool(_GAME_NAME.fullmatch(key(heading.text)) or possible(heading.text))


def _are_places_taken(headers: list[Header], games: list[int]) -> bool:
    """Return whether the columns count each player's places, as standings do under `1st` to `4th`."""
    return len(games) <= 4 and any(heading.role == "standings" for heading in headers)


def _names_column(headers: list[Header], body: Sequence[Row], before: int) -> int | None:
    for column, heading in enumerate(headers[:before]):
        texts = [text for _line, cells in body[:_SAMPLE] if (text := cell(cells, column))]
        words = [text for text in texts if not is_figure(text) and not possible(text)]
        if heading.role in ("player", "game", "date", "") and len(words) >= 3 and len(words) * 2 > len(texts):
            return column
    return None
