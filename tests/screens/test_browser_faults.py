"""The page under hasty fingers, rival phones and bad Wi-Fi."""

import json
import re

import pytest
from playwright.sync_api import expect

from ledger.book.book import Book
from ledger.money.terms import terms_for
from tests.support.forms import main_button
from tests.support.phone import TSUMO

ENTRIES = "**/api/entries"
AFTER_THE_RON = [27900, 22100, 25000, 25000]  # by Aki, the dealer, from Ben: 2 han 30 fu


def reach_confirm(my):
    my.win("Aki", "Ben", "[2/30]")
    expect(my.sheet).to_contain_text("Ben pays Aki 2900")


def give_the_reason_and_confirm(my):
    my.fill({"Why": "misheard"})
    my.tap("Next")
    my.confirm()


def test_what_follows_a_tap_on_a_score_stays(table, serve, phone):
    my = phone(serve()[0], "game/1")
    my.page.clock.install()
    my.seat("Aki").get_by_text("25000").tap()
    my.riichi("Ben")
    my.page.clock.fast_forward(6000)
    expect(my.seat("Ben")).to_contain_text("24000")
    expect(my.seat("Ben").get_by_text("Riichi")).to_have_attribute("aria-pressed", "true")

    my.seat("Aki").get_by_text("25000").tap()
    my.go("Log")
    expect(my.main.locator("h1")).to_have_text("Log")
    my.page.clock.fast_forward(6000)
    expect(my.main.locator("h1")).to_have_text("Log")
    expect(my.seat("Aki")).to_have_count(0)


def test_a_double_tap_on_confirm_is_one_win(table, serve, phone):
    """The page's clock stands still, so the later taps are as quick as a finger's however slow the test is."""
    my = phone(serve()[0], "game/1", pauses=True)
    my.page.clock.install(time=0)
    riichi = my.seat("Ben").get_by_text("Riichi").bounding_box()
    reach_confirm(my)
    confirm = my.sheet.get_by_text("Confirm", exact=True)
    confirm.tap(trial=True)
    box = confirm.bounding_box()
    right_end = (box["x"] + box["width"] - 12, box["y"] + box["height"] / 2)
    my.page.clock.pause_at(3600)
    my.page.touchscreen.tap(*right_end)
    my.page.touchscreen.tap(*right_end)
    my.closed()
    my.page.touchscreen.tap(*right_end)
    my.page.touchscreen.tap(riichi["x"] + riichi["width"] / 2, riichi["y"] + riichi["height"] / 2)
    my.page.clock.resume()
    my.riichi("Aki")
    assert table.scores() == [26900, 22100, 25000, 25000]
    assert len(table.json("history")["entries"]) == 3


def test_a_correction_starts_from_the_hand(table, serve, phone):
    table.ok(
        "ron ben 3/30 --from cho --paid 4200", "riichi aki", "ron dee 2/30 --from aki --riichi-tile", "draw aki cho"
    )
    before = table.scores()
    my = phone(serve()[0], "game/1/hand/2")
    my.go("Correct this hand")
    my.tap("Ben won", "Cho")
    expect(my.field("Cho really paid")).to_have_value("4200")
    my.tap("60 fu and more", "[2/60]")
    give_the_reason_and_confirm(my)
    assert table.scores() == before

    my.visit("game/1/hand/4").go("Correct this hand")
    my.tap("Dee won", "Aki")
    expect(my.sheet.get_by_text("On the riichi tile")).to_have_attribute("aria-pressed", "true")
    my.tap("60 fu and more", "[1/60]")
    give_the_reason_and_confirm(my)
    assert table.scores() == before

    my.visit("game/1/hand/5").go("Correct this hand")
    my.tap("Draw")
    expect(my.sheet.get_by_role("group", name="Tenpai").get_by_role("button", pressed=True)).to_have_text(
        ["Aki", "Cho"]
    )


