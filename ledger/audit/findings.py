"""What a referee has yet to decide in a game. Each check returns its findings, so one run reports them all."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ledger.game.events import Count, Dispute, Payment, Ruling
from ledger.game.referee import by_seat
from ledger.game.replay import Game, Hand
from ledger.game.settlement import leftover
from ledger.game.state import Step, paid
from ledger.words import listing


class Finding(Struct, frozen=True):
    kind: Literal["dispute", "difference", "misfit"]
    hand: int
    text: str


def latest_count(game: Game) -> Step | None:
    return next((step for step in reversed(game.steps) if isinstance(step.entry, Count)), None)


def ledger_scores(count: Step) -> tuple[int, ...]:
    """What the trays should have held at a count."""
    return paid(count.before.scores, leftover(count.before) if count.before.over else ())


def counted_gap(count: Step) -> tuple[int, ...]:
    """Counted less ledger, by seat."""
    assert isinstance(count.entry, Count)
    trays = by_seat(count.before, count.entry.trays)
    return tuple(tray - score for tray, score in zip(trays, ledger_scores(count), strict=True))


def rulings(game: Game, on: Step) -> list[Ruling]:
    return [step.entry for step in game.steps if isinstance(step.entry, Ruling) and step.entry.hand == on.number]


def disputes(game: Game, hand: Hand) -> list[Dispute]:
    """Those raised on a hand since its last ruling."""
    raised: list[Dispute] = []
    for step in game.steps:
        if isinstance(step.entry, Dispute | Ruling) and step.entry.hand == hand.last.number:
            raised = [*raised, step.entry] if isinstance(step.entry, Dispute) else []
    return raised


def owed(game: Game, hand: Hand) -> tuple[Payment, ...]:
    """What would have to change hands to make paid equal due, less what has been ruled on.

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


def findings(game: Game) -> list[Finding]:
    return [finding for hand in game.hands for check in (_disputed, _mispaid, _misfit) for finding in check(game, hand)]


def _disputed(game: Game, hand: Hand) -> Iterator[Finding]:
    for dispute in disputes(game, hand):
        yield Finding("dispute", hand.number, f"{hand} is disputed: {dispute.reason}")


def _mispaid(game: Game, hand: Hand) -> Iterator[Finding]:
    if debts := owed(game, hand):
        text = listing(f"{debt.payer} owes {debt.payee} {debt.points}" for debt in debts)
        yield Finding("difference", hand.number, f"{hand} was not paid as it was due: {text}.")


def _misfit(game: Game, hand: Hand) -> Iterator[Finding]:
    for won in hand.wins:
        if won.score.misfit:
            seat = "the dealer" if won.seat == hand.dealt.dealer else "a non-dealer"
            text = f"{hand}: {game.players[won.seat]} called {won.value}, which no hand pays {seat} under these rules."
            yield Finding("misfit", hand.number, text)
