"""A table that answers the audit's questions truthfully is led to its true scores.

For more games than the test plays: python -m tests.test_inquiry 500
"""

import sys
from collections import Counter
from random import Random
from statistics import median
from typing import NamedTuple

import pytest

from ledger.audit.auditing import audit
from ledger.audit.inquiry import inquire
from ledger.audit.trial import game_after
from ledger.scoring.presets import preset
from tests.support.club import played
from tests.support.mishaps import held, with_mishap

MISTAKES = [
    "entered twice", "not entered", "last hand not entered", "wrong winner", "wrong discarder",
    "winner and discarder swapped", "ron for tsumo", "tsumo for ron", "wrong value", "riichi missing", "riichi extra",
    "riichi on the wrong seat", "wrong tenpai", "wrong order", "deal passed wrongly", "stick on the table",
]  # fmt: skip
SLIPS = [
    "honba forgotten", "one honba off", "dealer rate", "dealer's share", "one han off", "ten fu off", "wrong payer",
    "noten not paid", "tenpai misread", "stick not put down", "sticks not collected",
]  # fmt: skip
KINDS = MISTAKES + SLIPS
PRESETS = ["tenhou", "m-league", "tenhou", "tenhou-3p"]


class Ending(NamedTuple):
    kind: str
    questions: int
    is_true: bool
    invents_a_debt: bool


def counted(seed):
    """The kind of mishap, the table, and its game as it was entered and counted."""
    kind, rules = KINDS[seed % len(KINDS)], PRESETS[seed % len(PRESETS)]
    table = with_mishap(kind, Random(seed), preset(rules))
    trays = " ".join(f"{player}={tray}" for player, tray in zip(table.players, table.trays(), strict=True))
    return kind, table, played(";".join([*table.entries(), f"count {trays}"]), rules, " ".join(table.players))


def ending(seed):
    kind, table, game = counted(seed)
    explanations, answers = audit(game).explanations, {}
    while (inquiry := inquire(explanations, answers)).question:
        answers[inquiry.question.key] = table.answer(inquiry.question.key)
    if not inquiry.found:
        return Ending(kind, len(answers), is_true=False, invents_a_debt=False)
    mended = game_after(game, inquiry.found.commands)
    is_true = not audit(mended).open and list(mended.scores) == held(table.states()[-1])
    return Ending(kind, len(answers), is_true, invents_a_debt=kind in MISTAKES and bool(inquiry.found.owed))


@pytest.fixture(scope="module")
def endings():
    return [ending(seed) for seed in range(4 * len(KINDS))]


@pytest.mark.parametrize("family", [MISTAKES, SLIPS], ids=["log", "sticks"])
def test_truthful_answers_lead_to_the_true_scores(endings, family):
    of_family = [ending for ending in endings if ending.kind in family]
    assert sum(ending.is_true for ending in of_family) >= 0.95 * len(of_family), [
        ending for ending in of_family if not ending.is_true
    ]
    assert median(ending.questions for ending in of_family) <= 2


def test_every_kind_is_found(endings):
    assert {ending.kind for ending in endings if ending.is_true} == set(KINDS)


def test_nobody_is_told_to_pay_for_a_mistake_in_the_log(endings):
    assert [ending for ending in endings if ending.invents_a_debt] == []


if __name__ == "__main__":
    results = [ending(seed) for seed in range(int(sys.argv[1]))]
    for name, kinds in (("log", MISTAKES), ("sticks", SLIPS), ("all", KINDS)):
        of_kinds = [ending for ending in results if ending.kind in kinds]
        asked = [ending.questions for ending in of_kinds]
        print(f"{name}: {sum(ending.is_true for ending in of_kinds)} of {len(of_kinds)} true", end=", ")
        print(f"{sum(ending.invents_a_debt for ending in of_kinds)} invented debts", end=", ")
        print(f"median {median(asked)} questions, at most {max(asked)}")
    print("missed:", dict(Counter(ending.kind for ending in results if not ending.is_true)))
