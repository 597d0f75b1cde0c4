"""The ledger file, and how far it can be trusted."""

import sqlite3
from contextlib import closing

import pytest

import db.file
from ledger.book import verifying
from tests.support.club import SAMPLE


@pytest.fixture
def evening(club):
    club.ok(["import", SAMPLE], "new Eve Fay Gus Hal", "ron eve 3/30 --from fay", "tsumo gus mangan")
    return club


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE event SET author = 'x'",
        "DELETE FROM event",
        "REPLACE INTO event SELECT * FROM event WHERE seq = 1",
        "INSERT INTO event SELECT 0, stream, mark, type, at, day, author, body, hash FROM event LIMIT 1",
    ],
)
def test_the_file_is_append_only(table, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        table.sql(statement)


def test_an_event_holds_what_was_reported(table):
    table.ok("ron b 3han30fu --from c")
    assert table.query("SELECT type, body FROM event ORDER BY seq DESC LIMIT 1") == [
        ("ron.1", '{"type":"ron.1","wins":[{"player":"Ben","value":"3han30fu"}],"discarder":"Cho"}')
    ]
    assert [table.query(f"PRAGMA {name}") for name in ("user_version", "journal_mode")] == [[(1,)], [("delete",)]]


@pytest.mark.parametrize("line", ["status", "new Aki Ben Cho Dee", "riichi aki", "verify", "score 3/30"])
def test_files_that_are_not_this_ledger(club, line):
    club.path.write_text("Date,Aki,Ben\n" * 100)
    assert "is not a Tenbou ledger" in club.refused(line)
    club.path.unlink()
    club.sql("CREATE TABLE recipes (name TEXT)")
    assert "is not a Tenbou ledger" in club.refused(line)
    club.path.unlink()
    club.ok("new Aki Ben Cho Dee")
    club.sql("PRAGMA user_version = 2")
    assert "newer" in club.refused(line)
    club.path.unlink()
    club.path.mkdir()
    assert "is not a Tenbou ledger" in club.refused(line)


def test_odd_paths(club):
    club.path = club.path.with_name("new folder") / "what? #1 麻雀 100%.db"
    club.ok("new Aki Ben Cho Dee", "verify")
    assert [path.name for path in club.path.parent.iterdir()] == [club.path.name]


@pytest.mark.parametrize("line", ["riichi aki", "status", "backup copy.db"])
def test_a_locked_ledger(table, monkeypatch, line):
    monkeypatch.setattr(db.file, "BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(table.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        done = table.run(line)
    assert (done.exit_code, "locked by another program" in done.stderr) == (1, True)


def test_a_sound_ledger_verifies_against_an_earlier_head(evening):
    head = evening.json("settle")["head"]
    evening.ok("riichi hal")
    assert "nothing up to it has changed" in evening.ok(f"verify --head {head[:16]}")
    assert "not a head hash" in evening.refused("verify --head abc")


@pytest.mark.parametrize(
    ("edit", "rehash", "faults"),
    [
        ("UPDATE event SET body = replace(body, '2000all', '4000all');", False, ["Event 8 (of game 1) does not match"]),
        ("UPDATE event SET author = 'Zed' WHERE seq IN (1, 7);", False, ["Event 1 (of the club)", "Event 7 "]),
        ("DELETE FROM event WHERE seq = 6;", False, ["Events are missing", "Event 7 "]),
        ("UPDATE event SET mark = NULL WHERE type = 'seal.1';", False, ["does not match its hash"]),
        ("UPDATE event SET body = replace(body, '2000all', '4000all');", True, ["Game 1: it is stored as finished"]),
        ("UPDATE event SET body = replace(body, '54300', '64300');", True, ["Aki 64.3", "Aki 54.3"]),
        ("UPDATE event SET body = replace(body, '2000all', '2/15');", True, ["Game 1: it cannot be replayed"]),
        ("UPDATE event SET body = replace(body, 'tsumo.1', 'tsumo.9');", True, ["does not know"]),
    ],
)
def test_verify_reports_everything(evening, edit, rehash, faults):
    evening.tamper(edit, rehash)
    found = " ".join(evening.json("verify", exits=1)["faults"])
    assert [fault for fault in faults if fault not in found] == []
    assert evening.run("verify").exit_code == 1
    assert "does not verify" in evening.refused("backup copy.db")
    assert not evening.beside("copy.db").path.exists()


def test_verify_checks_the_triggers(evening):
    evening.sql("DROP TRIGGER event_no_delete")
    assert evening.json("verify", exits=1)["faults"] == ["The file: the trigger event_no_delete is missing."]


@pytest.mark.parametrize(
    "edit", ["DELETE FROM event WHERE type = 'tsumo.1' AND stream = 2;", "UPDATE event SET author = 'Zed';"]
)
def test_only_a_head_kept_elsewhere_shows_a_forgery(evening, edit):
    head = evening.json("verify")["head"]
    evening.tamper(edit, rehash=True)
    evening.ok("verify")
    assert "cut short or rewritten" in evening.json(f"verify --head {head}", exits=1)["faults"][0]


def test_verify_on_several_cores_finds_the_same(evening, monkeypatch):
    evening.tamper("UPDATE event SET body = replace(body, '54300', '64300');", rehash=True)
    evening.tamper("UPDATE event SET body = replace(body, 'mangan', 'baiman') WHERE type = 'tsumo.1';")
    alone = evening.json("verify", exits=1)
    monkeypatch.setattr(verifying, "_PART", 1)
    monkeypatch.setattr(verifying, "_SHARED_FROM", 1)
    assert evening.json("verify", exits=1) == alone
    assert len(alone["faults"]) == 2


def test_a_damaged_game_is_read_as_far_as_it_goes_and_never_added_to(evening):
    evening.tamper("UPDATE event SET body = replace(body, 'mangan', 'baiman') WHERE type = 'tsumo.1';")
    done = evening.run("log --game 2")
    assert (done.exit_code, "ron by Eve" in done.stdout, "baiman" in done.stdout) == (1, True, False)
    assert "damaged" in done.stderr
    assert "damaged" in evening.refused("riichi eve")
    assert evening.points()["Aki"] == 54.3

    evening.run("export rescued.jsonl")
    rescued = evening.beside("rescued.db")
    rescued.ok("import rescued.jsonl", "verify")
    assert [len(game["hands"]) for game in rescued.games()] == [9, 1]


def test_backup(evening):
    evening.ok("backup copy.db")
    assert evening.beside("copy.db").json("verify") == evening.json("verify")
    assert "exists already" in evening.refused("backup copy.db")
    assert "the ledger itself" in evening.refused("backup club.db --force")
    assert "cannot be written" in evening.refused("backup nowhere/copy.db")
    evening.ok("backup copy.db --force")
