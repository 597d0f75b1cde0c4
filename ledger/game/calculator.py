"""One win at a table made for the purpose, so that `score` pays exactly what a game would."""

from msgspec.structs import replace

from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.game.events import Ron, Tsumo, Win
from ledger.game.reducer import step
from ledger.game.state import NOBODY, Step, Stick, opening
from ledger.scoring.reading import WINDS, Situation
from ledger.scoring.rules import Rules
from ledger.scoring.values import refuse_misfit


def score_win(value: str, situation: Situation, honba: int, sticks: int, rules: Rules) -> Step:
    """Score one win. `sticks` are all that are on the table, the winner's own among them."""
    if situation.seat >= rules.seats:
        raise Refusal(_("Three-player games have no North seat."), _("Choose east, south or west."))
    names, loser = list(WINDS[: rules.seats]), (situation.seat + 1) % rules.seats
    if not situation.tsumo:
        names[loser] = "discarder"
    names[situation.seat] = "winner"
    state = replace(
        opening(tuple(names), rules),
        deal=situation.round * rules.seats,
        honba=honba,
        pot=(Stick(NOBODY, 0),) * sticks,
        riichi=(situation.seat,) if situation.riichi else (),
    )
    win = Win("winner", value)
    scored = step(state, Tsumo(win) if situation.tsumo else Ron((win,), "discarder"), {})
    if scored.wins[0].score.misfit:
        raise refuse_misfit(value, situation.seat == 0, rules)
    return scored
