"""A game's audit: its findings, and the causes of each row and each stretch between counts that is off."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from ledger.audit.explanation import Cause, Explanation, rank_causes
from ledger.audit.findings import Finding, findings
from ledger.audit.naming import with_substitutes_named
from ledger.audit.rows import explain_row
from ledger.audit.search import explain_stretch
from ledger.audit.trial import game_after
from ledger.game import counts
from ledger.game.counts import Gap, Stretch
from ledger.game.debts import is_open_row
from ledger.game.replay import Game
from ledger.game.state import Step
from ledger.game.substitutes import step_as_played

MOST_CAUSES = 20
_MOST_CASES = 12  # of either kind, whose causes are searched for at one time


class Case(Struct, frozen=True):
    """The causes of the row of one `hand`, or of the gap in a `stretch`. `more` counts the causes left out."""

    causes: Sequence[Cause]
    more: int = 0
    hand: int = 0
    stretch: Stretch | None = None

    @property
    def explanations(self) -> list[Explanation]:
        return [explanation for cause in self.causes for explanation in cause.explanations]


class Audit(Struct, frozen=True):
    """A game's findings and cases, and how its latest count stands."""

    findings: list[Finding]
    cases: Sequence[Case] = ()
    count: Step | None = None
    gap: Gap = ()
    agrees: bool = True
    set_aside: bool = False

    @property
    def open(self) -> bool:
        return bool(self.findings) or not (self.agrees or self.set_aside)

    @property
    def causes(self) -> list[Cause]:
        """Each case's likeliest cause, then each one's next, and so on."""
        return [cause for causes in zip_longest(*(case.causes for case in self.cases)) for cause in causes if cause]

    @property
    def first_case(self) -> Case:
        """The case to ask the table about."""
        return next((case for case in self.cases if case.causes), Case(()))

    @property
    def explanations(self) -> list[Explanation]:
        return self.first_case.explanations

    def case_of(self, finding: Finding) -> Case | None:
        return next((case for case in self.cases if finding.kind == "row" and case.hand == finding.hand), None)


def audit(game: Game) -> Audit:
    if game.void:
        return Audit([])
    rows = [hand for hand in game.hands if is_open_row(game, hand)][:_MOST_CASES]
    cases = [replace(_case(explain_row(game, hand), game), hand=hand.number) for hand in rows]
    count = counts.latest_count(game)
    if not count:
        return Audit(findings(game), cases)
    shown = step_as_played(count, game.start)
    if counts.agreement(game, count):
        return Audit(findings(game), cases, shown, (0,) * game.rules.seats)
    stretches = list(_stretch_cases(game))
    return Audit(findings(game), cases + stretches, shown, counts.counted_gap(count), False, not stretches)


def _stretch_cases(game: Game) -> Iterator[Case]:
    """Yield each open stretch, but for those that an earlier one's likeliest cause closes too."""
    left = counts.open_stretches(game)[:_MOST_CASES]
    while left:
        stretch, *left = left
        case = _case(explain_stretch(game, stretch), game)
        yield replace(case, stretch=stretch)
        if left and case.causes and (mended := game_after(game, case.explanations[0].commands)):
            still_open = {other.numbers[0] for other in counts.open_stretches(mended)}
            left = [other for other in left if other.numbers[0] in still_open]


def _case(explanations: list[Explanation], game: Game) -> Case:
    causes = rank_causes([with_substitutes_named(explanation, game) for explanation in explanations])
    return Case(causes[:MOST_CAUSES], len(causes[MOST_CAUSES:]))
