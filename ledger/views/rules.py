"""The rule card."""

from typing import Any

from ledger.rules import Rules
from ledger.rules.presets import preset, preset_names, title
from ledger.rules.settings import spelt
from ledger.views.blocks import Block, Table, heading

MEANINGS = {
    "seats": "players at the table",
    "length": "the last wind: south for a hanchan, or east",
    "start": "each player's points at the start",
    "return": "results count from here; the rest is first place's oka",
    "uma": "added to the result, by place",
    "rounding": "of final scores to a whole 1000",
    "ties": "go to the earlier seat, or split the place",
    "leftover_sticks": "who takes the sticks that are left at the end",
    "kiriage": "4 han 30 fu and 3 han 60 fu are mangan",
    "kazoe": "13 han is a yakuman, not a sanbaiman",
    "yakuman_stack": "several yakuman in one hand add up",
    "double_yakuman": "the four special yakuman count twice",
    "double_wind_fu": "for a pair of the seat and round wind",
    "red_fives": "red fives are dora",
    "open_tanyao": "tanyao counts in an open hand",
    "ippatsu_ura": "ippatsu and ura dora count",
    "renhou": "what a ron before one's first draw is worth",
    "tsumo_loss": "with three players, the empty seat's share is lost",
    "renchan": "the dealer stays on tenpai, or only on a win",
    "noten": "paid in all by the noten players at a draw",
    "multi_ron": "how many may win on one discard",
    "multi_ron_honba": "go to the first winner, or to each",
    "multi_ron_sticks": "go to the first winner, or each takes their own",
    "aborts": "abortive draws are played",
    "nagashi": "nagashi mangan is played",
    "pao_scope": "what liability covers",
    "pao_honba": "who pays the honba on a ron with liability",
    "bust": "when a score ends the game",
    "yame": "a leading last dealer ends the game",
    "target": "an extra wind is played until someone has this",
    "chombo": "a reverse mangan, or points off after-uma or the score",
    "chombo_points": "what those last two cost",
}


def card(rules: Rules) -> list[Block]:
    rows = [(key, value, MEANINGS.get(key, "a house payment")) for key, value in spelt(rules).items() if key != "name"]
    return [heading(f"Rules: {title(rules)}"), Table(("Rule", "Value", "Meaning"), "<<<", rows)]


def presets() -> list[Block]:
    keys = ("seats", "start", "return", "uma", "kiriage", "bust")
    rows = [(name, *(spelt(preset(name))[key] for key in keys)) for name in preset_names()]
    return [Table(("Preset", *map(str.title, keys)), "<>>><<<", rows)]


def rules_json(rules: Rules) -> dict[str, Any]:
    typed = {
        key: getattr(rules, field)
        for key, field in zip(Rules.__struct_encode_fields__, Rules.__struct_fields__, strict=True)
    }
    uma = rules.uma if rules.uma == "floating" else [each / 1000 for each in rules.uma]
    house = {f"{cell.han}/{cell.fu}.{cell.column}": cell.points for cell in rules.payments}
    return typed | {"uma": uma, "payments": house}
