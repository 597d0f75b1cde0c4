"""The treasurer's accounts over all evenings. Under the default rules the four places are worth +50, +10, -20, -40."""

import pytest
from freezegun import freeze_time

from tests.support.club import DATA, flat, offered
from tests.support.cup import built_once
from tests.support.treasury import FIRST, SECOND, THIRD, due, due_on, lines, listed, result, unpaid

pytestmark = pytest.mark.usefixtures("february_first")


@pytest.fixture
@built_once
def one(club):
    """Aki +5000, Ben +1000, Cho -2000 and Dee -4000."""
    club.ok("terms --rate 100 --unit yen", result("Aki Ben Cho Dee", FIRST))
    return club


@pytest.fixture
def two(one):
    """Then Eve +5000, Dee +1000, Aki -2000 and Ben -4000."""
    one.ok(result("Eve Dee Aki Ben", SECOND))
    return one


def test_the_accounts_net_all_evenings(two):
    assert due(two) == {"Eve": 5000, "Aki": 3000, "Cho": -2000, "Ben": -3000, "Dee": -3000}
    transfers = two.json("accounts")["transfers"]
    assert sorted((row["amount"], row["unit"]) for row in transfers) == [(2000, "yen"), (3000, "yen"), (3000, "yen")]
    assert "2 evenings are unpaid: 2025-01-02 and 2025-01-09." in two.ok("accounts")
    assert "Cho pays Eve 2000 yen" in two.ok("accounts --chat")


def test_part_payments_carry_on(one):
    assert "Dee owes 2500 yen in all. Aki is owed 3500 yen in all." in one.ok("pay dee aki 1500")
    one.ok("pay dee aki 2500")
    assert due(one) == due_on(one, FIRST) == {"Aki": 1000, "Ben": 1000, "Cho": -2000}


def test_an_overpayment_is_allowed_for_on_a_later_evening(one):
    shown = one.ok("pay dee aki 6000")
    assert "4000 yen for 2025-01-02\n  2000 yen on account" in shown
    assert due(one) == {"Dee": 2000, "Ben": 1000, "Aki": -1000, "Cho": -2000}
    one.ok(result("Aki Ben Cho Dee", SECOND))
    assert due_on(one, SECOND) == due(one) == {"Aki": 4000, "Ben": 2000, "Cho": -4000, "Dee": -2000}


def test_a_late_payment_goes_to_the_oldest_debts(one):
    one.ok(result("Aki Ben Cho Dee", SECOND), result("Eve Fay Gus Hal", THIRD))
    assert "4000 yen for 2025-01-02\n  500 yen for 2025-01-09" in one.ok("pay dee aki 4500")
    assert due_on(one, THIRD) == {"Eve": 5000, "Fay": 1000, "Gus": -2000, "Hal": -4000}


def test_a_payment_between_two_who_never_met(two):
    assert "2000 yen on account" in two.ok("pay cho eve 2000")
    assert due(two) == {"Eve": 3000, "Aki": 3000, "Ben": -3000, "Dee": -3000}
    assert due_on(two, FIRST) == {"Aki": 3000, "Ben": -3000, "Dee": -3000}
    assert listed(two, f"settle --date {FIRST}") == listed(two)
    assert "set against these for Cho. So this list is for the players' whole accounts" in flat(
        two.ok(f"settle --date {FIRST}")
    )


def test_two_units_are_never_added(two):
    two.ok(f"settle --date {SECOND} --rate 0.5 --unit euro --new-unit", result("Aki Ben Cho Dee", THIRD))
    two.ok(f"settle --date {THIRD} --rate 0.1 --unit Euro")
    assert due(two) == {"Aki": 5000, "Ben": 1000, "Cho": -2000, "Dee": -4000}
    assert due(two, unit="euro") == {"Eve": 25, "Dee": 1, "Cho": -2, "Aki": -5, "Ben": -19}
    assert "Ben paid Eve 19 euro" in two.ok("pay ben eve 19")
    assert offered(two.refused("pay cho aki 2")) == ["pay cho aki 2 --unit yen", "pay cho aki 2 --unit euro"]
    assert "kept in yen and euro" in two.refused("pay aki eve 5 --unit dollar")
    assert "is settled in yen" in two.refused(f"pay cho aki 2 --date {FIRST} --unit euro")
    two.ok("accounts --paid")
    assert two.json("accounts")["balances"] == []


