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


def prepare(extra: str = "") -> Path:
    """The environment's Python. It installs again only when `pyproject.toml` has changed."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tenbou needs Python 3.11 or newer.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = FOLDER / f"installed-{extra}"
    if not done.exists() or done.read_text() != wanted:
        print(f"Installing into {FOLDER} ...", file=sys.stderr)
        if not PYTHON.exists():
            venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
        install = [
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "-e",
            f".[{extra}]" if extra else ".",
        ]
        if subprocess.call([PYTHON, *install], cwd=ROOT):
            sys.exit("The installation failed; pip's reason is above.")
        done.write_text(wanted)
    return PYTHON


if __name__ == "__main__":
    prepare(*sys.argv[1:])
