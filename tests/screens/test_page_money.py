"""Who sees the club's money on the page, and who is offered in its pickers."""

import json

from tests.support.crawl import actions, client, crawl, enrich
from tests.support.taps import Screen


def test_a_watcher_sees_no_money_until_the_club_turns_that_on(club):
    enrich(club)
    club.ok("charge aki 777 --reason dues", f"revoke {club.json('pay ben aki 5')['id']} --reason bounced")
    club.ok("revise --game 1 --rate 988 --reason stakes")
    watcher = client(club, "watch")
    everything = json.dumps(crawl(watcher))
    assert [word for word in ("yen", "988", "dues", "bounced", "Who pays whom") if word in everything] == []
    for route in ("accounts", "balances?on=2025-01-09", "evenings", "kitty", "statement/Aki"):
        assert watcher.get("/api/screen", query_string={"route": route}).status_code == 422
    assert watcher.get("/api/file", query_string={"route": "journal.csv"}).status_code == 422
    assert client(club).get("/api/file", query_string={"route": "journal.xlsx?to=2025-01-09"}).data[:2] == b"PK"
    assert client(club).get("/api/file", query_string={"route": "../club.csv"}).status_code == 422
    assert Screen(club, "accounts").tap("Paying and privacy", show_money=True).confirm() == "saved"
    assert " pays " in json.dumps(crawl(watcher)["accounts"])
    club.ok("terms --no-show-money")
    assert "accounts" not in crawl(watcher)


def test_a_member_who_has_left_is_in_no_picker_and_keeps_their_screen(club):
    club.ok("result Aki=40000 Ben=30000 Cho=20000 Dee=10000")
    assert Screen(club, "player/Dee").tap("Has left the club").confirm() == "saved"
    new_game = next(action for action in actions(Screen(club, "").json) if action["label"] == "New game")
    assert [option["value"] for option in new_game["fields"][0]["options"]] == ["Aki", "Ben", "Cho"]
    assert client(club).post("/api/members", json={"typed": "de"}).json == []
    assert "Is back" in Screen(club, "player/Dee").labels
    assert "Dee pays Aki 40 points" in Screen(club, "statement/Dee").labels


def test_a_bust_is_asked_about_on_its_evening_before_anything_can_be_paid(club):
    club.ok("terms --bust-bonus 10", "result Aki=50500 Ben=30000 Cho=20000 Dee=-500 --date 2025-01-09")
    evening = Screen(club, "evening/2025-01-09")
    assert not [label for label in evening.labels if " pays " in label]
    assert evening.tap("For Aki").confirm() == "saved"
    assert "Dee pays Aki 60.5 points" in Screen(club, "evening/2025-01-09").labels
