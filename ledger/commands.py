"""Every command that writes, from all the subjects."""

from typing import Any

import ledger.club.commands
import ledger.game.commands
import ledger.money.commands
import ledger.tournament.commands  # noqa: F401
from ledger.core.command import DECLARED, Look

WRITING: list[Any] = [kind for kinds in DECLARED.values() for kind in kinds if not issubclass(kind, Look)]

# Those that the shell derives from their declarations, each as the first class that has its verb.
VERBS = {verb: kinds[0] for verb, kinds in DECLARED.items() if kinds[0].verb.summary}
