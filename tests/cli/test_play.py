"""`play` and the questions of corrections, driven through a real terminal."""

import os
import signal
import subprocess

import pytest

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def at_terminal(club, line):
    program, *words = club.command(line)
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    return pexpect.spawn(program, words, encoding="utf-8", timeout=30, env=environment, dimensions=(40, 80))


def converse(terminal, *turns):
    """Waits for each text in turn, and then types."""
    for awaited, typed in turns:
        terminal.expect_exact(awaited)
        terminal.send(typed)


def test_an_evening_at_the_prompt(club):
    terminal = at_terminal(club, "play")
    converse(
        terminal,
        ("tenbou>", "new Aki Ben 佐藤 Dee\r"),
        ("Aki deals", ""),
        ("tenbou>", "rii\t"),
        ("chi", " b\r"),
        ("Ben puts 1000", ""),
        ("tenbou>", "ron\r"),
        ("Winner:", "ben\r"),
        ("Value:", "3/30\r"),
        ("From:", "佐\r"),
        ("佐藤 pays Ben 3900", ""),
        ("tenbou>", "tsmuo ben\r"),
        ("Did you mean tsumo?", ""),
        ("tenbou>", "tsumo ben 1/30 --oops\r"),
        ("No such option", ""),
        ("tenbou>", "tsumo 'ben\r"),
        ("never closed", ""),
        ("tenbou>", "tsumo ben pinfu,tany\t"),
        ("ao", "\r"),
        ("Aki pays Ben 1300", ""),
        ("tenbou>", "\x1b[A\r"),  # the same again, from the history
        ("Aki pays Ben 1400", ""),
    )
    terminal.kill(signal.SIGKILL)
    terminal.close()
    assert club.scores() == [22300, 37000, 18400, 22300]

    terminal = at_terminal(club, "play")
    converse(
        terminal,
        ("tenbou>", "void 3\r"),
        ("Why:", "entered twice\r"),
        ("Make this correction?", "y\r"),
        ("Corrected", ""),
        ("tenbou>", "\x03"),
    )
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert (terminal.exitstatus, club.scores()) == (0, [23700, 32800, 19800, 23700])


def test_the_prompt_asks_which_table(table):
    table.ok("new Eve Fay Gus Hal")
    terminal = at_terminal(table, "play")
    converse(terminal, ("Which game", "1\r"), ("tenbou>", "draw\r"), ("Game 1, hand 1", ""), ("tenbou>", "game 2\r"))
    converse(terminal, ("\n", ""), ("tenbou>", "end\r"), ("game is over", ""), ("tenbou>", "quit\r"))
    terminal.expect(pexpect.EOF)
    assert [(len(game["hands"]), game["finished"]) for game in table.games()] == [(1, False), (0, True)]


def test_entries_can_be_piped(table):
    assert table.run("play", input="riichi ben\nnonsense\nhelp ron\ndraw ben\n").exit_code == 0
    assert table.scores() == [24000, 27000, 24000, 24000]


def test_a_correction_asks_first_and_holds_no_lock_meanwhile(table):
    table.ok("ron ben 3/30 --from cho")
    for answer, between, said in (("n", [], "Nothing was changed"), ("y", ["draw"], "has changed in the meantime")):
        terminal = at_terminal(table, "void 1 --reason x")
        converse(terminal, ("taken out  E1", ""), ("Make this correction?", ""))
        table.ok("status", *between)
        converse(terminal, ("", f"{answer}\r"), (said, ""))
    assert len(table.json("log")["hands"]) == 2
    at_terminal(table, "void 1 --reason x --yes").expect("Corrected")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("rii", ["riichi"]),
        ("ron b", ["Ben"]),
        ("ron ben pinfu,ittsu,tan", ["pinfu,ittsu,tanyao"]),
        ("new --rules ema", ["ema-2016", "ema-2025"]),
    ],
)
def test_shell_completion(table, typed, offered):
    assert "_TENBOU_COMPLETE" in table.ok("completion bash")
    asking = {
        "_TENBOU_COMPLETE": "bash_complete",
        "COMP_WORDS": f"tenbou {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    done = subprocess.run(
        table.command()[:3], env=os.environ | asking | {"TENBOU_DB": str(table.path)}, capture_output=True, text=True
    )
    assert [line.partition(",")[2] for line in done.stdout.splitlines()] == offered


def test_a_correction_that_is_asked_about_again_keeps_to_its_hand(table):
    table.ok("ron ben 1/30 --from cho", "ron dee 1/30 --from aki", "draw")
    terminal = at_terminal(table, "void 2 --reason x")
    converse(terminal, ("ron by Dee", ""), ("Make this correction?", ""))
    table.ok("void 1 --reason x")
    converse(terminal, ("", "y\r"), ("Check this again", ""), ("ron by Dee", ""), ("Make this correction?", "y\r"))
    terminal.expect("Corrected")
    assert [hand["entry"] for hand in table.json("log")["hands"]] == ["draw"]
