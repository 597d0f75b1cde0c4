"""What a referee can do to a table: move points, and say where play goes on from."""

from msgspec.structs import replace

from ledger.game.ending import final_deal
from ledger.game.events import Payment, Resume
from ledger.game.state import NOBODY, POT, STICK, Reason, State, Stick, Transfer, paid, round_name
from ledger.refusal import Refusal
from ledger.words import counted, listing


def ordered(state: State, payment: Payment, reason: Reason, working: str) -> Transfer:
    if payment.payer == payment.payee:
        raise Refusal("A transfer needs two sides.", "Give --from, --to, or both with different players.")
    payer, payee = (state.seat(name) if name else NOBODY for name in (payment.payer, payment.payee))
    return Transfer(payer, payee, payment.points, reason, working)


def by_seat(state: State, figures: tuple[tuple[str, int], ...]) -> tuple[int, ...]:
    """A figure for every player, in seat order."""
    seats = state.seats(tuple(player for player, _ in figures))
    if missing := [player for seat, player in enumerate(state.players) if seat not in seats]:
        raise Refusal(f"There is no figure for {listing(missing)}.", "Give PLAYER=SCORE for everyone at the table.")
    return tuple(dict(figures)[player] for player in state.players)


def check_total(scores: tuple[int, ...], sticks: int, expected: int) -> None:
    """Refuses scores that do not add up, with the arithmetic."""
    total = sum(scores) + sticks * STICK
    if total == expected:
        return
    terms = " + ".join(map(str, scores)).replace("+ -", "- ") + (f" + {counted(sticks, 'stick')}" if sticks else "")
    short = expected - total
    gap = f"{short} short" if short > 0 else f"{-short} over"
    if 0 < short <= 8 * STICK and not short % STICK:
        question = "was a riichi stick" if short == STICK else f"were {short // STICK} riichi sticks"
        way_out = f"{gap}: {question} left on the table? Then add --sticks {sticks + short // STICK}."
    else:
        way_out = f"{gap}: count the trays again, and check that these are the right rules."
    raise Refusal(f"The scores do not add up: {terms} = {total}, not {expected}.", way_out)


def resume(state: State, entry: Resume) -> tuple[State, list[Transfer]]:
    rules = state.rules
    if state.riichi:
        raise Refusal("A riichi is entered for the hand being played.", "Finish the hand first, or `undo` the riichi.")
    deal = state.deal if entry.deal is None else entry.deal
    if deal > final_deal(rules):
        raise Refusal(
            "These rules never reach that round.", f"The last is {round_name(final_deal(rules), rules.seats)}."
        )
    dealer = state.seat(entry.dealer) if entry.dealer else state.dealer if entry.deal is None else deal % rules.seats
    sticks = len(state.pot) if entry.sticks is None else entry.sticks
    pot = (*state.pot, *[Stick(NOBODY, state.hand)] * sticks)[:sticks]

    changes = {POT: (sticks - len(state.pot)) * STICK}
    if entry.scores:
        scores = by_seat(state, entry.scores)
        check_total(scores, sticks, sum(state.scores) + len(state.pot) * STICK)
        changes |= {seat: new - old for seat, (new, old) in enumerate(zip(scores, state.scores, strict=True))}
    transfers = [
        Transfer(*((NOBODY, account) if change > 0 else (account, NOBODY)), abs(change), "resumed", entry.reason)
        for account, change in changes.items()
        if change
    ]
    honba = state.honba if entry.honba is None else entry.honba
    scores = paid(state.scores, transfers)
    return replace(state, scores=scores, deal=deal, dealer=dealer, honba=honba, pot=pot, over=""), transfers
