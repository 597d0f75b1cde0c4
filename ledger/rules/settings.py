"""Rules as `KEY=VALUE` settings, read and written."""

import re
from collections.abc import Iterable
from typing import Any, get_args

from msgspec import structs

from ledger import words
from ledger.figures import bounded, decimal, thousandths, whole
from ledger.refusal import Refusal
from ledger.rules import FU, Cell, Column, Rules
from ledger.words import fold, listing, quoted, suggestion

KEYS = dict(zip(Rules.__struct_encode_fields__, Rules.__struct_fields__, strict=True))
_TRUTH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
_CELL = re.compile(r"payments\.([1-4])/([0-9]{2,3})\.(\w+)")


def choices(key: str) -> tuple[object, ...]:
    """The values that a key can take, where it has a fixed few."""
    kind = Rules.__annotations__[KEYS[key]]
    return () if key in ("uma", "payments") else ("true", "false") if kind is bool else get_args(kind)


def read_settings(settings: Iterable[str], cells: tuple[Cell, ...] = ()) -> dict[str, Any]:
    """Settings as fields of `Rules`. House payments are added to `cells`."""
    fields: dict[str, Any] = {}
    house = {(cell.han, cell.fu, cell.column): cell for cell in cells}
    for setting in settings:
        typed, equals, text = setting.partition("=")
        key = fold(typed).replace("-", "_")
        if not equals:
            raise Refusal(f"The setting {quoted(setting)} has no value.", "Write KEY=VALUE, as in kiriage=true.")
        if key == "payments" and fold(text) == "none":
            house.clear()
        elif key.startswith("payments"):
            cell = _cell(key, text)
            house[cell.han, cell.fu, cell.column] = cell
        elif key in KEYS:
            fields[KEYS[key]] = _value(key, text)
        else:
            raise Refusal(f"There is no rule {quoted(typed)}.", suggestion(key, KEYS, "`tenbou rules` lists them."))
    return fields | {"payments": tuple(sorted(house.values()))}


def changed(rules: Rules, settings: Iterable[str]) -> Rules:
    """These rules, with some keys set otherwise."""
    return checked(structs.replace(rules, **read_settings(settings, rules.payments)))


def spelt(rules: Rules) -> dict[str, str]:
    """Every setting of these rules, as it would be typed."""
    typed = {key: str(getattr(rules, field)).lower() for key, field in KEYS.items() if key != "payments"}
    typed["name"] = rules.name
    if rules.uma != "floating":
        typed["uma"] = ",".join(decimal(uma, places=0) for uma in rules.uma)
    for cell in rules.payments:
        typed[f"payments.{cell.han}/{cell.fu}.{cell.column}"] = "/".join(map(str, cell.points))
    return typed


def checked(rules: Rules) -> Rules:
    """The rules, if they agree with each other."""
    if not words.note(rules.name, 80):
        raise Refusal("The rules have an empty name.", "Give one, or leave the key out.")
    for key in ("start", "return", "target", "chombo_points"):
        bounded(getattr(rules, KEYS[key]), key, 0, 1_000_000, 100)
    bounded(rules.noten, f"noten, which {rules.seats} players share evenly", 0, 60_000, {3: 200, 4: 600}[rules.seats])
    if rules.return_ < rules.start:
        raise Refusal(
            f"The return of {rules.return_} is below the start of {rules.start}.",
            f"Set return to {rules.start} for no oka, or higher.",
        )
    if rules.chombo != "mangan" and not rules.chombo_points:
        raise Refusal(f"With chombo={rules.chombo} a chombo would cost nothing.", "Set chombo_points too, as in 20000.")
    if rules.uma == "floating":
        if rules.seats != 4:
            raise Refusal("Floating uma is for four players.", "Give three figures, as in uma=20,0,-20.")
    elif len(rules.uma) != rules.seats:
        raise Refusal(f"The uma has {len(rules.uma)} places for {rules.seats} players.", "Give one figure per place.")
    elif sum(rules.uma) or any(uma % 100 for uma in rules.uma) or sorted(rules.uma, reverse=True) != list(rules.uma):
        raise Refusal(
            f"The uma {spelt(rules)['uma']} is not possible.",
            "Give it from first place down, in steps of 0.1, adding up to 0, as in 15,5,-5,-15.",
        )
    for cell in rules.payments:
        _check_cell(cell)
    return rules


def _value(key: str, text: str) -> object:
    typed = fold(text)
    if key == "name":
        return text.strip()
    if key == "uma":
        return typed if typed == "floating" else tuple(thousandths(uma, "the uma") for uma in re.split("[,/]", typed))
    if not choices(key):
        return whole(text, key)
    known = _TRUTH if "true" in choices(key) else {str(choice): choice for choice in choices(key)}
    if typed not in known:
        raise Refusal(f"{key} cannot be {quoted(text)}.", f"Choose {listing(choices(key), 'or')}.")
    return known[typed]


def _cell(key: str, text: str) -> Cell:
    match = _CELL.fullmatch(key)
    if not match or match[3] not in get_args(Column):
        raise Refusal(
            f"{quoted(key)} is not a cell of the score table.",
            f"Write payments.HAN/FU.COLUMN=POINTS, for 1 to 4 han and {listing(get_args(Column), 'or')}.",
        )
    column: Any = match[3]
    points = sorted(whole(part, key) for part in fold(text).removesuffix("all").split("/"))
    return Cell(int(match[1]), int(match[2]), column, tuple(points))


def _check_cell(cell: Cell) -> None:
    where = f"payments.{cell.han}/{cell.fu}.{cell.column}"
    if not 1 <= cell.han <= 4 or cell.fu not in FU:
        raise Refusal(f"{where} is not a cell of the score table.", "Fu are 20, 25, 30, 40 and so on up to 170.")
    if len(cell.points) != 1 + (cell.column == "tsumo"):
        raise Refusal(f"{where} has the wrong number of figures.", "A tsumo takes two, as in 1000/2000; the rest, one.")
    for points in cell.points:
        bounded(points, where, 100, 100_000, 100)
