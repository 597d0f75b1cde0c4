"""Ledgers that import each other's exports, and entries to make on them.

By the tenhou rules, GAME gives Aki +50, Ben +10, Cho -20 and Dee -40.
"""

from tests.support.club import flat

DAY = "--date 2025-01-09"
GAME = f"result Aki=40000 Ben=30000 Cho=20000 Dee=10000 {DAY}"
NEW = f"new Aki Ben Cho Dee {DAY}"
LATE = f"penalty Dee 5 --reason late {DAY}"


def export(laptop):
    """Exports everything to a file named after the ledger, and gives that name."""
    laptop.ok(f"export --all {laptop.path.stem}.jsonl --force")
    return f"{laptop.path.stem}.jsonl"


def take(laptop, other, options=""):
    """Imports all that the other has, and gives the report."""
    return flat(laptop.ok(f"import {export(other)} {options}"))


def cross(one, other, options=""):
    """Each imports what the other had before either did."""
    files = export(other), export(one)
    return [flat(laptop.ok(f"import {file} {options}")) for laptop, file in zip((one, other), files, strict=True)]


def due(laptop):
    """What each account is owed in all, where the ledger has one unit."""
    return {row["player"]: row["due"] for row in laptop.json("accounts")["balances"]}
