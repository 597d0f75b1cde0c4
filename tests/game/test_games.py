"""Whole games in scoresheet notation. Every expected figure is worked out from the rules by hand."""

import pytest

from ledger.core.command import ShowGame
from ledger.core.refusal import Refusal
from ledger.game.commands import Abort, Revise, Undo, Win
from ledger.game.draft import Draft
from ledger.game.notation import Position
from ledger.game.starts import start_of
from tests.support.club import CONTEXT, played, typed

TO_E4 = "ron Dee 2/30 --from Aki; ron Dee 2/30 --from Ben; ron Dee 2/30 --from Cho;"  # Dee has 31000, and deals


@pytest.mark.parametrize(
    ("rules", "entries", "scores", "position", "sticks"),
    [
        ("tenhou", "ron Ben 3/30 --from Cho", "25000 28900 21100 25000", "E2", 0),
        ("tenhou", "tsumo Aki 2/40; ron Aki 1/30 --from Dee", "30700 23700 23700 21900", "E1-2", 0),
        ("tenhou", "draw Aki; tsumo Cho 1/30", "27400 23600 25400 23600", "E2", 0),
        ("tenhou", "draw Ben Cho Dee", "22000 26000 26000 26000", "E2-1", 0),
        ("tenhou", "draw; draw Aki Ben Cho Dee", "25000 25000 25000 25000", "E2-2", 0),
        ("tenhou --set renchan=win", "draw Aki Ben", "26500 26500 23500 23500", "E2-1", 0),
        ("tenhou", "riichi Ben Cho; draw Ben --dead Cho", "24000 27000 23000 24000", "E2-1", 2),
        ("tenhou", "draw Dee --riichi Dee; ron Aki 1/30 --from Ben", "26300 22700 24000 27000", "E3", 0),
        ("tenhou", "riichi Ben Cho; ron Dee 1/30 --from Cho --riichi-tile", "25000 24000 24000 27000", "E2", 0),
        ("tenhou", "abort four-riichi --riichi Aki,Ben,Cho,Dee", "24000 24000 24000 24000", "E1-1", 4),
        ("tenhou", "draw Ben --nagashi Aki --riichi Ben", "37000 20000 21000 21000", "E2-1", 1),
        ("tenhou", "draw --nagashi Ben --nagashi Cho", "17000 31000 31000 21000", "E2-1", 0),
        # Several winners, with one honba, an old stick, and a stick of each winner's.
        ("tenhou", "abort four-kans --riichi Ben; ron Aki 1/30 Dee 2/30 --from Cho --riichi Aki,Dee", "25500 24000 21200 29300", "E1-2", 0),
        ("ema-2016 --set aborts=true", "abort four-kans --riichi Ben; ron Aki 1/30 Dee 2/30 --from Cho --riichi Aki,Dee", "31800 29000 25900 33300", "E1-2", 0),
        ("majsoul", "ron Ben 1/30 Cho 1/40 Dee 1/50 --from Aki", "21100 26000 26300 26600", "E2", 0),
        # Liability.
        ("m-league", "draw Aki Ben Cho Dee; tsumo Ben yakuman --pao Cho", "25000 57300 -7300 25000", "E2", 0),
        ("m-league", "draw Aki Ben Cho Dee; ron Aki yakuman --from Ben --pao Cho", "73300 1000 700 25000", "E1-2", 0),
        ("wrc-2025", "draw Aki Ben Cho Dee; ron Aki yakuman --from Ben --pao Cho", "78300 5700 6000 30000", "E1-2", 0),
        ("m-league", "ron Dee open,daisangen,tsuuiisou --from Aki --pao Ben", "-23000 9000 25000 89000", "E2", 0),
        ("tenhou --set bust=never", "ron Dee 2yakuman --from Aki --pao Ben", "-7000 -7000 25000 89000", "E2", 0),
        ("majsoul --set bust=never", "tsumo Dee open,daisuushii,tsuuiisou --pao Ben", "9000 -47000 17000 121000", "E2", 0),
        ("tenhou", "ron Ben 1/30 Dee yakuman --from Aki --pao Cho", "8000 26000 9000 57000", "E2", 0),
        ("m-league", "tsumo Ben open,suukantsu --pao Cho", "25000 57000 -7000 25000", "E2", 0),
        ("wrc-2025 --set pao_kans=true", "ron Ben open,suukantsu --from Dee --pao Cho", "30000 62000 14000 14000", "E2", 0),
        # A honba of 1500.
        ("tenhou --set honba=1500", "draw; draw; ron Ben 1/30 --from Cho", "25000 29000 21000 25000", "E4", 0),
        ("tenhou --set honba=1500", "draw; tsumo Cho 1/30", "24200 24000 27600 24200", "E3", 0),
        ("m-league --set honba=1500", "draw; tsumo Cho yakuman --pao Dee", "25000 25000 58500 -8500", "E3", 0),
        # Chombo: this hand's stick goes back, the older one stays, and the hand is dealt again.
        ("tenhou", "abort four-winds --riichi Dee; chombo Ben --riichi Cho", "29000 17000 27000 26000", "E1-1", 1),
        ("wrc-2025", "chombo Aki --riichi Aki", "30000 30000 30000 30000", "E1", 0),
        ("wrc-2025 --set chombo=score", "chombo Aki", "0 30000 30000 30000", "E1", 0),
        # Play goes on.
        ("tenhou --set length=east", TO_E4 + "abort nine-terminals", "23000 23000 23000 31000", "E4-1", 0),
        ("tenhou --set length=east --set yame=false", TO_E4 + "ron Dee 1/30 --from Aki", "21500 23000 23000 32500", "E4-1", 0),
        ("tenhou --set length=east", TO_E4 + "ron Aki 2/30 --from Dee", "25000 23000 23000 29000", "S1", 0),
        ("tenhou", "ron Ben sanbaiman --from Aki; ron Cho 1/30 --from Aki", "0 49000 26000 25000", "E3", 0),
        # A referee.
        ("tenhou", "transfer 1000 --from Aki --to Ben --reason x; transfer 500 --from Cho --reason x", "24000 26000 24500 25000", "E1", 0),
        ("tenhou", "resume S2-1 Aki=30000 Ben=20000 Cho=24000 Dee=25000 --sticks 1 --reason x; ron Ben 1/30 --from Aki", "28200 22800 24000 25000", "S2-2", 0),
        ("tenhou", "resume E2 --dealer Cho --reason x; tsumo Aki 1/30", "26100 24700 24500 24700", "E3", 0),
    ],
)  # fmt: skip
def test_from_hand_to_hand(rules, entries, scores, position, sticks):
    state = played(entries, rules).state
    assert (" ".join(map(str, state.scores)), str(state.position_label), len(state.pot), state.over) == (
        scores,
        position,
        sticks,
        None,
    )


