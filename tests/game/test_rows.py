"""Hands are worked out from everyone's scores, with the reducer's own rules."""

import random

import pytest

from ledger.core.refusal import Refusal
from ledger.game.events import Draw, Ron, Tsumo, Unexplained, Win
from ledger.game.reducer import step
from ledger.game.rows.sheet import SheetRow, read_rows
from ledger.game.state import opening
from ledger.scoring.presets import preset
from tests.support.club import flat, offered
from tests.support.taps import Screen

NEW = "new Aki Ben Cho Dee"


def entries(club):
    return [(hand["entry"], hand["riichi"]) for hand in club.json("log")["hands"]]


@pytest.mark.parametrize(
    ("rules", "changes", "entry", "riichi"),
    [
        ("tenhou", "0 3900 -3900 0", "ron Ben 3900 --from Cho", []),
        ("tenhou", "-1000 4900 -3900 0", "ron Ben 3900 --from Cho", ["Aki"]),
        ("tenhou", "-40 90 -20 -30", "tsumo Ben 2000/4000", ["Dee"]),
        ("tenhou", "7800 -2600 -2600 -2600", "tsumo Aki 2600all", []),
        ("tenhou", "-1500 500 1500 -1500", "draw Ben Cho", ["Ben"]),
        ("tenhou", "0 8000 -11900 3900", "ron Dee 3900 Ben 8000 --from Cho", []),
        ("tenhou", "0 32000 -32000 0", "ron Ben 32000 --from Cho", []),
        ("tenhou", "0 32000 -16000 -16000", "ron Ben 32000 --from Cho --pao Dee", []),
        ("tenhou", "4000 -8000 2000 2000", "chombo Ben", []),
        ("m-league", "0 8000 -8000 0", "ron Ben 8000 --from Cho", []),
        ("tenhou-3p", "-4000 6000 -2000", "tsumo Ben 2000/4000", []),
        ("tenhou-3p", "-1000 -1000 2000", "draw Cho", []),
    ],
)
def test_a_row_is_read_as_its_hand(club, rules, changes, entry, riichi):
    players = NEW.removesuffix(" Dee") if rules.endswith("3p") else NEW
    club.ok(f"{players} --rules {rules}", f"row {changes} --changes", "audit")
    assert entries(club) == [(entry, riichi)]


def test_a_nagashi_is_known_by_the_round_that_follows(club):
    club.ok(NEW, "row 210 330 230 230", "row E2-1 210 330 272 188")
    assert entries(club) == [("draw --nagashi Ben", []), ("ron Cho 3900 --from Dee", [])]


def test_a_later_row_shows_who_kept_the_deal_and_one_undo_takes_both_back(club):
    club.ok(NEW, "row 25000 25000 25000 25000")
    assert club.json("log")["next"]["round"] == "E2"
    assert "This row shows how to read Hand 1" in flat(club.ok("row 31100 25000 18900 25000"))
    assert entries(club) == [("abort nine-terminals", []), ("ron Aki 5800 --from Cho", [])]
    club.ok("undo --yes")
    assert entries(club) == [("draw", [])]


def test_a_hand_that_someone_corrected_is_not_read_again(club):
    club.ok(
        NEW,
        "row 250 270 230 250",
        'amend 1 "ron ben 1/30 --from cho" --riichi cho --reason seen',
        "row 250 270 220 260",
    )
    assert entries(club)[0] == ("ron Ben 1/30 --from Cho", ["Cho"])


@pytest.mark.parametrize("row", ["25000 33000 17000 25000", "250 330 170 250", "25.0 33.0 17 25", "25 33 17 25"])
def test_scores_in_any_unit(club, row):
    club.ok(NEW, f"row {row}")
    assert club.scores() == [25000, 33000, 17000, 25000]


@pytest.mark.parametrize("gain", [3900, 4900])
def test_a_change_may_have_the_stick_that_is_down_already(club, gain):
    club.ok(NEW, "riichi ben", f"row 0 {gain} -3900 0 --changes", "audit")
    assert club.scores() == [25000, 28900, 21100, 25000]


