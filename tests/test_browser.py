"""The table page in a real browser, at the size of a phone."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="there is no chromium on PATH, so the page is not tested in a browser"
)

HANCHAN = """new Aki Ben 佐藤 Dee
riichi Ben
ron Ben 3/30 --from 佐藤
tsumo Ben 2/40
riichi Dee
draw Aki Dee
abort nine-terminals
riichi Aki
ron Ben 1/30 Dee 2/30 --from Aki --riichi-tile
chombo Ben
tsumo Aki riichi,pinfu,dora1 --riichi Aki
ron 佐藤 mangan --from Dee
tsumo Dee haneman
ron Aki 4/25 --from Ben
ron Aki 1/80 --from Dee
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking", "--disable-quic"]
        )


class Phone:
    def __init__(self, browser, link):
        self.page = browser.new_context(
            viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True
        ).new_page()
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(link)
        self.sheet, self.main = self.page.locator("dialog"), self.page.locator("main")

    def seat(self, name):
        return self.page.locator(f'[data-name="{name}"]')

    def tap(self, *labels):
        """On the open sheet. A label in brackets is a cell of the grid."""
        for label in labels:
            cell = self.sheet.locator(f'[data-value="{label[1:-1]}"]')
            (cell if label.startswith("[") else self.sheet.get_by_text(label, exact=True).locator("visible=true")).tap()

    def go(self, label):
        self.main.get_by_text(label, exact=True).tap()

    def confirm(self, last):
        self.tap("Confirm")
        expect(self.main.locator("header")).to_contain_text(last)

    def riichi(self, name):
        self.seat(name).get_by_text("Riichi").tap()
        expect(self.main.locator("header")).to_contain_text(f"riichi by {name}")

    def win(self, name, *labels):
        self.seat(name).get_by_text("Win").tap()
        self.tap(*labels)


@pytest.fixture
def phone(browser):
    phones = []
    yield lambda link: phones.append(Phone(browser, link)) or phones[-1]
    for one in phones:
        one.page.context.close()
        assert one.errors == []
        assert all(url.startswith("http://127.0.0.1:") for url in one.requests)


def test_a_whole_hanchan_by_tapping(club, serve, phone):
    tsumo, my = "Self-draw (tsumo)", phone(serve()[0])
    my.go("New game")
    for wind, name in zip(("East", "South", "West", "North"), ("Aki", "Ben", "佐藤", "Dee"), strict=True):
        my.sheet.get_by_label(wind).fill(name)
    my.tap("Next", "Confirm")
    my.riichi("Ben")
    my.win("Ben", "佐藤", "[3/30]")
    expect(my.sheet).to_contain_text("佐藤 pays Ben 3900")
    my.confirm("ron by Ben from 佐藤, 3 han 30 fu")
    my.win("Ben", tsumo, "[2/40]")
    my.confirm("tsumo by Ben, 2 han 40 fu")
    my.riichi("Dee")
    my.go("Draw")
    my.tap("Aki", "Next")
    my.confirm("draw, Aki and Dee tenpai")
    my.go("More")
    my.tap("Abortive draw", "nine terminals")
    my.confirm("abortive draw, nine terminals")
    my.riichi("Aki")
    my.win("Ben", "Aki", "On the riichi tile", "Another winner too", "[1/30]", "Dee", "[2/30]")
    my.confirm("and Dee (2 han 30 fu) from Aki")
    my.go("More")
    my.tap("Chombo", "Ben")
    my.confirm("chombo")
    my.riichi("Dee")
    my.go("Undo")
    my.confirm("undo")
    my.riichi("Aki")
    my.win("Aki", tsumo)
    my.sheet.get_by_label("Or type it").fill("riichi,pinfu,dora1")
    my.tap("Use")
    my.confirm("tsumo by Aki, 4 han 20 fu")
    my.win("佐藤", "Dee", "[mangan]")
    my.confirm("ron by 佐藤 from Dee, mangan")
    my.win("Dee", tsumo, "[haneman]")
    my.confirm("tsumo by Dee, haneman")
    my.win("Aki", "Ben", "[4/25]")
    my.confirm("ron by Aki from Ben, 4 han 25 fu")
    my.win("Aki", "Dee", "80 fu and more", "[1/80]")
    my.confirm("Over")

    paper = club.beside("paper.db")
    paper.sheet(HANCHAN)
    assert club.games() == paper.games()
    assert club.games()[0]["finished"]
    my.go("More")
    my.tap("Settle the evening")
    expect(my.main).to_contain_text("Who pays whom")


