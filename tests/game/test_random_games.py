"""Seeded random games, under random rules, with random corrections."""

import random
from collections import Counter

import pytest

from ledger.core.refusal import Refusal
from ledger.files.scoresheet import read_sheet, sheet_lines
from ledger.game.events import End, Ron, Tsumo, Win
from ledger.game.needs import draws, needs
from ledger.game.reducer import step
from ledger.game.replay import replayed
from ledger.game.settlement import current_places
from ledger.game.state import NOBODY, POT
from ledger.scoring.rules import FU
from tests.support.chance import random_hand
from tests.support.club import CONTEXT
from tests.support.random_games import Paper, random_draft


@pytest.mark.parametrize("seed", range(150))
def test_any_run_of_corrections_equals_entering_the_final_hands_afresh(seed):
    draft, paper = random_draft(seed)
    game, afresh = replayed(draft.fresh), paper.afresh()
    assert game.summary == afresh.summary == draft.game.summary
    assert [(hand.dealt, hand.transfers) for hand in game.hands] == [
        (hand.dealt, hand.transfers) for hand in afresh.hands
    ]
    sheet = "\n".join(sheet_lines(draft.numbered))
    assert read_sheet(sheet, "test", CONTEXT, lambda *_: None).games[0].events == draft.fresh


@pytest.mark.parametrize("seed", range(150, 250))
def test_players_plus_pot_never_change_in_sum(seed):
    draft, paper = random_draft(seed)
    game = draft.game if draft.game.result else draft.game.then(0, End())
    accounts = {POT: 0, NOBODY: 0} | dict.fromkeys(range(game.rules.seats), game.rules.start)
    for taken in game.steps:
        for transfer in taken.transfers:
            assert transfer.points > 0
            accounts[transfer.payer] -= transfer.points
            accounts[transfer.payee] += transfer.points
        assert [accounts[seat] for seat in range(game.rules.seats)] == list(taken.after.scores)
        assert accounts[POT] == 1000 * len(taken.after.pot)
        assert sum(taken.after.scores) + accounts[POT] + accounts[NOBODY] == game.rules.start * game.rules.seats
    model = paper.model()
    unclaimed = 1000 * model.sticks * (game.rules.leftover_sticks == "nobody")
    assert sum(game.result.points) == -(sum(model.penalties) + model.lost + unclaimed)
    assert_settled_alike(game, model)


def assert_settled_alike(game, model):
    assert list(game.result.places) == model.places()
    assert list(game.result.scores) == model.final_scores()
    assert list(game.result.points) == model.points()


def short_game(seed):
    """Play a game of few hands, which leaves many ties."""
    dice = random.Random(seed)
    paper = Paper(dice)
    for _ in range(dice.choice([1, 1, 2, 3, 6])):
        paper.hands.append(random_hand(dice, paper.players, paper.rules))
        if not paper.model():
            paper.hands.pop()
    return paper


def settlement_cases(model):
    """Return the parts of the settlement that this game puts to work."""
    rules, leaders = model.rules, len(model.seats_in(1))
    moved = model.rounded_scores() != model.final_scores()
    halfway = any(score % 1000 == 500 for score in model.scores if score < max(model.scores))
    cases = {
        f"tie, {rules.ties}": len(set(model.scores)) < model.n,
        "shared oka": leaders > 1 and rules.return_ > rules.start,
        "three share a place": any(len(model.seats_in(place)) == 3 for place in (1, 2)),
        f"sticks to {rules.leftover_sticks}": model.sticks > 0,
        "shared sticks": leaders > 1 and model.sticks > 0 and rules.leftover_sticks == "first",
        f"500, {rules.rounding}": moved and halfway,
        "rounded below zero": moved and min(model.scores) < 0 and min(model.scores) % 1000 > 0,
        "rounded with a shared lead": moved and leaders > 1,
        f"{model.afloat()} afloat": rules.uma == "floating",
        "penalty": any(model.penalties),
    }
    return [case for case, occurs in cases.items() if occurs]


def test_games_are_settled_as_the_model_settles_them():
    met = Counter()
    for seed in range(3000):
        paper = short_game(seed)
        game, model = paper.afresh(), paper.model()
        if not game.result:
            game = game.then(0, End())
        assert_settled_alike(game, model)
        met.update(settlement_cases(model))
    assert {case for case, times in met.items() if times >= 3} == {
        *("tie, seat", "tie, split", "shared oka", "three share a place"),
        *("sticks to first", "sticks to nobody", "shared sticks"),
        *("500, half-up", "500, half-down", "500, up", "500, down", "rounded below zero", "rounded with a shared lead"),
        *("0 afloat", "1 afloat", "2 afloat", "3 afloat", "4 afloat"),
        "penalty",
    }


@pytest.mark.parametrize("seed", range(25))
def test_needs_against_trying_every_value(seed):
    game = random_draft(seed, steps=6)[0].game
    state = game.hands[-1].dealt if game.state.over else game.state
    values = [f"{han}/{fu}" for han in range(1, 14) for fu in FU if fu <= 110 or han >= 4]
    values += [f"{count}yakuman" for count in range(1, 8)]
    for seat, player in enumerate(state.players):
        assert len(needs(state, seat)) == (current_places(state)[seat] - 1) * state.rules.seats
        assert len(draws(state, seat)) == 2**state.rules.seats
        for need in needs(state, seat):
            gains = []
            for win in (Win(player, value) for value in values):
                try:
                    after = step(state, Ron((win,), need.discarder) if need.discarder else Tsumo(win), {}).after
                except Refusal:
                    continue
                gains += [after.scores[seat]] * (current_places(after)[seat] <= need.place)
            cheapest = need.cheapest and step(state, need.cheapest.prospect.outcome, {}).after.scores[seat]
            assert cheapest == min(gains, default=None)


def test_needs_counts_honba_sticks_and_ties(table):
    table.ok("resume S4-1 aki=33300 ben=30000 cho=20700 dee=15000 --sticks 1 --reason paper")
    (ben,) = table.json("needs ben")["players"]
    # The gap is 3300, and Aki has the tie. 2000 + 300 + 1000 only draws level.
    assert {win["from"]: win["call"] for win in ben["wins"]} == {
        None: "400/800",
        "Aki": "1000",
        "Cho": "2300",
        "Dee": "2300",
    }
    assert {tuple(draw["tenpai"]) for draw in ben["draws"] if draw["reaches"] == 1} == {("Ben",), ("Ben", "Cho", "Dee")}
    assert "1st with no one else tenpai" in table.ok("needs ben")
