"""Mistakes in the log that a count shows, the ways from there to the true scores, and what an amendment keeps."""

import pytest

from ledger.audit import search
from ledger.audit.auditing import audit
from ledger.audit.inquiry import inquire
from ledger.audit.trial import game_after
from ledger.game.events import Draw, Payment, Ron, Tsumo, Win
from tests.support.club import flat, offered, played


def count(*trays):
    return "count Aki={} Ben={} Cho={} Dee={}".format(*trays)


def asked(game, *true):
    """Where the questions lead, at a table that says yes to these and no to the rest."""
    explanations, answers = audit(game).explanations, {}
    while (inquiry := inquire(explanations, answers)).question:
        answers[inquiry.question.key] = inquiry.question.key in true
    return inquiry


@pytest.fixture
def unlogged_riichi(table):
    table.ok("ron aki 2/30 --from dee", count(28900, 24000, 25000, 22100))
    return table


@pytest.fixture
def wrong_payer(table):
    """Dee has paid for Cho's discard, or was the discarder."""
    table.ok("ron ben 2/40 --from cho", count(25000, 27600, 25000, 22400))
    return table


def test_a_riichi_that_was_not_logged_is_no_debt(unlogged_riichi):
    found = unlogged_riichi.json("audit", exits=1)
    (cause,) = found["causes"]
    assert (cause["hands"], cause["wrong"], [fix["owed"] for fix in cause["fixes"]]) == ([1], "log", [[]])
    assert found["question"] == {"key": "riichi 1 Ben", "text": "Was Ben in riichi in East 1 (hand 1)?"}
    shown = unlogged_riichi.run("audit").stdout
    assert "Aki owes" not in flat(shown)
    assert offered(shown)[0] == 'amend 1 --add-riichi Ben --reason "riichi not logged" --as-of 3 --game 1'
    assert "Nothing is open" in unlogged_riichi.ok(offered(shown)[0], "audit")
    assert unlogged_riichi.scores() == [28900, 24000, 25000, 22100]


@pytest.mark.parametrize(
    ("entries", "trays", "true", "kind"),
    [
        ("ron Ben 2/40 --from Cho; ron Ben 2/40 --from Cho", (25000, 27600, 22400, 25000), [], "entered twice"),
        ("ron Aki 1/30 --from Dee", (26000, 33000, 17000, 24000), ["missing 1 ron Ben 8000 Cho"], "not entered"),
        ("ron Ben 1/30 --from Dee", (33000, 26000, 17000, 24000), ["missing 2 ron Aki 8000 Cho"], "last hand not entered"),
        ("ron Ben 2/40 --from Cho", (25000, 25000, 22400, 27600), ["winner 1 Dee"], "wrong winner"),
        ("ron Ben 2/40 --from Cho", (25000, 27600, 25000, 22400), ["discarder 1 Dee"], "wrong discarder"),
        ("ron Ben 2/40 --from Cho", (25000, 22400, 27600, 25000), ["winner 1 Cho", "discarder 1 Ben"], "winner and discarder swapped"),
        ("ron Ben mangan --from Cho", (21000, 33000, 23000, 23000), ["tsumo 1"], "ron for tsumo"),
        ("tsumo Ben mangan", (25000, 33000, 17000, 25000), ["discarder 1 Cho"], "ron for tsumo"),
        ("ron Ben 2/40 --from Cho", (25000, 30200, 19800, 25000), ["value 1 Ben 5200"], "wrong value"),
        ("ron Ben 2/40 --from Cho", (24000, 28600, 22400, 25000), ["riichi 1 Aki"], "riichi not logged"),
        ("ron Ben 2/40 --from Cho --riichi Aki", (25000, 27600, 22400, 25000), [], "riichi not declared"),
        ("ron Ben 2/40 --from Cho --riichi Aki", (25000, 28600, 22400, 24000), ["riichi 1 Dee"], "riichi on the wrong seat"),
        ("draw Aki", (26500, 26500, 23500, 23500), ["tenpai 1 Aki", "tenpai 1 Ben"], "wrong tenpai"),
        ("ron Cho 1/30 --from Dee; ron Aki mangan --from Ben", (37000, 13000, 26300, 23700), ["order 1"], "wrong order"),
        ("ron Cho 1/30 --from Dee; ron Aki mangan --from Ben", (37300, 12700, 26000, 24000), ["dealer 2 Aki"], "deal passed wrongly"),
        ("ron Ben 2/40 --from Cho", (24000, 27600, 22400, 25000), ["riichi 2 Aki"], "stick on the table"),
    ],
)  # fmt: skip
def test_each_kind_of_mistake_is_mended_and_nobody_pays(entries, trays, true, kind):
    game = played(f"{entries}; {count(*trays)}")
    found = asked(game, *true).found
    assert ([error.kind for error in found.errors], found.wrong, found.owed) == ([kind], "log", [])
    mended = game_after(game, found.commands)
    assert (mended.scores, audit(mended).open) == (trays, False)