def test_yen_are_whole(club):
    club.ok("terms --rate 5 --unit yen", "result Aki=40100 Ben=29900 Cho=20000 Dee=10000")
    assert due(club) == {"Aki": 250, "Ben": 50, "Cho": -100, "Dee": -200}  # from 250.5 and 49.5
    assert lines(club, "Aki") == [("games", 250.5, 250.5), ("rounding", -0.5, 250)]


@pytest.mark.parametrize(
    "fixing",
    ["settle", "settle --chat", "settle --json", "accounts --chat", "pay dee aki 1", "pay ben aki 1 --date 2025-01-02"],
)
def test_settling_or_paying_fixes_the_terms(one, fixing):
    one.ok(fixing, "terms --rate 1 --unit euro --new-unit")
    assert one.json("settle")["balances"][0]["amount"] == 5000


@pytest.mark.parametrize("look", ["settle --dry-run --paid", "accounts", "accounts aki", "accounts --paid --dry-run"])
def test_looking_fixes_nothing(one, look):
    assert "1 evening has not been settled" in one.ok(look, "terms --rate 10")
    assert due(one)["Aki"] == 500


def test_paid_terms_cannot_be_revoked(one):
    one.ok("settle --paid")
    assert "recorded in yen" in one.refused("revoke 6 --reason slip")
    one.ok("revoke 1 --reason slip")
    assert one.json("accounts")["balances"] == []


@pytest.mark.parametrize("kind", ["db", "jsonl"])
def test_paid_terms_that_the_release_revoked_are_named_and_mended(club, kind):
    file = DATA / "0.1.0" / f"revoked-terms.{kind}"
    if kind == "db":
        club.path.write_bytes(file.read_bytes())
    else:
        club.ok(["import", file])
    verdict = club.json("verify", exits=1)
    assert "2025-01-09 was paid in yen" in verdict["faults"][0]
    club.ok(verdict["fixes"][0], f"verify --head {verdict['head']}")
    assert club.json("accounts")["balances"] == []
    assert [row["amount"] for row in club.json("settle")["balances"]] == [4900, 1300, -2100, -4100]


def test_costs_add_up_and_a_later_one_says_what_it_replaces(one):
    one.ok("settle --cost ben=300 --cost ben=100 --chip-value 50 --chips aki=2,dee=-2")
    assert due(one) == {"Aki": 5000, "Ben": 1300, "Cho": -2100, "Dee": -4200}
    assert "Ben's cost is now 800 yen, in place of 400 yen." in one.run("settle --cost ben=800").output
    assert "in place of" not in one.run("settle --cost cho=40").output
    assert due(one) == {"Aki": 4890, "Ben": 1590, "Cho": -2170, "Dee": -4310}


def test_the_last_of_several_changes_holds(one):
    for cost in range(4, 84, 4):
        one.ok(f"settle --cost ben={cost}")
        assert due(one)["Ben"] == 1000 + cost * 3 // 4


def test_a_bonus_for_the_standings_alone_is_no_money(two):
    two.ok("bonus cho 5 --reason came --standings-only")
    assert (two.points()["Cho"], due(two)["Cho"]) == (-15, -2000)
    assert f"on {SECOND}" in two.ok("penalty aki 3 --reason late")
    assert "on 2025-01-31" in two.ok("penalty aki 1 --reason late --date yesterday")
    assert (due(two)["Aki"], due(two)["(the club)"]) == (2600, 400)


