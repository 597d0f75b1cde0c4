"""Slips with the sticks that fit the count: what they leave owed, and the commands that close them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.audit.explanation import Error, Question
from ledger.audit.mistakes import hand_label
from ledger.audit.slips import Slip, dues
from ledger.core.language import Message, _
from ledger.game import commands
from ledger.game.events import Payable, Payment
from ledger.game.fewest_transfers import fewest_transfers
from ledger.game.replay import Hand
from ledger.game.revising import amendment
from ledger.game.state import State

_MOST_DESCRIPTIONS = 3


def slips_error(slips: Sequence[Slip]) -> Error:
    """Return one error for slips in one hand that leave the same gap, given likeliest first."""
    first, hand = slips[0], slips[0].hand
    descriptions = list(dict.fromkeys(slip.text for slip in slips))[:_MOST_DESCRIPTIONS]
    asked = descriptions[0]
    for description in descriptions[1:]:
        asked = _("{one}, or {other}", one=asked, other=description)
    return replace(sticks_error(first.kind, hand.dealt, hand.name, asked, first.gap), text=first.text)


def sticks_error(kind: str, state: State, where: Message, text: Message, gap: Sequence[int]) -> Error:
    asked = _("In {hand}, is it true that {what}?", hand=hand_label(state), what=text)
    question = Question(f"sticks {state.hand} {' '.join(map(str, gap))}", asked)
    return Error("sticks", kind, state.hand, where, text, (question,), debts(gap, state.players))


def debts(gap: Sequence[int], players: Sequence[str]) -> tuple[Payment, ...]:
    """Return the payments that would put the trays right, in seat order. An empty name is the table."""
    names = [*players, ""]
    short = [*(-off for off in gap), sum(gap)]
    payments = fewest_transfers(dict(zip(names, short, strict=True)))
    return tuple(sorted(payments, key=lambda payment: (names.index(payment.payer), names.index(payment.payee))))


def recording(slip: Slip, logged: Hand) -> commands.InGame | None:
    """Return the amendment that records what was really paid for a win or a draw, and repays the difference.

    The slip's own hand may be a mended one. The amendment is of the hand as it is `logged`, and mends it too.
    """
    outcome = slip.hand.full_outcome
    if not isinstance(outcome, Payable) or not slip.mispaid or outcome.paid:
        return None
    return replace(amendment(logged, replace(outcome, paid=_paid(slip)), slip.kind), repay=True)


def _paid(slip: Slip) -> tuple[Payment, ...]:
    """Return what was handed over in all, between each payer and payee whom the slip touches."""
    off: Counter[tuple[int, int]] = Counter()
    for transfer in slip.due:
        off[transfer.payer, transfer.payee] -= transfer.points
    for transfer in slip.instead:
        off[transfer.payer, transfer.payee] += transfer.points
    due, name = dues(slip.hand.last), slip.hand.dealt.name
    return tuple(
        Payment(name(payer), name(winner), due[payer, winner] + points)
        for (payer, winner), points in off.items()
        if points
    )
