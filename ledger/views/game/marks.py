"""What a referee has done to a hand, and what a correction does to its debts."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from ledger.audit.findings import owes
from ledger.core.language import Message, _, all_of
from ledger.core.reasons import describe_reason
from ledger.game.debts import owed, rulings
from ledger.game.events import Insert, Payment, Unexplained
from ledger.game.provenance import hand_corrections
from ledger.game.replay import Game, Hand


def marks(game: Game, hand: Hand) -> list[Message]:
    notes = []
    for correction in hand_corrections(game, hand):
        if isinstance(correction, Insert):
            notes.append(_("inserted: {reason}", reason=describe_reason(correction.reason)))
        else:
            notes.append(_("corrected: {reason}", reason=describe_reason(correction.reason)))
    for ruling in rulings(game, hand.last):
        if ruling.repay and ruling.owed:
            notes.append(_("ruled to be repaid: {payments}", payments=_paid_back(ruling.owed)))
        elif ruling.owed:
            notes.append(_("ruled to stand: {payments}", payments=_let_off(ruling.owed)))
    if isinstance(hand.outcome, Unexplained) and hand.outcome.miscopied:
        notes.append(_("written as {scores}", scores=" / ".join(map(str, hand.written))))
    if debts := owed(game, hand):
        notes.append(_("open: {debts}", debts=_owing(debts)))
    return notes


def debts_after(before: Game, was: Hand, after: Game, now: Hand | None) -> Iterator[Message]:
    """Describe what becomes of a changed hand's open debts and repayments. The hand is gone if there is no `now`."""
    old, new = owed(before, was), owed(after, now) if now else ()
    figures = {"hand": was.name, "debts": _owing(old)}
    if old and not new:
        yield _("{hand}: this closes an open debt without a payment ({debts}).", **figures)
    elif old and old == new:
        yield _("{hand}: the open debt stays ({debts}).", **figures)
    elif old:
        yield _("{hand}: the open debt ({debts}) changes: now {new}.", new=_owing(new), **figures)
    repaid, still = _repayments(before, was), _repayments(after, now) if now else []
    if kept := [payment for payment in repaid if payment in still]:
        yield _("{hand}: the repayment still counts, once ({paid}).", hand=was.name, paid=_paid_back(kept))
    if gone := [payment for payment in repaid if payment not in still]:
        yield _("{hand}: its repayment is taken out with it ({paid}).", hand=was.name, paid=_paid_back(gone))


def _repayments(game: Game, hand: Hand) -> list[Payment]:
    return [payment for ruling in rulings(game, hand.last) if ruling.repay for payment in ruling.owed]


def _owing(debts: Iterable[Payment]) -> Message:
    return all_of(owes(debt.payer, debt.payee, debt.points) for debt in debts)


def _paid_back(debts: Iterable[Payment]) -> Message:
    return all_of(_("{payer} paid {payee} {points}", **asdict(debt)) for debt in debts)


def _let_off(debts: Iterable[Payment]) -> Message:
    return all_of(_("{payer} need not pay {payee} {points}", **asdict(debt)) for debt in debts)
