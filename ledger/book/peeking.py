"""A quick look at a ledger, for the commands that work without one."""

from pathlib import Path

from msgspec import DecodeError, json

from db.file import peek
from ledger.book.errors import refusing_storage_errors
from ledger.club.events import ClubRules, order_of
from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.core.streams import CLUB_STREAM
from ledger.money.upgrades import stored_types, upgraded
from ledger.scoring.presets import standard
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
    chosen: dict[int, Rules] = {
        event.rules.seats: event.rules for event in sorted(events, key=order_of) if isinstance(event, ClubRules)
    }
    return chosen.get(seats) or standard(seats)
