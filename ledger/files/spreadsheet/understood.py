"""What a spreadsheet was taken to say, for its owner to check."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from ledger.core.figures import decimal
from ledger.core.language import Message, Wording, _, all_of, joined, ngettext
from ledger.core.refusal import Refusal
from ledger.core.words import fold
from ledger.files.incoming import ImportOptions
from ledger.files.spreadsheet import cells
from ledger.files.spreadsheet.grid import cell
from ledger.files.spreadsheet.layout import Layout
from ledger.files.spreadsheet.reader import Reader, ReadGame

_MOST_LISTED = 60
_MEANINGS = {
    "date": _("the date"),
    "game": _("the game"),
    "table": _("the table"),
    "label": _("the label"),
    "rules": _("the rules"),
    "id": _("the game's id"),
    "seat": _("the seat"),
    "player": _("players"),
    "guest": _("guests"),
    "friendly": _("friendlies"),
    "tournament": _("the tournament"),
    "tournament_round": _("the tournament's round"),
    "tournament_table": _("the tournament's table"),
    "fill_in": _("fill-ins"),
    "substitute": _("substitutes"),
    "seat_points": _("the points of an absent player's seat"),
    "rate": _("the game's own rate"),
    "chips": _("chips"),
    "yakitori": _("yakitori"),
    "bust_by": _("who caused a bust"),
    "scores": _("table scores"),
    "points": _("settled points"),
    "either": _("table scores or settled points"),
    "place": _("places"),
    "penalty": _("penalties"),
    "sticks": _("leftover sticks"),
}
SheetTotals = dict[str, int]  # by folded name, in thousandths


def table_notes(reader: Reader, options: ImportOptions) -> Iterator[Message]:
    yield from _columns(reader)
    if reader.rows.skipped:
        yield _("Passed over as totals or notes: {lines}.", lines=reader.lines(reader.rows.skipped))
    played = reader.played
    if undated := sum(not game.dated for game in played if not options.date):
        yield ngettext(
            "Dated today, as the file gives no date: {count} game. --date gives another.",
            "Dated today, as the file gives no date: {count} games. --date gives another.",
            undated,
        )
    if kept := sum(game.kept_points for game in played):
        yield ngettext(
            "Kept as the points given, which these rules do not get from the scores: {count} game.",
            "Kept as the points given, which these rules do not get from the scores: {count} games.",
            kept,
        )
    if as_given := sum(bool(game.start.final and game.start.final.unbalanced) for game in played):
        yield ngettext(
            "The scores of {count} game do not add up. They are taken as given, and the audit lists it.",
            "The scores of {count} games do not add up. They are taken as given, and the audit lists them.",
            as_given,
        )
    if differing := sum(game.other_places for game in played):
        yield ngettext(
            "In {count} game the sheet's places are not those that its figures give. The figures count.",
            "In {count} games the sheet's places are not those that their figures give. The figures count.",
            differing,
        )
    if totals := _sheet_totals(reader):
        yield compare_totals(totals, played)


def file_notes(played: Sequence[ReadGame]) -> Iterator[Message]:
    if not played:
        return
    first, last = min(game.start.date for game in played), max(game.start.date for game in played)
    yield _("Date: {date}.", date=first) if first == last else _("Dates: {first} to {last}.", first=first, last=last)
    names, points = _names(played), _sums(played, "points")
    yield _(
        "Totals: {totals}.",
        totals=_listed(f"{names[key]} {decimal(total, '+')}" for key, total in points.most_common()),
    )


def compare_totals(sheets: SheetTotals, played: Sequence[ReadGame]) -> Message:
    """Say whether a sheet's totals agree with the games. A sheet of scores may add up its scores, in any unit."""
    names, points, scores = _names(played), _sums(played, "points"), _sums(played, "scores")
    differences = [
        _(
            "{player} {theirs} in the sheet and {ours} here",
            player=names.get(key, key),
            theirs=decimal(total, "+"),
            ours=decimal(points[key], "+"),
        )
        for key, total in sheets.items()
        if total != points[key] and not (total and total in (scores[key], scores[key] * 10, scores[key] * 1000))
    ]
    if differences:
        return _("The sheet's own totals differ: {differences}.", differences=_listed(differences))
    return _("The sheet's own totals agree.")


def standings_totals(layout: Layout) -> SheetTotals:
    (slot,) = layout.slots
    column = next(iter(slot.figures.values()), None)
    texts = {fold(cell(row, slot.player)): cell(row, column) for _line, row in layout.body if cell(row, slot.player)}
    return _read_totals(texts, cells.decimal_mark(texts.values()))


def _sheet_totals(reader: Reader) -> SheetTotals:
    """Return the sheet's last row of totals, or all of them together if they are each evening's."""
    word = reader.figure_words[-1]
    rows = [
        _read_totals({fold(player.name): player.figures.get(word, "") for player in row.players}, reader.mark)
        for row in reader.rows.totals
    ]
    players = _names(reader.played)
    rows = [row for row in rows if row.keys() & players.keys()]
    together: Counter[str] = Counter()
    for row in rows:
        together.update(row)
    ours = _sums(reader.played, "points")
    if not rows or all(ours[key] == total for key, total in together.items()):
        return dict(together)
    return rows[-1]


def _read_totals(texts: dict[str, str], mark: str) -> SheetTotals:
    totals = {}
    for key, text in texts.items():
        with suppress(Refusal):
            totals[key] = cells.figure(text, mark)
    return totals


def _names(played: Sequence[ReadGame]) -> dict[str, str]:
    return {
        fold(name): name for name in reversed(dict.fromkeys(name for game in played for name in game.start.players))
    }


def _sums(played: Sequence[ReadGame], figures: str) -> Counter[str]:
    sums: Counter[str] = Counter()
    for game in played:
        for name, figure in zip(game.start.players, getattr(game.result, figures), strict=False):
            sums[fold(name)] += figure
    return sums


def _columns(reader: Reader) -> Iterator[Message]:
    layout = reader.layout
    meant: dict[int | None, str] = {column: role for role, column in layout.columns.items()}
    for slot in layout.slots:
        meant |= {slot.player: "player", slot.place: "place", slot.penalty: "penalty"}
        for word, meaning in zip(reader.figure_words, _kinds(reader), strict=True):
            meant[slot.figures.get(word)] = meaning
    headers: defaultdict[str, list[str]] = defaultdict(list)
    for column, heading in enumerate(layout.headers):
        if heading.text and not (layout.kind == "game-columns" and column < 2):
            headers[meant.get(column, "")].append(heading.text)
    for meaning, wording in _MEANINGS.items():
        if meaning in headers:
            yield _("Read as {meaning}: {headers}.", meaning=wording, headers=_listed(dict.fromkeys(headers[meaning])))
    if "" in headers:
        yield _("Columns that were not read: {columns}.", columns=_listed(dict.fromkeys(headers[""])))


def _kinds(reader: Reader) -> list[str]:
    if len(reader.figure_words) == 2:
        return ["scores", "points"]
    kinds = {"scores" if game.result.scores else "points" for game in reader.played}
    return list(kinds) if len(kinds) == 1 else ["either"]


def _listed(things: Iterable[Wording]) -> Message:
    items = list(things)
    if len(items) > _MOST_LISTED:
        return all_of([*items[:_MOST_LISTED], _("{count} more", count=len(items) - _MOST_LISTED)])
    return joined(", ", items)
