"""The ways in which a table may be laid out: where its names are, and which columns are one series of figures.

A series has a column for each player of a row. What it holds is left for its figures to show.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from ledger.core.refusal import Refusal
from ledger.core.words import fold
from ledger.files.spreadsheet import cells
from ledger.files.spreadsheet.figures import SLACK, Figures, adding_up, figures_of
from ledger.files.spreadsheet.grid import cell
from ledger.files.spreadsheet.headers import (
    FIGURES,
    OF_A_PLAYER,
    ROLES,
    SEATS,
    key,
    penalty_word,
    role_of,
    splits,
    tokens,
)
from ledger.files.spreadsheet.reading import Meaning, Reading
from ledger.files.spreadsheet.table import Table

_OF_THE_GAME = (
    *("game", "table", "label", "rules", "id", "sticks", "friendly", "year", "month"),
    *("tournament", "tournament_round", "tournament_table", "rate"),
)
_OF_A_ROW = ("seat", "guest", "fill_in", "substitute", "seat_points", "yakitori", "bust_by")
_MOST_TRIED = 12  # columns, of which combinations are tried
_MOST_ROWS = 600  # on which that is done


def with_names_in_cells(table: Table) -> Iterator[Reading]:
    """Yield a reading for each three or four columns that could be the names, and then for each single one."""
    headers = table.headers
    said = [column for column, heading in enumerate(headers) if heading.role == "player"]
    texts = [
        n for n, heading in enumerate(headers) if table.contents[n] == "text" and not (heading.role or heading.certain)
    ]
    named = [n for n in said if table.contents[n] == "text"] or [
        n for n in said if headers[n].seat is None or headers[n].certain
    ]
    named += [n for n in said if table.contents[n] == "nothing" and n not in named]
    by_word: defaultdict[str, list[int]] = defaultdict(list)
    for column in sorted([*named, *texts]):
        by_word[headers[column].word].append(column)
    groups = [named] if len(named) in (3, 4) else [group for group in by_word.values() if len(group) in (3, 4)]
    if not groups and len(others := sorted([*named, *texts])) <= _MOST_TRIED // 2 + 2:
        groups = [list(group) for size in (4, 3) for group in combinations(others, size) if _are_names(table, group)]
    for group in [group for group in groups if set(group) & set(named)] or groups:
        yield _by_place(table, group)
    certain = [column for column in named if headers[column].certain]
    for column in certain or named or [column for column in texts if not _holds_seats(table, column)][:_MOST_TRIED]:
        if len(named) < 3:
            yield _by_row(table, column)


def with_names_in_header(table: Table) -> Iterator[Reading]:
    """Yield readings in which each player has several columns, if they may, and one in which each has one."""
    columns = [
        n for n, heading in enumerate(table.headers) if heading.text and table.contents[n] in ("figures", "nothing")
    ]
    for name_first in (True, False):
        meanings = _by_name_and_word(table, columns, name_first)
        words = {meaning.role[1:] for meaning in meanings.values()}
        # One unknown word that all have may well be part of their names.
        if len(words) > 1 or any(role_of(word, table.mappings) for word in words):
            yield _with_the_games_own(Reading(table, meanings))
    if len(players := _players_among(table, columns)) >= 3:
        yield _with_the_games_own(Reading(table, {n: Meaning("?", table.headers[n].text) for n in players}))


def with_other_games(reading: Reading) -> Iterator[Reading]:
    """Yield the other ways in which rows of one player each could make games: in threes, or by other columns."""
    table = reading.table
    keys = [*reading.columns("game"), *reading.columns("table")]
    if any(table.headers[column].certain for column in keys):
        return
    bare = {column: meaning for column, meaning in reading.meanings.items() if column not in keys}
    yield from (Reading(table, meanings, seats) for seats in (4, 3) for meanings in (reading.meanings, bare))
    free = [
        n
        for n, heading in enumerate(table.headers)
        if not heading.certain and (n not in bare or bare[n].role[0] == "?")
    ]
    repeating = [n for n in free if 0 < 2 * len(set(table.texts(n))) <= len(table.sample)][: _MOST_TRIED // 2]
    for size in (1, 2):
        for chosen in combinations(repeating, size):
            yield Reading(table, bare | dict(zip(chosen, (Meaning("game"), Meaning("table")), strict=False)))


def _by_name_and_word(table: Table, columns: Sequence[int], name_first: bool) -> dict[int, Meaning]:
    """Part headers such as `Aki score` where three or more have the same word. A bare name is a series too."""
    ways = {}
    for column in columns:
        said = table.headers[column].said
        ways[column] = [(name, word) for name, word in splits(said) if said.startswith(name) == name_first]
    shared = Counter(word for parts in ways.values() for word in {word for _name, word in parts})
    meanings, names = {}, dict[str, str]()
    for column, parts in ways.items():
        name, word = max(parts, key=lambda part: shared[part[1]], default=("", ""))
        if shared[word] >= 3 and ROLES.get(key(name)) not in ("total", "standings"):
            meanings[column] = Meaning(f"?{word}", names.setdefault(key(name), name))
    bare = ((column, names.get(key(table.headers[column].text))) for column in columns)
    return meanings | {column: Meaning("?", name) for column, name in bare if name}


def _by_row(table: Table, names: int) -> Reading:
    meanings = {names: Meaning("player", 0)}
    for column, heading in enumerate(table.headers):
        if column != names and (heading.role in _OF_A_ROW or (not heading.role and _holds_seats(table, column))):
            meanings[column] = Meaning(heading.role or "seat", 0)
        elif column != names and _may_be_in_a_series(table, column):
            meanings[column] = Meaning(f"?{column}", 0)
    return _with_the_games_own(Reading(table, meanings))


def _by_place(table: Table, names: Sequence[int]) -> Reading:
    """Give each column of figures to the name with whose header it shares a word, or else by where it stands."""
    headers, seats = table.headers, len(names)
    if len({headers[column].seat for column in names} - {None}) == seats:
        names = sorted(names, key=lambda column: headers[column].seat or 0)
    places = _places_by_header(table, names)
    by_word: defaultdict[str, list[int]] = defaultdict(list)
    for column, (_place, word) in places.items():
        by_word[word].append(column)
    loose = sorted(column for columns in by_word.values() if len(columns) < 3 for column in columns)
    meanings = {column: Meaning("player", place) for place, column in enumerate(names)}
    for columns in [*(columns for columns in by_word.values() if len(columns) >= 3), *_by_position(loose, names)]:
        by_header = (
            len({places[column][0] for column in columns} - {None}) == min(len(columns), seats) >= len(columns) - 1
        )
        each = len(columns) // seats or 1  # columns that a player has under this word
        is_interleaved = any(columns[0] < name < columns[-1] for name in names)
        for index, column in enumerate(columns if by_header else columns[: each * seats]):
            position, series = divmod(index, each) if is_interleaved else divmod(index, seats)[::-1]
            place = places[column][0] if by_header else names.index(sorted(names)[position])
            if place is not None or table.headers[column].seat is not None:  # then a column of names is missing
                meanings[column] = Meaning(
                    f"?{columns[0]}.{0 if by_header else series}", seats if place is None else place
                )
    return _with_the_games_own(Reading(table, meanings))


def _places_by_header(table: Table, names: Sequence[int]) -> dict[int, tuple[int | None, str]]:
    """Return for each column of figures whose its header says that it is, if anyone's, and the rest of the header."""
    headers, found = table.headers, {}
    words = [{str(headers[n].seat)} if headers[n].seat is not None else set(tokens(headers[n].text)) for n in names]
    own_words = [own.difference(*(other for other in words if other is not own)) for own in words]
    for column, heading in enumerate(headers):
        if column not in names and _may_be_in_a_series(table, column):
            said = set(tokens(heading.text)) if heading.seat is None else {str(heading.seat)}
            place = next((place for place, own in enumerate(own_words) if own & said), None)
            rest = heading.word if place is None or heading.seat is not None else str(sorted(said - own_words[place]))
            found[column] = place, heading.role if heading.certain else rest
    return found


