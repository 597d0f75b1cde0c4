"""What Tenbou 0.1.0 wrote opens with the same figures, and a head hash that it printed still verifies.

`data/0.1.0/commands.txt` says how the files were made. Never rewrite them.
"""

import json
import re

import pytest

from tests.support.club import DATA
from tests.support.releases import known_part, printed, without_head

RELEASE = DATA / "0.1.0"
EXPECTED = json.loads((RELEASE / "club.json").read_text(encoding="utf-8"))
HEAD, PRINTED = EXPECTED["head"], EXPECTED["printed"]

# Each faulty ledger, and the names of which its faults must speak.
FAULTY = {
    "seated-twice": ["Aki", "Akira"],
    "revoked-rename": ["Benjamin"],
    "mark-at-one-table": ["Aki"],
    "revoked-terms": ["2025-01-09", "yen"],
}


def open_ledger(club, name):
    club.path.write_bytes((RELEASE / f"{name}.db").read_bytes())
    return club


def import_export(club, name):
    club.ok(["import", RELEASE / f"{name}.jsonl"])
    return club


@pytest.fixture(params=[open_ledger, import_export])
def bring(request, club):
    """Gives the club one of the release's ledgers: the file itself, or its export in an empty ledger."""
    return lambda name: request.param(club, name)


def as_released(line, objects):
    """The club's entries now name the unit of every amount, and a rounding that is not the usual one for yen."""
    if line == "history --club":
        for entry in objects[0]["entries"]:
            entry["entry"] = re.sub(r" yen(?! a point)|, rounded to 0\.01", "", entry["entry"])
    if line == "stats Benjamin":  # he shared second place once, which now counts 2.5 and counted 2
        average = objects[0]["tables"][0]["measures"]["average place"]
        assert average["value"] == 12.5 / 6
        average["value"] = 12 / 6
    return objects


@pytest.mark.parametrize("line", PRINTED)
def test_the_ledger_reads_as_it_did(club, line):
    open_ledger(club, "club")
    assert known_part(as_released(line, printed(club, line)), PRINTED[line]) == PRINTED[line]


@pytest.mark.parametrize("line", PRINTED)
def test_its_export_gives_the_same_figures(club, line):
    import_export(club, "club")
    expected = without_head(PRINTED[line])  # another ledger has another chain
    assert known_part(as_released(line, printed(club, line)), expected) == expected


def test_its_head_hash_holds_whatever_is_entered_later(club):
    open_ledger(club, "club")
    club.ok(f"verify --head {HEAD}")
    club.ok(
        "result Aki=40000 Benjamin=30000 Cho=20000 Fay=10000 --date 2025-01-23",
        'amend 1 "ron Ben 2/30 --from Cho" --reason miscounted --game 3 --yes',
        "members rename Cho Choko",
        "settle --date 2025-01-23 --paid",
    )
    verdict = json.loads(club.ok(f"verify --head {HEAD} --json"))
    assert verdict["head"] != HEAD
    assert club.run(f"verify --head {HEAD[::-1]}").exit_code == 1


@pytest.mark.parametrize("file", ["evening.sheet", "club.jsonl"])
def test_importing_again_adds_nothing(bring, file):
    club = bring("club")
    before = json.loads(club.ok("verify --json"))
    club.ok(["import", RELEASE / file, "--rules", "tenhou"])
    assert json.loads(club.ok("verify --json")) == before


def test_liability_for_suukantsu_stays_in_old_games_and_is_refused_in_new_ones(bring):
    club = bring("club")
    club.ok("new Aki Benjamin Cho Dee")
    assert club.json("log --game 9")["rules"] == "tenhou"
    assert "suukantsu" in club.refused("ron Cho suukantsu --from Dee --pao Benjamin --game 9").lower()
    club.ok("ron Cho daisangen --from Dee --pao Benjamin --game 9", "verify")
    assert club.json("log --game 1")["scores"] == [-2000, 30000, 30000, 62000]
    assert club.json("log --game 2")["scores"] == [25000, 9000, 57000, 9000]


@pytest.mark.parametrize("name", [*FAULTY, "mark-in-two-games"])
def test_a_faulty_ledger_opens(bring, name):
    assert "Cho" in bring(name).ok("standings")


@pytest.mark.parametrize("name", FAULTY)
def test_verify_names_the_fault_and_the_command_that_mends_it(bring, name):
    club = bring(name)
    done = club.run("verify --json")
    assert done.exit_code == 1
    verdict = json.loads(done.stdout)
    for player in FAULTY[name]:
        assert player in " ".join(verdict["faults"])
    club.ok(verdict["fixes"][0], "verify", f"verify --head {verdict['head']}")


def test_an_invisible_mark_makes_no_second_member(bring):
    club = bring("mark-in-two-games")
    club.ok("verify")
    assert club.points() == {"Ben": 60.0, "Aki": 10.0, "Cho": -10.0, "Dee": -60.0}
    members = {member["player"]: member["games"] for member in club.json("members")["members"]}
    assert members == {"Aki": 2, "Ben": 2, "Cho": 2, "Dee": 2}