def test_a_repeated_result_needs_again(one):
    one.ok(offered(one.refused(result("Aki Ben Cho Dee", FIRST)))[0])
    assert due(one)["Aki"] == 10000
    one.sheet(f"{result('Aki Ben Cho Dee', SECOND)};{result('Aki Ben Cho Dee', SECOND)}")
    assert due(one)["Aki"] == 20000


@pytest.mark.parametrize(
    "line",
    [
        "new Aki Ben Cho Dee",
        "result Aki=40000 Ben=30000 Cho=20000 Dee=10000",
        "revise --game 1 --reason slip",
        "penalty aki 1 --reason late",
        "settle",
        "pay dee aki 1",
    ],
)
def test_a_date_after_tomorrow_is_refused(one, line):
    assert "in the future" in one.refused(f"{line} --date 2025-02-03")
    one.ok(result("Dee Cho Ben Aki", "2025-02-02"), f"{line} --date 2025-02-02")


@pytest.mark.parametrize(
    "line", ["rules m-league --default", "terms --rate 5", "season winter 2025-01-01 2025-02-28", "members add Aki"]
)
def test_a_club_is_set_up_before_its_first_game(club, line):
    assert "Nothing is due." in club.ok(line, "verify", "accounts")


def test_after_all_is_paid_a_correction_leaves_only_the_difference(two):
    two.ok("accounts --paid", "terms --rate 1")
    assert (due(two), unpaid(two), due_on(two, FIRST), due_on(two, SECOND)) == ({}, [], {}, {})
    two.ok("amend result 'result Aki=41000 Ben=30000 Cho=19000 Dee=10000' --game 1 --reason slip")
    assert due(two) == {"Aki": 100, "Cho": -100}
    assert lines(two, "Cho") == [("games", -2000, -2000), ("correction", -100, -2100), ("paid", 2000, -100)]


@pytest.mark.parametrize("period", ["", "--from 2025-01-01"])
def test_what_was_paid_up_stays_out_of_that_nights_games(two, period):
    two.ok(f"accounts {period} --paid", result("Aki Eve Dee Ben", "2025-02-01"))
    assert unpaid(two) == ["2025-02-01"]
    assert due_on(two, "2025-02-01") == {"Aki": 5000, "Eve": 1000, "Dee": -2000, "Ben": -4000}


def test_a_paid_game_that_moves_is_not_asked_for_again(two):
    two.ok("accounts --paid", f"revise --game 2 --date {THIRD} --reason slip", result("Aki Eve Dee Ben", "2025-02-01"))
    assert listed(two, f"settle --date {THIRD}") == listed(two)
    assert due(two) == due_on(two, "2025-02-01") == {"Aki": 5000, "Eve": 1000, "Dee": -2000, "Ben": -4000}


def test_a_voided_game_is_paid_back(two):
    two.ok("accounts --paid", "void game --game 1 --reason practice")
    assert due(two) == {"Dee": 4000, "Cho": 2000, "Ben": -1000, "Aki": -5000}
    two.ok("undo --game 1 --reason real")
    assert due(two) == {}


def test_a_paid_game_takes_its_terms_costs_and_chips_to_a_new_date_and_back(one):
    one.ok("settle --rate 30 --chip-value 100 --chips aki=2,dee=-2 --cost ben=400 --paid")
    one.ok("revise --game 1 --date 2025-01-03 --reason slip")
    assert (due(one), due_on(one, "2025-01-03")) == ({}, {})
    shown = flat(one.ok("accounts ben"))
    assert "game 1 moved from 2025-01-02 to 2025-01-03" in shown
    assert "game 1: 0.0 points" not in shown
    one.ok("undo --game 1 --reason right", "verify")
    assert (due(one), due_on(one, FIRST)) == ({}, {})
    assert [row["amount"] for row in one.json("settle")["balances"]] == [1600, 600, -700, -1500]


