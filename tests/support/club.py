"""The command line on real files, and games in scoresheet notation."""

import json
import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from ledger.cli.app import tenbou
from ledger.core.grammar import split
from ledger.core.notation import parse
from ledger.core.roster import Roster
from ledger.files.scoresheet import read_entry, read_sheet
from ledger.game.commands import GAME_VERBS
from ledger.game.context import Context
from ledger.game.replay import replayed
from ledger.scoring.presets import preset, standard

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
SAMPLE = ROOT / "docs" / "sample.sheet"
CONTEXT = Context("2025-01-09", Roster(), standard, preset, lambda: "test-game")


def flat(text):
    """Output with its wrapping and padding taken out."""
    return re.sub(r"\s+", " ", text)


def played(entries, rules="tenhou", players="Aki Ben Cho Dee"):
    """A game from entries with `;` or a line break between them."""
    sheet = f"new {players} --rules {rules}\n" + entries.replace(";", "\n")
    return replayed(read_sheet(sheet, "test", CONTEXT, lambda *_: None).games[0].events)


def typed(line, draft=None):
    """A game's command, from its words."""
    return read_entry(parse(split(line), GAME_VERBS), draft, CONTEXT)


def offered(output):
    """The commands that a refusal or a view offers, without the `tenbou` and its own options."""
    return re.findall(r"^  tenbou (?:--(?:db|by) (?:\"[^\"]*\"|\S+) )*(.*)$", output, re.MULTILINE)


class Club:
    def __init__(self, path):
        self.path = path

    def beside(self, name):
        return Club(self.path.with_name(name))

    def run(self, line, **options):
        words = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
        return CliRunner().invoke(tenbou, words, env={"TENBOU_DB": str(self.path)}, catch_exceptions=False, **options)

    def ok(self, *lines):
        """Runs each line, and gives the last one's output."""
        for line in lines:
            done = self.run(line)
            assert done.exit_code == 0, f"{line}: {done.output}"
        return done.stdout

    def json(self, line, exits=0):
        done = self.run(f"{line} --json")
        assert done.exit_code == exits, f"{line}: {done.output}"
        return json.loads(done.stdout)

    def games(self):
        return [json.loads(line) for line in self.ok("log --all --json").splitlines()]

    def scores(self):
        return self.json("log")["scores"]

    def points(self, options=""):
        return {row["player"]: row["points"] for row in self.json(f"standings {options}")["players"]}

    def refused(self, line):
        """The message of a refusal, which must have left the ledger as it was."""
        before = self.path.read_bytes() if self.path.is_file() else None
        done = self.run(line)
        assert done.exit_code != 0, done.output
        assert (self.path.read_bytes() if self.path.is_file() else None) == before
        return done.stderr

    def file(self, name, content, encoding="utf-8"):
        self.path.with_name(name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return name

    def sheet(self, text, name="games.sheet"):
        return self.json(f"import {self.file(name, text.replace(';', chr(10)))}")

    def command(self, line=""):
        return [sys.executable, "-m", "ledger", "--db", str(self.path), *shlex.split(line)]

    def process(self, line, **options):
        """The same in a real process."""
        return subprocess.run(
            self.command(line), capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, **options
        )

    def sql(self, script):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            connection.executescript(script)

    def query(self, query):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query).fetchall()

    def tamper(self, script, rehash=False):
        """Edits the file behind the triggers' backs, and with `rehash`, mends the chain as a forger would."""
        from hashlib import sha256

        triggers = self.query("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        self.sql("".join(f"DROP TRIGGER {name};" for name, _ in triggers) + script)
        previous, updates = "", ""
        for row in (
            self.query("SELECT seq, stream, coalesce(mark, ''), type, at, day, author, body FROM event") * rehash
        ):
            previous = sha256("\n".join(map(str, (previous, *row))).encode()).hexdigest()
            updates += f"UPDATE event SET hash = '{previous}' WHERE seq = {row[0]};"
        self.sql(updates + "".join(f"{sql};" for _, sql in triggers))


def without_game_numbers(printed):
    """Merged ledgers agree on all but those."""
    if not isinstance(printed, dict):
        return [without_game_numbers(part) for part in printed] if isinstance(printed, list) else printed
    return {key: without_game_numbers(value) for key, value in printed.items() if key != "counted"}
