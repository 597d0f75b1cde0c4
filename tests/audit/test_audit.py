"""Explaining payments, due and paid, and finding the slip behind a count."""

import pytest
from msgspec.structs import replace

from ledger.audit.auditing import audit
from ledger.audit.findings import findings, is_open
from ledger.book.book import Book
from ledger.game.commands import Amend, Ron, Ruling, SetCountAside, Tsumo, Win
from ledger.game.counts import open_count
from ledger.game.notation import Paid
from ledger.views.game.grounds import rules_behind
from tests.support.club import SAMPLE, flat, offered, played


def as_of_any_time(command):
    assert command.as_of
    return replace(command, as_of=None)


def test_a_hand_explained(club):
    shown = flat(club.ok(["import", SAMPLE], "explain E3"))
    for part in (
        "As dealt: E3, Cho deals, 2 honba, 1 stick on the table",
        "Cho Aki 4000 hand: 2 x 2000 = 4000",
        "Ben Aki 200 honba: 2 honba x 100",
        "sticks: Dee's riichi in hand 3",
        "sticks: Aki's riichi in hand 4",
        "The deal passes to Dee: the dealer did not win.",
    ):
        assert part in shown
    assert "The deal stays with Ben: the dealer won." in club.ok("explain 2")
    assert "4 x 960 = 3840, rounded up to 3900" in club.ok("explain 1")


@pytest.mark.parametrize(
    ("rules", "entries", "said", "unsaid"),
    [
        ("tenhou", "ron Ben 3/30 --from Cho", "4 x the base points", "house"),
        ("tenhou --set payments.3/30.ron=4000", "ron Ben 3/30 --from Cho", "A house payment", "base points"),
        ("tenhou --set payments.3/30.ron=4000", "ron Ben 4000 --from Cho", "A house payment", "base points"),
        ("tenhou --set payments.3/30.ron=4000", "ron Aki 3/30 --from Cho", "6 x the base points", "house"),
        ("tenhou", "ron Ben 1000 --from Cho; insert 1 draw --reason x", "paid as they were called", "base points"),
        ("tenhou", "tsumo Ben yakuman --pao Cho", "pays all of a tsumo", "base points"),
        ("tenhou", "ron Ben yakuman --from Dee --pao Cho", "pays half of a ron", "base points"),
        ("tenhou", "ron Ben open,daisangen,tsuuiisou --from Dee --pao Cho", "covers every yakuman", "as usual"),
        ("m-league", "ron Ben open,daisangen,tsuuiisou --from Dee --pao Cho", "rest of the hand is paid as usual", "half of a ron"),
        ("tenhou --set honba=1500", "draw; tsumo Cho 1/30", "adds 1500 to a ron, and 500 to each", "100 to each"),
    ],
)  # fmt: skip
def test_only_the_rules_that_decided_a_payment_are_stated(rules, entries, said, unsaid):
    stated = " ".join(map(str, rules_behind(played(entries, rules).hands[-1])))
    assert (said in stated, unsaid in stated) == (True, False)


@pytest.mark.parametrize(("loss", "said"), [("true", "is not paid"), ("false", "grows by half of the empty seat's")])
def test_the_empty_seat_is_explained(loss, said):
    game = played("tsumo Ben mangan", f"tenhou-3p --set tsumo_loss={loss}", "Aki Ben Cho")
    assert said in str(rules_behind(game.hands[0])[-1])


def test_a_total_leads_to_its_games_and_a_game_to_its_hands(club):
    club.ok(["import", SAMPLE], "result Aki=10000 Ben=20000 Cho=30000 Dee=40000", "bonus aki 2.5 --reason tea")
    assert [(line["game"], line["points"]) for line in club.json("explain aki")["lines"]] == [
        (1, 54.3),
        (2, -40.0),
        (None, 2.5),
    ]
    assert "Aki: +16.8 from 2 games" in club.ok("explain aki")
    hands = club.json("explain aki --game 1")["hands"]
    assert [(row["hand"], row["change"]) for row in hands] == [
        (2, -2000),
        (3, 1500),
        (4, 9600),
        (6, -3900),
        (7, -2600),
        (8, -1300),
        (9, 8000),
    ]
    assert hands[-1]["score"] == 34300


