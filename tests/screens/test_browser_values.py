"""A hand by its tiles or its yaku, in a real browser. Unless a test says otherwise, Ben is South in East 1."""

from playwright.sync_api import expect

from tests.support.forms import submit
from tests.support.phone import TSUMO

PINFU = "2m 3m 4m 2p 3p 4p 6p 7p 8p 3s 4s 8s 8s"  # with tanyao, and on 2s sanshoku


def held(one, place, tile):
    return one.sheet.locator(f'.chosen [data-place="{place}"][data-tile="{tile}"]')


def test_a_mistyped_tile_is_replaced_and_the_winning_tile_stays(table, keeper):
    table.ok("riichi ben")
    one = keeper("game/1")
    one.win("Ben", "Cho", "Tiles")
    one.tiles("2m 3m 4m 2p 3p 4p 6p 9p 8p 3s 4s 8s 8s 5s 1z 1z")
    expect(one.sheet).to_contain_text("no complete hand")
    held(one, "hand", "9p").tap()
    one.tiles("7p")
    expect(held(one, "win", "5s")).to_be_visible()
    one.tap("Use 3900")  # riichi, pinfu and tanyao; won on the 7p, it would be 2600
    one.confirm()
    assert table.scores() == [25000, 28900, 21100, 25000]


def test_a_riichi_hand_is_asked_for_its_dora_and_its_ura(table, keeper):
    table.ok("riichi ben")
    one = keeper("game/1")
    one.win("Ben", "Cho", "Tiles")
    one.tiles(f"{PINFU} 5s")
    for asked, indicator in (("dora", "1z"), ("ura", "1m")):
        expect(one.sheet).to_contain_text(f"Now tap the {asked} indicator")
        expect(one.sheet.locator("footer")).to_have_count(0)
        one.tiles(indicator)
    one.tap("Use 7700")
    expect(one.sheet.get_by_role("img", name="5 of bamboo")).to_be_visible()
    one.confirm()
    for route in ("game/1/log", "game/1/hand/3", "game/1/history"):
        expect(one.visit(route).main.locator(".hand svg")).to_have_count(16)


def test_a_kan_of_fives_has_the_red_one_and_no_suit_has_three(table, keeper):
    one = keeper("game/1")
    one.win("Ben", "Cho", "Tiles", "Open kan")
    one.tiles("5s 2m 3m 4m 6p 7p 8p 3p 4p 8m 8m 2p 1z 1z")
    one.uses(2000)  # tanyao and the red five, 30 fu
    for tile in ("3p", "4p"):
        held(one, "hand", tile).tap()
    held(one, "win", "2p").tap()
    one.tiles("0p 0p")
    expect(one.sheet.locator('.keyboard [data-tile="0p"]')).to_be_disabled()
    one.tap("Han and fu")
    one.fill({"Or type it": "234m678s88m00p234s+0p"})
    one.tap("Use")
    expect(one.sheet).to_contain_text("No set has more than two red 5p")


def test_yaku_that_follow_are_added(table, keeper):
    one = keeper("game/1")
    one.win(
        "Aki", "Cho", "Yaku", "a tile was called", "double East", "Next: count the fu", "In the pair", "Anything else"
    )
    one.field("More: Called triplets of 1, 9 or honours").tap()
    one.uses(2900)
    one.tap("Cancel")
    one.closed()

    one.win("Ben", "Cho", "Yaku", "a tile was called")
    one.yaku("haku", "hatsu")
    one.tap("Next: count the fu", "At either end of a run", "Dragons")
    for _triplet in range(2):
        one.field("More: Called triplets of 1, 9 or honours").tap()
    one.uses(7700)
    expect(one.sheet).to_contain_text("shousangen")

    one.tap("Back", "no chi, pon or open kan")
    one.yaku("haku", "hatsu", "toitoi")
    one.tap("Next", "In a triplet")
    one.uses(8000)
    one.tap("In the pair", "Use 32000")
    one.confirm()
    assert table.scores() == [25000, 57000, -7000, 25000]