def test_a_correction_keeps_to_its_hand_when_an_earlier_one_is_voided(table, serve, phone):
    table.ok("ron ben 1/30 --from cho", "ron cho 1/30 --from dee", "ron aki 1/30 --from ben", "ron ben 2/30 --from aki")
    link = serve()[0]
    my, other = phone(link, "game/1/hand/4"), phone(link, "game/1/hand/3")
    my.go("Correct this hand")
    my.tap("Aki won", "Ben")
    other.go("Void this hand")
    give_the_reason_and_confirm(other)
    my.tap("[3/30]")
    give_the_reason_and_confirm(my)
    assert table.scores() == [26900, 24100, 24000, 25000]


def test_a_riichi_does_not_hide_that_the_win_is_in(table, serve, phone):
    link = serve()[0]
    one, other = phone(link, "game/1"), phone(link, "game/1")
    reach_confirm(one)
    reach_confirm(other)
    one.confirm()
    one.riichi("Cho")
    other.tap("Confirm")
    expect(other.sheet.locator(".item")).to_contain_text(["ron by Aki from Ben, 2 han 30 fu", "riichi by Cho"])
    other.tap("No, it is in already")
    other.closed()
    assert table.scores() == [27900, 22100, 24000, 25000]


def test_a_correction_in_between_is_no_repeat_but_is_shown(table, serve, phone):
    table.ok("ron cho 1/30 --from dee")
    my = phone(serve()[0], "game/1")
    my.win("Aki", "Ben", "[2/30]")
    expect(my.sheet).to_contain_text("Ben pays Aki 2000")
    table.ok("amend 1 'ron cho 2/30 --from dee' --reason dora")
    my.tap("Confirm")
    expect(my.sheet).to_contain_text("the ledger has changed in the meantime")
    expect(my.sheet.get_by_role("row", name="Dee")).to_contain_text("23000")
    my.confirm()
    assert table.scores() == [27000, 23000, 27000, 23000]


def test_a_hand_that_was_just_saved_is_asked_about(table, serve, phone):
    my = phone(serve()[0], "game/1")
    table.ok("ron aki 2/30 --from ben")
    expect(my.seat("Aki")).to_contain_text("27900")
    my.win("Aki", "Ben", "[2/30]")
    expect(my.sheet).to_contain_text("Is this another one?")
    my.tap("No, it is in already")
    my.closed()
    assert table.scores() == AFTER_THE_RON


def test_a_result_that_was_just_saved_is_asked_about_once(club, serve, phone):
    def begin():
        my.go("Game by final scores")
        my.fill({"East": "Aki", "South": "Ben", "West": "Cho", "North": "Dee"})
        my.fill({"East's score": "40000", "South's score": "30000", "West's score": "20000", "North's score": "10000"})

    my = phone(serve()[0])
    begin()
    club.ok("result Aki=40000 Ben=30000 Cho=20000 Dee=10000")
    my.tap("Next")
    expect(my.sheet).to_contain_text("Is this another one?")
    assert len(club.games()) == 1
    my.tap("Yes, enter mine too")
    my.confirm("Game 2")

    my.go("Tonight")
    begin()
    my.tap("Next")
    expect(my.sheet).to_contain_text("Is this another one?")
    assert len(club.games()) == 2
    my.tap("If this really is another game")
    my.confirm("Game 3")


def test_going_back_in_a_double_ron_keeps_both_winners(table, serve, phone):
    my = phone(serve()[0], "game/1")
    my.win("Ben", "Aki", "Another winner too", "A wrong payment")
    my.fill({"Aki really paid": "1300"})
    my.tap("[1/30]", "Dee", "[2/30]")
    for title in ("Dee: ron from Aki", "Who else won?", "Ben: ron from Aki"):
        my.tap("Back")
        expect(my.sheet.locator("h1")).to_have_text(title)
    expect(my.field("Aki really paid")).to_have_value("1300")
    my.tap("[1/30]", "Dee", "[2/30]")
    for title in ("Dee: ron from Aki", "Who else won?"):
        my.tap("Back")
        expect(my.sheet.locator("h1")).to_have_text(title)
    my.tap("Dee", "[3/30]")
    my.confirm()
    assert table.scores() == [19800, 26300, 25000, 28900]


