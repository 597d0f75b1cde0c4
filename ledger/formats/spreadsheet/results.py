"""A spreadsheet becomes games that are known by their results."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ledger import words
from ledger.dates import past_day
from ledger.entry.context import Context
from ledger.entry.draft import Draft
from ledger.entry.starts import LONGEST_LABEL, MOST_STICKS, balanced, checked_id, seated
from ledger.event import Day
from ledger.figures import bounded
from ledger.formats.incoming import Batch, Incoming, Options, Progress, check_size, heading
from ledger.formats.spreadsheet import cells
from ledger.formats.spreadsheet.grid import SEPARATORS, Row, text_rows, worksheets
from ledger.formats.spreadsheet.layout import HEADER_WITHIN, Kind, Layout, find_layout, read_mappings
from ledger.formats.spreadsheet.rows import Written, written_games
from ledger.game.events import Final, Start
from ledger.game.state import STICK
from ledger.language import Message, _, all_of, joined, ngettext
from ledger.refusal import Refusal
from ledger.rules import Rules
from ledger.rules.presets import preset, preset_names
from ledger.rules.settings import changed
from ledger.words import fold, quoted

MOST_FAULTS = 200
NO_HEADER = _(
    "Name the columns with --column, as in --column Spieler=player; `tenbou import --help` lists the formats."
)
_LINES_SHOWN = 10
_FILL_IN_THE_CELL = _("Fill in the cell.")
_KINDS: dict[Kind, Message] = {
    "player-rows": _("a spreadsheet with a row per player"),
    "game-rows": _("a spreadsheet with a row per game"),
    "player-columns": _("a spreadsheet with a column per player"),
}

Table = tuple[str, list[Row], Layout]  # where it is, its rows and its layout


def text_table(text: str, file: str, options: Options) -> Table | None:
    """The table in CSV or TSV text, by whichever separator shows a header."""
    mappings = read_mappings(options.columns)
    for separator in SEPARATORS:
        try:
            top = list(islice(text_rows(text, separator), HEADER_WITHIN + 3))
        except Refusal:
            continue
        if find_layout(top, mappings):
            rows = list(text_rows(text, separator))
            if layout := find_layout(rows, mappings):
                return file, rows, layout
    return None


def workbook_tables(data: bytes, file: str, options: Options) -> list[Table]:
    sheets, mappings = worksheets(data), read_mappings(options.columns)
    wanted = {fold(name) for name in options.worksheets}
    if wanted - set(map(fold, sheets)):
        raise Refusal(_("The workbook has no such worksheet."), _("It has {worksheets}.", worksheets=all_of(sheets)))
    layouts = {name: find_layout(rows, mappings) for name, rows in sheets.items() if not wanted or fold(name) in wanted}
    found = {name: layout for name, layout in layouts.items() if layout}
    if not found or (wanted and len(found) < len(layouts)):
        raise Refusal(_("No header of a table of results was found."), NO_HEADER)
    if len(found) > 1 and not wanted:
        names = all_of(map(quoted, found))
        cause = _("The worksheets {names} all hold results, perhaps of the same games.", names=names)
        raise Refusal(cause, _("Name each one to import with --worksheet."))
    return [(f"{file}[{name}]", sheets[name], layout) for name, layout in found.items()]


def read_tables(tables: list[Table], context: Context, options: Options, progress: Progress) -> Batch:
    games: list[Incoming] = []
    notes: list[Message] = []
    faults: list[Message] = []
    for place, rows, layout in tables:
        reader = _Reader(place, rows, layout, context, options)
        for index, game in enumerate(reader.games):
            try:
                games.append(reader.incoming(game))
            except Refusal as refusal:
                faults.append(refusal.at(f"{place}:{game.line}").message)
            progress(index, len(reader.games))
        notes += reader.notes()
    if faults:
        raise _unreadable(faults)
    return Batch(_KINDS[tables[0][2].kind], games, notes)


def _unreadable(faults: list[Message]) -> Refusal:
    lines = [ngettext("{count} game cannot be read:", "{count} games cannot be read:", len(faults))]
    lines += faults[:MOST_FAULTS]
    if len(faults) > MOST_FAULTS:
        lines.append(_("... and {count} more.", count=len(faults) - MOST_FAULTS))
    return Refusal(joined("\n", lines), _("Nothing was imported. Correct those rows, and import the file again."))


class _Reader:
    """Reads the games of one table, in the way that the whole table shows its numbers and dates to be written."""

    def __init__(self, place: str, rows: list[Row], layout: Layout, context: Context, options: Options) -> None:
        self._place, self._layout, self._context, self._options = place, layout, context, options
        seats = context.find_rules(options.rules[0]).seats if options.rules else 4
        self.games, self._skipped = written_games(rows, layout, seats)
        check_size(len(self.games))
        texts = (text for game in self.games for one in game.players for text in (one.score, one.points))
        self._mark = {"point": ".", "comma": ",", None: ""}[options.decimal] or cells.decimal_mark(texts)
        self._kept_points = 0
        date_places: dict[str, str] = {}
        for game in self.games:
            date_places.setdefault(game.date, f"{place}:{game.line}")
        self._dates = cells.dates_in(date_places, options.dates)

    def notes(self) -> Iterator[Message]:
        if self._layout.unused:
            yield _("Columns that were not read: {columns}.", columns=all_of(self._layout.unused))
        if len(self._skipped) > _LINES_SHOWN:
            lines = joined(", ", self._skipped[:_LINES_SHOWN])
            yield _("Passed over as totals or notes: line {lines} and more.", lines=lines)
        elif self._skipped:
            yield _("Passed over as totals or notes: line {lines}.", lines=all_of(self._skipped))
        undated = sum(not game.date for game in self.games)
        if undated and not self._options.date:
            yield ngettext(
                "Dated today, as the file gives no date: {count} game. --date gives another.",
                "Dated today, as the file gives no date: {count} games. --date gives another.",
                undated,
            )
        if self._kept_points:
            yield ngettext(
                "Kept as the points given, which these rules do not get from the scores: {count} game.",
                "Kept as the points given, which these rules do not get from the scores: {count} games.",
                self._kept_points,
            )

    def incoming(self, game: Written) -> Incoming:
        if len(game.players) not in (3, 4):
            cause = ngettext("This game has {count} player.", "This game has {count} players.", len(game.players))
            advice = _("A game has 3 or 4. Leave out a column that is no player's with --column HEADER=ignore.")
            raise Refusal(cause, advice)
        for one in game.players:
            if not one.name:
                raise Refusal(_("A figure has no name."), _FILL_IN_THE_CELL)
            if not one.score and not one.points:
                raise Refusal(_("{player} has no figure.", player=one.name), _FILL_IN_THE_CELL)
        if game.date and game.date not in self._dates:
            cause = _("{text} is not a date.", text=quoted(game.date))
            raise Refusal(cause, _("Write it with its year, as in 2025-01-05."))
        players = seated([words.name(one.name) for one in game.players])
        date = self._dates.get(game.date)
        sides = ([one.score for one in game.players], [one.points for one in game.players])
        given = [self._figures(texts) for texts in sides if all(texts)]
        if not given:
            raise Refusal(_("Some players have only a score, and some only points."), _("Fill in the cells."))
        draft = self._draft(game, players, date, given)
        facts = heading(date, sorted(zip(map(fold, players), given[0], strict=True)))
        return Incoming(f"{self._place}:{game.line}", draft.fresh, facts, bool(date), bool(game.id))

    def _draft(self, game: Written, players: tuple[str, ...], date: Day | None, given: list[list[int]]) -> Draft:
        """Where a game has both scores and points, the club's own points are the result."""
        rules = self._rules(game, given)
        if "label" in self._layout.columns:
            label = game.label
        else:
            label = f"{game.game} {game.table}"
        guests = tuple(
            name
            for name, one in zip(players, game.players, strict=True)
            if fold(one.guest) in ("yes", "true", "1", "○")
        )
        own_id = checked_id(game.id) if game.id else self._context.new_id()

        def drafted(figures: list[int]) -> Draft:
            final = self._final(game, players, figures, rules)
            when = past_day(date or self._options.date or self._context.today, self._context.today)
            tidy_label = words.note(" ".join(label.split()), LONGEST_LABEL)
            return Draft.started(Start(own_id, players, rules, when, tidy_label, guests, final))

        if len(given) == 2:
            with suppress(Refusal):
                draft = drafted(given[0])
                if draft.game.result and list(draft.game.result.points) == given[1]:
                    return draft
            self._kept_points += 1
        return drafted(given[-1])

    def _rules(self, game: Written, given: list[list[int]]) -> Rules:
        """--rules, or else a preset that the row names, or else the club's."""
        if not game.rules or self._options.rules:
            return self._context.club_rules(len(game.players))
        if fold(game.rules) in preset_names() and preset(game.rules).seats == len(game.players):
            return changed(preset(game.rules), self._options.settings)
        if len(given) == 1 and sum(given[0]) > 0 and not game.id:  # scores alone, so the rules decide the result
            cause = _("There is no preset {name} for this table.", name=quoted(game.rules))
            raise Refusal(cause, _("Give the rules with --rules."))
        return self._context.club_rules(len(game.players))

    def _figures(self, texts: list[str]) -> list[int]:
        """In thousandths. With no decimal mark known, `25.000` is a score unless the game's figures then cancel."""
        figures = [cells.figure(text, self._mark) for text in texts] if self._mark else None
        if figures and (not sum(figures) or not any(re.search(r"[0-9][.,][0-9]{3}$", text) for text in texts)):
            return figures
        with suppress(Refusal):
            grouped = [cells.figure(text, "") for text in texts]
            if sum(grouped) or not any(re.search("[.,]", text) for text in texts):
                return grouped
        if not self._mark and any("," in text for text in texts):
            doubtful = next(text for text in texts if "," in text)
            cause = _("{text} is ambiguous.", text=quoted(doubtful))
            raise Refusal(cause, _("If the comma marks decimals, add --decimal comma."))
        return figures or [cells.figure(text, ".") for text in texts]

    def _final(self, game: Written, players: tuple[str, ...], figures: list[int], rules: Rules) -> Final:
        """Figures are scores if they are large, or if they add up as scores in hundreds or thousands."""
        mark = self._mark if len(game.sticks) < 5 else ""
        sticks = cells.figure(game.sticks or "0", mark) // 1000
        if sticks >= STICK:
            sticks //= STICK
        sticks = bounded(sticks, _("the sticks"), 0, MOST_STICKS)
        on_table = rules.start * rules.seats - sticks * STICK
        unit = next((unit for unit in (100, 1000) if sum(figures) * unit == on_table * 1000), 1)
        if unit == 1 and max(map(abs, figures)) < 1000 * 1000:
            try:
                return balanced(players, figures, self._options.unbalanced or bool(game.id))
            except Refusal as refusal:
                advice = _("Check them. If a penalty or a lost stick explains it, add --unbalanced.")
                raise Refusal(refusal.cause, advice) from None
        if any(figure * unit % 1000 for figure in figures):
            raise Refusal(_("A score is not a whole number."), cells.CORRECT_THE_CELL)
        scores = [bounded(figure * unit // 1000, _("a score"), step=100) for figure in figures]
        if self._layout.kind == "player-columns" and rules.ties == "seat" and len(set(scores)) < len(scores):
            advice = _("Add --set ties=split, or take the row out and enter it with `tenbou result`.")
            raise Refusal(_("Two players tie, and the sheet does not say who sat earlier."), advice)
        return Final(tuple(zip(players, scores, strict=True)), sticks)
