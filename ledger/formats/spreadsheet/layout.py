"""Finds a spreadsheet's header, and what each column holds."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.formats.spreadsheet.cells import is_blank, is_figure
from ledger.formats.spreadsheet.grid import Row
from ledger.language import _, one_of
from ledger.refusal import Refusal
from ledger.words import fold, quoted

HEADER_WITHIN = 50  # rows

Kind = Literal["player-rows", "game-rows", "player-columns"]

_HEADERS = {
    "date": "date gamedate day played playedon playedat datetime timestamp evening datum "
    "日付 日時 日 対局日 開催日 年月日",
    "game": "game gameno gamenumber gameid match matchno hanchan round no nr number # "
    "回 回戦 試合 対局 半荘 番号 対局番号 試合番号",
    "table": "table tableno tablenumber 卓 卓番 卓番号",
    "label": "label",
    "rules": "rules ruleset ルール",
    "id": "tenbouid",
    "seat": "seat seatname wind seatwind startingseat 席 座席 席順 家 風",
    "player": "player playername name member nickname "
    "名前 氏名 プレイヤー プレーヤー プレイヤー名 選手 選手名 対局者 メンバー",
    "score": "score scores rawscore finalscore endscore 点数 素点 得点 持ち点 持点 最終点数 点棒 スコア",
    "points": "points point pts pt result finalpoints settled net +/- ポイント 収支 成績 精算 結果",
    "place": "place rank placement position 順位 着順",
    "sticks": "sticks riichisticks leftover leftoversticks kyoutaku kyotaku 供託",
    "guest": "guest ゲスト",
    "ignore": "total sum check checksum notes note comment comments memo time venue season uma oka penalty chips "
    "year month week 合計 計 検算 チェック 備考 メモ 会場 ウマ オカ チップ",
    "summary": "games hand",  # these head standings and lists of hands, which are not results
}
ROLES = {header: role for role, headers in _HEADERS.items() for header in headers.split()}
SEATS = {
    word: seat
    for seat, words in enumerate(
        ("east e ton 東 東家 起家", "south s nan 南 南家", "west w sha 西 西家", "north n pei 北 北家")
    )
    for word in words.split()
}
_NTH = (
    r"(east|south|west|north|first|second|third|fourth|[東南西北起]家?"
    r"|(?:player|seat|p)?[1-4](?:st|nd|rd|th|位|着)?(?:place)?|[eswn])"
)
OF_THE_GAME = ("date", "game", "table", "label", "rules", "id", "sticks")
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3}
_MAPPABLE = ("date", "game", "table", "label", "seat", "player", "score", "points", "place", "sticks", "ignore")


class Slot(Struct):
    """The columns of one player's result. In a column per player, `name` is the header itself."""

    player: int | None = None
    score: int | None = None
    points: int | None = None
    name: str = ""


class Layout(Struct, frozen=True):
    """`at` is the header's index among the rows, and `unused` are the headers of the columns that are not read."""

    kind: Kind
    at: int
    columns: dict[str, int]
    slots: list[Slot]
    unused: list[str]


def read_mappings(mappings: Sequence[str]) -> dict[str, str]:
    """`--column HEADER=MEANING`, where a meaning is any header that is understood."""
    found = {}
    for mapping in mappings:
        header, _equals, meaning = mapping.rpartition("=")
        if not header or (_key(meaning) != "ignore" and not _role(_key(meaning))[0]):
            cause = _("--column {mapping} is not understood.", mapping=quoted(mapping))
            meanings = one_of((*_MAPPABLE, "east", "'east score'"))
            raise Refusal(cause, _("Write HEADER=MEANING, with {meanings}.", meanings=meanings))
        found[_key(header)] = "total" if _key(meaning) == "ignore" else _key(meaning)
    return found


def find_layout(rows: Sequence[Row], mappings: dict[str, str]) -> Layout | None:
    for at, (_line, cells) in enumerate(rows[:HEADER_WITHIN]):
        roles = [_role(mappings.get(_key(cell), _key(cell))) for cell in cells]
        if any(role == "summary" for role, _seat in roles) and ("player", None) in roles:
            return None
        if found := _named_slots(roles) or _player_columns(cells, roles, rows, at):
            kind, slots = found
            read = set(OF_THE_GAME)
            if len(slots) == 1:
                read |= {"seat", "place", "guest"}
            columns = {role: column for column, (role, _seat) in reversed(list(enumerate(roles))) if role in read}
            used = {*columns.values(), *(column for s in slots for column in (s.player, s.score, s.points))}
            return Layout(kind, at, columns, slots, [cell for n, cell in enumerate(cells) if cell and n not in used])
    return None


def _key(header: str) -> str:
    return re.sub(r"[\s_.:'()\[\]]|(?<=\w)-", "", fold(header[:80]))


def _role(key: str) -> tuple[str, int | None]:
    """What a column holds, and for which seat if the header says: `East score` is ("score", 0)."""
    if key in ROLES:
        return ROLES[key], None
    for pattern, which, what in ((f"{_NTH}(.*)", 1, 2), (f"(.+?){_NTH}", 2, 1)):
        match = re.fullmatch(pattern, key)
        if match and (role := ROLES.get(match[what] or "player")) in ("player", "score", "points", "place"):
            if digit := re.search("[1-4]", match[which]):
                return str(role), int(digit[0]) - 1
            return str(role), (SEATS | _PLACES).get(match[which], 0)
    return "", None


_Found = tuple[Kind, list[Slot]]


def _named_slots(roles: list[tuple[str, int | None]]) -> _Found | None:
    """A figure column that names no seat belongs to the player column before it."""
    slots: dict[int, Slot] = {}
    current = 0
    for column, (role, seat) in enumerate(roles):
        if role == "player":
            current = seat if seat is not None else sum(slot.player is not None for slot in slots.values())
        if role in ("player", "score", "points"):
            slot = slots.setdefault(current if seat is None else seat, Slot())
            if getattr(slot, role) is None:
                setattr(slot, role, column)
    whole = [
        slot
        for _seat, slot in sorted(slots.items())
        if slot.player is not None and (slot.score, slot.points) != (None, None)
    ]
    if len(whole) == len(slots) == 1:
        return "player-rows", whole
    if len(whole) == len(slots) and len(slots) in (3, 4):
        return "game-rows", whole
    return None


def _player_columns(
    cells: list[str], roles: list[tuple[str, int | None]], rows: Sequence[Row], at: int
) -> _Found | None:
    """Three or more headers that are names, with figures under them."""
    columns = [
        column
        for column, (cell, (role, seat)) in enumerate(zip(cells, roles, strict=True))
        if cell and (not role or seat is not None) and not is_figure(cell)
    ]
    below = [
        [row[column] for column in columns if column < len(row) and not is_blank(row[column])]
        for _line, row in rows[at + 1 : at + 4]
    ]
    first = next((filled for filled in below if filled), [])
    if sum(map(is_figure, first)) < 3 or ("player", None) in roles:
        return None
    holding = {
        column for _line, row in rows[at + 1 :] for column in columns if column < len(row) and is_figure(row[column])
    }
    return "player-columns", [Slot(score=column, name=cells[column]) for column in sorted(holding)]
