"""A referee's dispute or ruling becomes its event."""

from ledger.audit.findings import disputes, open_gap, owed
from ledger.core import words
from ledger.core.command import ShowGame
from ledger.core.language import _
from ledger.core.refusal import Fix, Refusal, Retry
from ledger.game import commands
from ledger.game.counts import open_count
from ledger.game.effective import effective
from ledger.game.events import Dispute, Ruling
from ledger.game.replay import Game


def dispute(command: commands.Dispute, game: Game) -> Dispute:
    return Dispute(game.hand(command.hand).last.number, words.reason(command.note, field="note"))


def count_set_aside(command: commands.SetCountAside, game: Game) -> Ruling:
    count = open_count(game)
    if not count:
        cause = _("Only a count that does not agree can be set aside.")
        raise Refusal(cause, None, Fix(_("See what is open"), ShowGame("audit")))
    return Ruling(count.number, words.reason(command.reason))


def result_left_standing(command: commands.LetResultStand, game: Game) -> Ruling:
    if game.result_stands:
        raise Refusal(
            _("These scores were already ruled to stand."), None, Fix(_("See the history"), ShowGame("history"))
        )
    if not open_gap(game):
        cause = _("Only final scores that do not add up can be ruled to stand.")
        raise Refusal(cause, None, Fix(_("See what is open"), ShowGame("audit")))
    return Ruling(effective(game.history).scores_from, words.reason(command.reason))


def ruling(command: commands.Ruling, game: Game) -> Ruling:
    hand = game.hand(command.hand)
    debts = owed(game, hand)
    if not debts and not disputes(game, hand):
        raise Refusal(
            _("Nothing is open on hand {hand}.", hand=hand.number),
            None,
            Fix(_("See what is open"), ShowGame("audit")),
            Fix(_("Raise a dispute"), commands.Dispute(hand.number)),
        )
    if command.verdict == "repay" and not debts:
        raise Refusal(
            _("Nothing is owed on hand {hand}.", hand=hand.number),
            _("To move points, first amend the hand or make a transfer."),
            Retry(_("Close the dispute"), {"verdict": None}),
        )
    if debts and not command.verdict:
        raise Refusal(
            _("Hand {hand} was not paid as it was due.", hand=hand.number),
            None,
            Retry(_("Let it stand"), {"verdict": "stands"}),
            Retry(_("Have it repaid"), {"verdict": "repay"}),
            field="verdict",
        )
    return Ruling(hand.last.number, words.reason(command.reason), debts, repay=command.verdict == "repay")
