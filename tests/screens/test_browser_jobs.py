"""Scoring, refereeing and the club's affairs on a phone, in a real browser."""

import re

from playwright.sync_api import expect

from tests.support.forms import save, submit
from tests.support.phone import (
    TSUMO,
)

PLAYERS = ("Aki", "Ben", "Cho", "Dee")
TWO_HANDS = ("ron Ben 3/30 --from Cho", "tsumo Dee 2/40")  # 24300, 27600, 20400, 27700
RESULT = "result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --date 2025-01-09"  # +50, +10, -20, -40
WHY = {"Why": "agreed"}


def type_value(one, text):
    one.fill({"Or type it": text})
    one.tap("Use")


def trays(*counts):
    return dict(zip(PLAYERS, map(str, counts), strict=True))


def dues(club):
    return {row["player"]: row["due"] for row in club.json("accounts")["balances"] if row["due"]}


def test_yaku_are_tapped_or_typed_and_fu_is_asked_in_plain_words(table, keeper):
    one = keeper("game/1")

    def half_flush():
        one.tap("In the pair", "Anything else")
        expect(one.sheet).to_contain_text("more triplets of honours")
        one.field("More: Called triplets of 1, 9 or honours").tap()
        one.tap("Use 3900")

    one.win("Ben", "Cho", "Yaku", "a tile was called")
    expect(one.sheet.locator('[data-yaku="pinfu"]')).to_have_count(0)
    one.yaku("honitsu", "haku")
    one.tap("Next: count the fu")
    half_flush()
    one.confirm()
    assert table.scores() == [25000, 28900, 21100, 25000]

    one.win("Aki", "Dee")
    type_value(one, "half flush, white dragon")
    one.tap("a tile was called", "Next: count the fu")
    half_flush()
    one.confirm()
    assert table.scores() == [28900, 28900, 21100, 21100]

    one.win("Dee", "Ben")
    type_value(one, "tanyao")
    one.tap("no chi, pon or open kan", "Next: count the fu", "In the middle of a run", "Anything else")
    one.uses(1300)  # 20 + 10 + 2 is 40 fu
    for _ in range(3):
        one.field("More: Concealed triplets of 2 to 8").tap()
    one.field("Fewer: Concealed triplets of 2 to 8").tap()
    one.tap("Kans")
    one.field("More: Closed kans of 2 to 8").tap()
    one.field("Fewer: Concealed triplets of 2 to 8").tap()
    one.tap("Use 2000")  # 4 and 16 more make 60 fu
    one.confirm()
    assert table.scores() == [28900, 26900, 21100, 23100]


def test_what_was_typed_is_neither_lost_nor_hidden_on_the_way_to_the_questions(table, keeper):
    one = keeper("game/1")
    one.win("Ben", "Cho")
    type_value(one, "riichi, tanyao")
    expect(one.sheet).to_contain_text("the winner declared no riichi")
    one.tap("Ben", "Use", "In the pair", "Anything else", "Use 2600")
    one.confirm()
    assert table.scores() == [25000, 27600, 22400, 25000]
    one.win("Aki", "Dee")
    type_value(one, "half flush, yakuhai, 40 fu")
    one.tap("a tile was called")
    one.uses(5200)
    one.field("Fewer: yakuhai").tap()
    one.uses(2600)
    one.tap("40 fu, as entered", "Next: count the fu", "In the pair", "Anything else")
    one.uses(2000)


def test_tiles_with_a_meld_and_a_dora_indicator(table, keeper):
    one = keeper("game/1")
    one.win("Ben", "Cho", "Tiles", "Pon")
    one.tiles("5z 2m 3m 4m 6p 7p 8p 3s 4s 9s 9s 5s")
    expect(one.sheet).to_contain_text("Now tap the dora indicator")
    one.tiles("8s")
    one.tap("Use 3900")
    one.confirm()
    assert table.scores() == [25000, 28900, 21100, 25000]


