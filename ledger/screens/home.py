"""Tonight: the tables being played and the evening's standings. And the list of all games."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from msgspec.structs import replace

from ledger.book.queries import Ledger
from ledger.club.period import Period
from ledger.core.catalogues import CODE
from ledger.core.dates import days_after
from ledger.core.event import Day
from ledger.core.language import _, pgettext
from ledger.core.words import fold
from ledger.game.events import Summary
from ledger.game.replay import Game
from ledger.game.substitutes import as_played
from ledger.screens import game_forms
from ledger.screens.blocks import say
from ledger.screens.lists import Paged, Query, game_row, games_by_evening
from ledger.screens.parts import Action, Actions, Cell, Part, Row, Rows, Screen, Search, link, menu, seen
from ledger.screens.standings import evening_standings, latest_evening
from ledger.screens.table import round_name
from ledger.screens.wording import day_name, facts
from ledger.views.blocks import Text, quiet
from ledger.views.game.overview import facts_of
from ledger.views.tournament.overview import stage

Test = Callable[[tuple[int, Summary]], bool]

_MOST_WORDS = 10
_MOST_TABLES = 12
_LATEST_GAMES = 4


def home(ledger: Ledger, _query: Query) -> Screen:
    today, date = ledger.stamp.day, latest_evening(ledger)
    parts: list[Part] = [
        menu(_running_tournaments(ledger)),
        _tables(ledger),
        Actions([game_forms.new_game(ledger), game_forms.by_result(ledger, points=False)]),
    ]
    if seals := ledger.in_order_played(Period(date, date)):
        title = _("Tonight's standings") if date == today else _("Last time, {date}", date=day_name(date))
        latest = [game_row(ledger, *sealed) for sealed in reversed(seals[-_LATEST_GAMES:])]
        parts += [
            *evening_standings(ledger, date, title),
            Actions([] if ledger.hides_money else [link(_("Who pays whom"), "evening", date)], "list"),
            Rows(latest, _("Latest games"), link(_("All games"), "games")),
        ]
    elif not ledger.every_game:
        parts += say(quiet(_("No game has been played yet.")))
    club = replace(link(_("The club"), "club"), icon="menu")
    return Screen(_("Tonight"), None, parts, seen(ledger), "", menu=club)


def games(ledger: Ledger, query: Query) -> Screen:
    def newest_first() -> list[tuple[int, Summary]]:
        return sorted(ledger.every_game.items(), key=lambda game: game[1].date)[::-1]

    found = iter(ledger.remembered("games", newest_first))
    for test in _tests(fold(query.get("q", "")), ledger):
        found = filter(test, found)
    page = Paged(found, query, "games")
    parts = [Search(_("Find a player, a date or a number")), *games_by_evening(ledger, page.items), *page.end]
    if not ledger.every_game:
        parts = say(Text(_("No game has been played yet.")))
    return Screen(pgettext("a list", "Games"), None, parts, seen(ledger), "games")


def _tests(asked: str, ledger: Ledger) -> list[Test]:
    """Return what a game has to pass. A search is its title or its date as the list has them, or else single words."""
    digits = re.sub("[^0-9]", "", asked)[:9]
    if digits and asked == fold(str(_("Game {game}", game=digits))):
        return [lambda game: game[0] == int(digits)]
    if asked and not asked.isdigit() and not ledger.roster.search(asked):
        spoken = ledger.remembered(
            ("days", str(CODE)), lambda: {day: fold(str(day_name(day))) for day in _days(ledger)}
        )
        at_a_start = re.compile(f"(?<![0-9a-z]){re.escape(asked)}")
        if days := {day for day, words in spoken.items() if at_a_start.search(words)}:
            return [lambda game: game[1].date in days]
    tests, words = [], asked.split()[:_MOST_WORDS]
    while words:  # as many as are of one name stay together
        size = next((size for size in range(len(words), 1, -1) if ledger.roster.search(" ".join(words[:size]))), 1)
        tests.append(_has(" ".join(words[:size]), ledger))
        del words[:size]
    return tests


def _days(ledger: Ledger) -> set[Day]:
    return ledger.remembered("days", lambda: {game.date for game in ledger.every_game.values()})


def _has(word: str, ledger: Ledger) -> Test:
    """Return the test for a word of a search: a member's name, a date or its beginning, a number, or in a label."""
    numbers = {number for name in ledger.roster.search(word) for number in ledger.games_of(name)}
    if word.isascii() and word.isdigit():
        numbers.add(int(word[:9]))
    days = {date for date in _days(ledger) if len(word) > 3 and date.startswith(word.replace("/", "-"))}

    def has_word(game: tuple[int, Summary]) -> bool:
        number, summary = game
        return number in numbers or summary.date in days or (bool(summary.label) and word in fold(summary.label))

    return has_word


def _tables(ledger: Ledger) -> Rows:
    """List the games that are being played. Of many, the latest have their scores."""
    playing = dict(reversed(ledger.open_games().items()))
    replayed = dict(ledger.games(islice(playing, _MOST_TABLES)))
    rows = [
        _table_row(ledger, number, replayed[number]) if number in replayed else game_row(ledger, number, summary)
        for number, summary in playing.items()
    ]
    return Rows(rows, _("Being played"))


def _table_row(ledger: Ledger, number: int, game: Game) -> Row:
    state, title = as_played(game).state, _("Game {game}", game=number)
    note = facts(title, game.start.date if game.start.date != ledger.stamp.day else "", facts_of(game.summary))
    cells = [Cell(name, str(score)) for name, score in zip(state.players, state.scores, strict=True)]
    return Row(round_name(state), note, cells=cells, action=link(title, "game", number))


def _running_tournaments(ledger: Ledger) -> Iterator[Action]:
    """Link to the tournaments that have not begun, or had a round seated in the last week."""
    since = days_after(ledger.stamp.day, -7)
    for tournament in reversed(list(ledger.tournaments.values())):
        if not tournament.round or tournament.seated[tournament.round].day >= since:
            yield replace(link(tournament.name, "tournament", tournament.name), note=stage(tournament))
