"""Deciding a round's seating. `ledger.seating` does the arithmetic, on numbers; here they are people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import TYPE_CHECKING, Literal
from zlib import crc32

from msgspec.structs import replace

from ledger.core import words
from ledger.core.command import ShowTournament
from ledger.core.language import _, all_of, ngettext
from ledger.core.players import Players
from ledger.core.refusal import Fix, Refusal, Retry
from ledger.core.words import fold, quoted
from ledger.tournament import commands
from ledger.tournament.events import Plan, Seated
from ledger.tournament.fixtures import entrant
from ledger.tournament.rounds import check_settled, progress
from ledger.tournament.seating import tables as counting
from ledger.tournament.seating.fixed import fixed_plan
from ledger.tournament.seating.swiss import ranked_round, swiss_round
from ledger.tournament.seating.tables import SEATS
from ledger.tournament.standings import of_a_tournament
from ledger.tournament.state import Tournament

if TYPE_CHECKING:
    from ledger.book.queries import Ledger


Tables = tuple[Players, ...]


def seat(ledger: Ledger, tournament: Tournament, command: commands.SeatRound) -> list[Plan | Seated]:
    """The events have no ids yet."""
    round_ = _round_to_seat(ledger, tournament, command)
    players = tournament.playing
    if len(players) < SEATS - 1:
        cause = ngettext(
            "{name} has {count} player.", "{name} has {count} players.", len(players), name=tournament.name
        )
        raise Refusal(cause, _("A table needs at least three, and a fill-in."))
    fill_ins = _fill_ins(ledger, tournament, command.fill_ins, -len(players) % SEATS)
    field = _Field(tournament, round_, players, fill_ins)

    def seated(how: Literal["fixed", "swiss", "rank", "hand"], tables: Tables) -> Seated:
        return Seated("", tournament.name, round_, ledger.stamp.day, how, tables, fill_ins)

    if command.tables and command.by_rank:
        raise Refusal(_("A round is seated by hand or by rank, not both."), field="by_rank")
    if command.tables:
        return [seated("hand", _by_hand(ledger, command.tables, field.everyone))]
    if command.by_rank and round_ == 1:
        raise Refusal(_("Nobody has a rank before the first round."), field="by_rank")
    if command.by_rank:
        return [seated("rank", _Field(tournament, round_, _by_rank(ledger, tournament, round_), fill_ins).ranked())]
    if tournament.setup.seating == "swiss" and round_ == 1:
        return [seated("swiss", field.planned(1).tables(1))]
    if tournament.setup.seating == "swiss":
        return [seated("swiss", _Field(tournament, round_, _by_rank(ledger, tournament, round_), fill_ins).swiss())]
    plan = field.plan()
    if tournament.plan and replace(tournament.plan, id="") == plan:
        return [seated("fixed", plan.tables(round_))]
    return [plan, seated("fixed", plan.tables(round_))]


def swapped(ledger: Ledger, tournament: Tournament, command: commands.Swap) -> Seated:
    seated = current_seating(tournament)
    everyone = [player for table in seated.tables for player in table]
    first, second = (_one_of(ledger, typed, everyone) for typed in (command.first, command.second))
    if first == second:
        raise Refusal(_("{player} is named twice.", player=first), _("Name the two who change seats."), field="second")
    for one in progress(ledger, tournament, seated.round):
        if one.game and {first, second} & set(one.table.players):
            cause = _("Table {table} has begun: it is game {game}.", table=one.table.fixture.table, game=one.table.game)
            raise Refusal(cause, _("Correct that game's seats, or void it first."))
    other = {first: second, second: first}
    tables = tuple(tuple(other.get(player, player) for player in table) for table in seated.tables)
    return replace(seated, id="", how="hand", tables=tables)


def current_seating(tournament: Tournament) -> Seated:
    if not tournament.round:
        raise tournament.not_seated(1, Fix(_("Seat round {round}", round=1), commands.SeatRound(tournament.name)))
    return tournament.seated[tournament.round]


def _round_to_seat(ledger: Ledger, tournament: Tournament, command: commands.SeatRound) -> int:
    name, round_ = tournament.name, tournament.round
    begun = any(one.game for one in progress(ledger, tournament, round_))
    if command.again:
        current_seating(tournament)
        if begun or (tournament.cuts and tournament.cuts[-1].after == round_):
            cause = _("Round {round} has begun, so it keeps its seating.", round=round_)
            advice = _("Players at tables that have not begun can still swap seats.")
            raise Refusal(cause, advice, Fix(_("See the tables"), ShowTournament(name)))
        return round_
    if round_ >= tournament.setup.rounds:
        cause = ngettext(
            "The {count} round of {name} is seated.", "All {count} rounds of {name} are seated.", round_, name=name
        )
        ways_out: list[Fix | Retry] = [Fix(_("Add a round"), commands.SetTournament(name, rounds=round_ + 1))]
        if not begun:
            ways_out.append(Retry(_("Seat it anew"), {"again": True}))
        raise Refusal(cause, None, *ways_out)
    if round_ and not begun and not command.anyway:
        raise Refusal(
            _("Round {round} is seated already, and no table of it has a result.", round=round_),
            None,
            Fix(_("See the tables"), ShowTournament(name)),
            Retry(_("Seat it anew"), {"again": True}),
            Retry(_("Go on anyway"), {"anyway": True}),
        )
    if not command.anyway:
        check_settled(ledger, tournament)
    return round_ + 1


def _fill_ins(ledger: Ledger, tournament: Tournament, typed: Sequence[str], needed: int) -> Players:
    """Those that are named, then the last round's, and then numbered ones."""
    given = list(dict.fromkeys(ledger.roster.name(words.name(name)) for name in typed))
    if len(given) > needed:
        cause = ngettext("The tables need {count} fill-in.", "The tables need {count} fill-ins.", needed)
        raise Refusal(cause, _("Name no more than that."), field="fill_ins")
    for name in given:
        if name in tournament.playing:
            raise Refusal(_("{player} has a seat already.", player=name), field="fill_ins")
    earlier = [name for seated in reversed(list(tournament.seated.values())) for name in seated.fill_ins]
    earlier = [name for name in earlier if name not in tournament.withdrawn]
    names: dict[str, str] = {}
    for name in (*given, *earlier, *islice(_numbered(ledger), 2 * SEATS)):
        if name not in tournament.playing:
            names.setdefault(fold(name), name)
    return tuple(names.values())[:needed]


