"""The commands that run a tournament, which each of them names."""

import re
from typing import Annotated, Literal

from ledger.core.command import Argument, Command, Option, Part, Verb
from ledger.core.language import _
from ledger.core.spelling import Name, Names, OptionalReason, Reason, Settings, Spelling, Typed
from ledger.game.commands import MoreHands, RulesOption

Seating = Literal["fixed", "swiss"]
Carry = Literal["keep", "halve", "reset"]
Counting = Literal["nothing", "season", "money", "both"]
TimerAction = Literal["start", "pause", "resume", "extend", "reset"]

Anyway = Annotated[bool, Option(_("Go on though a table is open or disputed."))]
_ROUNDS = _("How many rounds are played."), _("Rounds")


class Entrant(Part, frozen=True):
    """`id` is a federation's."""

    name: str
    team: str = ""
    id: str = ""


class TournamentCommand(Command, frozen=True):
    tournament: Annotated[str, Argument("NAME", _("Name"))]


class Configure(TournamentCommand, frozen=True, kw_only=True):
    """Whatever is left out is as usual, or stays as it is."""

    rounds: Annotated[int | None, Option(*_ROUNDS)] = None
    seating: Annotated[
        Seating | None, Option(_("Planned so that nobody meets twice, as is usual, or by the standings."), _("Seating"))
    ] = None
    rules: RulesOption = None
    settings: Settings = ()
    minutes: Annotated[int | None, Option(_("How long a round lasts; usually 75."), _("Minutes for a round"))] = None
    more_hands: MoreHands = None
    hide_last: Annotated[
        int | None,
        Option(
            _("Watchers see no results of the last N rounds, until this is 0 again."),
            _("Last rounds to hide from watchers"),
        ),
    ] = None
    counts_in: Annotated[
        Counting | None, Option(_("What else its games count in; usually nothing."), _("In the club"))
    ] = None


# Players are named on the command line, or come as `entrants` from a list, which a form has `pasted`.
Named = Annotated[Names, Argument("PLAYER")]
Team = Annotated[str, Option(_("The team of the players who are named."), metavar="TEAM")]
FederationId = Annotated[str, Option(_("The federation's id of the one player who is named."), metavar="ID")]


class NewTournament(Configure, frozen=True):
    verb = Verb(
        "tournament new",
        _("Set up a tournament. Its players are named here, or come from a file."),
        "tournament new cup Aki Ben Cho Dee Eve Fay Gen Hal --rounds 3 --rules ema-2025",
        button=_("New tournament"),
    )
    starts_a_ledger = True
    players: Named = ()
    rounds: Annotated[int | None, Option(*_ROUNDS, required=True)] = None
    team: Team = ""
    id: FederationId = ""
    entrants: tuple[Entrant, ...] = ()
    pasted: str = ""


class SetTournament(Configure, frozen=True):
    verb = Verb(
        "tournament set",
        _("Change its settings. Other rules also apply to the games that were played."),
        "tournament set cup --hide-last 1",
        button=_("Change the settings"),
    )
    reason: OptionalReason = None


class JoinTournament(TournamentCommand, frozen=True):
    verb = Verb(
        "tournament join",
        _("Add players from the next round on, or correct a team or an id."),
        "tournament join cup Ida --team Osaka",
        button=_("Add players"),
    )
    players: Named = ()
    team: Team = ""
    id: FederationId = ""
    entrants: tuple[Entrant, ...] = ()
    pasted: str = ""


TakesEntrants = NewTournament | JoinTournament


class Withdraw(TournamentCommand, frozen=True):
    verb = Verb(
        "tournament withdraw",
        _("Seat a player no more. They keep their points."),
        "tournament withdraw cup hal",
        button=_("Withdraw a player"),
    )
    players: Annotated[Names, Argument("PLAYER", _("Player"))]


def _read_tables(typed: Typed) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str.strip, re.split("[,、]", table))) for table in typed.texts)


class SeatRound(TournamentCommand, frozen=True):
    verb = Verb("tournament seat", _("Seat the next round."), "tournament seat cup")
    by_rank: Annotated[bool, Option(_("The best four at table 1, the next four at table 2, and so on."))] = False
    tables: Annotated[
        tuple[tuple[str, ...], ...],
        Spelling("A,B,C,D", _read_tables, lambda tables: map(",".join, tables), many=True),
        Option(_("One table of a seating by hand, East first. Give every table."), name="table"),
    ] = ()
    fill_ins: Annotated[
        Names, Option(_("Who makes up the numbers."), _("Fill-in, if not the usual"), name="fill-in")
    ] = ()
    again: Annotated[bool, Option(_("Seat the last round anew, before it has begun."))] = False
    anyway: Anyway = False


class Swap(TournamentCommand, frozen=True):
    verb = Verb(
        "tournament swap",
        _("Let two players change seats before play."),
        "tournament swap cup aki eve",
        button=_("Swap two seats"),
    )
    first: Annotated[Name, Argument("PLAYER", _("Player"))]
    second: Annotated[Name, Argument("PLAYER", _("With"))]


class Stay(TournamentCommand, frozen=True):
    verb = Verb(
        "tournament stay",
        _("Keep a player who cannot move about at one table, from the next round on. Table 0 ends that."),
        "tournament stay cup aki 1",
        button=_("Keep a player at one table"),
    )
    player: Annotated[Name, Argument("PLAYER", _("Player"))]
    table: Annotated[int, Argument("TABLE", _("Table"))]


class Cut(TournamentCommand, frozen=True):
    verb = Verb(
        "tournament cut", _("Send only the best N on."), "tournament cut cup 4 --points halve", button=_("Make a cut")
    )
    best: Annotated[int, Argument("N", _("How many go on"))]
    points: Annotated[Carry, Option(_("What becomes of their points; usually they keep them."), _("Points"))] = "keep"
    chosen: Annotated[
        Names, Option(_("Who goes on, of those who tie for the last places."), metavar="PLAYER", name="with")
    ] = ()
    anyway: Anyway = False


class SetTimer(TournamentCommand, frozen=True):
    verb = Verb(
        "tournament timer",
        _("Show, start, pause or extend the round's timer."),
        "tournament timer cup extend 5 --table 2",
        usage="NAME [start|pause|resume|extend|reset] [MINUTES]",
    )
    action: Annotated[TimerAction, Argument("ACTION")]
    minutes: Annotated[int | None, Argument("MINUTES", _("Minutes"))] = None
    table: Annotated[int | None, Option(_("The one table that gets more time."), _("For"))] = None


class CancelTournament(TournamentCommand, frozen=True):
    verb = Verb(
        "tournament cancel",
        _("Take back a tournament that has no games."),
        'tournament cancel cup --reason "only a trial"',
        button=_("Cancel the whole tournament"),
    )
    reason: Reason = ""