def test_liability_is_offered_on_a_yakuman(table, keeper):
    one = keeper("game/1")
    one.win("Ben", TSUMO, "[yakuman]")
    expect(one.sheet).to_contain_text("Is someone liable?")
    one.tap("Back", "Yaku", "a tile was called", "Yakuman")
    one.yaku("daisangen")
    one.tap("Use 8000/16000", "Dee")
    one.confirm()
    assert table.scores() == [25000, 57000, 25000, -7000]


def test_riichi_is_taken_back_while_entering(table, keeper):
    table.ok("riichi Aki Cho")
    one = keeper("game/1")
    one.win("Ben", "Cho", "Aki", "Dee", "[1/30]")
    one.confirm()
    assert table.scores() == [25000, 28000, 23000, 24000]


def test_inserting_and_voiding_and_undoing_both_a_void_and_an_undo(table, keeper):
    table.ok(*TWO_HANDS)
    one = keeper("game/1/hand/3")
    one.go("Insert a hand before it")
    one.tap("Aki won", "Ben", "[1/30]")
    submit(one, WHY)
    one.confirm()
    assert table.scores() == [25300, 27200, 19800, 27700]
    save(one.visit("game/1/hand/4"), "Void this hand", WHY)
    assert table.scores() == [24300, 27600, 20400, 27700]
    one.visit("game/1/history").row("is voided").get_by_title("Undo").tap()
    one.confirm()
    assert table.scores() == [25300, 27200, 19800, 27700]
    one.visit("game/1/history").row("taken back").get_by_title("Undo").tap()
    one.confirm()
    assert table.scores() == [24300, 27600, 20400, 27700]
    save(one.visit("game/1/more"), "Void the game", WHY)
    assert table.json("log --game 1")["state"] == "void"
    one.go("Undo")
    one.confirm()
    expect(one.seat("Dee")).to_contain_text("27700")


def test_transfer_resume_reseat_and_substitute(table, keeper):
    one = keeper("game/1/more")
    save(one, "Transfer points", {"From": ["Aki"], "To": ["Dee"], "Points": "1,000"} | WHY)
    assert table.scores() == [24000, 25000, 25000, 26000]
    save(one.visit("game/1/more"), "Correct the seats", {"East": ["Ben"], "South": ["Aki"]} | WHY)
    assert table.json("log")["players"] == ["Ben", "Aki", "Cho", "Dee"]
    save(one.visit("game/1/more"), "Correct a name", {"Cho was really": "Eve"} | WHY)
    assert table.json("log")["players"] == ["Ben", "Aki", "Eve", "Dee"]
    position = {"Round": ["S3"], "Honba": "2", "Riichi sticks on the table": "1"}
    scores = {"Ben": "30000", "Aki": "20000", "Eve": "24000", "Dee": "25000"}
    save(one.visit("game/1/more"), "Resume from another position", position | scores | WHY)
    assert table.json("log")["next"] == {"round": "S3", "honba": 2, "sticks": 1, "dealer": "Eve"}
    assert table.scores() == [30000, 20000, 24000, 25000]


def test_a_dispute_and_a_wrong_payment_are_ruled_on(table, keeper):
    table.ok("ron Ben 3/30 --from Cho --paid 4200", "tsumo Dee 2/40")
    one = keeper("game/1/hand/3")
    save(one, "Dispute it", {"What is disputed": "30 fu?"})
    expect(one.main).to_contain_text("is disputed: 30 fu?")
    save(one, "Close the dispute", WHY)
    one.visit("game/1").go("Something is open: see the audit")
    assert table.scores() == [24300, 27900, 20100, 27700]
    one.go("Repay the difference")
    submit(one, WHY)
    expect(one.sheet).to_contain_text("Move the sticks before you confirm: Ben gives Cho 300.")
    one.confirm()
    expect(one.seat("Cho")).to_contain_text("20400")
    expect(one.main).not_to_contain_text("Something is open")