def test_a_cause_may_be_either_and_only_the_sticks_leave_a_debt(wrong_payer):
    cause = wrong_payer.json("audit", exits=1)["causes"][0]
    assert (cause["hands"], cause["wrong"]) == ([1], "either")
    assert [(fix["wrong"], fix["owed"]) for fix in cause["fixes"][:2]] == [
        ("sticks", [{"from": "Cho", "to": "Dee", "amount": 2600}]),
        ("log", []),
    ]


def test_a_mistake_and_a_slip_are_found_together():
    game = played(f"ron Ben 4/30 --from Cho; ron Aki 1/30 --from Dee; {count(27000, 33000, 16000, 24000)}")
    found = asked(game, "sticks 1 0 300 -300 0", "riichi 2 Cho").found
    assert ([error.kind for error in found.errors], found.wrong) == (["kiriage", "riichi not logged"], "both")
    assert found.owed == [Payment("Ben", "Cho", 300)]
    mended = game_after(game, found.commands)
    assert (mended.scores, audit(mended).open) == ((27000, 32700, 16300, 24000), False)


def test_a_missing_hand_is_asked_about_without_its_riichi():
    game = played(f"ron Ben 1/30 --from Dee; {count(34000, 26000, 17000, 23000)}")
    found = asked(game, "missing 2 ron Aki 8000 Cho").found
    (error,) = found.errors
    assert str(error.text) == "a hand was not entered: Aki won 8000 from Cho, with Dee in riichi"
    assert str(error.questions[0].text).endswith("that is not in the log: Aki won 8000 from Cho?")


def test_a_mistake_is_not_ruled_out_by_the_dealer_that_it_led_to():
    game = played(f"draw; ron Aki mangan --from Cho; {count(40300, 24000, 11700, 24000)}")
    (wrong_tenpai,) = [
        explanation
        for explanation in audit(game).explanations
        if explanation.errors[0].kind == "wrong tenpai" and not explanation.errors[1:]
    ]
    assert wrong_tenpai in inquire(audit(game).explanations, {"dealer 2 Aki": True}).left


def test_a_debt_is_recorded_handed_over_and_counted_again(table):
    table.ok("ron ben 4/30 --from cho", count(25000, 33000, 17000, 25000))
    table.ok("amend 1 'ron ben 4/30 --from cho --paid 8000' --reason kiriage", count(25000, 32700, 17300, 25000))
    fix = table.json("audit", exits=1)["causes"][0]["fixes"][0]
    assert (fix["owed"], fix["lines"]) == ([], ['ruling 1 --repay --reason "handed over" --as-of 5'])
    assert "Nothing is open" in table.ok(*fix["lines"], "audit")
    assert table.scores() == [25000, 32700, 17300, 25000]


def test_a_debt_is_repaid_and_then_counted_again(table):
    table.ok("ron ben 4/30 --from cho", count(25000, 33000, 17000, 25000))
    table.ok("amend 1 'ron ben 4/30 --from cho --paid 8000' --reason kiriage", "ruling 1 --repay --reason x", "audit")
    table.ok(count(25000, 32700, 17300, 25000), "audit", "verify")
    assert table.scores() == [25000, 32700, 17300, 25000]


@pytest.mark.parametrize("entry", ["ron aki mangan --from cho", "insert 2 'ron aki mangan --from cho' --reason missed"])
def test_the_missing_hand_is_entered_after_the_count(table, entry):
    table.ok("ron ben 1/30 --from dee", count(33000, 26000, 17000, 24000))
    assert table.run("audit").exit_code == 1
    assert "Nothing is open" in table.ok(entry, "audit")
    assert table.scores() == [33000, 26000, 17000, 24000]


