"""Real processes and real files. An acknowledged entry is never lost, and the ledger verifies or says what is wrong."""

import os
import random
import shutil
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from freezegun import freeze_time

from tests.support.club import DATA, SAMPLE, flat
from tests.support.writers import writers

posix = pytest.mark.skipif(os.name != "posix", reason="needs Unix limits and rights")

FLIPS = int(os.environ.get("TENBOU_FLIPS", "2"))  # in each part of each index page
INTERIOR, LEAF = 2, 10  # the first byte of an index's page


@pytest.fixture
def tmp_path():
    """On the disk, even where pytest's folders are in memory: a transaction must last long enough to be hit."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def race(club, scripts):
    started = writers(club, len(scripts))
    for writer, lines in zip(started, scripts, strict=True):
        writer.send(lines)
    return [writer.answers() for writer in started]


def kill_while_writing(club, writer, dice):
    """Most moments are outside a transaction, so it waits for the journal first."""
    journal, deadline = club.path.with_name("club.db-journal"), time.monotonic() + 20
    while not journal.exists() and time.monotonic() < deadline:
        pass
    time.sleep(dice.random() * 0.003)
    writer.process.kill()
    return writer.answers().count("done")


def test_eight_writers_racing(club):
    script = ["new Aki Ben Cho Dee --rules m-league", "riichi aki --game 1", *["ron aki 1/30 --from ben --game 1"] * 10]
    answers = race(club, [script] * 8)
    assert all(answer[0] == "done" and answer[2:] == ["done"] * 10 for answer in answers)
    games = club.games()
    assert [hand["honba"] for hand in games[0]["hands"]] == list(range(80))
    assert sum(len(hand["riichi"]) for hand in games[0]["hands"]) == sum(answer[1] == "done" for answer in answers)
    assert (len(games), games[0]["scores"][1]) == (8, 25000 - 80 * 1500 - 300 * sum(range(80)))
    club.ok("verify")


def test_racing_writers_cannot_both_end_a_game(table):
    answers = race(table, [["ron ben yakuman --from cho"]] * 4)
    assert sorted(answers) == [["done"], ["refused"], ["refused"], ["refused"]]
    table.ok("verify")


@pytest.mark.parametrize(
    "lines", [["ron aki 1/30 --from ben"], [f"amend 1 'tsumo aki {han}/30' --reason x" for han in (1, 2)]]
)
def test_writers_killed_at_random_moments(club, lines):
    dice = random.Random(1)
    club.ok("new Aki Ben Cho Dee --rules m-league", "draw aki", *["end"] * (len(lines) > 1))
    for writer in writers(club, 5):
        before = len(club.json("history")["entries"])
        writer.send(lines * 60)
        time.sleep(dice.random() * 0.1)
        acknowledged = kill_while_writing(club, writer, dice)
        assert len(club.json("history")["entries"]) - before in (acknowledged, acknowledged + 1)
        club.ok("verify")


def test_an_import_that_is_killed_is_whole_or_absent(table):
    dice = random.Random(2)
    table.file("big.sheet", "new Eve Fay Gus Hal\n" + "new Eve Fay Gus Hal\ndraw Eve\ndraw\nend\n" * 1500)
    for writer in writers(table, 3):
        writer.send(["import big.sheet --again"])
        kill_while_writing(table, writer, dice)
        assert table.json("verify")["faults"] == []
        assert table.json("verify")["games"] % 1501 == 1


@posix
def test_a_full_disk(table):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (table.path.stat().st_size,) * 2)

    table.file("big.sheet", "new Eve Fay Gus Hal\nend\n" * 300)
    table.beside("other.db").ok("import big.sheet")
    for club, line in (
        (table, "import big.sheet"),
        *((table.beside("other.db"), f"{verb} out.jsonl") for verb in ("export", "backup")),
    ):
        done = club.process(line, preexec_fn=limit)
        assert (done.returncode, "disk" in done.stderr, "Traceback" in done.stderr) == (1, True, False), done.stderr
    assert sorted(os.listdir()) == ["big.sheet", "club.db", "other.db"]  # noqa: PTH208
    assert (len(table.games()), table.json("verify")["faults"]) == (1, [])


@posix
@pytest.mark.parametrize("what", ["file", "folder"])
def test_read_only(table, what):
    plain = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    if plain and not shutil.which("setpriv"):
        pytest.skip("root ignores rights, and setpriv is not here to drop that")
    locked = table.path if what == "file" else table.path.parent
    locked.chmod(0o555)
    try:
        entry, reading = (
            subprocess.run(plain + table.command(line), capture_output=True, text=True) for line in ("draw", "log")
        )
    finally:
        locked.chmod(0o755)
    assert (entry.returncode, "read-only" in entry.stderr) == (1, True), entry.stderr
    assert "Aki deals" in reading.stdout
    assert table.json("log")["hands"] == []


@pytest.fixture
def season(club):
    club.sheet(SAMPLE.read_text() * 30)
    return club


@pytest.mark.parametrize("kept", [0.0001, 0.02, 0.3, 0.5, 0.9, 0.999])
def test_a_truncated_file(season, kept):
    whole, data = season.games(), season.path.read_bytes()
    season.path.write_bytes(data[: int(len(data) * kept)])
    assert season.run("verify").exit_code == 1
    done = season.run("log --all --json")
    assert done.exit_code == 1
    assert int(30 * kept) - 3 <= done.stdout.count('"finished": true') <= len(whole)
    assert str(season.path) in season.refused("new Aki Ben Cho Dee")


def test_a_flipped_byte_never_gives_a_wrong_number(season):
    dice, data = random.Random(3), season.path.read_bytes()
    views = {line: season.ok(line) for line in ("standings --json", "log --all --json")}
    noticed = 0
    for at in [*range(0, 110, 3), *dice.sample(range(4096), 20), *dice.sample(range(len(data)), 100)]:
        season.path.write_bytes(data[:at] + bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1 :])
        sound = season.run("verify").exit_code == 0
        noticed += not sound
        for line, right in views.items():
            done = season.run(line)
            if done.exit_code == 0:
                assert done.stdout == right, (at, line)
            else:
                assert sound is False, (at, line)
    assert noticed > 60


def number_at(data, at, size):
    return int.from_bytes(data[at : at + size], "big")


def index_parts(data, page):
    """The offsets of the header, the cell pointers and the cells of an index's page, and of every page below it."""
    size = number_at(data, 16, 2)
    start = (page - 1) * size
    assert data[start] in (INTERIOR, LEAF)
    header = range(start, start + (12 if data[start] == INTERIOR else 8))
    pointers = range(header.stop, header.stop + 2 * number_at(data, start + 3, 2))
    yield from (header, pointers, range(start + number_at(data, start + 5, 2), start + size))
    if data[start] == INTERIOR:
        children = [start + number_at(data, at, 2) for at in pointers[::2]]
        for at in [*children, start + 8]:
            yield from index_parts(data, number_at(data, at, 4))


