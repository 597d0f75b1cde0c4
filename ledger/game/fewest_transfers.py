"""Who pays whom, in the fewest transfers.

A group whose balances cancel is settled in one transfer fewer than it has people, so the fewest transfers come from
the most such groups.
"""

from collections import defaultdict
from itertools import combinations, compress

from ledger.game.events import Payment

_MOST_EXACT = 16  # accounts: fifteen people and the club
_MOST_FOR = {2: 2000, 3: 300, 4: 60}  # how many accounts can be searched quickly for a group of each size


def fewest_transfers(balances: dict[str, int]) -> list[Payment]:
    """Return the payments that settle balances which add up to 0. A positive balance is to be received."""
    left = {name: balance for name, balance in balances.items() if balance}
    groups = []
    for size, most in _MOST_FOR.items():
        # Two that cancel can always be a group, so they are taken out however few are left.
        while (size == 2 or len(left) > _MOST_EXACT) and len(left) <= most and (group := _cancelling_group(left, size)):
            groups.append({name: left.pop(name) for name in group})
    groups += _most_groups(left) if len(left) <= _MOST_EXACT else [left]
    return sorted((payment for group in groups for payment in _settle_group(group)), key=lambda p: (-p.points, p.payer))


def _cancelling_group(balances: dict[str, int], size: int) -> tuple[str, ...]:
    cancelled_by = defaultdict(list)
    for name, balance in balances.items():
        cancelled_by[-balance].append(name)
    can_be_cancelled = map(cancelled_by.__contains__, map(sum, combinations(balances.values(), size - 1)))
    for others in compress(combinations(balances, size - 1), can_be_cancelled):
        for last in cancelled_by[sum(balances[name] for name in others)]:
            if last not in others:
                return (*others, last)
    return ()


def _most_groups(balances: dict[str, int]) -> list[dict[str, int]]:
    """Split the balances into the most groups that each cancel."""
    sums = [0]  # of each subset, which has a bit for each of its accounts
    for balance in balances.values():
        sums += [total + balance for total in sums]
    best: dict[int, list[int]] = {0: []}

    def split(subset: int, cancelling: list[int]) -> list[int]:
        """Return the most groups of a subset that cancels, trying each group that its first account can be in."""
        if subset not in best:
            inside = [group for group in cancelling if group & subset == group]
            first = subset & -subset
            rest = [group for group in inside if not group & first]
            best[subset] = max(([group, *split(subset ^ group, rest)] for group in inside if group & first), key=len)
        return best[subset]

    groups = split(len(sums) - 1, [subset for subset, total in enumerate(sums) if subset and not total])
    return [{name: balances[name] for index, name in enumerate(balances) if group >> index & 1} for group in groups]


def _settle_group(group: dict[str, int]) -> list[Payment]:
    left, payments = dict(group), []
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        payments.append(Payment(payer, payee, min(-left[payer], left[payee])))
        left[payer] += payments[-1].points
        left[payee] -= payments[-1].points
    return payments
