"""What a tournament puts on paper: its seatings, and a score sheet for each table."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.core.language import Wording, _
from ledger.core.players import Players
from ledger.core.words import fold
from ledger.scoring.presets import title
from ledger.scoring.reading import wind_name
from ledger.tournament.state import Tournament
from ledger.views.blocks import Table, heading, quiet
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
