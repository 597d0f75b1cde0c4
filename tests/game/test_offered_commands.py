"""A command that Tenbou offers means the same later, does all that it says, and one undo takes it back."""

import pytest

from tests.support.club import flat, offered
from tests.support.taps import Screen

BUST = "amend 1 'ron ben yakuman --from cho' --reason yakuman"


@pytest.fixture
def game(table):
    table.ok("ron ben 1/30 --from cho", "ron dee 1/30 --from aki", "ron aki 1/30 --from dee", "draw")
    return table


def hands(club):
    return [hand["entry"] for hand in club.json("log")["hands"]]


def test_a_printed_void_run_twice_takes_one_hand(game):
    (line,) = offered(game.refused("undo 4"))
    assert line == "void 3 --reason ... --as-of 5 --game 1"
    game.ok(line)
    assert "That hand is no longer in the game" in game.refused(line)
    assert hands(game) == ["ron Ben 1/30 --from Cho", "ron Dee 1/30 --from Aki", "draw"]


def test_a_void_for_a_chosen_game_lasts_too(game):
    game.ok("new Eve Fay Gus Hal")
    line = offered(game.refused("void 2 --reason twice"))[0]
    game.ok(line)
    game.refused(line)
    assert len(game.json("log --game 1")["hands"]) == 3


def test_a_printed_undo_run_twice_takes_one_entry(game):
    game.ok("ron ben yakuman --from cho")
    (line,) = offered(game.refused("draw"))
    game.ok(line)
    assert "already undone" in game.refused(line)
    assert len(hands(game)) == 4


@pytest.mark.parametrize(
    "line",
    [
        "insert 2 'draw aki' --reason missed --as-of 5",
        "insert 5 'draw aki' --reason missed --as-of 5",
        "insert 2 'transfer 1000 --from aki --to ben' --reason missed --as-of 5",
        "ron cho 1/30 --from aki --as-of 5",
    ],
)
def test_what_was_missed_goes_in_once(game, line):
    game.ok(line)
    assert "Check that this is not in already" in game.refused(line)


def test_an_insertion_keeps_its_place(game):
    game.ok("void 1 --reason twice", "insert 3 'draw aki' --reason missed --as-of 5")
    assert hands(game) == ["ron Dee 1/30 --from Aki", "draw Aki", "ron Aki 1/30 --from Dee", "draw"]


@pytest.mark.parametrize("entry", [0, -1, 6])
def test_an_entry_that_there_never_was(game, entry):
    assert "Give a number from 1 to 5" in game.refused(f"void 1 --reason x --as-of {entry}")


def test_the_way_out_for_a_table_that_played_on_makes_the_correction(game):
    *resumes, amendment = offered(game.refused(BUST).partition("If hands from")[0])
    assert [line.split()[:2] for line in resumes] == [["insert", "2"], ["insert", "3"], ["insert", "4"]]
    game.ok(*resumes, amendment)
    assert (hands(game)[0], game.scores()) == ("ron Ben yakuman --from Cho", [25000, 57000, -7000, 25000])


def test_the_way_out_without_the_later_hands(game):
    game.ok(*offered(game.refused(BUST).partition("If hands from")[2]))
    assert (hands(game), game.scores()) == (["ron Ben yakuman --from Cho"], [25000, 57000, -7000, 25000])


@pytest.mark.parametrize(
    ("label", "typed", "left"),
    [("If the table played on regardless", {}, 4), ("If hands from 2 on should not count", {"reason": "x"}, 1)],
)
def test_on_the_page_a_way_out_is_one_confirmation_and_one_undo(game, label, typed, left):
    before = game.json("log")
    yakuman = {"command": "ron", "wins": [{"player": "Ben", "value": "yakuman"}], "discarder": "Cho"}
    refused = Screen(game, "game/1").enter({"command": "amend", "game": 1, "hand": 1, "entry": yakuman, "reason": "x"})
    assert refused.way_out(label, **typed).confirm() == "saved"
    assert (hands(game)[0], len(hands(game))) == ("ron Ben yakuman --from Cho", left)
    game.ok("undo")
    assert game.json("log") == before


def test_allowing_a_rule_enters_the_refused_hand_too(club):
    club.ok("new Aki Ben Cho Dee --rules ema-2025")
    refused = Screen(club, "game/1").enter({"command": "draw", "game": 1, "nagashi": ["Ben"]})
    assert refused.way_out("Allow nagashi mangan", reason="agreed").confirm() == "saved"
    assert club.scores() == [26000, 38000, 28000, 28000]


@pytest.fixture
def repaid(table):
    """An audit's fix has recorded that the honba was not paid, and that it has been handed over since."""
    table.ok("draw", "ron cho 1/30 --from dee", "count aki=25000 ben=25000 cho=26000 dee=24000")
    fix = Screen(table, "game/1/audit").tap("Once it is handed over")
    assert [command["command"] for command in fix.entry["commands"]] == ["amend"]
    assert (fix.confirm(), table.json("audit")["open"]) == ("saved", False)
    return table


def is_as_before_the_fix(club):
    audit = club.json("audit", exits=1)
    return (club.scores(), audit["findings"], hands(club)[1]) == (
        [25000, 25000, 26300, 23700],
        [],
        "ron Cho 1/30 --from Dee",
    )


