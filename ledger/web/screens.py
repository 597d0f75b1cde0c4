"""What each screen of the page is sent."""

from collections.abc import Iterable, Mapping
from time import monotonic
from typing import Any

from ledger import words
from ledger.book import settling
from ledger.book.book import Book
from ledger.book.queries import Ledger
from ledger.book.streams import OPEN
from ledger.book.treasury import Treasury
from ledger.causes.search import audit
from ledger.club.events import ClubRules
from ledger.club.period import Period
from ledger.club.roster import Roster
from ledger.club.standings import Ranking
from ledger.commands.club import Settle
from ledger.entry.people import at_table
from ledger.figures import decimal
from ledger.game.events import Numbered, Undo, Voided
from ledger.game.reducer import refuse_over
from ledger.game.replay import Game, replay, sort_out
from ledger.game.settlement import standing
from ledger.language import Wording, _, ordinal
from ledger.notation.reading import read_hand
from ledger.refusal import Refusal
from ledger.rules.presets import preset_names, title
from ledger.scoring.reading import WINDS
from ledger.views import audit as audit_views
from ledger.views import club as club_views
from ledger.views import explain, history, needs, scoring, settlement
from ledger.views import game as game_views
from ledger.views.blocks import Block
from ledger.views.payments import happening

RECENT = 20  # games in the list, beside the open ones
_FRESH_FOR = 0.2  # seconds


class Pulse:
    """The ledger's last event, which every screen asks for each second. However many ask, the file is seldom read."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._head, self._until = 0, 0.0

    def head(self) -> int:
        if monotonic() >= self._until:
            with self._book.reading(missing_ok=True) as ledger:
                self._head, self._until = ledger.head, monotonic() + _FRESH_FOR
        return self._head

    def forget(self) -> None:
        self._until = 0.0


def lobby(ledger: Ledger) -> dict[str, Any]:
    last = ledger.last_game()
    summaries = dict(ledger.summaries(OPEN)) | dict(ledger.summaries(above=max(last - RECENT, 0)))
    newest = [
        (number, summaries[number])
        for number in sorted(summaries, reverse=True)
        if not isinstance(summaries[number], Voided)
    ]
    lately = [ledger.roster.name(player) for _number, summary in newest for player in summary.players]
    return {
        "seen": last,
        "games": [game_views.summary_json(number, summary) for number, summary in newest],
        "members": list(dict.fromkeys(lately + ledger.roster.members)),
        "presets": preset_names(),
        "rules": title(ledger.club(ClubRules).rules_for(4)),
    }


def table(ledger: Ledger, number: int) -> dict[str, Any]:
    events, readings = sort_out(ledger.events(number))
    game = replay(events, readings)
    state, result = game.state, game.result
    seats = [
        {
            "name": player,
            "wind": WINDS[state.wind(seat)],
            "score": game.scores[seat] if game.scores else None,
            "riichi": seat in state.riichi,
            "place": ordinal((result.places if result else standing(state))[seat]),
            "points": decimal(result.points[seat], "+") if result else None,
        }
        for seat, player in enumerate(game.players)
    ]
    return {
        "game": number,
        "seen": len(events),
        "state": game_views.state_of(game.summary),
        "over": state.over,
        "by_result": bool(game.start.final),
        "seats": seats,
        "round": f"{WINDS[state.deal // game.rules.seats]} {state.round[1]}",
        "honba": state.honba,
        "sticks": len(state.pot),
        "last": _last_entry(events, game),
        "hands": [
            {
                "position": hand.dealt.position,
                "text": happening(hand.last),
                "riichi": [state.name(seat) for seat in hand.riichi],
            }
            for hand in game.hands
        ],
        "offers": {
            "abort": game.rules.aborts,
            "nagashi": game.rules.nagashi,
            "pao": game.rules.pao_scope != "none",
            "multi_ron": game.rules.multi_ron != "head-bump",
        },
    }


def _last_entry(events: list[Numbered], game: Game) -> Wording:
    if len(events) < 2:
        return ""
    if game.steps and game.steps[-1].number == len(events):
        return happening(game.steps[-1])
    return _("an undo") if isinstance(events[-1], Undo) else _("a correction")


def grid(game: Game, query: Mapping[str, str]) -> dict[str, Any]:
    """The values for a `winner`, in the hand being played or in an earlier `hand`."""
    state = game.hand(read_hand(query["hand"])).dealt if "hand" in query else game.state
    dealer = at_table(query.get("winner", ""), game.players, Roster()) == state.name(state.dealer)
    return {"dealer": dealer, "cells": scoring.grid(dealer, "tsumo" in query, game.rules)}


def game_view(ledger: Ledger, number: int, view: str, query: Mapping[str, str]) -> Iterable[Block]:
    game = ledger.game(number)
    match view:
        case "log":
            return [
                game_views.game_heading(number, game),
                *([game_views.chart(game)] if game.hands else []),
                *game_views.log(game),
            ]
        case "hand":
            hand = game.hand(read_hand(query.get("hand", "")))
            return [*explain.hand(number, game, hand), *history.corrections_of(number, ledger.history(number), hand)]
        case "audit":
            return audit_views.report(number, game, audit(game))
        case "needs" if game.state.over:
            raise refuse_over(game.state)
        case "needs":
            return needs.table_needs(number, game.state)
    raise _no_such(view)


def club_view(ledger: Ledger, view: str) -> Iterable[Block]:
    if view == "settle":
        return settlement.settlement(settling.settled(ledger, Settle()).settlement)
    if view not in ("standings", "evening"):
        raise _no_such(view)
    day = Treasury(ledger).last_evening() if view == "evening" else None
    period = Period(day, day) if day else Period()
    return club_views.standings(ledger.standings(period, Ranking()), period, Ranking())


def _no_such(view: str) -> Refusal:
    return Refusal(_("There is no view {view}.", view=words.quoted(view)), _("Reload the page."))
