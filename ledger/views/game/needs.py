"""What a player needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ledger.core.language import Message, Wording, _, all_of, joined, ordinal, pgettext
from ledger.game.events import Draw
from ledger.game.needs import Need, Prospect, Way, draws, needs
from ledger.game.settlement import standing
from ledger.game.state import State
from ledger.scoring.calls import describe_value
from ledger.views.blocks import Block, Table, Text, heading, item, quiet
from ledger.views.game.overview import position


def table_needs(game_number: int, state: State, seats: Sequence[int] = ()) -> Iterator[Block]:
    """For these seats, or for everyone from first place down."""
    yield Text(_("Game {game}: {position}", game=game_number, position=position(state)))
    for seat in seats or sorted(range(state.rules.seats), key=standing(state).__getitem__):
        yield from _player_needs(state, seat)
    yield quiet(
        _(
            "A win marked * ends the game. Points are as called. Honba, sticks and ties are allowed for; "
            "a riichi that is not yet entered is not."
        )
    )


def _player_needs(state: State, seat: int) -> Iterator[Block]:
    name, place = state.name(seat), ordinal(standing(state)[seat])
    yield heading(_("{player} is {place} with {score}", player=name, place=place, score=state.scores[seat]))
    if found := needs(state, seat):
        yield Table(
            (
                pgettext("a place", "For"),
                pgettext("a way of winning", "By"),
                pgettext("on the table", "Points"),
                _("Such as"),
            ),
            "<<><",
            [_row(need) for need in found],
        )
    drawn = draws(state, seat)
    if tenpai := [one for one in drawn if name in _tenpai(one)]:
        yield Text(_("In a draw with {player} tenpai:", player=name))
        yield from map(item, _draw_lines(name, tenpai))
    if noten := [one for one in drawn if name not in _tenpai(one)]:
        yield Text(_("In a draw with {player} noten:", player=name))
        yield from map(item, _draw_lines(name, noten))


def needs_json(state: State, seat: int) -> dict[str, Any]:
    def placed(prospect: Prospect) -> dict[str, Any]:
        return {"reaches": prospect.place, "shared": prospect.shared, "ends": prospect.ends}

    def won(way: Way | None) -> dict[str, Any]:
        if not way:
            return {"call": None}
        return {"call": way.call, "such_as": way.worth.name, **placed(way.prospect)}

    wins = [{"place": need.place, "from": need.discarder or None, **won(need.cheapest)} for need in needs(state, seat)]
    drawn = [{"tenpai": _tenpai(prospect), **placed(prospect)} for prospect in draws(state, seat)]
    return {"player": state.name(seat), "place": standing(state)[seat], "wins": wins, "draws": drawn}


def _tenpai(prospect: Prospect) -> tuple[str, ...]:
    return prospect.outcome.tenpai if isinstance(prospect.outcome, Draw) else ()


def _row(need: Need) -> tuple[Wording, ...]:
    """The tsumo comes first for each place, and only its row names the place."""
    place: Wording
    if need.discarder:
        place, how = "", _("ron from {player}", player=need.discarder)
    else:
        place, how = ordinal(need.place), _("tsumo")
    if not need.cheapest:
        return place, how, "", _("no hand is enough")
    calls: list[Wording] = [describe_value(need.cheapest.call)]
    hands = [_such_as(need.cheapest)]
    if need.usual and need.usual != need.cheapest:
        calls.append(_("or {call}", call=describe_value(need.usual.call)))
        hands.append(_such_as(need.usual))
    return place, how, joined("\n", calls), joined("\n", hands)


def _such_as(way: Way) -> Message:
    text = way.worth.name
    if way.prospect.shared:
        text = _("{hand}, shared", hand=text)
    if way.prospect.ends:
        text = joined(" ", [text, "*"])
    return text


def _draw_lines(name: str, prospects: list[Prospect]) -> Iterator[Message]:
    """The commonest result is given last, as what happens otherwise."""
    cases = defaultdict(list)
    for prospect in prospects:
        cases[_place(prospect)].append(_case(name, prospect))
    *special, usual = sorted(cases, key=lambda place: len(cases[place]))
    for place in special:
        when, *others = cases[place]
        for other in others:
            when = _("{one}, or {other}", one=when, other=other)
        yield _("{place} {when}", place=place, when=when)
    if special:
        yield _("{place} otherwise; {then}", place=usual, then=_after_draw(prospects))
    else:
        yield _("{place} in any case; {then}", place=usual, then=_after_draw(prospects))


def _place(prospect: Prospect) -> Message:
    if prospect.shared:
        return _("shared {place}", place=ordinal(prospect.place))
    return ordinal(prospect.place)


def _case(name: str, prospect: Prospect) -> Message:
    if others := [player for player in _tenpai(prospect) if player != name]:
        return _("with only {players} tenpai", players=all_of(others))
    return _("with no one else tenpai")


def _after_draw(prospects: list[Prospect]) -> Message:
    if all(prospect.ends for prospect in prospects):
        return _("the game ends")
    if any(prospect.ends for prospect in prospects):
        return _("whether it ends depends on who is tenpai")
    return _("play goes on")
