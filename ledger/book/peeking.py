"""A quick look at a ledger, for the commands that work without one."""

from pathlib import Path

from msgspec import DecodeError, json

from db.file import StorageError, glance
from ledger.club.events import ClubRules
from ledger.refusal import Refusal
from ledger.rules import Rules

CLUB = 0  # the stream of the club's own events; each game's stream is its number


def chosen_rules(path: Path) -> list[Rules]:
    """Each default that the club has set, oldest first."""
    try:
        return [json.decode(body, type=ClubRules).rules for body in glance(path, CLUB, ClubRules.tag())]
    except (StorageError, DecodeError, UnicodeDecodeError) as error:
        raise Refusal(f"The club's rules cannot be read: {error}", "Name the rules with --rules.") from None
