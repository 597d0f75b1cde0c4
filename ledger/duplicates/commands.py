"""The commands that say whether two games are one."""

from typing import Annotated

from ledger.core.command import AUDITING, Argument, Command, Verb
from ledger.core.language import _


class AboutTwoGames(Command, frozen=True):
    first: Annotated[int, Argument("GAME")]
    second: Annotated[int, Argument("OTHER")]


class Same(AboutTwoGames, frozen=True):
    verb = Verb(
        "same",
        _("Count a game that was entered twice only once."),
        "same 1 2",
        [_("GAME is the version that counts. From then on, either number means that game.")],
        AUDITING,
    )


class Different(AboutTwoGames, frozen=True):
    verb = Verb(
        "different",
        _("Say that two games that look alike really were two."),
        "different 1 2",
        [_("It also takes back `same`, or a merge that took them for one.")],
        AUDITING,
    )
