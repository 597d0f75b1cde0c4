"""What a referee has yet to decide in a game. Each check returns its findings, so one run reports them all."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ledger.core.figures import decimal
from ledger.core.language import Message, _, all_of, joined, one_of
from ledger.core.refusal import Fix
from ledger.game import commands
from ledger.game.counts import open_count
from ledger.game.debts import disputes, is_open_row, open_gap, owed
from ledger.game.events import Draw, Riichi, Ron, Tsumo, Win
from ledger.game.replay import Game, Hand
from ledger.game.revising import amendment, wins_of, with_win
from ledger.game.state import Step
from ledger.game.substitutes import at_the_trays, sitting
from ledger.scoring.calls import describe_value
from ledger.scoring.values import freak_worths, worths_called


class Finding(Struct, frozen=True):
    """Something for a referee to decide. Its `hand` is 0 if it is about the whole game.

    Any one of the `fixes` closes it, once it is given a reason.
    """

    kind: Literal["dispute", "difference", "misfit", "rare", "row", "unbalanced", "duplicate"]
    hand: int
    text: Message
    fixes: tuple[Fix, ...] = ()


def owes(payer: str, payee: str, points: int) -> Message:
    return _("{payer} owes {payee} {points}", payer=payer, payee=payee, points=points)


def findings(game: Game) -> list[Finding]:
    results = list(_unbalanced(game))
    for hand in game.hands:
        for check in (_disputed, _mispaid, _misfit, _rare, _unexplained):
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
            if won.score.misfit or won.score.freak:
                return True
        return bool(entry.paid)
    return bool(entry.paid) if type(entry) is Draw else type(entry) is not Riichi


def _unbalanced(game: Game) -> Iterator[Finding]:
    gap = open_gap(game)
    if not gap:
        return
    expected = game.rules.start * game.rules.seats
    figures = {"total": expected + gap, "expected": expected, "gap": abs(gap)}
    if game.start.final and game.start.final.settled:
        text = _("The points add up to {total}, not 0.", total=decimal(gap, "+"))
    elif gap > 0:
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


def _rare(game: Game, hand: Hand) -> Iterator[Finding]:
    """Find calls that only a hand of very many fu pays. Most are the other seat's rate, under a wrong dealer."""
    for won in hand.wins:
        if not (won.score.freak and won.score.call and isinstance(outcome := hand.full_outcome, Ron | Tsumo)):
            continue
        dealt, dealer = hand.dealt, won.seat == hand.dealt.dealer
        worths, sat = freak_worths(won.score.call, dealer, game.rules), sitting(game.start, hand.number)
        figures = {"hand": hand.name, "player": sat[won.seat], "value": describe_value(won.value)}
        figures["worth"] = one_of(worth.name for worth in worths)
        if dealer:
            sentences = [_("{hand}: {player} called {value}, which only {worth} pays the dealer.", **figures)]
        else:
            sentences = [_("{hand}: {player} called {value}, which only {worth} pays a non-dealer.", **figures)]
            if any(worth.fu < worths[0].fu for worth in worths_called(won.score.call, True, game.rules)):
                sentences.append(
                    _("It is a usual call for the dealer: check that {player} dealt.", player=sat[dealt.dealer])
                )
        (win,) = (win for win in wins_of(outcome) if win.player == dealt.name(won.seat))
        given = ((worth, with_win(outcome, win, Win(win.player, f"{worth.han}/{worth.fu}"))) for worth in worths)
        fixes = tuple(
            Fix(_("If it was {worth}", worth=worth.name), game.pinned(amendment(hand, new, "as it was counted")))
            for worth, new in given
        )
        yield Finding("rare", hand.number, joined(" ", sentences), fixes)


def _unexplained(game: Game, hand: Hand) -> Iterator[Finding]:
    if is_open_row(game, hand):
        row = joined(" / ", map(str, hand.written))
        text = _("{hand}: no hand gives the row {scores}.", hand=hand.name, scores=row)
        ruling = game.pinned(commands.Ruling(hand.number, stands=True))
        yield Finding("row", hand.number, text, (Fix(_("Let the row stand as it is"), ruling),))


def _verdicts(game: Game, hand: Hand) -> tuple[Fix, ...]:
    return (
        Fix(_("Let it stand"), game.pinned(commands.Ruling(hand.number, stands=True))),
        Fix(_("Repay the difference"), game.pinned(commands.Ruling(hand.number, repay=True))),
    )
