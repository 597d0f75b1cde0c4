"""A file's encoding is the one that is given, or the one that clearly fits."""

import pytest

from ledger.core.disk import decode
from ledger.core.refusal import Refusal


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
    [("渡辺,山本,中村,小林", "cp932"), ("陈静,杨帆,赵磊,黄敏", "gbk"), ("Zoë,Müller,Søren,José", "cp1252")],
)
def test_the_usual_encodings_are_recognised(names, encoding):
    assert decode(sheet(names).encode(encoding)) == sheet(names)


@pytest.mark.parametrize(("names", "encoding"), [("Hélène", "cp1252"), ("佐藤", "cp932"), ("髙橋,山﨑", "cp932")])
def test_a_tie_is_refused_until_the_encoding_is_given(club, names, encoding):
    data = sheet(names).encode(encoding)
    refusal = club.refused(f"import {club.file('results.csv', data)}")
    assert ("ambiguous" in refusal, encoding in refusal, "--encoding" in refusal) == (True, True, True), refusal
    assert decode(data, encoding) == sheet(names)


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