@pytest.mark.parametrize(
    ("entry", "scores", "owed"),
    [
        ("ron ben 3/30 --from cho --paid 4000", [25000, 29000, 21000, 25000], "Ben owes Cho 100"),
        (
            "ron ben 3/30 --from cho --paid cho=0,dee=3,900",
            [25000, 28900, 25000, 21100],
            "Cho owes Ben 3900 and Ben owes Dee 3900",
        ),
        ("tsumo ben 3/30 --paid 1000all", [24000, 28000, 24000, 24000], "Aki owes Ben 1000"),
        ("tsumo ben 3/30 --paid 1000/2100", [22900, 29100, 24000, 24000], "Ben owes Aki 100"),
        ("ron ben 1/30 dee 2/30 --from cho --paid dee=1500", [25000, 26000, 22500, 26500], "Cho owes Dee 500"),
    ],
)
def test_the_scores_follow_what_was_paid(table, entry, scores, owed):
    table.ok(entry)
    assert table.scores() == scores
    assert (owed in flat(table.run("audit").stdout), table.run("audit").exit_code) == (True, 1)


def test_a_difference_stands_or_is_repaid(table):
    table.ok("ron ben 3/30 --from cho --paid 2000", "end")
    refusal = table.refused("ruling 1 --reason x")
    assert ("--stands" in refusal, "--repay" in refusal) == (True, True)
    table.ok("ruling 1 --stands --reason 'noticed too late'", "audit")
    assert table.points()["Ben"] == 37.0
    table.ok("undo", "ruling 1 --repay --reason agreed", "audit", "verify")
    assert (table.scores(), table.points()["Ben"]) == ([25000, 28900, 21100, 25000], 38.9)
    assert "Nothing is open" in table.refused("ruling 1 --repay --reason twice")

    table.ok("amend 1 'ron ben 2/30 --from cho' --reason 'it was 2 han after all'")
    assert "Ben owes Cho 1900" in table.run("audit").stdout


def test_a_dispute_follows_its_hand(table):
    table.ok("ron ben 3/30 --from cho", "dispute 1 --note '<b>2 han?</b>'", "insert 1 draw --reason x")
    assert table.json("audit", exits=1)["findings"][0]["text"] == "Hand 2 (E2, 1 honba) is disputed: <b>2 han?</b>"
    assert table.run("audit --html audit.html").exit_code == 1
    page = table.path.with_name("audit.html").read_text(encoding="utf-8")
    assert ("&lt;b&gt;2 han?" in page, "<b>2 han" in page, "rounded up to 5800" in page) == (True, False, True)
    table.ok("ruling 2 --reason 'three han'", "audit")
    assert "ruling: three han" in table.ok("explain 2")


def found(entries, gap, rules="tenhou"):
    """The audit of a count that is off by `gap`."""
    game = played(entries, rules)
    trays = " ".join(
        f"{player}={score + off}" for player, score, off in zip(game.players, game.scores, gap, strict=True)
    )
    return audit(played(f"{entries}; count {trays}", rules))


def likeliest_slip(entries, gap, rules="tenhou"):
    """The likeliest explanation in which only the sticks are wrong."""
    return next(explanation for explanation in found(entries, gap, rules).explanations if explanation.wrong == "sticks")


def in_words(explanation):
    (error,) = explanation.errors
    debts = ", ".join(f"{debt.payer or 'table'} to {debt.payee or 'table'} {debt.points}" for debt in error.owed)
    return f"{error.where}: {error.text}. {debts}."


