"""A tournament in a real browser: the organiser's phone, a table's phone and the wall."""

import pytest
from playwright.sync_api import expect

from tests.support.forms import main_button, save

WALL = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}
READ_THE_WALL = """async () => {
  const { state, change } = await import("./page.js");
  const [pages, faults] = [new Map(), []];
  for (let turn = 0; turn < 20; turn++) {
    change(() => state.wall.turns++);
    await new Promise(requestAnimationFrame);
    const lines = [...document.querySelectorAll(".panels p")];
    const room = document.querySelector(".panels").getBoundingClientRect();
    for (const line of lines) {
      const [{ bottom, right }, name] = [line.getBoundingClientRect(), line.querySelector("span")];
      const fits = bottom <= room.bottom + 1 && right <= room.right + 1 && line.scrollWidth <= line.clientWidth;
      if (!fits || name.scrollWidth > name.clientWidth) faults.push(`${line.textContent} does not fit`);
      if (parseFloat(getComputedStyle(line).fontSize) < innerHeight / 30) faults.push(`${line.textContent} is small`);
    }
    pages.set(document.querySelector(".pages").textContent, lines.map((line) => line.querySelector("span").textContent));
  }
  return { names: [...pages.values()].flat(), faults };
}"""


def confirm(one, label):
    main_button(one, label).tap()
    one.confirm()


def test_a_round_is_run_from_the_page(club, phone, serve):
    keeper, watcher = serve("--lan")
    organiser = phone(keeper, "tournaments")
    entrants = "\n".join(f"{name}, {team}" for team, names in (("Red", "ABCD"), ("Blue", "EFGH")) for name in names)
    typed = {"Name": "Cup", "Players, one to a line: name, team, id": entrants, "Rules": ["wrc-2025"], "Rounds": "2"}
    save(organiser, "New tournament", typed)
    confirm(organiser, "Seat round 1")
    confirm(organiser, "Start the timer")
    expect(organiser.main.get_by_role("timer")).to_contain_text("74:5")
    first, second = club.json("tournament show Cup")["tables"]

    organiser.go("Table codes")
    secret = organiser.main.locator(".code a").first.get_attribute("href").partition("#")[2]
    table = phone(f"{organiser.address}#{secret}")
    confirm(table, "Score it hand by hand")
    table.win(first[1], first[0], "[3/30]")
    table.confirm()
    expect(table.main.get_by_role("timer")).to_be_visible()

    organiser.visit("game/1/more")
    save(organiser, "A substitute", {"Whose seat": [first[2]], "Who takes it": "Sam"})
    organiser.visit("game/1/more")
    confirm(organiser, "Call time")
    expect(table.main).to_contain_text("this is the last hand")
    table.win("Sam", first[3], "[3/30]")
    table.confirm()
    expect(table.main).to_contain_text("The game is over: time was called")

    organiser.visit("tournament/Cup/table/2")
    scores = dict(
        zip(
            (f"{wind}: {name}" for wind, name in zip(("East", "South", "West", "North"), second, strict=True)),
            ("45000", "35000", "25000", "15000"),
            strict=True,
        )
    )
    save(organiser, "Enter the final scores", scores)
    points = club.points("--tournament Cup")
    assert [points[name] for name in first] == [-13.9, 13.9, -30.0, -13.9]
    assert [points[name] for name in second] == [30.0, 10.0, -10.0, -30.0]

    wall = phone(watcher, "tournament/Cup/wall", **WALL)
    expect(wall.main).to_contain_text("+13.9")
    organiser.visit("tournament/Cup")
    confirm(organiser, "Seat round 2")
    expect(wall.main.locator("h1")).to_have_text("Cup, round 2 of 2")
    table.visit("")
    expect(table.main).to_contain_text("scan the code on it")
    table.page.goto(f"{organiser.address}#{secret}")
    expect(table.main.locator("h1")).to_have_text("Cup, round 2, table 1")
    assert secret not in table.page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href])")


def seat_a_cup(club, players, options=""):
    names = [f"Christopher Smith {number:03}" if number % 7 else f"山田 {number}" for number in range(players)]
    club.ok(["tournament", "new", "Cup", *names, "--rules", "ema-2025", *(options or "--rounds 2").split()])
    return names, club.json("tournament seat Cup")["tables"]


@pytest.mark.parametrize("players", [18, 80, 200])
def test_the_wall_is_readable_from_the_back_and_has_everyone(club, phone, serve, players):
    names, tables = seat_a_cup(club, players)
    scores = (145000, 35000, 25000, -85000)
    club.ok(["result", *map("{}={}".format, tables[0], scores), "--tournament", "Cup"], "tournament seat Cup --anyway")
    wall = phone(serve("--lan")[1], "tournament/Cup/wall", **WALL)
    expect(wall.main.locator(".code svg")).to_be_visible()
    for size in ({"width": 1280, "height": 720}, {"width": 1920, "height": 1080}):
        wall.page.set_viewport_size(size)
        wall.page.wait_for_timeout(100)
        read = wall.page.evaluate(READ_THE_WALL)
        assert read["faults"] == []
        assert sorted(name for name in read["names"] if name in names) == sorted(names * 2)  # seated, and ranked


def test_each_score_sheet_has_a_page(club, phone, serve):
    seat_a_cup(club, 120, "--rounds 1")
    desk = phone(serve()[1], "tournament/Cup/sheets", **WALL)
    expect(desk.main.locator(".form")).to_have_count(30)
    assert desk.page.pdf().count(b"/Type /Page\n") == 30


def test_the_organiser_who_scans_every_code_is_still_the_organiser(club, phone, serve):
    seat_a_cup(club, 40)
    organiser = phone(serve("--lan")[0], "tournament/Cup/codes")
    expect(organiser.main.locator(".code a")).to_have_count(10)
    for link in organiser.main.locator(".code a").all_inner_texts():
        with organiser.page.expect_request(
            lambda request, link=link: link[-32:] in request.headers.get("authorization", "")
        ):
            organiser.page.goto(f"{organiser.address}#{link.partition('#')[2]}")
    confirm(organiser.visit("tournament/Cup"), "Start the timer")
    assert club.json("tournament timer Cup")["timer"]["running"]


def test_a_hidden_round_stays_hidden_when_a_round_is_added(club, keeper):
    _names, (table,) = seat_a_cup(club, 4, "--rounds 1 --hide-last 1")
    club.ok(["result", *(f"{name}=30000" for name in table), "--tournament", "Cup"])
    save(keeper("tournament/Cup/settings"), "Change the settings", {"Rounds": "2"})
    assert [club.json("tournament show Cup")[key] for key in ("rounds", "hide_last")] == [2, 2]