def test_the_fu_questions_are_in_sight(table, keeper):
    one = keeper("game/1")
    one.win("Ben", "Cho")
    expect(one.sheet.locator('[data-value="yakuman"]')).to_be_in_viewport()
    one.tap("Yaku", "a tile was called")
    one.yaku("tanyao")
    expect(one.sheet.get_by_text("Next: count the fu")).to_be_in_viewport()
    one.tap("Next: count the fu")
    for question in ("Where did the winning tile go?", "What is the pair?", "How many triplets are there?"):
        expect(one.sheet.get_by_text(question)).to_be_in_viewport()


def test_the_tiles_outlast_another_discarder_and_come_back_in_a_correction(table, keeper):
    one = keeper("game/1")
    one.win("Ben", "Cho", "Tiles")
    one.tiles(f"{PINFU} 5s 1z")
    one.tap("Back", "Dee", "Use 2000")
    one.confirm()
    assert table.scores() == [25000, 27000, 25000, 23000]
    one.visit("game/1/hand/2").go("Correct this hand")
    one.tap("Ben won", "Aki")
    held(one, "win", "5s").tap()
    one.tiles("2s")
    one.tap("Use 7700")
    submit(one, {"Why": "misread"})
    one.confirm()
    assert table.scores() == [17300, 32700, 25000, 25000]


def test_a_correction_starts_from_the_yaku(table, keeper):
    table.ok("ron ben open,honitsu,haku,30fu --from cho")
    one = keeper("game/1/hand/2")
    one.go("Correct this hand")
    one.tap("Ben won", TSUMO)
    expect(one.sheet.locator('[data-yaku][aria-pressed="true"] > span')).to_have_text(["haku", "honitsu"])
    one.tap("Back", "Cho")
    one.field("More: dora").tap()
    one.tap("Use 7700")
    submit(one, {"Why": "a dora was overlooked"})
    one.confirm()
    assert table.scores() == [25000, 32700, 17300, 25000]


def test_the_sheet_follows_a_riichi_that_arrives(table, keeper):
    one = keeper("game/1")
    one.win("Ben", "Cho", "Tiles")
    one.tiles(f"{PINFU} 5s 1z")
    one.uses(2000)
    table.ok("riichi ben")
    expect(one.sheet).to_contain_text("Now tap the ura indicator")
    one.tiles("1z")
    one.uses(3900)
    table.ok("undo")
    one.tap("Use 2000")
    expect(one.sheet).to_contain_text("Cho pays Ben 2000")
    table.ok("riichi ben")
    one.tap("Use 3900")  # the preview has given way to the tiles again
    one.confirm()
    assert table.scores() == [25000, 28900, 21100, 25000]


def test_a_ron_that_was_a_tsumo_has_its_fu_and_its_wait_asked_again(club, keeper):
    club.ok("new Aki Ben Cho Dee --rules majsoul --set bust=never", "ron ben closed,tanyao,40fu --from cho")
    club.ok("tsumo cho closed,toitoi,suuankou")
    one = keeper("game/1/hand/2")
    one.go("Correct this hand")
    one.tap("Ben won", TSUMO, "Next: count the fu", "In the middle of a run", "Anything else")
    one.uses("500/1000")
    one.tap("Cancel")
    one.closed()
    one.visit("game/1/hand/3").go("Correct this hand")
    one.tap("Cho won", "Dee", "Next", "In a triplet")
    one.uses(8000)


def test_a_kan_that_is_taken_out_takes_its_indicator_along(table, keeper):
    one = keeper("game/1")
    one.win("Ben", "Cho", "Tiles", "Closed kan")
    one.tiles("2m 2p 3p 4p 6p 7p 8p 3s 4s 8s 8s 5s 1z 7s")
    held(one, "ankan", "2m").first.tap()
    one.tiles("2m 3m 4m")
    one.uses(2000)


def test_a_corrected_double_ron_keeps_both_winners_and_their_tiles(table, keeper):
    table.ok("ron ben 234m234678p3488s+5s,ind:1z dee 1/30 --from cho")
    one = keeper("game/1/hand/2")
    one.go("Correct this hand")
    one.tap("Dee won", "Aki", "Keep 1/30", "Ben", "Use 2000")
    submit(one, {"Why": "wrong discarder"})
    one.confirm()
    assert table.scores() == [22000, 27000, 25000, 26000]