@pytest.mark.parametrize(
    ("entries", "gap", "text"),
    [
        ("draw; draw; draw Aki Ben Cho Dee; abort four-kans; resume E4-2 --reason x; tsumo Cho mangan", (200, 200, -600, 200), "Hand 5 (E4, 2 honba): Cho's tsumo was paid without the honba. Aki to Cho 200, Ben to Cho 200, Dee to Cho 200."),
        ("draw; tsumo Cho mangan", (-200, -200, 600, -200), "paid at 300 each. Cho to Aki 200, Cho to Ben 200, Cho to Dee 200."),
        ("ron Ben mangan --from Cho", (0, 4000, -4000, 0), "at the dealer's rate (12000 for 8000)"),
        ("tsumo Aki mangan", (-6000, 2000, 2000, 2000), "at the non-dealer's rate"),
        ("tsumo Ben mangan", (2000, 0, -2000, 0), "Cho paid the dealer's share"),
        ("ron Ben 3/40 --from Cho", (0, -100, 100, 0), "rounded down (5100 for 5200)"),
        ("ron Ben 4/40 --from Cho", (0, 2300, -2300, 0), "without the cap (10300 for 8000)"),
        ("ron Ben 4/30 --from Cho", (0, 300, -300, 0), "with kiriage"),
        ("revise --set kiriage=true --reason x; ron Ben 3/60 --from Cho", (0, -300, 300, 0), "without kiriage"),
        ("ron Ben 2/40 --from Cho", (0, 2600, -2600, 0), "as 3 han"),
        ("ron Ben 5200 --from Cho", (0, -1300, 1300, 0), "as 30 fu"),
        ("ron Ben 2/40 --from Cho", (0, 0, 2600, -2600), "Dee paid for Ben's ron in Cho's place. Cho to Dee 2600."),
        ("draw Aki", (-3000, 1000, 1000, 1000), "noten payments were not made"),
        ("draw Aki", (-1500, 2500, -500, -500), "Ben was counted as tenpai"),
        ("draw Aki --riichi Aki; ron Ben mangan --from Cho", (1000, -1000, 0, 0), "Hand 1 (E1): Aki declared riichi but put no stick down"),
        ("draw Aki --riichi Aki", (1000, 0, 0, 0), "put no stick down. Aki to table 1000."),
        ("ron Ben mangan --from Cho --riichi Aki,Ben", (0, -2000, 0, 0), "nobody collected 2 sticks that Ben won. table to Ben 2000."),
        ("ron Ben mangan --from Cho --riichi Aki,Ben", (0, -2000, 0, 2000), "Dee collected 2 sticks"),
        ("draw Aki --riichi Aki; end", (-1000, 0, 0, 0), "left over were still on the table"),
    ],
)  # fmt: skip
def test_each_kind_of_slip(entries, gap, text):
    assert text in in_words(likeliest_slip(entries, gap))


@pytest.mark.parametrize(
    ("entries", "gap", "text"),
    [
        ("draw; tsumo Cho mangan", (500, 500, -1500, 500), "without the honba"),
        ("draw; tsumo Cho mangan", (-1000, -1000, 3000, -1000), "paid at 1500 each"),
        ("draw; ron Cho mangan --from Aki", (1000, 0, -1000, 0), "paid at 500"),
    ],
)
def test_slips_follow_the_rules_honba(entries, gap, text):
    assert text in in_words(likeliest_slip(entries, gap, "tenhou --set honba=1500"))


@pytest.mark.parametrize(
    ("entries", "gap", "command"),
    [
        ("ron Ben 4/30 --from Cho", (0, 300, -300, 0), Amend(1, Ron((Win("Ben", "4/30"),), "Cho", paid=(Paid(8000, "Cho"),)), "kiriage")),
        ("tsumo Ben mangan", (2000, 0, -2000, 0), Amend(1, Tsumo(Win("Ben", "mangan"), paid=(Paid(2000, "Aki"), Paid(4000, "Cho"))), "dealer's share")),
        ("ron Ben 4/30 Dee mangan --from Cho", (0, 300, -300, 0), Amend(1, Ron((Win("Ben", "4/30"), Win("Dee", "mangan")), "Cho", paid=(Paid(8000, "Cho", "Ben"),)), "kiriage")),
    ],
)  # fmt: skip
def test_the_amendment_that_records_a_slip(entries, gap, command):
    assert [as_of_any_time(found) for found in likeliest_slip(entries, gap).commands] == [replace(command, repay=True)]


def test_a_slip_that_no_entry_can_record_sets_the_count_aside():
    assert likeliest_slip("draw Aki --riichi Aki", (1000, 0, 0, 0)).commands == (
        SetCountAside("stick not put down in hand 1", as_of=3),
    )


