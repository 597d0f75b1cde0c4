"""Which columns hold the table scores and which the settled points. The figures say, and headers only help."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Literal

from ledger.core.language import _, all_of
from ledger.core.refusal import Refusal
from ledger.core.words import quoted
from ledger.files.spreadsheet import cells
from ledger.files.spreadsheet.headers import FIGURES, Header
from ledger.files.spreadsheet.layout import Layout
from ledger.files.spreadsheet.rows import RawGame

Shape = Literal["scores", "points", "places", "other"]

UNITS = (1, 100, 1000)  # in which scores are written
_TABLE_TOTALS = range(70_000, 145_001)  # about three or four times a starting score
_SAMPLE = 300  # games


def unit_of(figures: Sequence[int]) -> int | None:
    """Return the unit that these thousandths are in, if they are a table's scores."""
    return next((unit for unit in UNITS if sum(figures) * unit // 1000 in _TABLE_TOTALS), None)


def shape(figures: Sequence[int]) -> Shape:
    if min(figures) == 1000 and all(not figure % 1000 and figure <= len(figures) * 1000 for figure in figures):
        return "places"
    if unit_of(figures):
        return "scores"
    if min(figures) < 0 < max(figures) < 1000 * 1000 and abs(sum(figures)) * 3 <= sum(map(abs, figures)):
        return "points"
    return "other"


def meanings(layout: Layout, games: Sequence[RawGame], mark: str) -> list[str]:
    """Return the words of the columns of scores and of points. One alone may hold either kind, game by game."""
    headers = {word: layout.headers[column] for slot in layout.slots for word, column in slot.figures.items()}
    sample = games[:: len(games) // _SAMPLE + 1]
    read = {word: [_figures(game, word, mark) for game in sample] for word in headers}
    shapes = {word: _usual_shape(read[word]) for word in headers}
    scores = _choose_column("score", [word for word in headers if shapes[word] == "scores"], headers, read)
    settled = [word for word in headers if shapes[word] == "points" and word != scores]
    if scores is not None:
        settled = [word for word in settled if headers[word].role in FIGURES or _follows(read[word], read[scores])]
    points = _choose_column("points", settled, headers, read)
    if points == scores and points is not None:
        scores = None
    if scores is None and points is None:
        return [_by_headers_alone(headers, shapes)]
    if points is None:  # points that are far from adding up are still not to be dropped
        others = [word for word in headers if word != scores and shapes[word] == "other" and any(read[word])]
        points = next((word for word in others if headers[word].role == "points"), None)
    return [word for word in (scores, points) if word is not None]


def _figures(game: RawGame, word: str, mark: str) -> list[int]:
    """Return a game's figures under a word, or nothing unless each player has one."""
    texts = [player.figures.get(word, "") for player in game.players]
    if len(texts) >= 3 and all(texts):
        for tried in (mark, "", "."):
            with suppress(Refusal):
                figures = [cells.figure(text, tried) for text in texts]
                if tried == "." or shape(figures) != "other":
                    return figures
    return []


def _usual_shape(games: list[list[int]]) -> Shape:
    shapes = Counter(shape(figures) for figures in games if any(figures))
    return shapes.most_common(1)[0][0] if shapes else "other"


def _choose_column(
    role: str, fitting: list[str], headers: dict[str, Header], read: dict[str, list[list[int]]]
) -> str | None:
    """Return the column that the user named, or else of those whose figures fit, the one whose header fits best."""
    if mapped := [word for word, heading in headers.items() if heading.certain and heading.role == role]:
        return mapped[0]
    fitting = [word for word in fitting if not headers[word].certain]
    best = [word for word in fitting if headers[word].role == role]
    best = best or [word for word in fitting if headers[word].role in FIGURES] or fitting
    if len({repr(_comparable(read[word])) for word in best}) < 2:
        return next(iter(best), None)
    texts = [headers[word].text for word in best]
    if role == "score":
        cause = _("The columns {headers} could each hold the table scores.", headers=all_of(map(quoted, texts)))
    else:
        cause = _("The columns {headers} could each hold the settled points.", headers=all_of(map(quoted, texts)))
    option = f"--column {quoted(f'{texts[-1]}={role}')}"
    raise Refusal(cause, _("Say which, as in {option}.", option=option))


def _comparable(games: list[list[int]]) -> list[list[int]]:
    """Bring scores to one unit, since the same ones may be there twice, in two units."""
    return [[figure * (unit_of(figures) or 1) for figure in figures] for figures in games]


def _follows(points: list[list[int]], scores: list[list[int]]) -> bool:
    """Return whether each gap between two players' scores is in their points too, as it is not in chips or uma."""
    fits = []
    for game_points, table in zip(points, _comparable(scores), strict=True):
        if game_points and table:
            ranked = sorted(zip(table, game_points, strict=True))
            gaps = [(high[1] - low[1]) - (high[0] - low[0]) // 1000 for low, high in pairwise(ranked)]
            fits.append(all(-1500 <= gap <= 100_000 for gap in gaps))
    return sum(fits) * 5 >= len(fits) * 4


def _by_headers_alone(headers: dict[str, Header], shapes: dict[str, Shape]) -> str:
    """Choose a column by its header, where none adds up. Each game will say how it does not."""
    usable = [word for word in headers if shapes[word] != "places"]
    if not usable:
        raise Refusal(
            _("This is a sheet of places: it says who came first to last, but has no scores or points."),
            _("Import the sheet that has each game's scores or points."),
        )
    return next((word for word in usable if headers[word].role in FIGURES), usable[0])
