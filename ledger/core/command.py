"""What every command has in common."""

from typing import Literal

from msgspec import Struct


class Command(Struct, frozen=True, tag_field="command", omit_defaults=True, forbid_unknown_fields=True):
    """In JSON, the key `command` says which one it is."""


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A piece of a command."""


class GameCommand(Command, frozen=True, kw_only=True):
    """One for a game that has been started. With no `game`, the players that it names say which."""

    game: int | None = None


class ShowGame(GameCommand, frozen=True, tag="show-game"):
    """Looks at a game and changes nothing, for a refusal to point at."""

    view: Literal["status", "log", "history", "audit", "rules"]


class Show(Command, frozen=True, tag="show"):
    """Looks at the ledger and changes nothing, for a refusal to point at."""

    view: Literal["games", "accounts", "members", "seasons", "club-history", "presets", "verify", "tournaments"]


class ShowTournament(Command, frozen=True, tag="show-tournament"):
    """Looks at a tournament's tables and changes nothing, for a refusal to point at."""

    tournament: str
