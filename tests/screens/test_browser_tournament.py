"""A tournament in a real browser: the organiser's phone, a table's phone and the wall."""

from playwright.sync_api import expect

from tests.support.forms import main_button, save

WALL = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}
FITS = "[...document.querySelectorAll('.wall .blocks')].every(one => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight)"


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
    expect(table.main.locator("h1")).to_have_text("Cup, round 2, table 1")


def test_the_wall_shows_120_players_without_scrolling_and_each_sheet_has_a_page(club, phone, serve):
    names = [f"Player {number:03}" for number in range(120)]
    club.ok(["tournament", "new", "Cup", *names, "--rounds", 1, "--rules", "ema-2025"], "tournament seat Cup")
    table = club.json("tournament show Cup")["tables"][0]
    club.ok(["result", *(f"{name}=30000" for name in table), "--tournament", "Cup"])
    wall = phone(serve()[1], "tournament/Cup/wall", **WALL | {"viewport": {"width": 1920, "height": 1080}})
    expect(wall.main.locator(".narrow tr")).to_have_count(120)
    wall.page.wait_for_function(f"() => {FITS}")
    wall.visit("tournament/Cup/sheets")
    expect(wall.main.locator(".form")).to_have_count(30)
    assert wall.page.pdf().count(b"/Type /Page\n") == 30