def test_going_back_forgets_who_was_liable(table, serve, phone):
    my = phone(serve()[0], "game/1")
    my.win("Ben", "Aki", "[yakuman]", "Cho")
    expect(my.sheet).to_contain_text("Cho pays Ben 16000")
    for title in ("Is someone liable?", "Ben: ron from Aki", "Ben won. From whom?"):
        my.tap("Back")
        expect(my.sheet.locator("h1")).to_have_text(title)
    my.tap(TSUMO, "[yakuman]", "Nobody")
    my.confirm()
    assert table.scores() == [9000, 57000, 17000, 17000]


def test_a_riichi_is_kept_while_the_server_is_away(table, serve, phone):
    my = phone(serve()[0], "game/1")
    expect(my.seat("Ben")).to_be_visible()
    serve.stop()
    for name in ("Ben", "Dee"):
        my.seat(name).get_by_text("Riichi").tap()
    for _look in range(2):
        my.page.wait_for_event("requestfailed", lambda request: "/pulse" in request.url)
    expect(my.banner).to_contain_text("Waiting to be sent: Ben's riichi, Dee's riichi.")
    serve.restart()
    expect(my.seat("Dee")).to_contain_text("24000")
    expect(my.banner).not_to_contain_text("Waiting")
    assert table.scores() == [25000, 24000, 25000, 24000]


def test_phones_go_on_after_a_restart_with_an_entry_waiting(table, serve, phone):
    my, wall = (phone(link, "game/1") for link in serve("--lan"))
    reach_confirm(my)
    serve.stop()
    my.tap("Confirm")
    expect(my.sheet).to_contain_text("it is sent as soon as the ledger is back")
    serve.restart()
    my.closed()
    assert table.scores() == AFTER_THE_RON
    my.riichi("Cho")
    expect(wall.seat("Cho")).to_contain_text("24000")


@pytest.mark.parametrize("arrives", [False, True])
def test_a_save_without_an_answer_is_sent_again_and_counts_once(table, serve, phone, arrives):
    def lose(route):
        if arrives:
            route.fetch()
        route.abort()

    my = phone(serve()[0], "game/1")
    reach_confirm(my)
    my.page.route(ENTRIES, lose, times=1)
    my.tap("Confirm")
    expect(my.banner).to_have_text("Saved")
    my.closed()
    assert table.scores() == AFTER_THE_RON


def test_a_save_whose_answer_was_lost_in_a_restart_counts_once(table, serve, phone):
    def lose(route):
        route.fetch()
        serve.restart()
        route.abort()

    my = phone(serve()[0], "game/1")
    reach_confirm(my)
    my.page.route(ENTRIES, lose, times=1)
    my.tap("Confirm", "No, it is in already")
    my.closed()
    assert table.scores() == AFTER_THE_RON


def test_a_watchers_link_leaves_a_scorekeeper_able_to_write(table, serve, phone):
    keeping, watching = serve()
    my = phone(keeping)
    expect(my.main).to_contain_text("New game")
    my.page.goto("about:blank")
    my.page.goto(watching)
    my.go("East 1")
    my.riichi("Ben")
    assert table.scores() == [25000, 24000, 25000, 25000]


def test_next_game_keeps_the_rules(club, serve, phone):
    club.ok("result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --rules m-league")
    my = phone(serve()[0], "game/1")
    my.go("Next game")
    expect(my.sheet).to_contain_text("Rules: m-league")
    my.tap("Next")
    my.confirm("Game 2")
    first, second = club.games()
    assert first["rules"] == second["rules"]
    assert "--rules m-league" in club.json("history --game 2")["entries"][0]["entry"]


def test_a_slow_save_shows_and_its_answer_leaves_the_next_entry_open(table, serve, phone):
    my, held = phone(serve()[0], "game/1"), []
    reach_confirm(my)
    my.page.route(ENTRIES, lambda route: held.append(route))
    my.tap("Confirm")
    expect(my.sheet).to_contain_text("Saving")
    my.tap("Close")
    my.closed()
    expect(my.banner).to_contain_text("Saving")
    my.win("Cho", "Dee")
    held[0].continue_()
    expect(my.banner).to_have_text("Saved")
    my.page.unroute(ENTRIES)
    expect(my.sheet.locator("h1")).to_have_text("Cho: ron from Dee")
    my.tap("[1/30]")
    my.confirm()
    assert table.scores() == [27900, 22100, 26300, 23700]