def test_a_game_moved_to_another_rate_and_back_has_its_own_again(two):
    two.ok(f"settle --date {FIRST} --rate 30 --paid", f"settle --date {SECOND} --paid")
    assert "(100 yen a point), not" in flat(two.run(f"revise --game 1 --date {SECOND} --reason slip").output)
    assert due(two) == {"Aki": 3500, "Ben": 700, "Cho": -1400, "Dee": -2800}
    assert "(30 yen a point), not" in flat(two.run("undo --game 1 --reason right").output)
    assert due(two) == {}


def test_a_game_moved_between_paid_evenings_leaves_nothing_due(two):
    two.ok(result("Cho Aki Dee Ben", FIRST), f"settle --date {FIRST} --paid", f"settle --date {SECOND} --paid")
    two.ok(f"revise --game 3 --date {SECOND} --reason slip")
    assert (due(two), due_on(two, FIRST), due_on(two, SECOND)) == ({}, {}, {})


def test_evenings_that_cancel_out_say_so(club):
    club.ok(f"result A=5 B=-5 C=0 --points --date {FIRST}", f"result A=-5 B=5 C=0 --points --date {SECOND}")
    assert "Nothing is due." in club.ok("accounts")
    assert "Other evenings cancel this one out" in club.ok("settle")


@pytest.mark.parametrize("period", ["--season late", "--from 2025-01-05"])
def test_a_period_is_paid_by_itself(two, period):
    two.ok("season late 2025-01-05 2025-01-31")
    assert due(two, period) == {"Eve": 5000, "Dee": 1000, "Aki": -2000, "Ben": -4000}
    two.ok(f"accounts {period} --paid")
    assert (due(two, period), unpaid(two)) == ({}, [FIRST])
    assert due(two) == due_on(two, FIRST) == {"Aki": 5000, "Ben": 1000, "Cho": -2000, "Dee": -4000}


def test_one_member_pays_up(two):
    two.ok("accounts cho --paid")
    assert due(two) == {"Eve": 3000, "Aki": 3000, "Ben": -3000, "Dee": -3000}


def test_a_statement_has_every_kind_of_line(two):
    two.ok(f"settle --date {FIRST} --cost dee=400 --chip-value 50 --chips dee=2,aki=-2")
    two.ok("penalty dee 3 --reason late", "bonus dee 1 --reason tidy", "pay dee aki 1000", "pay ben dee 50")
    assert lines(two, "Dee") == [
        ("games", -4000, -4000),
        ("chips", 100, -3900),
        ("cost", 400, -3500),
        ("costs", -100, -3600),
        ("games", 1000, -2600),
        ("penalty", -300, -2900),
        ("bonus", 100, -2800),
        ("paid", 1000, -1800),
        ("received", -50, -1850),
    ]
    shown = flat(two.ok(f"accounts dee --from {SECOND}"))
    assert "brought forward -3600" in shown
    assert "Dee owes 1850 yen in all. Still due for these evenings (from 2025-01-09):" in shown


def test_a_revoked_payment_is_due_again(one):
    entry = one.json("pay dee aki 4000")["id"]
    one.ok(f"revoke {entry} --reason 'never arrived'")
    assert due(one) == due_on(one, FIRST) == {"Aki": 5000, "Ben": 1000, "Cho": -2000, "Dee": -4000}
    assert lines(one, "Dee") == [("games", -4000, -4000)]


ONE_GAME = ("terms --rate 10 --unit yen", "result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --date 2025-01-09")


def test_a_cost_is_still_shared_when_the_evenings_only_game_is_void(club):
    club.ok(*ONE_GAME, "settle --cost ben=1200", "void game --game 1 --reason oops")
    balances = {row["player"]: row["due"] for row in club.json("accounts")["balances"]}
    assert balances == {"Aki": -300, "Ben": 900, "Cho": -300, "Dee": -300}


def test_a_paid_game_that_was_moved_keeps_its_unit(club):
    club.ok(*ONE_GAME, "settle --paid", "revise --game 1 --date 2025-01-10 --reason day")
    assert "recorded in yen" in club.refused("settle --unit euro")


