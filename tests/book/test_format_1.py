"""A ledger of format 1, holding every kind of event, which every later version must open. Never rewrite the file."""

import json

import pytest

from tests.support.club import DATA, offered
from tests.support.releases import known_part

EXPECTED = json.loads((DATA / "format-1.json").read_text(encoding="utf-8"))
TYPES = {
    "abort.1", "adjustment.1", "alias.1", "amend.1", "chombo.1", "club-rules.1", "count.1", "dispute.1", "draw.1",
    "end.1", "insert.1", "join.1", "merge.1", "paid.1", "read.1", "rename.1", "resume.1", "revise.1", "revoke.1",
    "riichi.1", "ron.1", "ruling.1", "seal.1", "season.1", "start.1", "strike.1", "terms.1", "transfer.1", "tsumo.1",
    "undo.1", "unseal.1", "void-game.1", "void.1",
}  # fmt: skip


@pytest.fixture
def old(club):
    club.path.write_bytes((DATA / "format-1.db").read_bytes())
    return club


@pytest.mark.parametrize("line", EXPECTED)
def test_it_reads_as_it_did(old, line):
    assert known_part(old.json(line), EXPECTED[line]) == EXPECTED[line]


def test_it_holds_every_kind_of_event(old):
    assert {kind for (kind,) in old.query("SELECT type FROM event")} == TYPES


def test_it_can_be_played_on(old):
    (in_its_game,) = offered(old.refused("draw aki"))  # nobody has written to the game for long
    assert in_its_game == "draw aki --game 5"
    old.ok(in_its_game, "end", "verify")
    assert old.scores() == [27000, -8000, 57000, 24000]