def _by_position(columns: list[int], names: Sequence[int]) -> list[list[int]]:
    """Return series among columns whose headers have nothing in common: as far from each name, or side by side."""
    for side in (1, -1):
        offsets = sorted({column - min(names) for column in columns if (column - min(names)) * side > 0}, key=abs)
        found: list[list[int]] = []
        for offset in offsets:
            series = sorted(name + offset for name in names)
            if set(columns).difference(*found) >= set(series):
                found.append(series)
        if found:
            return found
    return []


def _with_the_games_own(reading: Reading) -> Reading:
    """Add the columns that are the whole game's. The date is the one so named, or else the earliest of any dates."""
    table, meanings = reading.table, dict[int, Meaning]()
    free = [column for column, heading in enumerate(table.headers) if column not in reading.meanings]
    for column in free:
        heading = table.headers[column]
        role = "table" if heading.role == "game" and Meaning("game") in meanings.values() else heading.role
        if (
            role in (*_OF_THE_GAME, "penalty")
            and Meaning(role) not in meanings.values()
            and table.contents[column] != "dates"
        ):
            meanings[column] = Meaning(role)

    def rank(column: int) -> tuple[object, ...]:
        heading, days = table.headers[column], cells.days_in(table.texts(column)[:1])
        return not heading.certain, table.contents[column] != "dates", heading.role != "date", days

    said = [n for n in free if table.headers[n].role == "date"]
    dates = [*said, *(n for n in free if table.contents[n] == "dates" and not table.headers[n].certain)]
    return reading.having(meanings | ({min(dates, key=rank): Meaning("date")} if dates else {}))


