"""A paper sheet's rows, gathered into games. Rows of totals and points are kept apart, to check the games by."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from msgspec import Struct, field
from msgspec.structs import replace

from ledger.core.figures import bounded
from ledger.core.language import _
from ledger.core.refusal import Refusal, said_of
from ledger.files.paper.columns import Layout, whole_number
from ledger.files.spreadsheet import cells
from ledger.files.spreadsheet.figures import as_points, figures_of, shape, unit_of
from ledger.files.spreadsheet.grid import UNSAVED, cell, place_of, refuse_unsaved
from ledger.files.spreadsheet.rounds import round_in
from ledger.files.spreadsheet.summaries import is_like_a_hand
from ledger.game.entries import MOST_HONBA
from ledger.game.notation import Position
from ledger.game.state import STICK

Figures = dict[int, int]  # by column

MOST_ROWS = 200  # of one game


class Line(Struct, frozen=True):
    """A row's figures as `written`, in thousandths, and as `points` on the table. `words` stand in place of a round."""

    number: int
    written: Figures
    points: Figures
    position: Position | None
    hand: int | None
    words: str
    date: str
    game: str
    beside: Sequence[Sequence[int]]

    @property
    def is_named(self) -> bool:
        """Whether a round or a number says that it is a hand."""
        return bool(self.position or self.hand)

    @property
    def is_scores(self) -> bool:
        return len(self.written) > 2 and bool(unit_of(list(self.written.values())))

    @property
    def is_a_start(self) -> bool:
        return self.is_scores and len(set(self.written.values())) == 1


class PaperGame(Struct):
    """A game's `hands`, any row that gives its `start`, and the `others`, which are no hands."""

    hands: list[Line] = field(default_factory=list)
    start: Line | None = None
    others: list[Line] = field(default_factory=list)

    @property
    def columns(self) -> list[int]:
        return sorted({column for line in (*self.hands, *filter(None, [self.start])) for column in line.points})


def games_in(layout: Layout, place: str) -> list[PaperGame]:
    games, running = [PaperGame()], layout.series.running
    lines = list(_lines(layout, place))
    has_labels = any(line.is_named for line in lines)
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        game = games[-1]
        is_a_start = line.is_a_start and not line.is_named and (has_labels or not running or bool(line.words))
        if not is_a_start and _is_no_hand(line, game, running, has_labels):
            game.others.append(line)
            continue
        if game.hands and (is_a_start or _begins_a_game(line, game, following, layout)):
            games.append(game := PaperGame())
        if is_a_start:
            game.start = line
        elif len(game.hands) < MOST_ROWS:
            game.hands.append(line)
        else:
            cause = _("A game has at most {most} rows.", most=MOST_ROWS)
            raise Refusal(cause, _("Add a column that numbers the games.")).at(
                place_of(place, line.number, layout.table.turned)
            )
    for game in games:
        while game.hands and not game.hands[-1].points:  # the rest of a printed form
            game.hands.pop()
    return [game for game in games if game.hands]