@pytest.mark.parametrize(("sticks", "exits"), [(1, 0), (0, 1), (2, 1)])
def test_the_sticks_on_the_table_are_counted_too(table, sticks, exits):
    table.ok("draw aki --riichi aki", f"{count(27000, 24000, 24000, 24000)} --sticks {sticks}")
    assert table.run("audit").exit_code == exits


def test_a_stick_on_the_table_is_a_riichi_only_if_it_is_there():
    trays = count(24000, 25000, 25000, 25000)
    assert audit(played(f"{trays} --sticks 1")).explanations[0].errors[0].kind == "stick on the table"
    assert audit(played(f"{trays} --sticks 0")).explanations == []


@pytest.mark.parametrize(
    ("hand", "amendment", "kept"),
    [
        ("ron Ben 3/30 --from Cho --riichi Aki", "ron Ben 2/30 --from Cho", {"riichi": ("Aki",)}),
        ("ron Ben 3/30 --from Cho --riichi Cho --riichi-tile", "ron Ben 2/30 --from Cho", {"riichi_tile": True}),
        ("ron Ben 3/30 --from Cho --riichi Cho --riichi-tile", "ron Ben 3/30 --from Dee", {"riichi_tile": False}),
        ("ron Ben 3/30 --from Cho --paid 4000", "ron Ben 3/40 --from Cho", {"paid": (Payment("Cho", "Ben", 4000),)}),
        ("ron Ben 3/30 --from Cho --paid 4000", "ron Ben 3/30 --from Cho --paid none", {"paid": ()}),
        ("ron Ben yakuman --from Cho --pao Dee", "ron Ben yakuman --from Aki", {"pao": "Dee"}),
        ("ron Ben yakuman --from Cho --pao Dee", "ron Ben yakuman --from Aki --pao none", {"pao": ""}),
        ("tsumo Ben yakuman --pao Dee", "tsumo Ben mangan", {"pao": ""}),
        ("draw Aki --nagashi Dee", "draw Aki Ben", {"nagashi": ("Dee",)}),
        ("draw Aki --riichi Ben --dead Ben", "draw Aki Cho", {"dead": ("Ben",), "riichi": ("Ben",)}),
    ],
)
def test_an_amendment_keeps_what_it_does_not_mention(hand, amendment, kept):
    outcome = played(f"{hand}; amend 1 '{amendment}' --reason slip").hands[0].outcome
    assert {field: getattr(outcome, field) for field in kept} == kept


def test_an_amendment_leaves_a_debt_open(table):
    table.ok("ron ben 3/30 --from cho --paid 2000", "amend 1 'ron ben 3/40 --from cho' --reason fu")
    assert table.scores() == [25000, 27000, 23000, 25000]
    assert "Cho owes Ben 3200" in flat(table.run("audit").stdout)


def test_an_amendment_does_not_repeat_a_repayment(table):
    table.ok("ron ben 3/30 --from cho --paid 2000", "ruling 1 --repay --reason agreed")
    table.ok("amend 1 'ron ben 3/30 --from cho --riichi ben' --reason riichi", "audit")
    assert table.scores() == [25000, 28900, 21100, 25000]


@pytest.mark.parametrize(
    ("hand", "options", "outcome"),
    [
        ("tsumo Ben 3/30 --riichi Ben", "--add-riichi Dee", Tsumo(Win("Ben", "3/30"), riichi=("Ben", "Dee"))),
        ("riichi Aki; tsumo Ben 3/30", "--add-riichi Dee", Tsumo(Win("Ben", "3/30"), riichi=("Aki", "Dee"))),
        ("riichi Aki; tsumo Ben 3/30 --riichi Dee", "--remove-riichi Aki", Tsumo(Win("Ben", "3/30"), riichi=("Dee",))),
        ("draw Aki Ben --riichi Aki", "--remove-riichi Aki --add-riichi Ben", Draw(("Aki", "Ben"), riichi=("Ben",))),
        ("ron Ben 3/30 --from Cho --riichi Cho --riichi-tile", "--remove-riichi Cho", Ron((Win("Ben", "3/30"),), "Cho")),
        ("draw Aki --riichi Ben --dead Ben", "--remove-riichi Ben", Draw(("Aki",))),
    ],
)  # fmt: skip
def test_one_riichi_is_added_or_removed(hand, options, outcome):
    (amended,) = played(f"{hand}; amend 1 {options} --reason slip").hands
    assert (amended.outcome, tuple(map(amended.dealt.name, amended.riichi))) == (outcome, outcome.riichi)


