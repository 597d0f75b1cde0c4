"""Deciding what a tournament's command does."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.book.queries import Ledger
from ledger.book.writing import Decision, Record, records
from ledger.club import commands as club_commands
from ledger.club import reducer
from ledger.club.checks import names_in_use
from ledger.club.events import Adjustment, ClubEvent, Join, Revoke
from ledger.club.period import of_a_tournament
from ledger.club.state import Club
from ledger.core import words
from ledger.core.command import ShowTournament
from ledger.core.language import _, ngettext
from ledger.core.players import players_in
from ledger.core.refusal import Fix, Refusal, Retry, said_of
from ledger.core.streams import CLUB_STREAM
from ledger.core.words import fold
from ledger.files.entry_list import entry_list_from_text
from ledger.game import commands as game_commands
from ledger.game.context import Context
from ledger.game.draft import Draft
from ledger.game.events import Time
from ledger.game.replay import Game
from ledger.game.starts import rules_of
from ledger.tournament import commands
from ledger.tournament import organising as tournaments
from ledger.tournament import seat_round as seating
from ledger.tournament.events import CutMade, Entered, Seated, TournamentEvent
from ledger.tournament.fixtures import tables_of
from ledger.tournament.rounds import check_settled, progress
from ledger.tournament.state import Tournament, named

_CHECKED = 120  # new names in one command; each is compared with every member


class Organised(Struct, frozen=True):
    """What a command did: its `events`, and the tournament after them, which is None once it is cancelled.

    `lookalikes` are new names, each with the members that it is close to. `revised` games took other rules.
    `timed_out` has, for each game that got more time after its signal, the number of the entry that calls time.
    The last round that was seated may be `unbegun`, and the later ones `replanned`.
    """

    name: str
    events: Sequence[ClubEvent]
    tournament: Tournament | None
    now: str
    lookalikes: dict[str, list[str]] = {}
    revised: Sequence[int] = ()
    timed_out: dict[int, int] = {}
    unbegun: bool = False
    replanned: bool = False


def decide(ledger: Ledger, command: commands.AnyTournamentCommand, context: Context) -> Decision[Organised]:
    if isinstance(command, commands.NewTournament | commands.JoinTournament) and command.pasted:
        command = replace(command, entrants=(*command.entrants, *entry_list_from_text(command.pasted)), pasted="")
    club = ledger.club()
    own = _events(ledger, command, context)
    newcomers = {fold(name): name for event in own if isinstance(event, Entered | Seated) for name in players_in(event)}
    joins = [Join("", name) for name in newcomers.values() if name not in club.roster]
    events = [replace(event, id=ledger.new_id()) for event in (*joins, *own)]
    after = reducer.replay([*club.events, *events], {}).tournaments.get(fold(command.tournament))
    done = Organised(after.name if after else command.tournament, events, after, ledger.stamp.at)
    if any(isinstance(event, Entered) for event in own):
        done = replace(done, lookalikes=_lookalikes([join.name for join in joins], club, after))
    if after and isinstance(command, commands.SetTimer) and command.action in ("extend", "reset"):
        done = replace(done, timed_out=dict(_timed_out(ledger, after)))
    if after and (before := ledger.tournaments.get(after.key)):
        begun = any(table.game for table in tables_of(after, context.fixtures()) if table.fixture.round == after.round)
        replanned = bool(before.plan and after.plan and before.plan.rounds != after.plan.rounds and after.planned)
        done = replace(done, unbegun=not begun, replanned=replanned)
    revisions = list(_revisions(ledger, command, context)) if isinstance(command, commands.SetTournament) else []
    done = replace(done, revised=list(dict.fromkeys(record.stream for record in revisions)))
    return Decision(done, records(ledger, CLUB_STREAM, events) + revisions)


def _events(ledger: Ledger, command: commands.AnyTournamentCommand, context: Context) -> Sequence[ClubEvent]:
    """Without their ids."""
    if isinstance(command, commands.NewTournament):
        return tournaments.founded(command, context)
    tournament = named(ledger.tournaments, command.tournament)
    match command:
        case commands.SetTournament():
            return [tournaments.changed(command, tournament, context)]
        case commands.JoinTournament():
            return [tournaments.entered(command.entrants, tournament.name, tournament, context.roster)]
        case commands.Withdraw():
            return [tournaments.withdrawn(command, tournament, context.roster)]
        case commands.SeatRound():
            return seating.seat(ledger, tournament, command)
        case commands.Swap():
            return [seating.swapped(ledger, tournament, command)]
        case commands.Cut():
            return [_cut(ledger, tournament, command)]
        case commands.SetTimer():
            seated = seating.current_seating(tournament)
            return [tournaments.timed(command, tournament, seated, ledger.stamp.at)]
        case commands.CancelTournament():
            return _cancelled(ledger, tournament, words.reason(command.reason))


def _cut(ledger: Ledger, tournament: Tournament, command: commands.Cut) -> CutMade:
    """Made again before the next round, it takes the place of the first."""
    round_ = seating.current_seating(tournament).round
    if not command.anyway:
        _check_not_seated_too_soon(ledger, tournament)
        check_settled(ledger, tournament)
    uncut = replace(tournament, cuts=[cut for cut in tournament.cuts if cut.after < round_])
    (table,) = ledger.standings(of_a_tournament(uncut))
    return tournaments.cut(command, uncut, table.players, ledger.roster)


def _check_not_seated_too_soon(ledger: Ledger, tournament: Tournament) -> None:
    """The cut may have been meant to come before the round that is seated."""
    round_, club = tournament.round, ledger.club()
    if round_ == 1 or any(one.game for one in progress(ledger, tournament, round_)):
        return
    ways_out: list[Fix | Retry] = []
    for number, event in enumerate(club.events, 1):
        if not isinstance(event, Seated) or event.id in club.revoked:
            continue
        if (fold(event.tournament), event.round) == (tournament.key, round_):
            label = _("Take back the seating in entry club.{number}", number=number)
            ways_out.append(Fix(label, club_commands.Revoke(number, "seated before the cut")))
    if round_ < tournament.setup.rounds:
        ways_out.append(Retry(_("Go on anyway"), {"anyway": True}))
    raise Refusal(
        _("Round {round} is seated already, and no table of it has a result.", round=round_),
        _("Enter its results first, or for a cut before that round, take its seating back."),
        *ways_out,
    )


def _cancelled(ledger: Ledger, tournament: Tournament, reason: str) -> list[Revoke]:
    """Its entries are revoked, and so is the joining of those who came only for it."""
    if games := [one.table.game for one in progress(ledger, tournament) if one.game]:
        cause = ngettext("{name} has {count} game.", "{name} has {count} games.", len(games), name=tournament.name)
        raise Refusal(cause, _("Void them first."), Fix(_("See the tables"), ShowTournament(tournament.name)))
    club = ledger.whole_club()
    own = [
        event
        for event in club.in_force
        if isinstance(event, TournamentEvent | Adjustment) and fold(event.tournament) == tournament.key
    ]
    revokes = [Revoke("", event.id, reason) for event in own]
    needed = names_in_use(reducer.replay([*club.events, *revokes], club.tables)).values()
    leaving = {club.roster.person(name) for event in own for name in players_in(event)}
    leaving -= set(map(club.roster.person, needed))
    joins = [event for event in club.in_force if isinstance(event, Join) and fold(event.name) in leaving]
    return revokes + [Revoke("", join.id, reason="") for join in joins]


def _revisions(ledger: Ledger, command: commands.SetTournament, context: Context) -> Iterator[Record]:
    """A tournament has one set of rules, so its games follow a change."""
    if command.rules is None and not command.settings:
        return
    tournament = named(ledger.tournaments, command.tournament)
    revise = game_commands.Revise(command.rules, command.settings, reason=command.reason or "")
    for number in (one.table.game for one in progress(ledger, tournament) if one.table.game):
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
            draft.enter(revise, context)
        yield from records(ledger, number, draft.fresh)


def _has_the_rules(game: Game, revise: game_commands.Revise, context: Context) -> bool:
    return rules_of(revise, context, lambda: game.rules) == game.rules


def _timed_out(ledger: Ledger, tournament: Tournament) -> Iterator[tuple[int, int]]:
    for one in progress(ledger, tournament, tournament.round):
        fixture = one.table.fixture
        if one.game and one.table.game and not tournament.timer(fixture.round, fixture.table, ledger.stamp.at).signal:
            yield from ((one.table.game, step.number) for step in one.game.steps if isinstance(step.entry, Time))


def _lookalikes(names: Sequence[str], club: Club, tournament: Tournament | None) -> dict[str, list[str]]:
    """Nobody is taken for another entrant."""
    entrants = tournament.entrants if tournament else {}
    found = {name: [one for one in club.roster.lookalikes(name) if one not in entrants] for name in names[:_CHECKED]}
    return {name: alike for name, alike in found.items() if alike}
