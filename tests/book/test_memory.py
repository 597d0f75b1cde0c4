"""A server that remembers shows what one that has just started would."""

import random
import shutil

import pytest

from ledger.book import memory
from ledger.book.book import Book
from ledger.core.catalogues import catalogue
from ledger.core.language import speaking
from ledger.screens.access import Access
from ledger.screens.page import Page
from tests.support.crawl import KEYS

NAMES = ["Aki", "Ben", "Cho", "Dee", "Eve", "Fay"]
ROUTES = ["", "games", "games?q=ben", "standings?when=all", "standings?when=season", "standings?when=tonight"]
ROUTES += ["accounts", "balances", "evenings", "kitty", "members", "history", "evening/2025-01-03", "statement/Ben"]
ROUTES += ["player/Aki?when=all", "player/Aki/statistics", "player/Dee/statistics", "game/2"]
KEEPER = Access(keeper=True, watcher=True)
VISITORS = [(KEEPER, "en"), (KEEPER, "ja"), (Access(watcher=True), "en")]


def something_happens(dice, games):
    first, second, *_others = players = dice.sample(NAMES, 4)
    date, game, gap = f"2025-01-0{dice.randint(1, 9)}", dice.randint(1, max(games, 1)), 100 * dice.randint(0, 60)
    figures = " ".join(map("{}={}".format, players, (40000 + gap, 30000, 20000, 10000 - gap)))
    by_hands = [f"new {' '.join(players)} --date {date}", f"ron {first} 3/30 --from {second} --game {games + 1}"]
    return dice.choice(
        [
            *[[f"result {figures} --date {date}"]] * 4,
            *[[*by_hands, f"end --game {games + 1}"]] * 3,
            by_hands,
            [f"end --game {game}"],
            [f"undo --game {game}"],
            [f"amend 1 --add-riichi {first} --reason x --game {game}"],
            [f"revise --date {date} --reason x --game {game}"],
            [f"revise --friendly --reason x --game {game}"],
            [f"void game --reason x --game {game}"],
            [f"same {game} {dice.randint(1, max(games, 1))}"],
            [f"penalty {first} 5 --reason late --date {date}"],
            [f"settle --date {date} --paid"],
            [f"terms --rate {dice.choice((10, 50))} --unit yen"],
            [f"members alias {first} {first}{dice.randint(1, 9)}"],
            [f"members guest {first}"],
            [f"revoke club.{dice.randint(1, 20)} --reason x"],
        ]
    )


def check_same_screens(remembering, club):
    afresh = Page(Book(club.path, "Kim"), KEYS)
    for access, language in VISITORS:
        with speaking(catalogue(language)):
            for route in ROUTES:
                assert remembering.screen(route, access).reply == afresh.screen(route, access).reply, route


@pytest.mark.parametrize("seed", range(3))
def test_every_screen_is_as_if_read_afresh(club, monkeypatch, seed):
    monkeypatch.setattr(memory, "_UNSETTLED", 2)
    dice, page = random.Random(seed), Page(Book(club.path, "Kim", memory=memory.Memory()), KEYS)
    club.ok("season Winter 2025-01-02 2025-01-31 --no-guests")
    for _step in range(30):
        for line in something_happens(dice, club.query("SELECT max(stream) FROM event")[0][0]):
            club.run(line)
        check_same_screens(page, club)


def test_a_ledger_that_is_put_back_from_a_backup_is_read_anew(club):
    page, backup = Page(Book(club.path, "Kim", memory=memory.Memory()), KEYS), club.path.with_name("backup.db")
    club.ok("result Aki=40000 Ben=30000 Cho=20000 Dee=10000")
    shutil.copy(club.path, backup)
    for later in ("penalty aki 5 --reason late", "penalty ben 7 --reason late", "games"):
        shutil.copy(backup, club.path)
        club.ok(later)
        check_same_screens(page, club)