def test_a_riichi_cannot_be_removed_or_added_in_vain(table):
    table.ok("tsumo ben 3/30 --riichi ben")
    assert "Aki has no riichi in hand 1" in table.refused("amend 1 --remove-riichi aki --reason x")
    assert "Ben" in table.refused("amend 1 --add-riichi ben --reason x")


def test_asking_leads_to_a_fix_and_applies_it(unlogged_riichi):
    done = unlogged_riichi.run("audit --ask", input="y\ny\n")
    question, preview, end = map(flat(done.stdout).index, ("Was Ben in riichi", "Aki 27900 28900", "Nothing is open"))
    assert (done.exit_code, question < preview < end) == (0, True)
    assert unlogged_riichi.scores() == [28900, 24000, 25000, 22100]


@pytest.mark.parametrize(
    ("typed", "said"),
    [("y\nn\n", "Nothing was changed"), ("n\n", "Nothing that the audit knows fits"), ("?\n", "do not settle it")],
)
def test_asking_changes_nothing_without_an_answer_and_a_yes(unlogged_riichi, typed, said):
    done = unlogged_riichi.run("audit --ask", input=typed)
    assert (done.exit_code, said in flat(done.output)) == (1, True)
    assert unlogged_riichi.scores() == [27900, 25000, 25000, 22100]


@pytest.mark.parametrize(
    ("true", "scores"),
    [("discarder 1 Dee", (25000, 27600, 25000, 22400)), ("sticks 1 0 0 2600 -2600", (25000, 27600, 22400, 25000))],
)
def test_the_answers_tell_the_log_from_the_sticks(true, scores):
    game = played(f"ron Ben 2/40 --from Cho; {count(25000, 27600, 25000, 22400)}")
    mended = game_after(game, asked(game, true).found.commands)
    assert (mended.scores, audit(mended).open) == (scores, False)


def test_asking_with_nothing_open_asks_nothing(table):
    assert "Nothing is open" in table.ok("draw", "audit --ask")
    assert "for one game" in table.refused("audit --ask --all")


def test_games_whose_counts_agree_are_not_searched(table, monkeypatch):
    searched, suspects = [], search.Suspects

    def noting(game, step):
        searched.append(game.scores)
        return suspects(game, step)

    monkeypatch.setattr(search, "Suspects", noting)
    table.ok("ron ben 2/40 --from cho", count(25000, 27600, 22400, 25000), "end", "settle", "audit --all")
    assert searched == []
    table.ok("new Aki Ben Cho Dee", "draw", count(26000, 24000, 25000, 25000), "end")
    searched.clear()
    assert table.run("audit --all").exit_code == 1
    assert searched == [(25000, 25000, 25000, 25000)]


def test_a_clean_ledgers_page_says_how_many_games_were_checked(table):
    table.ok("end", "new Aki Ben Cho Dee", "audit --all --html audit.html")
    assert "2 games were checked" in table.path.with_name("audit.html").read_text(encoding="utf-8")


def test_a_repayment_that_was_entered_but_not_handed_over(table):
    table.ok("ron ben 3/30 --from cho --paid 2600", "ruling 1 --repay --reason agreed", "ron aki 1/30 --from dee")
    table.ok(count(26000, 27600, 22400, 24000))
    fix = table.json("audit", exits=1)["causes"][0]["fixes"][0]
    assert (fix["slips"], fix["owed"]) == (["repayment not made"], [{"from": "Cho", "to": "Ben", "amount": 1300}])


def test_a_payment_on_record_is_not_supposed_to_have_been_another(table):
    table.ok("ron ben 3/30 --from cho --paid 2600", count(25000, 28900, 21100, 25000))
    fixes = [fix for cause in table.json("audit", exits=1)["causes"] for fix in cause["fixes"]]
    assert fixes[0]["slips"] == ["repayment not entered"]
    assert not [fix for fix in fixes if fix["owed"]]


def test_a_correction_that_breaks_a_count_says_so(table):
    table.ok("ron ben 3/30 --from cho", count(25000, 28900, 21100, 25000))
    assert "with this it does not" in flat(table.ok("void 1 --reason twice --dry-run"))
