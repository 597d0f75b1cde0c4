"""How an evening is settled."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from ledger.club.state import Club, derived
from ledger.core.event import Day
from ledger.core.language import Message
from ledger.core.players import Figures
from ledger.money.amounts import POINTS, SOME_UNIT, unit_key, usual_step
from ledger.money.events import Cash, Charge, Paid, TermsChange, Through

_FIXING = ("rate", "unit", "step", "chip", "yakitori", "bust")  # an evening that states all these is fixed
FIGURES = (*_FIXING, "fee", "top_fee")  # what an evening takes from the club until then
_STATED = (*FIGURES, "chips", "turn", "through", "public")


class Terms(Struct, frozen=True):
    """An evening's terms. `rate` is for one point, and balances are rounded to `step`, or else to the usual step.

    Those, `chip`, `costs` and the fees are in thousandths of the unit; `yakitori` and `bust` are in thousandths of a
    point. The `fee` is for each seat of a game, and the `top_fee` for its winner. `turn` counts the evenings that had
    costs before this one, and so says whose turn it is to bear an odd cent.

    Terms that are not `fixed` follow the club's, and until either states a rate, they are not `priced`. Two are always
    the club's: whether everyone pays `through` it, and whether its money is `public`, for watchers to see.
    """

    rate: int = 1000
    unit: str = POINTS
    step: int = 0
    chip: int = 0
    yakitori: int = 0
    bust: int = 0
    fee: int = 0
    top_fee: int = 0
    chips: Figures = ()
    costs: Figures = ()
    turn: int | None = None
    through: Through = "players"
    public: bool = False
    priced: bool = False
    fixed: bool = False

    @property
    def rounding(self) -> int:
        return self.step or usual_step(self.unit)

    @property
    def price(self) -> tuple[int, str]:
        return self.rate, unit_key(self.unit)

    def describe(self) -> Message:
        stated = {field: getattr(self, field) for field in (*FIGURES, "chips", "costs")}
        return TermsChange("", **stated, through="club" if self.through == "club" else None).describe_figures()


@derived
def terms_changes(club: Club) -> dict[Day | None, TermsChange]:
    """Return all the changes to each evening's terms rolled into one, with the club's own at None."""
    terms: dict[Day | None, TermsChange] = {}
    for change in club.all(TermsChange):
        before = terms.get(change.date, TermsChange("", change.date))
        costs = {} if change.only_costs else dict(before.costs)
        costs.update(change.costs)
        terms[change.date] = replace(before, **_stated(change), costs=tuple(pair for pair in costs.items() if pair[1]))
    return terms


@derived
def club_terms(club: Club) -> Terms:
    stated = _stated(terms_changes(club).get(None))
    return replace(Terms(), **stated, priced="rate" in stated)


def terms_for(club: Club, date: Day | None) -> Terms:
    """Return an evening's terms as far as it has any, and otherwise the club's. Names are members' present ones."""
    change, known = terms_changes(club).get(date) if date else None, _evenings_terms(club)
    if not change:
        return club_terms(club)
    if date not in known:
        known[date] = _changed_terms(club, change)
    return known[date]


@derived
def _evenings_terms(_club: Club) -> dict[Day | None, Terms]:
    return {}


def _changed_terms(club: Club, change: TermsChange) -> Terms:
    terms = club_terms(club)
    stated = _stated(change) | {"chips": _by_member(change.chips or (), club), "costs": _by_member(change.costs, club)}
    if all(field in stated for field in _FIXING):
        terms = replace(terms, fixed=True, fee=0, top_fee=0)  # 0.2.0 fixed evenings before there were fees
    return replace(terms, **stated, priced=terms.priced or "rate" in stated)


def is_settled(club: Club, date: Day) -> bool:
    return date in terms_changes(club)


def with_fixed_terms(club: Club, change: TermsChange) -> TermsChange:
    """Extend a change to an evening, so that it also keeps whatever the evening has only taken from the club."""
    terms, stated = terms_for(club, change.date), _stated(terms_changes(club).get(change.date)) | _stated(change)
    if terms.fixed:
        return change
    return replace(change, **{field: getattr(terms, field) for field in FIGURES if field not in stated})


def replacing_costs(club: Club, date: Day, costs: dict[str, int]) -> Figures:
    """Return these members' costs, and a 0 for each that was entered under another of their names."""
    stored = terms_changes(club)[date].costs if date in terms_changes(club) else ()
    others = [(name, 0) for name, _cost in stored if name not in costs and club.roster.name(name) in costs]
    return (*others, *costs.items())


def unit_of(entry: Charge | Cash | Paid, club: Club) -> str:
    """Return an entry's unit. One from before the club had any is in its first, or a side bet in its evening's."""
    if entry.unit:
        return entry.unit
    if isinstance(entry, Charge) and entry.debtor and entry.creditor:
        return terms_for(club, entry.date).unit
    return _first_unit(club)


@derived
def _first_unit(club: Club) -> str:
    """Return the first unit that was chosen. An evening that was merely paid in points chooses none."""
    chosen = (change.unit for change in club.all(TermsChange) if change.unit != POINTS or not change.date)
    return next((unit for unit in chosen if unit and unit != SOME_UNIT), SOME_UNIT)


def units_in_use(club: Club) -> dict[str, str]:
    """Return each unit that the terms or an entry have, by its key and as it was first spelled."""
    stated = [terms.unit for terms in terms_changes(club).values()]
    stated += [entry.unit for entry in club.in_force if isinstance(entry, Paid | Charge | Cash)]
    units: dict[str, str] = {}
    for unit in filter(None, dict.fromkeys(stated)):
        units.setdefault(unit_key(unit), unit)
    return units


def _stated(change: TermsChange | None) -> dict[str, object]:
    if not change:
        return {}
    return {field: getattr(change, field) for field in _STATED if getattr(change, field) is not None}


def _by_member(figures: Figures, club: Club) -> Figures:
    totals: Counter[str] = Counter()
    for name, figure in figures:
        totals[club.roster.name(name)] += figure
    return tuple(pair for pair in totals.items() if pair[1])
