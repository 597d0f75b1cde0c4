"""A file's encoding is the one that is given, or the one that is guessed and shown."""

import os

import pytest

from ledger.core.disk import decode
from ledger.core.refusal import Refusal
from tests.support.club import flat


def sheet(names):
    return f"date,{names}\n2025-03-01,45,5,-15,-35\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "names", ["", "é", "林", "佐藤,鈴木", "Jérôme", "🀄,👨\u200d👩\u200d👧", "ＡＢ①☆★♪", "†‡§¶" * 50]
)
def test_unicode_is_always_read(names, encoding):
    for text in (names, sheet(names), sheet(names) * 500):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("山田,佐藤,中村,小林", "cp932"),
        ("김민수,이영희,박지훈,최수진", "cp949"),
        ("陈静,杨帆,赵磊,黄敏", "gb18030"),
        ("陳大文,林志明,黃美玲,張家豪", "cp950"),
        ("Дима,Оля,Саша,Иван", "cp1251"),
    ],
)
def test_a_guessed_encoding_is_shown_beside_its_names(club, names, encoding):
    shown = flat(club.ok(f"import {club.file('results.csv', sheet(names), encoding)}"))
    assert f"Read in the encoding {encoding}, which gives {names.split(',')[0]}" in shown
    assert list(club.points()) == names.split(",")


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_asks_whether_new_names_are_right(club):
    pexpect = pytest.importorskip("pexpect")
    file = club.path.with_name(club.file("results.csv", sheet("Hélène,Ben,Cho,Dee"), "cp1252"))
    program, *words = club.command(f"import {file}")
    terminal = pexpect.spawn(program, words, encoding="utf-8", timeout=30)
    terminal.expect_exact("type the encoding")
    terminal.sendline("cp1252")
    terminal.expect(pexpect.EOF)
    assert club.points()["Hélène"] == 45


def test_the_encoding_is_obeyed(club):
    file = club.file("tonight.sheet", "new Дима Ben Cho Dee", "cp1251")
    assert "tonight.sheet: This is not text in the encoding utf-8." in club.refused(f"import {file} --encoding utf-8")
    club.ok(f"import {file} --encoding cp1251")
    assert club.json("log")["players"][0] == "Дима"
    assert decode("é".encode(), "cp1252") == "Ã©"


@pytest.mark.parametrize("data", [bytes(range(256)), "new Aki".encode("utf-16-le")])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="not text"):
        decode(data)
