import re
import subprocess
import time

import pytest
from hypothesis import HealthCheck, settings

from tests.support import Club

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def zone(monkeypatch):
    """Sets the machine's time zone."""

    def change(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be set here")
    yield change
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def club(tmp_path, monkeypatch):
    """A ledger that does not exist yet, in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TENBOU_DB", raising=False)
    monkeypatch.setenv("TENBOU_BY", "Kim")
    return Club(tmp_path / "club.db")


@pytest.fixture
def table(club):
    """A ledger with one game just started."""
    club.ok("new Aki Ben Cho Dee")
    return club


@pytest.fixture
def serve(club):
    """Starts `tenbou serve` on a free port, and gives the links that it prints, on loopback."""
    servers = []

    def start(options=""):
        command = club.command(f"serve --port 0 {options}")
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"))
        links = (match for line in servers[-1].stdout if (match := re.search(r"http://[\d.]+(:\S+)", line)))
        return [f"http://127.0.0.1{next(links)[1]}" for _ in range(2 if "--lan" in options else 1)]

    yield start
    for server in servers:
        server.kill()
        server.wait()
