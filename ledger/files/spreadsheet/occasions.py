"""What a game's rows say that it counts for, and who stood in for whom."""

import re

from msgspec.structs import replace

from ledger.core import words
from ledger.core.figures import bounded
from ledger.core.language import Message, _
from ledger.core.players import Players
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted
from ledger.files.spreadsheet import cells
from ledger.files.spreadsheet.reading import RawGame
from ledger.game.context import Context
from ledger.game.events import MOST_ROUNDS, Fixture, Start
from ledger.game.replay import Game
from ledger.game.starts import substitution
from ledger.scoring.settings import check_rules
from ledger.tournament.events import MOST_PLAYERS
from ledger.tournament.seating.tables import SEATS

YES = ("yes", "true", "1", "○")
_ALSO_YES = ("y", "〇", "◯", "✓", "✔", "friendly")
_NO = ("", "no", "n", "false", "0", "×")


def with_occasion(start: Start, game: RawGame, mark: str, context: Context) -> Start:
    start = replace(start, friendly=is_marked(game.cells["friendly"]), fixture=_fixture(game, start.players))
    for player, raw in zip(start.players, game.players, strict=True):
        if raw["substitute"]:
            new = substitution(player, raw["substitute"], 1, start, context)
            start = replace(start, substitutions=(*start.substitutions, new))
    return _with_fixed_result(start, game, mark)


def is_marked(text: str) -> bool:
    if fold(text) not in (*YES, *_ALSO_YES, *_NO):
        raise Refusal(_("{text} is neither yes nor no.", text=quoted(text)), cells.CORRECT_THE_CELL)
    return fold(text) not in _NO


def _fixture(game: RawGame, players: Players) -> Fixture | None:
    if not game.cells["tournament"]:
        return None
    round_ = _number(game.cells["tournament_round"], _("the round"), MOST_ROUNDS)
    table = _number(game.cells["tournament_table"], _("the table"), MOST_PLAYERS // SEATS)
    fill_ins = tuple(player for player, raw in zip(players, game.players, strict=True) if is_marked(raw["fill_in"]))
    return Fixture(words.name(game.cells["tournament"]), round_, table, fill_ins)


def _number(text: str, what: Message, most: int) -> int:
    if not re.fullmatch("[0-9]{1,9}", fold(text)):
        raise Refusal(_("A tournament's game needs the numbers of its round and its table."), cells.CORRECT_THE_CELL)
    return bounded(int(fold(text)), what, 1, most)


def _with_fixed_result(start: Start, game: RawGame, mark: str) -> Start:
    """Take the rule for an absent player from the points that they got, since a row names only the preset."""
    fixed = {cells.figure(raw["points"], mark or ".") for raw in game.players if raw["seat_points"]}
    if not fixed and not start.substitutions:
        return start
    if len(fixed) > 1 or (fixed and any(bool(raw["seat_points"]) != bool(raw["substitute"]) for raw in game.players)):
        cause = _("A fixed result is the same for all who had a substitute, and only for them.")
        raise Refusal(cause, cells.CORRECT_THE_CELL)
    result = Game(start, [], {}).result
    assert result
    if {result.points[seat] for seat in result.absent} == fixed:
        return start
    if fixed:
        return replace(start, rules=check_rules(replace(start.rules, substitute=fixed.pop())))
    return replace(start, rules=replace(start.rules, substitute="seat"))
