"""Fees, a game's own rate, chips, yakitori and busts, and what a correction does to a settled evening."""

import pytest

from tests.support.club import flat, offered
from tests.support.cup import built_once
from tests.support.laptops import cross, take
from tests.support.treasury import FIRST, SECOND, THIRD, due, due_on, lines, result

CLUB = "(the club)"
GAME = result("Aki Ben Cho Dee", FIRST)
PLAIN = {"Aki": 500, "Ben": 100, "Cho": -200, "Dee": -400}
EAST_GAME = (
    f"new Aki Ben Cho Dee --set length=east --date {FIRST}",
    *("ron ben mangan --from cho", "ron cho 1/30 --from dee", "ron aki 1/30 --from dee", "ron aki 1/30 --from cho"),
)
BUST = f"result Aki=50500 Ben=30000 Cho=20000 Dee=-500 --date {FIRST}"  # +60.5, +10, -20, -50.5

pytestmark = pytest.mark.usefixtures("february_first")


@pytest.fixture
@built_once
def yen(club):
    club.ok("terms --rate 10 --unit yen --chip-value 100")
    return club


def extra(club, column):
    return {row["player"]: row[column] for row in club.json("settle")["balances"] if row.get(column)}


def test_fees_go_by_the_game_and_tied_winners_share_theirs(yen):
    tied = f"result Aki=30000 Ben=30000 Cho=20000 Eve=20000 --date {FIRST} --rules m-league"
    yen.ok("terms --fee 100 --top-fee 300", GAME, tied)
    assert extra(yen, "fees") == {"Aki": -650, "Ben": -350, "Cho": -200, "Dee": -100, "Eve": -100, CLUB: 1400}


def test_a_game_has_its_own_rate_until_it_is_given_the_evenings(yen):
    yen.ok("terms --yakitori 3", f"{GAME} --rate 0 --yakitori dee")
    assert (due(yen), yen.points()["Aki"]) == ({}, 50)
    assert "Aki +1020, Ben +220, Cho -380 and Dee -860" in flat(yen.ok("revise --game 1 --rate 20 --reason x"))
    yen.ok("revise --game 1 --rate usual --yakitori none --reason x")
    assert due(yen) == PLAIN
    assert lines(yen, "aki") == [("games", 0, 0), ("correction", 500, 500)]


def test_chips_are_entered_with_the_hands_and_follow_their_corrections(yen):
    yen.ok("new Aki Ben Cho Dee", "tsumo ben 1/30 --chips 2")
    assert "chips Aki -2, Ben +6, Cho -5 and Dee +1" in flat(yen.ok("ron dee 1/30 --from cho --chips 3"))
    yen.ok("ron aki 1/30 ben 1/30 --from dee --chips 0,1", "end")
    assert extra(yen, "chips") == {"Aki": -200, "Ben": 700, "Cho": -500}
    yen.ok("amend 2 'ron aki 1/30 --from ben' --reason x", "amend 3 'ron ben 1/30 --from dee' --reason x")
    assert extra(yen, "chips") == {"Aki": 100, "Ben": 400, "Cho": -200, "Dee": -300}
    yen.ok("amend 1 'tsumo ben 1/30 --chips none' --reason x", "void 3 --reason x")
    assert extra(yen, "chips") == {"Aki": 300, "Ben": -300}


def test_an_audits_fix_keeps_a_hands_chips(yen):
    yen.ok("new Aki Ben Cho Dee", "ron ben mangan --from cho --chips 2")
    fixes = offered(yen.ok("count aki=25000 ben=33000 cho=25000 dee=17000"))
    yen.ok(next(line for line in fixes if "wrong discarder" in line))
    assert yen.json("log")["chips"] == [0, 2, 0, -2]


