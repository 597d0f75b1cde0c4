"""Japanese, and the catalogues that any language needs."""

import re
import shutil

import pytest
from click.testing import CliRunner
from freezegun import freeze_time

from ledger.audit.odds import RATES
from ledger.cli.answers import confirm
from ledger.core import catalogues
from ledger.core.grammar import split
from ledger.core.language import Message, speaking
from ledger.core.reasons import describe_reason
from ledger.scoring.yaku import DORA, YAKU, usual_name, yaku_name
from scripts import translating
from tests.support.club import SAMPLE, flat

TRANSLATED = [code for code in catalogues.languages() if code != "en"]
RANDOM = re.compile(r"[0-9a-f-]{12,}")  # ids and hashes
TABLE = "new 秋 弁 長 出 --rules m-league"


@pytest.fixture(scope="module")
def wanted():
    return translating.template()


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_message_with_its_placeholders(code, wanted):
    catalogue = translating.read(code)
    assert list(translating.faults(catalogue, wanted)) == [], "run scripts/catalogues"
    assert translating.po_file(code).with_suffix(".mo").read_bytes() == translating.compiled(catalogue)


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("", "missing"),
        ("{payer}から{payee}へ", "wrong placeholders"),
        ("{payer}から{payee}へ{point}点", "wrong placeholders"),
        ("{payer}から{payee}へ{points点", "wrong placeholders"),
        ("{payer}から{payee}へ{points:d}点", "wrong placeholders"),
    ],
)
def test_a_fault_in_a_catalogue_is_found(wanted, translation, fault):
    catalogue = translating.read("ja")
    catalogue["{payer} owes {payee} {points}"].string = translation
    assert list(translating.faults(catalogue, wanted)) == [f"{fault}: '{{payer}} owes {{payee}} {{points}}'"]


def test_another_language_needs_only_a_catalogue(table, wanted, tmp_path, monkeypatch, request):
    folder = shutil.copytree(catalogues.FOLDER, tmp_path / "locales")
    for module in (catalogues, translating):
        monkeypatch.setattr(module, "FOLDER", folder)
    assert "missing: 'Player'" in translating.update("de", wanted)
    path = translating.po_file("de")
    german = path.read_text(encoding="utf-8").replace('"Player"\nmsgstr ""', '"Player"\nmsgstr "Spieler"')
    path.write_text(german, encoding="utf-8")
    translating.update("de", wanted)
    catalogues.languages.cache_clear()
    request.addfinalizer(catalogues.languages.cache_clear)
    assert "Spieler" in table.ok("--lang de status")


