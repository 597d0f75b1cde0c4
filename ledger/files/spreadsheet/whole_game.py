"""The columns that are a whole game's, and not one player's."""

import re

from ledger.files.spreadsheet import cells
from ledger.files.spreadsheet.headers import ROLES, tokens
from ledger.files.spreadsheet.reading import Meaning, Reading
from ledger.files.spreadsheet.table import Table

_BY_HEADER = (
    *("game", "table", "label", "rules", "id", "sticks", "friendly", "year", "month", "penalty"),
    *("tournament", "tournament_round", "tournament_table", "rate"),
)


def with_the_games_own(reading: Reading) -> Reading:
    table, meanings = reading.table, dict[int, Meaning]()
    free = [column for column in range(len(table.headers)) if column not in reading.meanings]
    for column in free:
        role = table.headers[column].role
        role = "table" if role == "game" and Meaning("game") in meanings.values() else role
        if role in _BY_HEADER and Meaning(role) not in meanings.values() and table.contents[column] != "dates":
            meanings[column] = Meaning(role)
    dates = [column for column in date_columns(table) if column in free]
    return reading.having(meanings | dict.fromkeys(dates[:1], Meaning("date")))


def date_columns(table: Table) -> list[int]:
    """Return the columns that could be the date of play, the likeliest first.

    Others may say when a season began, a row was saved or a member joined.
    """

    def doubts(column: int) -> tuple[object, ...]:
        heading, texts = table.headers[column], table.texts(column)
        is_numbers, never_changes = all(map(cells.is_figure, texts)), len(set(texts)) == 1
        has_times = any(re.search("[0-9]:[0-9]", text) for text in texts)
        is_named = heading.role == "date" or any(ROLES.get(word) == "date" for word in tokens(heading.text))
        is_empty = table.contents[column] == "nothing"
        return (
            not heading.certain,
            is_empty,
            is_numbers,
            never_changes,
            not is_named,
            has_times,
            cells.days_in(texts[:1]),
        )

    said = (n for n, heading in enumerate(table.headers) if heading.role == "date")
    found = (n for n, content in enumerate(table.contents) if content == "dates" and not table.headers[n].certain)
    return sorted({*said, *found}, key=lambda column: (doubts(column), column))
