"""Who pays what for a hand that nobody won: a draw, an abortive draw or a chombo."""

from ledger.game.events import Abort, Draw
from ledger.game.state import NOBODY, POT, STICK, State, Transfer
from ledger.game.wins import tsumo_shares
from ledger.refusal import Refusal
from ledger.scoring.payments import limit_worth, price_of
from ledger.words import listing


def draw(state: State, entry: Draw) -> list[Transfer]:
    tenpai = sorted(state.seats(entry.tenpai))
    dead = state.seats(entry.dead) if entry.dead else []
    for seat in dead:
        if seat in tenpai or seat not in state.riichi:
            raise Refusal(
                f"--dead is for a player in riichi who counts as noten, and {state.name(seat)} is not one.",
                "Leave a noten player out; list a tenpai one.",
            )
    for seat in state.riichi:
        if seat not in tenpai and seat not in dead:
            raise Refusal(
                f"{state.name(seat)} declared riichi but is not listed as tenpai.",
                "List them, or name them with --dead if the hand was dead.",
            )
    return _nagashi(state, entry) if entry.nagashi else noten_payments(state, tenpai)


def noten_payments(state: State, tenpai: list[int]) -> list[Transfer]:
    noten = [seat for seat in range(state.rules.seats) if seat not in tenpai]
    if not tenpai or not noten or not state.rules.noten:
        return []
    count = max(len(noten), len(tenpai))
    working = f"{state.rules.noten} in all, from {len(noten)} noten to {len(tenpai)} tenpai"
    return [
        Transfer(noten[i % len(noten)], tenpai[i % len(tenpai)], state.rules.noten // count, "noten", working)
        for i in range(count)
    ]


def check_abort(state: State, entry: Abort) -> None:
    rules = state.rules
    if not rules.aborts:
        raise Refusal("These rules have no abortive draws.", "Play the hand out, or play with --set aborts=true.")
    if rules.seats == 3 and entry.kind in ("four-winds", "four-riichi", "triple-ron"):
        raise Refusal(
            f"Three players cannot have {entry.kind}.", "The kinds for three are nine-terminals and four-kans."
        )
    if entry.kind == "triple-ron" and rules.multi_ron == "triple":
        raise Refusal("These rules pay a triple ron.", "Enter it as a ron with three winners.")
    if entry.kind == "four-riichi" and len(state.riichi) < 4:
        missing = [player for seat, player in enumerate(state.players) if seat not in state.riichi]
        raise Refusal(
            f"No riichi is entered for {listing(missing)}.", "Enter all four first, so the sticks are counted."
        )


def chombo(state: State, offender: int) -> list[Transfer]:
    """This hand's sticks go back. A penalty after uma is not a transfer: it waits for the settlement."""
    transfers = [Transfer(POT, seat, STICK, "returned", "the hand is dealt again") for seat in state.riichi]
    if state.rules.chombo == "mangan":
        transfers += [
            Transfer(offender, share.payer, share.points, "chombo", f"a mangan tsumo in reverse: {share.working}")
            for share in _mangan_tsumo(state, offender)
        ]
    elif state.rules.chombo == "score":
        transfers.append(Transfer(offender, NOBODY, state.rules.chombo_points, "chombo", "off the table score"))
    return transfers


def _nagashi(state: State, entry: Draw) -> list[Transfer]:
    if not state.rules.nagashi:
        raise Refusal("These rules have no nagashi mangan.", "Enter a plain draw, or play with --set nagashi=true.")
    return [
        Transfer(share.payer, seat, share.points, "nagashi", f"a mangan tsumo without honba: {share.working}")
        for seat in state.seats(entry.nagashi)
        for share in _mangan_tsumo(state, seat)
    ]


def _mangan_tsumo(state: State, seat: int) -> list[Transfer]:
    price = price_of(limit_worth("mangan"), seat == state.dealer, True, state.rules)
    return tsumo_shares(state, seat, price, state.dealer)
