"""An evening's postings: its games, penalties, extras and fees, rounded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ledger.club.events import Adjustment
from ledger.club.standings import Sealed
from ledger.core.event import Day
from ledger.core.figures import divided
from ledger.core.refusal import Refusal
from ledger.core.roster import Roster
from ledger.game.events import Seal
from ledger.money.amounts import CLUB_ACCOUNT
from ledger.money.busts import bust_question
from ledger.money.journal import TABLE, Kind, Posting
from ledger.money.terms import Terms


class Evening(Struct, frozen=True):
    """An evening's games and postings. Its `points` are by account, include the adjustments, and add up to 0.

    The club's account has whatever went to nobody or to a fill-in.
    """

    date: Day
    terms: Terms
    seals: Sequence[Sealed]
    played: dict[str, list[int]]
    points: dict[str, int]
    postings: list[Posting]

    @property
    def games_with_chips(self) -> list[Sealed]:
        return [(number, seal) for number, seal in self.seals if seal.tally and seal.tally.chips]


def price_evening(
    date: Day,
    seals: Sequence[Sealed],
    adjustments: Sequence[Adjustment],
    roster: Roster,
    terms: Terms,
    present: Iterable[str] = (),
) -> Evening:
    """Work out an evening's postings. Where no game counts any more, those who were `present` share the costs."""
    tables = [(seal, _accounts(seal, roster)) for _number, seal in seals]
    played: defaultdict[str, list[int]] = defaultdict(list)
    points: defaultdict[str, int] = defaultdict(int)
    worth: defaultdict[str, int] = defaultdict(int)  # in millionths
    for (number, seal), (_seal, accounts) in zip(seals, tables, strict=True):
        rate = terms.rate if seal.rate is None else seal.rate
        for account, result in zip(accounts, seal.result.points, strict=True):
            played[account].append(number)
            points[account] += result
            worth[account] += result * rate
        if to_nobody := sum(seal.result.points):
            points[CLUB_ACCOUNT] -= to_nobody
            worth[CLUB_ACCOUNT] -= to_nobody * rate
    played.pop(CLUB_ACCOUNT, None)

    sharing = list(played) or sorted(set(map(roster.name, present)))
    book = _Postings(date, terms.unit, parts=12_000 * (len(sharing) or 1))
    for account, millionths in worth.items():
        exact = millionths * book.parts // 1000
        book.post("games", account, TABLE, exact, points=points[account], games=played.get(account, ()))
    for adjustment in adjustments:
        account, exact = roster.name(adjustment.player), adjustment.points * terms.rate * book.parts // 1000
        kind: Kind = "penalty" if adjustment.points < 0 else "bonus"
        book.post(kind, account, CLUB_ACCOUNT, exact, adjustment.reason, adjustment.id, adjustment.points)
        points[account] += adjustment.points
        points[CLUB_ACCOUNT] -= adjustment.points
    extras: defaultdict[tuple[Kind, str], int] = defaultdict(int)
    for kind, account, exact in _extras(tables, sharing, terms, book.parts):
        extras[kind, account] += exact
    for (kind, account), exact in sorted(extras.items(), key=lambda extra: _EXTRAS.index(extra[0][0])):
        if exact:
            book.post(kind, account, CLUB_ACCOUNT if kind == "fee" else TABLE, exact)
    book.round_to(terms.rounding, terms.turn)
    return Evening(date, terms, seals, dict(played), dict(points), book.postings)


def bust_questions(evenings: Iterable[Evening]) -> list[Refusal]:
    games = (
        (number, seal, evening.terms) for evening in evenings if evening.terms.bust for number, seal in evening.seals
    )
    return [question for game in games if (question := bust_question(*game))]


