"""What a player needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ledger.game.events import Draw
from ledger.game.needs import Need, Prospect, Way, draws, needs
from ledger.game.settlement import standing
from ledger.game.state import State
from ledger.views.blocks import Block, Table, Text, heading, item, quiet
from ledger.views.game import position
from ledger.words import listing, ordinal


def table_needs(game_number: int, state: State, seats: Sequence[int] = ()) -> Iterator[Block]:
    """For these seats, or for everyone from first place down."""
    yield Text(f"Game {game_number}: {position(state)}")
    for seat in seats or sorted(range(state.rules.seats), key=standing(state).__getitem__):
        yield from _player_needs(state, seat)
    yield quiet(
        "A win marked * ends the game. Points are as called. Honba, sticks and ties are allowed for; "
        "a riichi that is not yet entered is not."
    )


def _player_needs(state: State, seat: int) -> Iterator[Block]:
    name, found, drawn = state.name(seat), needs(state, seat), draws(state, seat)
    yield heading(f"{name} is {ordinal(standing(state)[seat])} with {state.scores[seat]}")
    if found:
        rows = [(ordinal(need.place) * (not need.discarder), *_cells(need)) for need in found]
        yield Table(("For", "By", "Points", "Such as"), "<<><", rows)
    for tenpai in (True, False):
        if prospects := [one for one in drawn if (name in _tenpai(one)) == tenpai]:
            yield Text(f"In a draw with {name} {'tenpai' if tenpai else 'noten'}:")
            yield from map(item, _draw_lines(name, prospects))


def needs_json(state: State, seat: int) -> dict[str, Any]:
    def placed(prospect: Prospect) -> dict[str, Any]:
        return {"reaches": prospect.place, "shared": prospect.shared, "ends": prospect.ends}

    def won(way: Way | None) -> dict[str, Any]:
        return {"call": way.call, "such_as": str(way.worth), **placed(way.prospect)} if way else {"call": None}

    wins = [{"place": need.place, "from": need.discarder or None, **won(need.cheapest)} for need in needs(state, seat)]
    drawn = [{"tenpai": _tenpai(prospect), **placed(prospect)} for prospect in draws(state, seat)]
    return {"player": state.name(seat), "place": standing(state)[seat], "wins": wins, "draws": drawn}


def _tenpai(prospect: Prospect) -> tuple[str, ...]:
    return prospect.outcome.tenpai if isinstance(prospect.outcome, Draw) else ()


def _cells(need: Need) -> tuple[str, ...]:
    how = f"ron from {need.discarder}" if need.discarder else "tsumo"
    if not need.cheapest:
        return how, "", "no hand is enough"
    ways = [need.cheapest, *([need.usual] if need.usual and need.usual != need.cheapest else [])]
    hands = (f"{way.worth}{', shared' * way.prospect.shared}{' *' * way.prospect.ends}" for way in ways)
    return how, "\nor ".join(way.call for way in ways), "\n".join(hands)


def _draw_lines(name: str, prospects: list[Prospect]) -> Iterator[str]:
    """The commonest result is given last, as what happens otherwise."""
    groups = defaultdict(list)
    for one in prospects:
        others = [player for player in _tenpai(one) if player != name]
        groups["shared " * one.shared + ordinal(one.place)].append(
            f"only {listing(others)}" if others else "no one else"
        )
    *special, usual = sorted(groups, key=lambda place: len(groups[place]))
    yield from (f"{place} with {' tenpai, or with '.join(groups[place])} tenpai" for place in special)
    ends = {one.ends for one in prospects}
    after = (
        "the game ends"
        if ends == {True}
        else "play goes on"
        if ends == {False}
        else "whether it ends depends on who is tenpai"
    )
    yield f"{usual} {'otherwise' if special else 'in any case'}; {after}"
