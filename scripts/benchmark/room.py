"""A tournament's room on loopback: phones arrive together, and then some score their tables while the rest watch.

The phones do as the page does. Each loads its files over up to six connections, and then asks for its screen in turn.
"""

import asyncio
import json
import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from ledger.book.book import Book
from ledger.screens.access import Keys, TableKey

TENBOU = str(Path(sys.executable).with_name("tenbou"))
TABLES, WATCHERS = 50, 150
PAUSE = 5.0  # the most seconds between a table's entries; a real one takes minutes
OPEN_FILES = 256  # as macOS has it
WATCHED = ("tournament/Cup/standings", "tournament/Cup", "", "tournament/Cup/wall")
FILES = ("page.css", "page.js", "static/icon.svg", "static/manifest.json", "words.json")

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Phone:
    def __init__(self, port: int, secret: str, route: str = "") -> None:
        self._port, self._secret, self.route = port, secret, route
        self._idle: list[Connection] = []
        self._six = asyncio.Semaphore(6)
        self.screen: dict[str, Any] = {}
        self.entries: list[float] = []  # seconds that each took

    async def ask(self, path: str, content: object = None) -> bytes:
        """Make a request. As in a browser, it is made again if the server had closed an idle connection."""
        body = b"" if content is None else json.dumps(content).encode()
        head = (
            f"{'POST' if body else 'GET'} /{path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n"
            f"Authorization: Bearer {self._secret}\r\nContent-Type: application/json\r\nAccept-Language: en\r\n"
            f"Accept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        async with self._six:
            while True:
                was_idle = bool(self._idle)
                reader, writer = (
                    self._idle.pop() if was_idle else await asyncio.open_connection("127.0.0.1", self._port)
                )
                try:
                    writer.write(head.encode() + body)
                    headers = (await reader.readuntil(b"\r\n\r\n")).lower()
                    answer = await reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
                except (asyncio.IncompleteReadError, ConnectionError):
                    writer.close()
                    if was_idle:
                        continue
                    raise
                self._idle.append((reader, writer))
                assert headers.startswith(b"http/1.1 200"), (path, answer)
                return answer

    async def arrive(self) -> None:
        await self.ask("")
        await asyncio.gather(*map(self.ask, FILES))
        await self.refresh()

    async def refresh(self) -> None:
        self.screen = json.loads(await self.ask(f"api/screen?{urlencode({'route': self.route})}"))

    async def follow(self) -> None:
        while True:
            before = self.screen
            pulse = json.loads(await self.ask(f"api/pulse?{urlencode({'route': self.route, 'shown': before['mark']})}"))
            self._secret = ",".join(pulse["keys"]) or self._secret
            if "screen" in pulse and before is self.screen:
                self.screen = pulse["screen"]
            await asyncio.sleep(0.5 if pulse["scores"] else 1)

    async def enter(self, **command: object) -> None:
        entry = {"id": uuid4().hex, "commands": [command], "seen": self.screen["seen"], "another": True}
        if command["command"] != "riichi":
            entry["confirmed"] = json.loads(await self.ask("api/entries", entry | {"preview": True}))["fingerprint"]
        began = time.perf_counter()
        self.route = json.loads(await self.ask("api/entries", entry))["route"]
        self.entries.append(time.perf_counter() - began)
        await self.refresh()

    async def play(self, table: int, players: tuple[str, ...], pause: float) -> None:
        """Play a game of eight hands, each with a riichi."""
        chance = Random(table)
        await asyncio.sleep(chance.uniform(0, pause))
        await self.enter(command="new", players=players, tournament="Cup", round=1, table=table)
        for hand in range(8):
            game, winner, loser = self.screen["seen"]["game"], players[(hand + 1) % 4], players[(hand + 2) % 4]
            await asyncio.sleep(chance.uniform(0, pause))
            await self.enter(command="riichi", game=game, players=[winner])
            await asyncio.sleep(chance.uniform(0, pause))
            value = chance.choice(["2/30", "3/30", "3/40"])
            await self.enter(command="ron", game=game, wins=[{"player": winner, "value": value}], discarder=loser)


@contextmanager
def serving(folder: Path, path: Path) -> Iterator[tuple[int, Keys]]:
    """Start the server on one core, and give its port and its keys."""

    def restrict() -> None:
        resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    home = {"HOME": str(folder), "XDG_STATE_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    command = [TENBOU, "--db", str(path), "serve", "--port", "0"]
    streams: Any = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, env=os.environ | home, preexec_fn=restrict, **streams) as server:
        try:
            assert server.stdout
            keeper, watcher = (urlsplit(server.stdout.readline().split()[-1]) for _link in range(2))
            yield keeper.port or 0, Keys(keeper.fragment, watcher.fragment)
        finally:
            server.kill()


async def hold(
    path: Path, port: int, keys: Keys, tables: int, watchers: int, pause: float
) -> tuple[list[Phone], float]:
    """Return the phones once every table has finished, and the seconds until the last of them showed a screen."""
    with Book(path, "bench").reading() as opened:
        cup = opened.tournament("Cup")
    await Phone(port, keys.keeper).refresh()  # the server has worked out its first screens
    seated, arrivals, following = dict(enumerate(cup.seated[1].tables[:tables], 1)), [], []
    scoring = {number: Phone(port, keys.table_secret(TableKey.of(cup, number))) for number in seated}
    watching = [Phone(port, keys.watcher, WATCHED[number % len(WATCHED)]) for number in range(watchers)]
    phones, began = [*scoring.items(), *((0, phone) for phone in watching)], time.perf_counter()

    async def visit(table: int, phone: Phone) -> None:
        await phone.arrive()
        arrivals.append(time.perf_counter() - began)
        following.append(asyncio.create_task(phone.follow()))
        if table:
            await phone.play(table, seated[table], pause)

    Random(0).shuffle(phones)
    await asyncio.gather(*(visit(*phone) for phone in phones))
    await asyncio.sleep(2)
    for task in following:
        assert not task.done(), task.exception()
        task.cancel()
    for _table, phone in phones:
        shown = phone.screen["mark"]
        await phone.refresh()
        assert phone.screen["mark"] == shown, f"a phone was left behind on {phone.route!r}"
    return [phone for _table, phone in phones], max(arrivals)


def run(folder: Path, ledger: Path, tables: int, watchers: int, pause: float) -> tuple[list[Phone], float]:
    path = Path(shutil.copy(ledger, folder / "room.db"))
    players = [f"Guest{number}" for number in range(4 * TABLES)]
    setting_up = (
        ["new", "Cup", *players, "--rounds", "4", "--rules", "ema-2025"],
        ["seat", "Cup"],
        ["timer", "Cup", "start"],
    )
    for words in setting_up:
        subprocess.run([TENBOU, "--db", path, "tournament", *words], check=True, capture_output=True)
    with serving(folder, path) as (port, keys):
        outcome = asyncio.run(hold(path, port, keys, tables, watchers, pause))
    with Book(path, "bench").reading() as opened:
        games = dict(opened.games(opened.fixtures())).values()
        assert [(len(game.history), bool(game.result)) for game in games] == [(17, True)] * tables, "an entry was lost"
    return outcome


def report(folder: Path, ledger: Path, of: str) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2048), most))
    (lone,), _seconds = run(folder, ledger, 1, 0, 1.0)
    phones, arrival = run(folder, ledger, TABLES, WATCHERS, PAUSE)
    alone, entries = median(lone.entries), [seconds for phone in phones for seconds in phone.entries]
    print(f"| {len(phones)} phones and {TABLES} tables, {of}, one core | Time | Times an entry alone |\n|---|---|---|")
    print(f"| An entry alone | {alone * 1000:.0f} ms | |")
    slow = quantiles(entries, n=100)[-1]
    for what, seconds in ((f"Half of {len(entries)} entries", median(entries)), ("99%", slow), ("All", max(entries))):
        print(f"| {what} | {seconds * 1000:.0f} ms | {seconds / alone:.1f} |")
    print(f"| Until every phone has its first screen | {arrival:.1f} s | |")
