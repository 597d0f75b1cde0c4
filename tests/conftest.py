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


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """Whatever language this machine is set to."""
    monkeypatch.delenv("TENBOU_LANG", raising=False)
    monkeypatch.setenv("LANGUAGE", "C")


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


class Servers:
    """Runs `tenbou serve`. `port` and `printed` are those of the latest, and `printed` ends with its second link."""

    def __init__(self, club):
        self.club, self.running = club, []
        self.port, self.options, self.printed = 0, "", ""

    def __call__(self, options="", port=0):
        """Gives the scorekeeper's link and the watchers'. Those of --lan are turned to loopback."""
        command = self.club.command(f"serve --port {port} {options}")
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        self.running.append(server)
        self.options, self.printed, links = options, "", []
        while len(links) < 2:
            line = server.stdout.readline()
            assert line, self.printed
            self.printed += line
            links += re.findall(r"https?://\S+#\S+", line)
        self.port = int(re.search(r"\d\.\d+:(\d+)", self.printed)[1])
        return [re.sub(r"^http://[\d.]+", "http://127.0.0.1", link) for link in links]

    def stop(self):
        while self.running:
            server = self.running.pop()
            server.kill()
            server.communicate()

    def restart(self, more_options=""):
        """The latest again, on the same port, whether or not it was stopped."""
        options = self.options
        self.stop()
        links = self(f"{options} {more_options}", self.port)
        self.options = options
        return links


@pytest.fixture
def serve(club, tmp_path_factory, monkeypatch):
    """Starts servers on free ports, with their secrets in a folder of the test's own."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    servers = Servers(club)
    yield servers
    servers.stop()
