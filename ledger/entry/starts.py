"""`New` and `Result` become the start of a game."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ledger import words
from ledger.commands import game as commands
from ledger.dates import past_day
from ledger.entry.context import Context
from ledger.entry.people import at_table
from ledger.figures import bounded, decimal
from ledger.game.events import Final, Start
from ledger.game.settlement import gap_of
from ledger.language import _
from ledger.players import Figures, Players
from ledger.refusal import Refusal, Retry
from ledger.rules import Rules
from ledger.rules.settings import changed

LONGEST_LABEL = 80
MOST_STICKS = 99
_MOST_POINTS = 10**12 - 1  # thousandths, as many as can be typed

Setup = commands.Start | commands.Revise


def start_of(command: commands.New | commands.Result, context: Context) -> Start:
    if isinstance(command, commands.Result):
        typed = tuple(player for player, _figure in command.figures)
    else:
        typed = command.players
    players = seated([context.roster.name(words.name(player)) for player in typed])
    start = Start(
        id=context.new_id() if command.id is None else checked_id(command.id),
        players=players,
        rules=rules_of(command, context, lambda: context.club_rules(len(players))),
        date=past_day(command.date or context.usual_date or context.today, context.today),
        label=label_of(command.label or ""),
        guests=guests_of(command.guests or (), players, context),
    )
    if isinstance(command, commands.Result):
        return replace(start, final=final_of(command, players, start.rules, context))
    return start


def seated(players: Sequence[str]) -> Players:
    if len(players) not in (3, 4):
        raise Refusal(_("A game has three or four players."), field="players")
    folded = [words.fold(player) for player in players]
    for player, same in zip(players, folded, strict=True):
        if folded.count(same) > 1:
            cause = _("{player} is in two seats.", player=player)
            raise Refusal(cause, _("Give each player a name of their own."), field="players")
    return tuple(players)


def checked_id(text: str) -> str:
    if not re.fullmatch(r"[0-9A-Za-z-]{8,64}", text):
        advice = _("An id is 8 to 64 letters, digits and hyphens.")
        raise Refusal(_("{text} is not an id.", text=words.quoted(text)), advice)
    return text


def rules_of(setup: Setup, context: Context, otherwise: Callable[[], Rules]) -> Rules:
    rules = otherwise() if setup.rules is None else context.find_rules(setup.rules)
    return changed(rules, setup.settings) if setup.settings else rules


def label_of(text: str) -> str:
    return words.note(text, LONGEST_LABEL, field="label")


def guests_of(typed: Players, players: Players, context: Context) -> Players:
    """In seat order."""
    guests = [at_table(guest, players, context.roster) for guest in typed]
    return tuple(player for player in players if player in guests)


def final_of(result: commands.Result, players: Players, rules: Rules, context: Context, kept: Figures = ()) -> Final:
    """The `kept` penalties stay, for the players to whom the command gives none."""
    final = _figures_of(result, players)
    penalties = dict(kept) | _penalties_of(result, players, context)
    return replace(
        final,
        penalties=tuple((player, penalties[player]) for player in players if penalties.get(player)),
        unbalanced=result.unbalanced and gap_of(final, rules) != 0,
    )


def _penalties_of(result: commands.Result, players: Players, context: Context) -> dict[str, int]:
    penalties: dict[str, int] = {}
    for typed, points in result.penalties:
        player = at_table(typed, players, context.roster)
        if player in penalties:
            cause = _("{player} has two penalties.", player=player)
            raise Refusal(cause, _("Give their sum."), field="penalties")
        if not 0 <= points <= _MOST_POINTS:
            cause = _("A penalty cannot be {points} points.", points=decimal(points, places=0))
            raise Refusal(cause, _("Give the points that come off."), field="penalties")
        penalties[player] = points
    return penalties


def _figures_of(result: commands.Result, players: Players) -> Final:
    figures = [figure for _player, figure in result.figures]
    if not result.points:
        scores = [checked_score(figure) for figure in figures]
        sticks = bounded(result.sticks, _("the sticks"), 0, MOST_STICKS)
        return Final(tuple(zip(players, scores, strict=True)), sticks)
    if result.sticks:
        raise Refusal(
            _("Settled points already count the sticks."),
            None,
            Retry(_("Without the sticks"), {"sticks": 0}),
            field="sticks",
        )
    points = [bounded(figure, _("the points"), -_MOST_POINTS, _MOST_POINTS) for figure in figures]
    return balanced(players, points, result.unbalanced)


def checked_score(score: int) -> int:
    return bounded(score, _("a score"), step=100)


def balanced(players: Players, points: list[int], unbalanced: bool) -> Final:
    """Settled points, which must add up to 0 unless they are said to be `unbalanced`."""
    if sum(points) and not unbalanced:
        raise Refusal(
            _("The points add up to {total}, not 0.", total=decimal(sum(points), "+")),
            _("Check them."),
            Retry(_("If a penalty or a lost stick explains it"), {"unbalanced": True}),
            field="figures",
        )
    return Final(tuple(zip(players, points, strict=True)), settled=True)