@pytest.mark.parametrize(
    ("option", "environment", "word"),
    [
        ("", {}, "deals"),
        ("--lang ja", {}, "親は"),
        ("--lang=JA", {}, "親は"),
        ("", {"TENBOU_LANG": "ja"}, "親は"),
        ("", {"LANG": "ja_JP.UTF-8"}, "親は"),
        ("", {"LANGUAGE": "fi:ja"}, "親は"),
        ("", {"LANG": "fi_FI.UTF-8"}, "deals"),
        ("", {"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "deals"),
        ("", {"LANG": "ja_JP.UTF-8", "TENBOU_LANG": "en"}, "deals"),
        ("--lang en", {"TENBOU_LANG": "ja"}, "deals"),
    ],
)
def test_the_option_comes_before_the_variable_and_that_before_the_system(table, monkeypatch, option, environment, word):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert word in table.ok(f"{option} status")


def test_a_language_without_a_catalogue_is_refused(table):
    assert "Choose en or ja." in table.refused("--lang fi status")


def test_a_game_is_told_in_the_words_of_the_table(club, monkeypatch):
    monkeypatch.setenv("TENBOU_LANG", "ja")
    club.ok(TABLE, "riichi 弁")
    assert "供託1本" in club.ok("status")
    won = club.ok("tsumo 秋 2000オール")
    assert "2000オール" in won
    assert "東1局1本場" in won
    assert "連荘" in club.ok("explain 1")
    assert "1000・2000" in club.ok("tsumo 長 1000・2000")
    assert club.scores() == [29900, 20900, 27300, 21900]
    club.ok("end")
    assert "放銃率" in club.ok("stats 秋")
    assert "精算" in club.ok("--help")


def test_calls_typed_in_english_are_shown_in_japanese(club):
    log = club.ok(TABLE, "tsumo 秋 2000all", "tsumo 長 1000/2000", "--lang ja log")
    assert "2000オール" in log
    assert "1000-2000" in log


@pytest.mark.parametrize(
    ("value", "total"),
    [
        ("３翻３０符", 3900),
        ("2000点オール", 6000),
        ("１０００・２０００", 4000),
        ("1000点・2000点", 4000),
        ("ハネマン", 12000),
        ("リーチ・平和・ドラ2", 7700),
    ],
)
def test_a_value_is_accepted_as_it_is_said(club, value, total):
    assert club.json(f"score {value}")["total"] == total


def test_every_yaku_can_be_typed_as_it_is_shown():
    with speaking(catalogues.catalogue("ja")):
        assert [name for name in (*YAKU, *DORA) if usual_name(str(yaku_name(name))) != name] == []


def test_help_and_mistyped_commands_are_in_japanese(club):
    assert "ロン和了を入力します。" in club.ok("--lang ja ron --help")
    assert "エラー：'ronn'というコマンドはありません。" in club.run("--lang ja ronn").output
    assert "There is no command" in club.run("ronn").output


def test_sentences_follow_one_another_without_a_space(club):
    club.ok(TABLE)
    assert re.search(r"。\w", club.run("--lang ja ron 弁 4000 --from 秋").output)


def test_tenbous_own_reasons_are_stored_in_english_and_shown_translated(club):
    club.ok(TABLE, "draw", "draw", "--lang ja void 2 --reason 'entered twice'")
    assert "二重入力" in club.ok("--lang ja log")
    assert "voided: entered twice" in flat(club.ok("log"))


def test_every_mistake_that_the_audit_corrects_has_a_reason_to_show():
    kinds = list(RATES)
    corrected = kinds[kinds.index("entered twice") : kinds.index("repayment not entered")]
    assert [kind for kind in corrected if not isinstance(describe_reason(kind), Message)] == []


def test_a_report_is_in_the_language_of_its_command(club):
    club.ok(["import", SAMPLE], "--lang ja report club.html")
    page = club.path.with_name("club.html").read_text(encoding="utf-8")
    assert '<html lang="ja"' in page
    assert "順位表" in page


@freeze_time("2025-01-09 19:00:00")
def test_what_is_stored_printed_as_json_or_exported_is_the_same(club, monkeypatch):
    entries = [TABLE, "riichi 弁", "ron 弁 3翻30符 --from 長 --paid 3000", "tsumo 弁 2000オール", "end"]
    entries += ["penalty 弁 5 --reason 遅刻", "settle --rate 50", "season 冬 2025-01-01 2025-02-28"]
    views = ["log", "audit", "explain 1", "history", "history --club", "standings", "stats 弁", "accounts", "settle"]

    def kept(language):
        monkeypatch.setenv("TENBOU_LANG", language)
        own = club.beside(f"{language}.db")
        own.ok(*entries)
        printed = {line: own.run(f"{line} --json").stdout for line in views}
        for ending in ("sheet", "jsonl", "csv"):
            own.ok(f"export {language}.{ending}")
            printed[ending] = club.path.with_name(f"{language}.{ending}").read_text(encoding="utf-8")
        assert all(printed.values())
        return {name: RANDOM.sub("", text) for name, text in printed.items()}

    assert kept("ja") == kept("en")


def test_lists_dates_and_names_are_read_as_a_japanese_keyboard_types_them(club):
    club.ok(f"{TABLE} --set aborts=true --date 今日", "abort 九種九牌", "tsumo 弁 1000ー2000", "end")
    settled = club.json("settle --chip-value 100 --chips 秋=3、弁=ー3 --dry-run")
    assert settled == club.json("settle --chip-value 100 --chips 秋=3,弁=-3 --dry-run")
    assert "(the club)" in str(club.ok("settle", "pay 出 クラブ 5", "accounts --json"))


def test_quotes_from_a_japanese_keyboard_hold_words_together():
    assert split("amend 1 ”ron 弁 3/30 --from 長” --reason 5”") == [
        "amend",
        "1",
        "ron 弁 3/30 --from 長",
        "--reason",
        "5”",
    ]


@pytest.mark.parametrize("names", [["佐藤\u3000鈴木", "高橋", "田中"], ["佐藤\u3000鈴木\u3000高橋\u3000田中"]])
def test_a_full_width_space_is_not_guessed_at(club, names):
    assert "ordinary space" in club.refused(["new", *names])
    assert club.ok(["new", "佐藤 鈴木", "高橋", "田中"])


@pytest.mark.parametrize(
    ("typed", "answer"), [("はい", True), ("ｙ", True), ("いいえ", False), ("", False), ("え\nY", True)]
)
def test_a_question_is_answered_in_the_readers_language(typed, answer):
    with speaking(catalogues.catalogue("ja")), CliRunner().isolation(input=f"{typed}\n"):
        assert confirm(Message("Make this correction?")) is answer


def test_needs_names_no_hand_that_cannot_be(club):
    club.ok("new A B C D --rules m-league", "resume S1 A=22700 B=29700 C=26300 D=21300 --reason x")
    wins = club.json("needs A")["players"][0]["wins"]
    assert [win["call"] for win in wins if (win["place"], win["from"]) == (1, "C")] == [
        "7700"
    ]  # not 7200, for 1 han 150 fu


def test_a_workbook_says_that_it_brings_no_penalties(club):
    club.ok(["import", SAMPLE], "penalty Ben 5 --reason late", "export all.xlsx")
    assert "bonuses outside games are not imported" in flat(club.beside("new.db").ok("import all.xlsx"))
