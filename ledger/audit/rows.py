"""What may be behind a sheet's row that no hand gives: a figure that is written wrongly, or a wrong payment."""

import heapq
from collections.abc import Iterator
from math import exp, log
from operator import attrgetter, sub

from msgspec import Struct
from msgspec.structs import replace

from ledger.audit.explanation import Error, Explanation, Question, merge_duplicates
from ledger.audit.mistakes import describe_hand, hand_key, hand_label
from ledger.audit.odds import CERTAIN, RATES
from ledger.audit.remedies import debts
from ledger.audit.slips import dues, slips
from ledger.audit.trial import game_after
from ledger.core.language import Message, _, all_of
from ledger.game.events import Chombo, Outcome, Payable, Payment, Unexplained
from ledger.game.replay import Game, Hand
from ledger.game.revising import amendment
from ledger.game.rows.hands import Account, accounts, hands_giving, hands_like
from ledger.game.rows.miswritten import miswritings
from ledger.game.state import NOBODY, State

_MOST_TRIED, _MOST_PRICED = 8, 14
# As surprises.
_LISTED_WITHIN = 6.0  # of the likeliest
_ANY_PAYMENT, _FURTHER_PAYER, _ONLY_ON_PAPER, _OTHER_SEQUEL = 7.5, 2.0, 1.5, 6.0


class _Suspect(Struct, frozen=True):
    """The hand that was `due`, how it came to be written otherwise, and what was `paid` if that was wrong."""

    surprise: float
    due: Account
    kind: str
    text: Message
    paid: tuple[Payment, ...] = ()


def explain_row(game: Game, hand: Hand) -> list[Explanation]:
    """Return what would give a row. Each explanation's command has been entered on a copy of the game."""
    is_last, left = hand is game.hands[-1], _position(hand.last.after)
    suspects = [
        replace(one, surprise=one.surprise + _OTHER_SEQUEL * (not is_last and _position(one.due.step.after) != left))
        for one in _suspects(hand, is_last)
    ]
    found: list[tuple[float, Explanation]] = []
    for suspect in heapq.nsmallest(_MOST_TRIED, suspects, key=attrgetter("surprise")):
        if found and suspect.surprise > found[0][0] + _LISTED_WITHIN:
            break
        if explanation := _explain(suspect, game, hand):
            found.append((suspect.surprise, explanation))
    return merge_duplicates([explanation for _surprise, explanation in found])


def _suspects(hand: Hand, is_last: bool) -> Iterator[_Suspect]:
    state, row = hand.last.before, hand.outcome
    assert isinstance(row, Unexplained)
    changes = tuple(map(sub, hand.last.after.scores, state.scores))
    if row.miscopied:
        for due in hands_giving(state, changes):
            text = _("a figure was miscopied in this row alone: {slip}", slip=_wrong_figures(hand, due))
            yield _Suspect(due.surprise, due, "figure miscopied", text)
        return
    for slip in miswritings(state, hand.written):
        text = _wrong_figures(hand, slip.account)
        if not is_last:
            text = _("a slip of arithmetic was carried on: {slip}", slip=text)
        yield _Suspect(slip.surprise, slip.account, "slip of arithmetic", text)
    yield from _wrong_payments(hand, changes)
    for due in accounts(state, map(Chombo, state.players)) if not any(changes) else ():
        if due.step.after.scores == state.scores:
            yield _Suspect(due.surprise, due, "chombo", _("the hand was dealt again, at a cost that comes after uma"))


def _wrong_figures(hand: Hand, due: Account) -> Message:
    return all_of(
        _("{player}'s {meant} was written as {written}", player=player, meant=meant, written=written)
        for player, written, meant in zip(hand.dealt.players, hand.written, due.step.after.scores, strict=True)
        if written != meant
    )