@pytest.mark.parametrize(
    ("rules", "entries", "scores", "position"),
    [
        ("tenhou-3p", "tsumo Ben mangan", (31000, 41000, 33000), "E2"),
        ("tenhou-3p", "draw Aki; ron Cho 1/30 --from Ben", (37000, 32800, 35200), "E2"),
        ("tenhou-3p --set honba=1500", "draw; ron Cho 1/30 --from Ben", (35000, 33000, 37000), "E3"),
        ("tenhou-3p --set honba=1500", "draw; tsumo Cho 1/30", (34200, 34000, 36800), "E3"),
        ("tenhou-3p", "draw Ben Cho; draw; draw", (33000, 36000, 36000), "S1-3"),
        ("tenhou-3p --set tsumo_loss=false", "tsumo Aki 1/30", (36600, 34200, 34200), "E1-1"),
        ("tenhou-3p --set tsumo_loss=false", "tsumo Cho 3000/5000", (30000, 32000, 43000), "E2"),
    ],
)
def test_three_players(rules, entries, scores, position):
    state = played(entries, rules, "Aki Ben Cho").state
    assert (state.scores, str(state.position_label)) == (scores, position)


@pytest.mark.parametrize(
    ("rules", "entries", "why", "places", "points"),
    [
        ("tenhou", "ron Ben yakuman --from Dee", "Dee went bust", "2 1 3 4", "5 67 -15 -57"),
        ("tenhou --set bust=at-zero", "ron Ben sanbaiman --from Aki; ron Cho 1/30 --from Aki", "bust", "4 1 2 3", "-50 59 6 -15"),
        ("tenhou --set length=east", TO_E4 + "ron Dee 1/30 --from Aki", "yame", "4 2 3 1", "-28.5 3 -17 42.5"),
        ("tenhou --set length=east", TO_E4 + "draw Dee --riichi Dee", "yame", "2 3 4 1", "2 -18 -28 44"),
        ("tenhou --set length=east", TO_E4 + "draw", "last deal", "2 3 4 1", "3 -17 -27 41"),
        ("tenhou --set length=east", "draw;" * 4 + "ron Cho 3/40 --from Ben", "30000 was reached", "2 4 1 3", "5 -31.4 41.4 -15"),
        ("tenhou --set length=east", "draw;" * 8, "ran out", "1 2 3 4", "35 5 -15 -25"),
        ("m-league", "end", "stopped", "1 1 1 1", "0 0 0 0"),
        ("m-league", "draw Aki Ben; end", "stopped", "1 1 3 3", "26.5 26.5 -26.5 -26.5"),
        # Three leaders share 50 of uma and oka as 16.7, 16.7 and 16.6, and the stick as 400, 300 and 300.
        ("m-league", "draw Aki Ben Cho Dee --riichi Aki; end", "stopped", "4 1 1 1", "-36 12.1 12 11.9"),
        ("wrc-2025", "draw Cho --riichi Cho; end", "stopped", "2 2 1 2", "-6 -6 17 -6"),
        ("ema-2025", "chombo Ben; ron Ben 1/30 --from Dee; end", "stopped", "2 1 2 4", "0 -4 0 -16"),
        ("jpml-a", "tsumo Aki 1/30; end", "stopped", "1 2 2 2", "13.5 -4.5 -4.5 -4.5"),
        ("jpml-a", "ron Ben 1/30 --from Aki; ron Cho 2/30 --from Dee; end", "stopped", "3 2 1 4", "-5 5 10 -10"),
        ("jpml-a", "ron Ben 1/30 --from Aki; end", "stopped", "4 1 2 2", "-13 9 2 2"),
        ("jpml-a", "end", "stopped", "1 1 1 1", "0 0 0 0"),
        ("tenhou --set rounding=half-up", "ron Aki 1/30 --from Ben; end", "stopped", "1 4 2 3", "36 -26 5 -15"),
        ("tenhou --set rounding=half-down", "ron Aki 1/30 --from Ben; end", "stopped", "1 4 2 3", "37 -27 5 -15"),
        ("tenhou --set rounding=half-up", "transfer 1500 --from Ben --to Aki --reason x; ron Cho 24000 --from Ben", "bust", "2 4 1 3", "7 -51 59 -15"),
    ],
)  # fmt: skip
def test_the_end_and_the_settlement(rules, entries, why, places, points):
    game = played(entries, rules)
    assert why in str(game.state.over)
    assert " ".join(map(str, game.result.places)) == places
    assert " ".join(f"{each / 1000:g}" for each in game.result.points) == points


