"""`tenbou serve`, in processes that can be killed."""

import re
import shlex
import sys
from itertools import count

from ledger.cli import main
from tests.support import forking


class Servers:
    """Their output goes to files in `folder`. `port` and `printed` are those of the latest."""

    def __init__(self, club, folder):
        self.club, self.folder, self.numbers, self.running = club, folder, count(), []
        self.port, self.options, self.printed = 0, "", ""

    def __call__(self, options="", port=0):
        """Gives the scorekeeper's link and the watchers'. Those of --lan are turned to loopback."""
        words = ["--db", str(self.club.path), "serve", "--port", str(port), *shlex.split(options)]
        output = self.folder / f"{next(self.numbers)}.txt"
        output.touch()
        server = forking.start(_run, words, output)
        self.running.append(server)
        self.options, links = options, []
        while len(links) < 2:
            server.join(0.01)
            self.printed = output.read_text(encoding="utf-8", errors="replace")
            assert server.is_alive(), self.printed
            links = re.findall(r"(https?://\S+#\S+)\s", self.printed)
        self.port = int(re.search(r"\d\.\d+:(\d+)", self.printed)[1])
        return [re.sub(r"^http://[\d.]+", "http://127.0.0.1", link) for link in links]

    def stop(self):
        while self.running:
            server = self.running.pop()
            server.kill()
            server.join()

    def restart(self, more_options=""):
        """The latest again, on the same port, whether or not it was stopped."""
        options = self.options
        self.stop()
        links = self(f"{options} {more_options}", self.port)
        self.options = options
        return links


def _run(words, output):
    sys.argv = ["tenbou", *words]
    sys.stdout = sys.stderr = output.open("w", encoding="utf-8")
    main()
