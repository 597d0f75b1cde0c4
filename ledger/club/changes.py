"""Changes to the terms, rolled into one for each evening and one for the club."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.club.events import TermsChange
from ledger.core.event import Day

FIGURES = ("rate", "unit", "step", "chip", "yakitori", "bust")  # what an evening takes from the club until it is fixed


def rolled_up(changes: Iterable[TermsChange]) -> dict[Day | None, TermsChange]:
    terms: dict[Day | None, TermsChange] = {}
    for change in changes:
        before = terms.get(change.date, TermsChange("", change.date))
        given = {field: getattr(change, field) for field in (*FIGURES, "chips") if getattr(change, field) is not None}
        costs = {} if change.only_costs else dict(before.costs)
        costs.update(change.costs)
        terms[change.date] = replace(before, **given, costs=tuple(pair for pair in costs.items() if pair[1]))
    return terms