@pytest.mark.parametrize(
    ("rules", "entries", "cause"),
    [
        ("tenhou", "ron Ben 1/30 --from Ben", "own discard"),
        ("tenhou", "ron Ben 1/30 Ben 2/30 --from Aki", "named twice"),
        ("tenhou", "ron Ben 1/30 Cho --from Aki", "one value"),
        ("tenhou", "ron Ben 1/30", "needs --from"),
        ("tenhou", "ron Ben 1/30 --from Aki --from Cho", "given twice"),
        ("tenhou", "ron Ben 1/30 --form Aki", "Did you mean --from?"),
        ("tenhou", "ron Ben 1/30 Cho 1/30 Dee 1/30 --from Aki", "The hand is an abortive draw"),
        ("m-league", "ron Ben 1/30 Cho 1/30 --from Aki", "head bump"),
        ("majsoul", "abort triple-ron", "pay a triple ron"),
        ("tenhou", "ron Cho 1/30 --from Dee --riichi-tile", "declared no riichi"),
        ("tenhou", "tsumo Ben 2000", "what each player pays"),
        ("tenhou", "tsumo Aki 1000/2000", "a non-dealer's call"),
        ("tenhou", "tsumo Ben 2/25", "at least 3 han"),
        ("tenhou", "tsumo Ben 13han --pao Aki", "cannot be liable"),
        ("tenhou", "tsumo Ben kokushi --pao Aki", "cannot be liable"),
        ("tenhou", "tsumo Ben yakuman --pao Ben", "cannot be liable"),
        ("tenhou", "tsumo Ben open,suukantsu --pao Aki", "no liability for four kans"),
        ("tenhou", "tsumo Ben kokushi --pao Aki", "another player's daisangen or daisuushii."),
        ("m-league", "tsumo Ben open,suukantsu --pao Ben", "daisangen, daisuushii or suukantsu."),
        ("saikouisen", "tsumo Ben yakuman --pao Aki", "no liability"),
        ("tenhou", "riichi Cho; draw Cho --riichi Cho", "already in riichi"),
        ("tenhou", "riichi Cho; draw", "not listed as tenpai"),
        ("tenhou", "draw --dead Cho", "A dead hand is for a player in riichi"),
        ("tenhou", "riichi Aki Ben; abort four-riichi", "Cho and Dee"),
        ("wrc-2025", "abort four-kans", "no abortive draws"),
        ("wrc-2025", "draw --nagashi Aki", "no nagashi"),
        ("tenhou", "ron Ben sanbaiman --from Aki; ron Cho 1/30 --from Aki; riichi Aki", "needs 1000"),
        ("tenhou", "end; riichi Aki", "game is over"),
        ("tenhou", "end; end", "game is over"),
        ("tenhou", "count Aki=1000 Ben=1000 Cho=1000", "no figure for Dee"),
        ("m-league", "resume W1 --reason x", "never reach"),
        ("tenhou", "resume Aki=24000 Ben=25000 Cho=25000 Dee=25000 --reason x", "1000 short"),
        ("tenhou", "riichi Aki; undo;" * 500 + "draw", "at most 1000 entries"),
    ],
    ids=lambda value: value[:40],
)
def test_what_cannot_have_happened(rules, entries, cause):
    with pytest.raises(Refusal) as refused:
        played(entries, rules)
    assert cause in str(refused.value)


