"""One win worked out on its own, from its value to what each player pays."""

from collections.abc import Iterator
from typing import Any

from ledger.core.language import Message, _
from ledger.game.state import ScoredWin, Step
from ledger.scoring.calls import describe_value
from ledger.scoring.payments import column_of
from ledger.scoring.presets import title
from ledger.scoring.reading import wind_name
from ledger.scoring.rules import Rules
from ledger.scoring.values import worths_called
from ledger.views.blocks import Block, Text, heading
from ledger.views.game.payments import itemised, transfers_json
from ledger.views.scoring.working import COLUMN_NAMES, score_json, working, worth_json


def worked_out(step: Step) -> Iterator[Block]:
    won, rules = step.wins[0], step.before.rules
    yield heading(_describe_situation(won, rules))
    yield from working(won.value, won.score, won.situation, rules)
    roles = {"winner": _("winner"), "discarder": _("discarder")}
    names = [roles.get(player) or wind_name(seat) for seat, player in enumerate(step.before.players)]
    yield itemised(step.before, step.transfers, names)
    call = won.score.price.call(won.situation.tsumo)
    yield Text(_("Called as {call}. The winner gains {total} in all.", call=describe_value(call), total=_total(step)))


def worked_out_json(step: Step) -> dict[str, Any]:
    won = step.wins[0]
    paying = worths_called(won.score.call, won.situation.seat == 0, step.before.rules) if won.score.call else []
    return score_json(won.score) | {
        "total": _total(step),
        "call": won.score.price.call(won.situation.tsumo),
        "transfers": transfers_json(step.before, step.transfers),
        "paid_by": [worth_json(worth) for worth in paying],
    }


def _describe_situation(won: ScoredWin, rules: Rules) -> Message:
    """Describe the win and the rules, with the winds only for yaku and tiles, where they matter."""
    situation = won.situation
    win = COLUMN_NAMES[column_of(situation.seat == 0, situation.tsumo)]
    if not won.score.reading:
        return _("{win}, rules: {rules}", win=win, rules=title(rules))
    seat, round_ = wind_name(situation.seat), wind_name(situation.round)
    return _("{win}, {seat} seat, {round} round, rules: {rules}", win=win, seat=seat, round=round_, rules=title(rules))


def _total(step: Step) -> int:
    return sum(transfer.points for transfer in step.transfers)
