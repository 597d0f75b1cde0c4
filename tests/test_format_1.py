"""A ledger of format 1, holding every kind of event, which every later version must open. Never rewrite the file."""

import json
from typing import get_args

import pytest

from ledger.club.events import ClubEvent
from ledger.game.events import GameEvent
from tests.support import DATA

EXPECTED = json.loads((DATA / "format-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def old(club):
    club.path.write_bytes((DATA / "format-1.db").read_bytes())
    return club


def known_part(got, expected):
    """Without the keys that later versions add."""
    if isinstance(expected, dict):
        return {key: known_part(got[key], value) for key, value in expected.items()}
    return [known_part(*pair) for pair in zip(got, expected, strict=True)] if isinstance(expected, list) else got


@pytest.mark.parametrize("line", EXPECTED)
def test_it_reads_as_it_did(old, line):
    assert known_part(old.json(line), EXPECTED[line]) == EXPECTED[line]


def test_it_holds_every_kind_of_event(old):
    assert {kind for (kind,) in old.query("SELECT type FROM event")} == {
        kind.tag() for kind in get_args(GameEvent | ClubEvent)
    }


def test_it_can_be_played_on(old):
    old.ok("draw aki", "end", "verify")
    assert old.scores() == [27000, -8000, 57000, 24000]
