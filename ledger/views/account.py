"""A player's total explained by their games, and a game by its hands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ledger.club.events import Adjustment
from ledger.club.roster import Roster
from ledger.club.standings import Sealed
from ledger.figures import decimal, signed
from ledger.game.replay import Game, Hand
from ledger.game.state import Transfer
from ledger.views.blocks import Block, Table, Text, heading, number, quiet
from ledger.views.club import games_of
from ledger.views.game import game_heading, result
from ledger.views.payments import REASONS, happening
from ledger.words import ordinal


def player_in_game(game_number: int, game: Game, seat: int) -> Iterator[Block]:
    yield game_heading(game_number, game)
    rows = [
        (str(h or ""), where, why, signed(change), str(score)) for h, where, why, change, score in _account(game, seat)
    ]
    if not game.start.final:
        opening = ("", "", f"{game.players[seat]} starts with", "", str(game.rules.start))
        yield Table(("#", "Round", "Why", "Change", "Score"), "><<>>", [opening, *rows])
    yield from result(game) if game.result else [Text("The game is still open.")]
    if game.hands:
        yield quiet(f"For one hand's arithmetic: tenbou explain HAND --game {game_number}")


def player_in_game_json(game_number: int, game: Game, seat: int) -> dict[str, Any]:
    keys = ("hand", "round", "why", "change", "score")
    return {
        "game": game_number,
        "player": game.players[seat],
        "hands": [dict(zip(keys, row, strict=True)) for row in _account(game, seat)],
        "points": number(game.result.points[seat]) if game.result else None,
    }


def player_lines(
    player: str, seals: Sequence[Sealed], adjustments: Sequence[Adjustment], roster: Roster
) -> list[dict[str, Any]]:
    """Each game, penalty and bonus that makes up a member's total, in thousandths and in the order of their dates."""
    lines: list[dict[str, Any]] = []
    for game_number, seal in seals:
        if player in (names := [roster.name(name) for name in seal.players]):
            seat, settled = names.index(player), seal.result
            score = f" with {settled.scores[seat]}" if settled.scores else ""
            why = ordinal(settled.places[seat]) + score + (f" ({seal.label})" if seal.label else "")
            lines.append(
                {
                    "game": game_number,
                    "date": seal.date,
                    "seats": len(names),
                    "why": why,
                    "points": settled.points[seat],
                }
            )
    for one in adjustments:
        if roster.name(one.player) == player:
            why = f"{'penalty' if one.points < 0 else 'bonus'}: {one.reason}"
            lines.append({"game": None, "date": one.date, "seats": one.seats, "why": why, "points": one.points})
    return sorted(lines, key=lambda line: line["date"])


def player(name: str, lines: list[dict[str, Any]]) -> Iterator[Block]:
    for seats in (4, 3):
        rows, total = [], 0
        for line in (line for line in lines if line["seats"] == seats):
            total += line["points"]
            rows.append(
                (
                    str(line["game"] or ""),
                    line["date"],
                    line["why"],
                    decimal(line["points"], "+"),
                    decimal(total, "+"),
                )
            )
        if rows:
            games = games_of(seats, sum(bool(row[0]) for row in rows))
            yield heading(f"{name}: {decimal(total, '+')} from {games}")
            yield Table(("Game", "Date", "Result", "Points", "Total"), "><<>>", rows)
    if not lines:
        yield Text(f"{name} has finished no game here.")
    yield quiet("For one game, hand by hand: tenbou explain PLAYER --game N")


def _account(game: Game, seat: int) -> Iterator[tuple[int | None, str, str, int, int]]:
    """Each entry that moved a player's score, with the hand it was in, and last the leftover sticks."""
    hands = {step.number: played for played in game.hands for step in played.steps}
    groups: list[tuple[Hand | None, str, list[Transfer]]] = []
    for step in game.steps:
        played = hands.get(step.number)
        if not played or step is played.last:
            groups.append((played, happening(step), played.transfers if played else step.transfers))
    score = game.rules.start
    for played, what, transfers in [] if game.start.final else [*groups, (None, "the end", game.leftover)]:
        parts: Counter[str] = Counter()
        for transfer in transfers:
            if seat in (transfer.payer, transfer.payee):
                parts[REASONS.get(transfer.reason, transfer.reason)] += transfer.points * (
                    1 if transfer.payee == seat else -1
                )
        if parts:
            score += parts.total()
            why = f"{what}\n{', '.join(f'{reason} {signed(points)}' for reason, points in parts.items())}"
            yield played.number if played else None, played.dealt.position if played else "", why, parts.total(), score
