"""A tournament as its organiser sees it: its players, its tables and its timer."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from ledger.club.events import History, Revoke
from ledger.core.figures import decimal
from ledger.core.language import Message, Wording, _, all_of, ngettext
from ledger.core.players import Players
from ledger.core.refusal import Fix
from ledger.game.commands import Undo
from ledger.game.wording import after_the_signal
from ledger.scoring.reading import wind_name
from ledger.tournament.commands import SeatRound
from ledger.tournament.decisions import Organised
from ledger.tournament.events import Entered, Plan, Seated, Timed, TournamentEvent, Withdrawn
from ledger.tournament.rounds import Progress
from ledger.tournament.seating.tables import SEATS
from ledger.tournament.state import Tournament, Tournaments
from ledger.tournament.timer import Timer
from ledger.views.blocks import Block, Offer, Table, Text, heading, quiet, warning
from ledger.views.change import lookalikes
from ledger.views.tournament.seating import describe_repeats, seating

STATES = {
    "waiting": _("not begun"),
    "hidden": _("hidden"),
    "open": _("playing"),
    "disputed": _("disputed"),
    "finished": _("finished"),
}


def listed(tournaments: Tournaments) -> Block:
    if not tournaments:
        return Text(_("There is no tournament yet."))
    rows = [(one.name, str(len(one.entrants)), stage(one)) for one in tournaments.values()]
    return Table(
        (_("Tournament"), _("Players"), _("Seated")), "<><", rows, keys=[one.name for one in tournaments.values()]
    )


def stage(tournament: Tournament) -> Message:
    return _("round {round} of {rounds}", round=tournament.round, rounds=tournament.setup.rounds)


def overview(tournament: Tournament, tables: Sequence[Progress], now: str) -> Iterator[Block]:
    """`tables` are those of the rounds to show."""
    yield heading(tournament.name)
    yield quiet(tournament.setup.what_happened())
    for round_ in dict.fromkeys(one.table.fixture.round for one in tables):
        yield heading(round_title(tournament, round_))
        yield round_table([one for one in tables if one.table.fixture.round == round_])
    if tournament.round:
        yield from map(Text, timers(tournament, now))
        yield from quality(tournament)
    else:
        yield entrants(tournament)


def planned(tournament: Tournament) -> Iterator[Block]:
    for round_, tables in tournament.planned.items():
        yield heading(_("{name}, round {round}, as planned", name=tournament.name, round=round_))
        yield seating(tables)


def round_title(tournament: Tournament, round_: int) -> Message:
    facts = {"name": tournament.name, "round": round_, "rounds": tournament.setup.rounds}
    return _("{name}, round {round} of {rounds}", **facts)


def round_table(tables: Sequence[Progress]) -> Table:
    rows: list[tuple[Wording, ...]] = []
    for one in tables:
        game = str(one.table.game or "")
        rows.append((str(one.table.fixture.table), *_seats(one), STATES[one.state], game))
    headers = (_("Table"), *map(wind_name, range(SEATS)), "", _("Game") if any(row[-1] for row in rows) else "")
    return Table(headers, ">" + "<" * SEATS + "<>", rows)


def entrants(tournament: Tournament) -> Block:
    if not tournament.entrants:
        return Text(_("Nobody has entered yet."))
    playing = set(tournament.playing)
    rows = [
        (one.player, one.team, one.id, _absence(one.player, playing, tournament))
        for one in tournament.entrants.values()
    ]
    team, own_id = (
        header if any(row[column] for row in rows) else "" for column, header in ((1, _("Team")), (2, _("Id")))
    )
    return Table((_("Player"), team, own_id, ""), "<<<<", rows)


def timers(tournament: Tournament, now: str) -> Iterator[Message]:
    """The round's, and those of the tables that have more time."""
    yield _("Timer: {state}.", state=_timer_told(tournament.timer(tournament.round, 0, now), tournament))
    for table in tournament.extended_tables(tournament.round):
        state = _timer_told(tournament.timer(tournament.round, table, now), tournament)
        yield _("Table {table}: {state}.", table=table, state=state)


def time_is_up(tournament: Tournament) -> Message:
    return _("time is up: {ending}", ending=after_the_signal(tournament.setup.more_hands))


def quality(tournament: Tournament) -> Iterator[Block]:
    """Of the rounds that are seated and planned."""
    repeats, team_meetings = tournament.flaws
    rounds = tournament.round + len(tournament.planned)
    yield quiet(describe_repeats(repeats, rounds))
    if team_meetings:
        yield warning(ngettext("Team-mates meet once.", "Team-mates meet {count} times.", team_meetings))
    if fill_ins := tournament.seated[tournament.round].fill_ins:
        yield quiet(_("Not ranked, as fill-ins: {players}.", players=all_of(fill_ins)))


