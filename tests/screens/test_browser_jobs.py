"""Scoring, refereeing and the club's affairs on a phone, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.crawl import actions, client, crawl, enrich
from tests.support.forms import main_button, save, submit
from tests.support.phone import (
    TSUMO,
)

PLAYERS = ("Aki", "Ben", "Cho", "Dee")
TWO_HANDS = ("ron Ben 3/30 --from Cho", "tsumo Dee 2/40")  # 24300, 27600, 20400, 27700
RESULT = "result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --date 2025-01-09"  # +50, +10, -20, -40
WHY = {"Why": "agreed"}


@pytest.fixture
def keeper(phone, serve):
    """Opens the scorekeeper's link at a route."""
    return lambda route, **options: phone(serve()[0], route, **options)


def yaku(one, *names):
    for name in names:
        one.sheet.locator(f'[data-yaku="{name}"]').tap()


def tiles(one, written):
    for tile in written.split():
        one.sheet.locator(f'.keyboard [data-tile="{tile}"]').tap()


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
    yaku(one, "honitsu", "haku")
    half_flush()
    one.confirm()
    assert table.scores() == [25000, 28900, 21100, 25000]

    one.win("Aki", "Dee")
    type_value(one, "half flush, white dragon")
    one.tap("a tile was called")
    half_flush()
    one.confirm()
    assert table.scores() == [28900, 28900, 21100, 21100]

    one.win("Dee", "Ben")
    type_value(one, "tanyao")
    one.tap("no chi, pon or open kan", "In the middle of a run", "Anything else")
    expect(one.sheet.locator("footer")).to_have_text("Use 1300")  # 20 + 10 + 2 is 40 fu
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
    expect(one.sheet.locator("footer")).to_have_text("Use 5200")
    one.field("Fewer: yakuhai").tap()
    expect(one.sheet.locator("footer")).to_have_text("Use 2600")
    one.tap("40 fu, as typed", "In the pair", "Anything else")
    expect(one.sheet.locator("footer")).to_have_text("Use 2000")


def test_tiles_with_a_meld_and_a_dora_indicator(table, keeper):
    one = keeper("game/1")
    one.win("Ben", "Cho", "Tiles", "Pon")
    tiles(one, "5z 2m 3m 4m 6p 7p 8p 3s 4s 9s 9s 5s")
    expect(one.sheet.locator("footer")).to_have_text("Use 1000")
    one.tap("Dora indicator")
    tiles(one, "8s")
    one.tap("Use 3900")
    one.confirm()
    assert table.scores() == [25000, 28900, 21100, 25000]


def test_liability_is_offered_on_a_yakuman(table, keeper):
    one = keeper("game/1")
    one.win("Ben", TSUMO, "[yakuman]")
    expect(one.sheet).to_contain_text("Is someone liable?")
    one.tap("Back", "Yaku", "a tile was called", "Yakuman")
    yaku(one, "daisangen")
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
    one.visit("game/1/history").go("Undo entry 5")
    one.confirm()
    assert table.scores() == [25300, 27200, 19800, 27700]
    one.visit("game/1/history").go("Undo entry 6")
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
    one.main.get_by_role("button", name=re.compile("repa|hand.* over|back", re.IGNORECASE)).first.tap()
    submit(one, WHY)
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
    expect(one.main).to_contain_text("Perhaps")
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
    one.go("2025-01-09")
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
    one.go("All of these are paid")
    one.confirm()
    assert dues(club) == {}


def test_dues_and_the_kitty(club, keeper):
    club.ok("terms --rate 10 --unit yen", RESULT)
    one = keeper("accounts")
    one.go("Charge dues")
    one.fill({"Amount, for each": "1,000", "What it is for": "dues"})
    one.tap("Aki", "Dee", "Next")
    one.confirm()
    save(one, "Another payment", {"Who paid": ["Dee"], "Amount": "1000", "Note, if any": "cash"})
    one.go("The kitty")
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
    save(one, "Penalty", {"Points": "2.5", "Why": "late"})
    assert club.points()["Ben"] == 7.5
    save(one.visit("history"), "Revoke an entry", WHY)
    assert club.points()["Ben"] == 10
    save(one.visit("members"), "Add a member", {"Name": "Eve"})
    one.go("Eve")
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
    one.sheet.get_by_label(re.compile("^start")).first.fill("30000")
    one.tap("Next")
    one.confirm()
    one.visit("").go("New game")
    one.tap(*PLAYERS, "Next")
    one.confirm()
    expect(one.seat("Aki")).to_contain_text("30000")
    assert club.json("log")["rules"].startswith("m-league")


