"""Which win a player can be liable for (pao), and for how much of it."""

from ledger.core.language import _
from ledger.core.refusal import Fix, Refusal, Retry
from ledger.game.commands import Revise
from ledger.game.state import ScoredWin, State
from ledger.scoring.payments import Price, price_of, yakuman_worth

_NOBODY_LIABLE = Retry(_("Nobody is liable"), {"pao": ""})


def liable_win(state: State, pao: str, wins: list[ScoredWin]) -> ScoredWin:
    if state.rules.pao_scope == "none":
        advice = _("Enter the win with nobody liable.")
        raise Refusal(_("These rules have no liability (pao)."), advice, _NOBODY_LIABLE, field="pao")
    others = [won for won in wins if won.seat != state.seat(pao)]
    covered = [won for won in others if won.score.liable_yakuman]
    if len(covered) > 1:
        advice = _("Name them, as in daisangen and kokushi.")
        raise Refusal(_("Liability could be for either yakuman."), advice, field="wins")
    if not covered:
        raise _refuse_uncovered(state, pao, others)
    return covered[0]


def covered_and_rest(state: State, won: ScoredWin) -> tuple[Price, Price | None]:
    """Return the price of the part of a hand that liability covers, and of the part that is paid as usual."""
    liable = won.score.liable_yakuman
    rest = won.score.worth.yakuman - liable
    if state.rules.pao_scope == "hand" or not rest:
        return won.score.price, None
    dealer, tsumo = won.seat == state.dealer, won.situation.tsumo
    return (
        price_of(yakuman_worth(liable), dealer, tsumo, state.rules),
        price_of(yakuman_worth(rest), dealer, tsumo, state.rules),
    )


def _refuse_uncovered(state: State, pao: str, wins: list[ScoredWin]) -> Refusal:
    cause = _("{player} cannot be liable for this hand.", player=pao)
    if state.rules.liable_for_kans:
        advice = _(
            "Liability is for another player's daisangen, daisuushii or suukantsu. Check the value and who is liable."
        )
    elif any(map(_has_four_kans, wins)):
        advice = _("These rules have no liability for four kans (suukantsu).")
        allow = Fix(_("Allow liability for four kans"), Revise(settings=("pao_kans=true",)), clears_the_way=True)
        return Refusal(cause, advice, _NOBODY_LIABLE, allow, field="pao")
    else:
        advice = _("Liability is for another player's daisangen or daisuushii. Check the value and who is liable.")
    return Refusal(cause, advice, _NOBODY_LIABLE, field="pao")


def _has_four_kans(won: ScoredWin) -> bool:
    return won.score.reading is not None and "suukantsu" in dict(won.score.reading.yaku)
