"""Earlier versions of the club's events, and what each means today. They stay stored and exported as they were."""

from msgspec.structs import replace

from ledger.club.events import ClubEvent, ClubRules
from ledger.event import Event
from ledger.rules.presets import as_settings, preset

StoredClubEvent = ClubEvent
EARLIER_VERSIONS: dict[type[Event], tuple[type[Event], ...]] = {}


def upgraded(event: StoredClubEvent) -> ClubEvent:
    if isinstance(event, ClubRules) and event.rules.pao_kans is None:
        nearest, _settings = as_settings(event.rules)
        return replace(event, rules=replace(event.rules, pao_kans=preset(nearest).pao_kans))
    return event


def stored_types(*kinds: type[Event]) -> list[str]:
    """The tags of every version of these kinds of event."""
    return [version.tag() for kind in kinds for version in (kind, *EARLIER_VERSIONS.get(kind, ()))]
