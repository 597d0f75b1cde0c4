"""A game's scoreboard, its log and its result."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.entry.spelling import line, spell_entry
from ledger.figures import decimal, signed
from ledger.game.ending import last_deal
from ledger.game.events import Count, Outcome, Riichi, Seal, Summary, Voided
from ledger.game.replay import Game
from ledger.game.state import State, gains
from ledger.rules.presets import title
from ledger.scoring.reading import WINDS
from ledger.views.blocks import Block, Lines, Table, Text, heading, number, quiet
from ledger.views.payments import changes, happening, who_paid
from ledger.words import counted, listing, ordinal


def game_heading(game_number: int, game: Game) -> Text:
    label = f" ({game.start.label})" if game.start.label else ""
    return heading(f"Game {game_number}{label}, {game.start.date}, rules: {title(game.rules)}")


def position(state: State) -> str:
    """`S4 (all last), Dee deals, 1 honba, 2 sticks on the table`."""
    stage = (
        " (all last)"
        if state.deal == last_deal(state.rules)
        else " (extra wind)" * (state.deal > last_deal(state.rules))
    )
    sticks = counted(len(state.pot), "stick") if state.pot else "no sticks"
    return f"{state.round}{stage}, {state.name(state.dealer)} deals, {state.honba} honba, {sticks} on the table"


def scoreboard(game: Game, earlier: Sequence[int] = ()) -> Iterator[Block]:
    """Where the game stands, with each change since the `earlier` scores."""
    state = game.state
    if game.void:
        yield Text("The game is void, and counts nowhere.")
        return
    moved = [signed(now - then) if now != then else "" for now, then in zip(state.scores, earlier, strict=False)]
    if not game.result or any(moved):
        rows = [
            ("" if game.result else WINDS[state.wind(seat)], player, str(state.scores[seat]), *moved[seat : seat + 1])
            for seat, player in enumerate(game.players)
        ]
        riichi = [("riichi" * (seat in state.riichi),) for seat in range(len(rows))]
        headers = ("" if game.result else "Wind", "Player", "Score", *["Change"] * bool(moved), "")
        yield Table(
            headers, "<<>" + ">" * bool(moved) + "<", [row + mark for row, mark in zip(rows, riichi, strict=True)]
        )
    if game.result:
        yield from result(game)
    else:
        yield Text(f"{'Now' if state.riichi else 'Next'}: {position(state)}")


def score_strip(game_number: int, game: Game) -> Iterator[Block]:
    """The scoreboard in three lines, to keep in view."""
    state, seats = game.state, range(game.rules.seats)
    playing = not game.result and not game.void
    yield heading(f"Game {game_number}: {position(state) if playing else state_of(game.summary)}")
    names = [f"{WINDS[state.wind(seat)][0]} {state.name(seat)}" if playing else state.name(seat) for seat in seats]
    notes = (
        [f" ({decimal(points, '+')})" for points in game.result.points]
        if game.result
        else [" riichi" * (seat in state.riichi) for seat in seats]
    )
    scores = ["".join(map(str, game.scores[seat : seat + 1])) + notes[seat] for seat in seats]
    yield Table(names, "<" * len(names), [[score.ljust(14) for score in scores]])


def result(game: Game) -> Iterator[Block]:
    settled = game.result
    assert settled
    seats = sorted(range(game.rules.seats), key=settled.places.__getitem__)
    names = [f"{player} (guest)" if player in game.start.guests else player for player in game.players]
    yield Text("The game is over." if game.start.final else f"The game is over: {game.state.over}.")
    yield from who_paid(game.state, game.leftover)
    if not settled.scores:
        rows = [(ordinal(settled.places[seat]), names[seat], decimal(settled.points[seat], "+")) for seat in seats]
        yield Table(("Place", "Player", "Points"), "<<>", rows)
        return
    full = []
    for seat in seats:
        parts = (settled.uma[seat], settled.oka[seat], -settled.penalty[seat])
        figures = (settled.points[seat] - sum(parts), *parts, settled.points[seat])
        full.append(
            (ordinal(settled.places[seat]), names[seat], str(settled.scores[seat]), *(decimal(f, "+") for f in figures))
        )
    yield Table(
        ("Place", "Player", "Score", f"vs {game.rules.return_}", "Uma", "Oka", "Penalty", "Points"),
        "<<>>>>>>",
        full,
        stacked=True,
    )
    if game.rules.rounding != "none":
        yield quiet(f"Scores are rounded {game.rules.rounding} to 1000, and first place takes the remainder.")


def log(game: Game) -> Iterator[Block]:
    seats, rows = game.rules.seats, []
    hands = {hand.last.number: hand for hand in game.hands}
    for step in game.steps:
        if isinstance(step.entry, Riichi):
            continue
        hand = hands.get(step.number)
        text, moved = happening(step), changes(seats, hand.transfers if hand else step.transfers)
        if hand and hand.riichi:
            text += f"\nriichi: {listing(map(step.before.name, hand.riichi))}"
        cells = [f"{score}\n{change}".strip() for score, change in zip(step.after.scores, moved, strict=True)]
        if isinstance(step.entry, Count):
            cells = [f"({dict(step.entry.trays)[player]})" for player in game.players]
        elif not hand and not any(moved):
            cells = [""] * seats
        rows.append((str(hand.number) if hand else "", hand.dealt.position if hand else "", text, *cells))
    if rows:
        yield Table(("#", "Round", "What happened", *game.players), "><<" + ">" * seats, rows, stacked=True)
    yield from scoreboard(game)


def chart(game: Game) -> Lines:
    after = [hand.last.after.scores for hand in game.hands[:-1]]
    rows = [(game.rules.start,) * game.rules.seats, *after, game.scores]
    return Lines(
        {player: [row[seat] for row in rows] for seat, player in enumerate(game.players)}, "hand", game.rules.start
    )


def state_of(summary: Summary) -> str:
    return "finished" if isinstance(summary, Seal) else "void" if isinstance(summary, Voided) else "open"


def game_list(summaries: Iterable[tuple[int, Summary]]) -> Table:
    rows = []
    for game_number, summary in summaries:
        players = ", ".join(summary.players)
        if isinstance(summary, Seal):
            ranked = sorted(zip(summary.result.places, summary.players, summary.result.points, strict=True))
            players = ", ".join(f"{player} {decimal(points, '+')}" for _, player, points in ranked)
        rows.append((str(game_number), summary.date, state_of(summary), summary.label, players))
    return Table(("Game", "Date", "State", "Label" * any(row[3] for row in rows), "Players"), "><<<<", rows)


def summary_json(game_number: int, summary: Summary) -> dict[str, Any]:
    settled = summary.result if isinstance(summary, Seal) else None
    return {
        "game": game_number,
        "label": summary.label or None,
        "date": summary.date,
        "players": summary.players,
        "guests": summary.guests,
        "state": state_of(summary),
        "finished": bool(settled),
        "places": settled.places if settled else None,
        "points": [number(points) for points in settled.points] if settled else None,
    }


def game_json(game_number: int, game: Game) -> dict[str, Any]:
    hands = [
        {
            **_position_json(hand.dealt),
            "scores": hand.last.after.scores,
            "changes": gains(game.rules.seats, hand.transfers),
            "riichi": [game.players[seat] for seat in hand.riichi],
            "entry": outcome_line(hand.outcome),
        }
        for hand in game.hands
    ]
    parts = ("uma", "oka", "penalty")
    return {
        **summary_json(game_number, game.summary),
        "rules": game.rules.name,
        "hands": hands,
        "next": None if game.result or game.void else _position_json(game.state),
        "riichi": [game.players[seat] for seat in game.state.riichi],
        "scores": game.scores or None,
        **{part: [*map(number, getattr(game.result, part, ()))] or None for part in parts},
    }


def outcome_line(outcome: Outcome) -> str:
    """Without its riichi, which a hand lists apart."""
    return line(spell_entry(replace(outcome, riichi=()), 0))


def _position_json(state: State) -> dict[str, Any]:
    return {"round": state.round, "honba": state.honba, "sticks": len(state.pot), "dealer": state.name(state.dealer)}
