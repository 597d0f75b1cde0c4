"""Who pays what for a ron or a tsumo."""

from functools import lru_cache

from ledger.core.figures import split
from ledger.core.language import _
from ledger.core.refusal import Fix, Refusal, Retry
from ledger.game import commands, winners
from ledger.game.events import Payment, Ron, Tsumo, Win
from ledger.game.liability import covered_and_rest, liable_win
from ledger.game.state import POT, STICK, ScoredWin, State, Transfer
from ledger.scoring.calls import describe_value
from ledger.scoring.payments import Price
from ledger.scoring.rules import Rules
from ledger.scoring.values import Readings, score_of


def ron(state: State, entry: Ron, known: Readings) -> tuple[list[Transfer], tuple[ScoredWin, ...]]:
    rules, discarder = state.rules, state.seat(entry.discarder)
    wins = _wins_in_turn(state, entry, discarder, known)
    liability = liable_win(state, entry.pao, list(wins)) if entry.pao else None

    transfers: list[Transfer] = []
    for won in wins:
        honba_payer = discarder
        if won is liability:
            liable = state.seat(entry.pao)
            transfers += _liable_ron(state, won, discarder, liable)
            if rules.pao_honba == "liable":
                honba_payer = liable
        else:
            share = won.score.price.each
            transfers.append(Transfer(discarder, won.seat, share.points, "hand", share.working))
        if state.honba and (won is wins[0] or rules.multi_ron_honba == "each"):
            transfers += _honba(state.honba, rules.one_honba(tsumo=False), honba_payer, won.seat)
    if entry.paid:
        transfers += mispaid(state, entry.paid, transfers)
    if entry.riichi_tile and discarder not in state.riichi:
        raise Refusal(
            _("{player} declared no riichi in this hand.", player=entry.discarder),
            _("A stick that was never entered need not go back."),
            Retry(_("Enter it as a plain ron"), {"riichi_tile": False}),
            field="riichi_tile",
        )
    if state.pot:
        transfers += _award_sticks(state, wins, discarder if entry.riichi_tile else None)
    return transfers, wins


def tsumo(state: State, entry: Tsumo, known: Readings) -> tuple[list[Transfer], tuple[ScoredWin, ...]]:
    rules, won = state.rules, _score_win(state, entry.win, True, known)
    if entry.pao:
        transfers = _liable_tsumo(state, liable_win(state, entry.pao, [won]), state.seat(entry.pao))
    else:
        dealer = state.seat(entry.win.dealer) if won.score.misfit and entry.win.dealer else state.dealer
        transfers = tsumo_shares(state, won.seat, won.score.price, dealer)
        if state.honba:
            transfers += _honba_from_each(rules, state.honba, won.seat)
    if entry.paid:
        transfers += mispaid(state, entry.paid, transfers)
    if state.pot:
        transfers += _award_sticks(state, (won,), None)
    return transfers, (won,)


def tsumo_shares(state: State, winner: int, price: Price, dealer: int) -> list[Transfer]:
    transfers = []
    for payer in range(state.rules.seats):
        if payer != winner:
            share = price.dealer if payer == dealer else price.each
            transfers.append(Transfer(payer, winner, share.points, "hand", share.working))
    return transfers


def _score_win(state: State, win: Win, tsumo: bool, known: Readings) -> ScoredWin:
    seat = state.seat(win.player)
    situation = state.situation(seat, tsumo)
    return ScoredWin(seat, win.value, situation, score_of(win.value, situation, state.rules, known))


def _wins_in_turn(state: State, entry: Ron, discarder: int, known: Readings) -> tuple[ScoredWin, ...]:
    """Score a ron's wins, and order them from the one that is nearest after the discarder."""
    wins = []
    for win in entry.wins:
        wins.append(_score_win(state, win, False, known))
    for won in wins:
        if won.seat == discarder:
            cause = _("{player} cannot win on their own discard.", player=entry.discarder)
            raise Refusal(cause, _("Check who dealt in, or enter a tsumo."), field="discarder")
    if len(wins) != 1:
        wins.sort(key=lambda won: (won.seat - discarder) % state.rules.seats)
        _check_multiple_ron(state, entry, wins)
    return tuple(wins)


def _liable_ron(state: State, won: ScoredWin, discarder: int, liable: int) -> list[Transfer]:
    share = won.score.price.each
    covered, _rest = covered_and_rest(state, won)
    half = split(covered.each.points, 2)[1]
    working = _("{working}, less {half} by liability", working=share.working, half=half)
    return [
        Transfer(discarder, won.seat, share.points - half, "hand", working),
        Transfer(liable, won.seat, half, "hand", _("liable for half of {points}", points=2 * half)),
    ]