@pytest.mark.parametrize("file", ["all.sheet", "all.jsonl"])
def test_stakes_survive_an_export(yen, file):
    terms = "terms --rate 10 --unit yen --chip-value 100 --yakitori 3 --bust-bonus 5"
    yen.ok(
        terms, f"{BUST} --chips aki=2,dee=-2 --yakitori dee --bust-by none --rate 0", f"{BUST} --again --bust-by ben"
    )
    yen.ok("revise --game 1 --rate usual --bust-by cho --chips none --reason x", "reseat aki=Eve --game 2 --reason x")
    yen.ok("new Aki Ben Cho Dee --rate 20", "tsumo ben 1/30 --chips 2", "end", "amend 1 'tsumo ben 2/30' --reason x")
    other = yen.beside("other.db")
    yen.ok(f"export {file}")
    other.ok(f"import {file}", terms, "verify")
    assert due(other) == due(yen)
    assert due_on(other, FIRST) == {"Aki": 615, "Eve": 605, "Ben": 260, "Cho": -340, "Dee": -1140}


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ([], f"{GAME} --chips aki=2,ben=-1", "add up to +1"),
        ([], f"{GAME} --chips aki=2,eve=-2", "'eve' is not at the table"),
        ([], f"{GAME} --rate -5", "A rate cannot be below 0"),
        ([], f"{GAME} --bust-by aki", "Nobody went bust"),
        ([], f"{BUST} --bust-by dee", "Dee went bust"),
        ([], f"{GAME} --yakitori aki,ben,cho,dee", "paid to those who won a hand"),
        (["new A B C D"], "revise --yakitori a --reason x", "logged hand by hand"),
        (["new A B C D"], "ron a 1/30 b 1/30 --from c --chips 2", "which winner gets how many"),
        (["new A B C D"], "ron a 1/30 --from c --chips a=2,c=-2", "need no names"),
        (["new A B C D"], "ron a 1/30 --from c --chips -2", "out of range"),
        (["new A B C D", "tsumo a 1/30 --chips 1"], "revise --chips a=3,b=-3 --reason x", "has its chips already"),
        (
            [f"{GAME} --chips aki=2,ben=-2"],
            "settle --chips aki=2,ben=-2",
            "both for the evening of 2025-01-02 and for game 1",
        ),
    ],
)
def test_stakes_that_cannot_be_are_refused(yen, before, line, cause):
    yen.ok("terms", *before)
    assert cause in yen.refused(line)


def test_chips_without_a_value_are_asked_about_before_the_evening_is_fixed(club):
    club.ok("terms --rate 10 --unit yen", f"{GAME} --chips aki=2,dee=-2")
    club.ok(*offered(club.refused("settle")))
    assert (due(club), "The chips count for nothing" in club.ok("settle")) == (PLAIN, True)


def test_an_evenings_chips_are_replaced_and_cleared(yen):
    yen.ok(GAME, "settle --chips ben=3,dee=-3", "settle --chips aki=2,cho=-2", "void game --game 1 --reason x")
    assert due(yen) == {"Aki": 200, "Cho": -200}
    yen.ok(f"settle --date {FIRST} --chips none")
    assert due(yen) == {}


@pytest.mark.parametrize("settling", ["settle", "settle --paid", "accounts --chat", "accounts ben --paid"])
def test_a_bust_with_nobody_named_is_asked_about(yen, settling):
    assert "Who caused it" in yen.ok("terms --bust-bonus 10") + yen.run(BUST).stderr + yen.run("accounts").stderr
    _aki, ben, _cho, nobody = offered(yen.refused(settling))
    yen.ok(ben)
    assert due(yen) == {"Aki": 605, "Ben": 200, "Cho": -200, "Dee": -605}
    yen.ok(nobody, "settle")
    assert due(yen) == {"Aki": 605, "Ben": 100, "Cho": -200, "Dee": -505}


def test_games_that_0_2_0_sealed_cost_what_they_did(yen):
    yen.ok("terms --bust-bonus 10 --yakitori 5", f"new Aki Ben Cho Dee --date {FIRST}", "ron ben 1/30 --from aki")
    yen.ok("ron cho yakuman --from dee", "settle", BUST)
    yen.tamper("UPDATE event SET body = json_remove(body, '$.tally') WHERE type = 'seal.1';", rehash=True)
    # The first game is worth Cho 82, Ben 11, Aki -21 and Dee -72. The second's bust was left out, and stays so.
    assert due_on(yen, FIRST) == {"Aki": 395, "Ben": 210, "Cho": 620, "Dee": -1225}
    yen.ok("verify", "export all.jsonl")
    yen.beside("other.db").ok("import all.jsonl", "verify")


def test_one_game_with_other_chips_on_two_laptops_is_a_conflict(yen):
    other = yen.beside("other.db")
    yen.ok(GAME)
    other.ok(f"{GAME} --chips aki=2,dee=-2", "export other.jsonl")
    assert "chips Aki +2 and Dee -2" in flat(yen.refused("import other.jsonl"))
    take(yen, other, "--prefer theirs")
    take(other, yen)
    assert due(yen) == due(other) == PLAIN | {"Aki": 700, "Dee": -600}


