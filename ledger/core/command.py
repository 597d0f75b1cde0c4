"""What a command is, and how it is declared.

A command holds what was said, such as the beginning of a name or a hand's position. It is checked, and becomes events,
only when it meets the ledger. Its class has its `Verb`, and each field its `Argument` or `Option`. The shell's command,
the scoresheet's line, completion, the page's form and the reference are all derived from those.
"""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from ledger.core.language import Message, _

# The jobs by which `--help` lists the commands.
LOGGING = _("Log a hanchan")
SETTLING = _("Settle a club's scores")
ORGANISING = _("Run a tournament")
AUDITING = _("Audit a disputed payment")


class Verb(Struct, frozen=True):
    """What a command is called, and its help, which is translated paragraph by paragraph and so has no figures.

    One with no `summary` is only spelled, as the shell has a view of that name. `button` is its label on the page.
    A `usage` is given only where several commands share the verb.
    """

    name: str
    summary: Message | None = None
    example: str = ""
    more: Sequence[Message] = ()
    job: Message | None = None
    button: Message | None = None
    usage: str = ""


class Argument(Struct, frozen=True):
    """Marks a field that is given by position. A form asks for it by its `label`, and the prompt by its `questions`.

    A field that takes several words takes from `least` to `most`. An optional one takes only a word that `fits`.
    """

    metavar: str
    label: Message | None = None
    questions: tuple[Message, ...] = ()
    least: int = 1
    most: int = 500
    fits: Callable[[str], bool] | None = None


class Option(Struct, frozen=True):
    """Marks a field that is given as `--option`. A form or the prompt asks for it by its `label`.

    It has its field's name, unless that is a plural or a word of Python's. A flag with an `opposite`, which is the help
    of its `--no-` form, has three states. An option without `help` is one that only exports write.
    """

    help: Message | None
    label: Message | None = None
    metavar: str = ""
    name: str = ""
    required: bool = False
    opposite: Message | None = None


def _json_tag(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", class_name).lower()


class Command(Struct, frozen=True, tag_field="command", tag=_json_tag, omit_defaults=True, forbid_unknown_fields=True):
    """Something that can be asked of a ledger. In JSON, the key `command` says which, as in `add-alias`.

    Of those that share a verb, one with a `keyword` has that for its first word. Most commands are refused where there
    is no ledger yet. One that `may_only_look` takes no lock if it has nothing to write.
    """

    verb: ClassVar[Verb]
    keyword: ClassVar[str] = ""
    starts_a_ledger: ClassVar[bool] = False
    may_only_look: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "verb" in vars(cls):
            DECLARED.setdefault(cls.verb.name, []).append(cls)

    @classmethod
    def is_meant_by(cls, args: Sequence[str]) -> bool:
        """Say whether these folded words mean this command, rather than the first that has its verb."""
        return bool(args) and args[0] == cls.keyword

    def value_to_spell(self, field: str) -> object:
        return getattr(self, field)


DECLARED: dict[str, list[type[Command]]] = {}  # by verb, as far as their modules are imported


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A piece of a command."""


class GameCommand(Command, frozen=True, kw_only=True):
    """A command for a game that has been started. With no `game`, the players that it names say which."""

    game: int | None = None


class Look(Command, frozen=True):
    """A view that a refusal can point at. It changes nothing."""


class Show(Look, frozen=True):
    verb = Verb("")
    view: Literal["games", "accounts", "members", "season", "history --club", "rules --list", "verify", "tournament"]


class ShowGame(GameCommand, Look, frozen=True):
    verb = Verb("")
    view: Literal["status", "log", "history", "audit", "audit --ask", "rules"]


class ShowTournament(Look, frozen=True):
    verb = Verb("tournament show")
    tournament: Annotated[str, Argument("NAME")]
