"""A club of 150 members and 600 games, and what its screens are for."""

import random

import pytest
from playwright.sync_api import expect

FIRST_NAMES = "Yuki Yuko Aki Ben Cho Dee Emma Finn Hana Ivo José Kenji Lena Mio Noor"
LAST_NAMES = "Sato Tanaka Müller Smith Novak Okafor Berg Ito Rossi Vega"
MEMBERS = [f"{first} {last}" for first in FIRST_NAMES.split() for last in LAST_NAMES.split()]


@pytest.fixture
def big(club):
    """Twelve games on each of 50 evenings. Every member has 16."""
    seats, lines = [], []
    for seed in range(16):
        seats += random.Random(seed).sample(MEMBERS[: len(MEMBERS) // 2], 75)
        seats += random.Random(seed).sample(MEMBERS[len(MEMBERS) // 2 :], 75)
    for game in range(600):
        scores = (41000 + 100 * (game % 90), 29000, 20000, 10000 - 100 * (game % 90))
        figures = " ".join(f"'{name}={score}'" for name, score in zip(seats[4 * game :], scores, strict=False))
        lines.append(f"result {figures} --date 2024-{game // 60 + 1:02}-{game % 60 // 12 + 1:02}")
    club.ok("terms --rate 10 --unit yen")
    club.sheet("\n".join(lines))
    return club


def height(one):
    return one.page.evaluate("document.documentElement.scrollHeight")


def test_members_games_and_the_picker_are_searched(big, keeper):
    one = keeper("members")
    one.main.get_by_label("Find a name").press_sequentially("yuk")
    expect(one.main.get_by_role("listitem")).to_have_count(20)
    one.main.get_by_label("Find a name").fill("jose mul")
    expect(one.main.get_by_role("listitem")).to_have_text(["José Müller16 games"])

    one.go("Games")
    for typed, latest, count in (("347", 347, 1), ("2024-03-02", 144, 12), ("Game 12", 12, 1), ("1 feb", 72, 12)):
        one.main.get_by_label("Find a player").fill(typed)
        expect(one.main.get_by_role("listitem").first).to_contain_text(f"Game {latest}")
        expect(one.main.get_by_role("listitem")).to_have_count(count)

    one.main.get_by_label("Find a player").fill("yuki okafor")
    expect(one.main.get_by_role("listitem")).to_contain_text(["Yuki Okafor"] * 16)
    expect(one.main.get_by_role("listitem")).to_have_count(16)

    one.go("Tonight", "New game")
    for wind, typed, name in (
        ("East", "Yuk", "Yuki Berg"),
        ("South", "vega", "Aki Vega"),
        ("West", "noor i", "Noor Ito"),
    ):
        one.field(wind).press_sequentially(typed)
        one.sheet.locator(".suggested").get_by_text(name).tap()
    one.tap("Next")
    one.confirm()
    assert big.json("log")["players"] == ["Yuki Berg", "Aki Vega", "Noor Ito"]


def test_no_screen_is_long_and_back_returns_to_where_the_list_was(big, keeper):
    one = keeper("")
    for tab, shown in (("Money", " pays "), ("Standings", "600 games"), ("Members", "16 games"), ("Games", "Game 600")):
        one.go(tab)
        expect(one.main).to_contain_text(shown)
        assert height(one) < 3000
    one.go("Show more")
    row = one.row("Game 540")
    row.scroll_into_view_if_needed()
    scrolled = one.page.evaluate("scrollY")
    for go_back in (lambda: one.go("Back"), one.page.go_back):
        row.tap()
        expect(one.main.locator("h1")).to_have_text("Game 540")
        go_back()
        expect(row).to_be_in_viewport()
        assert one.page.evaluate("scrollY") == scrolled

    one.go("Members")
    one.main.get_by_label("Find a name").fill("Lena")
    one.go("Lena Rossi")
    one.go("Last time", "All time", "Back")
    expect(one.main.get_by_label("Find a name")).to_have_value("Lena")


def test_a_transfer_is_listed_once_and_paid_by_its_tick(club, keeper):
    club.ok("terms --rate 10 --unit yen", "result Aki=40000 Ben=30000 Cho=20000 Dee=10000")
    one = keeper("")
    one.go("Who pays whom")
    expect(one.main.get_by_text("Dee pays Aki 400 yen")).to_have_count(1)
    one.row("Dee pays Aki 400 yen").get_by_title("Mark as paid").tap()
    one.confirm()
    expect(one.main.get_by_text("Dee pays Aki")).to_have_count(0)
    colours = "node => getComputedStyle(node).color"
    paid, owing = (one.row(text).locator(".figure").evaluate(colours) for text in ("-40.0 points", "-20.0 points"))
    assert paid != owing
    one.row("Dee paid Aki 400 yen").get_by_title("Undo").tap()
    one.tap("entered wrongly", "Next")
    one.confirm()
    expect(one.main.get_by_text("Dee pays Aki 400 yen")).to_have_count(1)
    expect(one.visit("history").row("entered wrongly")).to_contain_text("Dee paid Aki 400 yen")


@pytest.mark.parametrize("players", ["Aki Ben Cho Dee", "Aki Ben Cho"])
def test_the_next_game_keeps_each_card_facing_its_owner(club, keeper, players):
    def sides():
        return [one.seat(name).get_attribute("class").split()[1] for name in players.split()]

    club.ok(f"new {players}")
    one = keeper("game/1")
    one.main.get_by_title("Turn the table").tap()
    before = sides()
    club.ok("ron ben 2yakuman --from cho")
    one.go("Next game")
    one.tap("Rotate the seats", "Next")
    one.confirm("Game 2")
    expect(one.main.locator(".dealer")).to_contain_text("Ben")
    assert sides() == before


def test_a_screen_that_is_loading_says_so(table, keeper):
    one, held = keeper(""), []
    expect(one.main).to_contain_text("Being played")
    one.page.route("**/api/screen*", lambda route: held.append(route))
    one.go("Members")
    expect(one.main).to_have_text("Loading…")
    one.page.unroute("**/api/screen*")
    expect(one.main).to_contain_text("Aki")
