"""Which yaku and dora a win can have at all, so that only those are offered."""

from ledger.core.refusal import Refusal
from ledger.scoring.claims import Claims, complete_claims, count_han
from ledger.scoring.reading import Situation
from ledger.scoring.rules import Rules
from ledger.scoring.yaku import DORA


def is_possible(name: str, closed: bool, situation: Situation, rules: Rules) -> bool:
    """Whether a yaku or a kind of dora can be claimed, and these rules count it."""
    if not closed and situation.riichi:
        return False
    claims = Claims()
    claims.counts.update([name, "haku"] if name in DORA else [name])  # dora count only beside a yaku
    try:
        complete_claims(claims, closed, situation, rules)
        return bool(dict(count_han(claims, closed, rules).yaku).get(name))
    except Refusal:
        return False