def test_a_honba_that_is_worth_nothing_is_no_transfer():
    game = played("draw; tsumo Ben 1/30; ron Ben 1/30 --from Aki", "tenhou --set honba=0")
    assert {transfer.reason for hand in game.hands for transfer in hand.transfers} == {"hand"}


def ways_out(refusal):
    return [retry.changes for retry in refusal.retries] + [fix.command for fix in refusal.fixes]


@pytest.mark.parametrize(
    ("rules", "entries", "ways"),
    [
        ("tenhou", "resume Aki=24000 Ben=25000 Cho=25000 Dee=25000 --reason x", [{"sticks": 1}]),
        ("tenhou", "resume Aki=22000 Ben=25000 Cho=25000 Dee=25000 --sticks 1 --reason x", [{"sticks": 3}]),
        ("tenhou", "resume Aki=24100 Ben=25000 Cho=25000 Dee=25000 --reason x", []),
        ("tenhou", "end; draw", [Undo()]),
        ("tenhou", "riichi Ben Cho; draw Aki", [{"tenpai": ("Aki", "Ben", "Cho")}, {"dead": ("Ben", "Cho")}]),
        ("tenhou", "riichi Ben; draw --dead Ben,Cho", [{"dead": ("Ben",)}]),
        ("tenhou", "riichi Cho; draw Ben Cho --riichi Ben,Cho", [{"riichi": ("Ben",)}, {"players": ("Ben",)}]),
        ("tenhou", "riichi Aki; abort four-riichi --riichi Cho", [{"riichi": ("Cho", "Ben", "Dee")}]),
        ("tenhou", "ron Cho 1/30 --from Dee --riichi-tile", [{"riichi_tile": False}]),
        ("tenhou", "ron Ben 1/30 Cho 1/30 Dee 1/30 --from Aki --riichi Ben", [Abort("triple-ron", riichi=("Ben",))]),
        ("m-league", "ron Aki 1/30 Dee 2/30 --from Ben", [{"wins": (Win("Dee", "2/30"),)}]),
        ("tenhou", "tsumo Ben open,suukantsu --pao Aki", [{"pao": ""}, Revise(settings=("pao_kans=true",))]),
        ("wrc-2025", "draw --nagashi Aki", [{"nagashi": ()}, Revise(settings=("nagashi=true",))]),
        ("tenhou", "draw; insert 1 draw --reason x; dispute 1 --note x; undo 3", [Undo(target=4), ShowGame("history")]),
    ],
)  # fmt: skip
def test_a_refusal_carries_its_ways_out(rules, entries, ways):
    draft = Draft.started(start_of(typed(f"new Aki Ben Cho Dee --rules {rules}"), CONTEXT))
    *earlier, last = entries.split(";")
    for line in earlier:
        draft.enter(typed(line, draft), CONTEXT)
    with pytest.raises(Refusal) as refused:
        draft.enter(typed(last, draft), CONTEXT)
    assert ways_out(refused.value) == ways
    assert "--" not in str(refused.value)
    assert "`" not in str(refused.value)


def test_a_hand_is_found_by_its_number_or_position():
    game = played("draw Aki; draw; draw")
    names = (2, Position("E", 1, 0), Position("E", 1, 1), Position("E", 2))
    assert [game.hand(name).number for name in names] == [2, 1, 2, 3]
    with pytest.raises(Refusal, match=r"E1 could be hand 1 \(E1-0\) or 2 \(E1-1\)") as refused:
        game.hand(Position("E", 1))
    assert ways_out(refused.value) == [{"hand": 1}, {"hand": 2}]
    with pytest.raises(Refusal, match=r"There is no hand 4\. The game has 3 hands"):
        game.hand(4)
