"""`new` and `result` become the start of a game."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from ledger import words
from ledger.dates import read_date
from ledger.entry.entries import MOST_STICKS, pairs, players_in
from ledger.entry.grammar import Order
from ledger.event import Day
from ledger.figures import decimal, thousandths, whole
from ledger.game.events import Final, Start
from ledger.players import Players
from ledger.refusal import Refusal
from ledger.rules import Rules
from ledger.rules.settings import changed

LONGEST_LABEL = 80


class Context(Struct, frozen=True):
    """What an entry needs from outside its game."""

    today: Day
    club_rules: Callable[[int], Rules]  # by the number of seats
    find_rules: Callable[[str], Rules]  # by preset or file
    member: Callable[[str], str]  # the name that the club knows a player by
    new_id: Callable[[], str]


def start_of(order: Order, context: Context) -> Start:
    typed = [player for player, _ in pairs(order.args)] if order.verb == "result" else order.args
    players = seated([context.member(words.name(player)) for player in typed])
    return Start(
        checked_id(order.one("id")) if "id" in order.options else context.new_id(),
        players,
        rules_of(order, context, lambda: context.club_rules(len(players))),
        read_date(order.one("date")) if "date" in order.options else context.today,
        label_of(order),
        guests_of(order, players, context),
        final_of(order, players) if order.verb == "result" else None,
    )


def seated(players: Sequence[str]) -> Players:
    folded = [words.fold(player) for player in players]
    for player, same in zip(players, folded, strict=True):
        if folded.count(same) > 1:
            raise Refusal(f"{player} is in two seats.", "Give each player a name of their own.")
    return tuple(players)


def checked_id(text: str) -> str:
    if not re.fullmatch(r"[0-9A-Za-z-]{8,64}", text):
        raise Refusal(f"{words.quoted(text)} is not an id.", "An id is 8 to 64 letters, digits and hyphens.")
    return text


def rules_of(order: Order, context: Context, otherwise: Callable[[], Rules]) -> Rules:
    rules = context.find_rules(order.one("rules")) if "rules" in order.options else otherwise()
    return changed(rules, order.options["set"]) if "set" in order.options else rules


def label_of(order: Order) -> str:
    return words.note(order.one("label"), LONGEST_LABEL)


def guests_of(order: Order, players: Players, context: Context) -> Players:
    guests = players_in(order.options.get("guest", ()), players, lambda typed: at_table(typed, players, context))
    return tuple(player for player in players if player in guests)


def at_table(typed: str, players: Players, context: Context) -> str:
    """A player by their name at this table, or failing that by any name that the club knows them by."""
    try:
        return words.player(typed, players)
    except Refusal:
        member = words.fold(context.member(typed))
        for player in players:
            if words.fold(context.member(player)) == member:
                return player
        raise


def final_of(order: Order, players: Players) -> Final:
    typed = [figure for _, figure in pairs(order.args)]
    if "points" not in order.options:
        if any("." in figure for figure in typed):
            raise Refusal("Those look like settled points, not scores.", "Add --points to keep them as given.")
        scores = (whole(figure, "a score", step=100) for figure in typed)
        sticks = whole(order.one("sticks") or "0", "the sticks", 0, MOST_STICKS)
        return Final(tuple(zip(players, scores, strict=True)), sticks)
    if "sticks" in order.options:
        raise Refusal("Settled points already count the sticks.", "Leave out --sticks.")
    return balanced(players, [thousandths(figure, "the points") for figure in typed], "unbalanced" in order.options)


def balanced(players: Players, points: list[int], unbalanced: bool) -> Final:
    """Settled points, which must add up to 0 unless they are said to be `unbalanced`."""
    if sum(points) and not unbalanced:
        raise Refusal(
            f"The points add up to {decimal(sum(points), '+')}, not 0.",
            "Check them. If a penalty or a lost stick explains it, add --unbalanced.",
        )
    return Final(tuple(zip(players, points, strict=True)), settled=True)
