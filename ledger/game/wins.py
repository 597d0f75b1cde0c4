"""Who pays what for a ron or a tsumo."""

from ledger.figures import split
from ledger.game.events import Payment, Ron, Tsumo, Win
from ledger.game.state import POT, STICK, State, Transfer, Won
from ledger.refusal import Refusal
from ledger.scoring.payments import Price, price_of, yakuman_worth
from ledger.scoring.values import Readings, score_of

HONBA = 100  # from each opponent


def ron(state: State, entry: Ron, known: Readings) -> tuple[list[Transfer], tuple[Won, ...]]:
    rules, discarder = state.rules, state.seat(entry.discarder)
    wins = [_won(state, win, False, known) for win in entry.wins]
    if len(wins) != 1:
        _check_multiple(state, entry)
        wins.sort(key=lambda won: (won.seat - discarder) % rules.seats)
    liability = _liable_win(state, entry.pao, wins) if entry.pao else None

    transfers: list[Transfer] = []
    for won in wins:
        if won.seat == discarder:
            raise Refusal(f"{entry.discarder} cannot win on their own discard.", "Check --from, or enter a tsumo.")
        share, honba_payer = won.score.price.each, discarder
        if won is liability:
            liable = state.seat(entry.pao)
            half = split(_covered(state, won)[0].each.points, 2)[1]
            transfers += [
                Transfer(
                    discarder, won.seat, share.points - half, "hand", f"{share.working}, less {half} by liability"
                ),
                Transfer(liable, won.seat, half, "hand", f"liable for half of {2 * half}"),
            ]
            honba_payer = liable if rules.pao_honba == "liable" else discarder
        else:
            transfers.append(Transfer(discarder, won.seat, share.points, "hand", share.working))
        if state.honba and (won is wins[0] or rules.multi_ron_honba == "each"):
            transfers.append(_honba(state, honba_payer, won.seat, rules.seats - 1))
    if entry.paid:
        transfers += _mispaid(state, entry.paid, transfers)
    if entry.riichi_tile and discarder not in state.riichi:
        raise Refusal(
            f"{entry.discarder} declared no riichi in this hand.",
            "Leave out --riichi-tile: a stick that was never entered need not go back.",
        )
    if state.pot:
        transfers += _sticks(state, [won.seat for won in wins], discarder if entry.riichi_tile else None)
    return transfers, tuple(wins)


def tsumo(state: State, entry: Tsumo, known: Readings) -> tuple[list[Transfer], tuple[Won, ...]]:
    won = _won(state, entry.win, True, known)
    winner, price = won.seat, won.score.price
    dealer = state.seat(entry.win.dealer) if won.score.misfit and entry.win.dealer else state.dealer
    if entry.pao:
        _liable_win(state, entry.pao, [won])
        liable, (covered, rest) = state.seat(entry.pao), _covered(state, won)
        whole = sum(transfer.points for transfer in tsumo_shares(state, winner, covered, dealer))
        transfers = [Transfer(liable, winner, whole, "hand", f"liable for every share of {covered.call(True)}")]
        transfers += tsumo_shares(state, winner, rest, dealer) if rest else []
        transfers += [_honba(state, liable, winner, state.rules.seats - 1)] if state.honba else []
    else:
        transfers = tsumo_shares(state, winner, price, dealer)
        if state.honba:
            transfers += [_honba(state, transfer.payer, winner, 1) for transfer in transfers]
    if entry.paid:
        transfers += _mispaid(state, entry.paid, transfers)
    if state.pot:
        transfers += _sticks(state, [winner], None)
    return transfers, (won,)


def tsumo_shares(state: State, winner: int, price: Price, dealer: int) -> list[Transfer]:
    transfers = []
    for payer in range(state.rules.seats):
        if payer != winner:
            share = price.dealer if payer == dealer else price.each
            transfers.append(Transfer(payer, winner, share.points, "hand", share.working))
    return transfers


def _won(state: State, win: Win, tsumo: bool, known: Readings) -> Won:
    seat = state.seat(win.player)
    situation = state.situation(seat, tsumo)
    return Won(seat, win.value, situation, score_of(win.value, situation, state.rules, known))


def _honba(state: State, payer: int, winner: int, opponents: int) -> Transfer:
    each = HONBA * opponents
    return Transfer(payer, winner, state.honba * each, "honba", f"{state.honba} honba x {each}")


def _sticks(state: State, winners: list[int], riichi_tile: int | None) -> list[Transfer]:
    """The first winner takes the pot, but for this hand's sticks that go back to their owners."""
    keepers = winners if state.rules.multi_ron_sticks == "own" else ()
    transfers = []
    for stick in state.pot:
        fresh = stick.hand == state.hand
        if fresh and stick.seat == riichi_tile:
            transfers.append(Transfer(POT, stick.seat, STICK, "returned", "the riichi tile was won on"))
        else:
            taker = stick.seat if fresh and stick.seat in keepers else winners[0]
            transfers.append(Transfer(POT, taker, STICK, "sticks", state.origin(stick)))
    return transfers


def _check_multiple(state: State, entry: Ron) -> None:
    state.seats(tuple(win.player for win in entry.wins))
    if not entry.wins:
        raise Refusal("A ron needs a winner.", "Name the winner and the value.")
    if state.rules.multi_ron == "head-bump":
        raise Refusal(
            "Under these rules only one player wins on a discard (head bump).",
            f"Enter only the winner who is nearest after {entry.discarder} in turn order.",
        )
    if len(entry.wins) > 2 and state.rules.multi_ron == "double":
        way_out = "Enter `abort triple-ron`." if state.rules.aborts else "If yours do, play with multi_ron=triple."
        raise Refusal("These rules do not pay a triple ron.", way_out)


def _liable_win(state: State, pao: str, wins: list[Won]) -> Won:
    if state.rules.pao_scope == "none":
        raise Refusal("These rules have no liability (pao).", "Leave out --pao.")
    covered = [won for won in wins if won.score.liable_yakuman and won.seat != state.seat(pao)]
    if len(covered) > 1:
        raise Refusal("Liability could be for either yakuman.", "Name them, as in daisangen and kokushi.")
    if not covered:
        raise Refusal(
            f"{pao} cannot be liable for this hand.",
            "Liability is for another player's daisangen, daisuushii or suukantsu. Check the value and --pao.",
        )
    return covered[0]


def _covered(state: State, won: Won) -> tuple[Price, Price | None]:
    """The part of a hand that liability covers, and the part that is paid as usual."""
    liable, rest = won.score.liable_yakuman, won.score.worth.yakuman - won.score.liable_yakuman
    if state.rules.pao_scope == "hand" or not rest:
        return won.score.price, None
    dealer, tsumo = won.seat == state.dealer, won.situation.tsumo
    return (
        price_of(yakuman_worth(liable), dealer, tsumo, state.rules),
        price_of(yakuman_worth(rest), dealer, tsumo, state.rules),
    )


def _mispaid(state: State, payments: tuple[Payment, ...], due: list[Transfer]) -> list[Transfer]:
    """What changed hands beyond what was due. Points that were held back are a transfer to their payer."""
    transfers = []
    for payment in payments:
        payer, payee = state.seats((payment.payer, payment.payee))
        owed = sum(transfer.points for transfer in due if (transfer.payer, transfer.payee) == (payer, payee))
        working = f"{payment.payer} paid {payment.points} where {owed} was due"
        if payment.points > owed:
            transfers.append(Transfer(payer, payee, payment.points - owed, "mispaid", working))
        elif payment.points < owed:
            transfers.append(Transfer(payee, payer, owed - payment.points, "mispaid", working))
    return transfers
