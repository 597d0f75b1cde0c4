"""The amendment that makes the ledger follow a win that was paid amiss."""

from collections import Counter

from ledger.audit.search import Cause
from ledger.audit.slips import Slip
from ledger.commands import game as commands
from ledger.game.events import Ron, Tsumo


def amendment(cause: Cause) -> commands.Amend | None:
    """Only one slip in what was paid for a win has one. It leaves the hand's riichi as they are."""
    slip, *others = cause.slips
    outcome = slip.hand.outcome
    if others or not isinstance(outcome, Ron | Tsumo) or not slip.mispaid:
        return None
    entry: commands.Outcome
    if isinstance(outcome, Ron):
        wins = tuple(commands.Win(win.player, win.value) for win in outcome.wins)
        entry = commands.Ron(wins, outcome.discarder, outcome.pao, outcome.riichi_tile, _paid(slip))
    else:
        entry = commands.Tsumo(commands.Win(outcome.win.player, outcome.win.value), outcome.pao, _paid(slip))
    return commands.Amend(slip.hand.number, entry, slip.kind)


def _paid(slip: Slip) -> tuple[commands.Paid, ...]:
    """What was handed over in all, between each payer and winner whom the slip touches."""
    off: Counter[tuple[int, int]] = Counter()
    for transfer in slip.due:
        off[transfer.payer, transfer.payee] -= transfer.points
    for transfer in slip.instead:
        off[transfer.payer, transfer.payee] += transfer.points
    due: Counter[tuple[int, int]] = Counter()
    for transfer in slip.hand.last.transfers:
        if transfer.reason in ("hand", "honba"):
            due[transfer.payer, transfer.payee] += transfer.points

    name, several = slip.hand.dealt.name, len(slip.hand.wins) > 1
    paid = []
    for (payer, winner), points in off.items():
        if points:
            paid.append(commands.Paid(due[payer, winner] + points, name(payer), name(winner) if several else ""))
    return tuple(paid)
