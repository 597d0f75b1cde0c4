"""The organiser's forms."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.book.queries import Ledger
from ledger.club.commands import Adjust
from ledger.club.events import ClubRules
from ledger.core.language import _, pgettext
from ledger.core.words import fold
from ledger.game import commands as game_commands
from ledger.scoring.presets import title
from ledger.scoring.reading import wind_name
from ledger.screens import game_forms
from ledger.screens.game_forms import named
from ledger.screens.parts import Action, Field, Option, command_button
from ledger.tournament import commands
from ledger.tournament.events import Setup
from ledger.tournament.fixtures import Table
from ledger.tournament.organising import USUAL_MINUTES
from ledger.tournament.seating.tables import SEATS
from ledger.tournament.state import Tournament
from ledger.tournament.timer import Timer
from ledger.tournament.wording import CARRIES, COUNTS_IN, SEATINGS

_PASTED = Field("pasted", _("Players, one to a line: name, team, id"), "lines")


def new_tournament(ledger: Ledger) -> Action:
    clubs = Option(None, _("The club's ({rules})", rules=title(ledger.club(ClubRules).rules_for(SEATS))))
    presets = game_forms.preset_choice(SEATS)
    fields = [
        Field("tournament", _("Name"), "text"),
        replace(_PASTED, optional=True),
        replace(presets, options=[clubs, *presets.options]),
        *_settings(None),
    ]
    return command_button(_("New tournament"), commands.NewTournament(""), fields=fields, primary=True)


def settings(tournament: Tournament, played: bool) -> list[Action]:
    name, setup = tournament.name, tournament.setup
    of_the_rules = commands.SetTournament(name, reason="" if played else None)
    fields = [
        *_settings(setup),
        Field("more_hands", _("Hands to play after finishing the one at the signal"), "whole", str(setup.more_hands)),
        Field("hidden", _("Last rounds to hide from watchers"), "whole", str(setup.hidden)),
    ]
    return [
        command_button(_("Change the settings"), commands.SetTournament(name), fields=fields),
        command_button(_("Choose a preset"), of_the_rules, fields=[game_forms.preset_choice(SEATS)]),
        command_button(_("Change single rules"), of_the_rules, fields=list(game_forms.settings(setup.rules))),
        command_button(_("Cancel the whole tournament"), commands.CancelTournament(name)),
    ]


def entries(tournament: Tournament) -> list[Action]:
    name = tournament.name
    note = _("For someone who has entered already, this corrects the team or the id.")
    actions = [command_button(_("Add players"), commands.JoinTournament(name), fields=[_PASTED], note=note)]
    if playing := _by_name(tournament.playing):
        field = Field("players", _("Player"), "choice", options=playing, joins="item")
        actions.append(command_button(_("Withdraw a player"), commands.Withdraw(name, ()), fields=[field]))
    return actions


def timing(tournament: Tournament, timer: Timer) -> list[Action]:
    name = tournament.name
    if not timer.started:
        return [command_button(_("Start the timer"), commands.SetTimer(name, "start"), primary=True)]
    tables = range(1, len(tournament.seated[tournament.round].tables) + 1)
    options = [*(Option(one, _("Table {table}", table=one)) for one in tables), Option(None, _("All tables"))]
    fields = [Field("minutes", _("Minutes"), "whole"), Field("table", _("For"), "choice", options=options)]
    running = command_button(_("Pause"), commands.SetTimer(name, "pause"))
    if not timer.running:
        running = command_button(_("Let it run on"), commands.SetTimer(name, "resume"), primary=True)
    return [
        running,
        command_button(_("More time"), commands.SetTimer(name, "extend"), fields=fields),
        command_button(_("Set it back"), commands.SetTimer(name, "reset")),
    ]


def rounds(ledger: Ledger, tournament: Tournament, begun: bool, settled: bool) -> Iterator[Action]:
    """`begun` and `settled` say how far the round that was seated last has got."""
    name, round_ = tournament.name, tournament.round
    field = Field(
        "fill_ins", _("Fill-in, if not the usual"), "name", "", game_forms.members(ledger), True, joins="item"
    )
    fill_ins = [field] * (-len(tournament.playing) % SEATS)
    if round_ < tournament.setup.rounds:
        next_round = _("Seat round {round}", round=round_ + 1)
        yield command_button(next_round, commands.SeatRound(name), fields=fill_ins, primary=settled)
    if 0 < round_ < tournament.setup.rounds:
        yield command_button(
            _("Seat round {round} by rank", round=round_ + 1), commands.SeatRound(name, by_rank=True), fields=fill_ins
        )
        carries = [Option(carry, label) for carry, label in CARRIES.items()]
        fields = [Field("best", _("How many go on"), "whole"), Field("carry", _("Points"), "choice", options=carries)]
        yield command_button(_("Make a cut"), commands.Cut(name, 0), fields=fields)
    if round_ and not settled:
        seated = _by_name([player for table in tournament.seated[round_].tables for player in table])
        fields = [
            Field("first", _("Player"), "choice", options=seated),
            Field("second", _("With"), "choice", options=seated),
        ]
        yield command_button(_("Swap two seats"), commands.Swap(name, "", ""), fields=fields)
    if round_ and not begun:
        yield command_button(_("Seat it anew"), commands.SeatRound(name, again=True), fields=fill_ins)
    if tournament.setup.hidden:
        yield command_button(_("Announce the results"), commands.SetTournament(name, hidden=0))


def adjustments(tournament: Tournament, players: Sequence[str]) -> list[Action]:
    if not tournament.round or not players:
        return []
    fields = [
        Field("player", _("Player"), "choice", options=_by_name(players)),
        Field("points", _("Points"), "amount"),
        Field(
            "round",
            pgettext("of a tournament", "Round"),
            "choice",
            tournament.round,
            [Option(one, str(one)) for one in tournament.seated],
        ),
    ]
    return [
        command_button(_("Penalty"), Adjust("penalty", "", 0, tournament=tournament.name), fields=fields),
        command_button(_("Bonus"), Adjust("bonus", "", 0, tournament=tournament.name), fields=fields),
    ]


def scoring(table: Table, tournament: Tournament) -> list[Action]:
    place = {"tournament": table.fixture.tournament, "round": table.fixture.round, "table": table.fixture.table}
    fields = [
        Field(
            "figures",
            _("{wind}: {player}", wind=wind_name(seat), player=name),
            "whole",
            signed=True,
            joins="pair",
            of=name,
        )
        for seat, name in enumerate(table.players)
    ]
    fields.append(Field("sticks", _("Riichi sticks left on the table"), "whole", optional=True))
    fields += game_forms.chombos("chombos", table.players, tournament.setup.rules, ())
    return [
        command_button(_("Score it hand by hand"), replace(game_commands.New(table.players), **place), primary=True),
        command_button(_("Enter the final scores"), replace(game_commands.Result(()), **place), fields=fields),
    ]


def _settings(setup: Setup | None) -> list[Field]:
    seatings = [Option(way, SEATINGS[way]) for way in ("fixed", "swiss")]
    countings = [Option(counting, label) for counting, label in COUNTS_IN.items()]
    return [
        Field("rounds", _("Rounds"), "whole", str(setup.rounds) if setup else ""),
        Field("seating", _("Seating"), "choice", setup.seating if setup else "fixed", seatings),
        Field("minutes", _("Minutes for a round"), "whole", str(setup.minutes if setup else USUAL_MINUTES)),
        Field("counts_in", _("In the club"), "choice", setup.counts_in if setup else "nothing", countings),
    ]


def _by_name(players: Sequence[str]) -> list[Option]:
    return named(sorted(players, key=fold))
