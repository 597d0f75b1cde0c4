"""Turn a command at the table into its event. The reducer then checks whether it can have happened."""

from msgspec.structs import replace

from ledger.core import words
from ledger.core.figures import bounded, split
from ledger.core.language import _
from ledger.core.players import Figures
from ledger.core.refusal import Refusal
from ledger.game import commands, events, winners
from ledger.game.draws import draw
from ledger.game.events import Payment
from ledger.game.notation import Paid, PaidAsCalled
from ledger.game.starts import MOST_STICKS, checked_score
from ledger.game.state import State
from ledger.scoring.presets import as_played
from ledger.scoring.rules import Rules
from ledger.scoring.settings import MOST_AFTER_TIME
from ledger.scoring.values import LONGEST_VALUE, read_call

MOST_HONBA = 99
MOST_CHIPS = 99  # from one payer in one hand


def entry_of(command: commands.InGame, state: State) -> events.Entry:
    """Return the entry for a command that is made at the table `state`, and uses that table's names."""
    match command:
        case commands.Riichi():
            if not command.players:
                raise Refusal(_("A riichi needs a player."), field="players")
            return events.Riichi(command.players)
        case commands.End():
            return events.End()
        case commands.Time():
            more = hands_after_time(state.rules) if command.more_hands is None else command.more_hands
            return events.Time(bounded(more, _("the hands after the signal"), 0, MOST_AFTER_TIME))
        case commands.Count():
            if command.sticks is not None:
                bounded(command.sticks, _("the sticks"), 0, MOST_STICKS)
            return events.Count(_checked_scores(command.trays), command.sticks)
        case commands.Transfer():
            points = bounded(command.points, _("the points"), 100, step=100)
            return events.RefereeTransfer(Payment(command.payer, command.payee, points), words.reason(command.reason))
        case commands.Resume():
            return _resume(command, state)
    assert isinstance(command, commands.Outcome), command
    return outcome_of(command, state)


def hands_after_time(rules: Rules) -> int:
    """Return how many hands follow the one at the signal."""
    return as_played(rules).more_hands or 0


def outcome_of(command: commands.Outcome, state: State) -> events.Outcome:
    return replace(_outcome(command, state), riichi=command.riichi or (), from_scores=command.from_scores)


def _outcome(command: commands.Outcome, state: State) -> events.Outcome:
    match command:
        case commands.Ron():
            wins = tuple(_win(win, state) for win in command.wins)
            paid, tile, chips = _payments(command, state), bool(command.riichi_tile), _chips(command, len(wins))
            return events.Ron(wins, command.discarder, command.pao or "", tile, paid, chips=chips)
        case commands.Tsumo():
            paid, chips = _payments(command, state), _chips(command, winners=1)
            return events.Tsumo(_win(command.win, state), command.pao or "", paid, chips=chips)
        case commands.Draw():
            return events.Draw(
                command.tenpai, command.nagashi or (), command.dead or (), paid=_payments(command, state)
            )
        case commands.Abort():
            return events.Abort(command.kind)
        case commands.Chombo():
            return events.Chombo(command.player)
        case commands.Unexplained():
            changes, miscopied = (
                tuple((player, bounded(points, _("the points"))) for player, points in figures)
                for figures in (command.changes, command.miscopied)
            )
            honba = bounded(command.honba, _("the honba"), 0, MOST_HONBA)
            sticks = bounded(command.sticks, _("the sticks"), 0, MOST_STICKS)
            return events.Unexplained(changes, command.renchan, honba, sticks, miscopied)


def _checked_scores(figures: Figures) -> Figures:
    return tuple((player, checked_score(score)) for player, score in figures)


def _win(win: winners.Win, state: State) -> events.Win:
    value = words.note(win.value, LONGEST_VALUE, field="value")
    call = read_call(value)
    dealer = state.players[state.dealer] if call and call.each != call.dealer else ""
    return events.Win(win.player, value, dealer)


