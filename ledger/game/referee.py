"""What a referee can do to a table: move points, say where play goes on from, and take a row as it is written."""

from msgspec.structs import replace

from ledger.core.language import Message, Wording, _, all_of, joined, ngettext
from ledger.core.players import Figures
from ledger.core.refusal import Refusal, Retry
from ledger.game.commands import UNDO_THE_LAST
from ledger.game.ending import final_deal
from ledger.game.events import Payment, Resume, Unexplained
from ledger.game.fewest_transfers import fewest_transfers
from ledger.game.state import NOBODY, POT, STICK, Reason, State, Stick, Transfer, describe_round, scores_after

LIKELY_STICKS = 8  # a larger shortfall is not put down to sticks left on the table


def ordered_transfer(state: State, payment: Payment, reason: Reason, working: str) -> Transfer:
    if payment.payer == payment.payee:
        advice = _("Say who pays, who is paid, or both with different players.")
        raise Refusal(_("A transfer needs two sides."), advice, field="payee")
    payer = state.seat(payment.payer) if payment.payer else NOBODY
    payee = state.seat(payment.payee) if payment.payee else NOBODY
    return Transfer(payer, payee, payment.points, reason, working)


def by_seat(state: State, figures: Figures) -> tuple[int, ...]:
    """Return the figures in seat order, or refuse if a player's is missing."""
    seats = state.seats(tuple(player for player, _figure in figures))
    if missing := [player for seat, player in enumerate(state.players) if seat not in seats]:
        cause = _("There is no figure for {players}.", players=all_of(missing))
        raise Refusal(cause, _("Give one for everyone at the table."))
    return tuple(dict(figures)[player] for player in state.players)


def check_total(scores: tuple[int, ...], sticks: int, expected: int) -> None:
    """Refuse scores that do not add up, and show the arithmetic."""
    total = sum(scores) + sticks * STICK
    if total == expected:
        return
    terms: Wording = " + ".join(map(str, scores)).replace("+ -", "- ")
    if sticks:
        terms = joined(" + ", [terms, _describe_sticks(sticks)])
    cause = _(
        "The scores do not add up: {terms} = {total}, not {expected}.", terms=terms, total=total, expected=expected
    )
    short = expected - total
    if short < 0:
        advice = _("{points} over: count the trays again, and check that these are the right rules.", points=-short)
        raise Refusal(cause, advice)
    missing, odd_points = divmod(short, STICK)
    if odd_points or missing > LIKELY_STICKS:
        advice = _("{points} short: count the trays again, and check that these are the right rules.", points=short)
        raise Refusal(cause, advice)
    question = ngettext(
        "{points} short: was a riichi stick left on the table?",
        "{points} short: were {count} riichi sticks left on the table?",
        missing,
        points=short,
    )
    label = _("Count {sticks} on the table", sticks=_describe_sticks(sticks + missing))
    raise Refusal(cause, question, Retry(label, {"sticks": sticks + missing}), field="sticks")


def resume(state: State, entry: Resume) -> tuple[State, list[Transfer]]:
    if state.riichi:
        advice = _("Finish the hand first, or undo the riichi.")
        raise Refusal(_("A riichi is entered for the hand being played."), advice, UNDO_THE_LAST)
    deal, dealer = _resumed_deal(state, entry)
    honba = state.honba if entry.honba is None else entry.honba
    sticks = len(state.pot) if entry.sticks is None else entry.sticks
    added = sticks - len(state.pot)
    pot = state.pot[:sticks] + (Stick(NOBODY, state.hand),) * max(added, 0)

    changes = {POT: added * STICK}
    if entry.scores:
        scores = by_seat(state, entry.scores)
        check_total(scores, sticks, sum(state.scores) + len(state.pot) * STICK)
        for seat, score in enumerate(scores):
            changes[seat] = score - state.scores[seat]
    transfers = []
    for account, change in changes.items():
        if change > 0:
            transfers.append(Transfer(NOBODY, account, change, "resumed", entry.reason))
        elif change < 0:
            transfers.append(Transfer(account, NOBODY, -change, "resumed", entry.reason))
    scores = scores_after(state.scores, transfers)
    resumed = replace(state, scores=scores, deal=deal, dealer=dealer, honba=honba, pot=pot, over=None)
    return replace(resumed, hands_left=state.hands_left or None), transfers


def as_written(state: State, entry: Unexplained) -> tuple[list[Transfer], tuple[Stick, ...]]:
    """Return the fewest transfers that make a row's changes, and the sticks that it leaves on the table."""
    state.seats(tuple(player for player, _off in entry.miscopied))
    added = entry.sticks - len(state.pot)
    changes = dict(enumerate(by_seat(state, entry.changes))) | {POT: added * STICK}
    changes[NOBODY] = -sum(changes.values())
    payments = fewest_transfers({str(account): change for account, change in changes.items()})
    working = _("no hand gives this row")
    transfers = [Transfer(int(paid.payer), int(paid.payee), paid.points, "unexplained", working) for paid in payments]
    return transfers, state.pot[: entry.sticks] + (Stick(NOBODY, 0),) * max(added, 0)


def _resumed_deal(state: State, entry: Resume) -> tuple[int, int]:
    """Return the deal that play goes on from, and its dealer."""
    rules, deal, dealer = state.rules, state.deal, state.dealer
    if entry.deal is not None:
        deal, dealer = entry.deal, entry.deal % rules.seats
    if deal > final_deal(rules):
        advice = _("The last is {round}.", round=describe_round(final_deal(rules), rules.seats))
        raise Refusal(_("These rules never reach that round."), advice, field="position")
    if entry.dealer:
        dealer = state.seat(entry.dealer)
    return deal, dealer


def _describe_sticks(count: int) -> Message:
    return ngettext("{count} stick", "{count} sticks", count)
