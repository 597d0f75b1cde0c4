"""The bar of a long job, on a clock that the tests move."""

import io
import re
import sys
from itertools import count

import pytest

from ledger.book import progress, verifying
from ledger.cli.progress import BAR, Bar
from tests.support.club import SAMPLE

DRAWN = r"\r\[#*-*\] +\d+%"
CLEARED = r"\r +\r"
JOBS = [
    "verify",
    "backup copy.db",
    "report club.html",
    "export all.xlsx",
    "export all.csv",
    "export all.jsonl",
    "export all.sheet",
    "audit --all",
    "accounts",
    "stats Aki",
    "import games.sheet",
]


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def season(club, monkeypatch):
    """Four evenings of one game each, with yakitori. They are sealed as by 0.2.0, so the accounts replay them."""
    club.sheet("".join(f"new Aki Ben Cho Dee --date 2025-01-0{day};tsumo Ben mangan;end;" for day in range(1, 5)))
    club.ok("terms --yakitori 5")
    club.tamper("UPDATE event SET body = json_remove(body, '$.tally') WHERE type = 'seal.1';", rehash=True)
    monkeypatch.setattr(verifying, "_PART", 1)
    monkeypatch.setattr(BAR, "_clock", count(step=2).__next__)
    return club


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr(Bar, "wanted", True)


def test_it_waits_a_second_draws_each_figure_once_and_clears_itself(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    monkeypatch.setenv("COLUMNS", "18")
    now = 0.0
    bar = Bar(lambda: now)
    bar.begin()
    now = 0.9
    bar.advance(100, 1000)
    assert screen.getvalue() == ""
    now = 1.0
    for done in (500, 501, 1200):
        bar.advance(done, 1000)
    bar.clear()
    bar.advance(1, 10)
    bar.advance(2, 10)
    assert screen.getvalue() == "\r[#####-----]  50%\r[##########] 100%\r                 \r"


@pytest.mark.parametrize("job", JOBS)
def test_a_long_job_shows_it_and_clears_it_before_anything_else(season, at_a_terminal, job):
    done = season.run(job)
    assert done.exit_code == 0
    assert re.fullmatch(f"({DRAWN})+{CLEARED}[^\r]+", done.output)
    assert "\r" not in done.stdout


@pytest.mark.parametrize("job", JOBS)
def test_there_is_none_without_a_terminal(season, job):
    assert "\r" not in season.run(job).output


def test_a_quick_job_shows_none(club, at_a_terminal, monkeypatch):
    monkeypatch.setattr(BAR, "_clock", lambda: 0.0)
    assert "\r" not in club.run(["import", SAMPLE]).output + club.run("export all.xlsx").output


@pytest.mark.parametrize(
    ("job", "figures"),
    [("export two.csv --from 2025-01-03", ["50", "100"]), ("accounts", ["25", "50", "75", "100"])],
)
def test_a_long_pass_is_a_job_and_short_ones_add_up(season, at_a_terminal, monkeypatch, job, figures):
    monkeypatch.setattr(progress, "LONG_PASS", 2)
    assert re.findall(r"(\d+)%", season.run(job).stderr) == figures


def test_an_interrupted_job_clears_it(season, at_a_terminal, monkeypatch):
    def interrupted(*_given):
        raise KeyboardInterrupt

    monkeypatch.setattr("ledger.book.queries.Ledger.whole_club", interrupted)
    assert re.fullmatch(f"({DRAWN})+{CLEARED}\\s+Aborted!\\s+", season.run("verify").stderr_bytes.decode())