@pytest.mark.parametrize(
    ("entries", "fixes"),
    [
        ("draw; dispute 1 --note x", [[Ruling(1)]]),
        ("ron Ben 3/30 --from Cho --paid 4000", [[Ruling(1, stands=True), Ruling(1, repay=True)]]),
        (
            "ron Ben 3/30 --from Cho --paid 4000; dispute 1 --note x",
            [[Ruling(1, stands=True), Ruling(1, repay=True)]] * 2,
        ),
    ],
)
def test_a_finding_carries_the_rulings_that_close_it(entries, fixes):
    assert [
        [as_of_any_time(fix.command) for fix in finding.fixes] for finding in audit(played(entries)).findings
    ] == fixes


def test_hands_that_fit_equally_share_a_rank():
    causes = found(
        "ron Ben 4/30 --from Cho; ron Aki 1/30 --from Dee; ron Ben 4/30 --from Cho", (0, 300, -300, 0)
    ).causes
    assert [(cause.rank, cause.hands) for cause in causes[:2]] == [(1, [1]), (1, [3])]
    assert causes[2].rank == 3


def test_two_slips_are_found_together():
    entries = "ron Ben 4/30 --from Cho; ron Aki 3/40 --from Dee"
    likeliest = found(entries, (-100, 300, -300, 100)).explanations[0]
    assert [(error.hand, error.kind) for error in likeliest.errors] == [(1, "kiriage"), (2, "rounded down")]
    assert found(entries, (700, 0, -100, 0)).causes == []


def test_earlier_counts_narrow_the_search():
    hand, away = "ron Ben 4/30 --from Cho;", "ron Aki 1/30 --from Dee;"
    agreed = hand + "count Aki=25000 Ben=32700 Cho=17300 Dee=25000;" + away + hand
    showed = hand + "count Aki=25000 Ben=33000 Cho=17000 Dee=25000;" + away + hand
    for entries, hands in ((agreed, {3}), (showed, {1})):
        assert {hand for cause in found(entries, (0, 300, -300, 0)).causes for hand in cause.hands} == hands


def test_from_a_count_to_a_ruling(table):
    table.ok("draw", "tsumo cho 3/30")
    answer = table.ok("count aki=24000 ben=23000 cho=29000 dee=24000")
    assert (table.scores(), table.json("audit", exits=1)["gap"]) == (
        [23900, 22900, 29300, 23900],
        [100, 100, -300, 100],
    )
    table.ok(next(line for line in offered(answer) if "--paid" in line).replace(" --repay", ""))
    audit = table.json("audit", exits=1)
    assert (audit["gap"], audit["causes"], table.run("audit").exit_code) == ([0] * 4, [], 1)
    table.ok("ruling 2 --stands --reason x", "audit")


def test_a_count_that_nothing_explains_can_be_set_aside(table):
    answer = table.ok("draw", "count aki=25700 ben=25000 cho=25000 dee=25000")
    assert ("700 points have come from nowhere" in flat(answer), "No mistake or slip" in answer) == (True, True)
    assert table.run("audit --all").exit_code == 1
    table.ok("ruling count --reason 'spare sticks in the tray'", "audit --all")


@pytest.mark.parametrize(
    ("entries", "kinds"),
    [
        (["riichi ben", "ron ben 3/30 --from cho", "draw"], []),
        (["ron ben 3/30 --from cho --paid 2900"], ["difference"]),
        (["tsumo ben 3/30 --paid 500/1000"], ["difference"]),
        (["draw", "dispute 1 --note tenpai"], ["dispute"]),
        (["draw", "tsumo ben 2000all", "void 1 --reason x"], ["misfit"]),
        (["draw", "count aki=26000 ben=24000 cho=25000 dee=25000"], ["count"]),
    ],
)
def test_the_quick_look_that_reports_use_finds_each_kind_of_open_thing(table, entries, kinds):
    table.ok(*entries)
    with Book(table.path, "Kim").reading() as ledger:
        game = ledger.game(1)
    assert [finding.kind for finding in findings(game)] + (["count"] if open_count(game) else []) == kinds
    assert is_open(game) is bool(kinds)
