"""An evening's balances, and what is still due. Amounts are in thousandths of the club's unit."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ledger.audit.search import audit
from ledger.club.debts import fewest_transfers
from ledger.club.events import Terms
from ledger.club.roster import Roster
from ledger.club.state import Club
from ledger.event import Day
from ledger.game.ending import busted
from ledger.game.events import Payment, Seal
from ledger.game.replay import Game
from ledger.language import _
from ledger.refusal import Refusal

CLUB_ACCOUNT = ""  # the club's own account, which no player can be named


class Balance(Struct, frozen=True):
    """`points` include penalties and bonuses. `extras` is what else is in `amount` before rounding, by its kind."""

    name: str
    games: int
    points: int
    extras: dict[str, int]
    amount: int
    paid: int

    @property
    def due(self) -> int:
        """Still to be received, or if negative, to be paid."""
        return self.amount + self.paid


class Evening(Struct, frozen=True):
    """`by_result` counts the games with no hands, in which yakitori and the bust bonus cannot be seen."""

    date: Day
    terms: Terms
    games: int
    by_result: int
    disputed: list[int]
    balances: list[Balance]
    transfers: list[Payment]


def terms_for(club: Club, date: Day | None) -> Terms:
    """An evening's own terms, or else the club's."""
    return club.terms.get(date) or replace(club.terms.get(None, Terms("")), id="", date=date)


def evening(date: Day, games: Sequence[tuple[int, Seal, Game]], club: Club, terms: Terms) -> Evening:
    roster = club.roster
    played: Counter[str] = Counter()
    points: Counter[str] = Counter()
    for _number, seal, _game in games:
        for player, result in zip(map(roster.name, seal.players), seal.result.points, strict=True):
            played[player] += 1
            points[player] += result
    paid: Counter[str] = Counter()
    for adjustment in club.adjustments:
        if adjustment.date == date:
            points[roster.name(adjustment.player)] += adjustment.points
    for payment in club.payments:
        if payment.date == date:
            paid[roster.name(payment.payer)] += payment.amount
            paid[roster.name(payment.payee)] -= payment.amount
    points[CLUB_ACCOUNT] = -sum(points.values())

    extras = _extras([game for _number, _seal, game in games], list(played), roster, terms)
    names = dict.fromkeys([*points, *paid, *(name for extra in extras.values() for name in extra)])
    exact = {
        name: Fraction(points[name] * terms.rate, 1000) + sum(extra.get(name, 0) for extra in extras.values())
        for name in names
    }
    amounts = rounded(exact, terms.step)
    balances = [
        Balance(
            name,
            played[name],
            points[name],
            {k: round(v.get(name, 0)) for k, v in extras.items()},
            amounts[name],
            paid[name],
        )
        for name in sorted(names, key=lambda name: (name == CLUB_ACCOUNT, -amounts[name], name))
        if name != CLUB_ACCOUNT or points[name] or paid[name]
    ]
    transfers = fewest_transfers({balance.name: balance.due for balance in balances})
    by_result = sum(bool(game.start.final) for _number, _seal, game in games)
    disputed = [number for number, _seal, game in games if audit(game).open]
    return Evening(date, terms, len(games), by_result, disputed, balances, transfers)


def rounded(exact: dict[str, Fraction], step: int) -> dict[str, int]:
    """Whole steps that still add up to 0: all are rounded down, and those that lost most get the steps back."""
    amounts = {name: amount // step * step for name, amount in exact.items()}
    losers = sorted(exact, key=lambda name: (amounts[name] - exact[name], exact[name], name))
    for name in losers[: -sum(amounts.values()) // step]:
        amounts[name] += step
    return amounts


def _extras(games: list[Game], players: list[str], roster: Roster, terms: Terms) -> dict[str, dict[str, Fraction]]:
    extras: dict[str, dict[str, Fraction]] = {}

    def add(kind: str, player: str, amount: Fraction | int) -> None:
        account = extras.setdefault(kind, {})
        account[roster.name(player)] = account.get(roster.name(player), Fraction()) + amount

    for game in games:
        for kind, points, debts in (("yakitori", terms.yakitori, _yakitori), ("bust", terms.bust, _bust_bonus)):
            if not points or not game.hands:
                continue
            for payer, payees in debts(game):
                amount = Fraction(points * terms.rate, 1000)
                add(kind, game.players[payer], -amount)
                for payee in payees:
                    add(kind, game.players[payee], amount / len(payees))
    if total := sum(chips for _player, chips in terms.chips):
        cause = _("The chips add up to {total}, not 0.", total=f"{total:+}")
        raise Refusal(cause, _("Give each player's gain or loss."), field="chips")
    if terms.chips and not terms.chip:
        raise Refusal(_("A chip has no value yet."), _("Give the value of one chip too."), field="chip")
    for player, chips in terms.chips:
        add("chips", player, chips * terms.chip)
    for buyer, cost in terms.costs:
        add("costs", buyer, cost)
        for player in players or [buyer]:
            add("costs", player, Fraction(-cost, len(players) or 1))
    return extras


def _yakitori(game: Game) -> list[tuple[int, list[int]]]:
    """Each player who won no hand, and those who did."""
    winners = sorted({t.payee for hand in game.hands for t in hand.transfers if t.reason in ("hand", "nagashi")})
    return [(seat, winners) for seat in range(game.rules.seats) if winners and seat not in winners]


def _bust_bonus(game: Game) -> list[tuple[int, list[int]]]:
    """Each player who went bust, and those whom they paid in the last hand."""
    last = game.hands[-1].last
    debts = [
        (seat, sorted({t.payee for t in last.transfers if t.payer == seat and t.payee >= 0}))
        for seat in busted(last.after.scores, game.rules)
    ]
    return [(seat, payees) for seat, payees in debts if payees]
