"""A ledger with something of everything, and the screens that its page leads to."""

from ledger.screens.access import Keys
from ledger.server.app import create_app
from tests.support.club import DATA

KEYS = Keys("keep", "watch", address="http://127.0.0.1:8765/")


def client(club, secret="keep"):
    page = create_app(club.path, "Kim", KEYS).test_client()
    page.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
    return page


def enrich(club):
    """Game 6 is being played, with a wrong payment, a dispute and a count that differs."""
    club.ok("terms --rate 50 --unit yen", ["import", DATA / "every-entry.sheet"])
    club.sheet(
        "new Aki Ben Cho Bartholomew-Featherstonehaugh --date 2025-01-16;"
        "ron Ben 3/30 --from Cho --paid 4200; tsumo Ben 2/40; dispute 2 --note 'was it 40 fu';"
        "count Aki=23000 Ben=34100 Cho=20100 Bartholomew-Featherstonehaugh=22800"
    )
    club.ok(
        "season Winter 2025-01-01 2025-02-28",
        "penalty Ben 5 --reason late --date 2025-01-09",
        "settle --date 2025-01-09 --cost Aki=1200 --chip-value 100 --chips Aki=2,Ben=-2",
        "pay Eve Ben 100",
        "members alias Aki Akira",
    )


def parts(holder):
    """A screen's or a preview's parts, with those that are folded away."""
    return [own for part in holder.get("parts", ()) for own in (part, *parts(part))]


def rows(screen):
    return [row for part in parts(screen) for row in part.get("rows", ())]


def actions(screen):
    buttons = [action for part in parts(screen) for action in part.get("actions", ())]
    buttons += [part["link"] for part in parts(screen) if part["type"] == "rows"]
    return list(filter(None, [*buttons, *(row[key] for row in rows(screen) for key in ("action", "side"))]))


def text_of(holder):
    """All that a screen or a preview says, with its HTML as it is."""
    shown = [*parts(holder), *rows(holder)]
    shown += [cell for own in shown for cell in own.get("cells", ())]
    keys = ("html", "title", "caption", "text", "lead", "label", "note", "figure")
    return " ".join(own[key] for own in shown for key in keys if own.get(key)).replace("\N{NO-BREAK SPACE}", " ")


def crawl(page):
    """Each screen that can be reached from the first, by its route. None may be refused."""
    screens, waiting = {}, [""]
    while waiting:
        route = waiting.pop(0)
        if route in screens:
            continue
        answer = page.get("/api/screen", query_string={"route": route})
        assert answer.status_code == 200, (route, answer.text)
        screens[route] = answer.json
        waiting += _routes(answer.json)
    return screens


def _routes(screen):
    links = [action for action in [screen["back"], screen["menu"], *screen["bar"], *actions(screen)] if action]
    return [route for route in [screen["follow"], *(action["route"] for action in links)] if route is not None]


def hold_a_tournament(club):
    """Round 2 of 2 is hidden. Its table 1 has a result, in game 3, and table 2 has not begun."""
    club.ok(
        "tournament new Cup Aki Ben Cho Dee --team Red --rounds 2 --rules ema-2025 --hide-last 1",
        "tournament join Cup Eve Fay Gen",
        "tournament seat Cup --table Aki,Ben,Cho,Dee --table 'Eve,Fay,Gen,Fill-in 1'",
        "result Aki=45000 Ben=35000 Cho=25000 Dee=15000 --tournament Cup",
        "result Eve=42000 Fay=34000 Gen=26000 'Fill-in 1=18000' --tournament Cup",
        "tournament seat Cup --table Aki,Eve,Cho,Gen --table 'Ben,Fay,Dee,Fill-in 1'",
        "tournament timer Cup start",
        "result Aki=77700 Eve=20000 Cho=12300 Gen=10000 --tournament Cup",
    )
