"""A hand's value or its call, in the reader's language."""

import re

from ledger.core.language import Wording, _
from ledger.scoring.payments import LIMIT_NAMES


def describe_value(value: str) -> Wording:
    """Translate a value. One in any spelling but Tenbou's own is someone's own words, and stays as it is."""
    if match := re.fullmatch(r"([0-9]+)all", value):
        return _("{points}all", points=match[1])
    if match := re.fullmatch(r"([0-9]{3,})/([0-9]{3,})", value):
        return _("{each}/{dealer}", each=match[1], dealer=match[2])
    if match := re.fullmatch(r"([0-9]{1,2})/([0-9]{2,3})", value):
        return _("{han}/{fu}", han=match[1], fu=match[2])
    return LIMIT_NAMES.get(value, value)
