"""A game's chips, yakitori and busts: what it can cost beside its points."""

from collections.abc import Sequence

from ledger.core.language import _
from ledger.core.players import Figures
from ledger.core.refusal import Refusal
from ledger.game.draws import noten_payments
from ledger.game.ending import busted
from ledger.game.events import Draw, Outcome, Ron, Start, Tally, Tsumo, Unexplained
from ledger.game.frequencies import usual_values
from ledger.game.state import State, Step, scores_after


def tally_of(start: Start, steps: Sequence[Step]) -> Tally:
    if start.final:
        return _as_given(start)
    winners: set[int] = set()
    has_chips, from_scores = bool(start.chips), False
    for step in steps:
        entry = step.entry
        if type(entry) is Ron or type(entry) is Tsumo:  # every replay comes here, and `isinstance` is slower
            has_chips = has_chips or bool(entry.chips)
            from_scores = from_scores or entry.from_scores
            for won in step.wins:
                winners.add(won.seat)
        elif type(entry) is Draw:
            from_scores = from_scores or entry.from_scores
            winners.update(map(start.players.index, entry.nagashi))
        elif type(entry) is Unexplained:
            winners.update(start.players.index(player) for player, change in entry.changes if change > 0)
    yakitori = tuple([seat for seat in range(len(start.players)) if winners and seat not in winners])
    unsure = _unsure_hands(steps) if from_scores else ()
    return Tally(chips_so_far(start, steps) if has_chips else (), yakitori, _busts_in(steps), unsure)


def chips_so_far(start: Start, steps: Sequence[Step]) -> tuple[int, ...]:
    """Return each seat's gain or loss, or nothing if all are at 0."""
    chips = dict.fromkeys(start.players, 0) | dict(start.chips)
    for entry in with_chips(steps):
        wins = entry.wins if isinstance(entry, Ron) else (entry.win,)
        for win, count in zip(wins, entry.chips, strict=False):
            for payer in [entry.discarder] if isinstance(entry, Ron) else start.players:
                chips[payer] -= count
                chips[win.player] += count
    return tuple([chips[player] for player in start.players]) if any(chips.values()) else ()


def with_chips(steps: Sequence[Step]) -> list[Ron | Tsumo]:
    return [step.entry for step in steps if step.wins and isinstance(step.entry, Ron | Tsumo) and step.entry.chips]


def checked_chips(chips: Figures) -> Figures:
    """Return gains and losses that add up to 0, without those that are 0."""
    if len(dict(chips)) < len(chips):
        advice = _("Give each player's gain or loss in all.")
        raise Refusal(_("A player's chips are given twice."), advice, field="chips")
    if total := sum(dict(chips).values()):
        cause = _("The chips add up to {total}, not 0.", total=f"{total:+}")
        raise Refusal(cause, _("Give each player's gain or loss."), field="chips")
    return tuple((player, count) for player, count in chips if count)


def bust_seats(start: Start) -> list[int]:
    """Return who went bust in a game that has only its final scores."""
    if not start.final or start.final.settled:
        return []
    scores = dict(start.final.figures)
    return busted(tuple(scores[player] for player in start.players), start.rules)


def call_like_noten(state: State) -> str:
    """Return the dealer's tsumo that, with the honba, pays what being alone tenpai does."""
    rules = state.rules
    return f"{rules.noten // (rules.seats - 1) - state.honba * rules.one_honba(tsumo=True)}all"


def _as_given(start: Start) -> Tally:
    """Return the tally of a game by its result. Someone who is bust after a correction caused no bust."""
    seats, bust = list(enumerate(start.players)), bust_seats(start)
    causers = tuple(seat for seat, player in seats if player in (start.bust_by or ()) and seat not in bust)
    is_said = causers or start.bust_by == ()
    yakitori = tuple(seat for seat, player in seats if player in start.yakitori)
    return Tally(chips_so_far(start, ()), yakitori, tuple((seat, causers if is_said else None) for seat in bust))


def _unsure_hands(steps: Sequence[Step]) -> tuple[int, ...]:
    """Return the hands that paid a dealer who has no other win as a tsumo would, and as being alone tenpai would."""
    alike = [step for step in steps if _is_win_or_draw(step)]
    winners = {won.seat for step in steps if step not in alike for won in step.wins}
    return tuple(step.before.hand for step in alike if step.before.dealer not in winners)


def _is_win_or_draw(step: Step) -> bool:
    state, entry = step.before, step.entry
    if not (isinstance(entry, Tsumo | Draw) and entry.from_scores) or state.pot or entry.riichi:
        return False
    is_noten = step.after.scores == scores_after(state.scores, noten_payments(state.rules, (state.dealer,)))
    return is_noten and call_like_noten(state) in usual_values(True, True, state.rules)


def _busts_in(steps: Sequence[Step]) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """Return each player who went bust in the last hand, with those whom they paid in it."""
    for last in reversed(steps):
        if isinstance(last.entry, Outcome):
            return tuple(
                (seat, tuple(sorted({paid.payee for paid in last.transfers if paid.payer == seat and paid.payee >= 0})))
                for seat in busted(last.after.scores, last.after.rules)
            )
    return ()
