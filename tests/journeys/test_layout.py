"""The tests are in the same folders as the source, and what they share is in `tests/support/`."""

import ast
from importlib.util import resolve_name

from tests.support.club import ROOT

TESTS = ROOT / "tests"
NOT_SUBJECTS = {"support", "data", "journeys"}


def imports_of(file):
    """The full dotted name of everything that a file imports."""
    package = ".".join(file.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_nothing_imports_a_test_module():
    imports = [(file.name, name) for file in TESTS.rglob("*.py") for name in imports_of(file)]
    assert ("test_layout.py", "tests.support.club.ROOT") in imports
    assert [(file, name) for file, name in imports if name.startswith("tests.") and ".test_" in name] == []


def test_each_folder_is_named_after_a_package():
    # Found by their Python files, since a folder that Git has removed may live on for its __pycache__.
    folders = {file.relative_to(TESTS).parts[0] for file in TESTS.glob("*/**/*.py")}
    packages = {file.parent.name for file in (ROOT / "ledger").glob("*/__init__.py")}
    assert "journeys" in folders
    assert folders - NOT_SUBJECTS - packages == set()
