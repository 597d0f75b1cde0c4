import os
import sqlite3
import time

import pytest
from hypothesis import HealthCheck, settings

from db import store
from tests.support.club import ROOT, Club
from tests.support.servers import Servers

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def queries_compiled_once():
    """Each command makes its own engines, which would spend half of its time on compiling the same queries again.

    SQLAlchemy keeps a compiled query under its dialect, so the engines share that too.
    """
    new_engine = store._engine
    first = new_engine(lambda: sqlite3.connect(":memory:"))
    first.connect().close()  # from which the dialect learns what this SQLite can do
    compiled = {}

    def engine_that_shares(creator):
        engine = new_engine(creator)
        engine.dialect = first.dialect
        engine.update_execution_options(compiled_cache=compiled)
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, "_engine", engine_that_shares)
        yield


@pytest.fixture(autouse=True, scope="session")
def this_checkout():
    """For the processes that tests start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
        yield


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


@pytest.fixture
def serve(club, tmp_path_factory, monkeypatch):
    """Starts servers on free ports, with their secrets in a folder of the test's own."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    servers = Servers(club, tmp_path_factory.mktemp("printed"))
    yield servers
    servers.stop()
