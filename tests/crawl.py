"""A ledger with something of everything, and the screens that its page leads to."""

import re
from html import unescape
from urllib.parse import quote

from ledger.web.app import create_app
from ledger.web.guard import Keys
from tests.support import DATA

KEYS = Keys("keep", "watch")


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


def actions(screen):
    return [action for part in screen["parts"] for action in part.get("actions", [])]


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
    routes = [action["route"] for action in [screen["back"], *actions(screen)] if action]
    routes.append(screen["follow"])
    for part in screen["parts"]:
        if part.get("rows"):
            keys = re.findall(r'<tr[^>]* data-key="([^"]+)"', part["html"])
            routes += [f"{part['rows']}/{quote(unescape(key), safe='')}" for key in keys]
    return [route for route in routes if route is not None]
