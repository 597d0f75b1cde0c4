"""Reads the games of one table, in the way that the whole table shows its numbers and dates to be written."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import PurePath

from msgspec import Struct, field
from msgspec.structs import replace

from ledger.core import words
from ledger.core.dates import past_day, possible
from ledger.core.event import Day
from ledger.core.language import Message, _, all_of, joined, ngettext
from ledger.core.players import Players
from ledger.core.refusal import Refusal, said_of
from ledger.core.words import fold, quoted
from ledger.files.incoming import ImportOptions, Incoming, check_size
from ledger.files.spreadsheet import cells
from ledger.files.spreadsheet.finals import Finals, are_scores, figures_of
from ledger.files.spreadsheet.grid import column_letters
from ledger.files.spreadsheet.headers import penalty_word
from ledger.files.spreadsheet.layout import Layout
from ledger.files.spreadsheet.meanings import meanings, unit_of
from ledger.files.spreadsheet.occasions import YES, with_occasion
from ledger.files.spreadsheet.penalties import check_penalties_are_read
from ledger.files.spreadsheet.rows import RawGame, gather_games
from ledger.files.spreadsheet.running import Points, hint_of_running_totals
from ledger.files.spreadsheet.stakes import rules_with_a_bust, with_stakes
from ledger.game.context import Context
from ledger.game.draft import Draft
from ledger.game.events import Final, Result, Start
from ledger.game.starts import LONGEST_LABEL, checked_id, checked_players
from ledger.game.tally import bust_seats
from ledger.scoring.presets import preset, preset_names
from ledger.scoring.rules import Rules
from ledger.scoring.settings import check_rules, with_settings

_FILL_IN_THE_CELL = _("Fill in the cell.")
_LINES_SHOWN = 10
_SAMPLE = 300  # games
_UNKNOWN = re.compile(r"\?|unknown|unk\b|not known|no date|undated|missing|tb[acd]|xx|不明|未定|未知|不详|不詳")
_PENALTY = re.compile(r"penalt|chombo|ペナ|チョンボ|罰|罚")


class ImportProblems(Struct):
    """What stops a file: rows to correct, and for each option that is missing, the rows that need it."""

    faults: list[Message] = field(default_factory=list)
    needs: dict[str, list[Message]] = field(default_factory=dict)


class ReadGame(Struct, frozen=True, gc=False):
    """A game that was read, with what the report says of how it was read."""

    start: Start
    result: Result
    dated: bool
    kept_points: bool
    other_places: bool


def refuse_standings() -> Refusal:
    return Refusal(
        _("This is a sheet of standings: it has each player's totals, but not the games."),
        _("Import the sheet that has a row or a column for each game."),
    )


def refuse_unsaved(where: object) -> Refusal:
    cause = _("The file does not hold the value of a formula ({where}).", where=where)
    return Refusal(cause, _("Open the file in a spreadsheet program, save it, and import it again."))


class Reader:
    """Reads a table's games. It notes a doubt that an option would settle and goes on, so one refusal names all."""

    def __init__(
        self, place: str, layout: Layout, context: Context, options: ImportOptions, problems: ImportProblems
    ) -> None:
        self.layout, self._place, self._context = layout, place, context
        self._options, self._problems = options, problems
        seats = context.find_rules(options.rules[0]).seats if options.rules else 4
        self.rows = gather_games(layout, seats)
        games = self.rows.games
        check_size(len(games))
        texts = (
            text for game in games for player in game.players for text in (*player.figures.values(), player.penalty)
        )
        self.mark = {"point": ".", "comma": ",", None: ""}[options.decimal] or cells.decimal_mark(texts)
        with said_of(place):
            if self.rows.unsaved:
                raise refuse_unsaved(self.lines(self.rows.unsaved))
            check_penalties_are_read(layout, self.rows.skipped)
            self.figure_words = meanings(layout, games, self.mark)
            self._check_not_standings()
            self._check_not_running_totals()
        self._dates = self._read_dates()
        self._starts = self._usual_starts()
        self._silent_on = tuple(role for role in ("friendly", "tournament", "rate") if role not in layout.columns)
        self.played: list[ReadGame] = []

    def place(self, line: int) -> str:
        return f"{self._place}:{self._line_name(line)}"

    def lines(self, numbers: list[int]) -> Message:
        shown = [self._line_name(number) for number in numbers[:_LINES_SHOWN]]
        if len(numbers) > _LINES_SHOWN:
            shown.append("...")
        listed = joined(", ", shown)
        if self.layout.kind == "game-columns":
            return _("column {columns}", columns=listed)
        return _("line {lines}", lines=listed)

    def incoming(self, game: RawGame) -> Incoming:
        def need(option: str, cause: Message) -> None:
            doubt = _("{place}: {cause}", place=self.place(game.line), cause=cause)
            self._problems.needs.setdefault(option, []).append(doubt)

        def unbalanced(cause: Message) -> None:
            if not self._options.unbalanced and not game.id:
                need("--unbalanced", cause)

        players, date = self._players(game), self._dates.get(game.date)
        if game.date and not date:
            cause = _("{text} is not a date.", text=quoted(game.date))
            if not _UNKNOWN.search(fold(game.date)):
                advice = _("Write it with its year, as in 2025-01-05, or as ??. If the row is no game, take it out.")
                raise Refusal(cause, advice)
            if not self._options.date:
                need("--date DATE", cause)
        given = [figures_of(texts, self.mark, need) for texts in self._texts(game)]
        rules = self._rules(game, given)
        if are_scores(given[-1]) and self._starts.get(rules.seats, rules.start) != rules.start:
            start = self._starts[rules.seats]
            setting = f"--set start={start}" + (f" --set return={start}" if start > rules.return_ else "")
            need(setting, _("Most games add up as if each player began with {start}.", start=start))
            rules = replace(rules, start=start, return_=max(start, rules.return_))
        finals = Finals(game, players, rules, self.mark)
        final = finals.of(given[-1], unbalanced)
        if self._tie_is_open(game, final, rules):
            need("--set ties=split", _("Two players tie, and the sheet does not say who sat earlier."))
        draft = self._draft(game, players, rules, date, final)
        by_scores = self._by_scores(draft, finals, given[0]) if len(given) == 2 else None
        if draft.game.start.bust_by and not bust_seats((by_scores or draft).game.start):
            cause = _("The row says who caused a bust, but its scores and points show none.")
            raise Refusal(cause, cells.CORRECT_THE_CELL)
        self._note(game, by_scores or draft, bool(date), kept_points=len(given) == 2 and not by_scores)
        facts = (date, sorted(zip(map(fold, players), given[0], strict=True)))
        events = (by_scores or draft).fresh
        return Incoming(self.place(game.line), events, facts, bool(date), bool(game.id), silent_on=self._silent_on)

    def _line_name(self, line: int) -> str:
        return column_letters(line) if self.layout.kind == "game-columns" else str(line)

    def _players(self, game: RawGame) -> Players:
        name = f"{game.date} {game.game}"
        if self.layout.by_name and (_PENALTY.search(fold(name)) or penalty_word(name)):
            raise Refusal(_("This is a penalty, not a game."), _("Take it out, and enter it with `tenbou penalty`."))
        if len(game.players) not in (3, 4):
            cause = ngettext(
                "This game has {count} player: {players}.",
                "This game has {count} players: {players}.",
                len(game.players),
                players=all_of(quoted(player.name) for player in game.players[:_LINES_SHOWN]),
            )
            if self.layout.by_name and len(game.players) > 4:
                advice = _(
                    "A game has 3 or 4. Empty the cells of those who sat out, "
                    "or leave out a column that is no player's with --column HEADER=ignore."
                )
                raise Refusal(cause, advice)
            raise Refusal(cause, _("A game has 3 or 4."))
        for player in game.players:
            if not player.name:
                raise Refusal(_("A figure has no name."), _FILL_IN_THE_CELL)
            if not any(word in player.figures for word in self.figure_words):
                raise Refusal(_("{player} has no figure.", player=player.name), _FILL_IN_THE_CELL)
        return checked_players([words.name(player.name) for player in game.players])

    def _texts(self, game: RawGame) -> list[list[str]]:
        """Return the scores and the points, as far as the game has them. Points that only some have are refused."""
        sides = [[player.figures.get(word, "") for player in game.players] for word in self.figure_words]
        if not any(map(all, sides)) or (any(sides[-1]) and not all(sides[-1])):
            raise Refusal(_("Some players have a score or points that others lack."), _("Fill in the cells."))
        return [texts for texts in sides if all(texts)]

    def _deciding_figures(self, game: RawGame) -> list[int]:
        """Return a game's points, or else its scores, or nothing. Doubts and faults wait for its own turn."""
        try:
            return figures_of(self._texts(game)[-1], self.mark, lambda _option, _cause: None)
        except Refusal:
            return []

    def _draft(self, game: RawGame, players: Players, rules: Rules, date: Day | None, final: Final) -> Draft:
        label = game.label if "label" in self.layout.columns else f"{game.game} {game.table}"
        guests = tuple(name for name, player in zip(players, game.players, strict=True) if fold(player.guest) in YES)
        game_id = checked_id(game.id) if game.id else self._context.new_id()
        when = past_day(date or self._options.date or self._context.today, self._context.today)
        tidy_label = words.note(" ".join(label.split()), LONGEST_LABEL)
        start = Start(game_id, players, rules, when, tidy_label, guests, final)
        return Draft.started(with_stakes(with_occasion(start, game, self.mark, self._context), game, self.mark))

    def _by_scores(self, by_points: Draft, finals: Finals, scores: list[int]) -> Draft | None:
        """Return the game by its scores, if the rules get from them just the club's points, which are the result."""
        with suppress(Refusal):
            start, theirs = by_points.game.start, by_points.game.result
            final = finals.of(scores, lambda _cause: None)
            if start.bust_by is not None and theirs:
                start = replace(start, rules=check_rules(rules_with_a_bust(start, final, theirs)))
            draft = Draft.started(replace(start, final=final))
            ours = draft.game.result
            if ours and theirs and (ours.points, ours.over) == (theirs.points, theirs.over):
                return draft
        return None

    def _note(self, game: RawGame, draft: Draft, dated: bool, kept_points: bool) -> None:
        result = draft.game.result
        assert result
        written = _places(game)
        other_places = bool(written) and written != result.places
        self.played.append(ReadGame(draft.game.start, result, dated, kept_points, other_places))

    def _tie_is_open(self, game: RawGame, final: Final, rules: Rules) -> bool:
        tied = len({figure for _player, figure in final.figures}) < len(final.figures)
        return tied and not final.settled and rules.ties == "seat" and self.layout.by_name and not _places(game)

    def _rules(self, game: RawGame, given: list[list[int]]) -> Rules:
        """Return --rules, or else the row's preset, or else the club's. Places that the sheet shares are shared."""
        seats = len(game.players)
        if not game.rules or self._options.rules:
            rules = self._context.club_rules(seats)
        elif fold(game.rules) in preset_names() and preset(game.rules).seats == seats:
            rules = with_settings(preset(game.rules), self._options.settings)
        elif are_scores(given[-1]) and not game.id:  # scores alone, so the rules decide the result
            cause = _("There is no preset {name} for this table.", name=quoted(game.rules))
            raise Refusal(cause, _("Give the rules with --rules."))
        else:
            rules = self._context.club_rules(seats)
        written = _places(game)
        return replace(rules, ties="split") if len(set(written)) < len(written) else rules

    def _read_dates(self) -> dict[str, Day]:
        places: dict[str, str] = {}
        for game in self.rows.games:
            places.setdefault(game.date, self.place(game.line))
        try:
            return cells.dates_in(places, self._options.dates)
        except cells.DateOrderNeeded as doubt:
            self._problems.needs[doubt.options] = [doubt.cause]
            return dict.fromkeys(filter(possible, places), self._context.today)

    def _usual_starts(self) -> dict[int, int]:
        """Return the round starting score to which most games' scores add up, by the number of seats."""
        totals: dict[int, Counter[int]] = {3: Counter(), 4: Counter()}
        for game in self.rows.games:
            figures = self._deciding_figures(game)
            unit = unit_of(figures)
            if unit and len(figures) in totals and not any(player.penalty for player in game.players):
                totals[len(figures)][sum(figures) * unit // 1000] += 1
        return {
            seats: total // seats
            for seats, counted in totals.items()
            for total, games in counted.most_common(1)
            if games * 2 > counted.total() and not total % (seats * 5000)
        }

    def _check_not_standings(self) -> None:
        """Refuse more players than a table holds, each once, in rows that are not parted into games or balanced."""
        games = self.rows.games
        names = [fold(player.name) for game in games for player in game.players]
        parted = self.layout.columns.keys() & {"game", "table", "seat", "id"}
        if self.layout.kind != "player-rows" or parted or len(names) <= 4 or len(set(names)) < len(names):
            return
        if sum(map(self._adds_up, games)) * 2 <= len(games):
            raise refuse_standings()

    def _check_not_running_totals(self) -> None:
        games = self.rows.games[:_SAMPLE]
        if self._options.per_game or any(game.id for game in games):
            return
        rows = [row for game in games if len(game.players) in (3, 4) and (row := self._points(game))]
        totals = self._points(self.rows.totals[-1]) if self.rows.totals else {}
        columns = [slot.figures.get(self.figure_words[-1]) for slot in self.layout.slots]
        titles = [self.layout.headers[column].text for column in columns if column is not None]
        titles += [*self.layout.titles, PurePath(self._place).name]
        if hint := hint_of_running_totals(rows, totals, titles, self._context.club_rules):
            raise Refusal(
                _("These look like running totals: {hint}.", hint=hint),
                _("Import a sheet that has each game's own points. If this one has them, add --per-game."),
            )

    def _points(self, row: RawGame) -> Points:
        """Return a row's figures by player, or nothing if it cannot be read."""
        return dict(zip((fold(player.name) for player in row.players), self._deciding_figures(row), strict=False))

    def _adds_up(self, game: RawGame) -> bool:
        """Return whether a game adds up exactly to nothing, or to a round starting score for each player."""
        figures = self._deciding_figures(game)
        if unit := unit_of(figures):
            return not sum(figures) * unit // 1000 % (len(figures) * 5000)
        return bool(figures) and not sum(figures)


def _places(game: RawGame) -> tuple[int, ...]:
    """Return the places as the sheet gives them, if it does."""
    digits = [re.search("[1-4]", fold(player.place)) for player in game.players]
    return tuple(int(digit[0]) for digit in digits if digit) if all(digits) else ()
