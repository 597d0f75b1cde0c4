"""Seeded random games with random corrections, each beside the final hands that it should come to."""

import copy
import random

import pytest

from ledger.core.refusal import Refusal
from ledger.game.draft import Draft
from ledger.game.starts import start_of
from tests.support.chance import NAMES, entry, mapped, outcome, random_hand, random_rules, rules_options
from tests.support.club import CONTEXT, played, typed
from tests.support.model import Model


class Paper:
    """What the table would write down if it could rub things out: no history, only the final hands."""

    def __init__(self, dice):
        self.name, self.settings, self.rules = random_rules(dice)
        self.players, self.hands = NAMES[: self.rules.seats], []

    def model(self):
        """None, if the hands cannot all have been played."""
        model = Model(self.rules)
        for hand in (mapped(hand, self.players.index) for hand in self.hands):
            if model.over or (self.rules.bust != "never" and any(model.scores[seat] < 1000 for seat in hand["riichi"])):
                return None
            model.play(hand)
        return model

    def afresh(self):
        return played(
            ";".join(map(entry, self.hands)), rules_options(self.name, self.settings)[8:], " ".join(self.players)
        )


def dropping(hand):
    """An amendment keeps what it does not mention, so it names what the new hand lacks."""
    options = ""
    if hand["kind"] in ("ron", "tsumo") and "pao" not in hand:
        options += " --pao none"
    if hand["kind"] == "ron" and not hand["tile"]:
        options += " --no-riichi-tile"
    if hand["kind"] == "draw" and not hand["nagashi"]:
        options += " --nagashi none"
    return options


def change(dice, paper):
    """Changes the paper, and gives the lines that do the same to a ledger."""
    hand, at = random_hand(dice, paper.players, paper.rules), dice.randrange(len(paper.hands) or 1)
    verb = (
        dice.choices(["play", "amend", "insert", "void", "reseat", "revise"], [12, 2, 2, 2, 1, 1])[0]
        if paper.hands
        else "play"
    )
    if verb == "play":
        paper.hands.append(hand)
        return entry(hand)
    if verb == "amend" and dice.random() < 0.5:  # its riichi stay
        riichi = paper.hands[at]["riichi"]
        paper.hands[at] = hand = hand | {"riichi": riichi, "tile": False, "tenpai": sorted({*hand["tenpai"], *riichi})}
        return f'amend {at + 1} "{outcome(hand)}{dropping(hand)}" --reason x'
    if verb in ("amend", "insert"):
        paper.hands[at : at + (verb == "amend")] = [hand]
        return f'{verb} {at + 1} "{entry(hand)}{dropping(hand) if verb == "amend" else ""}" --reason x'
    if verb == "void":
        del paper.hands[at]
        return f"void {at + 1} --reason x"
    if verb == "revise":
        paper.settings = [*paper.settings, f"{dice.choice(['kiriage', 'yame', 'kazoe'])}={dice.random() < 0.5}"]
        paper.rules = played("", rules_options(paper.name, paper.settings)[8:], " ".join(paper.players)).rules
        return f"revise --set {paper.settings[-1]} --reason x"
    order, old, new = dice.sample(paper.players, len(paper.players)), paper.players[0], f"P{dice.randrange(10**9)}"
    paper.players = [new if player == old else player for player in order]
    paper.hands = [mapped(hand, lambda player: new if player == old else player) for hand in paper.hands]
    return f"reseat {' '.join(f'{old}={new}' if player == old else player for player in order)} --reason x"


def aside(dice, draft):
    """Entries that leave the scores as they were in the end."""
    one, other, *_ = dice.sample(draft.game.players, 3)
    return dice.choice(
        [
            ["count " + " ".join(f"{player}=25000" for player in draft.game.players)],
            [f"transfer 700 --from {one} --to {other} --reason x", "undo"],
            ["resume E2 --honba 3 --sticks 2 --reason x", "undo"],
            ["void game --reason x", "undo"],
            ["dispute 1 --note x", "ruling 1 --reason x"] if draft.game.hands else [],
            [] if draft.game.state.over else ["end", "undo"],
        ]
    )


def random_draft(seed, steps=30):
    """A game with its corrections, held against the model after each one."""
    dice = random.Random(seed)
    papers = [Paper(dice)]
    start = f"new {' '.join(papers[0].players)} {rules_options(papers[0].name, papers[0].settings)} --id game-{seed:04}"
    draft, undoable = Draft.started(start_of(typed(start), CONTEXT)), 0
    for _ in range(steps):
        if undoable and dice.random() < 0.1:
            lines, undoable = ["undo"], undoable - 1
            papers.pop()
        elif dice.random() < 0.1:
            lines, undoable = aside(dice, draft), 0
        else:
            paper = copy.deepcopy(papers[-1])
            lines = [change(dice, paper)]
            if not paper.model():
                with pytest.raises(Refusal):
                    draft.enter(typed(lines[0]), CONTEXT)
                continue
            papers.append(paper)
            undoable += 1
        for line in lines:
            draft.enter(typed(line), CONTEXT)
        state, model = draft.game.state, papers[-1].model()
        assert (list(state.scores), list(state.penalties), len(state.pot)) == (
            model.scores,
            model.penalties,
            model.sticks,
        )
        assert (state.deal, state.honba, bool(state.over)) == (model.deal, model.honba, model.over)
    return draft, papers[-1]
