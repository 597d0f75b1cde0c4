"""How often a hand ends in each way. These are estimates, by which one account of a hand is preferred to another."""

from functools import lru_cache

from ledger.scoring.payments import why_impossible
from ledger.scoring.reading import Situation
from ledger.scoring.rules import Rules
from ledger.scoring.values import score_of

OUTCOMES = {"ron": 490, "tsumo": 350, "draw": 150, "abort": 7, "chombo": 3}  # in a thousand hands
RIICHI_IN = 4  # one in so many players who did not win had declared riichi

# In a thousand wins.
_VALUES = {
    **{"mangan": 190, "1/30": 140, "2/30": 140, "3/30": 100, "4/30": 80, "2/40": 70, "haneman": 70, "3/40": 55},
    **{"1/40": 40, "3/20": 20, "4/20": 20, "2/20": 12, "3/25": 15, "4/25": 12, "2/25": 8, "baiman": 12},
    **{"1/50": 4, "2/50": 4, "3/50": 4, "1/60": 1, "2/60": 1, "3/60": 1, "1/70": 1, "2/70": 1},
    **{"sanbaiman": 1, "yakuman": 2},
}


@lru_cache(maxsize=64)
def usual_values(dealer: bool, tsumo: bool, rules: Rules) -> dict[str, tuple[str, int]]:
    """Return for each usual call its commonest value, and how many wins in a thousand have that call."""
    by_call: dict[str, tuple[str, int]] = {}
    for value, share in _VALUES.items():
        han, _slash, fu = value.partition("/")
        if not fu or not why_impossible(int(han), int(fu), tsumo):
            call = score_of(value, Situation(tsumo, False, int(not dealer), 0), rules, {}).price.call(tsumo)
            first, earlier = by_call.get(call, (value, 0))
            by_call[call] = first, earlier + share
    return by_call
