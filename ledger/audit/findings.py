"""What a referee has yet to decide in a game. Each check returns its findings, so one run reports them all."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ledger.core.language import Message, _, all_of
from ledger.core.refusal import Fix
from ledger.game import commands
from ledger.game.counts import open_count
from ledger.game.debts import disputes, open_gap, owed
from ledger.game.events import Draw, Riichi, Ron, Tsumo
from ledger.game.replay import Game, Hand
from ledger.game.state import Step
from ledger.game.substitutes import at_the_trays, sitting
from ledger.scoring.calls import describe_value

_NEVER_OPEN = frozenset({Riichi, Draw})


class Finding(Struct, frozen=True):
    """Something for a referee to decide. Its `hand` is 0 if it is about the whole game.

    Any one of the `fixes` closes it, once it is given a reason.
    """

    kind: Literal["dispute", "difference", "misfit", "unbalanced", "duplicate"]
    hand: int
    text: Message
    fixes: tuple[Fix, ...] = ()


def owes(payer: str, payee: str, points: int) -> Message:
    return _("{payer} owes {payee} {points}", payer=payer, payee=payee, points=points)


def findings(game: Game) -> list[Finding]:
    results = list(_unbalanced(game))
    for hand in game.hands:
        for check in (_disputed, _mispaid, _misfit):
            results += check(game, hand)
    return results


def is_open(game: Game) -> bool:
    """Whether an audit would find anything."""
    if not open_gap(game) and not any(map(_needs_a_look, game.steps)):
        return False
    return bool(open_count(game) or findings(game))


def _needs_a_look(step: Step) -> bool:
    """Whether an open count, or a finding about a hand, could start from this step."""
    entry = step.entry
    if type(entry) is Ron or type(entry) is Tsumo:
        for won in step.wins:
            if won.score.misfit:
                return True
        return bool(entry.paid)
    return type(entry) not in _NEVER_OPEN


def _unbalanced(game: Game) -> Iterator[Finding]:
    gap = open_gap(game)
    if not gap:
        return
    expected = game.rules.start * game.rules.seats
    figures = {"total": expected + gap, "expected": expected, "gap": abs(gap)}
    if gap > 0:
        text = _("The scores add up to {total}, not {expected}: {gap} over.", **figures)
    else:
        text = _("The scores add up to {total}, not {expected}: {gap} short.", **figures)
    yield Finding("unbalanced", 0, text, (Fix(_("Let the scores stand"), game.pinned(commands.LetResultStand())),))


def _disputed(game: Game, hand: Hand) -> Iterator[Finding]:
    for dispute in disputes(game, hand):
        text = _("{hand} is disputed: {note}", hand=hand.name, note=dispute.reason)
        if owed(game, hand):
            fixes = _verdicts(game, hand)
        else:
            fixes = (Fix(_("Close the dispute"), game.pinned(commands.Ruling(hand.number))),)
        yield Finding("dispute", hand.number, text, fixes)


def _mispaid(game: Game, hand: Hand) -> Iterator[Finding]:
    if debts := owed(game, hand):
        trays = at_the_trays(game)
        owing = all_of(owes(trays[debt.payer], trays[debt.payee], debt.points) for debt in debts)
        text = _("{hand} was not paid as it was due: {debts}.", hand=hand.name, debts=owing)
        yield Finding("difference", hand.number, text, _verdicts(game, hand))


def _misfit(game: Game, hand: Hand) -> Iterator[Finding]:
    """Find calls that no hand pays. They have no fix, since only the table knows the hand's true value."""
    for won in hand.wins:
        if not won.score.misfit:
            continue
        player = sitting(game.start, hand.number)[won.seat]
        figures = {"hand": hand.name, "player": player, "value": describe_value(won.value)}
        if won.seat == hand.dealt.dealer:
            text = _("{hand}: {player} called {value}, which no hand pays the dealer under these rules.", **figures)
        else:
            text = _("{hand}: {player} called {value}, which no hand pays a non-dealer under these rules.", **figures)
        yield Finding("misfit", hand.number, text)


def _verdicts(game: Game, hand: Hand) -> tuple[Fix, ...]:
    return (
        Fix(_("Let it stand"), game.pinned(commands.Ruling(hand.number, stands=True))),
        Fix(_("Repay the difference"), game.pinned(commands.Ruling(hand.number, repay=True))),
    )