ARRIVED = """async (route) => {
  const { state } = await import("./static/state.js");
  location.hash = `#/${route}`;
  while (state.route !== route || !(state.view || state.refused)) await new Promise((done) => setTimeout(done, 5));
}"""
LOOK = """() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  for (const folded of root.querySelectorAll("details")) folded.open = true;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const [texts, small] = [[], []];
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (!data.trim()) continue;
    texts.push(data);
    const size = parseFloat(getComputedStyle(parent).fontSize) * (parent.getScreenCTM?.()?.a ?? 1);
    if (parent.getClientRects().length && size < 11.95) small.push(`${parent.tagName} at ${size.toFixed(1)} px`);
  }
  for (const one of root.querySelectorAll("[title], [placeholder]")) texts.push(one.title, one.placeholder);
  const scrolling = [root, ...root.querySelectorAll("*")].filter((one) => /auto|scroll/.test(getComputedStyle(one).overflowX));
  if (root === document.body) scrolling.push(document.documentElement);
  const wide = scrolling.filter((one) => one.scrollWidth > Math.min(one.clientWidth, 320));
  const named = (one) => `${one.tagName}.${one.className} scrolls sideways by ${one.scrollWidth - one.clientWidth} px`;
  return { text: texts.join("\\n"), faults: [...small, ...wide.map(named)] };
}"""
ANSWERS = {
    "New game": {"East": "Fay", "South": "Gus", "West": "Hal"},
    "Another payment": {"Who paid": ["Eve"], "Whom": ["Ben"]},
    "Side bet": {"Who owes it": "Ben", "Who is owed it": "Aki"},
    "Transfer points": {"From": ["Aki"]},
    "Correct the seats": {"East": ["Ben"], "South": ["Aki"]},
    "Correct a name": {"Aki was really": "Fay"},
    "Resume from another position": {"Honba": "3"},
    "Date, label and guests": {"Label, if any": "final"},
}
BY_KIND = {"text": "Zed", "whole": "25000", "amount": "0.5", "date": "2025-03-01"}


class Inspection:
    """What is wrong with whatever the phone shows, by its kind and then by where it was first seen."""

    def __init__(self, one):
        self.one, self.faults, self.previews = one, {}, 0

    def look(self, place):
        seen = self.one.page.evaluate(LOOK)
        for fault in [*re.findall(r".*(?:--[a-z]|`|\btenbou ).*", seen["text"]), *seen["faults"]]:
            self.faults.setdefault(fault, place)

    def answer(self, place):
        """A preview, or a refusal."""
        expect(self.one.sheet.locator('button:text-is("Confirm"), .refusal, .warning').first).to_be_visible()
        self.previews += self.one.sheet.get_by_text("Confirm", exact=True).count()
        self.look(f"{place}, answered")

    def follow(self, route, action):
        one, place = self.one, f"{route}: {action['label']}"
        main_button(one, action["label"]).dispatch_event("click")
        self.look(place)
        if action["commands"] and action["fields"]:
            names = iter(("Eve", "Fay", "Gus"))
            needed = [field for field in action["fields"] if not field["optional"] and field["value"] == ""]
            typed = {
                field["label"]: BY_KIND.get(field["kind"]) or next(names)
                for field in needed
                if field["kind"] != "choice"
            }
            if "East's score" in typed:
                typed["East's score"] = "55000"
            submit(one, typed | ANSWERS.get(action["label"], {}))
        if action["commands"]:
            self.answer(place)
        self.cancel()

    def cancel(self):
        self.one.sheet.get_by_text("Cancel", exact=True).dispatch_event("click")
        self.one.closed()


def test_no_screen_speaks_of_the_shell_or_is_too_wide_or_too_small(club, keeper):
    enrich(club)
    one = keeper("", viewport={"width": 320, "height": 640})
    inspection, followed = Inspection(one), set()
    for route, screen in crawl(client(club)).items():
        one.page.evaluate(ARRIVED, route)
        inspection.look(route)
        for action in actions(screen):
            commands = tuple(command["command"] for command in action["commands"])
            kind = (
                commands,
                tuple(dict.fromkeys(field["path"] for field in action["fields"])),
                action["ending"] and action["label"],
            )
            if any(kind) and kind not in followed:
                followed.add(kind)
                inspection.follow(route, action)
    for route in ("nowhere", "game/9", "game/1/needs", "player/Zed", "standings?season=Spring", "verify"):
        one.page.evaluate(ARRIVED, route)
        inspection.look(route)

    one.page.evaluate(ARRIVED, "game/6")
    one.win("Ben")
    for label in ("Cho", "Another winner too", "[yakuman]", "Aki", "Tiles", "Yaku", "no chi, pon or open kan"):
        inspection.look(f"a win, before {label}")
        one.tap(label)
    yaku(one, "tanyao")
    one.tap("In the pair", "Anything else")
    expect(one.sheet.locator("footer button")).to_be_visible()
    inspection.look("a win's fu")
    one.sheet.locator("footer button").tap()
    inspection.look("a win's liability")
    one.tap("Nobody")
    inspection.answer("a double ron")
    assert inspection.previews > 25
    assert not inspection.faults, "\n".join(f"{place}: {fault}" for fault, place in inspection.faults.items())


def test_a_possible_duplicate_is_answered_before_the_evening_is_paid(club, keeper):
    club.ok(
        RESULT,
        f"import {club.file('club.csv', 'Date,Aki,Ben,Cho,Dee' + chr(10) + '2025-01-09,41000,29000,20000,10000')}",
    )
    one = keeper("evening/2025-01-09")
    expect(one.main).to_contain_text("Games 1 and 2 may be one game.")
    expect(one.main).not_to_contain_text("Mark as paid")
    one.go("If they are one, as game 2 has it")
    one.confirm()
    expect(one.main).to_contain_text("Mark as paid")
    assert dues(club) == {"Aki": 51, "Ben": 9, "Cho": -20, "Dee": -40}
    expect(one.visit("game/1").page.locator("h1")).to_have_text("Game 2")
