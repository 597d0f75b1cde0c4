"""Generated and mangled input ends in a result or a refusal, and never in a traceback."""

import os
import random
import re
import shlex
import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.core.clock import read_moment
from ledger.core.refusal import Refusal
from ledger.game.calculator import score_win
from ledger.game.commands import GAME_VERBS
from ledger.scoring.presets import preset, preset_names
from ledger.scoring.reading import Situation
from ledger.scoring.yaku import NAMES
from tests.support.club import DATA
from tests.support.house_rules import HOUSE
from tests.support.spreadsheets import FORMS

ROUNDS = int(os.environ.get("TENBOU_MANGLE_ROUNDS", "60"))
JUNK = [
    "",
    "0",
    "-1",
    "7",
    "99999999999999999999",
    "1e99",
    "nan",
    "²",
    "٣",
    "null",
    "[]",
    "{}",
    '"',
    "'",
    "=",
    ",",
    "--",
    "\\",
    "\x00",
    "\n",
    "佐",
    "Aki",
    "1.5",
    "true",
]


def mangled(dice, text):
    """Return the text with a few words swapped, dropped or replaced, and sometimes a line moved or the end cut off."""
    tokens = re.findall(r"\w+|\W", text)
    words = [index for index, token in enumerate(tokens) if token.isalnum()]
    for _ in range(dice.choice([1, 1, 1, 2, 5])):
        tokens[dice.choice(words) if dice.random() < 0.8 else dice.randrange(len(tokens))] = dice.choice(
            [*JUNK, *(tokens[n] for n in dice.choices(words, k=20))]
        )
    lines = "".join(tokens).split("\n")
    if len(lines) > 1 and dice.random() < 0.2:
        lines.insert(dice.randrange(len(lines)), lines.pop(dice.randrange(len(lines))))
    text = "\n".join(lines)
    return text[: dice.randrange(len(text) + 1)] if dice.random() < 0.05 else text


def mend(club):
    """Follow the first way out that `verify` offers, until it finds no fault."""
    for _ in range(10):
        if club.run("verify").exit_code == 0:
            return
        verdict = club.json("verify", exits=1)
        assert verdict["fixes"], verdict["faults"]
        club.ok(verdict["fixes"][0])


def survives(club, content, line="import input", may_need_mending=False):
    """Assert that whatever is let in can be shown and verified. An export may bring a fault of its ledger's."""
    club.path.unlink(missing_ok=True)
    club.file("input", content)
    if club.run(line).exit_code == 0:
        if may_need_mending:
            mend(club)
        club.ok("verify", "log --all", "history --all", "history --club", "standings", "export - ")
        for view in ("audit --all", "settle", "ratings"):
            club.run(view)
    else:
        assert not club.path.exists()


@settings(max_examples=4 * ROUNDS)
@given(
    st.one_of(
        st.text(max_size=20),
        st.text("0123456789/,+:mpszhanfuall", max_size=30),
        st.lists(st.sampled_from([*NAMES, "30fu", "0fu", "dora2", "kita9", "mangan", "yakuman"]), max_size=5).map(
            ",".join
        ),
        st.randoms().map(lambda dice: mangled(dice, "23m067p88s+4m,pon:555z,ankan:1111s,ind:7s,ura:1z,rinshan")),
    ),
    st.builds(Situation, st.booleans(), st.booleans(), st.integers(0, 3), st.integers(0, 2)),
    st.sampled_from(preset_names()),
)
def test_values(value, situation, rules):
    with suppress(Refusal):
        assert all(
            transfer.points % 100 == 0 < transfer.points
            for transfer in score_win(value, situation, 1, 1, preset(rules)).transfers
        )


@given(st.one_of(st.text(max_size=20), st.randoms().map(lambda dice: mangled(dice, "2025-01-05 21:30:10+09:00"))))
def test_times(text):
    with suppress(Refusal):
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", read_moment(text))


@pytest.mark.parametrize("source", ["every-entry.sheet", "east.mjlog", "three.json", "spreadsheet", "rules", "export"])
def test_files(club, source):
    dice, line = random.Random(source), "import input"
    if source == "export":
        club.path.write_bytes((DATA / "format-1.db").read_bytes())
        club.ok("export all.jsonl")
        texts = [Path("all.jsonl").read_text(encoding="utf-8")]
    elif source == "rules":
        texts, line = [HOUSE], "new Aki Ben Cho Dee --rules input"
    else:
        texts = list(FORMS.values()) if source == "spreadsheet" else [(DATA / source).read_text(encoding="utf-8")]
    for _ in range(ROUNDS):
        survives(club, mangled(dice, dice.choice(texts)), line, may_need_mending=source == "export")


def test_workbooks(club):
    dice = random.Random(1)
    club.path.write_bytes((DATA / "format-1.db").read_bytes())
    club.ok("export all.xlsx")
    with zipfile.ZipFile("all.xlsx") as original:
        members = {name: original.read(name).decode() for name in original.namelist()}
    for _ in range(ROUNDS // 3):
        chosen = dice.choice([*members, *["xl/worksheets/sheet1.xml"] * 10])
        with zipfile.ZipFile(saved := BytesIO(), "w") as copy:
            for name, text in members.items():
                copy.writestr(name, mangled(dice, text) if name == chosen else text)
        survives(club, saved.getvalue())


def test_entries_at_the_shell(table):
    dice = random.Random(1)
    for _ in range(4 * ROUNDS):
        words = example = dice.choice(list(GAME_VERBS.values())).verb.example
        with suppress(ValueError):  # an unclosed quotation mark, which a shell would not pass on
            words = shlex.split(mangled(dice, example) if dice.random() < 0.7 else example)
        table.run(words)
    table.ok("verify", "log --all", "history --all", "export all.sheet")
    table.beside("copy.db").ok("import all.sheet")
    assert table.beside("copy.db").games() == table.games()
