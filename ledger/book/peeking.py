"""A quick look at a ledger, for the commands that work without one."""

from pathlib import Path

from msgspec import DecodeError, json

from db.file import peek
from ledger.book.errors import refusing_storage_errors
from ledger.book.upgrades import stored_types, upgraded
from ledger.club.events import ClubRules, order_of
from ledger.club.state import only, rules_for
from ledger.core.decision import CLUB_STREAM
from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.scoring.rules import Rules


def club_rules(path: Path, seats: int) -> Rules:
    try:
        with refusing_storage_errors():
            bodies = peek(path, CLUB_STREAM, stored_types(ClubRules))
        events = upgraded(json.decode(body, type=ClubRules) for body in bodies)
    except (Refusal, DecodeError) as error:
        why = error.cause if isinstance(error, Refusal) else str(error)
        advice = _("Name the rules with --rules.")
        raise Refusal(_("The club's rules cannot be read: {why}", why=why), advice) from None
    return rules_for(seats, only(ClubRules, sorted(events, key=order_of)))
