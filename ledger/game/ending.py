"""The one place that decides whether a game goes on after a hand."""

from ledger.game.state import State, places
from ledger.rules import Rules


def last_deal(rules: Rules) -> int:
    """The last deal that is scheduled."""
    return rules.seats * (1 if rules.length == "east" else 2) - 1


def final_deal(rules: Rules) -> int:
    """The last deal that can be played."""
    return last_deal(rules) + (rules.seats if rules.target else 0)


def busted(scores: tuple[int, ...], rules: Rules) -> list[int]:
    least = 1 if rules.bust == "at-zero" else 0
    if rules.bust == "never" or min(scores) >= least:
        return []
    return [seat for seat, score in enumerate(scores) if score < least]


def ending(state: State, scores: tuple[int, ...], repeats: bool, redeal: bool) -> str:
    """Why the hand dealt in `state` ends the game with these scores, or nothing if play goes on.

    `redeal` is an abortive draw or a chombo.
    """
    rules = state.rules
    if bust := busted(scores, rules):
        return f"{' and '.join(map(state.name, bust))} went bust"
    if redeal or state.deal < last_deal(rules):
        return ""
    if repeats:
        leads = places(scores, shared=False)[state.dealer] == 1 and scores[state.dealer] >= rules.target
        return f"{state.name(state.dealer)} leads as the last dealer (yame)" if rules.yame and leads else ""
    if max(scores) < rules.target:
        return f"the extra wind ran out with nobody on {rules.target}" if state.deal >= final_deal(rules) else ""
    return "the last deal passed" if state.deal == last_deal(rules) else f"{rules.target} was reached in the extra wind"
