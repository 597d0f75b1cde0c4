"""What is unsettled in a game: disputes, differences between due and paid, and scores that do not add up."""

from collections import Counter

from ledger.game.events import Dispute, Payment, Ruling
from ledger.game.replay import Game, Hand
from ledger.game.state import Step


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


def open_gap(game: Game) -> int:
    """Return how far a result's scores are over what the game began with, or 0 if they were ruled to stand."""
    return game.result.gap if game.result and not game.result_stands else 0