def test_a_number_is_no_unit(club):
    assert "50 is a number, not a unit" in club.refused("terms --unit 50")


@pytest.mark.parametrize("date", ["", f"--date {FIRST}"])
def test_an_evening_does_not_ask_for_what_was_paid_over(one, date):
    one.ok(f"pay dee aki 7000 {date}", result("Eve Fay Gus Dee", SECOND))
    assert due(one)["Dee"] == -1000
    assert due_on(one, SECOND) == {"Eve": 5000, "Fay": 1000, "Gus": -2000, "Dee": -1000}
    one.ok("settle --paid")
    assert "Dee" not in due(one)


def test_an_evening_does_not_pay_out_what_was_received_over(one):
    one.ok(f"pay dee aki 7000 --date {FIRST}", result("Aki Fay Gus Hal", SECOND))
    assert due(one)["Aki"] == due_on(one, SECOND)["Aki"] == 3000


def test_what_a_correction_leaves_paid_over_goes_to_the_next_debt(one):
    one.ok("settle --paid", result("Eve Fay Gus Dee", SECOND))
    one.ok("amend result 'result Aki=40000 Ben=30000 Cho=19000 Dee=11000' --game 1 --reason slip")
    assert due(one)["Dee"] == due_on(one, SECOND)["Dee"] == -3900


def test_the_accounts_of_an_earlier_time_have_the_head_of_that_time(club, zone):
    zone("UTC")
    other = club.beside("other.db")
    with freeze_time("2025-01-09 20:00") as clock:
        club.ok("result Aki=40000 Ben=30000 Cho=20000 Dee=10000")
        other.ok("result Eve=40000 Fay=30000 Gus=20000 Hal=10000", "export other.jsonl")
        then = club.json("accounts")
        clock.move_to("2025-01-09 22:00")
        club.ok("pay dee aki 10")
        assert club.json("accounts --as-of '2025-01-09 21:00'") == then != club.json("accounts")
        club.ok("import other.jsonl")
        assert club.json("accounts --as-of '2025-01-09 21:00'")["head"] is None
        assert "No head hash stands for that time" in club.ok("accounts --as-of '2025-01-09 21:00'")


def test_an_evening_that_the_accounts_cleared_stays_paid(two):
    two.ok("accounts --paid")
    with freeze_time("2025-02-06 20:00"):
        two.ok(result("Eve Aki Cho Dee", "2025-02-06"))
        assert (due_on(two, FIRST), due_on(two, SECOND), unpaid(two)) == ({}, {}, ["2025-02-06"])
        tonight = two.json("settle")
        assert (tonight["netted"], [row["paid"] for row in tonight["balances"]]) == (False, [0, 0, 0, 0])


def test_a_net_payment_clears_two_evenings(club):
    club.ok(
        f"result A=-5 B=5 C=0 --points --date {FIRST}", f"result A=3 B=-3 C=0 --points --date {SECOND}", "pay a b 2"
    )
    assert (listed(club, f"settle --date {FIRST}"), listed(club, "settle")) == ({}, {})


def test_a_club_that_records_only_dues_gets_each_evenings_own_list(two):
    two.ok(f"charge --everyone 1000 --reason dues --date {FIRST}", "pay aki club 1000", "pay dee club 1000")
    assert listed(two, "settle") == {("Ben", "Eve"): 4000, ("Aki", "Eve"): 1000, ("Aki", "Dee"): 1000}


def test_paying_along_an_evenings_list_changes_no_other_line_of_it(two):
    before = listed(two, f"settle --date {FIRST}")
    assert before == {("Dee", "Aki"): 4000, ("Cho", "Aki"): 1000, ("Cho", "Ben"): 1000}
    two.ok("pay dee aki 2500", result("Aki Ben Cho Dee", THIRD))
    assert listed(two, f"settle --date {FIRST}") == before | {("Dee", "Aki"): 1500}


