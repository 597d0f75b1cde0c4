"""What an evening comes to for each account, before any payment. Amounts are in thousandths of the evening's unit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ledger.club.events import Adjustment
from ledger.club.standings import Sealed
from ledger.core.event import Day
from ledger.core.figures import divided
from ledger.core.roster import Roster
from ledger.game.ending import busted
from ledger.game.replay import Game
from ledger.money.amounts import CLUB_ACCOUNT
from ledger.money.terms import Terms


class Evening(Struct, frozen=True):
    """An evening's figures by account. The `amounts` add up to 0, as do the `points` and each kind of `extras`.

    `points` include the `adjustments`, and the club's account has whatever went to nobody or to a fill-in. An amount
    is the points at the rate, and the extras, rounded.
    """

    date: Day
    terms: Terms
    seals: Sequence[Sealed]
    adjustments: Sequence[Adjustment]
    played: Counter[str]
    points: Counter[str]
    extras: dict[str, dict[str, int]]
    amounts: dict[str, int]


def needs_hands(terms: Terms) -> bool:
    return bool(terms.yakitori or terms.bust)


def price_evening(
    date: Day,
    seals: Sequence[Sealed],
    games: Sequence[Game],
    adjustments: Sequence[Adjustment],
    roster: Roster,
    terms: Terms,
    present: Iterable[str] = (),
) -> Evening:
    """Work out an evening's amounts. `games` are the sealed ones replayed, needed only if the terms need hands.

    Where no game counts any more, those who were `present` share the costs.
    """
    played: Counter[str] = Counter()
    points: Counter[str] = Counter()
    for _number, seal in seals:
        for player, result in zip(seal.players, seal.result.points, strict=True):
            if not seal.is_fill_in(player):
                played[roster.name(player)] += 1
                points[roster.name(player)] += result
    for adjustment in adjustments:
        points[roster.name(adjustment.player)] += adjustment.points
    if to_nobody := points.total():
        points[CLUB_ACCOUNT] = -to_nobody

    # Exact amounts are in parts of a thousandth, so small that a rate, a bonus in three and a cost all come out whole.
    sharing = list(played) or sorted(set(map(roster.name, present)))
    parts = 6000 * (len(sharing) or 1)
    exact = {name: figure * terms.rate * (parts // 1000) for name, figure in points.items()}
    extras: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for kind, name, amount in _extras(games, sharing, terms, parts):
        extras[kind][roster.name(name)] += amount
        exact[roster.name(name)] = exact.get(roster.name(name), 0) + amount
    amounts = {name: amount // parts for name, amount in rounded(exact, terms.rounding * parts).items()}
    shown = {kind: {name: divided(size, parts) for name, size in by_name.items()} for kind, by_name in extras.items()}
    return Evening(date, terms, seals, adjustments, played, points, shown, amounts)


def rounded(exact: dict[str, int], step: int) -> dict[str, int]:
    """Round to whole steps that still add up to 0: all go down, and those that lost most get the steps back."""
    amounts = {name: amount // step * step for name, amount in exact.items()}
    if short := -sum(amounts.values()) // step:
        losers = sorted(exact, key=lambda name: (amounts[name] - exact[name], exact[name], name))
        for name in losers[:short]:
            amounts[name] += step
    return amounts


def _extras(games: Sequence[Game], players: list[str], terms: Terms, parts: int) -> Iterator[tuple[str, str, int]]:
    """Yield each kind of extra, whose it is, and how many parts they get or pay."""
    for game in games:
        for kind, points, debts in (("yakitori", terms.yakitori, _yakitori), ("bust", terms.bust, _bust_bonus)):
            if not points or not game.hands:
                continue
            amount = points * terms.rate * (parts // 1000)
            accounts = [CLUB_ACCOUNT if game.start.is_fill_in(player) else player for player in game.players]
            for payer, payees in debts(game):
                yield kind, accounts[payer], -amount
                yield from ((kind, accounts[payee], amount // len(payees)) for payee in payees)
    for player, chips in terms.chips:
        yield "chips", player, chips * terms.chip * parts
    for buyer, cost in terms.costs:
        sharing = players or [buyer]
        yield "costs", buyer, cost * parts
        yield from (("costs", player, -cost * parts // len(sharing)) for player in sharing)


def _yakitori(game: Game) -> list[tuple[int, list[int]]]:
    """Return each player who won no hand, with those who did."""
    transfers = [transfer for hand in game.hands for transfer in hand.transfers]
    winners = sorted({transfer.payee for transfer in transfers if transfer.reason in ("hand", "nagashi")})
    return [(seat, winners) for seat in range(game.rules.seats) if winners and seat not in winners]


def _bust_bonus(game: Game) -> list[tuple[int, list[int]]]:
    """Return each player who went bust, with those whom they paid in the last hand."""
    last = game.hands[-1].last
    debts = [
        (seat, sorted({paid.payee for paid in last.transfers if paid.payer == seat and paid.payee >= 0}))
        for seat in busted(last.after.scores, game.rules)
    ]
    return [(seat, payees) for seat, payees in debts if payees]