def test_a_count_leads_through_questions_to_a_fix(table, keeper):
    table.ok(*TWO_HANDS)
    one = keeper("game/1/more")
    save(one, "Count the sticks", trays(24300, 27600, 24300, 23800))
    expect(one.main).to_contain_text("did Dee deal in")
    one.go("No")
    expect(one.main).to_contain_text("Dee paid for Ben's ron in Cho's place?")
    one.page.go_back()
    expect(one.main).to_contain_text("did Dee deal in")
    one.go("Yes", "Make this correction")
    one.confirm()
    expect(one.seat("Cho")).to_contain_text("24300")
    expect(one.main).not_to_contain_text("Something is open")
    assert table.scores() == [24300, 27600, 24300, 23800]


def test_rows_are_typed_and_a_wrong_one_is_ruled_on(table, keeper):
    one = keeper("game/1/more")
    save(one, "A hand by its scores", trays(280, 240, 240, 240))
    expect(one.seat("Aki")).to_be_visible()
    one.go("Scores")
    submit(one, trays(260, 280, 230, 230))
    expect(one.sheet).to_contain_text("Ben's tsumo was paid without the honba")
    one.confirm()
    one.go("Something is open: see the audit")
    expect(one.main).to_contain_text("Ask the table")
    one.go("Yes")
    expect(one.main).to_contain_text("So the row should read")
    one.go("Make this correction")
    one.confirm()
    one.go("Repay the difference")
    submit(one, WHY)
    one.confirm()
    expect(one.seat("Ben")).to_contain_text("28300")


def test_a_refusal_stands_beside_its_field_with_its_way_out(club, keeper):
    club.ok(RESULT)
    one = keeper("game/1")
    one.go("Correct the result")
    expect(one.field("East's score")).to_have_value("40000")
    submit(one, {"East's score": "lots"} | WHY)
    expect(one.sheet.locator(".half", has_text="East's score")).to_contain_text("Write a whole number.")
    submit(one, {"East's score": "29000", "South's score": "40000"})
    beside = one.sheet.locator('div:has(input[name="Riichi sticks left on the table"]) + .refusal')
    expect(beside).to_contain_text("1000 short: was a riichi stick left on the table?")
    beside.get_by_role("button", name="Count 1 stick on the table").tap()
    one.confirm()
    assert club.points() == {"Ben": 51, "Aki": 9, "Cho": -20, "Dee": -40}
    assert len(club.games()) == 1


def test_an_evening_is_settled_and_paid(club, keeper):
    club.ok(RESULT)
    one = keeper("evenings")
    one.go("Thu 9 Jan 2025")
    save(one, "The club's rate", {"Unit, such as yen": "yen", "What one point is worth": "50"})
    assert dues(club) == {"Aki": 2500, "Ben": 500, "Cho": -1000, "Dee": -2000}
    save(one, "Costs", {"Ben": "1,200"})
    assert dues(club) == {"Aki": 2200, "Ben": 1400, "Cho": -1300, "Dee": -2300}
    save(one, "Chips", {"What one chip is worth": "100", "Cho": "1", "Aki": "-1"})
    assert dues(club) == {"Aki": 2100, "Ben": 1400, "Cho": -1200, "Dee": -2300}
    save(one, "Costs", {"Ben": ""})
    assert dues(club) == {"Aki": 2400, "Ben": 500, "Cho": -900, "Dee": -2000}
    save(one, "Dee pays Aki 2000 yen", {})
    assert dues(club) == {"Aki": 400, "Ben": 500, "Cho": -900}
    save(one.visit("accounts"), "Cho pays Ben 500 yen", {"Amount paid, in yen": "200"})
    assert dues(club) == {"Aki": 400, "Ben": 300, "Cho": -700}
    one.go("All 2 are paid")
    one.confirm()
    assert dues(club) == {}


