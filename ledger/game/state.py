"""A table between two entries, and the transfers that lead from one such state to the next."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from ledger.core.command import Show
from ledger.core.language import Message, Wording, _, all_of
from ledger.core.players import Players
from ledger.core.refusal import Fix, Refusal, Retry
from ledger.game.events import Entry, Unexplained
from ledger.scoring.reading import Situation
from ledger.scoring.rules import Rules
from ledger.scoring.values import Score

STICK = 1000

# Accounts are seats, counted from 0 for the first dealer, and these two.
POT, NOBODY = -1, -2

Reason = Literal[
    "riichi", "hand", "honba", "sticks", "returned", "noten", "nagashi", "chombo",
    "mispaid", "repaid", "ruling", "resumed", "leftover", "unexplained",
]  # fmt: skip


class Transfer(Struct, frozen=True, gc=False):
    """A move of points, behind every score, explanation and statistic. `working` is the arithmetic, or the rule."""

    payer: int
    payee: int
    points: int
    reason: Reason
    working: Wording


class Stick(Struct, frozen=True, gc=False):
    seat: int
    hand: int


class State(Struct, frozen=True, gc=False):
    """A table between two entries. `deal` counts from 0 for East 1, and `hand` is the number of the hand in play.

    `riichi` are this hand's, `penalties` come off the result, and `over` says why the game has ended.
    Once time is called, there are so many `hands_left`, this one included.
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
    over: Message | None = None
    hands_left: int | None = None

    @property
    def round(self) -> str:
        return round_name(self.deal, self.rules.seats)

    @property
    def round_label(self) -> Message:
        return describe_round(self.deal, self.rules.seats)

    @property
    def position_label(self) -> Message:
        """The round and the honba, as in `S3`, or `S3-2` with two honba."""
        return _("{round}-{honba}", round=self.round_label, honba=self.honba) if self.honba else self.round_label

    def seat(self, player: str) -> int:
        try:
            return self.players.index(player)
        except ValueError:
            advice = _("The players are {players}.", players=all_of(self.players))
            raise Refusal(_("{player} is not at the table.", player=player), advice) from None

    def seats(self, players: Players) -> list[int]:
        seats = [self.seat(player) for player in players]
        if len(set(seats)) < len(seats):
            twice = max(players, key=players.count)
            raise Refusal(_("{player} is named twice.", player=twice), _("Name each player once."))
        return seats

    def name(self, account: int) -> str:
        """Return a player's name, or what JSON calls one of the other two accounts."""
        if account == POT:
            return "the pot"
        if account == NOBODY:
            return "nobody"
        return self.players[account]

    def wind(self, seat: int) -> int:
        return (seat - self.dealer) % self.rules.seats

    def situation(self, winner: int, tsumo: bool) -> Situation:
        return Situation(tsumo, winner in self.riichi, self.wind(winner), self.deal // self.rules.seats)

    def origin(self, stick: Stick) -> Message:
        if stick.seat != NOBODY:
            return _riichi_in_hand(self.players[stick.seat], stick.hand)
        if stick.hand:
            return _("on the table when play resumed at hand {hand}", hand=stick.hand)
        return _("left on the table")


@lru_cache(maxsize=4096)
def _riichi_in_hand(player: str, hand: int) -> Message:
    return _("{player}'s riichi in hand {hand}", player=player, hand=hand)


class ScoredWin(Struct, frozen=True, gc=False):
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
    wins: tuple[ScoredWin, ...] = ()
    why: Wording = ""


def opening(players: Players, rules: Rules) -> State:
    if len(players) != rules.seats:
        raise _refuse_seating(players, rules)
    return State(_interned(rules), players, (rules.start,) * rules.seats, (0,) * rules.seats)


@lru_cache(maxsize=64)
def _interned(rules: Rules) -> Rules:
    """Return one shared object for equal rules, so that a cache that is keyed by them need not compare every key."""
    return rules


def _refuse_seating(players: Players, rules: Rules) -> Refusal:
    ways_out: list[Fix | Retry] = []
    if len(players) == 3:
        ways_out.append(Retry(_("Play by {rules}", rules="tenhou-3p"), {"rules": "tenhou-3p"}))
    return Refusal(
        _(
            "The {rules} rules seat {seats} players, and there are {count}.",
            rules=rules.name,
            seats=rules.seats,
            count=len(players),
        ),
        _("Name each player, or choose other rules: tenhou-3p and majsoul-3p seat three."),
        *ways_out,
        Fix(_("See the presets"), Show("rules --list")),
        field="rules",
    )


def round_name(deal: int, seats: int) -> str:
    return f"{'ESWN'[deal // seats]}{deal % seats + 1}"


def describe_round(deal: int, seats: int) -> Message:
    """Return a round's name in the reader's language."""
    number = deal % seats + 1
    names = (
        _("E{number}", number=number),
        _("S{number}", number=number),
        _("W{number}", number=number),
        _("N{number}", number=number),
    )
    return names[deal // seats]


def scores_after(scores: tuple[int, ...], transfers: Iterable[Transfer]) -> tuple[int, ...]:
    """Return the scores after these transfers. Only seats have one."""
    balances = [*scores]
    for transfer in transfers:
        if transfer.payer >= 0:
            balances[transfer.payer] -= transfer.points
        if transfer.payee >= 0:
            balances[transfer.payee] += transfer.points
    return tuple(balances)


def written_scores(step: Step) -> tuple[int, ...]:
    """Return the scores after a hand as its row has them, even if play went on from others."""
    off = dict(step.entry.miscopied) if isinstance(step.entry, Unexplained) else {}
    return tuple(score + off.get(name, 0) for name, score in zip(step.after.players, step.after.scores, strict=True))


def gains(seats: int, transfers: Iterable[Transfer]) -> tuple[int, ...]:
    """Return what each seat won or lost by these transfers."""
    return scores_after((0,) * seats, transfers)


def places(scores: tuple[int, ...], shared: bool) -> tuple[int, ...]:
    """Return each seat's place. Ties go to the earlier seat unless they are `shared`."""
    ranked = sorted(scores, reverse=True)
    if shared or len(set(scores)) == len(scores):
        return tuple([ranked.index(score) + 1 for score in scores])
    return tuple([ranked.index(score) + 1 + scores[:seat].count(score) for seat, score in enumerate(scores)])
