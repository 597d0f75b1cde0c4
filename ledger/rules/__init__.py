"""The rules of a game, as one frozen value. `docs/rules.md` says what each key does."""

from typing import Literal

from msgspec import Struct, field

Column = Literal["ron", "dealer_ron", "tsumo", "dealer_tsumo"]
FU = (20, 25, *range(30, 171, 10))


class Cell(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """A house rule for one cell of the score table. A non-dealer's tsumo has two figures, the dealer's last."""

    han: int
    fu: int
    column: Column
    points: tuple[int, ...]


class Rules(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """No key has a default, so a stored game spells out every one. Uma is in thousandths, like every result."""

    name: str
    seats: Literal[3, 4]
    length: Literal["south", "east"]
    start: int
    return_: int = field(name="return")
    uma: tuple[int, ...] | Literal["floating"]
    rounding: Literal["none", "half-up", "half-down"]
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