def _liable_tsumo(state: State, won: ScoredWin, liable: int) -> list[Transfer]:
    covered, rest = covered_and_rest(state, won)
    whole = sum(transfer.points for transfer in tsumo_shares(state, won.seat, covered, state.dealer))
    working = _("liable for every share of {call}", call=describe_value(covered.call(True)))
    transfers = [Transfer(liable, won.seat, whole, "hand", working)]
    if rest:
        transfers += tsumo_shares(state, won.seat, rest, state.dealer)
    if state.honba:
        transfers += _honba(state.honba, state.rules.one_honba(tsumo=True) * (state.rules.seats - 1), liable, won.seat)
    return transfers


@lru_cache(maxsize=1024)
def _honba(honba: int, each: int, payer: int, winner: int) -> tuple[Transfer, ...]:
    """Return the transfer for the honba, unless they are worth nothing."""
    working = _("{honba} honba x {each}", honba=honba, each=each)
    return (Transfer(payer, winner, honba * each, "honba", working),) if each else ()


@lru_cache(maxsize=256)
def _honba_from_each(rules: Rules, honba: int, winner: int) -> tuple[Transfer, ...]:
    payers = (payer for payer in range(rules.seats) if payer != winner)
    return tuple(paid for payer in payers for paid in _honba(honba, rules.one_honba(tsumo=True), payer, winner))


def _award_sticks(state: State, wins: tuple[ScoredWin, ...], riichi_tile: int | None) -> list[Transfer]:
    """Give the pot to the first winner, but for this hand's sticks that go back to their owners."""
    keepers = [won.seat for won in wins] if state.rules.multi_ron_sticks == "own" else ()
    transfers = []
    for stick in state.pot:
        fresh = stick.hand == state.hand
        if fresh and stick.seat == riichi_tile:
            transfers.append(Transfer(POT, stick.seat, STICK, "returned", _("the riichi tile was won on")))
        else:
            taker = stick.seat if fresh and stick.seat in keepers else wins[0].seat
            transfers.append(Transfer(POT, taker, STICK, "sticks", state.origin(stick)))
    return transfers


def _check_multiple_ron(state: State, entry: Ron, in_turn: list[ScoredWin]) -> None:
    state.seats(tuple(win.player for win in entry.wins))
    if not in_turn:
        raise Refusal(_("A ron needs a winner."), _("Name the winner and the value."), field="wins")
    if state.rules.multi_ron == "head-bump":
        raise _refuse_head_bump(entry, winners.Win(state.name(in_turn[0].seat), in_turn[0].value))
    if len(in_turn) > 2 and state.rules.multi_ron == "double":
        cause = _("These rules do not pay a triple ron.")
        if state.rules.aborts:
            fix = Fix(_("Enter an abortive draw"), commands.Abort("triple-ron", riichi=entry.riichi or None))
            raise Refusal(cause, _("The hand is an abortive draw."), fix, field="wins")
        fix = Fix(_("Pay triple rons"), commands.Revise(settings=("multi_ron=triple",)), clears_the_way=True)
        raise Refusal(cause, _("If yours do, change the game's rules."), fix, field="wins")


def _refuse_head_bump(entry: Ron, nearest: winners.Win) -> Refusal:
    retries = []
    if not entry.pao and not entry.paid:  # either may be about another winner
        retries.append(Retry(_("Only {player} wins", player=nearest.player), {"wins": (nearest,)}))
    return Refusal(
        _("Under these rules only one player wins on a discard (head bump)."),
        _("Enter only the winner who is nearest after {player} in turn order.", player=entry.discarder),
        *retries,
        field="wins",
    )


def mispaid(state: State, payments: tuple[Payment, ...], due: list[Transfer]) -> list[Transfer]:
    """Return what changed hands beyond what was due. Points that were held back are a transfer to their payer."""
    transfers = []
    for payment in payments:
        payer, payee = state.seats((payment.payer, payment.payee))
        owed = sum(transfer.points for transfer in due if (transfer.payer, transfer.payee) == (payer, payee))
        working = _("{player} paid {points} where {due} was due", player=payment.payer, points=payment.points, due=owed)
        if payment.points > owed:
            transfers.append(Transfer(payer, payee, payment.points - owed, "mispaid", working))
        elif payment.points < owed:
            transfers.append(Transfer(payee, payer, owed - payment.points, "mispaid", working))
    return transfers
