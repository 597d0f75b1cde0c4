"""A seating, by names or by numbers."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.core.language import Message, _, all_of, ngettext
from ledger.scoring.reading import wind_name
from ledger.tournament.seating.tables import SEATS, Round, repeats
from ledger.views.blocks import Block, Table, Text, heading


def seating(tables: Sequence[Sequence[object]]) -> Table:
    rows = [(str(number), *map(str, table)) for number, table in enumerate(tables, 1)]
    return Table((_("Table"), *map(wind_name, range(SEATS))), ">" + "<" * SEATS, rows)


def describe_repeats(repeats: int, rounds: int) -> Message:
    if not repeats:
        return _("Nobody has the same opponent twice, from the first round to round {round}.", round=rounds)
    return ngettext(
        "From the first round to round {round}, {count} meeting of two players is a repeat.",
        "From the first round to round {round}, {count} meetings of two players are repeats.",
        repeats,
        round=rounds,
    )


def by_numbers(plan: Sequence[Round], fill_ins: Sequence[int]) -> Iterator[Block]:
    for round_, tables in enumerate(plan, 1):
        yield heading(_("Round {round}", round=round_))
        yield seating([_from_one(table) for table in tables])
    yield Text(describe_repeats(repeats(plan), len(plan)))
    if fill_ins:
        yield Text(_("Not ranked, as fill-ins: {players}.", players=all_of(_from_one(fill_ins))))


def by_numbers_json(plan: Sequence[Round], fill_ins: Sequence[int]) -> dict[str, Any]:
    rounds = [[_from_one(table) for table in tables] for tables in plan]
    return {"rounds": rounds, "repeats": repeats(plan), "fill_ins": _from_one(fill_ins)}


def _from_one(players: Sequence[int]) -> list[int]:
    return [player + 1 for player in players]
