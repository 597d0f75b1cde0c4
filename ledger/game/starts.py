"""Turn a `New` or a `Result` command into the start of a game."""

import re
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from ledger.core import words
from ledger.core.dates import past_day
from ledger.core.figures import MOST_THOUSANDTHS, bounded, decimal
from ledger.core.language import _, all_of, pgettext
from ledger.core.people import at_table, with_players
from ledger.core.players import Players
from ledger.core.refusal import Refusal, Retry
from ledger.game import commands
from ledger.game.commands import Setup
from ledger.game.context import Context, Table
from ledger.game.effective import revised
from ledger.game.events import MOST_ROUNDS, MOST_TABLES, Final, Fixture, Revise, Start, Substitution
from ledger.game.replay import Game
from ledger.game.settlement import gap_of
from ledger.game.stakes import stakes_of
from ledger.scoring.rules import Rules
from ledger.scoring.settings import with_settings

LONGEST_LABEL = 80
MOST_STICKS = 99


def start_of(command: commands.New | commands.Result, context: Context) -> Start:
    typed, fixture, table = _seat_names(command, context), explicit_fixture(command, context), None
    if command.tournament and not fixture:
        table, players = context.organiser.find_table(command, typed)
        fixture = table.fixture
    else:
        players = checked_players([context.roster.name(words.name(player)) for player in typed])
    if not fixture:
        check_needs_a_tournament(command)
    if command.tournament is None and not command.friendly and not context.reading_a_file:
        context.organiser.check_not_a_table(command, players)
    start = Start(
        id=context.new_id() if command.id is None else checked_id(command.id),
        players=players,
        rules=rules_of(command, context, lambda: _usual_rules(fixture, len(players), context)),
        date=past_day(command.date or context.usual_date or context.today, context.today),
        label=label_of(command.label or ""),
        guests=guests_of(command.guests or (), players, context),
        friendly=bool(command.friendly),
        fixture=fixture,
    )
    for player, substitute in command.substitutes:
        seat = at_table(player, players, context.roster)
        if seat in start.substitutes.values():
            raise Refusal(_("{player} is named twice.", player=seat), _("Name each player once."), field="substitutes")
        start = replace(start, substitutions=(*start.substitutions, substitution(seat, substitute, 1, start, context)))
    if isinstance(command, commands.Result):
        checked_players(typed)  # a table's number names its players, but not their figures
        start = replace(start, final=final_of(command, players, start.rules, context, substitutes=start.substitutes))
    if stakes := stakes_of(command, start, context.roster):
        start = revised(start, Revise("", **stakes))
    return _in_seating_order(start, table) if table and start.final else start


def substitution(player: str, typed: str, from_hand: int, start: Start, context: Context) -> Substitution:
    """Return the substitution of the `typed` name for a player, who may name themselves to take the seat back."""
    known = {context.roster.person(name): name for name in (*start.players, *start.substitutes)}
    name = known.get(context.roster.person(words.name(typed))) or context.roster.name(words.name(typed))
    if name != player and (name in start.players or start.substitutes.get(name, player) != player):
        cause = _("{player} has another seat in this game.", player=name)
        raise Refusal(cause, _("A substitute is someone else."), field="substitute")
    if name != player and start.fixture and not context.reading_a_file:
        context.organiser.check_not_seated(name, start.fixture)
    return Substitution(player, name, from_hand)


def _seat_names(command: commands.New | commands.Result, context: Context) -> list[str]:
    """Return the typed names, with a substitute's replaced by that of the seat's own player."""
    typed = command.players if isinstance(command, commands.New) else [player for player, _figure in command.figures]
    stood_in_for = {context.roster.person(substitute): player for player, substitute in command.substitutes}
    return [stood_in_for.get(context.roster.person(name), name) for name in typed]


def _usual_rules(fixture: Fixture | None, seats: int, context: Context) -> Rules:
    return (context.organiser.rules(fixture) if fixture else None) or context.club_rules(seats)


def _in_seating_order(start: Start, table: Table) -> Start:
    """Put a table's scores in the seating's order, or refuse if a tie makes the order that was given matter."""
    assert start.final
    figures = dict(start.final.figures)
    final = replace(start.final, figures=tuple((player, figures[player]) for player in table.players))
    reordered = replace(start, players=table.players, final=final)
    if _places(start) != _places(reordered):
        order = all_of(table.players)
        raise Refusal(
            _("The earlier seat wins a tie, and the seating has another order: {players}.", players=order),
            _("Give the scores in that order. If the players sat otherwise, swap their seats first."),
            Retry(_("In the seating's order"), {"figures": final.figures}),
            field="figures",
        )
    return reordered