def _may_be_in_a_series(table: Table, column: int) -> bool:
    heading = table.headers[column]
    if heading.role in OF_A_PLAYER:
        return True
    is_open = heading.role in ("", "total") or (heading.role == "player" and heading.seat is not None)
    return is_open and not heading.certain and table.contents[column] == "figures"


def _holds_seats(table: Table, column: int) -> bool:
    return table.contents[column] == "text" and all(fold(text) in SEATS for text in table.texts(column))


def _are_names(table: Table, columns: Sequence[int]) -> bool:
    """Say whether columns look like a table's names: they differ within a row, and none is another column's header."""
    rows = [names for _line, row in table.sample if len(names := [t for n in columns if (t := cell(row, n))]) >= 3]
    headers = {key(heading.text) for heading in table.headers}
    distinct = sum(len(set(names)) == len(names) and headers.isdisjoint(map(key, names)) for names in rows)
    in_columns = Counter(name for column in columns for name in set(table.texts(column)))
    changing_seats = [any(in_columns[name] > 1 for name in table.texts(column)) for column in columns]
    return 2 * distinct > len(table.sample) and (all(changing_seats) or len(rows) < 4 or not any(changing_seats))


def _players_among(table: Table, columns: Sequence[int]) -> list[int]:
    """Return the columns whose figures make games. Headers give a first guess, which up to three changes may better.

    Leaving out a column has to make more games add up than a slip in one could by chance.
    """
    headers, rows = table.headers, table.sample[:_MOST_ROWS]
    mark = cells.decimal_mark(text for column in columns for text in table.texts(column))
    texts = {
        column: [cell(row, column) for _line, row in rows] for column in columns if _may_be_a_player(table, column)
    }
    guess = {n for n in texts if not headers[n].role or headers[n].seat is not None or headers[n].certain}

    def games_with(chosen: set[int]) -> list[Figures]:
        games = []
        for row in zip(*(texts[column] for column in chosen), strict=True):
            with suppress(Refusal):
                found = figures_of([text for text in row if not cells.is_blank(text)] or ["0"], mark)
                games.append(found if len(found) < 5 else list(filter(None, found)))
        return [game for game in games if len(game) in (3, 4)]

    def fit(games: list[Figures]) -> tuple[int, int]:
        return len(adding_up(games, SLACK)), len(adding_up(games))

    def shows_it(chosen: set[int], games: list[Figures]) -> bool:
        is_of_four = any(len(game) == 4 for game in games)
        needed = sum(1 if is_of_four and all(texts[column]) else 3 for column in guess - chosen)
        near, exact = fit(games)
        return near - first[0] >= needed and (exact > 0 or near > 2 or not needed)

    best, first = guess, fit(games_with(guess))
    found, doubtful = first, [column for column in texts if not headers[column].certain]
    doubtful.sort(key=lambda column: (column in guess, -sum(map(bool, texts[column]))))
    for size in (1, 2, 3):
        for changed in combinations(doubtful[:_MOST_TRIED], size) if found[0] < len(rows) else ():
            games = games_with(chosen := guess.symmetric_difference(changed))
            if fit(games) > found and shows_it(chosen, games):
                best, found = chosen, fit(games)
        if found[0] >= 0.9 * len(rows):
            break
    return sorted(best)


def _may_be_a_player(table: Table, column: int) -> bool:
    heading = table.headers[column]
    if heading.certain:
        return heading.role in ("player", *FIGURES) and table.contents[column] == "figures"
    is_a_check = len(table.texts(column)) >= 10 and not any(text.strip("0.,") for text in table.texts(column))
    return table.contents[column] == "figures" and not is_a_check and not penalty_word(heading.text)
