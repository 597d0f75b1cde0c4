"""Gives the scripts beside it a virtual environment with the project installed, on a machine with only Python."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run_quietly(command: list[str | Path], failure: str) -> None:
    """Shows the command's messages only if it fails, and then exits. Its results go to standard output as usual."""
    done = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, check=False)
    if done.returncode:
        sys.stderr.buffer.write(done.stderr)
        sys.exit(failure)


def prepare(extra: str = "") -> Path:
    """The environment's Python. It installs again only when `pyproject.toml` has changed."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tenbou needs Python 3.11 or newer.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = FOLDER / f"installed-{extra}"
    if not done.exists() or done.read_text() != wanted:
        print(f"Setting up {FOLDER.name}, which is needed only once ...", file=sys.stderr)
        if not PYTHON.exists():
            venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
        install = [
            "-m",
            "pip",
            "install",
            "--quiet",
            "--no-input",
            "--disable-pip-version-check",
            "-e",
            f".[{extra}]" if extra else ".",
        ]
        run_quietly([PYTHON, *install], "The installation failed; pip's reason is above.")
        done.write_text(wanted)
    return PYTHON


if __name__ == "__main__":
    prepare(*sys.argv[1:])
