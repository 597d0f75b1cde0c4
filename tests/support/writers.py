"""Processes that enter lines through the command line, to be raced or killed."""

import shlex
from contextlib import suppress
from multiprocessing import Pipe

from click.testing import CliRunner

from ledger.cli.app import tenbou
from tests.support import forking


class Writer:
    def __init__(self, club):
        self.pipe, other_end = Pipe()
        self.process = forking.start(_enter, str(club.path), other_end)
        other_end.close()

    def send(self, lines):
        self.pipe.send(lines)

    def answers(self):
        """Waits for the process to end. It said "done" or "refused" after each line that it got through."""
        said = []
        with self.pipe, suppress(EOFError, ConnectionResetError):
            while True:
                said.append(self.pipe.recv())
        self.process.join()
        return said


def writers(club, count):
    started = [Writer(club) for _writer in range(count)]
    assert [one.pipe.recv() for one in started] == ["ready"] * count
    return started


def _enter(path, pipe):
    CliRunner().invoke(tenbou, ["--db", path, "status"])
    pipe.send("ready")
    for line in pipe.recv():
        done = CliRunner().invoke(tenbou, ["--db", path, *shlex.split(line)], catch_exceptions=False)
        pipe.send("refused" if done.exit_code else "done")