def test_a_printed_fix_is_one_command_that_works_once_and_one_undo(table):
    table.ok("draw", "ron cho 1/30 --from dee", "count aki=25000 ben=25000 cho=26000 dee=24000")
    line = 'amend 2 "ron Cho 1/30 --from Dee --paid Dee=1000" --reason "honba forgotten" --repay --as-of 4'
    assert table.json("audit", exits=1)["causes"][0]["fixes"][0]["lines"] == [line]
    table.ok(line, "audit")
    assert "Hand 2 has been corrected since" in table.refused(line)
    table.ok("undo")
    assert is_as_before_the_fix(table)


def test_an_amendment_with_nothing_to_repay_is_refused_whole(game):
    assert "Nothing is open on hand 1" in game.refused("amend 1 'ron ben 2/30 --from cho' --repay --reason x")
    assert hands(game)[0] == "ron Ben 1/30 --from Cho"


@pytest.mark.parametrize("since", ["amend 2 'ron dee 2/30 --from aki'", "amend 2 --add-riichi cho"])
def test_an_old_amendment_does_not_overwrite_a_later_one(game, since):
    game.ok(f"{since} --reason x", "void 1 --reason x")
    refusal = game.refused("amend 2 'ron dee 1/30 --from ben' --riichi none --reason late --as-of 5")
    assert "Hand 1 has been corrected since" in refusal
    game.ok(offered(refusal)[0])
    assert hands(game)[0] == "ron Dee 1/30 --from Ben"


@pytest.mark.parametrize(
    ("before", "since", "line", "cause"),
    [
        (
            ["new Aki Ben Cho Dee", "ron ben 1/30 --from cho --paid 2000"],
            "amend 1 'ron ben 1/30 --from cho --paid 8000' --reason x",
            "ruling 1 --repay --reason x --as-of 2",
            "What is owed on hand 1 has changed since",
        ),
        (
            ["new Aki Ben Cho Dee", "count aki=26000 ben=24000 cho=25000 dee=25000"],
            "count aki=33000 ben=17000 cho=25000 dee=25000",
            "ruling count --reason x --as-of 2",
            "The sticks have been counted again since",
        ),
        (
            ["result Aki=40000 Ben=30000 Cho=20000 Dee=9000 --unbalanced"],
            "amend result 'result Aki=40000 Ben=30000 Cho=20000 Dee=1000 --unbalanced' --reason x",
            "ruling result --reason x --as-of 1 --game 1",
            "The scores have been corrected since",
        ),
    ],
)
def test_a_ruling_is_only_on_what_the_referee_saw(club, before, since, line, cause):
    club.ok(*before, since)
    refusal = club.refused(line)
    assert cause in refusal
    club.ok(offered(refusal)[0], "audit")


@pytest.mark.parametrize("undo", ["undo", "undo 5", "undo 6"])
def test_one_undo_takes_back_all_of_an_audits_fix(repaid, undo):
    shown = flat(repaid.ok(undo))
    assert (shown.count("Game 1, undone:"), "still counts" in shown) == (2, False)
    assert is_as_before_the_fix(repaid)
    repaid.ok("undo 8", "audit", "verify")  # and one brings it all back


def test_a_fix_can_be_undone_after_later_hands(repaid):
    repaid.ok("draw")
    assert Screen(repaid, "game/1/history").undo("is repaid").confirm() == "saved"
    assert is_as_before_the_fix(repaid)


@pytest.mark.parametrize("had", ["nothing", "the game", "a change of its own"])
def test_a_fix_stays_one_on_another_laptop(table, had):
    other = table.beside("other.db")
    table.ok("draw", "ron cho 1/30 --from dee", "count aki=25000 ben=25000 cho=26000 dee=24000", "export early.jsonl")
    if had != "nothing":
        other.ok("import early.jsonl")
    if had == "a change of its own":
        other.ok("revise --label final --reason forgotten")
    Screen(table, "game/1/audit").tap("Once it is handed over").confirm()
    table.ok("export late.jsonl")
    other.ok("import late.jsonl", "audit", "undo --game 1", "verify")
    assert is_as_before_the_fix(other)


@pytest.mark.parametrize(
    "entry", ["transfer 1000 --from aki --to ben --reason late", "ruling 1 --repay --reason agreed"]
)
def test_a_referees_entry_can_be_undone_later_on_the_page(table, entry):
    table.ok("ron ben 1/30 --from cho --paid 2000", entry, "draw")
    assert Screen(table, "game/1/history").undo("(" + entry.split()[-1]).confirm() == "saved"
    assert table.scores() == [25000, 27000, 23000, 25000]


def test_payments_that_were_recorded_together_are_taken_back_together(club):
    club.ok("result Aki=40000 Ben=30000 Cho=20000 Dee=10000", "settle")
    due = club.json("accounts")["balances"]
    (line,) = offered(club.run("settle --paid").stderr)
    assert (line, club.json("accounts")["balances"]) == ("revoke club.7 club.8 club.9 --reason ...", [])
    club.ok(line)
    assert club.json("accounts")["balances"] == due


@pytest.mark.parametrize(
    ("wins", "scores"),
    [
        ("aki=honitsu,dora2 chun=mangan", [37000, 5000, 33000, 25000]),
        ("aki 'honitsu,dora2 chun'", [43000, 7000, 25000, 25000]),
    ],
)
def test_a_player_called_chun(club, wins, scores):
    club.ok("new Aki Ben Chun Dee")
    refusal = flat(club.refused("ron aki honitsu,dora2 chun mangan --from ben"))
    assert 'as aki "honitsu,dora2 chun mangan" or as aki=honitsu,dora2 chun=mangan' in refusal
    club.ok(f"ron {wins} --from ben", "export game.sheet")
    other = club.beside("other.db")
    other.ok("import game.sheet")
    assert club.scores() == other.scores() == scores
