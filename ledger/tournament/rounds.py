"""How far a tournament's tables have got."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from ledger.audit.findings import is_open
from ledger.club.events import Adjustment, Revoke
from ledger.club.period import Period
from ledger.core.command import ShowGame, ShowTournament
from ledger.core.language import Message, _, joined
from ledger.core.refusal import Fix, Refusal, Retry
from ledger.core.words import fold
from ledger.game.context import Table
from ledger.game.events import Time
from ledger.game.replay import Game, replayed
from ledger.tournament.commands import SetTournament
from ledger.tournament.fixtures import tables_of
from ledger.tournament.state import Tournament

if TYPE_CHECKING:
    from ledger.book.queries import Ledger


_MOST_TOLD = 6  # tables in one refusal


class Progress(Struct, frozen=True):
    """A table, and its game unless it has none or that is hidden. A finished one has `points`, by present name."""

    table: Table
    game: Game | None
    points: dict[str, int]

    @property
    def state(self) -> Literal["waiting", "hidden", "open", "disputed", "finished"]:
        if not self.game:
            return "hidden" if self.table.game else "waiting"
        if is_open(self.game):
            return "disputed"
        return "finished" if self.game.result else "open"


def progress(ledger: Ledger, tournament: Tournament, round_: int | None = None) -> list[Progress]:
    """Of one round, or of all."""
    tables = [one for one in tables_of(tournament, ledger.fixtures()) if round_ in (None, one.fixture.round)]
    games = dict(ledger.games(one.game for one in tables if one.game and not ledger.hides(one.game)))
    found = []
    for table in tables:
        game, points = games.get(table.game or 0), {}
        if game and game.result:
            points = dict(zip(map(ledger.roster.name, game.players), game.result.points, strict=True))
        found.append(Progress(table, game, points))
    return found


def unsettled(ledger: Ledger, tournament: Tournament) -> list[Progress]:
    return [one for one in progress(ledger, tournament) if one.state != "finished"]


def check_settled(ledger: Ledger, tournament: Tournament) -> None:
    """What comes next rests on the standings, so it waits for every table."""
    waiting = unsettled(ledger, tournament)
    if not waiting:
        return
    audits = [
        Fix(_("See the audit of game {number}", number=one.table.game), ShowGame("audit", game=one.table.game))
        for one in waiting[:_MOST_TOLD]
        if one.state == "disputed"
    ]
    raise Refusal(
        _("Not every table of {name} is settled.", name=tournament.name),
        joined("\n", what_is_left(waiting)),
        *audits,
        Fix(_("See the tables"), ShowTournament(tournament.name)),
        Retry(_("Go on anyway"), {"anyway": True}),
    )


def what_is_left(tables: Sequence[Progress]) -> list[Message]:
    told = [_left_at(one) for one in tables[:_MOST_TOLD]]
    if len(tables) > _MOST_TOLD:
        told.append(_("And {count} more.", count=len(tables) - _MOST_TOLD))
    return told


def _left_at(one: Progress) -> Message:
    facts = {"round": one.table.fixture.round, "table": one.table.fixture.table, "game": one.table.game}
    if one.state == "disputed":
        return _("Round {round}, table {table} is disputed (game {game}).", **facts)
    if one.state == "open":
        return _("Round {round}, table {table} is still playing (game {game}).", **facts)
    return _("Round {round}, table {table} has no result.", **facts)


def hidden_games(ledger: Ledger) -> set[int]:
    """Those that watchers may not see yet."""
    hiding = [one for one in ledger.tournaments.values() if one.round > one.last_shown]
    tables = [(table, one) for one in hiding for table in tables_of(one, ledger.fixtures())]
    return {table.game for table, one in tables if table.game and table.fixture.round > one.last_shown}


def hidden_entries(ledger: Ledger) -> set[str]:
    """The ids of those rounds' penalties and bonuses, and of what revokes them."""
    last_shown = {key: one.last_shown for key, one in ledger.tournaments.items() if one.round > one.last_shown}
    events = ledger.club().events if last_shown else ()
    adjustments = [event for event in events if isinstance(event, Adjustment)]
    own = {one.id for one in adjustments if one.round > last_shown.get(fold(one.tournament), one.round)}
    return own | {event.id for event in events if isinstance(event, Revoke) and event.target in own}


def check_not_hidden(ledger: Ledger, period: Period) -> None:
    """What is made to be passed around shows nothing that watchers may not see yet."""
    hidden = hidden_games(ledger)
    if not hidden:
        return
    for number, summary in ledger.summaries():
        if number in hidden and summary.fixture and period.covers(summary):
            tournament = ledger.tournaments[fold(summary.fixture.tournament)]
            facts = {"name": tournament.name, "round": tournament.last_shown + 1}
            raise Refusal(
                _("The results of {name} are hidden from round {round} on.", **facts),
                _("Cover only the rounds before that, or announce the results."),
                Fix(_("Announce the results"), SetTournament(tournament.name, hide_last=0)),
            )


def time_to_call(ledger: Ledger, number: int, game: Game) -> Time | None:
    """Time is called with a table's first entry after its timer ran out.

    It is not in a game that is typed in afterwards, nor for a hand that was over by then and is being entered again,
    nor if it was called and taken back.
    """
    fixture = game.start.fixture
    if not fixture or game.result or game.void:
        return None
    tournament = ledger.tournaments.get(fold(fixture.tournament))
    if not tournament or game.state.hands_left is not None:
        return None
    signal = tournament.timer(fixture.round, fixture.table, ledger.stamp.at).signal
    if not signal:
        return None
    history = ledger.history(number)
    earlier = [event for stamp, event in takewhile(lambda one: datetime.fromisoformat(one[0].at) < signal, history)]
    if not earlier or any(isinstance(event, Time) for _stamp, event in history[len(earlier) :]):
        return None
    if len(game.hands) < len(replayed(earlier).hands):
        return None
    return Time(tournament.setup.more_hands)
