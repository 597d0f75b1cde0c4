"""Slips with the sticks that fit the count: what they leave owed, and the commands that close them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.audit.explanation import Error, Question
from ledger.audit.mistakes import in_hand
from ledger.audit.slips import Slip
from ledger.core.language import _
from ledger.game import commands
from ledger.game.as_commands import outcome_command
from ledger.game.events import Payment, Ron, Tsumo
from ledger.game.fewest_transfers import fewest_transfers
from ledger.game.notation import Paid

_STORIES_TOLD = 3


def error_of(slips: Sequence[Slip]) -> Error:
    """Of slips in one hand that leave the same gap, likeliest first."""
    first, hand = slips[0], slips[0].hand
    stories = list(dict.fromkeys(slip.text for slip in slips))[:_STORIES_TOLD]
    text = stories[0]
    for story in stories[1:]:
        text = _("{one}, or {other}", one=text, other=story)
    asked = _("In {hand}, is it true that {what}?", hand=in_hand(hand.dealt), what=text)
    question = Question(f"sticks {hand.number} {' '.join(map(str, first.gap))}", asked)
    return Error("sticks", first.kind, hand.number, hand.name, text, (question,), debts(first.gap, hand.dealt.players))


def debts(gap: Sequence[int], players: Sequence[str]) -> tuple[Payment, ...]:
    """What would put the trays right, in seat order. An empty name is the table."""
    names = [*players, ""]
    short = [*(-off for off in gap), sum(gap)]
    payments = fewest_transfers(dict(zip(names, short, strict=True)))
    return tuple(sorted(payments, key=lambda payment: (names.index(payment.payer), names.index(payment.payee))))


def recording(slip: Slip) -> list[commands.AboutAHand]:
    """For a win that was paid amiss: what changed hands is put on record, and then the difference is repaid."""
    outcome = slip.hand.outcome
    if not isinstance(outcome, Ron | Tsumo) or not slip.mispaid or outcome.paid:
        return []
    entry = replace(outcome_command(outcome), paid=_paid(slip), riichi=None)
    return [
        commands.Amend(slip.hand.number, entry, slip.kind),
        commands.Ruling(slip.hand.number, repay=True, reason=slip.kind),
    ]


def set_count_aside(slips: Sequence[Slip]) -> list[commands.InGame]:
    """For any other: the ledger is right, so the count is set aside once the sticks are handed over."""
    return [commands.SetCountAside("; ".join(f"{slip.kind} in hand {slip.hand.number}" for slip in slips))]


def _paid(slip: Slip) -> tuple[Paid, ...]:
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
            paid.append(Paid(due[payer, winner] + points, name(payer), name(winner) if several else ""))
    return tuple(paid)
