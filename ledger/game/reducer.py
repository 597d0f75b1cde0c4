"""The reducer: a state and an entry give the next state, and the transfers between the two."""

from msgspec.structs import replace

from ledger.game import draws, referee, wins
from ledger.game.ending import ending
from ledger.game.events import (
    Abort,
    Award,
    Count,
    Draw,
    End,
    Entry,
    Outcome,
    Resume,
    Riichi,
    Ron,
    Ruling,
    Tsumo,
)
from ledger.game.state import POT, STICK, State, Step, Stick, Transfer, Won, paid
from ledger.players import Players
from ledger.refusal import Refusal
from ledger.scoring.values import Readings

_WIN = Ron | Tsumo


def step(state: State, entry: Entry, known: Readings, number: int = 0) -> Step:
    """Refuses an entry that cannot have happened. `known` holds the yaku and tiles that were read before."""
    if isinstance(entry, Riichi):
        return Step(number, entry, state, *_declare(state, entry.players))
    if isinstance(entry, Outcome):
        return _hand(state, entry, known, number)
    if isinstance(entry, Resume):
        return Step(number, entry, state, *referee.resume(state, entry))
    if isinstance(entry, End):
        return Step(number, entry, state, replace(state, over=state.over or "play was stopped"), [])

    transfers = []
    if isinstance(entry, Count):
        referee.by_seat(state, entry.trays)
    elif isinstance(entry, Award):
        transfers = [referee.ordered(state, entry.payment, "ruling", entry.reason)]
    elif isinstance(entry, Ruling) and entry.repay:
        transfers = [referee.ordered(state, payment, "repaid", entry.reason) for payment in entry.owed]
    return Step(number, entry, state, replace(state, scores=paid(state.scores, transfers)), transfers)


def refuse_over(state: State) -> Refusal:
    return Refusal(
        f"The game is over: {state.over}.", "If the last entry was wrong, `undo` it; start the next game with `new`."
    )


def _declare(state: State, players: Players) -> tuple[State, list[Transfer]]:
    if state.over:
        raise refuse_over(state)
    riichi, pot, transfers = state.riichi, state.pot, []
    for player in players:
        seat = state.seat(player)
        if seat in riichi:
            raise Refusal(f"{player} is already in riichi.", "Enter each riichi once; `status` shows this hand's.")
        if state.scores[seat] < STICK and state.rules.bust != "never":
            raise Refusal(
                f"{player} has {state.scores[seat]} points, and a riichi needs {STICK}.",
                "Leave the riichi out, or check the scores with `log`.",
            )
        riichi, pot = (*riichi, seat), (*pot, Stick(seat, state.hand))
        transfers.append(Transfer(seat, POT, STICK, "riichi", "a stick goes on the table"))
    return replace(state, scores=paid(state.scores, transfers), riichi=riichi, pot=pot), transfers


def _hand(before: State, entry: Outcome, known: Readings, number: int) -> Step:
    if before.over:
        raise refuse_over(before)
    state, sticks = _declare(before, entry.riichi) if entry.riichi else (before, [])
    rules, dealer, honba, pot, penalties = state.rules, state.dealer, state.honba + 1, state.pot, state.penalties
    won: tuple[Won, ...] = ()

    if isinstance(entry, _WIN):
        transfers, won = wins.ron(state, entry, known) if isinstance(entry, Ron) else wins.tsumo(state, entry, known)
        repeats = dealer in [win.seat for win in won]
        why = "the dealer won" if repeats else "the dealer did not win"
        honba, pot = honba if repeats else 0, ()
    elif isinstance(entry, Draw):
        transfers, tenpai = draws.draw(state, entry), state.players[dealer] in entry.tenpai
        repeats = tenpai and rules.renchan == "tenpai"
        why = "the dealer was tenpai" if repeats else "only a win keeps it" if tenpai else "the dealer was noten"
    elif isinstance(entry, Abort):
        draws.check_abort(state, entry)
        transfers, repeats, why = [], True, "the hand was aborted"
    else:
        offender = state.seat(entry.player)
        transfers, repeats, why = draws.chombo(state, offender), True, "the hand is dealt again after a chombo"
        honba, pot = state.honba, pot[: len(pot) - len(state.riichi)]
        if rules.chombo == "after-uma":
            penalties = tuple(old + rules.chombo_points * (seat == offender) for seat, old in enumerate(penalties))

    scores = paid(state.scores, transfers)
    over = ending(state, scores, repeats, redeal=not won and not isinstance(entry, Draw))
    deal, dealer = (state.deal, dealer) if repeats else (state.deal + 1, (dealer + 1) % rules.seats)
    after = State(rules, state.players, scores, penalties, state.hand + 1, deal, dealer, honba, pot, (), over)
    return Step(number, entry, before, after, sticks + transfers, won, why)
