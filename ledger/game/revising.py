"""An outcome with one part changed, and the command that gives it to a hand."""

from msgspec.structs import replace

from ledger.game import commands
from ledger.game.as_commands import amendment_entry
from ledger.game.events import Outcome, Resume, Ron, Tsumo, Win
from ledger.game.replay import Hand


def wins_of(outcome: Outcome | Resume) -> tuple[Win, ...]:
    if isinstance(outcome, Ron):
        return outcome.wins
    return (outcome.win,) if isinstance(outcome, Tsumo) else ()


def with_win(outcome: Ron | Tsumo, old: Win, new: Win) -> Ron | Tsumo:
    paid = tuple(payment for payment in outcome.paid if payment.payee != old.player or new.player == old.player)
    if isinstance(outcome, Tsumo):
        return replace(outcome, win=new, paid=paid)
    return replace(outcome, wins=tuple(new if win == old else win for win in outcome.wins), paid=paid)


def same_but_for_riichi(first: Outcome, second: Outcome) -> bool:
    return replace(first, riichi=()) == replace(second, riichi=(), from_scores=first.from_scores)


def amendment(hand: Hand, new: Outcome, reason: str) -> commands.Amend | commands.AmendRiichi:
    """Return the command that gives a hand a new outcome, which has all of its riichi."""
    old = hand.full_outcome
    added = tuple(player for player in new.riichi if player not in old.riichi)
    removed = tuple(player for player in old.riichi if player not in new.riichi)
    if same_but_for_riichi(old, new):
        return commands.AmendRiichi(hand.number, added, removed, reason=reason)
    entry = replace(amendment_entry(old, new), riichi=new.riichi if added or removed else None)
    entry = replace(entry, from_scores=old.from_scores and entry.riichi is not None)  # or else it stays by itself
    if isinstance(entry, commands.Ron | commands.Tsumo):
        entry = replace(entry, chips=None)  # a count of the sticks says nothing against them
    return commands.Amend(hand.number, entry, reason)