def test_a_member_is_marked_as_paying_whom_they_were_told_to(club):
    club.ok(f"result --points Aki=33 Ben=29 Cho=-46 Dee=-16 --date {FIRST}")
    club.ok(f"result --points Aki=22 Ben=-56 Eve=-31 Fay=65 --date {FIRST}")
    posted = listed(club)
    (payer, payee), amount = next(iter(posted.items()))
    club.ok(f"pay {payer} {payee} {amount - 1}")
    told = {route: amount for route, amount in (posted | {(payer, payee): 1}).items() if "Dee" in route}
    assert listed(club, "accounts dee --paid") == told


def test_a_payment_off_the_list_leaves_the_lines_that_still_fit(club):
    club.ok("result --points Aki=40 Ben=-40 Cho=7 Dee=-7", "result --points Eve=20 Fay=-15 Gus=-5 Hal=0")
    club.ok("pay dee cho 10")
    assert listed(club) == {("Ben", "Aki"): 40, ("Fay", "Eve"): 15, ("Gus", "Eve"): 5, ("Cho", "Dee"): 3}


def test_a_chat_gets_a_message_and_the_treasurer_the_head_hash(one):
    posted = one.run("settle --chat")
    assert posted.stdout.splitlines() == [
        "Here is how 2025-01-02 came out (1 game, 100 yen a point):",
        "Aki +5000, Ben +1000, Cho -2000, Dee -4000",
        "To settle up:",
        "Dee pays Aki 4000 yen",
        "Cho pays Aki 1000 yen",
        "Cho pays Ben 1000 yen",
        "Please tell me when you have paid. Thank you!",
    ]
    head, overall = one.json("verify")["head"][:16], one.run("accounts --chat")
    assert (head in posted.stderr, head in overall.stderr, head in overall.stdout) == (True, True, False)


def test_a_payment_goes_to_the_list_that_asks_for_it(club):
    club.ok(f"result --points Aki=55 Ben=10 Cho=-25 Dee=-40 --date {FIRST}")
    club.ok(f"result --points Ben=62 Aki=8 Dee=-28 Cho=-42 --date {SECOND}")
    first, second = listed(club, f"settle --date {FIRST}"), listed(club, "settle")
    assert (("Dee", "Ben") in first, second["Dee", "Ben"]) == (False, 20)
    club.ok("pay dee ben 15")
    assert (listed(club, f"settle --date {FIRST}"), listed(club, "settle")) == (first, second | {("Dee", "Ben"): 5})


def test_a_club_that_clears_its_accounts_before_playing_has_its_old_evenings_paid(two):
    two.ok("accounts --paid", result("Ben Aki Dee Cho", "2025-02-01"))
    assert (due_on(two, FIRST), due_on(two, SECOND), two.json("settle")["netted"]) == ({}, {}, False)


def test_one_members_part_of_a_period_is_paid_by_itself(two):
    two.ok("charge --everyone 300 --reason dues")
    others = {route: amount for route, amount in listed(two, f"accounts --to {SECOND}").items() if "Cho" not in route}
    two.ok(f"accounts cho --to {SECOND} --paid")
    assert listed(two, f"accounts --to {SECOND}") == others


def test_a_new_name_changes_no_list(club):
    club.ok(f"result --points Aki=20 Ben=20 Cho=-20 Dee=-20 --date {FIRST}", "pay cho aki 5", "members rename aki Zed")
    assert listed(club) == listed(club, "settle") == {("Cho", "Zed"): 15, ("Dee", "Ben"): 20}


def test_a_whole_line_leaves_the_others_even_if_it_brings_its_payer_to_0(club):
    club.ok(f"result --points Cho=21 Aki=-19 Dee=20 Ben=-22 --date {FIRST}")
    club.ok(f"result --points Aki=10 Ben=10 Dee=-30 Cho=10 --date {SECOND}", "pay dee aki 10")
    assert listed(club, "settle") == {("Dee", "Ben"): 10, ("Dee", "Cho"): 10}
