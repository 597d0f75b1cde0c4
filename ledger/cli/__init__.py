"""The command line. It holds no rule: it turns words into calls on the book, and views into text."""

import gc
import io
import sys


def main() -> None:
    """Run the `tenbou` command."""
    gc.disable()  # loading SQLModel makes many objects and no garbage; `Session.book` turns collection on again
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    from ledger.cli.app import tenbou

    try:
        tenbou(prog_name="tenbou")
    finally:
        gc.freeze()  # spares a last collection that frees nothing worth the wait