def test_one_laptop_gives_a_game_its_chips_and_the_other_its_rate(yen):
    other = yen.beside("other.db")
    yen.ok(GAME)
    other.path.write_bytes(yen.path.read_bytes())
    yen.ok("revise --game 1 --chips aki=2,dee=-2 --reason x")
    other.ok("revise --game 1 --rate 0 --reason x")
    cross(yen, other)
    assert due(yen) == due(other) == {"Aki": 200, "Dee": -200}


def test_the_odd_yen_of_a_cost_goes_round(yen):
    dearest = []
    for date in (FIRST, SECOND, THIRD):
        yen.ok(f"result Aki=0 Ben=0 Cho=0 --points --date {date}", f"settle --date {date} --cost aki=100")
        shares = due_on(yen, date) | {"Aki": due_on(yen, date)["Aki"] - 100}
        dearest += [name for name, share in shares.items() if share == -34]
    assert sorted(dearest) == ["Aki", "Ben", "Cho"]


def test_settling_before_the_club_has_a_rate_fixes_none(club):
    assert "no rate yet" in club.run(GAME).stderr + club.run("settle --cost ben=400").stderr
    club.ok("accounts --chat", "terms --rate 10 --unit yen")
    assert due(club) == {"Aki": 400, "Ben": 400, "Cho": -300, "Dee": -500}


def test_an_evening_that_was_paid_in_points_is_named_when_the_club_gets_a_rate(club):
    shown = club.ok(GAME, "settle --paid", "terms --rate 10 --unit yen")
    assert f"in points, and stay so: {FIRST}" in shown


def test_an_evenings_rate_is_offered_as_the_clubs(club):
    club.ok(GAME)
    assert offered(club.run("settle --rate 10 --unit yen").stderr) == ["terms --rate 10 --unit yen"]


@pytest.mark.parametrize(("first", "second"), [("yen", "円"), ("JPY", "￥"), ("EUR", "€"), ("euro", "Euros")])
def test_a_currency_is_one_unit_however_it_is_written(club, first, second):
    club.ok(GAME, f"settle --rate 10 --unit {first}", result("Dee Cho Ben Aki", SECOND))
    club.ok(f"settle --rate 10 --unit {second}", f"pay ben aki 100 --unit {second}")
    assert due(club, unit=first) == {"Cho": -100, "Dee": 100}


@pytest.fixture
def paid(club):
    """An east game that is paid. If hand 3 goes to its dealer, Cho, one more hand is due."""
    club.ok(*EAST_GAME, "settle --paid")
    return club


SHORT = "amend 3 'ron cho 1/30 --from dee' --game 1 --reason 'wrong winner'"


def test_a_paid_game_stays_finished_and_the_preview_says_what_moves(paid):
    shown = flat(paid.ok(f"{SHORT} --dry-run"))
    assert "it stays finished" in shown
    assert "This changes the accounts, in points: Cho +1.2, Dee -0.5 and Aki -0.7." in shown
    assert paid.json(SHORT)["entry"].startswith("amend 3")
    assert due(paid, unit="points") == {"Aki": -0.7, "Cho": 1.2, "Dee": -0.5}
    paid.ok("undo --game 1", "verify")
    assert due(paid, unit="points") == {}


def test_the_table_may_choose_to_play_on(paid):
    paid.ok(offered(paid.run(SHORT).stderr)[0])
    assert (paid.json("log")["next"]["round"], paid.json("log")["next"]["honba"]) == ("E4", 0)
    assert "Game 1 is open again" in paid.run("accounts").stderr
    paid.ok("ron aki 1/30 --from ben", "settle --paid")


@pytest.mark.parametrize("settling", ["settle", "accounts --paid", "accounts --chat"])
def test_a_settled_game_that_someone_opens_is_asked_about_before_anything_is_paid_back(paid, settling):
    paid.ok("undo 5 --play-on --game 1")
    paid.ok(offered(paid.refused(f"{settling} --date {FIRST}"))[0])
    assert due(paid, unit="points") == {"Aki": -1, "Cho": 1}


@pytest.mark.parametrize("first", ["the paid one", "the corrected one", "both at once"])
def test_a_merge_ends_a_paid_game_that_the_other_laptop_left_a_hand_short(club, first):
    other = club.beside("other.db")
    club.ok(*EAST_GAME)
    other.path.write_bytes(club.path.read_bytes())
    club.ok("settle --paid")
    other.ok(SHORT)
    if first == "both at once":
        cross(club, other)
    one, two = (other, club) if first == "the corrected one" else (club, other)
    for ledger, source in ((one, two), (two, one), (one, two)):
        take(ledger, source)
        assert due(ledger, unit="points") == {"Aki": -0.7, "Cho": 1.2, "Dee": -0.5}


