"""A value that was given by yaku or tiles, as the page's pickers hold it and draw it."""

import re

from msgspec import Struct

from ledger.core.refusal import Refusal
from ledger.game.events import Amend, Insert, Ron, Tsumo
from ledger.game.revising import wins_of
from ledger.scoring import forms
from ledger.scoring.claims import read_claims
from ledger.scoring.reading import Situation
from ledger.scoring.yaku import usual_name

_MELDS = ("chi", "pon", "kan", "ankan")


class Meld(Struct, frozen=True):
    kind: str
    tiles: list[str]


class Tiles(Struct, frozen=True):
    """A hand's tiles, each as in `5p`. `words` are all else that it claims, such as `ippatsu` or `dora2`."""

    hand: list[str]
    win: str
    melds: list[Meld]
    ind: list[str]
    ura: list[str]
    words: list[str]


class Yaku(Struct, frozen=True):
    """Yaku and dora with their counts. `open` is None where that is not said."""

    open: bool | None
    counts: dict[str, int]
    fu: int


class Picked(Struct, frozen=True):
    """One of the two, or neither for any other form of value."""

    yaku: Yaku | None = None
    tiles: Tiles | None = None


def picked(value: str, situation: Situation) -> Picked:
    form = forms.parse_value(value)
    if not isinstance(form, forms.YakuList):
        return Picked(tiles=tiles_of(value))
    claims = read_claims(form.words, situation)
    counts = {name: count for name, count in claims.counts.items() if name not in ("open", "closed")}
    if situation.seat == situation.round and counts.pop("round-wind", 0):
        counts["seat-wind"] = 1  # which the list then offers for both
    return Picked(Yaku("open" in claims if "open" in claims or "closed" in claims else None, counts, claims.fu))


def tiles_of(value: str) -> Tiles | None:
    try:
        form = forms.parse_value(value)
    except Refusal:
        return None
    if not isinstance(form, forms.Tiles):
        return None
    hand, _plus, win = form.hand.partition("+")
    tiles = Tiles(_each(hand), win, [], [], [], [])
    for word in form.words:
        key, _colon, text = word.partition(":")
        if key in _MELDS:
            tiles.melds.append(Meld(key, _each(text)))
        elif key in ("ind", "ura") and (shown := _each(text)):
            getattr(tiles, key).extend(shown)
        else:
            tiles.words.append(usual_name(word) or word)
    return tiles


def hands_in(entry: object) -> list[Tiles]:
    """Return the tiles of each win that an entry or a correction gives so."""
    if isinstance(entry, Amend | Insert):
        return hands_in(entry.outcome if isinstance(entry, Amend) else entry.entry)
    wins = wins_of(entry) if isinstance(entry, Ron | Tsumo) else ()
    return [tiles for win in wins if (tiles := tiles_of(win.value))]


def _each(text: str) -> list[str]:
    return [digit + suit for digits, suit in re.findall("([0-9]+)([mpsz])", text) for digit in digits]
