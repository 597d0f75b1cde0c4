"""What is unsettled in a game: disputes, differences between due and paid, and figures that do not add up."""

from collections import Counter

from ledger.game.events import Dispute, Payment, Ruling, Unexplained
from ledger.game.referee import LIKELY_STICKS
from ledger.game.replay import Game, Hand
from ledger.game.settlement import gap_of
from ledger.game.state import STICK, Step


def rulings(game: Game, on: Step) -> list[Ruling]:
    return [step.entry for step in game.steps if isinstance(step.entry, Ruling) and step.entry.hand == on.number]


def disputes(game: Game, hand: Hand) -> list[Dispute]:
    """Return the disputes raised on a hand since its last ruling."""
    raised: list[Dispute] = []
    for step in game.steps:
        if isinstance(step.entry, Dispute) and step.entry.hand == hand.last.number:
            raised.append(step.entry)
        elif isinstance(step.entry, Ruling) and step.entry.hand == hand.last.number:
            raised.clear()
    return raised


def owed(game: Game, hand: Hand) -> tuple[Payment, ...]:
    """Return what would have to change hands to make paid equal due, less what has been ruled on.

    A difference that was ruled to stand is forgotten if an amendment takes it away; a repayment never is.
    """
    debts: Counter[tuple[str, str]] = Counter()

    def owe(payer: str, payee: str, points: int) -> None:
        debts[payer, payee] += points
        debts[payee, payer] -= points

    for transfer in hand.last.transfers:
        if transfer.reason == "mispaid":
            owe(game.players[transfer.payee], game.players[transfer.payer], transfer.points)
    for ruling in rulings(game, hand.last):
        for payment in ruling.owed:
            if ruling.repay or debts[payment.payer, payment.payee] >= payment.points:
                owe(payment.payer, payment.payee, -payment.points)
    return tuple(Payment(*sides, points) for sides, points in debts.items() if points > 0)


def is_open_row(game: Game, hand: Hand) -> bool:
    """Say whether no hand gives this row of a sheet, and nobody has ruled on it."""
    return isinstance(hand.outcome, Unexplained) and not rulings(game, hand.last)


def open_gap(game: Game) -> int:
    """Return how far a result's figures are over what they should add up to, or 0 if they were ruled to stand."""
    final = game.start.final
    if not final or game.result_stands:
        return 0
    if not final.settled:
        return gap_of(final, game.rules)
    total = sum(points for _player, points in final.figures)
    are_sticks = game.rules.leftover_sticks == "nobody" and -total in range(0, LIKELY_STICKS * STICK + 1, STICK)
    return 0 if are_sticks else total
