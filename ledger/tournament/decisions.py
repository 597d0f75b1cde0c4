"""What a tournament's commands do."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ledger.club import commands as club_commands
from ledger.club.events import Adjustment, ClubEvent, Join, Revoke
from ledger.club.state import Club
from ledger.core import words
from ledger.core.decision import CLUB_STREAM, Decision, Record, decides
from ledger.core.language import _, ngettext
from ledger.core.players import players_in
from ledger.core.refusal import Fix, Refusal, Retry, said_of
from ledger.core.words import fold
from ledger.game import commands as game_commands
from ledger.game.context import Context
from ledger.game.draft import Draft
from ledger.game.events import Time, Undo
from ledger.game.replay import Game
from ledger.game.starts import rules_of
from ledger.tournament import commands, organising, seat_round
from ledger.tournament.events import RoundSeated, TournamentEvent, Withdrawn
from ledger.tournament.fixtures import tables_of
from ledger.tournament.rounds import check_settled, progress, vacant_seats
from ledger.tournament.standings import tournament_period
from ledger.tournament.state import Tournament, see_tables, tournaments_in

if TYPE_CHECKING:
    from ledger.book.queries import Ledger


_CHECKED = 120  # new names in one command; each is compared with every member


class TournamentOutcome(Struct, frozen=True):
    """What a command did: its `events`, and the tournament after them, which is None once it is cancelled.

    `lookalikes` are new names, each with the members that it is close to. `revised` games took other rules.
    A game that got more time after its signal `plays_on`. If it is over, `timed_out` has the entry that calls time.
    The last round that was seated may be `unbegun`, and the later ones `replanned`. Other rules have `moved` money.
    Some seats of that round may be `vacant`, and its hidden results `announced`.
    """

    name: str
    events: Sequence[ClubEvent]
    tournament: Tournament | None
    now: str
    lookalikes: dict[str, list[str]] = {}
    revised: Sequence[int] = ()
    plays_on: Sequence[int] = ()
    timed_out: dict[int, int] = {}
    unbegun: bool = False
    replanned: bool = False
    vacant: Sequence[str] = ()
    announced: bool = False
    moved: Mapping[str, Mapping[str, int]] | None = None


@decides(commands.NewTournament)
def create(command: commands.NewTournament, ledger: Ledger) -> Decision[TournamentOutcome]:
    return _decide(command, ledger, organising.create(command, ledger.tournaments, ledger.context()))


@decides(commands.SetTournament)
def change_settings(command: commands.SetTournament, ledger: Ledger) -> Decision[TournamentOutcome]:
    tournament = ledger.tournament(command.tournament)
    decision = _decide(command, ledger, [organising.change_setup(command, tournament, ledger.context())])
    revisions = list(_revisions(command, tournament, ledger))
    organised = replace(decision.outcome, revised=list(dict.fromkeys(record.stream for record in revisions)))
    return Decision(organised, [*decision.records, *revisions])


@decides(commands.JoinTournament)
def join(command: commands.JoinTournament, ledger: Ledger) -> Decision[TournamentOutcome]:
    tournament = ledger.tournament(command.tournament)
    entered = organising.enter(organising.entrants_of(command), tournament, ledger.roster)
    return _decide(command, ledger, [entered])


@decides(commands.Withdraw)
def withdraw(command: commands.Withdraw, ledger: Ledger) -> Decision[TournamentOutcome]:
    tournament = ledger.tournament(command.tournament)
    players = organising.find_playing(command.players, tournament, ledger.roster)
    if not players:
        raise Refusal(_("No name is given."), field="players")
    return _decide(command, ledger, [Withdrawn("", tournament.name, tuple(players))])


@decides(commands.SeatRound)
def seat(command: commands.SeatRound, ledger: Ledger) -> Decision[TournamentOutcome]:
    return _decide(command, ledger, seat_round.seat(ledger, ledger.tournament(command.tournament), command))


@decides(commands.Swap)
def swap(command: commands.Swap, ledger: Ledger) -> Decision[TournamentOutcome]:
    return _decide(command, ledger, [seat_round.swap(ledger, ledger.tournament(command.tournament), command)])


@decides(commands.Stay)
def stay(command: commands.Stay, ledger: Ledger) -> Decision[TournamentOutcome]:
    return _decide(command, ledger, [organising.stay(command, ledger.tournament(command.tournament), ledger.roster)])


@decides(commands.SetTimer)
def set_timer(command: commands.SetTimer, ledger: Ledger) -> Decision[TournamentOutcome]:
    """Change the timer. Where that takes its signal back, the tables that still play lose their call of time."""
    tournament = ledger.tournament(command.tournament)
    decision = _decide(command, ledger, [organising.set_timer(command, tournament, ledger.stamp.at)])
    assert decision.outcome.tournament
    records, plays_on, timed_out = list(decision.records), [], {}
    for number, game, call in _calls_of_time(ledger, tournament, decision.outcome.tournament):
        if game.result:
            timed_out[number] = call
        else:
            draft = Draft(ledger.events(number))
            draft.add(Undo(call, "more time"))
            records += ledger.records(number, draft.fresh)
            plays_on.append(number)
    outcome = replace(decision.outcome, plays_on=plays_on, timed_out=timed_out)
    return Decision(outcome, records, rests_on=timed_out)


@decides(commands.CancelTournament)
def cancel(command: commands.CancelTournament, ledger: Ledger) -> Decision[TournamentOutcome]:
    """Revoke the tournament's entries. Those who came only for it are members no more."""
    tournament, reason = ledger.tournament(command.tournament), words.reason(command.reason)
    if games := [table for table in progress(ledger, tournament) if table.game]:
        cause = ngettext("{name} has {count} game.", "{name} has {count} games.", len(games), name=tournament.name)
        raise Refusal(cause, _("Void them first."), see_tables(tournament.name))
    entries = [
        event
        for event in ledger.club().in_force
        if isinstance(event, TournamentEvent | Adjustment) and fold(event.tournament) == tournament.key
    ]
    decision = _decide(command, ledger, [Revoke("", event.id, reason) for event in entries])
    return replace(decision, released=[name for event in entries for name in players_in(event)])


