"""The rules of a game, as one frozen value. `docs/reference/rules.md` says what each key does."""

from typing import Any, Final, Literal

from msgspec import Struct, field
from msgspec.structs import force_setattr

Column = Literal["ron", "dealer_ron", "tsumo", "dealer_tsumo"]
FU = (20, 25, *range(30, 171, 10))
USUAL: Final = "usual"
_USUAL_VALUES: Final[dict[str, Any]] = {"honba": 300, "substitute": USUAL, "honba_ron": USUAL, "honba_tsumo": USUAL}
# Earlier releases stored rules without these. `presets.as_played` says what that means.
LATER_RULES = ("pao_kans", "more_hands", "chombo_counts", "none_afloat")


class Cell(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """A house rule for one cell of the score table. A non-dealer's tsumo has two figures, the dealer's last."""

    han: int
    fu: int
    column: Column
    points: tuple[int, ...]


class Rules(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """The rules of a game. A default is what a stored game means by leaving its key out, so none may ever change.

    Uma is in thousandths, like every result. `honba` is what one honba adds to a ron among four players.
    """

    name: str
    seats: Literal[3, 4]
    length: Literal["south", "east"]
    start: int
    return_: int = field(name="return")
    uma: tuple[int, ...] | Literal["floating"]
    rounding: Literal["none", "half-up", "half-down", "up", "down"]
    ties: Literal["seat", "split"]
    leftover_sticks: Literal["first", "nobody"]
    kiriage: bool
    kazoe: bool
    yakuman_stack: bool
    double_yakuman: bool
    double_wind_fu: Literal[2, 4]
    red_fives: bool
    open_tanyao: bool
    ippatsu_ura: bool
    renhou: Literal["none", "mangan"]
    tsumo_loss: bool
    payments: tuple[Cell, ...]
    renchan: Literal["tenpai", "win"]
    noten: int
    multi_ron: Literal["head-bump", "double", "triple"]
    multi_ron_honba: Literal["first", "each"]
    multi_ron_sticks: Literal["first", "own"]
    aborts: bool
    nagashi: bool
    pao_scope: Literal["hand", "yakuman", "none"]
    pao_honba: Literal["liable", "discarder"]
    bust: Literal["below-zero", "at-zero", "never"]
    yame: bool
    target: int
    chombo: Literal["mangan", "after-uma", "score"]
    chombo_points: int
    pao_kans: bool | None = None
    honba: int = _USUAL_VALUES["honba"]
    substitute: int | Literal["usual", "seat"] = USUAL  # the result of a player who had one
    more_hands: int | None = None
    chombo_counts: bool | None = None
    none_afloat: bool | None = None
    honba_ron: int | Literal["usual"] = USUAL
    honba_tsumo: int | Literal["usual"] = USUAL

    def __post_init__(self) -> None:
        # msgspec omits a default by identity, and equal rules must encode to the same bytes.
        for key, usual in _USUAL_VALUES.items():
            if getattr(self, key) == usual:
                force_setattr(self, key, usual)

    @property
    def liable_for_kans(self) -> bool:
        return self.pao_kans is not False

    @property
    def lacking(self) -> list[str]:
        """The keys of the `LATER_RULES` that these were stored without."""
        return [key for key in LATER_RULES if getattr(self, key) is None]

    def one_honba(self, tsumo: bool) -> int:
        """Return what one honba adds to a ron, or to each share of a tsumo."""
        own = self.honba_tsumo if tsumo else self.honba_ron
        return own if isinstance(own, int) else self.honba // 3 * (1 if tsumo else self.seats - 1)
