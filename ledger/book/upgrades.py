"""Earlier versions of the club's events, and what each means today. They stay stored and exported as they were."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from ledger.club.events import ClubEvent, ClubRules
from ledger.core.event import Day, Event
from ledger.core.players import Figures, Player
from ledger.money.events import Paid, TermsChange
from ledger.scoring.presets import brought_up_to_date


class Terms1(ClubEvent, frozen=True, tag="terms.1"):
    """All of an evening's terms, or the club's, each time that any changed."""

    date: Day | None = None
    rate: int = 1000
    unit: str = "points"
    step: Annotated[int, Meta(gt=0)] = 10
    chip: int = 0
    yakitori: int = 0
    bust: int = 0
    chips: Figures = ()
    costs: Figures = ()


class Paid1(ClubEvent, frozen=True, tag="paid.1"):
    """Always for one evening, and in the unit of the terms that were last entered for it."""

    date: Day
    payer: Player
    payee: Player
    amount: int


_READ_WITH: dict[type[Event], tuple[type[Event], ...]] = {TermsChange: (Terms1,), Paid: (Paid1, Terms1)}


def upgraded(stored: Iterable[ClubEvent]) -> list[ClubEvent]:
    """Turn each stored event into today's version of it. They come in the order that they were stored in."""
    events: list[ClubEvent] = []
    units: dict[Day | None, str] = {}
    for event in stored:
        if isinstance(event, Terms1):
            units[event.date] = event.unit
            events.append(TermsChange(**asdict(event), only_costs=True))
        elif isinstance(event, Paid1):
            unit, date = units.get(event.date, "points"), event.date
            events.append(Paid(event.id, event.payer, event.payee, event.amount, unit, date, date, evenings=(date,)))
        elif isinstance(event, ClubRules):
            events.append(replace(event, rules=brought_up_to_date(event.rules)))
        else:
            events.append(event)
    return events


def stored_kinds(base: type[Event]) -> list[type[Event]]:
    """Return the class and its subclasses, as far as they have a tag to be stored under."""
    below = [kind for subclass in base.__subclasses__() for kind in stored_kinds(subclass)]
    return [base, *below] if base.__struct_config__.tag else below


def stored_types(*kinds: type[Event]) -> list[str]:
    """Return the tags that have to be read for these kinds of event."""
    return [
        version.tag() for base in kinds for kind in stored_kinds(base) for version in (kind, *_READ_WITH.get(kind, ()))
    ]
