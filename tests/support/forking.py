"""Processes that start at once: where the system can, they are forked from one that has the program loaded."""

import multiprocessing
import os

if "forkserver" in multiprocessing.get_all_start_methods():
    _PROCESSES = multiprocessing.get_context("forkserver")
    _PROCESSES.set_forkserver_preload([__name__, "click.testing", "ledger.cli.app", "ledger.cli.serve"])
else:
    _PROCESSES = multiprocessing.get_context("spawn")


def start(function, *arguments):
    """Calls it in a new process, which has this one's folder, environment and umask."""
    umask = os.umask(0)
    os.umask(umask)
    process = _PROCESSES.Process(target=_call, args=(function, arguments, dict(os.environ), umask), daemon=True)
    process.start()
    return process


def _call(function, arguments, environment, umask):
    os.environ.clear()
    os.environ.update(environment)
    os.umask(umask)
    function(*arguments)
