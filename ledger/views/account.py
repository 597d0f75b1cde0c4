"""A player's total explained by their games, and a game by its hands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ledger.club.events import Adjustment
from ledger.club.roster import Roster
from ledger.club.standings import Sealed
from ledger.figures import decimal, signed
from ledger.game.events import Seal
from ledger.game.replay import Game, Hand
from ledger.game.state import Reason, Transfer
from ledger.language import Message, Wording, _, joined, ordinal
from ledger.views.blocks import Block, Table, Text, number
from ledger.views.club import total_heading
from ledger.views.game import game_heading, result
from ledger.views.payments import REASONS, happening

# The hints name commands, so they are in no view: the shell adds them.
GAME_HINT = _("For one game, hand by hand: tenbou explain PLAYER --game N")


def hand_hint(game_number: int) -> Message:
    return _("For one hand's arithmetic: tenbou explain HAND --game {game}", game=game_number)


class _Change(Struct, frozen=True):
    """One move of a player's score. The fields are the keys in JSON."""

    hand: int | None
    round: str
    why: Message
    change: int
    score: int


def player_in_game(game_number: int, game: Game, seat: int) -> Iterator[Block]:
    yield game_heading(game_number, game)
    if not game.start.final:
        opening = _("{player} starts with", player=game.players[seat])
        rows: list[tuple[Wording, ...]] = [("", "", opening, "", str(game.rules.start))]
        for one in _changes(game, seat):
            rows.append((str(one.hand or ""), one.round, one.why, signed(one.change), str(one.score)))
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


def player_lines(
    player: str, seals: Sequence[Sealed], adjustments: Sequence[Adjustment], roster: Roster
) -> list[dict[str, Any]]:
    """Each game, penalty and bonus that makes up a member's total, in thousandths and in the order of their dates."""
    lines: list[dict[str, Any]] = []
    for game_number, seal in seals:
        names = [roster.name(name) for name in seal.players]
        if player in names:
            seat = names.index(player)
            why, points = _placing(seal, seat), seal.result.points[seat]
            lines.append({"game": game_number, "date": seal.date, "seats": len(names), "why": why, "points": points})
    for one in adjustments:
        if roster.name(one.player) == player:
            why = _adjusted(one)
            lines.append({"game": None, "date": one.date, "seats": one.seats, "why": why, "points": one.points})
    return sorted(lines, key=lambda line: line["date"])


def player(name: str, lines: list[dict[str, Any]]) -> Iterator[Block]:
    for seats in (4, 3):
        own = [line for line in lines if line["seats"] == seats]
        if own:
            yield from _totals(name, seats, own)
    if not lines:
        yield Text(_("{player} has finished no game here.", player=name))


def _totals(name: str, seats: int, lines: list[dict[str, Any]]) -> Iterator[Block]:
    rows, total, games = [], 0, 0
    for line in lines:
        total += line["points"]
        if line["game"]:
            games += 1
        points = decimal(line["points"], "+")
        rows.append((str(line["game"] or ""), line["date"], line["why"], points, decimal(total, "+")))
    yield total_heading(name, total, seats, games)
    yield Table((_("Game"), _("Date"), _("Result"), _("Points"), _("Total")), "><<>>", rows)


def _placing(seal: Seal, seat: int) -> Message:
    placing = ordinal(seal.result.places[seat])
    if seal.result.scores:
        placing = _("{place} with {score}", place=placing, score=seal.result.scores[seat])
    if seal.label:
        return _("{placing} ({label})", placing=placing, label=seal.label)
    return placing


def _adjusted(adjustment: Adjustment) -> Message:
    if adjustment.points < 0:
        return _("penalty: {reason}", reason=adjustment.reason)
    return _("bonus: {reason}", reason=adjustment.reason)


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
        parts = [_gain(reason, points) for reason, points in gains.items()]
        why = joined("\n", [what, joined(", ", parts)])
        if hand:
            yield _Change(hand.number, hand.dealt.position, why, change, score)
        else:
            yield _Change(None, "", why, change, score)


def _payments(game: Game) -> Iterator[tuple[Hand | None, Wording, Sequence[Transfer]]]:
    """What happened and what it moved: in each hand, in each entry between hands, and last the leftover sticks."""
    hands = {step.number: hand for hand in game.hands for step in hand.steps}
    for step in game.steps:
        hand = hands.get(step.number)
        if not hand:
            yield None, happening(step), step.transfers
        elif step is hand.last:
            yield hand, happening(step), hand.transfers
    yield None, _("the end"), game.leftover


def _gains_by_reason(transfers: Sequence[Transfer], seat: int) -> Counter[Reason]:
    gains: Counter[Reason] = Counter()
    for transfer in transfers:
        if transfer.payee == seat:
            gains[transfer.reason] += transfer.points
        elif transfer.payer == seat:
            gains[transfer.reason] -= transfer.points
    return gains


def _gain(reason: Reason, points: int) -> Message:
    return _("{reason} {points}", reason=REASONS.get(reason, reason), points=signed(points))