def _wrong_payments(hand: Hand, changes: tuple[int, ...]) -> Iterator[_Suspect]:
    """Yield the nearest hands as paid wrongly, by a known slip or by any amount, and as only written wrongly."""
    gaps = [
        (due, tuple(map(sub, hand.written, due.step.after.scores))) for due in hands_like(hand.last.before, changes)
    ]
    paid = [(due, gap, payments) for due, gap in gaps if not sum(gap) and (payments := _as_paid(due, gap))]

    def distance(gap: tuple[int, ...]) -> float:
        return log(1 + max(map(abs, gap)) / 300) + _FURTHER_PAYER * (len(set(gap) - {0}) > 2)

    for due, gap, payments in heapq.nsmallest(_MOST_PRICED, paid, key=lambda one: one[0].surprise + distance(one[1])):
        known = [slip for slip in slips([Hand([due.step])], 0, NOBODY) if slip.mispaid and slip.gap == gap]
        amiss = all_of(_paid_amiss(due, payment) for payment in payments)
        surprise, kind, text = due.surprise + _ANY_PAYMENT + distance(gap), "wrong payment", amiss
        if known:
            slip = max(known, key=lambda slip: RATES[slip.kind])
            surprise, kind, text = due.surprise - log(RATES[slip.kind] / 1000), slip.kind, slip.text
        yield _Suspect(surprise, due, kind, text, payments)
        only_written = _("the sticks were paid rightly, and the amount was only written wrongly")
        yield _Suspect(surprise + _ONLY_ON_PAPER, due, "slip of arithmetic", only_written)


def _as_paid(due: Account, gap: tuple[int, ...]) -> tuple[Payment, ...]:
    """Return the payments that leave this gap, if other amounts between the same players do."""
    owed, name, left = dues(due.step), due.step.before.name, list(gap)
    has_one_payer, payments = len({payer for payer, _payee in owed}) == 1, []
    for (payer, payee), points in owed.items():
        if over := gap[payee] if has_one_payer else -gap[payer]:
            payments.append(Payment(name(payer), name(payee), points + over))
            left[payer], left[payee] = left[payer] + over, left[payee] - over
    is_possible = not any(left) and all(paid.points >= 0 and not paid.points % 100 for paid in payments)
    return tuple(payments) if is_possible else ()


def _paid_amiss(due: Account, paid: Payment) -> Message:
    state = due.step.before
    points = dues(due.step)[state.seat(paid.payer), state.seat(paid.payee)]
    return _("{player} paid {points} where {due} was due", player=paid.payer, points=paid.points, due=points)


def _explain(suspect: _Suspect, game: Game, hand: Hand) -> Explanation | None:
    """Return a suspect as an explanation, unless it would give a later hand another round, or make it impossible."""
    due = suspect.due.step
    outcome: Outcome = suspect.due.outcome
    if isinstance(outcome, Payable):
        outcome = replace(outcome, paid=suspect.paid)
    declared = tuple(map(due.before.name, due.before.riichi))
    command = game.pinned(amendment(hand, replace(outcome, riichi=declared + outcome.riichi), suspect.kind))
    mended = game_after(game, [command])
    if not mended or _rounds(mended) != _rounds(game):
        return None
    here, what = hand_label(hand.dealt), describe_hand(due)
    questions = [
        Question(f"row {hand.number} {hand_key(due)}", _("Did {hand} end like this: {what}?", hand=here, what=what))
    ]
    owed: tuple[Payment, ...] = ()
    if suspect.paid:
        asked = _("In {hand}, did the sticks really move as the sheet has it?", hand=here)
        questions.append(Question(f"paid {hand.number}", asked))
        owed = debts(tuple(map(sub, hand.written, due.after.scores)), game.players)
    moved = zip(game.players, map(sub, mended.scores, game.scores), strict=True)
    text = _("{slip} (the hand: {what})", slip=suspect.text, what=what)
    error = Error("sticks" if owed else "log", suspect.kind, hand.number, hand.name, text, tuple(questions), owed)
    error = replace(error, should=due.after.scores, shift=tuple((player, points) for player, points in moved if points))
    return Explanation(int(CERTAIN * exp(-suspect.surprise)), (error,), (command,))


def _position(state: State) -> tuple[int, int, int]:
    return state.deal, state.honba, len(state.pot)


def _rounds(game: Game) -> list[tuple[int, int]]:
    return [(hand.dealt.deal, hand.dealt.honba) for hand in game.hands]
