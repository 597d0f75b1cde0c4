"""How an evening is settled."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from ledger.club.state import Club, derived
from ledger.core.event import Day
from ledger.core.language import Message
from ledger.core.players import Figures
from ledger.core.words import fold
from ledger.money.amounts import POINTS, usual_step
from ledger.money.events import TermsChange

FIGURES = ("rate", "unit", "step", "chip", "yakitori", "bust")  # what an evening takes from the club until it is fixed


class Terms(Struct, frozen=True):
    """An evening's terms. `rate` is for one point, and balances are rounded to `step`, or else to the usual step.

    Those, `chip` and `costs` are in thousandths of the unit; `yakitori` and `bust` are in thousandths of a point.
    Terms that are not `fixed` follow the club's.
    """

    rate: int = 1000
    unit: str = POINTS
    step: int = 0
    chip: int = 0
    yakitori: int = 0
    bust: int = 0
    chips: Figures = ()
    costs: Figures = ()
    fixed: bool = False

    @property
    def rounding(self) -> int:
        return self.step or usual_step(self.unit)

    @property
    def price(self) -> tuple[int, str]:
        return self.rate, fold(self.unit)

    def describe(self) -> Message:
        step = self.step if self.rounding != usual_step(self.unit) else None
        extras = (self.chip or None, self.yakitori or None, self.bust or None)
        return TermsChange(
            "", None, self.rate, self.unit, step, *extras, self.chips or None, self.costs
        ).describe_figures()


@derived
def terms_changes(club: Club) -> dict[Day | None, TermsChange]:
    """Return all the changes to each evening's terms rolled into one, with the club's own at None."""
    terms: dict[Day | None, TermsChange] = {}
    for change in club.all(TermsChange):
        before = terms.get(change.date, TermsChange("", change.date))
        given = {field: getattr(change, field) for field in (*FIGURES, "chips") if getattr(change, field) is not None}
        costs = {} if change.only_costs else dict(before.costs)
        costs.update(change.costs)
        terms[change.date] = replace(before, **given, costs=tuple(pair for pair in costs.items() if pair[1]))
    return terms


def terms_for(club: Club, date: Day | None) -> Terms:
    """Return an evening's terms as far as it has any, and otherwise the club's. Names are members' present ones."""
    change = terms_changes(club).get(date) if date else None
    figures = _given(terms_changes(club).get(None)) | _given(change)
    terms = replace(Terms(), **figures)
    if not change:
        return terms
    chips, costs = _by_member(change.chips or (), club), _by_member(change.costs, club)
    return replace(terms, chips=chips, costs=costs, fixed=len(_given(change)) == len(FIGURES))


def with_fixed_terms(club: Club, change: TermsChange) -> TermsChange:
    """Extend a change to an evening, so that it also keeps whatever the evening has only taken from the club."""
    terms, stated = terms_for(club, change.date), _given(terms_changes(club).get(change.date)) | _given(change)
    return replace(change, **{field: getattr(terms, field) for field in FIGURES if field not in stated})


def replacing_costs(club: Club, date: Day, costs: dict[str, int]) -> Figures:
    """Return these members' costs, and a 0 for each that was entered under another of their names."""
    stored = terms_changes(club)[date].costs if date in terms_changes(club) else ()
    others = [(name, 0) for name, _cost in stored if name not in costs and club.roster.name(name) in costs]
    return (*others, *costs.items())


def _given(change: TermsChange | None) -> dict[str, object]:
    if not change:
        return {}
    return {field: getattr(change, field) for field in FIGURES if getattr(change, field) is not None}


def _by_member(figures: Figures, club: Club) -> Figures:
    totals: Counter[str] = Counter()
    for name, figure in figures:
        totals[club.roster.name(name)] += figure
    return tuple(pair for pair in totals.items() if pair[1])