def _chips(command: commands.Ron | commands.Tsumo, winners: int) -> tuple[int, ...]:
    if not command.chips or not any(command.chips):
        return ()
    if len(command.chips) != winners:
        advice = _("Give one number for each winner, in their order.")
        raise Refusal(_("That does not say which winner gets how many chips."), advice, field="chips")
    return tuple(bounded(count, _("the chips"), 0, MOST_CHIPS) for count in command.chips)


def _payments(command: commands.Ron | commands.Tsumo | commands.Draw, state: State) -> tuple[Payment, ...]:
    payments = []
    for paid in command.paid or ():
        if isinstance(command, commands.Draw):
            payments += _at_a_draw(paid, command, state)
        elif isinstance(paid, Paid):
            payments.append(_payment(paid, command))
        else:
            payments += _shares(paid, command, state)
    for payment in payments:
        bounded(payment.points, _("what was paid"), 0, step=100)
    if len({(payment.payer, payment.payee) for payment in payments}) < len(payments):
        advice = _("Give what each payer handed over in all.")
        raise Refusal(_("The same payment is named twice."), advice, field="paid")
    return tuple(payments)


def _payment(paid: Paid, command: commands.Ron | commands.Tsumo) -> Payment:
    if isinstance(command, commands.Ron):
        payer, winners = paid.payer or command.discarder, [win.player for win in command.wins]
    else:
        payer, winners = paid.payer, [command.win.player]
    winner = paid.winner
    if not winner and len(winners) == 1:
        winner = winners[0]
    if not payer or winner not in winners:
        raise _refuse_unclear_payment()
    return Payment(payer, winner, paid.points)


def _at_a_draw(paid: Paid | PaidAsCalled, command: commands.Draw, state: State) -> list[Payment]:
    """Share out what one player paid, or each who had to, among those to whom it was due."""
    if isinstance(paid, Paid) and paid.payer and paid.winner:
        return [Payment(paid.payer, paid.winner, paid.points)]
    due = draw(replace(state, riichi=()), events.Draw(command.tenpai, command.nagashi or ()))
    payers = dict.fromkeys(state.name(transfer.payer) for transfer in due)
    if not isinstance(paid, Paid) or not due or (paid.payer and paid.payer not in payers):
        advice = _("Write PAYER:PAYEE=POINTS for what was not due.")
        raise Refusal(_("That does not say who paid what to whom."), advice, field="paid")
    payments = []
    for payer in [paid.payer] if paid.payer else payers:
        payees = [state.name(transfer.payee) for transfer in due if state.name(transfer.payer) == payer]
        shares = split(bounded(paid.points, _("what was paid"), 0, step=100), len(payees))
        payments += [Payment(payer, payee, share) for payee, share in zip(payees, shares, strict=True)]
    return payments


def _shares(paid: PaidAsCalled, command: commands.Ron | commands.Tsumo, state: State) -> list[Payment]:
    dealer = state.players[state.dealer]
    if isinstance(command, commands.Ron) or (command.win.player == dealer and paid.each != paid.dealer):
        raise _refuse_unclear_payment()
    payers = [player for player in state.players if player != command.win.player]
    return [Payment(payer, command.win.player, paid.dealer if payer == dealer else paid.each) for payer in payers]


def _refuse_unclear_payment() -> Refusal:
    advice = _("Give what each payer handed to each winner.")
    return Refusal(_("That does not say who paid what to which winner."), advice, field="paid")


def _resume(command: commands.Resume, state: State) -> events.Resume:
    deal, honba, sticks, seats = None, command.honba, command.sticks, state.rules.seats
    if position := command.position:
        deal = position.deal(seats)
        if honba is None:
            honba = position.honba
    if not (position or command.scores or command.dealer) and honba is None and sticks is None:
        raise Refusal(_("That changes nothing."), _("Give the round, the dealer, the honba, the sticks or the scores."))
    if honba is not None:
        bounded(honba, _("the honba"), 0, MOST_HONBA)
    if sticks is not None:
        bounded(sticks, _("the sticks"), 0, MOST_STICKS)
    return events.Resume(
        words.reason(command.reason), deal, command.dealer, honba, sticks, _checked_scores(command.scores)
    )