def test_dues_and_the_kitty(club, keeper):
    club.ok("terms --rate 10 --unit yen", RESULT)
    one = keeper("accounts")
    one.go("Enter a payment, dues or a prize", "Charge dues")
    one.fill({"Amount, for each": "1,000", "What it is for": "dues"})
    one.tap("Aki", "Dee", "Next")
    one.confirm()
    save(one, "Another payment", {"Who paid": "Dee", "Whom": "(the club)", "Amount": "1000", "Note, if any": "cash"})
    one.go("Kitty")
    save(one, "Spend from the kitty", {"Amount": "600", "What it is for": "room"})
    expect(one.main).to_contain_text("The kitty holds 400 yen.")
    with one.page.expect_download() as saved:
        one.go("Save journal.csv")
    assert ",(the kitty),(outside),600,yen,spent,room,-600," in saved.value.path().read_text(encoding="utf-8")
    assert dues(club) == {"Aki": -500, "Ben": 100, "Cho": -200, "Dee": -400, "(the club)": 1000}


def test_chips_by_hand_and_by_game(club, keeper):
    club.ok("terms --rate 10 --unit yen --chip-value 100 --yakitori 3", RESULT, "new Aki Ben Cho Dee")
    one = keeper("game/1")
    one.go("Chips, yakitori and bust")
    one.fill({"Aki's chips": "2", "Dee's chips": "-2"})
    one.tap("Dee won no hand", "Next")
    one.confirm()
    assert dues(club) == {"Aki": 710, "Ben": 110, "Cho": -190, "Dee": -630}
    one.visit("game/2").win("Ben", "Cho")
    for _chip in range(2):
        one.sheet.get_by_label("More: Chips").tap()
    one.tap("[3/30]")
    one.confirm()
    assert club.json("log")["chips"] == [0, 2, -2, 0]


def test_penalties_members_seasons_and_rules(club, keeper):
    club.ok(RESULT)
    one = keeper("player/Ben")
    one.go("Penalties, names and membership")
    save(one, "Penalty", {"Points": "2.5", "Why": "late"})
    assert club.points()["Ben"] == 7.5
    one.visit("history").row("penalty of 2.5").get_by_title("Undo").tap()
    submit(one, WHY)
    one.confirm()
    assert club.points()["Ben"] == 10
    save(one.visit("members"), "Add a member", {"Name": "Eve"})
    one.go("Eve", "Penalties, names and membership")
    save(one, "Add an alias", {"Also known as": "Evie"})
    save(one, "Rename", {"New name": "Eva"})
    expect(one.main.locator("h1").first).to_have_text("Eva")
    save(one, "Merge into another member", {"The same person as": "Dee"})
    expect(one.main.locator("h1").first).to_have_text("Dee")
    assert [row["player"] for row in club.json("members")["members"]] == list(PLAYERS)
    save(one.visit("seasons"), "Name a season", {"Name": "Winter", "First day": "2025-01-01", "Last day": "2025-02-28"})
    one.go("Winter")
    expect(one.main).to_contain_text("+50.0")
    save(one.visit("rules"), "Choose a preset", {"Rules": ["m-league"]})
    one.go("Change single rules")
    one.sheet.get_by_label(re.compile("^Start")).first.fill("30000")
    one.tap("Next")
    one.confirm()
    one.visit("").go("New game")
    one.tap(*PLAYERS, "Next")
    one.confirm()
    expect(one.seat("Aki")).to_contain_text("30000")
    assert club.json("log")["rules"].startswith("m-league")


def test_a_possible_duplicate_is_answered_before_the_evening_is_paid(club, keeper):
    club.ok(
        RESULT,
        f"import {club.file('club.csv', 'Date,Aki,Ben,Cho,Dee' + chr(10) + '2025-01-09,41000,29000,20000,10000')}",
    )
    one = keeper("evening/2025-01-09")
    expect(one.main).to_contain_text("Games 1 and 2 may be one game.")
    expect(one.main.get_by_title("Mark as paid")).to_have_count(0)
    one.go("If they are one, as game 2 has it")
    one.confirm()
    expect(one.main.get_by_title("Mark as paid")).to_have_count(3)
    assert dues(club) == {"Aki": 51, "Ben": 9, "Cho": -20, "Dee": -40}
    expect(one.visit("game/1").page.locator("h1")).to_have_text("Game 2")
