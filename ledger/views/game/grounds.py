"""The rules that decided a hand's payments, and no others."""

from collections.abc import Iterator

from ledger.core.figures import decimal
from ledger.core.language import Message, _, joined
from ledger.game.events import Chombo, Ron
from ledger.game.liability import covered_and_rest, liable_win
from ledger.game.replay import Hand
from ledger.game.state import STICK, Reason, ScoredWin, State
from ledger.scoring.rules import Rules


def rules_behind(hand: Hand) -> list[Message]:
    state, outcome, several = hand.last.before, hand.outcome, len(hand.wins) > 1
    liability = liable_win(state, hand.pao, list(hand.wins)) if hand.pao else None
    sentences: list[Message] = []
    for won in hand.wins:
        if won is liability:
            sentences += _liability_rules(state, won)
        elif won.score.misfit:
            sentences.append(_("Points that were called are paid as they were called."))
            continue
        elif won.score.house:
            sentences.append(_("A house payment takes the place of the usual one for this han and fu."))
        else:
            sentences.append(_rate_rule(won))
        if won.situation.tsumo and state.rules.seats == 3:
            sentences.append(_empty_seat_rule(state.rules))
    if several and isinstance(outcome, Ron):
        sentences.append(_("The first winner is the nearest after {player} in turn order.", player=outcome.discarder))
    by_reason = _rules_by_reason(state.rules, several)
    sentences += [by_reason[transfer.reason] for transfer in hand.transfers if transfer.reason in by_reason]
    if isinstance(outcome, Chombo) and state.rules.chombo == "after-uma":
        sentences.append(
            _("A chombo takes {points} from the result, after uma.", points=decimal(state.rules.chombo_points))
        )
    return list(dict.fromkeys(sentences))


def _rate_rule(won: ScoredWin) -> Message:
    dealer = won.situation.seat == 0
    if won.situation.tsumo and dealer:
        return _("On a tsumo everyone pays the dealer 2 x the base points, rounded up to 100.")
    if won.situation.tsumo:
        return _("On a tsumo the dealer pays 2 x and the others 1 x the base points, rounded up to 100.")
    if dealer:
        return _("On a ron the discarder pays a dealer 6 x the base points, rounded up to 100.")
    return _("On a ron the discarder pays a non-dealer 4 x the base points, rounded up to 100.")


def _empty_seat_rule(rules: Rules) -> Message:
    if rules.tsumo_loss:
        return _("With three players the empty seat's share is not paid (tsumo_loss = true).")
    return _("Each of the two shares then grows by half of the empty seat's, rounded up to 100 (tsumo_loss = false).")


def _liability_rules(state: State, won: ScoredWin) -> Iterator[Message]:
    _covered, rest = covered_and_rest(state, won)
    if won.situation.tsumo and rest:
        yield _("The liable player pays every share of the yakuman that they are liable for.")
    elif won.situation.tsumo:
        yield _("The liable player pays all of a tsumo.")
    elif rest:
        yield _("The liable player pays half of the yakuman that they are liable for.")
    else:
        yield _("The liable player pays half of a ron, and the discarder the other half.")
    if rest:
        yield _("The rest of the hand is paid as usual (pao_scope = yakuman).")
    elif won.score.liable_yakuman < won.score.worth.yakuman:
        yield _("Liability covers every yakuman in the hand (pao_scope = hand).")


def _rules_by_reason(rules: Rules, several_winners: bool) -> dict[Reason, Message]:
    return {
        "riichi": _("A riichi puts {points} on the table.", points=STICK),
        "honba": _honba_rule(rules, several_winners),
        "sticks": _sticks_rule(rules, several_winners),
        "returned": _("A riichi is not paid if its tile is won on, or if the hand ends in a chombo."),
        "noten": _(
            "At a draw the noten players pay {points} in all, shared by the tenpai players.", points=rules.noten
        ),
        "nagashi": _("Nagashi mangan is paid as a mangan tsumo, in place of the noten payments."),
        "chombo": _("A chombo is paid for at the table (chombo = {setting}).", setting=rules.chombo),
        "mispaid": _("The scores follow what changed hands. The difference is open until a ruling."),
    }


def _honba_rule(rules: Rules, several_winners: bool) -> Message:
    rate = _(
        "Each honba adds {ron} to a ron, and {tsumo} to each share of a tsumo.",
        ron=rules.one_honba(tsumo=False),
        tsumo=rules.one_honba(tsumo=True),
    )
    if not several_winners:
        return rate
    if rules.multi_ron_honba == "each":
        return joined(" ", [rate, _("With several winners they go to each.")])
    return joined(" ", [rate, _("With several winners they go to the first.")])


def _sticks_rule(rules: Rules, several_winners: bool) -> Message:
    if not several_winners:
        return _("The winner takes every stick on the table.")
    if rules.multi_ron_sticks == "own":
        return _("Each winner takes back their own stick, and the first takes the rest.")
    return _("The first winner takes every stick on the table.")
