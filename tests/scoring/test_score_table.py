"""Every cell of the score table as a literal, so that the formula and the table check each other."""

import pytest

from ledger.core.refusal import Refusal
from ledger.scoring.presets import preset
from ledger.scoring.reading import Situation
from ledger.scoring.settings import with_settings
from ledger.scoring.values import score_of
from tests.support.club import flat

# For 1 to 4 han. M is a mangan, and - is a hand that cannot happen.
TABLE = """
fu   non-dealer ron        dealer ron               non-dealer tsumo                        dealer tsumo
20   -    -    -    -      -    -     -     -       -         400/700   700/1300  1300/2600  -    700  1300 2600
25   -    1600 3200 6400   -    2400  4800  9600    -         -         800/1600  1600/3200  -    -    1600 3200
30   1000 2000 3900 7700   1500 2900  5800  11600   300/500   500/1000  1000/2000 2000/3900  500  1000 2000 3900
40   1300 2600 5200 M      2000 3900  7700  M       400/700   700/1300  1300/2600 M          700  1300 2600 M
50   1600 3200 6400 M      2400 4800  9600  M       400/800   800/1600  1600/3200 M          800  1600 3200 M
60   2000 3900 7700 M      2900 5800  11600 M       500/1000  1000/2000 2000/3900 M          1000 2000 3900 M
70   2300 4500 M    M      3400 6800  M     M       600/1200  1200/2300 M         M          1200 2300 M    M
80   2600 5200 M    M      3900 7700  M     M       700/1300  1300/2600 M         M          1300 2600 M    M
90   2900 5800 M    M      4400 8700  M     M       800/1500  1500/2900 M         M          1500 2900 M    M
100  3200 6400 M    M      4800 9600  M     M       800/1600  1600/3200 M         M          1600 3200 M    M
110  3600 7100 M    M      5300 10600 M     M       900/1800  1800/3600 M         M          1800 3600 M    M
120  3900 7700 M    M      5800 11600 M     M       1000/2000 2000/3900 M         M          2000 3900 M    M
130  4200 M    M    M      6300 M     M     M       1100/2100 M         M         M          2100 M    M    M
140  4500 M    M    M      6800 M     M     M       1200/2300 M         M         M          2300 M    M    M
150  4800 M    M    M      7200 M     M     M       1200/2400 M         M         M          2400 M    M    M
160  5200 M    M    M      7700 M     M     M       1300/2600 M         M         M          2600 M    M    M
170  5500 M    M    M      8200 M     M     M       1400/2800 M         M         M          2800 M    M    M
"""
COLUMNS = [(False, False), (True, False), (False, True), (True, True)]  # dealer, tsumo
MANGAN = ["8000", "12000", "2000/4000", "4000"]
ROWS = {int(line.split()[0]): line.split()[1:] for line in TABLE.strip().splitlines()[1:]}


def call(value, dealer=False, tsumo=False, rules=None):
    try:
        score = score_of(value, Situation(tsumo, False, 0 if dealer else 1, 0), rules or preset("tenhou"), {})
    except Refusal:
        return "-"
    return "misfit" if score.misfit else score.price.call(tsumo).removesuffix("all")


@pytest.mark.parametrize("fu", ROWS)
@pytest.mark.parametrize("kiriage", [False, True])
def test_every_cell(fu, kiriage):
    rules = with_settings(preset("tenhou"), [f"kiriage={kiriage}"])
    for index, printed in enumerate(ROWS[fu]):
        column, han = index // 4, index % 4 + 1
        lifted = kiriage and (han, fu) in ((4, 30), (3, 60))
        assert call(f"{han}/{fu}", *COLUMNS[column], rules) == (MANGAN[column] if printed == "M" or lifted else printed)


def test_every_cell_can_be_called():
    for row in ROWS.values():
        for index, printed in enumerate(row):
            if printed not in "M-":
                dealer, tsumo = COLUMNS[index // 4]
                value = f"{printed}all" if dealer and tsumo else printed
                assert call(value, dealer, tsumo) == printed


@pytest.mark.parametrize(
    ("values", "calls"),
    [
        ("mangan 5han 5/30 満貫 MANGAN", "8000 12000 2000/4000 4000"),
        ("haneman 6han 7han 跳満 ６飜", "12000 18000 3000/6000 6000"),
        ("baiman 8han 10/40 倍満", "16000 24000 4000/8000 8000"),
        ("sanbaiman 11han 12han 三倍満", "24000 36000 6000/12000 12000"),
        ("yakuman 13han 26han 役満", "32000 48000 8000/16000 16000"),
        ("2yakuman double-yakuman ダブル役満", "64000 96000 16000/32000 32000"),
        ("3/30 3han30fu 30符3翻 3飜30符 ３／３０ 30fu3han 3han,30fu", "3900 5800 1000/2000 2000"),
    ],
)
def test_limits_and_spellings(values, calls):
    for value in values.split():
        assert [call(value, *column) for column in COLUMNS] == calls.split()


def test_without_kazoe_13_han_is_a_sanbaiman_but_a_yakuman_is_still_one():
    assert [call(value, rules=preset("m-league")) for value in ("13han", "yakuman")] == ["24000", "32000"]


@pytest.mark.parametrize("value", ["0/30", "2/15", "3han", "2/35", "2/180", "30/3", "1000/2000", "8yakuman", "", "12"])
def test_no_ron_has(value):
    assert call(value) == "-"


def test_calls_in_other_spellings():
    assert [call("3,900"), call("2000/1000", tsumo=True), call("2000オール", True, True)] == [
        "3900",
        "1000/2000",
        "2000",
    ]
    assert [call("4000"), call("7700", rules=preset("m-league")), call("11600")] == ["misfit", "7700", "misfit"]


def test_a_house_table_replaces_only_its_own_cells():
    house = with_settings(preset("tenhou"), ["payments.3/30.ron=4000", "payments.1/30.tsumo=300/600"])
    assert [call("3/30", *column, house) for column in COLUMNS] == ["4000", "5800", "1000/2000", "2000"]
    assert [call("4000", rules=house), call("2/60", rules=house)] == ["4000", "3900"]
    assert call("1/30", tsumo=True, rules=house) == "300/600"


@pytest.mark.parametrize(
    ("value", "seat", "house"),
    [
        ("3/30", 1, True),
        ("pinfu,tanyao,dora1", 1, True),
        ("4000", 1, True),
        ("8000", 1, False),  # the house's 4 han 30 fu, but also any mangan
        ("3900", 1, False),
        ("2/60", 1, False),
        ("3/30", 0, False),
        ("4100", 1, False),
    ],
)
def test_a_score_knows_a_house_payment(value, seat, house):
    rules = with_settings(preset("tenhou"), ["payments.3/30.ron=4000", "payments.4/30.ron=8000"])
    assert score_of(value, Situation(False, False, seat, 0), rules, {}).house is house


def test_a_house_payment_is_not_worked_out_from_base_points(club):
    shown = flat(club.ok("score 3/30 --set payments.3/30.ron=4000"))
    assert "the house pays 4000 for 3 han 30 fu" in shown
    assert "base points are not used" in shown
    assert "960" not in shown


def test_the_printed_table(club):
    lines = [line.split() for line in club.ok("table --rules m-league").splitlines()]
    assert ["30", "1000", "2000", "3900", "8000*"] in lines
    assert ["25", "800/1600", "1600/3200"] in lines
    assert ["sanbaiman", "11+", "24000", "6000/12000", "36000", "12000all"] in lines
    assert not club.path.exists()
