"""What every stored event has in common."""

from typing import Annotated

from msgspec import Struct

Day = Annotated[str, "day"]  # an evening, as YYYY-MM-DD, which sorts as dates do


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Each kind has a fixed tag with a version, such as `ron.1`. A tag's fields and defaults never change."""

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)


class Stamp(Struct, frozen=True, gc=False):
    """When an event was entered, as UTC text and as the club's own date, and by whom."""

    at: str
    day: Day
    author: str
