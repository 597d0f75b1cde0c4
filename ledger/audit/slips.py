"""The slips that a table can make, and the gap between the trays and the ledger that each would leave."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.game.draws import noten_payments
from ledger.game.events import Chombo, Draw, Ron
from ledger.game.replay import Hand
from ledger.game.state import NOBODY, STICK, State, Transfer, Won, gains
from ledger.game.wins import HONBA, tsumo_shares
from ledger.rules import FU, Rules
from ledger.scoring import payments
from ledger.scoring.payments import Price, Share, Worth, price_of, worth_of
from ledger.scoring.values import read_call, worths_called
from ledger.words import counted

# How readily each kind of slip happens in a hand that allows it. These are estimates, and only their ratios matter.
RATES = {
    "honba forgotten": 30,
    "honba at the wrong rate": 40,
    "one honba off": 4,
    "dealer rate": 12,
    "dealer's share": 30,
    "rounded down": 20,
    "cap forgotten": 40,
    "kiriage": 60,
    "one han off": 12,
    "ten fu off": 16,
    "wrong payer": 20,
    "share not paid": 2,
    "noten not paid": 40,
    "tenpai misread": 40,
    "penalty not paid": 20,
    "stick not put down": 14,
    "riichi not logged": 10,
    "sticks not collected": 6,
    "sticks to the wrong player": 3,
    "leftover sticks": 60,
}


class Slip(Struct, frozen=True):
    """`instead` is what changed hands in place of `due`. Two slips of one hand's same `part` cannot both happen."""

    hand: Hand
    part: str
    kind: str
    text: str
    due: Sequence[Transfer]
    instead: Sequence[Transfer]

    @property
    def gap(self) -> tuple[int, ...]:
        seats = self.hand.dealt.rules.seats
        return tuple(a - b for a, b in zip(gains(seats, self.instead), gains(seats, self.due), strict=True))

    @property
    def mispaid(self) -> bool:
        """Whether it is in what was paid for a win, which `--paid` can record."""
        return any(transfer.reason in ("hand", "honba") for transfer in self.due)


def slips(hands: Sequence[Hand], index: int, leftover_to: int) -> Iterator[Slip]:
    """Every slip in one of the hands before a count. Sticks that no later hand claimed went to `leftover_to`."""
    hand = hands[index]
    for won in hand.wins:
        yield from _value_slips(hand, won)
        yield from _payer_slips(hand, won)
    if isinstance(hand.outcome, Draw) and not hand.outcome.nagashi:
        yield from _draw_slips(hand, hand.outcome)
    if penalty := [transfer for transfer in hand.transfers if transfer.reason in ("nagashi", "chombo")]:
        yield Slip(hand, "penalty", "penalty not paid", f"the {penalty[0].reason} was not paid", penalty, [])
    yield from _riichi_slips(hand, _collector(hands[index:], leftover_to))
    yield from _pot_slips(hand, _collector(hands[index + 1 :], leftover_to))


def _win_name(hand: Hand, won: Won) -> str:
    return f"{hand.dealt.name(won.seat)}'s {'tsumo' if won.situation.tsumo else 'ron'}"


def _due(hand: Hand, won: Won, *reasons: str) -> list[Transfer]:
    return [transfer for transfer in hand.last.transfers if transfer.payee == won.seat and transfer.reason in reasons]


def _value_slips(hand: Hand, won: Won) -> Iterator[Slip]:
    state, due, tsumo = hand.last.before, _due(hand, won, "hand"), won.situation.tsumo
    if getattr(hand.outcome, "pao", "") or won.score.misfit:
        return
    dealer, call = won.seat == state.dealer, read_call(won.value)
    for worth in worths_called(call, dealer, state.rules) if call else [won.score.worth]:
        for kind, how, price in _mispricings(worth, dealer, tsumo, state.rules):
            text = f"{_win_name(hand, won)} was paid {how} ({price.call(tsumo)} for {won.score.price.call(tsumo)})"
            if not tsumo:
                yield Slip(hand, f"{won.seat} value", kind, text, due, [replace(due[0], points=price.each.points)])
                continue
            # A dealer who is paid a non-dealer's call leaves the larger share to anyone, or to nobody.
            for larger in range(state.rules.seats) if dealer else [state.dealer]:
                yield Slip(hand, f"{won.seat} value", kind, text, due, tsumo_shares(state, won.seat, price, larger))