def _numbered(ledger: Ledger) -> Iterator[str]:
    """These are stored as names, so they are the same in every language. One that was renamed is a person now."""
    names = (f"Fill-in {number}" for number in count(1))
    return (name for name in names if fold(ledger.roster.name(name)) == fold(name))


def _by_hand(ledger: Ledger, typed: Sequence[Sequence[str]], everyone: Sequence[str]) -> Tables:
    tables = tuple(tuple(_one_of(ledger, name, everyone) for name in table) for table in typed)
    named = [player for table in tables for player in table]
    for table in tables:
        if len(table) != SEATS:
            raise Refusal(_("A table seats four, and not {players}.", players=all_of(table)), field="tables")
    if len(set(named)) < len(named):
        cause = _("{player} is seated twice.", player=max(named, key=named.count))
        raise Refusal(cause, _("Each player has one seat in a round."), field="tables")
    if missing := [player for player in everyone if player not in named]:
        cause = _("There is no seat for {players}.", players=all_of(missing[:12]))
        raise Refusal(cause, _("Give every table, or withdraw those who have left."), field="tables")
    return tables


def _one_of(ledger: Ledger, typed: str, everyone: Sequence[str]) -> str:
    if found := entrant(typed, everyone, ledger.roster):
        return found
    advice = words.suggestion(typed, everyone, _("Check the name."))
    raise Refusal(_("{name} does not play in this round.", name=quoted(typed)), advice)


def _by_rank(ledger: Ledger, tournament: Tournament, round_: int) -> list[str]:
    """One who has not played yet stands with those on 0 points. Those whom a cut left level stand as they did."""
    period = replace(of_a_tournament(tournament), last_round=round_)
    keys = {one.player: (-one.points, one.cut) for table in ledger.standings(period) for one in table.players}
    return sorted(tournament.playing, key=lambda player: keys[player])


class _Field:
    """Those whom a round seats, numbered in the order given, and the rounds before it in those numbers."""

    def __init__(self, tournament: Tournament, round_: int, players: Sequence[str], fill_ins: Players) -> None:
        self._tournament, self._round = tournament, round_
        self.everyone = (*players, *fill_ins)
        self._numbers = {player: number for number, player in enumerate(self.everyone)}
        self._played = [self._in_numbers(one.tables) for own, one in tournament.seated.items() if own < round_]
        teams = [[name for name in team if name in players] for team in tournament.teams.values()]
        self._teams = [[self._numbers[name] for name in team] for team in (*teams, fill_ins) if len(team) > 1]
        self._seed = crc32(f"{tournament.key} {round_}".encode())  # so that a preview and two laptops draw alike

    def swiss(self) -> Tables:
        return self._in_names(swiss_round(len(self.everyone), self._played, self._teams, self._seed))

    def ranked(self) -> Tables:
        return self._in_names(ranked_round(len(self.everyone), self._played))

    def planned(self, rounds: int) -> Plan:
        plan = fixed_plan(len(self.everyone), rounds, self._teams, self._seed, self._played)
        return Plan("", self._tournament.name, self._round, self.everyone, tuple(plan))

    def plan(self) -> Plan:
        """The stored plan may have been printed, so it stands if it can: newcomers take the leavers' places."""
        old, last = self._tournament.plan, self._tournament.setup.rounds
        left = last - self._round + 1
        if not old or len(old.players) != len(self.everyone) or not old.tables(self._round):
            return self.planned(left)
        newcomers = iter([player for player in self.everyone if player not in old.players])
        kept = replace(
            old, id="", players=tuple(one if one in self.everyone else next(newcomers) for one in old.players)
        )
        if (kept.players == old.players and self._played) or self._flaws(kept) == (0, 0):
            return kept
        return min(kept, self.planned(left), key=self._flaws)

    def _flaws(self, plan: Plan) -> tuple[int, int]:
        rounds = range(self._round, self._tournament.setup.rounds + 1)
        planned = [self._in_numbers(plan.tables(round_)) for round_ in rounds]
        repeats = counting.repeats([*self._played, *planned]) - counting.repeats(self._played)
        return counting.team_meetings(planned, self._teams), repeats

    def _in_numbers(self, tables: Tables) -> counting.Round:
        """Those who have left get numbers after everyone's."""
        return tuple(tuple(self._numbers.setdefault(name, len(self._numbers)) for name in table) for table in tables)

    def _in_names(self, tables: counting.Round) -> Tables:
        return tuple(tuple(self.everyone[number] for number in table) for table in tables)