def a_new_ledger(club):
    """Large enough for an index to have interior pages. Its rules make 4 han 30 fu a mangan."""
    club.sheet(SAMPLE.read_text() * 20)
    club.ok("rules m-league --default", "members rename Ben Benjamin", "penalty Aki 5 --reason x --date 2025-01-09")
    data = club.path.read_bytes()
    assert INTERIOR in data[:: number_at(data, 16, 2)]


def a_released_ledger(club):
    """Its indexes have no twins."""
    club.path.write_bytes((DATA / "0.1.0" / "club.db").read_bytes())


@pytest.mark.parametrize("make", [a_new_ledger, a_released_ledger])
def test_a_flipped_bit_in_an_index_gives_the_right_figures_or_none(club, make, record_property):
    make(club)
    lines = ("standings", "settle --date 2025-01-09", "log", "log --all", "members", "score 4/30")
    views = {line: club.ok(f"{line} --json") for line in lines}
    club.ok("export all.jsonl")
    export = club.path.with_name("all.jsonl")
    dice, data, everything = random.Random(4), club.path.read_bytes(), export.read_bytes()
    roots = club.query("SELECT rootpage FROM sqlite_master WHERE type = 'index'")
    parts = [part for (root,) in roots for part in index_parts(data, root)]
    flips = [(at, bit) for part in parts for at, bit in sample_of_bits(dice, part)]
    outcomes = Counter(flips=len(flips))
    for at, bit in flips:
        club.path.write_bytes(data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :])
        for line, right in views.items():
            done = club.run(f"{line} --json")
            if done.exit_code == 0:
                assert done.stdout == right, (at, bit, line)
                outcomes["right"] += 1
            else:
                assert "damaged" in done.stderr or "cannot be read" in done.stderr, (at, bit, line)
                outcomes["refused"] += 1
        export.unlink()
        done = club.run("export all.jsonl")
        assert export.exists(), (at, bit, done.stderr)
        assert export.read_bytes() == everything, (at, bit)
    record_property("outcomes", dict(outcomes))
    assert outcomes["refused"] > 0


def sample_of_bits(dice, offsets):
    bits = [(at, bit) for at in offsets for bit in range(8)]
    return dice.sample(bits, min(FLIPS, len(bits)))


def test_a_clock_that_goes_backwards(club, zone):
    zone("UTC")
    for at, line in (
        ("21:00", "new Aki Ben Cho Dee"),
        ("21:10", "ron ben 3/30 --from cho"),
        ("20:00", "tsumo ben 2000all"),
    ):
        with freeze_time(f"2025-01-09 {at}"):
            club.ok(line)
    assert club.scores() == [23000, 34900, 19100, 23000]
    assert club.json("log --as-of '2025-01-09 21:05'")["hands"] == []
    with freeze_time("2025-01-09 20:05"):
        assert "undone: tsumo" in club.ok("verify", "undo")


def test_an_index_that_has_text_for_a_games_number_is_damage(table):
    with closing(sqlite3.connect(table.path, isolation_level=None)) as connection:
        connection.executescript("""
            DROP INDEX event_types;
            CREATE INDEX event_types ON event (hash, seq, type);
            PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET sql = replace(sql, '(hash', '(stream') WHERE name = 'event_types';
        """)
    assert "its indexes disagree" in flat(table.refused("new Eve Fay Gus Hal"))
