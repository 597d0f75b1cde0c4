"""The rule card."""

from typing import Any

from ledger.core.language import _, pgettext
from ledger.scoring.presets import as_played, preset, preset_names, title
from ledger.scoring.rules import Rules
from ledger.scoring.settings import KEYS, format_settings
from ledger.views.blocks import Block, Table, heading, number

MEANINGS = {
    "seats": _("players at the table"),
    "length": _("the last wind: south for a hanchan, or east"),
    "start": _("each player's points at the start"),
    "return": _("results count from here; the rest is first place's oka"),
    "uma": _("added to the result, by place"),
    "rounding": _("of final scores to a whole 1000"),
    "ties": _("go to the earlier seat, or split the place"),
    "leftover_sticks": _("who takes the sticks that are left at the end"),
    "kiriage": _("4 han 30 fu and 3 han 60 fu are mangan"),
    "kazoe": _("13 han is a yakuman, not a sanbaiman"),
    "yakuman_stack": _("several yakuman in one hand add up"),
    "double_yakuman": _("the four special yakuman count twice"),
    "double_wind_fu": _("for a pair of the seat and round wind"),
    "red_fives": _("red fives are dora"),
    "open_tanyao": _("tanyao counts in an open hand"),
    "ippatsu_ura": _("ippatsu and ura dora count"),
    "renhou": _("what a ron before one's first draw is worth"),
    "tsumo_loss": _("with three players, the empty seat's share is lost"),
    "renchan": _("the dealer stays on tenpai, or only on a win"),
    "noten": _("paid in all by the noten players at a draw"),
    "multi_ron": _("how many may win on one discard"),
    "multi_ron_honba": _("go to the first winner, or to each"),
    "multi_ron_sticks": _("go to the first winner, or each takes their own"),
    "aborts": _("abortive draws are played"),
    "nagashi": _("nagashi mangan is played"),
    "pao_scope": _("what liability covers"),
    "pao_honba": _("who pays the honba on a ron with liability"),
    "bust": _("when a score ends the game"),
    "yame": _("a leading last dealer ends the game"),
    "target": _("an extra wind is played until someone has this"),
    "chombo": _("a reverse mangan, or points off after-uma or the score"),
    "chombo_points": _("what those last two cost"),
    "pao_kans": _("there is liability for suukantsu too"),
    "honba": _("what each honba adds: a third of it for each opponent"),
    "substitute": _("the result of a player who had one: points, the seat's own, or as is usual"),
    "more_hands": _("hands that are played after the one at the signal"),
    "chombo_counts": _("after the signal, a chombo counts as a hand"),
    "none_afloat": _("floating uma is 8,4,-4,-8 if nobody has the return, and not 0"),
    "honba_ron": _("what each honba adds to a ron, if not as above"),
    "honba_tsumo": _("what each honba adds to each share of a tsumo, if not as above"),
}
_COMPARED = {
    "seats": pgettext("how many", "Seats"),
    "start": _("Start"),
    "return": _("Return"),
    "uma": _("Uma"),
    "kiriage": _("Kiriage"),
    "bust": _("Bust"),
}


def card(rules: Rules) -> list[Block]:
    settings = format_settings(as_played(rules)).items()
    rows = [(key, value, MEANINGS.get(key, _("a house payment"))) for key, value in settings if key != "name"]
    headers = (_("Rule"), pgettext("of a rule", "Value"), _("Meaning"))
    return [heading(_("Rules: {rules}", rules=title(rules))), Table(headers, "<<<", rows)]


def presets() -> list[Block]:
    rows = []
    for name in preset_names():
        settings = format_settings(preset(name))
        rows.append([name, *(settings[key] for key in _COMPARED)])
    return [Table((_("Preset"), *_COMPARED.values()), "<>>><<<", rows)]


def rules_json(rules: Rules) -> dict[str, Any]:
    played = as_played(rules)
    values = {key: getattr(played, field) for key, field in KEYS.items()}
    if rules.uma != "floating":
        values["uma"] = [number(uma) for uma in rules.uma]
    if isinstance(rules.substitute, int):
        values["substitute"] = number(rules.substitute)
    values["payments"] = {f"{cell.han}/{cell.fu}.{cell.column}": cell.points for cell in rules.payments}
    return values