def read_back(done: Organised) -> Iterator[Block]:
    tournament = done.tournament
    if not tournament:
        reason = next(event.reason for event in done.events if isinstance(event, Revoke))
        yield Text(_("{name} is cancelled: {reason}", name=done.name, reason=reason))
        return
    for event in done.events:
        if isinstance(event, Seated):
            yield heading(round_title(tournament, event.round))
            yield seating(event.tables)
            yield from quality(tournament)
        elif isinstance(event, Entered):
            yield entrants(tournament)
        elif isinstance(event, TournamentEvent) and not isinstance(event, Plan):
            yield Text(event.describe(History([])))
        if isinstance(event, Entered | Withdrawn):
            yield Text(numbers(tournament))
        if isinstance(event, Timed):
            yield from map(Text, timers(tournament, done.now))
    if done.revised:
        yield Text(
            ngettext(
                "{count} game is settled by these rules too.",
                "{count} games are settled by these rules too.",
                len(done.revised),
            )
        )


def cautions(done: Organised, saved: bool) -> Iterator[Block]:
    """What can be done about them is offered only once the command is `saved`."""
    tournament = done.tournament
    yield from lookalikes(done.lookalikes, saved)
    for game, entry in done.timed_out.items():
        yield warning(_("Time has been called in game {game} already, and that stands.", game=game))
        if saved:
            yield Offer([Fix(_("To take that back"), Undo(entry, game=game))])
    if not tournament or not tournament.round:
        return
    if done.replanned:
        yield warning(_("The later rounds are planned anew, so any that were printed no longer hold."))
    came_or_went = any(isinstance(event, Entered | Withdrawn) for event in done.events)
    if done.unbegun and came_or_went and _seats_others(tournament):
        yield warning(_("Round {round} is seated already, so this holds from the next.", round=tournament.round))
        if saved:
            yield Offer([Fix(_("Seat it anew"), SeatRound(tournament.name, again=True))])


def _seats_others(tournament: Tournament) -> bool:
    """Whether the last seating has other players than a new one would."""
    seated = tournament.seated[tournament.round]
    return {player for table in seated.tables for player in table} - set(seated.fill_ins) != set(tournament.playing)


def tournament_json(tournament: Tournament, now: str) -> dict[str, Any]:
    setup, round_ = tournament.setup, tournament.round
    seated, timer = tournament.seated.get(round_), tournament.timer(round_, 0, now)
    repeats, team_meetings = tournament.flaws
    extended = {table: tournament.timer(round_, table, now) for table in tournament.extended_tables(round_)}
    return {
        "tournament": tournament.name,
        "rounds": setup.rounds,
        "seating": setup.seating,
        "rules": setup.rules.name,
        "minutes": setup.minutes,
        "more_hands": setup.more_hands,
        "hide_last": setup.hidden,
        "counts_in": setup.counts_in,
        "players": [
            {
                "player": one.player,
                "team": one.team or None,
                "id": one.id or None,
                "playing": one.player in tournament.playing,
            }
            for one in tournament.entrants.values()
        ],
        "round": round_,
        "tables": seated.tables if seated else [],
        "fill_ins": seated.fill_ins if seated else [],
        "repeats": repeats,
        "team_meetings": team_meetings,
        "timer": {**_timer_json(timer), "tables": [{"table": n, **_timer_json(own)} for n, own in extended.items()]},
    }


def progress_json(one: Progress) -> dict[str, Any]:
    fixture = one.table.fixture
    return {
        "round": fixture.round,
        "table": fixture.table,
        "players": one.table.players,
        "game": one.table.game,
        "state": one.state,
    }


def _seats(one: Progress) -> Sequence[str]:
    """In the seating's order, with their points once there are any."""
    players: Players = one.table.players
    if not one.points:
        return players
    return [f"{player}\n{decimal(one.points[player], '+')}" for player in players]


def _absence(player: str, playing: set[str], tournament: Tournament) -> Wording:
    if player in tournament.withdrawn:
        return _("withdrew")
    return "" if player in playing else _("cut")


def numbers(tournament: Tournament) -> Message:
    count = len(tournament.playing)
    players = ngettext("{count} player", "{count} players", count)
    tables = ngettext("{count} table", "{count} tables", -(-count // SEATS))
    if missing := -count % SEATS:
        fill_ins = ngettext("{count} fill-in", "{count} fill-ins", missing)
        return _("{players} and {fill_ins} make {tables}.", players=players, fill_ins=fill_ins, tables=tables)
    return _("{players} make {tables}.", players=players, tables=tables)


def _timer_told(timer: Timer, tournament: Tournament) -> Message:
    minutes, seconds = divmod(timer.left // timedelta(seconds=1), 60)
    left = f"{minutes}:{seconds:02}"
    if timer.signal:
        return time_is_up(tournament)
    if timer.running:
        return _("{time} left", time=left)
    return _("paused, with {time} left", time=left) if timer.started else _("not started, with {time} to go", time=left)


def _timer_json(timer: Timer) -> dict[str, Any]:
    seconds = timer.left // timedelta(seconds=1)
    return {
        "seconds_left": seconds,
        "started": timer.started,
        "running": timer.running,
        "time_is_up": bool(timer.signal),
    }
