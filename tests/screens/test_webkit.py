"""A hanchan in WebKit."""

import pytest

from tests.support import webkit

HANDS = [
    ("Ben", "Cho", "3/30"),
    ("Cho", "Self-draw (tsumo)", "2/40"),
    ("Dee", "Aki", "mangan"),
    ("Aki", "Ben", "1/30"),
    ("Ben", "Dee", "2/30"),
    ("Cho", "Aki", "2/25"),
    ("Dee", "Ben", "1/40"),
]


@pytest.mark.skipif(not webkit.IS_THERE, reason="there is no WebKitWebDriver or xvfb-run on PATH")
def test_a_hanchan_is_played_and_settled(club, serve, tmp_path):
    with webkit.webkit(tmp_path) as page:

        def confirm(then):
            page.tap("dialog", "Confirm")
            page.shows("main", then)

        page.open(serve()[0])
        page.tap("main", "New game")
        for wind, name in zip(("East", "South", "West", "North"), ("Aki", "Ben", "Cho", "Dee"), strict=True):
            page.type("dialog", f'[name="{wind}"]', name)
        page.tap("dialog", "Next")
        confirm("East 1")
        for winner, discarder, value in HANDS:
            page.tap(f'[data-name="{winner}"]', "Win")
            page.tap("dialog", discarder, f'[data-value="{value}"]')
            confirm(f"by {winner}")
        page.tap('[data-name="Aki"]', "Riichi")
        page.shows("main", "riichi by Aki")
        page.tap('[data-name="Aki"]', "Win")
        page.tap("dialog", "Cho", "Tiles")
        tiles = "2m 3m 4m 2p 3p 4p 6p 7p 8p 3s 4s 8s 8s 2s 1z 1z"  # riichi, pinfu, tanyao and sanshoku
        page.tap(".keyboard", *(f'[data-tile="{tile}"]' for tile in tiles.split()))
        page.tap("dialog", "Use 8000")
        confirm("Dee wins")
        page.tap("main", "The evening")
        page.shows("main", "Who pays whom")
    assert club.scores() == [23700, 27300, 17400, 31600]