def _mispricings(worth: Worth, dealer: bool, tsumo: bool, rules: Rules) -> Iterator[tuple[str, str, Price]]:
    def priced(other: Worth) -> Price:
        return price_of(other, dealer, tsumo, rules)

    yield "dealer rate", f"at the {'non-' * dealer}dealer's rate", price_of(worth, not dealer, tsumo, rules)
    exact = price_of(Worth(worth.base * 100, ""), dealer, tsumo, rules)
    each, dealers = (Share(share.points // 10_000 * 100, "") for share in (exact.each, exact.dealer))
    yield "rounded down", "rounded down", Price(each, dealers)

    han, fu = worth.han, worth.fu
    if not han:
        limits = [*map(payments.limit_worth, payments.LIMITS), *map(payments.yakuman_worth, (1, 2))]
        at = min(range(len(limits)), key=lambda index: abs(limits[index].base - worth.base))
        for other in (*limits[max(at - 1, 0) : at], *limits[at + 1 : at + 2]):
            yield "one han off", f"as a {other}", priced(other)
        han = 5 if worth.limit == "mangan" else 0
    for likely_fu in [fu] if fu else (30, 40) if han else ():
        for other_han in (han - 1, han + 1):
            if other_han:
                yield "one han off", f"as {other_han} han", priced(worth_of(other_han, likely_fu, rules))
        if worth.limit and han <= 6:
            yield (
                "cap forgotten",
                "by the formula, without the cap",
                priced(Worth(payments.formula(han, likely_fu), "")),
            )
    if fu:
        other_way = worth_of(han, fu, replace(rules, kiriage=not rules.kiriage))
        yield "kiriage", "without kiriage" if rules.kiriage else "with kiriage", priced(other_way)
        for other_fu in (other for other in FU if 0 < abs(other - fu) <= 10 and (other != 25 or fu == 30)):
            yield "ten fu off", f"as {other_fu} fu", priced(worth_of(han, other_fu, rules))


def _payer_slips(hand: Hand, won: Won) -> Iterator[Slip]:
    state, name = hand.last.before, _win_name(hand, won)
    shares, honba = _due(hand, won, "hand"), _due(hand, won, "honba")
    if honba:
        part, each = f"{won.seat} honba", honba[0].points // state.honba
        wrong = HONBA if each > HONBA else HONBA * (state.rules.seats - 1)
        yield Slip(hand, part, "honba forgotten", f"{name} was paid without the honba", honba, [])
        for rate in {wrong, 3 * HONBA} - {each}:
            text = f"the honba on {name} were paid at {rate}{' each' * won.situation.tsumo}"
            yield Slip(hand, part, "honba at the wrong rate", text, honba, _at(honba, rate * state.honba))
        for count in {state.honba - 1, state.honba + 1} - {0}:
            yield Slip(
                hand, part, "one honba off", f"{name} was paid with {count} honba", honba, _at(honba, each * count)
            )

    part, due = f"{won.seat} value", shares + honba
    for seat in range(state.rules.seats):
        player = state.name(seat)
        if seat == won.seat:
            continue
        if isinstance(hand.outcome, Ron):
            instead = [replace(transfer, payer=seat) for transfer in due]
            yield Slip(
                hand, part, "wrong payer", f"{player} paid for {name} in {hand.outcome.discarder}'s place", due, instead
            )
            continue
        own = [transfer for transfer in due if transfer.payer == seat]
        yield Slip(hand, f"{won.seat} share {seat}", "share not paid", f"{player} did not pay for {name}", own, [])
        if won.seat != state.dealer and not getattr(hand.outcome, "pao", ""):
            instead = tsumo_shares(state, won.seat, won.score.price, seat)
            yield Slip(hand, part, "dealer's share", f"{player} paid the dealer's share of {name}", shares, instead)


def _at(transfers: list[Transfer], points: int) -> list[Transfer]:
    return [replace(transfer, points=points) for transfer in transfers]


def _draw_slips(hand: Hand, draw: Draw) -> Iterator[Slip]:
    state = hand.last.before
    tenpai = state.seats(draw.tenpai)
    due = noten_payments(state, tenpai)
    yield Slip(hand, "noten", "noten not paid", "the noten payments were not made", due, [])
    for seat, player in enumerate(state.players):
        text = f"{player} was counted as {'noten' if seat in tenpai else 'tenpai'}"
        yield Slip(hand, "noten", "tenpai misread", text, due, noten_payments(state, sorted({*tenpai} ^ {seat})))


def _collector(hands: Sequence[Hand], otherwise: int) -> int:
    """Who took a stick that was on the table at the end of the first of these hands."""
    return next((hand.wins[0].seat for hand in hands if hand.wins), otherwise)


def _riichi_slips(hand: Hand, collector: int) -> Iterator[Slip]:
    state, outcome = hand.dealt, hand.outcome
    if isinstance(outcome, Chombo):
        return
    returned = [transfer.payee for transfer in hand.transfers if transfer.reason == "returned"]
    keepers = [won.seat for won in hand.wins] if state.rules.multi_ron_sticks == "own" else []
    for seat, player in enumerate(state.players):
        stick, part = [Transfer(seat, seat if seat in keepers else collector, STICK, "riichi", "")], f"stick {seat}"
        if seat in returned:
            yield Slip(
                hand, part, "stick not put down", f"{player}'s stick did not go back for the riichi tile", [], stick
            )
        elif seat in hand.riichi:
            yield Slip(hand, part, "stick not put down", f"{player} declared riichi but put no stick down", stick, [])
        elif not isinstance(outcome, Draw) or player in outcome.tenpai:
            yield Slip(
                hand, part, "riichi not logged", f"{player} put down a riichi stick that was not logged", [], stick
            )


def _pot_slips(hand: Hand, next_collector: int) -> Iterator[Slip]:
    for won in hand.wins:
        due = _due(hand, won, "sticks")
        for count in sorted({1, len(due)}) if due else ():
            sticks = f"{counted(count, 'stick')} that {hand.dealt.name(won.seat)} won"
            for taker in (NOBODY, *range(hand.dealt.rules.seats)):
                kind, text = _fate(hand.dealt, sticks, taker, next_collector)
                yield Slip(hand, "pot", kind, text, due[:count], [replace(t, payee=taker) for t in due[:count]])


def _fate(state: State, sticks: str, taker: int, next_collector: int) -> tuple[str, str]:
    if taker == NOBODY:
        return "sticks not collected", f"nobody collected {sticks}"
    if taker == next_collector:
        return "sticks not collected", f"{sticks} stayed on the table until {state.name(taker)} won"
    return "sticks to the wrong player", f"{state.name(taker)} collected {sticks}"
