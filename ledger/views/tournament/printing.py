"""What a tournament puts on paper: its seatings, a score sheet for each table, and its standings."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.club.standings import Standings
from ledger.core.figures import decimal
from ledger.core.language import Wording, _
from ledger.core.players import Players
from ledger.core.words import fold
from ledger.scoring.presets import title
from ledger.scoring.reading import wind_name
from ledger.tournament.events import Entrant
from ledger.tournament.standings import TournamentPeriod
from ledger.tournament.state import Tournament
from ledger.views.blocks import Block, Table, heading, quiet
from ledger.views.club.standings import teams_of, teams_table, with_ranks
from ledger.views.html import Section
from ledger.views.tournament.overview import round_title
from ledger.views.tournament.seating import seating

Rounds = Mapping[int, Sequence[Players]]

_HANDS = 16  # lines on a score sheet


def seatings(tournament: Tournament, rounds: Rounds) -> Iterator[Section]:
    """Yield a page for each round by table, and then one for all of them by player."""
    seats: dict[str, dict[int, Wording]] = {}
    for round_, tables in rounds.items():
        yield Section([heading(round_title(tournament, round_)), seating(tables)], paper="page")
        for number, table in enumerate(tables, 1):
            for seat, player in enumerate(table):
                seats.setdefault(player, {})[round_] = _("{table} {wind}", table=number, wind=wind_name(seat))
    rows = [(player, *(seats[player].get(round_, "") for round_ in rounds)) for player in sorted(seats, key=fold)]
    headers = (_("Player"), *(_("Round {round}", round=round_) for round_ in rounds))
    by_player = heading(_("{name}: each player's table and wind", name=tournament.name))
    yield Section([by_player, Table(headers, "<" * len(headers), rows)], paper="page")


def standings(tables: Sequence[Standings], period: TournamentPeriod) -> Iterator[Block]:
    """Yield the standings with each player's id, team and result in each round."""
    yield heading(_("Standings ({period})", period=period.title))
    of_the_player = _("Rank"), _("Player"), _("Id"), _("Team")
    headers: list[Wording] = [*of_the_player, *map(str, period.rounds), _("Adjusted"), _("Cut"), _("Points")]
    for table in tables:
        rows = []
        for rank, row in with_ranks(table.players):
            entrant = period.tournament.entrants.get(row.player, Entrant(row.player))
            points = *map(row.points_in, period.rounds), row.adjustment or None, row.cut or None, row.points
            figures = ("" if figure is None else decimal(figure, "+") for figure in points)
            rows.append((rank, row.player, entrant.id, entrant.team, *figures))
        yield Table(headers, "<<<<".ljust(len(headers), ">"), rows, sparse=True)
        if teams := teams_of(table, period):
            yield from (heading(_("Teams")), teams_table(teams))


def score_sheets(tournament: Tournament, rounds: Rounds) -> Iterator[Section]:
    for round_, tables in rounds.items():
        for number, table in enumerate(tables, 1):
            name = _("{name}, round {round}, table {table}", name=tournament.name, round=round_, table=number)
            rules = quiet(_("Rules: {rules}", rules=title(tournament.setup.rules)))
            yield Section([heading(name), rules, _score_sheet(tournament, table)], paper="form")


def _score_sheet(tournament: Tournament, players: Players) -> Table:
    empty = [""] * len(players)
    names = [_("{wind}: {player}", wind=wind_name(seat), player=player) for seat, player in enumerate(players)]
    rows: list[Sequence[Wording]] = [(_("Start"), *[str(tournament.setup.rules.start)] * len(players))]
    rows += [("", *empty)] * _HANDS
    last = (_("Final score"), _("Chombo"), _("Sticks left"), _("Signature"))
    return Table((_("Hand"), *names), "<" * (len(players) + 1), rows, [(label, *empty) for label in last])
