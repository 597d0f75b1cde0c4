"""What yaku or tiles were found to be worth, and everything that the finding depends on."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from ledger.core.language import Message, _
from ledger.scoring.rules import Rules

WINDS = ("East", "South", "West", "North")
_WIND_NAMES = (_("East"), _("South"), _("West"), _("North"))
_Size = Annotated[int, Meta(ge=0, le=999)]

# The rules that can change a reading.
_DECIDING = (
    "seats", "kiriage", "kazoe", "yakuman_stack", "double_yakuman", "double_wind_fu", "red_fives", "open_tanyao",
    "ippatsu_ura", "renhou",
)  # fmt: skip


class Situation(Struct, frozen=True, gc=False):
    """What the game knows about a win. Winds count from 0 for East, so the dealer's `seat` is 0."""

    tsumo: bool
    riichi: bool
    seat: int
    round: int


class Reading(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a hand's yaku or tiles come to: each yaku with its han (or number of yakuman), and any known fu parts.

    `mangan` marks a hand that is one whatever its fu, and `liable` counts the yakuman that can carry liability.
    """

    yaku: tuple[tuple[str, int], ...]
    han: _Size = 0
    fu: _Size = 0
    parts: tuple[tuple[str, int], ...] = ()
    yakuman: _Size = 0
    liable: _Size = 0
    mangan: bool = False


def wind_name(index: int) -> Message:
    """Return one of `WINDS` as it is shown."""
    return _WIND_NAMES[index]


@lru_cache(maxsize=1024)
def reading_key(situation: Situation, rules: Rules) -> str:
    """Return the key under which a reading is stored. The reading holds for as long as this stays the same."""
    how = "tsumo" if situation.tsumo else "ron"
    if situation.riichi:
        how = f"riichi {how}"
    deciding = ",".join(str(getattr(rules, key)).lower() for key in _DECIDING)
    return f"{how} {WINDS[situation.seat][0]}/{WINDS[situation.round][0]} {deciding}"
