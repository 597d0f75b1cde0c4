"""One player's record, counted from the same transfers as the scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from heapq import nsmallest
from operator import attrgetter

from msgspec import Struct, field

from ledger.core.language import Wording
from ledger.core.roster import Roster
from ledger.game.events import Chombo, Draw, Result, Ron, Seal, Unexplained
from ledger.game.replay import Game, Hand
from ledger.game.substitutes import as_played

BEST_HANDS = 3


class BestHand(Struct, frozen=True, gc=False):
    points: int
    game: int
    hand: int
    worth: Wording


class Rivalry(Struct):
    """Games with one opponent. `margin` is this player's points less theirs, in thousandths."""

    games: int = 0
    ahead: int = 0
    behind: int = 0
    margin: int = 0


class HandCounts(Struct, gc=False):
    """A player's counts of hands. A hand's size is what was due for it, without honba and sticks. A chombo is no hand.

    `draws` leaves out those with a nagashi mangan, where no noten is paid and a record may not say who was tenpai.
    Hands that were worked out from scores hide a winner's riichi, so none of them is among those with `riichi_known`.
    `fates` has what became of each hand in riichi.
    """

    hands: int = 0
    wins: int = 0
    tsumo: int = 0
    won: int = 0
    deal_ins: int = 0
    dealt_in: int = 0
    draws: int = 0
    tenpai: int = 0
    riichi_known: int = 0
    dealer_run: int = 0
    fates: tuple[str, ...] = ()
    best: tuple[BestHand, ...] = ()


_ADDED_UP = ("hands", "wins", "tsumo", "won", "deal_ins", "dealt_in", "draws", "tenpai", "riichi_known")


class Statistics(HandCounts, kw_only=True, gc=True):
    """A player's counts of hands and of games."""

    player: str
    places: list[int]
    half_places: int = 0
    points: int = 0
    logged_games: int = 0
    rivals: defaultdict[str, Rivalry] = field(default_factory=lambda: defaultdict(Rivalry))

    @property
    def after_riichi(self) -> Counter[str]:
        return Counter(self.fates)


def count_hands(number: int, game: Game) -> dict[str, HandCounts]:
    """Count a game's hands, each for whoever played it, by their names in the game."""
    counts: defaultdict[str, HandCounts] = defaultdict(HandCounts)
    runs: dict[str, int] = {}
    for hand in as_played(game).hands:
        if not isinstance(hand.outcome, Chombo | Unexplained):
            dealt, riichi = hand.dealt, hand.riichi
            for seat, name in enumerate(dealt.players):
                runs[name] = runs.get(name, 0) + 1 if dealt.dealer == seat else 0
                counts[name].dealer_run = max(counts[name].dealer_run, runs[name])
                _count_hand(counts[name], number, hand, seat, seat in riichi)
    return dict(counts)


def statistics(player: str, games: Iterable[tuple[Seal, dict[str, HandCounts]]], roster: Roster) -> list[Statistics]:
    """Add up a player's record in four-player games and then in three-player ones. They sat in each of `games`.

    A game's result is its own players', and each hand is of whoever played it.
    """
    records = {seats: Statistics(player=player, places=[0] * seats) for seats in (4, 3)}
    logged: dict[int, list[HandCounts]] = {seats: [] for seats in records}
    name_of = cache(roster.name)
    for seal, counted in games:
        names = list(map(name_of, seal.players))
        if player in names:
            _count_result(records[len(names)], seal.result, names)
        logged[len(names)] += [counts for name, counts in counted.items() if name_of(name) == player]
    for seats, record in records.items():
        own = logged[seats]
        for count in _ADDED_UP:
            setattr(record, count, sum(map(attrgetter(count), own)))
        record.logged_games, record.dealer_run = len(own), max((counts.dealer_run for counts in own), default=0)
        record.fates = tuple(fate for counts in own for fate in counts.fates)
        wins = (win for counts in own for win in counts.best)
        record.best = tuple(nsmallest(BEST_HANDS, wins, key=lambda win: (-win.points, win.game, win.hand)))
    return [record for record in records.values() if any(record.places) or record.hands]


def _count_result(record: Statistics, result: Result, names: list[str]) -> None:
    seat, ranks = names.index(record.player), result.ranks
    record.places[ranks[seat] - 1] += 1
    record.half_places += result.half_places(seat)
    record.points += result.points[seat]
    for other, name in enumerate(names):
        if other != seat:
            rival = record.rivals[name]
            rival.games += 1
            rival.ahead += ranks[seat] < ranks[other]
            rival.behind += ranks[seat] > ranks[other]
            rival.margin += result.points[seat] - result.points[other]


def _count_hand(record: HandCounts, game: int, hand: Hand, seat: int, in_riichi: bool) -> None:
    outcome, name = hand.outcome, hand.dealt.name(seat)
    shares = [transfer for transfer in hand.last.transfers if transfer.reason == "hand"]
    record.hands += 1
    fate = "another won" if hand.wins else "draw"
    if won := next((won for won in hand.wins if won.seat == seat), None):
        points, fate = sum(share.points for share in shares if share.payee == seat), "won"
        record.wins += 1
        record.tsumo += won.situation.tsumo
        record.won += points
        worth = won.score.worth
        record.best += (BestHand(points, game, hand.number, worth.name if worth.han or worth.limit else won.value),)
    elif isinstance(outcome, Ron) and outcome.discarder == name:
        fate = "dealt in"
        record.deal_ins += 1
        record.dealt_in += sum(share.points for share in shares if share.payer == seat)
    elif isinstance(outcome, Draw) and not outcome.nagashi and (hand.last.transfers or not outcome.from_scores):
        record.draws += 1
        record.tenpai += name in outcome.tenpai
    if not outcome.from_scores:
        record.riichi_known += 1
        record.fates += (fate,) * in_riichi
