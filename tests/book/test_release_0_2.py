"""What Tenbou 0.2.0 wrote opens with the same figures, verifies, exports as it did, and can be written on.

`data/0.2.0/commands.txt` says how the files were made. Never rewrite them.
"""

import json
from pathlib import Path

import pytest

from tests.support.club import DATA
from tests.support.releases import known_part, printed, without_head

RELEASE = DATA / "0.2.0"
EXPECTED = json.loads((RELEASE / "club.json").read_text(encoding="utf-8"))
HEAD, PRINTED = EXPECTED["head"], EXPECTED["printed"]

# All that 0.2.0 can write. It only reads terms.1 and paid.1, which are in the ledgers of 0.1.0.
TYPES = {
    "start.1", "riichi.1", "ron.1", "tsumo.1", "draw.1", "abort.1", "chombo.1", "end.1", "time.1", "count.1",
    "transfer.1", "resume.1", "dispute.1", "ruling.1",
    "undo.1", "amend.1", "insert.1", "void.1", "void-game.1", "revise.1", "substitute.1",
    "read.1", "merged.1", "seal.1", "unseal.1", "strike.1",
    "club-rules.1", "join.1", "enrol.1", "alias.1", "rename.1", "merge.1", "guest.1", "season.1", "adjustment.1",
    "terms.2", "paid.2", "same.1", "choice.1", "revoke.1",
    "tournament.1", "entered.1", "withdrawn.1", "plan.1", "seated.1", "cut.1", "timer.1",
}  # fmt: skip

# What each account is owed in all, as 0.2.0 printed it. No change to money or to merging may move these.
TOTALS = {
    "Aki": {"yen": 911, "points": -20},
    "Benjamin": {"yen": -1135},
    "Cho": {"yen": 461, "points": -40},
    "Dee": {"yen": 130},
    "Eve": {"yen": 70},
    "Fay": {"yen": -347},
    "Gen": {"yen": -570, "points": 50},
    "Hal": {"yen": -300, "points": 10},
    "(the club)": {"yen": 780},
}
POINTS = {"Aki": 69.6, "Eve": 43, "Cho": -6.4, "Gen": -7, "Hal": -20, "Fay": -31.8, "Benjamin": -35.4, "Dee": -71}


def open_ledger(club):
    club.path.write_bytes((RELEASE / "club.db").read_bytes())
    return club


def import_export(club):
    club.ok(["import", RELEASE / "club.jsonl"])
    return club


def catch_up(club):
    """The other laptop, which has not yet seen the merge, its choice, or anything after it."""
    club.path.write_bytes((RELEASE / "laptop.db").read_bytes())
    return import_export(club)


@pytest.fixture(params=[open_ledger, import_export])
def brought(request, club):
    """The release's ledger: the file itself, or its export in an empty ledger."""
    return request.param(club)


def totals(club, player=""):
    accounts = {}
    for row in club.json(f"accounts {player}")["balances"]:
        accounts.setdefault(row["player"], {})[row["unit"]] = row["due"]
    return accounts


def totals_with(**yen):
    return TOTALS | {player: TOTALS[player] | {"yen": amount} for player, amount in yen.items()}


def test_it_holds_every_type_of_event(club):
    assert {kind for (kind,) in open_ledger(club).query("SELECT type FROM event")} == TYPES


@pytest.mark.parametrize("bring", [open_ledger, import_export, catch_up])
def test_every_members_total_stays_as_it_was(club, bring):
    bring(club)
    assert totals(club) == TOTALS
    assert club.points() == POINTS
    for player in TOTALS.keys() - {"(the club)"}:
        assert totals(club, player) == {player: TOTALS[player]}
    assert totals(club, "Ida") == {}  # a substitute and a fill-in


def promised(line, objects):
    """All of it, but of money only the amounts: which evening a payment is for, and so each list, may differ."""
    if line.startswith("settle"):
        rows = [row for row in objects[0]["balances"] if row["amount"]]
        return [{key: row[key] for key in row if key not in ("paid", "due")} for row in rows]
    if line.startswith("accounts"):
        moves = [(row["unit"], row["kind"], row["amount"]) for row in objects[0].get("lines", ()) if row["amount"]]
        return [{"balances": objects[0]["balances"], "lines": sorted(moves)}]
    return objects


@pytest.mark.parametrize("line", PRINTED)
def test_the_ledger_reads_as_it_did(club, line):
    expected = promised(line, PRINTED[line])
    assert known_part(promised(line, printed(open_ledger(club), line)), expected) == expected


@pytest.mark.parametrize("line", PRINTED)
def test_its_export_gives_the_same_figures(club, line):
    expected = promised(line, without_head(PRINTED[line]))
    assert known_part(promised(line, printed(import_export(club), line)), expected) == expected


def test_a_new_fee_leaves_its_settled_evenings_alone(club):
    open_ledger(club).ok("terms --fee 100")
    assert "fees" not in club.json("settle --date 2025-01-09")["balances"][0]


def test_it_verifies_with_its_head_hash(club):
    verdict = open_ledger(club).json(f"verify --head {HEAD}")
    assert (verdict["head"], verdict["faults"]) == (HEAD, [])
    assert club.run(f"verify --head {HEAD[::-1]}").exit_code == 1


def test_it_exports_the_same_bytes(brought):
    brought.ok("export --all again.jsonl")
    assert Path("again.jsonl").read_bytes() == (RELEASE / "club.jsonl").read_bytes()


@pytest.mark.parametrize("file", ["club.jsonl", "laptop-1.jsonl", "results.csv"])
def test_importing_again_adds_nothing(brought, file):
    before = brought.json("verify")
    brought.ok(["import", RELEASE / file])
    assert brought.json("verify") == before


def test_it_can_be_written_on(club):
    open_ledger(club)

    # In the game that both laptops changed, 3800 go back to Cho, who passes Benjamin: 13.8 points at 50 yen.
    club.ok('amend 1 "ron Benjamin 3/30 --from Cho" --reason recount --game 7 --yes')
    assert totals(club) == totals_with(Benjamin=-1825, Cho=1151)
    club.ok("undo --game 7 --reason 'it was right'")
    assert totals(club) == TOTALS

    # 0.2.0's own correction of a paid evening had moved 1 point from Aki to Benjamin, at 10 yen.
    club.ok("undo --game 5 --reason 'it was right'")
    assert totals(club) == totals_with(Aki=921, Benjamin=-1145)

    club.ok("pay Benjamin Aki 900")
    assert totals(club) == totals_with(Aki=21, Benjamin=-245)

    # The open game has Cho's riichi stick on the table.
    club.ok("ron Cho 3/30 --from Benjamin --game 18")
    assert club.json("log --game 18")["scores"] == [23000, 21100, 28900, 27000]

    verdict = club.json(f"verify --head {HEAD}")
    assert verdict["faults"] == []
    assert verdict["head"] != HEAD
