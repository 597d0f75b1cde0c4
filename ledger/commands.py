"""Every command that writes, from all the subjects."""

from importlib import import_module
from typing import Any

from ledger.core.command import DECLARED, Look

_MODULES = [
    import_module(f"ledger.{subject}.commands").__name__
    for subject in ("game", "money", "club", "tournament", "duplicates")
]

WRITING: list[Any] = [kind for kinds in DECLARED.values() for kind in kinds if not issubclass(kind, Look)]
WRITING.sort(key=lambda kind: _MODULES.index(kind.__module__))

# The verbs that the shell derives from their declarations, each with the first class that has it.
VERBS = {kind.verb.name: DECLARED[kind.verb.name][0] for kind in WRITING if kind.verb.summary}