def rounded(exact: dict[str, int], step: int, turn: int | None = None) -> dict[str, int]:
    """Round to whole steps that still add up to 0: all go down, and those that lost most get the steps back.

    Among equals that goes by `turn`, or with none, to the biggest loser.
    """
    amounts = {name: amount // step * step for name, amount in exact.items()}
    if short := -sum(amounts.values()) // step:
        queue = sorted(name for name in exact if exact[name] != amounts[name])
        if turn is None:
            queue.sort(key=exact.__getitem__)
        else:
            queue = queue[turn % len(queue) :] + queue[: turn % len(queue)]
        for name in sorted(queue, key=lambda name: amounts[name] - exact[name])[:short]:
            amounts[name] += step
    return amounts


_EXTRAS: tuple[Kind, ...] = ("yakitori", "bust", "chips", "fee", "cost", "costs")


class _Postings:
    """An evening's postings as they are made, and each account's exact total, in `parts` of a thousandth.

    Those are so small that a rate, a bonus or a fee among up to four, and a cost among all come out whole.
    """

    def __init__(self, date: Day, unit: str, parts: int) -> None:
        self._date, self._unit, self.parts = date, unit, parts
        self.postings: list[Posting] = []
        self._exact: defaultdict[str, int] = defaultdict(int)
        self._posted: defaultdict[str, int] = defaultdict(int)

    def post(
        self,
        kind: Kind,
        account: str,
        other: str,
        gain: int,
        note: str = "",
        entry: str = "",
        points: int = 0,
        games: Sequence[int] = (),
    ) -> None:
        amount = divided(gain, self.parts)
        self._exact[account] += gain
        self._exact[other] -= gain
        self._posted[account] += amount
        self._posted[other] -= amount
        debit, credit = (account, other) if amount < 0 else (other, account)
        self.postings.append(
            Posting(self._date, kind, debit, credit, abs(amount), self._unit, note, entry, points, games)
        )

    def round_to(self, step: int, turn: int | None) -> None:
        self._exact.pop(TABLE, None)
        for account, exact in rounded(self._exact, step * self.parts, turn).items():
            if rest := exact - self._posted[account] * self.parts:
                self.post("rounding", account, TABLE, rest)


def _accounts(seal: Seal, roster: Roster) -> list[str]:
    """Return each seat's account. The club stands behind a fill-in."""
    if seal.fixture:
        return [CLUB_ACCOUNT if seal.is_fill_in(player) else roster.name(player) for player in seal.players]
    return list(map(roster.name, seal.players))


def _extras(
    tables: Iterable[tuple[Seal, list[str]]], sharing: list[str], terms: Terms, parts: int
) -> Iterator[tuple[Kind, str, int]]:
    """Yield each kind of extra, whose it is, and how many parts they get or pay."""
    if terms.yakitori or terms.bust or terms.chip or terms.fee or terms.top_fee:
        for seal, accounts in tables:
            for kind, seat, exact in _extras_of_a_game(seal, terms, parts):
                if kind != "fee" or accounts[seat] != CLUB_ACCOUNT:
                    yield kind, accounts[seat], exact
    for player, chips in terms.chips:
        yield "chips", player, chips * terms.chip * parts
    for buyer, cost in terms.costs:
        yield "cost", buyer, cost * parts
        yield from (("costs", player, -cost * parts // (len(sharing) or 1)) for player in sharing or [buyer])


def _extras_of_a_game(seal: Seal, terms: Terms, parts: int) -> list[tuple[Kind, int, int]]:
    """Return each kind of extra, the seat that gets or pays it, and how many parts that is."""
    seats, tally = range(len(seal.players)), seal.tally
    extras: list[tuple[Kind, int, int]] = [("fee", seat, -terms.fee * parts) for seat in seats] if terms.fee else []
    if terms.top_fee:
        tops = [seat for seat in seats if seal.result.places[seat] == 1]
        extras += [("fee", seat, -terms.top_fee * parts // len(tops)) for seat in tops]
    if not tally:
        return extras
    debts: list[tuple[Kind, int, int, Sequence[int]]] = []
    if terms.yakitori and tally.yakitori:
        winners = [seat for seat in seats if seat not in tally.yakitori]
        debts += [("yakitori", terms.yakitori, seat, winners) for seat in tally.yakitori]
    if terms.bust:
        debts += [("bust", terms.bust, seat, causers or ()) for seat, causers in tally.busts]
    for kind, points, payer, payees in debts:
        if payees:
            exact = points * (terms.rate if seal.rate is None else seal.rate) * parts // 1000
            extras += [(kind, payer, -exact), *[(kind, payee, exact // len(payees)) for payee in payees]]
    if tally.chips:
        extras += [("chips", seat, count * terms.chip * parts) for seat, count in enumerate(tally.chips)]
    return extras
