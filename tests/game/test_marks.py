"""What the log, an explanation and a preview say of corrections, debts and rulings."""

import pytest

from tests.support.club import flat


def output_of(club, line):
    return flat(club.run(line).output)


def test_the_log_marks_corrected_inserted_and_voided_hands(table):
    table.ok("ron ben 3/30 --from dee", "draw", "draw aki", "void 2 --reason twice")
    table.ok("amend 1 'ron ben 3/40 --from dee' --reason fu", "insert 1 'draw cho' --reason forgot")
    log = output_of(table, "log")
    assert log.index("inserted: forgot") < log.index("corrected: fu") < log.index("voided: twice")
    assert "inserted: forgot" in output_of(table, "explain 1")
    assert "corrected: fu" in output_of(table, "explain 2")


def test_an_undone_correction_leaves_no_mark(table):
    table.ok("draw", "draw aki", "void 1 --reason twice", "undo", "amend 1 'draw ben' --reason tenpai", "undo")
    assert "voided" not in output_of(table, "log")
    assert "corrected" not in output_of(table, "log")


def test_a_riichi_tile_is_shown(table):
    table.ok("ron aki 2/30 --from dee --riichi dee --riichi-tile")
    assert "on the riichi tile" in output_of(table, "explain 1")


def test_a_payment_that_was_right_is_not_amiss(table):
    assert "amiss" not in output_of(table, "ron ben 3/30 --from dee --paid 3900")


@pytest.mark.parametrize(
    ("verdict", "mark"),
    [("--repay", "ruled to be repaid: Ben paid Dee 300"), ("--stands", "ruled to stand: Ben need not pay Dee 300")],
)
def test_a_difference_says_how_it_was_ruled(table, verdict, mark):
    table.ok("ron ben 3/30 --from dee --paid 4200")
    assert "open: Ben owes Dee 300" in output_of(table, "explain 1")
    table.ok(f"ruling 1 {verdict} --reason agreed")
    assert mark in output_of(table, "explain 1")
    assert "open:" not in output_of(table, "explain 1")


@pytest.mark.parametrize(
    ("correction", "sentence"),
    [
        ("amend 1 --add-riichi cho", "the open debt stays (Ben owes Dee 300)"),
        ("amend 1 'ron ben 3/40 --from dee'", "the open debt (Ben owes Dee 300) changes: now Dee owes Ben 1000"),
        ("amend 1 'ron ben 3/30 --from cho'", "this closes an open debt without a payment (Ben owes Dee 300)"),
        ("void 1", "this closes an open debt without a payment (Ben owes Dee 300)"),
    ],
)
def test_a_preview_says_what_becomes_of_a_debt(table, correction, sentence):
    table.ok("ron ben 3/30 --from dee --paid 4200")
    assert sentence in output_of(table, f"{correction} --reason seen --dry-run")


@pytest.mark.parametrize(
    ("correction", "sentence"),
    [
        ("amend 1 'ron ben 3/40 --from dee'", "the repayment still counts, once (Ben paid Dee 300)"),
        ("void 1", "its repayment is taken out with it (Ben paid Dee 300)"),
    ],
)
def test_a_preview_says_what_becomes_of_a_repayment(table, correction, sentence):
    table.ok("ron ben 3/30 --from dee --paid 4200", "ruling 1 --repay --reason agreed")
    assert sentence in output_of(table, f"{correction} --reason seen --dry-run")


LIABLE = 'new Aki Ben Cho Dee{id}\ntsumo Cho daisangen --pao Ben\namend 1 "tsumo Cho daisangen" --reason x\n'


def test_a_typed_sheet_keeps_what_an_amendment_does_not_mention_and_says_so(club):
    assert "Line 3 keeps" in club.ok(f"import {club.file('typed.sheet', LIABLE.format(id=''))}")
    assert club.scores() == [25000, -7000, 57000, 25000]


def test_an_exported_sheet_says_all_that_an_amended_hand_has(club):
    assert "keeps" not in club.ok(f"import {club.file('exported.sheet', LIABLE.format(id=' --id 0123456789abcdef'))}")
    assert club.scores() == [9000, 17000, 57000, 17000]


def test_a_preview_says_when_it_closes_a_dispute(table):
    table.ok("ron ben 3/30 --from dee", "dispute 1 --note 'no red five'")
    assert "This closes a dispute. Hand 1 (E1) is disputed: no red five" in output_of(
        table, "void 1 --reason x --dry-run"
    )