@pytest.mark.parametrize("file", ["results.csv", "results.xlsx"])
@pytest.mark.parametrize(
    "rules",
    ["", "--set uma=30,10,-10,-30 --set rounding=half-up", "--rules ema-2025 --set start=25000 --set bust=below-zero"],
)
def test_a_table_of_results_keeps_each_games_stakes(yen, file, rules):
    other, terms = yen.beside("other.db"), "terms --rate 10 --unit yen --chip-value 100 --yakitori 3 --bust-bonus 10"
    yen.ok(terms, f"{GAME} --rate 100 --chips Aki=-2,Dee=2", f"{BUST} {rules} --bust-by cho --yakitori dee")
    yen.ok(f"{BUST} --again --bust-by none --rate 0.5", *EAST_GAME, f"export {file}")
    other.ok(terms, f"import {file}")
    assert due(other) == due(yen)
    assert extra(other, "chips") == {"Aki": -200, "Dee": 200}
    assert yen.json(f"import {file}")["present"] == other.json(f"import {file}")["present"] == 4


def test_a_rate_that_is_edited_in_an_exported_table_is_taken_over(yen):
    yen.ok(f"{GAME} --rate 100", "export results.csv")
    other = yen.beside("other.db")
    other.ok("terms --rate 10 --unit yen", "import results.csv")
    assert due(other) == {"Aki": 5000, "Ben": 1000, "Cho": -2000, "Dee": -4000}
    edited = yen.path.with_name("results.csv").read_text("utf-8-sig").replace(",100,", ",20,")
    yen.ok(f"import {yen.file('results.csv', edited)} --prefer theirs")
    assert due(yen) == {"Aki": 1000, "Ben": 200, "Cho": -400, "Dee": -800}


def test_a_tournaments_paid_game_stays_finished_under_other_rules(club):
    club.ok("tournament new cup Aki Ben Cho Dee --rounds 1 --counts-in money --rules tenhou --set length=east")
    club.ok("tournament seat cup --table Aki,Ben,Cho,Dee", "new --tournament cup --table 1", *EAST_GAME[1:])
    club.ok("settle --paid", "tournament set cup --reason x --set length=south")
    assert due(club, unit="points") == {}
    moved = club.run("tournament set cup --reason x --set uma=30,10,-10,-30").stderr
    assert "in points: Ben +10 and Cho -10." in flat(moved)


def test_an_undo_that_would_open_a_settled_game_asks(paid):
    play_on, *as_it_stands = offered(paid.refused("undo --game 1"))
    assert play_on == "undo 5 --play-on --game 1"
    paid.ok(*as_it_stands)
    assert due(paid, unit="points") == {"Aki": -1, "Cho": 1}


def test_a_correction_that_moves_no_money_says_so(paid):
    assert "This moves no money." in paid.ok("revise --game 1 --label final --reason x")


def test_naming_a_season_again_says_that_it_moves(club):
    assert "moves" not in club.ok("season winter 2025-01-01 2025-02-28", "season winter --rank average")
    assert "This moves the season winter, which was 2025-01-01" in club.ok("season Winter 2025-12-01 2026-02-28")


def test_chips_that_a_game_gets_after_its_evening_count_once_and_are_asked_about(yen):
    other, revise = yen.beside("other.db"), "revise --game 1 --chips aki=2,dee=-2 --reason x"
    yen.ok(GAME)
    other.path.write_bytes(yen.path.read_bytes())
    yen.ok("settle --chips aki=2,dee=-2")
    assert "both for the evening" in yen.refused(revise)
    other.ok(revise)
    take(yen, other)
    assert due(yen) == PLAIN | {"Aki": 700, "Dee": -600}
    yen.ok(*offered(yen.refused("settle --paid")), "settle --paid")
    assert due(yen) == {}


def test_an_import_of_an_edited_row_says_what_it_does_to_the_money(yen):
    sheet = "date,Aki,Ben,Cho,Dee\n2025-01-02,40000,30000,{},{}\n"
    yen.ok(f"import {yen.file('club.csv', sheet.format(20000, 10000))}", "settle --paid")
    shown = yen.ok(f"import {yen.file('club.csv', sheet.format(21000, 9000))} --prefer theirs --dry-run")
    assert "This changes the accounts, in yen: Cho +10 and Dee -10." in flat(shown)
