"""How far a tournament's tables have got."""

from typing import Literal

from msgspec import Struct

from ledger.audit.findings import is_open
from ledger.book.queries import Ledger
from ledger.commands.base import ShowGame, ShowTournament
from ledger.entry.fixtures import Table, tables_of
from ledger.game.replay import Game
from ledger.language import Message, _, joined
from ledger.refusal import Fix, Refusal, Retry
from ledger.tournament.state import Tournament

_MOST_TOLD = 6  # tables in one refusal


class Progress(Struct, frozen=True):
    """A table, and its game unless it has none or that is hidden."""

    table: Table
    game: Game | None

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
    return [Progress(one, games.get(one.game or 0)) for one in tables]


def unsettled(ledger: Ledger, tournament: Tournament) -> list[Progress]:
    return [one for one in progress(ledger, tournament) if one.state != "finished"]


def check_settled(ledger: Ledger, tournament: Tournament) -> None:
    """What comes next rests on the standings, so it waits for every table."""
    waiting = unsettled(ledger, tournament)
    if not waiting:
        return
    told = [what_is_left(one) for one in waiting[:_MOST_TOLD]]
    if len(waiting) > _MOST_TOLD:
        told.append(_("And {count} more.", count=len(waiting) - _MOST_TOLD))
    audits = [
        Fix(_("See the audit of game {number}", number=one.table.game), ShowGame("audit", game=one.table.game))
        for one in waiting[:_MOST_TOLD]
        if one.state == "disputed"
    ]
    raise Refusal(
        _("Not every table of {name} is settled.", name=tournament.name),
        joined("\n", told),
        *audits,
        Fix(_("See the tables"), ShowTournament(tournament.name)),
        Retry(_("Go on anyway"), {"anyway": True}),
    )


def what_is_left(one: Progress) -> Message:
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
