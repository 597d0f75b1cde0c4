"""The rules and their values in a player's words, for where nobody types them."""

from ledger.core.language import Wording, _, pgettext

_NAMES = {
    "seats": _("Players"),
    "length": _("Length"),
    "start": _("Start"),
    "return": _("Return"),
    "uma": _("Uma"),
    "rounding": _("Rounding"),
    "ties": _("Ties"),
    "leftover_sticks": _("Leftover sticks"),
    "kiriage": _("Kiriage"),
    "kazoe": _("Counted yakuman"),
    "yakuman_stack": _("Several yakuman"),
    "double_yakuman": _("Double yakuman"),
    "double_wind_fu": _("Double wind fu"),
    "red_fives": _("Red fives"),
    "open_tanyao": _("Open tanyao"),
    "ippatsu_ura": _("Ippatsu and ura"),
    "renhou": _("Renhou"),
    "tsumo_loss": _("Tsumo loss"),
    "renchan": _("Renchan"),
    "noten": _("Noten payment"),
    "multi_ron": _("Winners on one discard"),
    "multi_ron_honba": _("Honba with several winners"),
    "multi_ron_sticks": _("Sticks with several winners"),
    "aborts": _("Abortive draws"),
    "nagashi": _("Nagashi mangan"),
    "pao_scope": _("Liability"),
    "pao_honba": _("Honba with liability"),
    "bust": _("Bust"),
    "yame": _("Agari-yame"),
    "target": _("Target"),
    "chombo": _("Chombo"),
    "chombo_points": _("Chombo points"),
    "pao_kans": _("Liability for kans"),
    "honba": _("Honba"),
    "substitute": _("An absent player"),
    "more_hands": _("Hands after the signal"),
    "chombo_counts": _("Chombo after the signal"),
    "none_afloat": _("Uma with nobody afloat"),
    "honba_ron": _("Honba on a ron"),
    "honba_tsumo": _("Honba on a tsumo"),
}
_VALUES = {
    "true": _("yes"),
    "false": _("no"),
    "none": _("none"),
    "south": _("hanchan"),
    "east": _("East only"),
    "floating": _("floating"),
    "half-up": _("up from 500"),
    "half-down": _("up from 600"),
    "up": _("always up"),
    "down": _("always down"),
    "seat": _("by the seat"),
    "split": _("shared"),
    "first": pgettext("of a rule", "the first"),
    "nobody": _("nobody"),
    "mangan": _("mangan"),
    "tenpai": _("on tenpai"),
    "win": _("on a win"),
    "head-bump": _("one (head bump)"),
    "double": _("up to two"),
    "triple": _("up to three"),
    "each": _("each winner"),
    "own": _("each their own"),
    "hand": _("the whole hand"),
    "yakuman": _("its yakuman"),
    "liable": _("the liable player"),
    "discarder": _("the discarder"),
    "below-zero": _("below 0"),
    "at-zero": _("at 0 or below"),
    "never": _("never"),
    "after-uma": _("off the result"),
    "score": _("off the score"),
    "usual": _("as is usual"),
}


def rule_name(key: str) -> Wording:
    """Name a rule. A house payment goes by its cell, as in `3/30 dealer ron`."""
    return _NAMES.get(key) or key.removeprefix("payments.").replace(".", " ").replace("_", " ")


def value_name(value: str) -> Wording:
    return _VALUES.get(value) or value.replace(",", ", ")
