"""A table between two entries, and the transfers that lead from one such state to the next."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ledger.game.events import Entry
from ledger.players import Players
from ledger.refusal import Refusal
from ledger.rules import Rules
from ledger.scoring.reading import Situation
from ledger.scoring.values import Score
from ledger.words import listing

STICK = 1000

# Accounts are seats, counted from 0 for the first dealer, and these two.
POT, NOBODY = -1, -2

Reason = Literal[
    "riichi", "hand", "honba", "sticks", "returned", "noten", "nagashi", "chombo",
    "mispaid", "repaid", "ruling", "resumed", "leftover",
]  # fmt: skip


class Transfer(Struct, frozen=True, gc=False):
    """Every score, explanation and statistic comes from these. `working` is the arithmetic, or the rule."""

    payer: int
    payee: int
    points: int
    reason: Reason
    working: str


class Stick(Struct, frozen=True, gc=False):
    seat: int
    hand: int


class State(Struct, frozen=True, gc=False):
    """`deal` counts from 0 for East 1, and `hand` is the number of the hand being played.

    `riichi` are this hand's, `penalties` come off the result, and `over` says why the game has ended.
    """

    rules: Rules
    players: Players
    scores: tuple[int, ...]
    penalties: tuple[int, ...]
    hand: int = 1
    deal: int = 0
    dealer: int = 0
    honba: int = 0
    pot: tuple[Stick, ...] = ()
    riichi: tuple[int, ...] = ()
    over: str = ""

    @property
    def round(self) -> str:
        return round_name(self.deal, self.rules.seats)

    @property
    def position(self) -> str:
        """`S3`, or `S3-2` with two honba."""
        return f"{self.round}-{self.honba}" if self.honba else self.round

    def seat(self, player: str) -> int:
        try:
            return self.players.index(player)
        except ValueError:
            raise Refusal(f"{player} is not at the table.", f"The players are {listing(self.players)}.") from None

    def seats(self, players: Players) -> list[int]:
        seats = [self.seat(player) for player in players]
        if len(set(seats)) < len(seats):
            raise Refusal(f"{max(players, key=players.count)} is named twice.", "Name each player once.")
        return seats

    def name(self, account: int) -> str:
        return self.players[account] if account >= 0 else "the pot" if account == POT else "nobody"

    def wind(self, seat: int) -> int:
        return (seat - self.dealer) % self.rules.seats

    def situation(self, winner: int, tsumo: bool) -> Situation:
        return Situation(tsumo, winner in self.riichi, self.wind(winner), self.deal // self.rules.seats)

    def origin(self, stick: Stick) -> str:
        if stick.seat == NOBODY:
            return f"on the table when play resumed at hand {stick.hand}" if stick.hand else "left on the table"
        return f"{self.players[stick.seat]}'s riichi in hand {stick.hand}"


class Won(Struct, frozen=True, gc=False):
    seat: int
    value: str
    situation: Situation
    score: Score


class Step(Struct, frozen=True, gc=False):
    """One entry and all that it did. `number` is the entry's, and `why` says why the deal stayed or passed."""

    number: int
    entry: Entry
    before: State
    after: State
    transfers: list[Transfer]
    wins: tuple[Won, ...] = ()
    why: str = ""


def opening(players: Players, rules: Rules) -> State:
    if len(players) != rules.seats:
        raise Refusal(
            f"The {rules.name} rules seat {rules.seats} players, and there are {len(players)}.",
            "Name each player, or choose other --rules: tenhou-3p and majsoul-3p seat three.",
        )
    return State(rules, players, (rules.start,) * rules.seats, (0,) * rules.seats)


def round_name(deal: int, seats: int) -> str:
    return f"{'ESWN'[deal // seats]}{deal % seats + 1}"


def paid(scores: tuple[int, ...], transfers: Iterable[Transfer]) -> tuple[int, ...]:
    """The scores after these transfers."""
    balances = [*scores, 0, 0]
    for transfer in transfers:
        balances[transfer.payer] -= transfer.points
        balances[transfer.payee] += transfer.points
    return tuple(balances[:NOBODY])


def gains(seats: int, transfers: Iterable[Transfer]) -> tuple[int, ...]:
    """What each seat won or lost by these transfers."""
    return paid((0,) * seats, transfers)


def places(scores: tuple[int, ...], shared: bool) -> tuple[int, ...]:
    """Ties go to the earlier seat unless they are `shared`."""
    ranked = sorted(scores, reverse=True)
    return tuple(
        [ranked.index(score) + 1 + (0 if shared else scores[:seat].count(score)) for seat, score in enumerate(scores)]
    )