def test_rows_mix_with_other_entries(club):
    club.ok(NEW, "riichi ben", "row ben=28900 aki=25000 cho=21100 dee=25000", "draw", "row 0 0 -13 13 --changes")
    assert entries(club) == [("ron Ben 3900 --from Cho", ["Ben"]), ("draw", []), ("ron Dee 1000 --from Cho", [])]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("250 250 500", "A row has 4 figures"),
        ("0 39 -39 0", "--changes"),
        ("25000 25050 24950 25000", "multiple of 100"),
    ],
)
def test_a_row_that_cannot_be_read(club, row, cause):
    club.ok(NEW)
    assert cause in club.refused(f"row {row}")


def test_a_typo_is_said_at_once_and_the_next_row_shows_it_to_be_one(club):
    assert "Ben's 28900 was written as 29800" in flat(club.ok(NEW, "row 250 298 211 250"))
    club.ok("row 240 289 211 260")
    assert club.scores() == [24000, 28900, 21100, 26000]
    club.ok(offered(club.run("audit").output)[0], "audit")


def test_no_riichi_is_counted_from_scores(club):
    club.ok(NEW, "ron ben 3/30 --from cho --riichi ben", "row 250 409 91 250", "row 237 409 91 263", "end")
    measures = club.json("stats ben")["tables"][0]["measures"]
    assert (measures["riichi rate"], measures["win rate"]["of"]) == ({"value": 1.0, "of": 1}, 3)


def test_yakitori_that_hangs_on_a_guess_is_asked_about(club):
    club.ok("terms --rate 1 --yakitori 10", NEW, "row 280 240 240 240", "row 280 253 227 240", "end")
    _tsumo, draw = offered(club.refused("settle"))
    club.ok(draw, "settle")
    assert entries(club)[0] == ("draw Aki", [])


def test_the_page_takes_rows(club):
    club.ok(NEW)
    figures = [["Aki", 250], ["Ben", 289], ["Cho", 211], ["Dee", 250]]
    tapped = Screen(club, "game/1/more").tap("A hand by its scores", figures=figures)
    assert ("ron by Ben from Cho, 3900" in tapped.shown, tapped.confirm()) == (True, "saved")
    assert "Scores" in Screen(club, "game/1").labels


def random_game(rng, rules):
    state, steps = opening(("Aki", "Ben", "Cho", "Dee")[: rules.seats], rules), []
    while not state.over and len(steps) < 20:
        winner, loser, *others = rng.sample(state.players, rules.seats)
        win, riichi = (
            Win(winner, rng.choice(["1/30", "2/30", "3/30", "2/40", "mangan", "haneman"])),
            others[: rng.randrange(2)],
        )
        outcome = rng.choice(
            [Ron((win,), loser, riichi=tuple(riichi)), Tsumo(win), Draw((winner, *riichi), riichi=tuple(riichi))]
        )
        try:
            steps.append(step(state, outcome, {}))
        except Refusal:
            continue
        state = steps[-1].after
    return steps


@pytest.mark.parametrize("rules", ["tenhou", "m-league", "ema-2016", "tenhou-3p"])
def test_any_game_is_read_back_and_any_wrong_figure_is_found(rules):
    rng = random.Random(rules)
    for _game in range(25):
        steps = random_game(rng, preset(rules))
        rows = [SheetRow(taken.after.scores, taken.before.deal, taken.before.honba) for taken in steps]
        read = read_rows(steps[0].before, rows, is_whole=True)
        assert [(taken.after.scores, len(taken.after.pot)) for taken in read.steps[:-1]] == [
            (taken.after.scores, len(taken.after.pot)) for taken in steps[:-1]
        ]
        assert not any(isinstance(entry, Unexplained) for entry in read.entries)

        hand, off = rng.randrange(len(rows)), rng.choice([-700, -100, 200, 900])
        for index in range(hand, rng.choice([hand + 1, len(rows)])):
            rows[index] = SheetRow(
                (rows[index].scores[0] + off, *rows[index].scores[1:]), rows[index].deal, rows[index].honba
            )
        read = read_rows(steps[0].before, rows, is_whole=True)
        assert (read.unexplained, read.state.scores) == ([hand + 1], rows[-1].scores)
