"""Each of the page's screens on a large ledger, beside the same screen on a ledger with one evening's first game."""

import json
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from click.testing import CliRunner

from ledger.cli import app
from ledger.core import clock
from ledger.screens.access import Keys
from ledger.server.app import create_app
from scripts.benchmark import games

TURNS = 9
ROUTES = [
    "game/{open}",
    *(f"game/{{open}}/{view}" for view in ("more", "log", "hand/2", "history", "audit", "needs", "rules")),
    *("game/{over}", "tonight", "games", "games?q=player7", "members", "members?q=player1"),
    *(f"{screen}?when={when}" for screen in ("standings", "player/Player1") for when in ("tonight", "season", "all")),
    *("player/Player1/statistics", "evening", "accounts", "balances", "evenings", "kitty", "statement/Player1"),
    *("club", "seasons", "rules", "history", "tournaments", "tournament/Cup"),
    *(
        f"tournament/Cup/{view}"
        for view in ("standings", "players", "settings", "results", "table/1", "wall", "seating", "sheets")
    ),
]


class Served:
    """A ledger behind a running server, with terms, a season, a tournament, a finished game and an open one."""

    def __init__(self, path: Path) -> None:
        self._path, self._results = path, 0
        year, players = int(clock.today()[:4]), " ".join(games.MEMBERS[:4])
        self.enter("terms --rate 50 --unit yen")
        self.enter(f"season Latest {year - 1}-01-01 {year}-12-31")
        self.enter(f"tournament new Cup {' '.join(games.MEMBERS[:16])} --rounds 3")
        self.enter("tournament seat Cup")
        self.over = self.finish_a_game()
        self.open = self.enter(f"new {players}")
        self.enter(f"ron Player1 3/30 --from Player2 --game {self.open}")
        server = create_app(path, "bench", Keys("keeper", "watcher"))
        server.page.prepare()
        self._client = server.test_client()
        self._client.environ_base["HTTP_AUTHORIZATION"] = "Bearer keeper"

    def enter(self, line: str) -> int:
        done = CliRunner().invoke(app.tenbou, ["--db", str(self._path), *line.split(), "--json"])
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout).get("game", 0)

    def play_on(self) -> None:
        self.enter(f"riichi Player3 --game {self.open}")
        self.enter(f"undo --yes --game {self.open}")

    def finish_a_game(self) -> int:
        self._results += 1
        scores = (40000 + 100 * self._results, 30000, 20000, 10000 - 100 * self._results)
        players = [games.MEMBERS[0], *games.MEMBERS[4 + self._results % 50 :]]
        return self.enter(f"result {' '.join(map('{}={}'.format, players, scores))} --again")

    def milliseconds(self, route: str) -> float:
        began = time.perf_counter()
        answer = self._client.get("/api/screen", query_string={"route": route.format(open=self.open, over=self.over)})
        assert answer.status_code == 200, answer.text
        return (time.perf_counter() - began) * 1000


def report(folder: Path, ledger: Path, of: str) -> None:
    """The two ledgers take turns. A screen is timed after an entry at a table, and as the first after a game's end."""
    print(f"| A screen, {of} | In play | Nearly empty | Ratio | After a game | Nearly empty | Ratio |\n|{'---|' * 7}")
    large = Served(Path(shutil.copy(ledger, folder / "screens.db")))
    for number, route in enumerate(ROUTES):
        small, cells = Served(folder / f"screens-{number}.db"), []
        changes: tuple[Callable[[Served], object], ...] = (Served.play_on, Served.finish_a_game)
        for change in changes:
            turns = []
            for _ in range(TURNS):
                turns.append([(change(served), served.milliseconds(route))[1] for served in (large, small)])
            own, yardstick = map(median, zip(*turns, strict=True))
            cells.append(f"{own:.1f} ms | {yardstick:.1f} ms | {own / yardstick:.1f}")
        print(f"| `{route}` | {' | '.join(cells)} |", flush=True)
