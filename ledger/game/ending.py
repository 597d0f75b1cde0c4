"""The one place that decides whether a game goes on after a hand."""

from ledger.core.language import Message, _, all_of
from ledger.game.state import State, places
from ledger.scoring.rules import Rules

_LAST_DEAL_PASSED = _("the last deal passed")


def last_deal(rules: Rules) -> int:
    """Return the last deal that is scheduled."""
    return rules.seats * (1 if rules.length == "east" else 2) - 1


def final_deal(rules: Rules) -> int:
    """Return the last deal that can be played, counting the extra wind."""
    return last_deal(rules) + (rules.seats if rules.target else 0)


def busted(scores: tuple[int, ...], rules: Rules) -> list[int]:
    if rules.bust == "never":
        return []
    least = 1 if rules.bust == "at-zero" else 0
    return [seat for seat, score in enumerate(scores) if score < least]


def ending(state: State, scores: tuple[int, ...], repeats: bool, redeal: bool) -> Message | None:
    """Return why the hand dealt in `state` ends the game with these scores, or None if play goes on.

    `redeal` is an abortive draw or a chombo.
    """
    rules = state.rules
    if min(scores) <= 0 and (bust := busted(scores, rules)):
        return _("{players} went bust", players=all_of(map(state.name, bust)))
    if redeal or state.deal < last_deal(rules):
        return None
    if repeats:
        leads = places(scores, shared=False)[state.dealer] == 1 and scores[state.dealer] >= rules.target
        if rules.yame and leads:
            return _("{player} leads as the last dealer (yame)", player=state.name(state.dealer))
        return None
    if max(scores) < rules.target:
        if state.deal >= final_deal(rules):
            return _("the extra wind ran out with nobody on {target}", target=rules.target)
        return None
    if state.deal == last_deal(rules):
        return _LAST_DEAL_PASSED
    return _("{target} was reached in the extra wind", target=rules.target)
