"""Slips with the sticks that fit the count: what they leave owed, and the commands that close them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.audit.explanation import Error, Question
from ledger.audit.mistakes import hand_label
from ledger.audit.slips import Slip
from ledger.core.language import Message, _
from ledger.game import commands
from ledger.game.as_commands import outcome_command
from ledger.game.events import Payment, Ron, Tsumo
from ledger.game.fewest_transfers import fewest_transfers
from ledger.game.notation import Paid
from ledger.game.state import State

_MOST_DESCRIPTIONS = 3


def slips_error(slips: Sequence[Slip]) -> Error:
    """Return one error for slips in one hand that leave the same gap, given likeliest first."""
    first, hand = slips[0], slips[0].hand
    descriptions = list(dict.fromkeys(slip.text for slip in slips))[:_MOST_DESCRIPTIONS]
    text = descriptions[0]
    for description in descriptions[1:]:
        text = _("{one}, or {other}", one=text, other=description)
    return sticks_error(first.kind, hand.dealt, hand.name, text, first.gap)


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


def recording_commands(slip: Slip) -> list[commands.AboutAHand]:
    """Return the commands that record what was really paid for a mispaid win, and then repay the difference."""
    outcome = slip.hand.outcome
    if not isinstance(outcome, Ron | Tsumo) or not slip.mispaid or outcome.paid:
        return []
    entry = replace(outcome_command(outcome), paid=_paid(slip), riichi=None)
    number = slip.hand.number
    return [commands.Amend(number, entry, slip.kind), commands.Ruling(number, repay=True, reason=slip.kind)]


def _paid(slip: Slip) -> tuple[Paid, ...]:
    """Return what was handed over in all, between each payer and winner whom the slip touches."""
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
