"""One player's record, counted from the same transfers as the scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct, field

from ledger.core.language import Wording
from ledger.core.roster import Roster
from ledger.game.events import Chombo, Draw, Result, Ron, Seal, Unexplained
from ledger.game.replay import Game, Hand
from ledger.game.substitutes import as_played

BEST_HANDS = 3


class BestHand(Struct, frozen=True):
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


class Statistics(Struct):
    """A player's counts. A hand's size is what was due for it, without honba and sticks. A chombo is not a hand.

    `draws` leaves out those with a nagashi mangan, where no noten is paid and a record may not say who was tenpai.
    Hands that were worked out from scores hide a winner's riichi, so none of them is among those with `riichi_known`.
    """

    player: str
    places: list[int]
    half_places: int = 0
    points: int = 0
    logged_games: int = 0
    hands: int = 0
    wins: int = 0
    tsumo: int = 0
    won: int = 0
    deal_ins: int = 0
    dealt_in: int = 0
    draws: int = 0
    tenpai: int = 0
    riichi_known: int = 0
    after_riichi: Counter[str] = field(default_factory=Counter)
    dealer_run: int = 0
    best: list[BestHand] = field(default_factory=list)
    rivals: defaultdict[str, Rivalry] = field(default_factory=lambda: defaultdict(Rivalry))


def statistics(player: str, games: Iterable[tuple[int, Seal, Game]], roster: Roster) -> list[Statistics]:
    """Count a player's record in four-player games and then in three-player ones. They sat in each of `games`.

    A game's result is its own players', and each hand is of whoever played it.
    """
    records = {seats: Statistics(player, [0] * seats) for seats in (4, 3)}
    for number, seal, game in games:
        names = [roster.name(name) for name in seal.players]
        record = records[len(names)]
        if player in names:
            _count_result(record, seal.result, names)
        counted, run = record.hands, 0
        for hand in as_played(game).hands:
            sitting = [roster.name(name) for name in hand.dealt.players] if seal.substitutions else names
            if player in sitting and not isinstance(hand.outcome, Chombo | Unexplained):
                seat = sitting.index(player)
                run = run + 1 if hand.dealt.dealer == seat else 0
                record.dealer_run = max(record.dealer_run, run)
                _count_hand(record, number, hand, seat)
        record.logged_games += record.hands > counted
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


def _count_hand(record: Statistics, game: int, hand: Hand, seat: int) -> None:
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
        best = BestHand(points, game, hand.number, worth.name if worth.han or worth.limit else won.value)
        record.best = sorted([*record.best, best], key=lambda win: (-win.points, win.game, win.hand))[:BEST_HANDS]
    elif isinstance(outcome, Ron) and outcome.discarder == name:
        fate = "dealt in"
        record.deal_ins += 1
        record.dealt_in += sum(share.points for share in shares if share.payer == seat)
    elif isinstance(outcome, Draw) and not outcome.nagashi and (hand.last.transfers or not outcome.from_scores):
        record.draws += 1
        record.tenpai += name in outcome.tenpai
    if not outcome.from_scores:
        record.riichi_known += 1
        record.after_riichi[fate] += seat in hand.riichi
