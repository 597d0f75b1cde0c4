"""The reducer: a state and an entry give the next state, and the transfers between the two."""

from msgspec.structs import replace

from ledger.core.language import Message, _, technical
from ledger.core.players import Players
from ledger.core.refusal import Refusal, Retry
from ledger.game import draws, referee, wins
from ledger.game.commands import SEE_THE_HISTORY, SEE_THE_LOG, UNDO_THE_LAST
from ledger.game.ending import ending
from ledger.game.events import (
    Abort,
    Chombo,
    Count,
    Draw,
    End,
    Entry,
    Outcome,
    RefereeTransfer,
    Resume,
    Riichi,
    Ron,
    Ruling,
    Time,
    Tsumo,
    Unexplained,
)
from ledger.game.state import POT, STICK, ScoredWin, State, Step, Stick, Transfer, scores_after
from ledger.scoring.values import Readings

_WIN = Ron | Tsumo
_DEALT_AGAIN = Abort | Chombo

# Made once, since nearly every step needs one.
_STICK_DOWN = _("a stick goes on the table")
_DEALER_WON = _("the dealer won")
_DEALER_DID_NOT_WIN = _("the dealer did not win")
_DEALER_NOTEN = _("the dealer was noten")
_DEALER_TENPAI = _("the dealer was tenpai")
_CHOMBO_WAS_LAST = technical(
    _("time was called, and with chombo_counts=true a chombo is a hand"),
    _("time was called, and a chombo counts as a hand"),
)


def step(state: State, entry: Entry, known: Readings, number: int = 0) -> Step:
    """Apply an entry, or refuse one that cannot have happened. `known` holds the yaku and tiles read before."""
    if type(entry) is Riichi:  # several times quicker than an `isinstance` that fails
        after, sticks = _declare_riichi(state, entry.players)
        return Step(number, entry, state, after, sticks)
    if isinstance(entry, Outcome):
        return _finish_hand(state, entry, known, number)
    if isinstance(entry, Resume):
        return Step(number, entry, state, *referee.resume(state, entry))
    if isinstance(entry, End):
        return Step(number, entry, state, replace(state, over=state.over or _("play was stopped")), [])

    if isinstance(entry, Time):
        return Step(number, entry, state, _call_time(state, entry), [])
    transfers = []
    if isinstance(entry, Count):
        referee.by_seat(state, entry.trays)
    elif isinstance(entry, RefereeTransfer):
        transfers = [referee.ordered_transfer(state, entry.payment, "ruling", entry.reason)]
    elif isinstance(entry, Ruling) and entry.repay:
        transfers = [referee.ordered_transfer(state, payment, "repaid", entry.reason) for payment in entry.owed]
    return Step(number, entry, state, replace(state, scores=scores_after(state.scores, transfers)), transfers)


def refuse_over(state: State) -> Refusal:
    advice = _("If the last entry was wrong, undo it. Otherwise start the next game.")
    return Refusal(_("The game is over: {why}.", why=state.over), advice, UNDO_THE_LAST)


def _call_time(state: State, entry: Time) -> State:
    """Start the countdown of hands. A correction may end the game before the signal, which then changes nothing."""
    if state.hands_left is not None:
        raise Refusal(_("Time has been called already."), None, SEE_THE_HISTORY)
    return state if state.over else replace(state, hands_left=entry.more + 1)


def _declare_riichi(state: State, players: Players) -> tuple[State, list[Transfer]]:
    if state.over:
        raise refuse_over(state)
    riichi, pot, transfers = state.riichi, state.pot, []
    for player in players:
        seat = state.seat(player)
        if seat in riichi:
            raise _refuse_second_riichi(state, player, players)
        if state.scores[seat] < STICK and state.rules.bust != "never":
            raise Refusal(
                _(
                    "{player} has {score} points, and a riichi needs {stick}.",
                    player=player,
                    score=state.scores[seat],
                    stick=STICK,
                ),
                _("Leave the riichi out, or check the scores."),
                SEE_THE_LOG,
            )
        riichi += (seat,)
        pot += (Stick(seat, state.hand),)
        transfers.append(Transfer(seat, POT, STICK, "riichi", _STICK_DOWN))
    return replace(state, scores=scores_after(state.scores, transfers), riichi=riichi, pot=pot), transfers


def _refuse_second_riichi(state: State, player: str, players: Players) -> Refusal:
    """Refuse a second riichi, with retries for a riichi command (`players`) and for an outcome (`riichi`)."""
    declared = [state.name(seat) for seat in state.riichi]
    fresh = tuple(name for name in dict.fromkeys(players) if name not in declared)
    label = _("Leave out the second riichi")
    retries = [Retry(label, {"riichi": fresh})]
    if fresh:
        retries.append(Retry(label, {"players": fresh}))
    return Refusal(_("{player} is already in riichi.", player=player), _("Enter each riichi once."), *retries)


def _finish_hand(before: State, entry: Outcome, known: Readings, number: int) -> Step:
    if before.over:
        raise refuse_over(before)
    state, sticks = _declare_riichi(before, entry.riichi) if entry.riichi else (before, [])
    rules, deal, dealer, pot, penalties = state.rules, state.deal, state.dealer, state.pot, state.penalties
    honba = state.honba + 1
    won: tuple[ScoredWin, ...] = ()

    if isinstance(entry, _WIN):
        transfers, won = wins.ron(state, entry, known) if isinstance(entry, Ron) else wins.tsumo(state, entry, known)
        pot = ()
        repeats, why = _repeats_after_win(dealer, won)
        if not repeats:
            honba = 0
    elif isinstance(entry, Draw):
        transfers = draws.draw(state, entry)
        repeats, why = _repeats_after_draw(state, entry)
    elif isinstance(entry, Abort):
        draws.check_abort(state, entry)
        transfers, repeats, why = [], True, _("the hand was aborted")
    elif isinstance(entry, Unexplained):
        transfers, pot = referee.as_written(state, entry)
        repeats, why, honba = entry.renchan, _("so the sheet has it"), entry.honba
    else:
        offender = state.seat(entry.player)
        transfers, penalties = draws.chombo(state, offender), draws.penalties_after_chombo(state, offender)
        repeats, why = True, _("the hand is dealt again after a chombo")
        honba, pot = state.honba, pot[: len(pot) - len(state.riichi)]

    scores = scores_after(state.scores, transfers)
    redeal = not won and isinstance(entry, _DEALT_AGAIN)
    over = ending(state, scores, repeats, redeal)
    left = state.hands_left
    if left is not None and (rules.chombo_counts or not isinstance(entry, Chombo)):
        left -= 1
        if not left:
            over = over or (_CHOMBO_WAS_LAST if isinstance(entry, Chombo) else _("time was called"))
    if not repeats:
        deal, dealer = deal + 1, (dealer + 1) % rules.seats
    after = State(rules, state.players, scores, penalties, state.hand + 1, deal, dealer, honba, pot, (), over, left)
    return Step(number, entry, before, after, sticks + transfers, won, why)


def _repeats_after_win(dealer: int, wins: tuple[ScoredWin, ...]) -> tuple[bool, Message]:
    for won in wins:
        if won.seat == dealer:
            return True, _DEALER_WON
    return False, _DEALER_DID_NOT_WIN


def _repeats_after_draw(state: State, entry: Draw) -> tuple[bool, Message]:
    """Return whether the dealer keeps the deal, and why."""
    if state.players[state.dealer] not in entry.tenpai:
        return False, _DEALER_NOTEN
    if state.rules.renchan == "tenpai":
        return True, _DEALER_TENPAI
    return False, _("only a win keeps it")