@decides(commands.Cut)
def cut(command: commands.Cut, ledger: Ledger) -> Decision[TournamentOutcome]:
    """Send the best on. A cut that is made again before the next round takes the place of the first."""
    tournament = ledger.tournament(command.tournament)
    round_ = tournament.current_seating().round
    if not command.anyway:
        _check_not_seated_too_soon(ledger, tournament)
        check_settled(ledger, tournament)
    uncut = replace(tournament, cuts=[cut for cut in tournament.cuts if cut.after < round_])
    (table,) = ledger.standings(tournament_period(uncut))
    return _decide(command, ledger, [organising.make_cut(command, uncut, table.players, ledger.roster)])


def _decide(
    command: commands.TournamentCommand, ledger: Ledger, decided: Sequence[ClubEvent]
) -> Decision[TournamentOutcome]:
    """Give the events their ids, have new names join the club, and work out the tournament after them."""
    club, before = ledger.club(), ledger.tournaments.get(fold(command.tournament))
    names = {fold(name): name for event in decided for name in players_in(event) if name not in club.roster}
    events = [replace(event, id=ledger.new_id()) for event in (*(Join("", name) for name in names.values()), *decided)]
    after = tournaments_in(club.after(events)).get(fold(command.tournament))
    organised = TournamentOutcome(after.name if after else command.tournament, events, after, ledger.stamp.at)
    if after and isinstance(command, commands.TakesEntrants):
        organised = replace(organised, lookalikes=_lookalikes(list(names.values()), club, after))
    if before and after:
        begun = any(table.game for table in tables_of(after, ledger.fixtures(), after.round))
        replanned = bool(before.plan and after.plan and before.plan.rounds != after.plan.rounds and after.planned)
        replanned |= isinstance(command, commands.Stay) and before.planned != after.planned
        vacant, announced = vacant_seats(ledger, after), before.is_hiding and not after.is_hiding
        organised = replace(organised, unbegun=not begun, replanned=replanned, vacant=vacant, announced=announced)
    return Decision(organised, ledger.records(CLUB_STREAM, events))


def _check_not_seated_too_soon(ledger: Ledger, tournament: Tournament) -> None:
    """Refuse a cut that may have been meant to come before the round that is seated."""
    round_, club = tournament.round, ledger.club()
    if round_ == 1 or any(row.game for row in progress(ledger, tournament, round_)):
        return
    ways_out: list[Fix | Retry] = []
    for number, event in enumerate(club.events, 1):
        if not isinstance(event, RoundSeated) or event.id in club.revoked:
            continue
        if (fold(event.tournament), event.round) == (tournament.key, round_):
            label = _("Take back the seating in entry club.{number}", number=number)
            ways_out.append(Fix(label, club_commands.Revoke((number,), "seated before the cut")))
    if round_ < tournament.setup.rounds:
        ways_out.append(Retry(_("Go on anyway"), {"anyway": True}))
    raise Refusal(
        _("Round {round} is seated already, and no table of it has a result.", round=round_),
        _("Enter its results first, or for a cut before that round, take its seating back."),
        *ways_out,
    )


def _revisions(command: commands.SetTournament, tournament: Tournament, ledger: Ledger) -> Iterator[Record]:
    """Yield the records that give a tournament's games its changed rules, since it has only one set."""
    if command.rules is None and not command.settings:
        return
    context = ledger.context()
    revise = game_commands.Revise(command.rules, command.settings, reason=command.reason or "")
    for number in (row.table.game for row in progress(ledger, tournament) if row.table.game):
        draft = Draft(ledger.events(number))
        if _has_the_rules(draft.game, revise, context):
            continue
        if not command.reason:
            raise Refusal(
                _("Games of {name} have been played, and other rules would change them too.", name=tournament.name),
                _("Say why. It is kept with the time and your name."),
                Retry(_("Change them too"), {"reason": ""}),
                field="reason",
            )
        with said_of(_("Game {game}", game=number)):
            draft.enter_together([revise], context, settled=ledger.counts_as_settled(draft.game.summary))
        yield from ledger.records(number, draft.fresh)


def _has_the_rules(game: Game, revise: game_commands.Revise, context: Context) -> bool:
    return rules_of(revise, context, lambda: game.rules) == game.rules


def _calls_of_time(ledger: Ledger, before: Tournament, after: Tournament) -> Iterator[tuple[int, Game, int]]:
    """Yield each game whose signal is taken back, with the number of the entry that calls time."""
    for row in progress(ledger, before, before.round):
        timer = row.table.fixture.round, row.table.fixture.table, ledger.stamp.at
        if row.game and row.table.game and before.timer(*timer).signal and not after.timer(*timer).signal:
            calls = (step.number for step in row.game.steps if isinstance(step.entry, Time))
            yield from ((row.table.game, row.game, call) for call in calls)


def _lookalikes(names: Sequence[str], club: Club, tournament: Tournament) -> dict[str, list[str]]:
    """Return the members whom each new name is close to. Nobody is taken for another entrant."""
    lookalikes = {}
    for name in names[:_CHECKED]:
        if members := [member for member in club.roster.lookalikes(name) if member not in tournament.entrants]:
            lookalikes[name] = members
    return lookalikes
