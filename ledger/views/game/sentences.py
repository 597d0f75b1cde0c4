"""A game's events in a player's words, for readers who have no command line."""

import re
from collections.abc import Callable, Sequence

from ledger.core.command import Command
from ledger.core.figures import decimal
from ledger.core.language import Message, Wording, _, all_of, joined, pgettext, technical
from ledger.core.reasons import describe_reason
from ledger.core.refusal import Refusal
from ledger.game import commands, events
from ledger.game.as_commands import as_entered, outcome_command
from ledger.game.notation import Paid
from ledger.game.wording import after_the_signal, describe_substitution
from ledger.scoring.calls import describe_value
from ledger.scoring.forms import HanAndFu, Tiles, YakuList, parse_value
from ledger.scoring.phrases import FU, name_and_count
from ledger.scoring.yaku import OPENNESS, yaku_name
from ledger.views.game.payments import ABORTS, describe_draw

EventDescriber = Callable[[Sequence[events.Numbered], int], Wording]  # an event, given its history and its number


def in_words(history: Sequence[events.Numbered], number: int) -> Wording:
    try:
        command = as_entered(history, number)
    except (Refusal, LookupError, ValueError):  # after a merge, it may be about a hand that was gone by then
        return _("a correction")
    text = _describe(command)
    if isinstance(event := history[number - 1], events.Undo):
        undone = history[event.target - 1]
        if isinstance(undone, events.Undo):
            text = _("brought back: {entry}", entry=in_words(history, undone.target))
        else:
            text = _("taken back: {entry}", entry=in_words(history, event.target))
    if reason := getattr(command, "reason", "") or getattr(command, "note", ""):
        return _("{entry} ({reason})", entry=text, reason=describe_reason(reason))
    return text


def outcome_in_words(outcome: events.Outcome) -> Message:
    return _describe_outcome(outcome_command(outcome))


def _describe(command: Command) -> Message:
    if isinstance(command, commands.Outcome):
        return _describe_outcome(command)
    match command:
        case commands.New():
            return _("the start, with {players}", players=all_of(command.players))
        case commands.Result():
            figures = (
                f"{name} {decimal(figure, '+') if command.points else figure}" for name, figure in command.figures
            )
            return _("the result: {figures}", figures=all_of(figures))
        case commands.Riichi():
            return _("riichi by {players}", players=all_of(command.players))
        case commands.End():
            return _("play is stopped")
        case commands.Time():
            return _("time is called: {ending}", ending=after_the_signal(command.more_hands or 0))
        case commands.Substitute(from_hand=int(hand)):
            return describe_substitution(events.Substitution(command.player, command.substitute, hand))
        case commands.Count():
            trays = all_of(f"{name} {figure}" for name, figure in command.trays)
            if command.after is None:
                return _("the trays are counted: {trays}", trays=trays)
            return _("the trays as they were counted after hand {hand}: {trays}", hand=command.after, trays=trays)
        case commands.Transfer():
            payer, payee = command.payer or _("nobody"), command.payee or _("nobody")
            return _("{points} from {payer} to {payee}", points=command.points, payer=payer, payee=payee)
        case commands.Resume():
            return _("play resumes")
    return _describe_correction(command)


def _describe_correction(command: Command) -> Message:
    match command:
        case commands.Amend():
            corrected = _("hand {hand} is corrected to {entry}", hand=command.hand, entry=_describe(command.entry))
            repaid = [_describe(commands.Ruling(command.hand, repay=True))] if command.repay else []
            return joined("; ", [corrected, *repaid])
        case commands.AmendResult():
            return _("a correction of {entry}", entry=_describe(command.entry))
        case commands.Insert():
            return _("put in before hand {hand}: {entry}", hand=command.hand, entry=_describe(command.entry))
        case commands.VoidHand():
            return _("hand {hand} is voided", hand=command.hand)
        case commands.VoidGame():
            return _("the game is voided")
        case commands.Reseat():
            return _("the seats are {players}", players=all_of(seat.really or seat.player for seat in command.seats))
        case commands.Dispute():
            return _("hand {hand} is disputed", hand=command.hand)
        case commands.Ruling(repay=True):
            return _("the difference in hand {hand} is repaid", hand=command.hand)
        case commands.Ruling():
            return _("hand {hand} stands", hand=command.hand)
        case commands.SetCountAside():
            return _("the count is set aside")
        case commands.LetResultStand():
            return _("the result stands")
    return _("the game's details are changed")


def _describe_outcome(command: commands.Outcome) -> Message:
    parts = [_how_it_ended(command)]
    if command.riichi:
        parts.append(_("riichi by {players}", players=all_of(command.riichi)))
    if isinstance(command, commands.Ron | commands.Tsumo):
        if command.pao:
            parts.append(_("{player} liable", player=command.pao))
        if command.chips:
            parts.append(_("chips {chips}", chips=all_of(command.chips)))
    if paid := [str(payment.points) for payment in getattr(command, "paid", None) or () if isinstance(payment, Paid)]:
        parts.append(_("really paid: {points}", points=all_of(paid)))
    return joined("; ", parts)


def _value_in_words(value: str) -> Wording:
    """Put a value as it was given into words. The page draws any tiles beside them."""
    try:
        form = parse_value(value)
    except Refusal:
        return value
    match form:
        case HanAndFu(han, fu):
            return _("{han} han {fu} fu", han=han, fu=fu) if fu else _("{han} han", han=han)
        case Tiles():
            return technical(value, _("by its tiles"))
        case YakuList(words):
            return joined(", ", map(_claim_in_words, words))
    return describe_value(value)


def _claim_in_words(word: str) -> Wording:
    name, count = name_and_count(word)
    if name in OPENNESS:
        return pgettext("a hand", "open") if name == "open" else pgettext("a hand", "closed")
    if fu := re.fullmatch(FU, word):
        return _("{fu} fu", fu=fu[1])
    shown = yaku_name(name) if name else describe_value(word)
    return shown if count == 1 else _("{yaku} {count}", yaku=shown, count=count)


def _how_it_ended(command: commands.Outcome) -> Message:
    match command:
        case commands.Ron():
            winners = all_of(
                _("{winner} ({size})", winner=win.player, size=_value_in_words(win.value)) for win in command.wins
            )
            text = _("ron by {winners} from {discarder}", winners=winners, discarder=command.discarder)
            return _("{win}, on the riichi tile", win=text) if command.riichi_tile else text
        case commands.Tsumo():
            return _("tsumo by {winner}, {size}", winner=command.win.player, size=_value_in_words(command.win.value))
        case commands.Draw():
            return describe_draw(command.tenpai, command.nagashi or ())
        case commands.Abort(from_scores=True):
            return _("an abortive draw")
        case commands.Abort():
            return _("abortive draw, {kind}", kind=ABORTS[command.kind])
        case commands.Chombo():
            return _("chombo by {player}", player=command.player)
        case commands.Unexplained():
            return _("a row that no hand gives")