def test_what_is_typed_or_waiting_survives_a_reload(table, serve, phone):
    my = phone(serve()[0], "game/1")
    my.win("Aki", "Ben")
    my.fill({"Or type it": "2 han 30 fu"})
    my.page.reload()
    expect(my.field("Or type it")).to_have_value("2 han 30 fu")
    my.tap("Use")
    expect(my.sheet).to_contain_text("Ben pays Aki 2900")
    my.page.route("**/api/*", lambda route: route.abort())
    my.tap("Confirm")
    my.page.reload()
    expect(my.sheet).to_contain_text("it is sent as soon as the ledger is back")
    assert table.scores() == [25000, 25000, 25000, 25000]
    my.page.unroute("**/api/*")
    my.closed()
    expect(my.seat("Aki")).to_contain_text("27900")
    assert table.scores() == AFTER_THE_RON


def test_a_form_leaves_what_another_phone_has_changed(club, serve, phone):
    club.ok(
        "result Aki=40000 Ben=30000 Cho=20000 Dee=10000", "settle --rate 50 --unit yen --cost ben=400 --cost dee=80"
    )
    my = phone(serve()[0], "evening")
    main_button(my, "Costs").tap()
    club.ok("settle --cost ben=800")
    my.fill({"Cho": "200", "Dee": ""})
    my.tap("Next")
    my.confirm()
    assert {name: cost for name, cost in costs(club).items() if cost} == {"Ben": 800, "Cho": 200}


def test_a_game_keeps_the_details_that_a_form_did_not_change(table, serve, phone):
    my = phone(serve()[0], "game/1/more")
    my.go("Date, label and guests")
    table.ok("revise --label final --guest ben --reason forgotten")
    my.fill({"Why": "agreed"})
    my.tap("A friendly, which counts in no season", "Next", "Yes, enter mine too")
    my.confirm()
    game = table.json("log")
    assert (game["label"], game["guests"], game["friendly"]) == ("final", ["Ben"], True)


