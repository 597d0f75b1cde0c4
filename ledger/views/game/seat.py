"""A player's score in a game, explained by its hands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ledger.core.figures import signed
from ledger.core.language import Message, Wording, _, joined
from ledger.game.replay import Game, Hand
from ledger.game.state import Reason, Transfer
from ledger.game.substitutes import as_played
from ledger.views.blocks import Block, Table, Text, number
from ledger.views.game.overview import game_heading, result
from ledger.views.game.payments import REASONS, describe_step


class _Change(Struct, frozen=True):
    """One move of a player's score. The fields are the keys in JSON."""

    hand: int | None
    round: Wording
    why: Message
    change: int
    score: int


def player_in_game(game_number: int, game: Game, seat: int) -> Iterator[Block]:
    yield game_heading(game_number, game)
    if not game.start.final:
        opening = _("{player} starts with", player=game.players[seat])
        rows: list[tuple[Wording, ...]] = [("", "", opening, "", str(game.rules.start))]
        for move in _changes(game, seat):
            rows.append((str(move.hand or ""), move.round, move.why, signed(move.change), str(move.score)))
        yield Table(("#", _("Round"), _("Why"), _("Change"), _("Score")), "><<>>", rows)
    if game.result:
        yield from result(game)
    else:
        yield Text(_("The game is still open."))


def player_in_game_json(game_number: int, game: Game, seat: int) -> dict[str, Any]:
    return {
        "game": game_number,
        "player": game.players[seat],
        "hands": [asdict(change) for change in _changes(game, seat)],
        "points": number(game.result.points[seat]) if game.result else None,
    }


def _changes(game: Game, seat: int) -> Iterator[_Change]:
    if game.start.final:
        return
    score = game.rules.start
    for hand, what, transfers in _payments(game):
        gains = _gains_by_reason(transfers, seat)
        if not gains:
            continue
        change = gains.total()
        score += change
        parts = [_("{reason} {points}", reason=REASONS[reason], points=signed(gain)) for reason, gain in gains.items()]
        why = joined("\n", [what, joined(", ", parts)])
        if hand:
            yield _Change(hand.number, hand.dealt.position_label, why, change, score)
        else:
            yield _Change(None, "", why, change, score)


def _payments(game: Game) -> Iterator[tuple[Hand | None, Wording, Sequence[Transfer]]]:
    """Yield what happened and what it moved: in each hand, in each entry between hands, and in the leftover sticks."""
    game = as_played(game)
    hands = {step.number: hand for hand in game.hands for step in hand.steps}
    for step in game.steps:
        hand = hands.get(step.number)
        if not hand:
            yield None, describe_step(step), step.transfers
        elif step is hand.last:
            yield hand, describe_step(step), hand.transfers
    yield None, _("the end"), game.leftover


def _gains_by_reason(transfers: Sequence[Transfer], seat: int) -> Counter[Reason]:
    gains: Counter[Reason] = Counter()
    for transfer in transfers:
        if transfer.payee == seat:
            gains[transfer.reason] += transfer.points
        elif transfer.payer == seat:
            gains[transfer.reason] -= transfer.points
    return gains
