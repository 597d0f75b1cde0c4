"""Values with spaces in them, quoted or not."""

import pytest

from ledger.core.grammar import split
from ledger.core.names import fitting
from ledger.core.notation import as_line, parse, read_command
from ledger.core.refusal import Refusal
from ledger.core.spelling import Reader
from ledger.game.commands import GAME_VERBS
from ledger.scoring.forms import Call, HanAndFu, Limit, YakuList, parse_value
from ledger.scoring.presets import preset
from ledger.scoring.reading import Situation
from ledger.scoring.values import score_of


def read(typed, *others):
    names = ("aki", "ben", "dee", *others)
    reader = Reader("2026-01-01", names.__contains__, lambda text: bool(fitting(text, names)))
    return read_command(parse(split(typed), GAME_VERBS), reader)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("3 han 30 fu", HanAndFu(3, 30)),
        ("30 符 3 翻", HanAndFu(3, 30)),
        ("3 han, 30 fu", HanAndFu(3, 30)),
        ("3 / 30", HanAndFu(3, 30)),
        ("6 han", HanAndFu(6, 0)),
        ("double yakuman", Limit("yakuman", 2)),
        ("2000 all", Call(2000, 2000, True)),
        ("1000 / 2000", Call(1000, 2000, True)),
        ("half flush, white dragon, dora 2, 40 fu", YakuList(("half flush", "white dragon", "dora 2", "40 fu"))),
        ("half flush white dragon dora 2 40 fu", YakuList(("half flush", "white dragon", "dora 2", "40 fu"))),
        ("riichi dora 1 pinfu", YakuList(("riichi", "dora 1", "pinfu"))),
        ("double riichi dora 2 aka 1", YakuList(("double riichi", "dora 2", "aka 1"))),
        ("riichi, aka dora 2", YakuList(("riichi", "aka dora 2"))),
    ],
)
def test_a_value_may_have_spaces(typed, value):
    assert parse_value(typed) == value


@pytest.mark.parametrize("typed", ["1000 2000", "300, 500", "3 30", "1 000", "1000 2000 all"])
def test_a_space_does_not_join_figures(typed):
    with pytest.raises(Refusal, match="not a hand's value"):
        parse_value(typed)


@pytest.mark.parametrize("typed", ["riichi dora 2 aka", "riichi aka dora 2", "riichi red dora", "open yakuhai chun"])
def test_a_doubtful_list_is_refused(typed):
    with pytest.raises(Refusal, match="more than one way"):
        parse_value(typed)


@pytest.mark.parametrize(
    ("typed", "other", "wins"),
    [
        ("aki 3 han 30 fu", "han", [("aki", "3 han 30 fu")]),
        ("aki 1/30 d 2/30", "cho", [("aki", "1/30"), ("d", "2/30")]),
        ("aki 5 han han 2 han 30 fu", "han", [("aki", "5 han"), ("han", "2 han 30 fu")]),
        ("aki riichi chun tanyao", "cho", [("aki", "riichi chun tanyao")]),
        ("aki=riichi chun=tanyao", "chun", [("aki", "riichi"), ("chun", "tanyao")]),
        ("aki riichi, chun, tanyao", "chun", [("aki", "riichi, chun, tanyao")]),
        ("aki 'riichi chun' chun 'double yakuman'", "chun", [("aki", "riichi chun"), ("chun", "double yakuman")]),
    ],
)
def test_words_are_shared_out_among_winners_and_read_back(typed, other, wins):
    command = read(f"ron {typed} --from ben", other)
    assert [(win.player, win.value) for win in command.wins] == wins
    assert read(as_line(command), other) == command


@pytest.mark.parametrize(
    ("typed", "other", "message"),
    [
        ("ron aki riichi chun tanyao --from ben", "chunli", "can be read as"),
        ("ron aki riichi chun tanyao --from ben", "chun", "can be read as"),
        ("ron aki riichi chun dora 2 --from ben", "chun", "can be read as"),
        ("tsumo jo chun tanyao", "jo chun", "where the winner's name ends"),
    ],
)
def test_doubt_between_a_name_and_a_yaku_is_refused(typed, other, message):
    with pytest.raises(Refusal, match=message):
        read(typed, other)


def test_a_missing_fu_names_its_field():
    with pytest.raises(Refusal, match="the fu decides") as refused:
        score_of("tanyao", Situation(False, False, 1, 0), preset("tenhou"), {})
    assert refused.value.field == "fu"


def test_the_shell_and_scoresheets_need_no_quotes(club):
    assert "Called as 3900" in club.ok("score open half flush white dragon 30 fu")
    entries = ["new Aki Ben Cho Dee", "ron ben 3 han 30 fu --from cho", "tsumo ben 2000 all"]
    club.ok(*entries)
    assert "not a hand's value" in club.refused("tsumo aki 1000 2000")
    assert club.scores() == [23000, 34900, 19100, 23000]
    other = club.beside("other.db")
    other.sheet(";".join(entries))
    assert other.scores() == [23000, 34900, 19100, 23000]


def test_yaku_that_begin_nobodys_name_need_no_commas(club):
    entries = ["new Aki Ben Cho Dee", "riichi ben", "ron ben riichi pinfu dora 2 --from cho"]
    club.ok(*entries)
    assert club.scores() == [25000, 32700, 17300, 25000]
    other = club.beside("other.db")
    other.sheet(";".join(entries))
    assert other.scores() == [25000, 32700, 17300, 25000]
