"""Seeded games with about the mix of outcomes that real ones have."""

import datetime
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import add

from ledger.book.book import Book
from ledger.book.queries import new_game_id
from ledger.club.events import Adjustment, Alias, Enrol
from ledger.core.decision import CLUB_STREAM, Decision
from ledger.core.refusal import Refusal
from ledger.game.draft import Draft
from ledger.game.events import Count, Draw, Riichi, Ron, Start, Tsumo, Win
from ledger.money.commands import Settle
from ledger.money.events import Paid
from ledger.money.treasury import Treasury
from ledger.scoring.presets import preset

MEMBERS = [f"Player{number}" for number in range(1, 61)]
VALUES = {
    "1/30": 16,
    "1/40": 4,
    "2/30": 16,
    "2/40": 8,
    "3/30": 12,
    "3/40": 8,
    "3/25": 2,
    "4/30": 10,
    "mangan": 16,
    "6han": 7,
    "8han": 1,
}


def play(number: int) -> Draft:
    dice = random.Random(number)
    day = datetime.date(2000, 1, 1) + datetime.timedelta(number // 20)
    draft = Draft.started(Start(f"bench-{number:08}", tuple(dice.sample(MEMBERS, 4)), preset("tenhou"), str(day)))
    while not draft.game.state.over:
        for player in draft.game.players:
            if dice.random() < 0.18:
                with suppress(Refusal):  # for want of 1000 points
                    draft.add(Riichi((player,)))
        winner, loser, *_ = players = dice.sample(draft.game.players, 4)
        win, roll = Win(winner, *dice.choices(list(VALUES), list(VALUES.values()))), dice.random()
        if roll < 0.15:
            state = draft.game.state
            draft.add(Draw(tuple(one for one in players if state.seat(one) in state.riichi or dice.random() < 0.3)))
        else:
            draft.add(Tsumo(win) if roll < 0.5 else Ron((win,), loser))
    return draft


def miscounted(gap: Sequence[int]) -> Draft:
    """A game of 30 hands, in which each dealer has four, and then a count that is off by this gap."""
    dice, players = random.Random(0), tuple(MEMBERS[:4])
    draft = Draft.started(Start("bench-miscounted", players, preset("m-league"), "2000-01-01"))
    for hand in range(1, 31):
        dealer = players[draft.game.state.dealer]
        others = dice.sample([player for player in players if player != dealer], 3)
        winner = dealer if hand % 4 else others.pop()
        riichi = tuple(player for player in players if dice.random() < 0.18)
        win, roll = Win(winner, *dice.choices(list(VALUES), list(VALUES.values()))), dice.random()
        if roll < 0.15 and winner == dealer:
            draft.add(Draw(tuple(sorted({dealer, *riichi})), riichi=riichi))
        elif roll < 0.5:
            draft.add(Tsumo(win, riichi=riichi))
        else:
            draft.add(Ron((win,), others[0], riichi=riichi))
    draft.add(Count(tuple(zip(players, map(add, draft.game.state.scores, gap), strict=True))))
    return draft


def paper_sheet(number: int) -> str:
    """A game's running scores, with one figure miscopied."""
    game = play(number).game
    wrong = random.Random(number).choice(game.hands)
    rows = [
        (hand.dealt.position_label, hand.last.after.scores[0] + 700 * (hand is wrong), *hand.last.after.scores[1:])
        for hand in game.hands
    ]
    return "".join(",".join(map(str, row)) + "\n" for row in [("Round", *game.players), *rows])


def store(book: Book, draft: Draft) -> None:
    book.write(lambda ledger: Decision(None, ledger.records(ledger.last_game() + 1, draft.fresh)))


def grow(book: Book, games: int) -> None:
    """Adds finished games until the ledger has this many."""

    def events(ledger) -> Iterator:
        for number in range(ledger.last_game() + 1, games + 1):
            yield from ledger.records(number, play(number).fresh)

    book.write(lambda ledger: Decision(None, events(ledger)))


def crowd(book: Book, members: int, entries: int) -> None:
    """Adds members, and then mostly payments, with a penalty or a bonus in five and an alias in twenty."""
    dice, names = random.Random(0), [f"Member {number}" for number in range(members)]
    events = [Enrol(new_game_id(), name) for name in names]
    for number in range(entries - members):
        one, other = dice.sample(names, 2)
        day = str(datetime.date(2000, 1, 1) + datetime.timedelta(number // 30))
        if number % 20 == 0:
            events.append(Alias(new_game_id(), one, f"Alias {number}"))
        elif number % 4 == 0:
            events.append(Adjustment(new_game_id(), dice.choice(MEMBERS), dice.choice((-5000, 1000)), day, 4, "bench"))
        else:
            events.append(Paid(new_game_id(), one, other, 5000, "points", day, day))
    book.write(lambda ledger: Decision(None, ledger.records(CLUB_STREAM, events)))


def settle(book: Book, evenings: int) -> None:
    """Pays the first so many evenings, each along its own list."""
    with book.reading() as ledger:
        dates = Treasury(ledger).dates[:evenings]
    for date in dates:
        book.execute(Settle(date, paid=True))