def test_counting_explaining_and_amending(table, serve, phone):
    table.ok("draw", "tsumo cho 3/30")
    my = phone(serve()[0] + "#/game/1")
    my.seat("Aki").get_by_text("23900").tap()
    expect(my.seat("Cho")).to_contain_text("+5400")
    my.go("More")
    my.tap("Count the sticks")
    for name, score in {"Aki": "24000", "Ben": "23000", "Cho": "29000", "Dee": "24000"}.items():
        my.sheet.get_by_label(name, exact=True).fill(score)
    my.tap("Check")
    expect(my.sheet).to_contain_text("Cho's tsumo was paid without the honba")
    my.confirm("count")
    my.go("Log")
    my.main.get_by_text("tsumo by Cho").tap()
    expect(my.main).to_contain_text("2 x 960 = 1920")
    my.go("Correct this hand")
    my.tap("Dee won", "Aki", "[2/40]")
    my.sheet.get_by_label("Why").fill("wrong hand")
    my.tap("Preview")
    expect(my.sheet).to_contain_text("Score was")
    my.confirm("a correction")
    assert table.scores() == [22100, 25000, 25000, 27900]
    assert table.json("history")["entries"][-1]["entry"].startswith("amend 2")


def test_the_gaps_give_way_to_the_latest_scores(table, serve, phone):
    my = phone(serve()[0] + "#/game/1")
    my.seat("Aki").get_by_text("25000").tap()
    table.ok("ron ben 3/30 --from cho")
    expect(my.seat("Ben")).to_contain_text("28900", timeout=10000)
    expect(my.seat("Cho")).to_contain_text("21100")


def test_a_game_by_final_scores_from_the_member_list(table, serve, phone):
    my = phone(serve()[0])
    my.go("Game by final scores")
    my.tap("Dee", "Cho", "Ben", "Aki")
    for wind, score in {"East": "60000", "South": "30000", "West": "11000", "North": "2000"}.items():
        my.sheet.get_by_label(f"{wind}'s score", exact=True).fill(score)
    my.sheet.get_by_label("Change the sign of North's score").tap()
    my.tap("Next")
    expect(my.sheet).to_contain_text("1000 short")
    my.sheet.get_by_label("Riichi sticks").fill("1")
    my.tap("Next")
    my.confirm("Over")
    assert table.points() == {"Dee": 71, "Cho": 10, "Ben": -29, "Aki": -52}


def test_other_screens_follow_and_a_hand_is_recorded_once(table, serve, phone):
    keeping, watching = serve("--lan")
    one, other, wall = phone(keeping), phone(keeping), phone(watching)
    for screen in (one, other, wall):
        screen.main.get_by_role("link", name="Aki, Ben, Cho, Dee").tap()
    expect(phone(keeping.partition("#")[0]).page.locator("#notice")).to_contain_text("secret")
    table.ok("riichi cho")
    for screen in (one, other, wall):
        expect(screen.seat("Cho")).to_contain_text("24000")
    expect(wall.main.get_by_text("Win")).to_have_count(0)

    for screen in (one, other):
        screen.win("Aki", "Ben", "[2/30]")
        expect(screen.sheet).to_contain_text("Ben pays Aki 2900")
    one.confirm("ron by Aki from Ben")
    other.tap("Confirm")
    expect(other.sheet).to_contain_text("entered in the meantime: ron by Aki from Ben, 2 han 30 fu")
    assert len(table.json("log")["hands"]) == 1
    other.tap("Mine is another entry", "Confirm")
    expect(wall.seat("Aki")).to_contain_text("32100")


@pytest.mark.parametrize("arrives", [False, True])
def test_a_failed_save_is_plain_and_can_be_tried_again(table, serve, phone, arrives):
    my = phone(serve()[0] + "#/game/1")
    my.win("Aki", "Ben", "[2/30]")
    expect(my.sheet).to_contain_text("Ben pays Aki 2900")
    my.page.route("**/api/entries", lambda route: (arrives and route.fetch(), route.abort()), times=1)
    my.tap("Confirm")
    expect(my.sheet.get_by_role("alert")).to_contain_text("may not be saved")
    my.tap("Confirm", *["It is in already"] * arrives)
    expect(my.sheet).to_be_hidden()
    assert table.scores() == [27900, 22100, 25000, 25000]