def costs(club):
    with Book(club.path, "Kim").reading() as ledger:
        return {name: cost // 1000 for name, cost in terms_for(ledger.club(), ledger.last_evening()).costs}


def wait_for_polls(my, count=2):
    for _poll in range(count):
        my.page.wait_for_event("requestfinished", lambda request: "/pulse" in request.url)


def test_typing_is_not_disturbed_by_polls_or_by_other_tables(table, keeper):
    table.ok("result Eve=40000 Fay=30000 Gus=20000 Hal=10000")
    my = keeper("")
    my.go("Game by final scores")
    score = my.field("East's score")
    score.fill("400")
    score.press("Home")
    score.press("ArrowRight")
    for digit, meanwhile in (("1", "riichi aki --game 1"), ("2", "undo --game 1")):
        my.page.keyboard.type(digit)
        table.ok(meanwhile)
        wait_for_polls(my)
    expect(score).to_have_value("41200")

    my.field("East").focus()
    input_method = my.page.context.new_cdp_session(my.page)
    for composing in ("た", "たな", "たなか"):
        ends = {"selectionStart": len(composing), "selectionEnd": len(composing)}
        input_method.send("Input.imeSetComposition", {"text": composing, **ends})
        wait_for_polls(my, 1)
    input_method.send("Input.insertText", {"text": "田中"})
    expect(my.field("East")).to_have_value("田中")

    my.tap("Rules, date and more")
    my.field("Date, if it is not today").focus()
    for keys in ("01", "01", "2", "0", "25"):
        my.page.keyboard.type(keys)
        wait_for_polls(my, 1)
    expect(my.field("Date, if it is not today")).to_have_value("2025-01-01")


def test_a_hand_and_the_next_hands_riichi_wait_and_go_in_in_order(table, serve, phone):
    table.ok("riichi cho")
    my = phone(serve()[0], "game/1")
    reach_confirm(my)
    serve.stop()
    my.tap("Confirm", "Close")
    my.closed()
    for name in ("Cho", "Dee"):
        my.seat(name).get_by_text("Riichi").tap()
    expect(my.banner).to_contain_text("Cho's riichi, Dee's riichi")
    serve.restart()
    expect(my.seat("Dee")).to_contain_text("24000")
    game = table.json("log")
    assert ([hand["riichi"] for hand in game["hands"]], game["riichi"]) == ([["Cho"]], ["Cho", "Dee"])


def test_a_riichi_after_a_hand_that_was_not_saved_goes_in_no_other(table, serve, phone):
    table.ok("ron cho 1/30 --from dee")
    my = phone(serve()[0], "game/1")
    my.win("Aki", "Ben", "[2/30]")
    expect(my.sheet).to_contain_text("Ben pays Aki 2000")
    serve.stop()
    my.tap("Confirm", "Close")
    my.closed()
    my.seat("Dee").get_by_text("Riichi").tap()
    table.ok("amend 1 'ron cho 2/30 --from dee' --reason dora")
    serve.restart()
    expect(my.banner.get_by_role("button")).to_have_count(2)
    assert table.json("log")["riichi"] == []


@pytest.mark.parametrize(
    ("answer", "scores"),
    [
        ("Add it to that hand", [28900, 22100, 25000, 24000]),
        ("It is in the hand being played", [27900, 22100, 25000, 24000]),
    ],
)
def test_a_riichi_that_waited_while_its_hand_was_entered_is_asked_about(table, serve, phone, answer, scores):
    my = phone(serve()[0], "game/1")
    expect(my.seat("Dee")).to_be_visible()
    serve.stop()
    my.seat("Dee").get_by_text("Riichi").tap()
    table.ok("ron aki 2/30 --from ben")
    serve.restart()
    my.banner.get_by_text("Not saved: Dee's riichi").tap()
    expect(my.sheet).to_contain_text("Hand 1 (E1) was entered while the riichi was waiting")
    my.tap(answer)
    my.confirm()
    assert table.scores() == scores


def test_a_game_ends_on_its_own_result(table, keeper):
    my = keeper("game/1")
    table.ok("result Aki=40000 Ben=30000 Cho=20000 Eve=10000 --date 2024-12-01", "new Aki Ben Cho Fay")
    my.win("Ben", "Cho", "[yakuman]", "Nobody")
    my.confirm()
    wait_for_polls(my)
    expect(my.main.locator("h1")).to_have_text("Game 1")
    expect(my.main).to_contain_text("Ben wins")
    my.go("The table's next game")
    expect(my.main.locator("header")).to_contain_text("Game 3")


def test_the_page_opens_from_a_home_screen_with_a_storage_of_its_own(table, serve, phone):
    my = phone(serve()[0])
    expect(my.page.locator("link[rel=manifest]")).to_have_attribute("href", re.compile("^data:"))
    manifest = my.page.context.new_cdp_session(my.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    installed = phone(json.loads(manifest["data"])["start_url"])
    installed.go("East 1")
    installed.riichi("Ben")
    assert "~" not in installed.page.url


def test_a_phone_without_a_secret_takes_a_pasted_link(table, serve, phone):
    my = phone(serve()[0], "club")
    my.go("This phone's link")
    link = my.main.get_by_label("Whoever has it").input_value()
    other = phone(my.address)
    for pasted, shown in ((my.address, "not the whole link"), (f" {link} ", "Being played")):
        other.main.get_by_label("Link").fill(pasted)
        other.go("Open the ledger")
        expect(other.main).to_contain_text(shown)


def test_a_hand_that_is_begun_while_the_last_one_waits_has_none_of_its_riichi(table, serve, phone):
    table.ok("riichi dee")
    my = phone(serve()[0], "game/1")
    reach_confirm(my)
    serve.stop()
    my.tap("Confirm", "Close")
    my.closed()
    my.go("Draw")
    expect(my.sheet.get_by_role("button", pressed=True)).to_have_count(0)
    serve.restart()
    expect(my.seat("Aki")).to_contain_text("28900")
    my.tap("Next")
    my.confirm("draw, nobody tenpai")
    assert table.scores() == [28900, 22100, 25000, 24000]