def _places(start: Start) -> dict[str, int]:
    result = Game(start, [], {}).result
    assert result
    return dict(zip(start.players, result.places, strict=True))


def checked_players(players: Sequence[str]) -> Players:
    if len(players) not in (3, 4):
        raise Refusal(_("A game has three or four players."), field="players")
    folded = [words.fold(player) for player in players]
    for player, key in zip(players, folded, strict=True):
        if folded.count(key) > 1:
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
    return with_settings(rules, setup.settings) if setup.settings else rules


def label_of(text: str) -> str:
    return words.note(text, LONGEST_LABEL, field="label")


def guests_of(typed: Players, players: Players, context: Context) -> Players:
    """Return the guests, in seat order."""
    guests = [at_table(guest, players, context.roster) for guest in typed]
    return tuple(player for player in players if player in guests)


def final_of(
    result: commands.Result,
    players: Players,
    rules: Rules,
    context: Context,
    kept: Final | None = None,
    substitutes: Mapping[str, str] | None = None,
) -> Final:
    """Return a result's figures. The penalties and chombos of the `kept` result stay, where the command gives none."""
    final = _figures_of(result, players)
    result = with_players(replace(result, figures=(), guests=None), players, context.roster, substitutes, offer=False)
    penalties = dict(kept.penalties if kept else ()) | _penalties_of(result)
    chombos = kept.chombos if kept and result.chombos is None else result.chombos or ()
    if result.chombos:
        final = _before_chombos(final, chombos, rules)
    return replace(
        final,
        penalties=tuple((player, penalties[player]) for player in players if penalties.get(player)),
        unbalanced=result.unbalanced and gap_of(final, rules) != 0,
        chombos=chombos,
    )


def _before_chombos(final: Final, chombos: Players, rules: Rules) -> Final:
    """Put back on the scores any chombos that the total shows to have been taken off already."""
    bounded(len(chombos), _("the number of chombos"), 0, MOST_STICKS)
    if rules.chombo == "mangan":
        cause = _("Under these rules a chombo is paid at the table, so the scores have it already.")
        raise Refusal(cause, None, Retry(_("Without the chombo"), {"chombos": None}), field="chombos")
    if rules.chombo != "score" or gap_of(final, rules) != -len(chombos) * rules.chombo_points:
        return final
    figures = tuple((player, score + chombos.count(player) * rules.chombo_points) for player, score in final.figures)
    return replace(final, figures=figures)


def _penalties_of(result: commands.Result) -> dict[str, int]:
    penalties: dict[str, int] = {}
    for player, points in result.penalties:
        if not player:
            raise Refusal(_("No name is given."), field="penalties")
        if player in penalties:
            raise Refusal(_("{player} has two penalties.", player=player), _("Give their sum."), field="penalties")
        if not 0 <= points <= MOST_THOUSANDTHS:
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
        retry = Retry(_("Without the sticks"), {"sticks": 0})
        raise Refusal(_("Settled points already count the sticks."), None, retry, field="sticks")
    points = [
        bounded(figure, pgettext("settled", "the points"), -MOST_THOUSANDTHS, MOST_THOUSANDTHS) for figure in figures
    ]
    return balanced(players, points, result.unbalanced)


def checked_score(score: int) -> int:
    return bounded(score, _("a score"), step=100)


def balanced(players: Players, points: list[int], unbalanced: bool) -> Final:
    """Return settled points, which must add up to 0 unless they are said to be `unbalanced`."""
    if sum(points) and not unbalanced:
        cause = _("The points add up to {total}, not 0.", total=decimal(sum(points), "+"))
        retry = Retry(_("Take the points as given"), {"unbalanced": True})
        raise Refusal(cause, _("Check them."), retry, field="figures")
    return Final(tuple(zip(players, points, strict=True)), settled=True)


def explicit_fixture(command: Setup, context: Context) -> Fixture | None:
    """Return the fixture that a scoresheet spells out, since it may be read into a ledger without that tournament."""
    if not (context.reading_a_file and command.tournament and command.round and command.table):
        return None
    round_ = bounded(command.round, _("the round"), 1, MOST_ROUNDS)
    table = bounded(command.table, _("the table"), 1, MOST_TABLES)
    return Fixture(words.name(command.tournament), round_, table, tuple(map(words.name, command.fill_ins)))


def check_needs_a_tournament(command: Setup) -> None:
    if command.round is not None or command.table is not None or command.fill_ins:
        raise Refusal(_("A round and a table are a tournament's."), _("Say which tournament."), field="tournament")
