"""What was confirmed is what is saved, whatever happens between the preview and the confirmation."""

import pytest
from freezegun import freeze_time

from ledger.book.book import Book, LookAgain
from ledger.club.commands import Penalty
from ledger.game.commands import New
from ledger.money.commands import Pay, SetTerms, Settle, SettleAccounts
from ledger.tournament.commands import Cut, SetTimer
from tests.support.taps import Screen

RESULT = "result Aki=40000 Ben=30000 Cho=20000 Dee=10000"  # +50, +10, -20, -40
OTHER_TABLE = "result Eve=40000 Fay=30000 Gus=20000 Hal=10000"
RON = {"command": "ron", "game": 1, "wins": [{"player": "Ben", "value": "3/30"}], "discarder": "Cho"}


def payments(club):
    return [entry["entry"] for entry in club.json("history --club")["entries"] if " paid " in entry["entry"]]


@pytest.mark.parametrize("route", ["evening", "accounts"])
def test_all_of_these_are_paid_pays_none_that_nobody_saw(club, route):
    club.ok(RESULT)
    paying = Screen(club, route).tap(" are paid")
    assert "Hal" not in paying.shown
    club.ok(OTHER_TABLE)
    assert (paying.confirm(), payments(club)) == ("again", [])
    assert "Hal" in paying.look().shown
    assert (paying.confirm(), len(payments(club))) == ("saved", 6)


def test_play_at_another_table_needs_no_second_look(club):
    club.ok(RESULT, "new Eve Fay Gus Hal")
    paying = Screen(club, "evening").tap(" are paid")
    starting = Screen(club, "").enter({"command": "new", "players": ["Ida", "Jo", "Kit", "Lu"]})
    club.ok("ron eve 1/30 --from fay", "new Mo Ned Oli Pia")
    assert (paying.confirm(), starting.confirm(), len(payments(club))) == ("saved", "saved", 3)


@pytest.mark.parametrize("voided", ["before the preview", "after it"])
def test_a_ruling_keeps_to_its_hand(table, voided):
    table.ok("draw", "draw", "draw", "ron aki 1/30 --from ben", "ron ben 1/30 --from cho --paid 5000")
    table.ok("ron dee 1/30 --from aki --paid 9000")
    screen = Screen(table, "game/1/audit")
    if voided == "before the preview":
        table.ok("void 1 --reason twice")
    ruling = screen.tap("Repay the difference", reason="agreed")
    if voided == "after it":
        table.ok("void 1 --reason twice")
        assert ruling.confirm() == "again"
    assert ruling.look().confirm() == "saved"
    # What is left is Dee's, which was the sixth.
    assert [finding["hand"] for finding in table.json("audit", exits=1)["findings"]] == [5]


def test_a_ruling_whose_debt_has_changed_gets_a_second_look(table):
    table.ok("draw", "draw", "ron ben 1/30 --from cho --paid 5000")
    screen = Screen(table, "game/1/audit")
    table.ok("void 1 --reason twice")  # so Ben was dealing, with one honba: 1800 was due
    ruling = screen.tap("Repay the difference", reason="agreed").way_out("If it is still right")
    assert ("3200" in ruling.shown, ruling.confirm()) == (True, "saved")


def test_an_audits_fix_keeps_to_its_hand(table):
    table.ok("abort four-kans", *["ron aki 1/30 --from ben"] * 3, "ron cho 1/30 --from dee", "ron ben 2/30 --from aki")
    # Aki has 1800 + 2100 + 2400 from Ben, Cho 1000 + 1200 from Dee, and Ben 2900 from Aki. Cho's was really 2 han.
    table.ok("count aki=28400 ben=21600 cho=28200 dee=21800")
    fixes = [fix for cause in table.json("audit", exits=1)["causes"] for fix in cause["fixes"]]
    (line,) = next(fix["lines"] for fix in fixes if fix["lines"][0].startswith('amend 5 "ron Cho 2/30'))
    table.ok("void 1 --reason 'never played'", line)
    assert [hand["entry"] for hand in table.json("log")["hands"]][3:] == [
        "ron Cho 2/30 --from Dee",
        "ron Ben 2/30 --from Aki",
    ]


def test_the_timers_signal_ends_no_game_unseen(club):
    with freeze_time("2025-01-09 19:00") as clock:
        club.ok(
            "tournament new cup Aki Ben Cho Dee --rounds 1 --rules wrc-2025",
            "tournament seat cup --table Aki,Ben,Cho,Dee",
        )
        club.ok("new --tournament cup --table 1", "tournament timer cup start")
        clock.move_to("2025-01-09 20:14")
        ron = Screen(club, "game/1").enter(RON)
        assert "Next: E2" in ron.shown
        clock.move_to("2025-01-09 20:16")
        assert (ron.confirm(), club.json("log")["hands"]) == ("again", [])
        assert "The game is over" in ron.look().shown
        assert ron.confirm() == "saved"


def test_a_riichi_in_between_shows_in_the_payment(table):
    ron = Screen(table, "game/1").enter(RON)
    table.ok("riichi dee")
    assert ron.confirm() == "again"
    assert "Ben takes 1000 from the table" in ron.look().shown


CUP = [
    "tournament new cup Aki Ben Cho Dee Eve Fay Gus Hal --rounds 2 --rules ema-2025",
    "tournament seat cup --table Aki,Ben,Cho,Dee --table Eve,Fay,Gus,Hal",
    "result Aki=45000 Ben=35000 Cho=25000 Dee=15000 --tournament cup",
    "result Eve=42000 Fay=34000 Gus=26000 Hal=18000 --tournament cup",
]


@pytest.mark.parametrize(
    ("before", "command", "meanwhile"),
    [
        ([RESULT], Pay("Dee", "Aki", 40000), "revise --set uma=10,5,-5,-10 --reason agreed"),
        ([RESULT], Pay("Dee", "Aki", 40000), "terms --rate 50 --unit yen"),
        ([RESULT], Settle(), "penalty ben 5 --reason late"),
        ([RESULT], Settle(costs=(("Cho", 4000),)), "settle --cost ben=8"),
        ([RESULT], SettleAccounts(paid=True), "pay dee aki 10"),
        ([RESULT], SetTerms(rate=50000, unit="yen"), "settle --paid"),
        ([f"{RESULT} --date 2025-01-02"], Penalty("Ben", 5000, "late"), OTHER_TABLE),
        ([RESULT], Penalty("Ben", 5000, "late"), "penalty ben 5 --reason late"),
        ([RESULT], New(("Aki", "Ben", "Cho", "Dee")), "rules ema-2025 --default"),
        (CUP, Cut("cup", 4), "penalty ben 50 --reason late --tournament cup"),
        (CUP, SetTimer("cup", "start"), "tournament set cup --minutes 90"),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_any_command_is_held_against_its_preview(club, before, command, meanwhile):
    club.ok(*before)
    book = Book(club.path, "Kim")
    preview = book.execute(command, dry_run=True)
    club.ok(meanwhile)
    stored = club.path.read_bytes()
    with pytest.raises(LookAgain):
        book.execute(command, confirmed=preview.fingerprint)
    assert club.path.read_bytes() == stored
    book.execute(command, confirmed=book.execute(command, dry_run=True).fingerprint)
    assert club.path.read_bytes() != stored