def _lines(layout: Layout, place: str) -> Iterator[Line]:
    """Yield each row that has figures. A blank date, game or wind is that of the row above."""
    series, labels = layout.series, layout.labels
    carried = dict.fromkeys(("date", "game", "table", "wind", "number"), "")
    for number, texts in layout.table.body:
        said = {role: cell(texts, column) for role, column in labels.items()}
        words = [text for text in texts[: min(series.names)] if not (cells.is_blank(text) or cells.is_figure(text))]
        carried |= {role: text for role, text in said.items() if text and role in carried}
        filled = {column: text for column in series.names if not cells.is_blank(text := cell(texts, column))}
        position = round_in(said.get("round", ""))
        if "wind" in labels and any(said.get(role) for role in ("wind", "number", "honba")):
            position = round_in(f"{carried['wind']} {whole_number(carried['number'])}")
        if position and (honba := whole_number(said.get("honba", ""))) is not None:
            position = replace(position, honba=min(honba, MOST_HONBA))
        hand = whole_number(said.get("hand", ""))
        beside = list(_beside(texts, layout))
        with said_of(place_of(place, number, layout.table.turned)):
            if UNSAVED in filled.values():
                raise refuse_unsaved(number)
            if not any(map(cells.is_figure, filled.values())) and not (beside or ((position or hand) and not filled)):
                continue
            written = dict(zip(filled, figures_of(list(filled.values()), series.mark), strict=True))
        points = {column: figure * series.unit // 1000 for column, figure in written.items()}
        other_words = [word for word in words if word not in (said.get("date"), said.get("wind"), said.get("game"))]
        game = "{game} {table}".format_map(carried).strip()
        label = "" if position else " ".join(other_words or ([] if said.get("game", "").isdecimal() else words[-1:]))
        yield Line(number, written, points, position, hand, label, carried["date"], game, beside)


def _beside(texts: list[str], layout: Layout) -> Iterator[list[int]]:
    for columns in layout.beside:
        own = [cell(texts, column) for column in columns]
        with suppress(Refusal):
            yield from [figures_of(own, cells.decimal_mark(own))] if all(map(cells.is_figure, own)) else ()


def scores_after(hands: Sequence[Line], running: bool, opening: Figures) -> list[Figures]:
    """Return everyone's score after each hand. A blank is no change."""
    rows = [opening]
    for line in hands:
        above = rows[-1]
        if running:
            rows.append(above | line.points)
        else:
            rows.append({column: score + line.points.get(column, 0) for column, score in above.items()})
        for score in rows[-1].values():
            bounded(score, _("a score"))
    return rows[1:]


def _is_no_hand(line: Line, game: PaperGame, running: bool, has_labels: bool) -> bool:
    """Say whether a row that has no round or number has totals, points or places, or the last sticks."""
    sums = [sum(hand.points.get(column, 0) for hand in game.hands) for column in line.points]
    is_a_sum = len(game.hands) > 1 and any(sums) and list(line.points.values()) == sums
    if line.is_named or (running and is_a_sum):
        return running and is_a_sum
    if len(line.written) < 2:
        return not running or bool(line.words) or not line.written
    figures, is_set_apart = list(line.written.values()), bool(line.words) or has_labels
    if running and not line.is_scores:
        return shape(figures) in ("points", "places") or (is_set_apart and len(figures) > 2)
    if running:
        above = {column: score for hand in game.hands for column, score in hand.points.items()}
        changes = [score - above.get(column, 0) for column, score in line.points.items()]
    else:
        changes = list(line.points.values())
        if line.is_scores or (line.words and any(changes) and not is_like_a_hand(changes)):
            return True
        if is_a_sum and (is_set_apart or len(game.hands) > 2):
            return True
    are_sticks = min(changes) == 0 and not sum(changes) % STICK and sum(changes) <= 8 * STICK
    return are_sticks and (any(changes) or is_set_apart) and bool(game.hands)


def _begins_a_game(line: Line, game: PaperGame, following: Line | None, layout: Layout) -> bool:
    last = game.hands[-1]
    if (line.date, line.game) != (last.date, last.game):
        return True
    if len({*game.columns, *line.points}) > 4:
        return True
    if "game" in layout.labels:
        return False
    if line.hand is not None and last.hand is not None and line.hand <= 1 < last.hand:
        return True
    latest = next((hand.position for hand in reversed(game.hands) if hand.position), None)
    if line.position and latest:
        goes_on = following and following.position and following.position.round in ("E1", "E2")
        return line.position.round == "E1" != latest.round and bool(goes_on)
    if line.is_named or not layout.series.running:
        return not line.is_named and line.number > last.number + 1
    return _starts_afresh(line, game, following)


def _starts_afresh(line: Line, game: PaperGame, following: Line | None) -> bool:
    """Say whether running scores are the start's, or a hand from it, while the row above leads nowhere."""
    if not line.is_scores or not following:
        return False
    if line.is_a_start:
        return not game.hands[-1].is_a_start
    step = 5000 * len(line.points)
    start = round(sum(line.points.values()) / step) * 5000
    above = dict(chain.from_iterable(hand.points.items() for hand in game.hands))

    def is_a_hand(before: Figures, after: Figures) -> bool:
        return is_like_a_hand([score - before.get(column, start) for column, score in after.items()])

    is_a_break = not is_a_hand(above, line.points) and not is_a_hand(above, following.points)
    return is_a_break and is_a_hand({}, line.points)


def settled_points(game: PaperGame) -> list[list[int]]:
    """Return each set of figures, under a game or beside its last hand, that may be its settled points."""
    under = [list(line.written.values()) for line in game.others if list(line.written) == game.columns]
    beside = [figures for line in (game.hands[-1], *game.others) for figures in line.beside]
    return [
        as_points(list(own)) for own in (*under, *beside) if len(own) == len(game.columns) and shape(own) == "points"
    ]
